"""The keys that are held, and the way that the mouse turns."""

import functools
from typing import NamedTuple

import numpy as np

from engine.jit import Array
from engine.practice.coach import Coach
from engine.practice.hud.colours import GHOST, LABEL, PANEL, TEXT
from engine.practice.hud.painter import PANEL_WIDTH, FinePainter
from engine.practice.ticks import Tick
from engine.render.canvas import Colour
from engine.render.painter import faded

HEIGHT = 46
_CAP, _PITCH = 19, 21
_LIT: Colour = (0.1, 0.55, 0.8, 0.95)
_UNLIT = faded(LABEL, 0.6)
_ARROWS = ((1, 0, (0, -1)), (0, 1, (-1, 0)), (1, 1, (0, 1)), (2, 1, (1, 0)))  # column, row, way
_BUTTONS = {"fire": (67, 0, 43), "duck": (112, 0, 44), "jump": (67, _PITCH, 89)}  # x, y, width
_FULL_TURN = 400.0  # degrees a second that fill the mouse's bar
_HALF = PANEL_WIDTH // 2


class Lit(NamedTuple):
    """All that the picture depends on."""

    arrows: tuple[bool, bool, bool, bool]  # forward, left, back, right
    buttons: tuple[bool, bool, bool]
    turn: int  # the length of the mouse's bar; positive is to the left
    is_known: bool  # in a demo only the mouse is


def lit_by(coach: Coach, tick: Tick) -> Lit:
    arrows = tick.forward > 0, tick.side < 0, tick.forward < 0, tick.side > 0
    buttons = tick.attack, tick.crouch or tick.up < 0, coach.jump_is_lit
    turn = min(max(coach.turn_rate / _FULL_TURN, -1.0), 1.0)
    return Lit(arrows, buttons, round(turn * _HALF), coach.sees_keys)


def draw_keys(painter: FinePainter, lit: Lit, left: int, top: int) -> None:
    if lit.is_known:
        painter.canvas.rectangles(*_arrow_keys(left, top, painter.scale, lit.arrows))
        for (name, (x, y, width)), is_held in zip(_BUTTONS.items(), lit.buttons, strict=True):
            painter.rectangle(left + x, top + y, width, _CAP, _LIT if is_held else PANEL)
            colour = TEXT if is_held else _UNLIT
            painter.text(name, left + x + width // 2, top + y + 6, colour, align=0.5)
    else:
        painter.tag("mouse", left + _HALF, top + _PITCH + 9, LABEL)
    y = top + 2 * _PITCH + 1
    painter.rectangle(left, y, PANEL_WIDTH, 3, PANEL)
    painter.rectangle(left + _HALF - max(lit.turn, 0), y, abs(lit.turn), 3, GHOST)
    painter.rectangle(left + _HALF - 1, y, 2, 3, TEXT)


@functools.lru_cache(maxsize=32)
def _arrow_keys(left: int, top: int, scale: float, held: tuple[bool, ...]) -> tuple[Array, Array]:
    """Boxes and their colours. An arrow is a stack of ever shorter bars."""
    boxes, colours = [], []
    for (column, row, (east, south)), is_held in zip(_ARROWS, held, strict=True):
        x, y = left + column * _PITCH, top + row * _PITCH
        boxes.append((x, y, _CAP, _CAP))
        colours.append(_LIT if is_held else PANEL)
        for step in range(5):
            half, along = 4 - step, step - 2
            centre_x, centre_y = x + _CAP // 2 + east * along, y + _CAP // 2 + south * along
            wide, high = half * abs(south), half * abs(east)
            boxes.append((centre_x - wide, centre_y - high, 2 * wide + 1, 2 * high + 1))
            colours.append(TEXT if is_held else _UNLIT)
    return np.array(boxes, float) * scale, np.array(colours)
