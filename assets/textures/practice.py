"""Calm, measured surfaces for practice maps. At scale 1 the lines are 16, 64 and 128 apart."""

from functools import partial

import numpy as np

from assets.palette import (
    BLOOD,
    FIRE,
    GLOW_ICE,
    GLOW_LIME,
    GLOW_RED,
    GREY,
    RUST,
    SAND,
    SLATE,
    TEAL,
    Ramp,
)
from assets.textures.motifs import chevrons, epicentre
from tools.kit.paint.relief import Relief
from tools.kit.paint.sheet import centred, cover, outline


def grid(ramp: Ramp, tone: float) -> Relief:
    art = Relief(128, 128)
    step = 1 / (ramp.length - 1)
    tone = round(tone / step) * step  # exactly on an entry
    chequer = (art.x // 64 + art.y // 64) % 2
    art.paint(ramp, tone + step * chequer)
    art.paint(ramp, tone + step * (chequer + 1), cover(1 - art.tiles(16).inside) * 0.9)
    art.paint(ramp, tone + 3 * step, cover(1 - art.tiles(64).inside))
    return art.paint(ramp, tone + 5 * step, cover(1 - art.frame()))


def ruler() -> Relief:
    """Ticks every 8 units, longer every 32 and 128."""
    art = Relief(128, 32).paint(GREY, 0.13)
    for every, length in ((8, 7), (32, 15), (128, 32)):
        art.fill(np.minimum(1 - np.abs(centred(art.x, every)), length - art.y), SAND, 0.9)
    return art


def _pad(ramp: Ramp, tone: float) -> Relief:
    art = Relief(64, 64, 102)
    art.paint(ramp, tone + 0.012 * art.noise(8, rough=0.9))
    return art.emboss(art.frame(0.2), 1.5, 2)


def start() -> Relief:
    art = _pad(TEAL, 0.4)
    return art.glow(np.minimum(chevrons(art, 32, 7), art.box(14, 4, 50, 64)), GLOW_LIME, 0.9, 0.2)


def checkpoint() -> Relief:
    art = _pad(SLATE, 0.3)
    across, down = art.offsets(32, 32)
    return art.glow(outline(18 - np.abs(across) - np.abs(down), 4), GLOW_ICE, 0.2, 0.2)


def finish() -> Relief:
    art = _pad(GREY, 0.12)
    return art.paint(GREY, 0.75 + 0.012 * art.noise(8), (art.x // 16 + art.y // 16) % 2)


def hop() -> Relief:
    art = _pad(SAND, 0.62)
    art.fill(outline(art.frame(6, 5), 4), RUST, 0.9)
    return art.fill(epicentre(art, 32, 32, 12, 2.5), SAND, 0.45)


def boost() -> Relief:
    art = _pad(GREY, 0.16)
    return art.glow(epicentre(art, 32, 32, 23, 4), FIRE, 1.05 + art.disc(32, 32, 0) / 60)


def fail() -> Relief:
    art = Relief(64, 64, 103)
    art.paint(BLOOD, 0.25 + 0.02 * art.noise(8))
    mesh = 1 - np.minimum(*(np.abs(centred(art.x + way * art.y, 32)) for way in (1, -1)))
    return art.glow(mesh, GLOW_RED, 0.2, 0.15)


def surf() -> Relief:
    art = Relief(128, 128, 104)
    art.paint(SLATE, 0.53 + 0.02 * art.noise(64, 2)).emboss(art.tiles(128, 32).inside, 1)
    return art.glow(art.band(63, 65), GLOW_ICE, 0, 0.3)


TEXTURES = {
    "grid_grey": partial(grid, GREY, 0.4),
    "grid_dark": partial(grid, GREY, 0.15),
    "grid_sand": partial(grid, SAND, 0.47),
    "grid_teal": partial(grid, TEAL, 0.55),
    "grid_slate": partial(grid, SLATE, 0.4),
    "grid_orange": partial(grid, RUST, 0.66),
    "grid_ruler": ruler,
    "pad_start": start,
    "pad_checkpoint": checkpoint,
    "pad_finish": finish,
    "pad_hop": hop,
    "pad_boost": boost,
    "pad_fail": fail,
    "pad_surf": surf,
}
