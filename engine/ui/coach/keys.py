"""The keys that are held, and the way that the mouse turns."""

import functools

import numpy as np

from engine.jit import Array
from engine.practice.coach import Coach
from engine.practice.ticks import Tick
from engine.render.canvas import Colour
from engine.ui.coach.look import GAIN, GOLD, LABEL, PANEL, PANEL_WIDTH, TEXT, faded
from engine.ui.painter import Painter

HEIGHT = 46
_CAP, _PITCH = 19, 21
_LIT: Colour = (0.92, 0.95, 1.0, 0.92)
_ON_LIT: Colour = (0.03, 0.04, 0.07, 1.0)
_ARROWS = {"forward": (1, 0, (0, -1)), "left": (0, 1, (-1, 0))} | {
    "back": (1, 1, (0, 1)),
    "right": (2, 1, (1, 0)),
}  # column, row, and the way it points
_BUTTON_LEFT, _BUTTON_WIDTH = 3 * _PITCH + 4, 44
_FULL_TURN = 240.0  # degrees a second that fill the mouse's bar
_TURN_TOP = 2 * _PITCH + 1


def draw_keys(painter: Painter, coach: Coach, tick: Tick, left: int, top: int) -> None:
    held = tick.forward > 0, tick.side < 0, tick.forward < 0, tick.side > 0
    painter.canvas.rectangles(*_arrow_keys(left, top, painter.scale, held))
    jumps, crouches = coach.jump_is_lit, tick.crouch or tick.up < 0
    for name, column, row, width, is_held, lit in (
        ("fire", 0, 0, _BUTTON_WIDTH - 2, tick.attack, _LIT),
        ("duck", _BUTTON_WIDTH, 0, _BUTTON_WIDTH + 1, crouches, _LIT),
        ("jump", 0, 1, 2 * _BUTTON_WIDTH + 1, jumps, GOLD),
    ):
        x, y = left + _BUTTON_LEFT + column, top + row * _PITCH
        painter.rectangle(x, y, width, _CAP, lit if is_held else PANEL)
        place = (x + width // 2 - 16) * painter.scale, (y + 6) * painter.scale
        painter.canvas.text(name, *place, painter.scale, _ON_LIT if is_held else faded(LABEL, 0.7))
    _draw_turn(painter, coach.turn_rate, left, top + _TURN_TOP)


def _draw_turn(painter: Painter, rate: float, left: int, top: int) -> None:
    half = PANEL_WIDTH // 2
    length = round(min(abs(rate) / _FULL_TURN, 1.0) * half)
    painter.rectangle(left, top, PANEL_WIDTH, 3, PANEL)
    painter.rectangle(left + half - length * (rate > 0), top, length, 3, GAIN)
    painter.rectangle(left + half - 1, top, 2, 3, TEXT)


@functools.lru_cache(maxsize=32)
def _arrow_keys(left: int, top: int, scale: int, held: tuple[bool, ...]) -> tuple[Array, Array]:
    """Boxes and their colours. An arrow is a stack of ever shorter bars."""
    boxes, colours = [], []
    for (column, row, (east, south)), is_held in zip(_ARROWS.values(), held, strict=True):
        x, y = left + column * _PITCH, top + row * _PITCH
        boxes.append((x, y, _CAP, _CAP))
        colours.append(_LIT if is_held else PANEL)
        for step in range(5):
            half, along = 4 - step, step - 2
            centre_x, centre_y = x + _CAP // 2 + east * along, y + _CAP // 2 + south * along
            wide, high = half * abs(south), half * abs(east)
            boxes.append((centre_x - wide, centre_y - high, 2 * wide + 1, 2 * high + 1))
            colours.append(_ON_LIT if is_held else faded(LABEL, 0.6))
    return np.array(boxes, float) * scale, np.array(colours)
