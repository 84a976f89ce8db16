"""The part of a frame that needs no OpenGL: what is in view, where, and in what light."""

import numpy as np

from engine.client.scene import VISIBLE, Scene, joined
from engine.jit import Array
from engine.map.culling import find_faces
from engine.map.light import lighting_of
from engine.map.map import Map
from engine.map.pvs import Pvs
from engine.render.models import ModelList
from engine.render.placement import ROWS_ACROSS, Batch, place_entities, room_for
from engine.render.settings import RenderSettings
from engine.render.view import RenderView

# The near plane can dip through the surface of a liquid while the eye is still this far from it.
_DIP = 8.0
_WORLD = np.zeros(1, VISIBLE)
_WORLD["alpha"] = _WORLD["scale"] = 1


class Culler:
    """Calls the kernels, and owns their scratch space."""

    def __init__(self, level: Map, models: ModelList, settings: RenderSettings) -> None:
        self._models, self._settings, self._faces = models, settings, level.surfaces.faces
        self._pvs, self._lighting = Pvs(level), lighting_of(level.surfaces)
        self._is_lit = bool(len(level.surfaces.samples) or level.surfaces.grid)
        self._seen = np.empty(len(self._faces), np.uint8)
        self._found = np.empty(len(self._faces), np.int32)
        self._out = room_for(len(level.surfaces.models), 0)

    def cull(
        self, scene: Scene, view: RenderView, through_liquids: bool
    ) -> tuple[Array, Array, list[Batch]]:
        """The numbers of the faces in view, relit; the table of placements; and its batches."""
        settings, models, pvs, (x, y, z) = self._settings, self._models, self._pvs, view.eye
        if settings.no_vis:
            pvs.see_everything()
        else:
            pvs.look_from((x, y, z - _DIP), (x, y, z + _DIP), through_liquids=through_liquids)
        lights = scene.lights if settings.dynamic_lights else scene.lights[:0]
        parts = (scene.entities, scene.weapon)[: 1 + settings.draw_weapon]
        entities = joined(_WORLD, *parts) if settings.draw_entities else _WORLD
        if len(entities) > len(self._out.batches):
            self._out = room_for(len(self._out.movers), 2 * len(entities))
        out, found = self._out, self._found
        rows, mover_count, batch_count = place_entities(
            entities,
            1 + len(scene.entities),
            models.shapes,
            models.groups,
            scene.time,
            view.frustum,
            pvs.tree,
            self._lighting,
            scene.styles,
            lights,
            settings.fullbright or not self._is_lit,
            out,
        )
        movers, placed = out.movers[:mover_count], out.placed[:rows]
        first, end = find_faces(pvs.tree, self._faces, view.frustum, movers, self._seen, found)
        models.world.lightmaps.relight(
            found[first:end], placed, models.shapes, view.eye, lights, scene.styles
        )
        batches = list(map(Batch._make, out.batches[:batch_count].tolist()))
        for batch in batches:
            if batch.odd:
                models.warn_of(entities[batch.odd])
        return found[:end], out.placed[: rows + -rows % ROWS_ACROSS], batches
