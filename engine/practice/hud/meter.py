"""The strafe meter: the gain at each angle as a hill, with the best in the middle, and the aim."""

import numpy as np

from engine.practice.coach import Coach, Meter, place_on_meter
from engine.practice.hud.colours import GAIN, GOLD, LABEL, LOSS, PANEL, TEXT
from engine.practice.hud.painter import FinePainter
from engine.render.painter import faded

_COLUMNS, _COLUMN_WIDTH = 45, 4
_HALF = _COLUMNS * _COLUMN_WIDTH // 2
_RISE, _FALL = 14, 5  # the tallest gain, and the deepest loss
_PLACES = np.linspace(-1, 1, _COLUMNS * 2 + 1)[1::2]  # of each column's middle
_COLOURS = np.array([faded(LOSS, 0.8), faded(LABEL, 0.6), faded(GAIN, 0.8)])
_NO_GAIN = 1e-6
_LABEL_ROOM = 28


def draw_meter(painter: FinePainter, coach: Coach, meter: Meter, x: int, y: int) -> None:
    """`y` is the line of no gain."""
    painter.rectangle(x - _HALF - 2, y - 1, 2 * _HALF + 3, _FALL + 3, faded(PANEL, 0.8))
    _draw_hill(painter, meter, x, y)
    painter.rectangle(x - 1, y - _RISE - 4, 1, 3, GOLD)
    for age, place in enumerate(reversed(coach.aims)):
        if age:
            trace = faded(TEXT, 0.6 - age / 16)
            painter.rectangle(x + place * _HALF - 1, y + 1, 2, _FALL, trace)
    if coach.aims:
        aim = round(x + coach.aims[-1] * _HALF)
        painter.rectangle(aim - 3, y - _RISE - 2, 5, _RISE + _FALL + 5, PANEL)
        painter.rectangle(aim - 2, y - _RISE - 1, 3, _RISE + _FALL + 3, TEXT)
    _draw_angles(painter, meter, x, y + _FALL + 6)


def _draw_hill(painter: FinePainter, meter: Meter, x: int, y: int) -> None:
    gains = meter.gains_at(meter.bands.best - meter.way * meter.reach * _PLACES)
    tallest = max(gains.max(), abs(meter.to_beat - meter.speed) / 4, _NO_GAIN)
    heights = np.rint(np.minimum(np.maximum(gains * (_RISE / tallest), -_FALL), _RISE - 1))
    boxes = np.empty((_COLUMNS, 4))
    boxes[:, 0] = np.arange(x - _HALF, x + _HALF, _COLUMN_WIDTH)
    boxes[:, 1] = y - np.maximum(heights, 0)
    boxes[:, 2], boxes[:, 3] = _COLUMN_WIDTH - 1, np.abs(heights) + 1
    kinds = 1 + (gains > _NO_GAIN).astype(int) - (gains < -_NO_GAIN)
    painter.canvas.rectangles(boxes * painter.scale, _COLOURS[kinds])


def _draw_angles(painter: FinePainter, meter: Meter, x: int, y: int) -> None:
    """The best angle, and those at which gain starts and turns to loss where there is room."""
    first, best, last = meter.bands
    painter.tag(f"{best:.0f}", x, y, GOLD)
    for angle in (first, last):
        offset = round(place_on_meter(meter, angle) * _HALF)
        if _LABEL_ROOM <= abs(offset) < _HALF:
            painter.tag(f"{angle:.0f}", x + offset, y, TEXT)
