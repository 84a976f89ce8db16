"""Draws lines in the world: trails, boxes and other overlays."""

import moderngl
import numpy as np

from engine.jit import Array
from engine.render.resources import Resources, refill
from engine.render.screen import blend_over
from engine.render.shaders import Mesh, Shaders
from engine.values.vec import Vec3

_VERTEX = np.dtype([("start", "f4", 3), ("end", "f4", 3), ("rgba", "u1", 4)])


class LineRenderer:
    """Lines that walls hide, then lines that they do not."""

    def __init__(self, resources: Resources, shaders: Shaders) -> None:
        self._ctx, self._shaders = resources.ctx, shaders
        self._vertices = resources.stream()
        layout = "3f 3f 4f1", "start", "end", "rgba"
        self._mesh = Mesh(resources, self._vertices, layout, mode=moderngl.POINTS)

    def draw(self, lines: Array, eye: Vec3) -> None:
        """Draw LINE records, leaving only blending switched on."""
        if not len(lines):
            return
        blend_over(self._ctx)
        vertices = np.empty(len(lines), _VERTEX)
        vertices["start"] = lines["start"] - eye
        vertices["end"] = lines["end"] - eye
        vertices["rgba"] = lines["rgba"]
        through_walls = lines["through_walls"]
        self._draw(vertices[~through_walls], moderngl.BLEND | moderngl.DEPTH_TEST)
        self._draw(vertices[through_walls], moderngl.BLEND)

    def _draw(self, vertices: Array, switches: int) -> None:
        self._ctx.enable_only(switches)
        if len(vertices):
            refill(self._vertices, vertices)
            self._mesh.draw(self._shaders.get(("line",)), len(vertices))
