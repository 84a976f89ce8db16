"""How surfaces look: RGBA pictures, and the way that they are put on the screen."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from engine.formats.lmp import FIRST_FULLBRIGHT
from engine.jit import Array

FRAMES_PER_SECOND = 5


@dataclass(frozen=True, eq=False)
class Picture:
    rgba: Array  # uint8 (height, width, 4); alpha is opacity
    glow: Array | bool = False  # for each texel, whether it ignores light
    is_stand_in: bool = False
    luma: Array | None = None  # RGBA of any size, which is added to it whatever the light


class Shading(IntEnum):
    """In drawing order: the dearer a pixel is, the more should already be in front of it."""

    WALL = 0
    FENCE = 1  # has holes
    LIQUID = 2  # is warped, and may be blended
    SKY = 3
    CLEAR = 4  # is blended over all the others


@dataclass(frozen=True, eq=False, slots=True)
class Material:
    """How a set of faces is drawn."""

    kind: Shading
    lightmapped: bool
    frames: list[Picture]
    switched_frames: list[Picture]  # shown by an entity whose frame is not 0
    liquid: str = "water"  # or lava, slime or tele: each has an opacity of its own
    clouds: Picture | None = None  # in front of a sky, and already multiplied by their alpha

    def picture(self, time: float, switched: bool) -> Picture:
        """The frame to show."""
        frames = self.switched_frames if switched else self.frames
        return frames[int(time * FRAMES_PER_SECOND) % len(frames)]


def indexed_picture(indices: Array, palette: Array, hole: int | None = None) -> Picture:
    """Look up a picture's colours. Those of index `hole` are see-through."""
    colours = np.column_stack([palette, 255 * (np.arange(256) != hole)]).astype(np.uint8)
    rgba = colours.view(np.uint32).take(indices)[..., None].view(np.uint8)  # a texel at a time
    return Picture(rgba, indices >= FIRST_FULLBRIGHT)
