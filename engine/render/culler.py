"""The part of a frame that needs no OpenGL: what is in view, where, and in what light."""

import numpy as np

from engine.client.scene import Scene
from engine.jit import Array
from engine.map.culling import find_faces
from engine.map.light import lighting_of
from engine.map.map import Map
from engine.map.pvs import Pvs
from engine.render.models import ModelList
from engine.render.placement import PLACED, light_entities, place_entities
from engine.render.settings import RenderSettings
from engine.render.view import RenderView

# The near plane can dip through the surface of a liquid while the eye is still this far from it.
_DIP = 8.0


class Culler:
    """Calls the kernels, and owns their scratch space. Call `look` first on each frame."""

    def __init__(self, level: Map, models: ModelList, settings: RenderSettings) -> None:
        self._models, self._settings, self._faces = models, settings, level.surfaces.faces
        self._pvs, self._lighting = Pvs(level), lighting_of(level.surfaces)
        self._is_lit = bool(len(level.surfaces.samples) or level.surfaces.grid)
        self._vectors = np.empty((5, 3))
        self._seen = np.empty(len(self._faces), np.uint8)
        self._found = np.empty(len(self._faces), np.int32)

    def look(self, scene: Scene, view: RenderView, through_liquids: bool) -> None:
        """Take up this frame's camera and lights."""
        self._view, self._styles, (x, y, z) = view, scene.styles, view.eye
        self._lights = scene.lights if self._settings.dynamic_lights else scene.lights[:0]
        if self._settings.no_vis:
            self._pvs.see_everything()
        else:
            self._pvs.look_from((x, y, z - _DIP), (x, y, z + _DIP), through_liquids=through_liquids)

    def place(self, entities: Array, *, cull: bool = True) -> tuple[Array, Array]:
        """PLACED records for those that may be seen, and `resting` for `faces`."""
        placed, resting = np.empty(len(entities), PLACED), np.empty(2 * len(entities), np.int32)
        if not len(entities):
            return placed, resting
        shapes, tree, lighting = self._models.shapes, self._pvs.tree, self._lighting
        count, resting_count = place_entities(
            entities, shapes, self._view.frustum, cull, tree, self._vectors, placed, resting
        )
        placed, fullbright = placed[:count], self._settings.fullbright or not self._is_lit
        light_entities(
            placed, entities, shapes, self._lights, fullbright, tree, lighting, self._styles
        )
        return placed, resting[:resting_count]

    def faces(self, placed: Array, resting: Array) -> Array:
        """The numbers of the world's faces in view. They and `placed` are relit."""
        models, view, found = self._models, self._view, self._found
        found = found[
            : find_faces(self._pvs.tree, self._faces, view.frustum, resting, self._seen, found)
        ]
        models.world.lightmaps.relight(
            found, placed, models.shapes, view.eye, self._lights, self._styles
        )
        return found
