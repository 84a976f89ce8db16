"""A frame's PLACED records as a texture, for placement.glsl."""

from collections import deque

import moderngl
import numpy as np

from engine.jit import Array
from engine.render.placement import ROW_TEXELS, ROWS_ACROSS
from engine.render.resources import Resources
from engine.render.shaders import PLACEMENTS_UNIT

_WIDTH = ROWS_ACROSS * ROW_TEXELS
_FRAMES_IN_FLIGHT = 3


class PlacementTable:
    """Textures take turns, so that none is written while a graphics card may still read it."""

    def __init__(self, resources: Resources) -> None:
        self._resources, self._lines = resources, 0
        self._textures: deque[moderngl.Texture] = deque(maxlen=_FRAMES_IN_FLIGHT)

    def use(self, placed: Array) -> None:
        """Upload and bind the records, which fill whole lines of the texture."""
        lines = len(placed) // ROWS_ACROSS
        if lines > self._lines:
            self._lines = max(lines, min(4 * lines, self._resources.largest_texture))
            blank = np.zeros((self._lines, _WIDTH, 4), np.float32)
            self._textures += (
                self._resources.texture(blank, "f4") for _ in range(_FRAMES_IN_FLIGHT)
            )
        self._textures.rotate()
        self._textures[0].write(placed, (0, 0, _WIDTH, lines))
        self._textures[0].use(PLACEMENTS_UNIT)
