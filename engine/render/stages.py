"""Draws a run of faces once for each stage of their material."""

import math
import struct

import moderngl

from engine.map.stages import Factor, Stage, StagedMaterial
from engine.map.surfaces import IndexRun
from engine.render.graphics import Graphics
from engine.render.screen import begin_pass
from engine.render.shaders import SKIN_UNIT, Mesh
from engine.render.skins import Skins, Wrap

_UNIFORM = struct.Struct("20f")


class StageRenderer:
    """One material, with its textures."""

    def __init__(self, graphics: Graphics, material: StagedMaterial) -> None:
        self._ctx, self._shaders, self._material = (
            graphics.resources.ctx,
            graphics.shaders,
            material,
        )
        self._passes = [
            (stage, _variant(stage, material), _textures(graphics.skins, stage))
            for stage in material.stages
        ]

    def draw(
        self, mesh: Mesh, run: IndexRun, row: int, instances: int, time: float, blended: bool
    ) -> None:
        """Afterwards OpenGL is again as the opaque pass, or the `blended` one, has it."""
        ctx, material, (_, first, count) = self._ctx, self._material, run
        if material.two_sided:
            ctx.disable(moderngl.CULL_FACE)
        for stage, variant, frames in self._passes:
            if stage.blend:
                ctx.enable(moderngl.BLEND)
                ctx.blend_func = (*stage.blend, Factor.ZERO, Factor.ONE)  # type: ignore[assignment]
            elif stage is not material.stages[0]:
                ctx.disable(moderngl.BLEND)
            ctx.depth_func = "==" if stage.same_depth_only else "<="
            ctx.fbo.depth_mask = stage.writes_depth
            shader = self._shaders.get(variant)
            shader.place_at(row)
            shader.set("stage", _uniform(stage, material, time))
            frames[int(time * stage.frames_per_second) % len(frames)].use(SKIN_UNIT)
            mesh.draw(shader, count, first, instances)
        begin_pass(ctx, blended=blended)


def _textures(skins: Skins, stage: Stage) -> list[moderngl.Texture | moderngl.TextureCube]:
    wrap = Wrap.CLAMPED if stage.clamped else Wrap.TILED
    return [skins.smooth(picture, wrap) for picture in stage.frames]


def _variant(stage: Stage, material: StagedMaterial) -> tuple[str, ...]:
    switches = {
        "LIGHTMAPPED": stage.lightmapped,
        "HOLES": stage.alpha_range,
        "BLENDED": stage.blend,
        "STAND_IN": stage.frames[0].is_stand_in,
        "DECAL": material.decal,
    }
    return "stage", stage.tex_gen.name, *(name for name, is_on in switches.items() if is_on)


def _uniform(stage: Stage, material: StagedMaterial, time: float) -> bytes:
    colour, share, ripple = stage.colour, stage.vertex_share, (0.0, 0.0)
    if stage.brightness or stage.opacity:
        rgb, alpha = (wave.at(time) if wave else 1.0 for wave in (stage.brightness, stage.opacity))
        colour, share = ((r * rgb, g * rgb, b * rgb, a * alpha) for r, g, b, a in (colour, share))
    if wave := stage.ripple:
        ripple = wave.amplitude, (wave.phase + time * wave.frequency) % 1 * math.tau
    limits = *(stage.alpha_range or (0, 1)), material.cloud_height, 0
    return _UNIFORM.pack(*stage.matrix(time), *ripple, *limits, *colour, *share)
