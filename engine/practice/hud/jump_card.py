"""The verdict on the last jump."""

import numpy as np

from engine.jit import Array
from engine.practice.hud.colours import FAINT, GAIN, GOLD, LABEL, LOSS, PANEL, TEXT
from engine.practice.hud.painter import (
    PADDING,
    PANEL_COLUMNS,
    PANEL_WIDTH,
    ROW,
    FinePainter,
    draw_row,
)
from engine.practice.jumps import Jump
from engine.render.canvas import Colour
from engine.render.painter import faded, wrapped

_HEAD, _TRACE_HALF = 21, 9
_TRACE_WIDTH = PANEL_WIDTH - 2 * PADDING
_GOOD, _FAIR = 0.8, 0.5
_TRACE_COLOURS = np.array([LOSS, faded(LABEL, 0.7), GOLD, GAIN])
_TRACE_GRADES = (-0.001, 0.001, _GOOD)  # the gains that lie between those colours


def draw_jump(painter: FinePainter, jump: Jump, left: int, top: int) -> None:
    rows, advice = _wording(jump)
    trace_top = top + PADDING + _HEAD + len(rows) * ROW + 1
    advice_top = trace_top + 2 * _TRACE_HALF + 6
    height = advice_top + len(advice) * ROW + PADDING // 2 - top
    painter.rectangle(left, top, PANEL_WIDTH, height, PANEL)
    right = left + PANEL_WIDTH - PADDING
    painter.text("distance", left + PADDING, top + PADDING + 6, LABEL)
    painter.text(f"{jump.distance:.0f}", right, top + PADDING, TEXT, 2, align=1)
    for index, row in enumerate(rows):
        draw_row(painter, left, top + PADDING + _HEAD + index * ROW, *row)
    middle = trace_top + _TRACE_HALF
    painter.rectangle(left + PADDING, middle, _TRACE_WIDTH, 1, FAINT)
    painter.canvas.rectangles(*_trace(jump, left + PADDING, middle, painter.scale))
    for index, line in enumerate(advice):
        painter.text(line, left + PADDING, advice_top + index * ROW, GOLD if jump.cause else GAIN)


def _wording(jump: Jump) -> tuple[list[tuple[str, str, Colour]], list[str]]:
    hop = TEXT if jump.late is None else LOSS if jump.late else GAIN
    rows = [
        ("prespeed", f"{jump.prespeed:.0f}", TEXT),
        ("height", f"{jump.height:.1f}", TEXT),
        ("strafes", str(jump.strafes), TEXT),
        ("sync", f"{jump.sync:.0%}", _grade(jump.sync)),
        ("gain", f"{jump.gain:.0%}", _grade(jump.gain)),
        ("hop", jump.hop, hop),
    ]
    # The number and its unit stay on one line.
    advice = wrapped(jump.advice.replace(" u/s", "_u/s"), PANEL_COLUMNS)
    return rows, [line.replace("_", " ") for line in advice]


def _grade(share: float) -> Colour:
    return GAIN if share >= _GOOD else GOLD if share >= _FAIR else LOSS


def _trace(jump: Jump, left: int, middle: int, scale: float) -> tuple[Array, Array]:
    """A bar for each tick, as long as its gain: up on a left strafe and down on a right one."""
    ways, gains = np.array(jump.trace or [(0, 0.0)]).T
    lengths = np.maximum(np.minimum(np.abs(gains), 1) * _TRACE_HALF, 1)
    edges = np.rint(np.linspace(left, left + _TRACE_WIDTH, len(ways) + 1) * scale)
    tops = np.where(ways > 0, middle - lengths, middle + (ways < 0))
    boxes = np.column_stack(
        [edges[:-1], np.rint(tops * scale), np.diff(edges), np.rint(lengths * scale)]
    )
    return boxes, _TRACE_COLOURS[np.digitize(gains, _TRACE_GRADES)]
