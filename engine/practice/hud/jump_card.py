"""The verdict on the last jump, or on a surf ramp."""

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
from engine.practice.ramps import Ramp
from engine.render.canvas import Colour
from engine.render.painter import faded, wrapped

_HEAD, _TRACE_HALF = 21, 9
_TRACE_WIDTH = PANEL_WIDTH - 2 * PADDING
_GOOD, _FAIR = 0.8, 0.5
_TRACE_COLOURS = np.array([LOSS, faded(LABEL, 0.7), GOLD, GAIN])
_TRACE_GRADES = (-0.001, 0.001, _GOOD)  # the gains that lie between those colours


def draw_verdict(painter: FinePainter, verdict: Jump | Ramp, left: int, top: int) -> None:
    (title, figure, _), *rows = _rows(verdict)
    # The number and its unit stay on one line.
    advice = wrapped(verdict.advice.replace(" u/s", "_u/s"), PANEL_COLUMNS)
    middle = top + PADDING + _HEAD + len(rows) * ROW + 1 + _TRACE_HALF
    traced = verdict if isinstance(verdict, Jump) and "trace" not in verdict.unknown else None
    advice_top = middle + 6 + (_TRACE_HALF if traced else -_TRACE_HALF)
    height = advice_top + len(advice) * ROW + PADDING // 2 - top
    painter.rectangle(left, top, PANEL_WIDTH, height, PANEL)
    painter.text(title, left + PADDING, top + PADDING + 6, LABEL)
    painter.text(figure, left + PANEL_WIDTH - PADDING, top + PADDING, TEXT, 2, align=1)
    for index, row in enumerate(rows):
        draw_row(painter, left, top + PADDING + _HEAD + index * ROW, *row)
    if traced:
        painter.rectangle(left + PADDING, middle, _TRACE_WIDTH, 1, FAINT)
        painter.canvas.rectangles(*_trace(traced, left + PADDING, middle, painter.scale))
    colour = GOLD if verdict.mistake else GAIN
    for index, line in enumerate(advice):
        painter.text(line.replace("_", " "), left + PADDING, advice_top + index * ROW, colour)


def _rows(verdict: Jump | Ramp) -> list[tuple[str, str, Colour]]:
    """The first is the heading."""
    sync = "sync", f"{verdict.sync:.0%}", _grade(verdict.sync)
    if isinstance(verdict, Ramp):
        return [
            ("ramp", f"{verdict.exit_speed:.0f}", TEXT),
            ("entry speed", f"{verdict.entry_speed:.0f}", TEXT),
            ("entry loss", f"{verdict.entry_loss:.0f}", LOSS if verdict.mistake else TEXT),
            sync,
            ("height", f"{round(verdict.height):+}", TEXT),
        ]
    gained = "gained", f"{round(verdict.landing_speed - verdict.prespeed):+}", TEXT
    rows = [
        ("distance", f"{verdict.distance:.0f}", TEXT),
        ("prespeed", f"{verdict.prespeed:.0f}", TEXT),
        ("height", f"{verdict.height:.1f}", TEXT),
        gained if verdict.unknown else ("strafes", str(verdict.strafes), TEXT),
        sync,
        ("gain", f"{verdict.gain:.0%}", _grade(verdict.gain)),
        ("hop", verdict.hop, TEXT if verdict.late is None else LOSS if verdict.late else GAIN),
    ]
    return [row for row in rows if row[0] not in verdict.unknown]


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
