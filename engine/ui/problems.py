"""Errors in the files that are being edited, shown until they are put right."""

import re
from collections.abc import Callable

from engine.console.console import Console
from engine.render.canvas import GLYPH_SIZE, WHITE, Colour
from engine.render.painter import AMBER, LINE_HEIGHT, Painter, wrapped
from engine.render.screen_layer import ScreenLayer
from engine.ui.overlays import MARGIN

_MOST_PROBLEMS, _MOST_LINES = 3, 4
_TOP = 2 * MARGIN + 4 * LINE_HEIGHT  # below the console's lines
_BACKING: Colour = (0.3, 0.02, 0.02, 0.85)
_PLACE = re.compile(r"(.*?(?::\d+|\.\w+)): (.*)", re.DOTALL)


class Problems(ScreenLayer):
    """Each is "FILE:LINE: CAUSE". The console has them in full."""

    def __init__(self, console: Console, problems: Callable[[], list[str]]) -> None:
        self._problems = problems
        self._shown = console.variable("scr_showerrors", True, "show scripts' errors over the view")

    def draw(self, painter: Painter, seconds: float) -> None:
        problems = self._problems() if self._shown.value else []
        if not problems:
            return
        columns = int((painter.width - 4 * MARGIN) / GLYPH_SIZE)
        rows = [row for each in problems[:_MOST_PROBLEMS] for row in _rows(each, columns)]
        if more := len(problems[_MOST_PROBLEMS:]):
            rows.append((f"and {more} more in the console", AMBER))
        height = len(rows) * LINE_HEIGHT + 2 * MARGIN
        painter.rectangle(MARGIN, _TOP, painter.width - 2 * MARGIN, height, _BACKING)
        for index, (text, colour) in enumerate(rows):
            painter.text(text, 2 * MARGIN, _TOP + MARGIN + 1 + index * LINE_HEIGHT, colour)


def _rows(problem: str, columns: int) -> list[tuple[str, Colour]]:
    """A long path loses its start, so that the file's name and the line are always seen."""
    match = _PLACE.fullmatch(problem)
    place, cause = match.groups() if match else ("error", problem)
    place = place if len(place) <= columns else f"...{place[3 - columns :]}"
    return [(place, AMBER), *((line, WHITE) for line in wrapped(cause, columns)[:_MOST_LINES])]
