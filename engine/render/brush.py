"""Draws runs of a map's faces."""

import struct
from typing import NamedTuple

import numpy as np

from engine.map.light import OWN_COLOUR
from engine.map.materials import Kind
from engine.map.surfaces import Run
from engine.render.atmosphere import Atmosphere
from engine.render.brush_model import BrushModel
from engine.render.resources import Resources
from engine.render.settings import RenderSettings
from engine.render.shaders import LIGHTMAP_UNIT, Mesh, Shaders
from engine.render.sky import SkyRenderer

WALL, FENCE, LIQUID, SKY = Kind


class Runs(NamedTuple):
    """Some faces of one map, in one place."""

    model: BrushModel
    mesh: Mesh  # the model's `whole` or `chosen`
    runs: list[Run]
    placement: bytes
    switched: bool = False  # to the other cycle of its animated textures


class BrushRenderer:
    """One draw call for each material."""

    def __init__(
        self,
        resources: Resources,
        shaders: Shaders,
        settings: RenderSettings,
        sky: SkyRenderer,
        atmosphere: Atmosphere,
    ) -> None:
        self._shaders, self._settings, self._sky = shaders, settings, sky
        self._opacity = atmosphere.opacity
        self._even_light = resources.texture(np.full((1, 1, 4), OWN_COLOUR, np.uint8))

    def split(self, faces: Runs) -> tuple[Runs, Runs | None]:
        """Those that hide what is behind them, and the clear liquids if there are any."""
        materials = faces.model.materials
        clear = [
            run
            for run in faces.runs
            if materials[run[0]].kind is LIQUID and self._opacity(materials[run[0]].liquid) < 1
        ]
        if not clear:
            return faces, None
        opaque = [run for run in faces.runs if run not in clear]
        return faces._replace(runs=opaque), faces._replace(runs=clear[::-1])

    def draw(self, faces: Runs, time: float) -> None:
        """Draw the runs in their order."""
        model, mesh, runs, placement, switched = faces
        lightmap = self._even_light if self._settings.fullbright else model.lightmaps.texture
        lightmap.use(LIGHTMAP_UNIT)
        wall, placed_in = self._shaders.get(("brush",)), None
        for number, first, count in runs:
            material = model.materials[number]
            model.skins[material.picture(time, switched)].use()
            if material.kind is SKY:
                shader = self._sky.prepare()
            elif material.kind is LIQUID:
                shader = self._shaders.get(("liquid",) + ("LIGHTMAPPED",) * material.lightmapped)
                shader.set("opacity", struct.pack("f", self._opacity(material.liquid)))
            else:
                shader = wall if material.kind is WALL else self._shaders.get(("brush", "HOLES"))
            if shader is not placed_in:
                shader.set("placement", placement)
                placed_in = shader
            mesh.draw(shader, count, first)
