"""The looks that particles can have, with Quake's colours, speeds and lifetimes."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

_FALLS = -40.0  # particles feel a twentieth of gravity
MOST_SHADES = 8
_EMBERS = (111, 109, 107, 105, 103, 101, 99, 97)
_SPARKS = (111, 110, 109, 108, 107, 106, 104, 102)
_SMOKE = (109, 107, 6, 5, 4, 3)


class Spray(IntEnum):
    """A row of `LOOKS`."""

    PUFF = 0
    EMBERS = 1
    SPARKS = 2
    BLOB = 3
    BLOB_COLUMN = 4
    FLARE = 5
    LAVA = 6
    TELEPORT = 7
    FIELD = 8
    FLAME_TRAIL = 9
    SMOKE_TRAIL = 10
    BLOOD_TRAIL = 11
    THIN_BLOOD_TRAIL = 12
    WIZARD_TRAIL = 13
    KNIGHT_TRAIL = 14
    VORE_TRAIL = 15


class _Look(NamedTuple):
    life: tuple[float, float]  # seconds, from and to
    spread: tuple[float, float, float]  # half the size of the box in which they start
    colour: int = 0  # the first of a run of the palette ...
    colours: int = 8
    shades: tuple[int, ...] = ()  # ... or colours to pass through, from one of the first four
    shades_per_second: float = 0.0
    scatter: float = 0.0  # the most random speed on each axis
    outward: float = 0.0  # speed away from the box's centre
    growth: tuple[float, float, float] = (0.0, 0.0, 0.0)  # of speed, per second; negative: drag
    lift: float = _FALLS
    spacing: float = 3.0  # along a trail


_BALL, _PUFF, _WISP = (16.0, 16.0, 16.0), (8.0, 8.0, 8.0), (3.0, 3.0, 3.0)
_SWELL, _THREAD = (4.0, 4.0, 4.0), (0.5, 0.5, 0.5)
_ROWS = {
    Spray.PUFF: _Look((0.05, 0.4), _PUFF),
    Spray.EMBERS: _Look((1, 1), _BALL, 0, 0, _EMBERS, 10, scatter=256, growth=_SWELL),
    Spray.SPARKS: _Look((1, 1), _BALL, 0, 0, _SPARKS, 15, scatter=256, growth=(-1, -1, -1)),
    Spray.BLOB: _Look((1, 1.4), _BALL, 66, 6, scatter=256, growth=_SWELL),
    Spray.BLOB_COLUMN: _Look((1, 1.4), _BALL, 150, 6, scatter=256, growth=(-4, -4, 0)),
    Spray.FLARE: _Look((0.3, 0.3), _BALL, scatter=256, growth=_SWELL),
    Spray.LAVA: _Look((2, 2.6), (128, 128, 32), 224, scatter=25, outward=25),
    Spray.TELEPORT: _Look((0.2, 0.34), (16, 16, 28), 7, outward=80),
    Spray.FIELD: _Look((0.1, 0.1), (48, 48, 48), 111, 1, outward=160),
    Spray.FLAME_TRAIL: _Look((2, 2), _WISP, 0, 0, _SMOKE, 5, lift=-_FALLS),
    Spray.SMOKE_TRAIL: _Look((2, 2), _WISP, 0, 0, _SMOKE[2:], 5, lift=-_FALLS),
    Spray.BLOOD_TRAIL: _Look((2, 2), _WISP, 67, 4),
    Spray.THIN_BLOOD_TRAIL: _Look((2, 2), _WISP, 67, 4, spacing=6),
    Spray.WIZARD_TRAIL: _Look((0.5, 0.5), _THREAD, 52, 9, outward=30, lift=0),
    Spray.KNIGHT_TRAIL: _Look((0.5, 0.5), _THREAD, 230, 9, outward=30, lift=0),
    Spray.VORE_TRAIL: _Look((0.3, 0.3), _PUFF, 152, 4, lift=0),
}

LOOK = np.dtype(
    [
        ("life", "f8", 2),
        ("spread", "f8", 3),
        ("colour", "i8"),
        ("colours", "i8"),
        ("shades", "u1", MOST_SHADES + 1),  # ended by a 0
        ("shades_per_second", "f8"),
        ("scatter", "f8"),
        ("outward", "f8"),
        ("growth", "f8", 3),
        ("lift", "f8"),
        ("spacing", "f8"),
    ],
    align=True,
)


def _padded(look: _Look) -> _Look:
    return look._replace(shades=look.shades + (0,) * (MOST_SHADES + 1 - len(look.shades)))


LOOKS = np.array([tuple(_padded(_ROWS[spray])) for spray in Spray], LOOK)
LOOKS.flags.writeable = False
