"""The palette as a file, and the table with which software renderers shade it."""

import numpy as np

from assets.palette import PALETTE, quantise
from engine.formats.lmp import FIRST_FULLBRIGHT
from tools.build import Recipe

LIGHT_LEVELS = 64


def colormap() -> bytes:
    """A row per light level, from twice as bright down to black; then the fullbrights' count."""
    brightness = np.linspace(2, 0, LIGHT_LEVELS)[:, None, None]
    table = quantise(PALETTE * brightness)
    table[:, FIRST_FULLBRIGHT:] = np.arange(FIRST_FULLBRIGHT, 256)
    return table.tobytes() + bytes([256 - FIRST_FULLBRIGHT])


def files() -> dict[str, bytes]:
    return {
        "assets/data/gfx/palette.lmp": PALETTE.tobytes(),
        "assets/data/gfx/colormap.lmp": colormap(),
    }


RECIPES = (Recipe("palette", files),)
