"""Draws runs of a map's faces."""

import struct
from typing import NamedTuple

import numpy as np

from engine.map.light import OWN_COLOUR
from engine.map.materials import Material, Shading
from engine.map.stages import StagedMaterial
from engine.map.surfaces import IndexRun
from engine.render.atmosphere import Atmosphere
from engine.render.brush_model import BrushModel
from engine.render.graphics import Graphics
from engine.render.shaders import LIGHTMAP_UNIT, SKIN_UNIT, Mesh, Shader
from engine.render.skybox import SkyboxRenderer

WALL, FENCE, LIQUID, SKY, CLEAR = Shading
_PROGRAMS = {WALL: "brush", FENCE: "brush", SKY: "sky"}
# Where a brush entity is flush with the world, the world shows: Quake's secret lifts count on it.
# So entities are drawn deeper by a share of a pixel's slope, and some steps of the depth buffer.
_BEHIND, _IN_PLACE = (0.25, 4.0), (0.0, 0.0)


class Runs(NamedTuple):
    """Some faces of one map."""

    model: BrushModel
    mesh: Mesh  # the model's `whole` or `chosen`
    runs: list[IndexRun]
    row: int = 0  # of the table of placements, for the model that is number 0
    instances: int = 1
    switched: bool = False  # to the other cycle of its animated textures
    blended: bool = False  # the pass that they are drawn in


class BrushRenderer:
    """One draw call for each material."""

    def __init__(self, graphics: Graphics, sky: SkyboxRenderer, atmosphere: Atmosphere) -> None:
        self._shaders, self._settings, self._sky = graphics.shaders, graphics.settings, sky
        self._ctx, self._atmosphere = graphics.resources.ctx, atmosphere
        self._even_light = graphics.resources.texture(np.full((1, 1, 4), OWN_COLOUR, np.uint8))

    def split(self, faces: Runs) -> tuple[Runs, Runs | None]:
        """Those that hide what is behind them, and the clear ones if there are any."""
        materials, plain = faces.model.materials, faces.model.plain
        clear = [it for it in faces.runs if not plain[it[0]] and self._is_clear(materials[it[0]])]
        if not clear:
            return faces, None
        opaque = [run for run in faces.runs if run not in clear]
        return faces._replace(runs=opaque), faces._replace(runs=clear[::-1], blended=True)

    def draw(self, faces: Runs, time: float) -> None:
        """Draw the runs in their order."""
        model, mesh, runs, row, instances, _, _ = faces
        lightmap = self._even_light if self._settings.fullbright else model.lightmaps.texture
        lightmap.use(LIGHTMAP_UNIT)
        wall, plain = self._shaders.get((_PROGRAMS[WALL],)), model.plain
        wall.place_at(row)
        first_entity_material, behind = model.surfaces.first_entity_material, False
        for number, first, count in runs:
            if behind != (number >= first_entity_material):
                behind = not behind
                self._ctx.polygon_offset = _BEHIND if behind else _IN_PLACE
            if texture := plain[number]:
                texture.use(SKIN_UNIT)
                mesh.draw(wall, count, first, instances)
            else:
                self._draw_run(faces, (number, first, count), time)
        if behind:
            self._ctx.polygon_offset = _IN_PLACE

    def _draw_run(self, faces: Runs, run: IndexRun, time: float) -> None:
        (model, mesh, _, row, instances, switched, blended), (number, first, count) = faces, run
        material = model.materials[number]
        shader = self._sky.bind() if material.kind is SKY else None
        if not shader:
            if isinstance(material, StagedMaterial):
                model.staged[material].draw(mesh, run, row, instances, time, blended)
                return
            skin = model.skins[material.picture(time, switched)]
            skin.use()
            shader = self._shader_for(material, skin.defines)
        shader.place_at(row)
        mesh.draw(shader, count, first, instances)

    def _shader_for(self, material: Material, defines: tuple[str, ...]) -> Shader:
        if material.kind is not LIQUID:
            return self._shaders.get((_PROGRAMS[material.kind], *defines))
        shader = self._shaders.get(("liquid", *defines) + ("LIGHTMAPPED",) * material.lightmapped)
        shader.set("opacity", struct.pack("f", self._atmosphere.opacity[material.liquid]))
        return shader

    def _is_clear(self, material: Material | StagedMaterial) -> bool:
        if isinstance(material, StagedMaterial):
            return material.kind is CLEAR
        return material.kind is LIQUID and self._atmosphere.opacity[material.liquid] < 1
