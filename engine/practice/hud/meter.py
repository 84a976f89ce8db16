"""The strafe meter: the gain at each angle as a hill, with the best in the middle, and the aim."""

import numpy as np

from engine.practice.coach import Coach, Meter, place_on_meter
from engine.practice.hud.colours import GAIN, GOLD, LABEL, LOSS, PANEL, TEXT
from engine.practice.hud.painter import FinePainter
from engine.practice.losses import LEAST_GAIN
from engine.render.painter import faded

_COLUMNS, _COLUMN_WIDTH = 45, 4
_HALF = _COLUMNS * _COLUMN_WIDTH // 2
_RISE, _FALL = 14, 5  # the tallest gain, and the deepest loss
_EDGES = np.linspace(-1, 1, _COLUMNS + 1)  # of the columns, as `place_on_meter` gives them
_COLOURS = np.array([faded(LOSS, 0.8), faded(LABEL, 0.6), faded(GAIN, 0.8)])
_LABEL_ROOM = 28


def draw_meter(painter: FinePainter, coach: Coach, meter: Meter, x: int, y: int) -> None:
    """`y` is the line of no gain."""
    painter.rectangle(x - _HALF - 2, y - 1, 2 * _HALF + 3, _FALL + 3, faded(PANEL, 0.8))
    peak = _draw_hill(painter, meter, x, y)
    for age, place in enumerate(reversed(coach.aims)):
        if age:
            trace = faded(TEXT, 0.6 - age / 16)
            painter.rectangle(x + place * _HALF - 1, y + 1, 2, _FALL, trace)
    if coach.aims:
        aim = round(x + coach.aims[-1] * _HALF)
        painter.rectangle(aim - 3, y - _RISE - 2, 5, _RISE + _FALL + 5, PANEL)
        painter.rectangle(aim - 2, y - _RISE - 1, 3, _RISE + _FALL + 3, TEXT)
    _draw_angles(painter, meter, peak, x, y + _FALL + 6)


def _draw_hill(painter: FinePainter, meter: Meter, x: int, y: int) -> float:
    """In even columns, or else one for each snap zone. Gives the angle that gains most."""
    best, per_place = meter.bands.best, -meter.way * meter.reach
    edges = (meter.zones()[:: -meter.way] - best) / per_place if meter.zone_edges else _EDGES
    angles = best + (edges[:-1] + edges[1:]) * (per_place / 2)
    gains, lefts = meter.gains_at(angles), np.rint(x + edges * _HALF)
    tallest = max(gains.max(), abs(meter.to_beat - meter.speed) / 4, LEAST_GAIN)
    heights = np.rint(np.minimum(np.maximum(gains * (_RISE / tallest), -_FALL), _RISE - 1))
    boxes = np.empty((len(gains), 4))
    boxes[:, 0], boxes[:, 1] = lefts[:-1], y - np.maximum(heights, 0)
    boxes[:, 2], boxes[:, 3] = np.maximum(lefts[1:] - lefts[:-1] - 1, 1), np.abs(heights) + 1
    kinds = 1 + (gains > LEAST_GAIN).astype(int) - (gains < -LEAST_GAIN)
    painter.canvas.rectangles(boxes * painter.scale, _COLOURS[kinds])
    if not meter.zone_edges:
        painter.rectangle(x - 1, y - _RISE - 4, 1, 3, GOLD)
        return best
    peak = np.argmax(gains - (angles < 0))  # below 0 is a strafe the other way
    painter.rectangle(boxes[peak, 0], y - _RISE - 3, boxes[peak, 2], 2, GOLD)
    return float(angles[peak])


def _draw_angles(painter: FinePainter, meter: Meter, peak: float, x: int, y: int) -> None:
    """The best angle, and those at which gain starts and turns to loss where there is room."""
    at_peak = round(place_on_meter(meter, peak) * _HALF)
    painter.tag(f"{peak:.0f}", x + at_peak, y, GOLD)
    for angle in () if meter.zone_edges else (meter.bands.gain_from, meter.bands.loss_from):
        offset = round(place_on_meter(meter, angle) * _HALF)
        if _LABEL_ROOM <= abs(offset) < _HALF:
            painter.tag(f"{angle:.0f}", x + offset, y, TEXT)
