"""Passing text: the console's latest lines at the top, and the game's message in the middle."""

from collections import deque

from engine.client.client import Client
from engine.console.console import Console
from engine.render.canvas import GLYPH_SIZE, WHITE
from engine.render.painter import LINE_HEIGHT, SHADE, Painter, faded, wrapped
from engine.render.screen_layer import ScreenLayer
from engine.ui.demo_controls import DemoControls
from engine.ui.overlays import MARGIN

_NOTIFY_LINES = 4
_READOUT_COLUMNS = 12  # kept free at the right
_FADE_SECONDS = 0.3
_CENTRE_HEIGHT = 0.3  # of the screen, so that the crosshair stays clear


class Notices(ScreenLayer):
    """Console lines fade on the frame's clock; a message waits while the game is paused."""

    def __init__(self, console: Console, client: Client, demo_bar: DemoControls) -> None:
        self._client, self._demo_bar = client, demo_bar
        self._clock = 0.0
        self._lines: deque[tuple[float, str]] = deque(maxlen=_NOTIFY_LINES)
        self._notify_seconds = console.preference(
            "con_notifytime", 3.0, "seconds for which console lines show in play"
        )
        self._centre_seconds = console.preference(
            "scr_centertime", 2.0, "seconds for which the game's messages show"
        )
        console.listeners.append(lambda line: self._lines.append((self._clock, line)))

    def forget_lines(self) -> None:
        """They have been seen in the console."""
        self._lines.clear()

    def draw(self, painter: Painter, seconds: float) -> None:
        self._clock += min(seconds, _FADE_SECONDS)  # a level's loading should not use them up
        if self._lines:
            self._draw_lines(painter)
        world = self._client.world
        if world and not world.intermission:
            left = world.centre_text_at + self._centre_seconds.value - world.time
            if left > 0 and world.centre_text.strip():
                draw_centred(painter, world.centre_text.rstrip("\n"), left / _FADE_SECONDS)

    def _draw_lines(self, painter: Painter) -> None:
        while self._lines and self._clock - self._lines[0][0] >= self._notify_seconds.value:
            self._lines.popleft()
        ends = (time + self._notify_seconds.value for time, _ in self._lines)
        opacities = [min((end - self._clock) / _FADE_SECONDS, 1.0) for end in ends]
        top = MARGIN + self._demo_bar.covered

        def draw() -> None:
            columns = int(painter.width / GLYPH_SIZE) - _READOUT_COLUMNS
            lines = zip(self._lines, opacities, strict=True)
            rows = [(row, it) for (_, line), it in lines for row in wrapped(line, columns)]
            for index, (row, opacity) in enumerate(rows[-_NOTIFY_LINES:]):
                painter.text(row, MARGIN, top + index * LINE_HEIGHT, faded(WHITE, opacity))

        painter.canvas.remembered("notify", ([*self._lines], opacities, top, painter.scale), draw)


def draw_centred(
    painter: Painter, text: str, opacity: float, top: float | None = None, typed: int | None = None
) -> None:
    """Centred lines on a dark patch; or with no patch, just the first `typed` characters."""
    lines = wrapped(text, int(painter.width / GLYPH_SIZE))
    if top is None:
        top = max(painter.height * _CENTRE_HEIGHT - len(lines) * LINE_HEIGHT / 2, MARGIN)
    if typed is None:
        width, height = max(map(len, lines)) * GLYPH_SIZE, len(lines) * LINE_HEIGHT
        box = (painter.width - width) / 2 - MARGIN, top - MARGIN, width + 2 * MARGIN, height + 6
        painter.rectangle(*box, faded(SHADE, opacity))
    left = len(text) if typed is None else typed
    for row, line in enumerate(lines[: int(painter.height / LINE_HEIGHT)]):
        x = (painter.width - len(line) * GLYPH_SIZE) / 2
        painter.text(line[: max(left, 0)], x, top + row * LINE_HEIGHT, faded(WHITE, opacity))
        left -= len(line)
