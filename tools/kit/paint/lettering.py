"""Capitals and figures drawn as chamfered strokes, for signs, numerals and titles of any size."""

import numpy as np

from tools.kit.paint.sheet import Field, Sheet

# Each stroke is a run of points, written as two digits: x from 0 to 4, then y from 0 down to 8.
_RING = "10 30 41 47 38 18 07 01 10"
_BOWL = "08 00 30 41 43 34 04"
_STROKES = {
    "A": "08 02 20 42 48, 05 45",
    "B": f"{_BOWL}, 34 45 47 38 08",
    "C": "41 30 10 01 07 18 38 47",
    "D": "00 20 42 46 28 08 00",
    "E": "40 00 08 48, 04 34",
    "F": "40 00 08, 04 34",
    "G": "41 30 10 01 07 18 48 44 24",
    "H": "00 08, 40 48, 04 44",
    "I": "10 30, 20 28, 18 38",
    "J": "20 40 47 38 18 07",
    "K": "00 08, 40 14 04, 14 48",
    "L": "00 08 48",
    "M": "08 00 24 40 48",
    "N": "08 00 48 40",
    "O": _RING,
    "P": _BOWL,
    "Q": f"{_RING}, 26 49",
    "R": f"{_BOWL}, 24 48",
    "S": "41 30 10 01 03 14 34 45 47 38 18 07",
    "T": "00 40, 20 28",
    "U": "00 07 18 38 47 40",
    "V": "00 04 28 44 40",
    "W": "00 08 24 48 40",
    "X": "00 48, 40 08",
    "Y": "00 02 25 42 40, 25 28",
    "Z": "00 40 08 48",
    "0": _RING,
    "1": "11 20 28, 18 38",
    "2": "01 10 30 41 43 06 08 48",
    "3": "01 10 30 41 43 34 24, 34 45 47 38 18 07",
    "4": "20 05 06 46, 43 48",
    "5": "40 00 03 33 44 47 38 18 07",
    "6": "30 10 01 07 18 38 47 45 34 04",
    "7": "00 40 42 25 28",
    "8": "14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34",
    "9": "18 38 47 41 30 10 01 03 14 44",
    "!": "20 25, 28 28",
    "?": "01 10 30 41 43 25, 28 28",
    "%": "40 08, 01 01, 47 47",
    "'": "20 22",
    "(": "30 12 16 38",
    ")": "10 32 36 18",
    "+": "04 44, 22 26",
    ",": "27 19",
    "-": "04 44",
    ".": "28 28",
    "/": "40 08",
    ":": "22 22, 26 26",
    "<": "31 04 37",
    "=": "02 42, 06 46",
    ">": "11 44 17",
    "^": "03 20 43, 20 28",
    " ": "",
}
CHARACTERS = "".join(_STROKES)
# The sign textures hold them in that order, each in a cell of this many texels.
SIGN_CELL = (24, 32)
SIGN_COLUMNS, SIGN_ROWS = 14, 4


def lettering(
    sheet: Sheet, text: str, box: tuple[float, float, float, float], weight: float, gap: float = 2
) -> Field:
    """The shape of a line of text that fills `box`: left, top, right, bottom."""
    left, top, right, bottom = box
    pitch = (right - left + gap) / len(text)
    across, down = (pitch - gap - weight) / 4, (bottom - top - weight) / 8
    shape = np.full_like(sheet.x, -1000.0)
    for place, character in enumerate(text):
        x, y = left + place * pitch + weight / 2, top + weight / 2
        for stroke in filter(None, _STROKES[character].split(",")):
            points = [(x + int(p[0]) * across, y + int(p[1]) * down) for p in stroke.split()]
            shape = np.maximum(shape, sheet.stroke(points, weight))
    return shape
