"""The console's font: 16 x 16 glyphs of 8 x 8, white in the upper half and bronze in the lower.

The printable characters are drawn in `font.txt`. Below them in the code table come Quake's own:
dots, a cursor, golden digits and brackets, and the pieces of bars and sliders.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from assets.palette import COPPER, GREY, Indices, Ramp
from tools.kit.paint.sheet import Sheet

GLYPH = 8
DRAWINGS = Path(__file__).with_name("font.txt")
SHADOW = 1  # nearly black; black itself is see-through here
BLOCK, POINTER, GROOVE, KNOB = 11, 13, 128, 131  # Quake's codes for the cursors and a slider
UPPER_HALF, LOWER_HALF = 0, 128

Mask = NDArray[np.bool_]
Ink = tuple[Ramp, float, float]  # the tone at a glyph's top, and at its foot

WHITE: Ink = (GREY, 1.0, 0.7)
BRONZE: Ink = (COPPER, 0.8, 0.58)
GOLDEN: Ink = (COPPER, 1.0, 0.75)
DULL: Ink = (COPPER, 0.75, 0.3)


def printable() -> dict[int, Mask]:
    bands = DRAWINGS.read_text("utf-8").strip().split("\n\n")
    drawn = [
        np.array([[mark == "#" for mark in row] for row in rows])
        for band in bands
        for rows in zip(*(line.split() for line in band.splitlines()), strict=True)
    ]
    return dict(enumerate(drawn, start=ord(" ")))


def _bar(first: int, top: int, bottom: int) -> dict[int, Mask]:
    """A left end, a middle and a right end."""
    bar = Sheet(3 * GLYPH, GLYPH).box(1, top, 3 * GLYPH - 1, bottom, 1.2) > 0
    return dict(enumerate(np.hsplit(bar, 3), start=first))


def _inked(mask: Mask, ink: Ink, shadow: bool = True) -> Indices:
    ramp, top, foot = ink
    cast = np.zeros_like(mask)
    cast[1:, 1:] = mask[:-1, :-1] & shadow
    colours = ramp.shade(np.linspace(top, foot, GLYPH))[:, None]
    return np.where(mask, colours, cast * SHADOW).astype(np.uint8)


def conchars() -> Indices:
    letters, cell = printable(), Sheet(GLYPH, GLYPH)
    dot, block = cell.box(2, 2, 5, 5) > 0, cell.box(0, 0, 7, 7) > 0
    marks = dict.fromkeys((0, 5, 14, 15, 28), dot) | {6: cell.box(1, 1, 6, 6) > 0, BLOCK: block}
    marks[POINTER] = cell.polygon([(1, -0.5), (6.5, 3.5), (1, 7.5)]) > 0
    bars = _bar(1, 1, 7) | _bar(7, 1, 7) | _bar(29, 3, 5)
    golden = dict(enumerate((letters[ord(c)] for c in "[]0123456789"), start=16))

    glyphs = np.zeros((256, GLYPH, GLYPH), np.uint8)
    for half, ink in ((UPPER_HALF, WHITE), (LOWER_HALF, BRONZE)):
        for masks, colour in ((letters | marks, ink), (golden, GOLDEN), (bars, DULL)):
            for code, mask in masks.items():
                glyphs[half + code] = _inked(mask, colour, shadow=masks is not bars)
    for code, mask in _bar(GROOVE, 2, 6).items():
        glyphs[code] = _inked(mask, (GREY, 0.1, 0.6), shadow=False)
    glyphs[KNOB] = _inked(cell.box(2, 0, 6, 8) > 0, GOLDEN)
    return glyphs.reshape(16, 16, GLYPH, GLYPH).swapaxes(1, 2).reshape(128, 128)
