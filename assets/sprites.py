"""Our sprites: the explosion, bubbles, and the globe of a light."""

from collections.abc import Mapping

import numpy as np

from assets import palette
from engine.formats.animation import Group
from engine.formats.lmp import TRANSPARENT
from engine.formats.spr import Sprite, SpritePicture
from engine.jit import Array
from tools.build import Recipe
from tools.kit.modelling.patterns import noise
from tools.writers import write_spr

_BLAST_RADII = (0.42, 0.68, 0.84, 0.92, 0.96, 0.98)  # of half the picture, frame by frame


def _grid(size: int) -> Array:
    """Each pixel's right and up, from -1 to 1."""
    steps = (np.arange(size) + 0.5) / size * 2 - 1
    return np.array(np.meshgrid(steps, -steps))


def _blast(frame: int) -> Array:
    """A ball of billows that swells, cools from white through red to smoke, and tears apart."""
    age = frame / (len(_BLAST_RADII) - 1)
    x, y = _grid(64) / _BLAST_RADII[frame]
    radius = np.hypot(x, y)
    bulge = np.sqrt(np.maximum(1.2 - radius**2, 0))
    surface = np.stack([x, y - 0.25 * age, bulge + 0.5 * age], axis=-1)
    billows = np.abs(noise(surface * 2.6, octaves=3))
    heat = 1.25 - 1.15 * age - 0.6 * radius**2 * (1 - 0.6 * age) + 1.1 * (billows - 0.2)
    pixels = np.select(
        [heat > 1.02, heat > 0.08],
        [palette.GLOW_WHITE.shade((heat - 1.02) * 3), palette.FIRE.shade(heat)],
        palette.GREY.shade(0.1 + 0.3 * billows),
    )
    solid = (radius < 0.8 + 0.4 * billows) & (billows > 0.55 * (age - 0.55) * (1.7 - radius))
    return np.where(solid, pixels, TRANSPARENT)


def _bubble(size: float) -> Array:
    x, y = _grid(16) / size
    radius = np.hypot(x, y)
    rim = (radius < 1) & (radius > 1 - 0.15 / size - 0.12 * (x - y > 0.6))
    pixels = np.where(rim, palette.SLATE.shade(0.8 + 0.2 * (y - x)), TRANSPARENT)
    return np.where(np.hypot(x + 0.33, y - 0.36) < 0.22, palette.GREY.shade(1), pixels)


def _globe() -> Array:
    radius = np.hypot(*_grid(32))
    rim, core = palette.FIRE.shade(1.9 - 1.3 * radius), palette.GLOW_WHITE.shade(1.3 - 2 * radius)
    return np.select([radius < 0.7, radius < 0.92], [core, rim], TRANSPARENT)


def _sprite(*frames: Array) -> bytes:
    pictures = [
        SpritePicture(-len(pixels) // 2, len(pixels) // 2, pixels.astype(np.uint8))
        for pixels in frames
    ]
    return write_spr(Sprite("", [Group(index) for index in range(len(frames))], pictures))


def _files() -> Mapping[str, bytes]:
    return {
        "assets/data/progs/s_explod.spr": _sprite(*map(_blast, range(len(_BLAST_RADII)))),
        "assets/data/progs/s_bubble.spr": _sprite(_bubble(0.7), _bubble(0.42)),
        "assets/data/progs/s_light.spr": _sprite(_globe()),
    }


RECIPES = (Recipe("sprites", _files),)
