"""Lamps, buttons, marks and signs, for any theme."""

from collections.abc import Callable
from functools import partial

import numpy as np

from assets.palette import (
    BROWN,
    FIRE,
    GLOW_ICE,
    GLOW_LIME,
    GLOW_RED,
    GOLD,
    GREY,
    ROSE,
    SLATE,
    Ramp,
)
from assets.textures.motifs import chevrons, epicentre
from tools.kit.paint import materials as m
from tools.kit.paint.lettering import CHARACTERS, SIGN_CELL, SIGN_COLUMNS, SIGN_ROWS, lettering
from tools.kit.paint.relief import Relief
from tools.kit.paint.sheet import Field, Sheet, centred, outline


def housing(width: int, height: int, seed: int, ramp: Ramp = GREY, tone: float = 0.26) -> Relief:
    art = m.metal((width, height), seed, ramp, tone)
    return art.emboss(art.frame(0.2), 2, 2)


def lamp(ramp: Ramp) -> Relief:
    art = housing(32, 32, 91)
    lens = art.frame(5, 5)
    ribs = 0.12 * (art.y % 4 < 1)
    return art.emboss(lens + 1, -2).glow(lens, ramp, 0.5 + lens / 16 - ribs)


def strip(ramp: Ramp) -> Relief:
    art = housing(64, 16, 92)
    tube = np.minimum(art.band(5, 11), 14 - np.abs(centred(art.x - 16, 32)))
    return art.emboss(tube + 1, -2).glow(tube, ramp, 0.45 + tube / 4.5)


def lantern() -> Relief:
    art = housing(32, 32, 93, BROWN, 0.5)
    lattice = np.minimum(*(np.abs(centred(art.x + way * art.y, 16)) for way in (1, -1))) - 0.9
    heat = 1.08 - np.hypot(*art.offsets(16, 18)) / 34
    return art.glow(np.minimum(art.frame(3), lattice), FIRE, heat, 0.15)


def button(ramp: Ramp, tone: float, mark: Callable[[Sheet], Field]) -> Relief:
    art = m.corner_rivets(housing(32, 32, 94), Sheet(32, 32).tiles(32), 11.5, 11.5)
    dish = art.frame(4, 7)
    art.emboss(dish, -1.5).fill(dish - 1, GREY, 0.1)
    return art.glow(mark(art), ramp, tone, 0.5 * tone)


def _press(sheet: Sheet) -> Field:
    return np.maximum(sheet.frame(12, 2), outline(sheet.frame(8.5, 4), 1.6))


def _target(sheet: Sheet) -> Field:
    return epicentre(sheet, 16, 16, 8.5, 1.8)


def key_shape(sheet: Sheet, x: float, top: float, length: float) -> Field:
    """A key hanging from its bow."""
    unit, bottom = length / 12, top + length
    bow = outline(sheet.disc(x, top + 2.7 * unit, 2 * unit), 1.4 * unit)
    shank = sheet.box(x - 0.75 * unit, top + 5 * unit, x + 0.75 * unit, bottom)
    bits = [
        sheet.box(x, bottom - y * unit, x + 3 * unit, bottom - (y - 1.4) * unit) for y in (1.4, 4)
    ]
    return np.asarray(np.maximum.reduce([bow, shank, *bits]))


def key_mark(metal: Ramp, glow: Ramp, tone: float) -> Relief:
    art = housing(32, 64, 95, metal, 0.55)
    art.emboss(art.frame(4, 4), -2).fill(art.frame(5, 4), GREY, 0.1)
    key = key_shape(art, 16, 13, 38)
    return art.glow(key, glow, tone + key / 8)


def arrow() -> Relief:
    art = housing(32, 32, 96, GREY, 0.16)
    return art.glow(np.minimum(chevrons(art, 12, 6), art.box(8, 2, 24, 29)), FIRE, 0.85)


def alphabet(ramp: Ramp, tone: float) -> Relief:
    """Every letter on a cell of its own. The brush kit's signs show one cell on each face."""
    width, height = SIGN_CELL
    art = Relief(width * SIGN_COLUMNS, height * SIGN_ROWS).paint(GREY, 0.07)
    letters = np.full_like(art.x, -9)
    for place, character in enumerate(CHARACTERS):
        y, x = place // SIGN_COLUMNS * height, place % SIGN_COLUMNS * width
        letter = lettering(Sheet(width, height), character, (4, 5, 20, 27), 4)
        letters[y : y + height, x : x + width] = letter
    return art.glow(letters - 0.1, ramp, tone + letters / 9, 0.25)


def tool(label: str, ramp: Ramp) -> Relief:
    """Seen only in the editor."""
    art = Relief(64, 64).paint(ramp, 0.5)
    art.fill(-art.frame(2), ramp, 0.9)
    return art.fill(lettering(art, label, (5, 25, 59, 39), 1.6, 1.5), GREY, 1.0)


_PULSE = (1.0, 0.8, 0.5, 0.8)

TEXTURES: dict[str, Callable[[], Relief]] = {
    "light_amber": partial(lamp, FIRE),
    "light_ice": partial(lamp, GLOW_ICE),
    "light_red": partial(lamp, GLOW_RED),
    "light_lime": partial(lamp, GLOW_LIME),
    "strip_amber": partial(strip, FIRE),
    "strip_ice": partial(strip, GLOW_ICE),
    "light_lantern": lantern,
    **{f"+{n}button": partial(button, FIRE, tone, _press) for n, tone in enumerate(_PULSE)},
    "+abutton": partial(button, GLOW_LIME, 1, _press),
    **{f"+{n}shoot": partial(button, GLOW_RED, tone, _target) for n, tone in enumerate(_PULSE)},
    "+ashoot": partial(button, GLOW_LIME, 1, _target),
    "key_silver": partial(key_mark, SLATE, GLOW_ICE, 0.4),
    "key_gold": partial(key_mark, GOLD, FIRE, 0.75),
    "sign_arrow": arrow,
    "sign_amber": partial(alphabet, FIRE, 0.8),
    "sign_ice": partial(alphabet, GLOW_ICE, 0.4),
    "clip": partial(tool, "CLIP", ROSE),
    "skip": partial(tool, "SKIP", SLATE),
    "hint": partial(tool, "HINT", GOLD),
    "trigger": partial(tool, "TRIGGER", BROWN),
    "origin": partial(tool, "ORIGIN", GREY),
}
