"""The part of a frame that needs no OpenGL: what is in view, where, and in what light."""

import numpy as np

from engine.client.scene import Scene
from engine.formats.bsp import MAX_TREE_DEPTH, Bsp
from engine.jit import Array
from engine.render.culling import find_faces
from engine.render.materials import Kind
from engine.render.models import Models
from engine.render.placement import PLACED, light_entities, place_entities
from engine.render.settings import RenderSettings
from engine.render.sight import Sight
from engine.render.view import View


class Survey:
    """Calls the kernels, and owns their scratch space. Call `look` first on each frame."""

    def __init__(self, bsp: Bsp, models: Models, settings: RenderSettings) -> None:
        self._bsp, self._models, self._settings = bsp, models, settings
        world = models.world
        liquids = np.array([each.kind == Kind.LIQUID for each in world.materials], bool)
        self._sight = Sight(bsp, world.faces[liquids[world.faces["material"]]])
        self._stack = np.empty(MAX_TREE_DEPTH + 1, np.int32)
        self._vectors = np.empty((MAX_TREE_DEPTH + 1, 3))
        self._seen = np.empty(len(world.faces), np.uint8)
        self._found = np.empty(len(world.faces), np.int32)

    def look(self, scene: Scene, view: View, through_liquids: bool) -> None:
        """Take up this frame's camera and lights."""
        settings = self._settings
        self._view, self._styles = view, scene.styles
        self._lights = scene.lights if settings.dynamic_lights else scene.lights[:0]
        self._visible = self._sight.flags(
            view.eye, everything=settings.no_vis, through_liquids=through_liquids
        )

    def place(self, entities: Array, *, cull: bool = True) -> tuple[Array, Array]:
        """PLACED records for those that may be seen, and `resting` for `faces`."""
        placed, resting = np.empty(len(entities), PLACED), np.empty(2 * len(entities), np.int32)
        if not len(entities):
            return placed, resting
        bsp, shapes, world = self._bsp, self._models.shapes, self._models.world
        tree, scratch = (bsp.planes, bsp.nodes), (self._stack, self._vectors)
        count, resting_count = place_entities(
            entities,
            shapes,
            self._view.frustum,
            cull,
            *tree,
            self._visible,
            *scratch,
            placed,
            resting,
        )
        placed, fullbright = placed[:count], self._settings.fullbright or not len(bsp.light)
        floors = world.faces, world.lightmaps.charts, bsp.light, self._styles
        light_entities(
            placed, entities, shapes, self._lights, fullbright, *tree, *floors, self._vectors
        )
        return placed, resting[:resting_count]

    def faces(self, placed: Array, resting: Array) -> Array:
        """The numbers of the world's faces in view. They and `placed` are relit."""
        bsp, world, view = self._bsp, self._models.world, self._view
        tree = bsp.planes, bsp.nodes, bsp.leafs, bsp.marks, self._visible
        scratch = self._stack, self._seen, self._found
        found = self._found[: find_faces(*tree, world.faces, view.frustum, resting, *scratch)]
        world.relight(found, placed, self._models.shapes, view.eye, self._lights, self._styles)
        return found
