"""Speed as a number, with the cue to jump, and as a graph."""

import math

import numpy as np

from engine.practice.coach import Coach
from engine.practice.hud.colours import FAINT, GAIN, GOLD, LABEL, LOSS, PANEL, TEXT
from engine.practice.hud.painter import PANEL_WIDTH, FinePainter
from engine.practice.ticks import Tick
from engine.render.painter import faded

GRAPH_HEIGHT = 46
_STEADY = 4.0  # units a second, each second
_DIGIT_SIZE, _BESIDE = 3, 54
_CUE_WIDTH, _CUE_BELOW = 72, 27
_GRAPH_COLUMNS, _GRAPH_STEP, _GRAPH_HEAD = PANEL_WIDTH // 2, 100, 4
_GRAPH_COLOURS = np.array([LOSS, TEXT, GAIN])
_GRAPH_FILLS = np.array([faded(TEXT, 0.1), faded(GOLD, 0.4)])  # in the air, on the ground


def draw_speed(painter: FinePainter, coach: Coach, tick: Tick, x: int, y: int) -> None:
    colour = GAIN if coach.trend > _STEADY else LOSS if coach.trend < -_STEADY else TEXT
    painter.figure(str(round(tick.speed)), x, y, colour, _DIGIT_SIZE)


def draw_climb(painter: FinePainter, tick: Tick, x: int, y: int) -> None:
    """Vertical speed, on the side of the speed that the weapon is not."""
    if rate := round(tick.vz):
        painter.tag(f"{rate:+}", x - _BESIDE, y + 8, TEXT, align=1)


def draw_cue(painter: FinePainter, coach: Coach, tick: Tick, x: int, y: int) -> None:
    """On the ground, a bar that fills towards the speed at which to jump."""
    if not (coach.is_running and 0 < coach.jump_cue < math.inf):
        return
    left, top = x - _CUE_WIDTH // 2, y + _CUE_BELOW
    colour = GOLD if coach.says_jump else TEXT
    painter.bar((left, top), (_CUE_WIDTH, 3), tick.speed / coach.jump_cue, colour)
    text = "JUMP" if coach.says_jump else f"jump at {coach.jump_cue:.0f}"
    painter.tag(text, x, top + 7, colour)


def draw_graph(painter: FinePainter, coach: Coach, left: int, top: int) -> None:
    """The last seconds, with time on the ground in gold. The floor of the graph is not always 0."""
    history, scale = coach.history, painter.scale
    picks = np.linspace(0, len(history), _GRAPH_COLUMNS + 1).astype(int)
    speeds = history[picks[1:] - 1, 0]
    grounded = np.maximum.reduceat(history[:, 1], np.minimum(picks[:-1], len(history) - 1))
    low = speeds.min() // _GRAPH_STEP * _GRAPH_STEP
    high = max(speeds.max() // _GRAPH_STEP + 1, low / _GRAPH_STEP + 2) * _GRAPH_STEP
    bottom, per_speed = top + GRAPH_HEIGHT, (GRAPH_HEIGHT - _GRAPH_HEAD) / (high - low)
    painter.rectangle(left, top, PANEL_WIDTH, GRAPH_HEIGHT, PANEL)
    boxes = np.empty((_GRAPH_COLUMNS, 4))
    boxes[:, 0] = np.arange(left * scale, (left + 2 * _GRAPH_COLUMNS) * scale, 2 * scale)
    boxes[:, 2], boxes[:, 3] = 2 * scale, (speeds - low) * (per_speed * scale) + scale
    boxes[:, 1] = bottom * scale - boxes[:, 3]
    painter.canvas.rectangles(boxes, _GRAPH_FILLS[grounded.astype(int)])
    if low < coach.jump_cue < high:
        level = round(bottom - 1 - (coach.jump_cue - low) * per_speed)
        painter.rectangle(left, level, PANEL_WIDTH, 1, FAINT)
    change = speeds[1:] - speeds[:-1]
    trends = 1 + (change > 0.05).astype(int) - (change < -0.05)
    boxes[:, 0] += scale
    painter.canvas.polyline(boxes[:, :2], _GRAPH_COLOURS[trends], 1.5 * scale)
    painter.text(f"{high:.0f}", left + 3, top + 3, LABEL)
    painter.text(f"{low:.0f}", left + PANEL_WIDTH - 2, bottom - 10, LABEL, align=1)
