"""The console that drops down over the game."""

from collections.abc import Container

from engine.console.console import Console
from engine.render.canvas import GLYPH_SIZE
from engine.render.painter import AMBER, LINE_HEIGHT, Painter, wrapped
from engine.render.screen_layer import FUNCTION_KEYS, ScreenLayer
from engine.ui.line_editor import LineEditor

TOGGLE = "toggleconsole"
_OPEN_SHARE = 0.5  # of the screen's height
_SLIDE_SPEED = 4.0  # screens a second
_ROWS_PER_SCALE = 480  # screen pixels; the console's letters are smaller than the HUD's
_BLINKS_PER_SECOND = 2
_SCROLLS = {"pgup": 10, "pgdn": -10, "mwheelup": 3, "mwheeldown": -3}
_PICTURE_SHADE = (0.4, 0.4, 0.4, 0.94)  # so that text can be read over any game's picture


class ConsolePanel(ScreenLayer):
    """`held` is the set of keys that are down."""

    def __init__(self, console: Console, held: Container[str]) -> None:
        self._console, self._held = console, held
        self.open = False
        self.fills_screen = False  # when there is nothing else to show
        self.line = LineEditor()
        self._share = self._clock = 0.0
        self._scrolled = 0  # lines back from the newest
        self._ignoring_text = False
        console.command(TOGGLE, lambda _: self._toggle(), "open or close the console")

    @property
    def modal(self) -> bool:
        return self.open or self.fills_screen

    def press(self, key: str) -> bool:
        bind = self._console.binds.get(key, "")
        # Shift and Escape is the way in that no config can take away.
        escapes = key == "escape" and (self.open or "shift" in self._held)
        # The key toggles at once, not through the queue, so that no key after it goes astray.
        self._ignoring_text = escapes or bind == TOGGLE
        if self._ignoring_text:
            self._toggle()
            return True
        if not self.modal or key in FUNCTION_KEYS or key == "escape":
            return False
        self._edit(key)
        return True

    def type_text(self, text: str) -> None:
        if not self._ignoring_text:
            self.line.insert(text)

    def draw(self, painter: Painter, seconds: float) -> None:
        self._clock += seconds
        step = _SLIDE_SPEED * seconds
        target = _OPEN_SHARE * self.open
        self._share += min(max(target - self._share, -step), step)
        share = 1.0 if self.fills_screen else self._share
        if share > 0:
            canvas = painter.canvas
            painter = Painter(canvas, max(round(canvas.height / _ROWS_PER_SCALE), 1))
            bottom, size = round(painter.height * share), (canvas.width, canvas.height)
            top = bottom * painter.scale - canvas.height
            canvas.picture("gfx/conback.lmp", 0, top, colour=_PICTURE_SHADE, size=size)
            painter.rectangle(0, bottom - 1, painter.width, 1, AMBER)
            columns = max(int(painter.width / GLYPH_SIZE) - 2, 4)
            self._draw_prompt(painter, bottom - LINE_HEIGHT - 4, columns)
            self._draw_scrollback(painter, bottom - 2 * LINE_HEIGHT - 6, columns)

    def _toggle(self) -> None:
        self.open = not self.open
        self._scrolled = 0

    def _edit(self, key: str) -> None:
        console, line = self._console, self.line
        if key in ("enter", "kp_enter"):
            console.submit(line.text)
            line.replace("")
            self._scrolled = 0
        elif key == "tab":
            line.replace(console.complete(line.text))
        elif key in ("uparrow", "downarrow"):
            line.replace(console.history.older() if key == "uparrow" else console.history.newer())
        elif key in _SCROLLS:
            furthest = max(len(console.scrollback) - 1, 0)
            self._scrolled = min(max(self._scrolled + _SCROLLS[key], 0), furthest)
        else:
            line.press(key, by_word="ctrl" in self._held)

    def _draw_prompt(self, painter: Painter, y: float, columns: int) -> None:
        first = max(self.line.cursor - columns + 2, 0)
        painter.text("]", GLYPH_SIZE, y, AMBER)
        painter.text(self.line.text[first : first + columns - 1], 2 * GLYPH_SIZE, y)
        if self._clock * _BLINKS_PER_SECOND % 1 < 0.6:
            x = (2 + self.line.cursor - first) * GLYPH_SIZE
            painter.rectangle(x, y + GLYPH_SIZE, GLYPH_SIZE, 1, AMBER)

    def _draw_scrollback(self, painter: Painter, y: float, columns: int) -> None:
        lines = self._console.scrollback
        if self._scrolled:
            painter.text("^   " * (columns // 4), GLYPH_SIZE, y, AMBER)
            y -= LINE_HEIGHT
        for index in reversed(range(len(lines) - self._scrolled)):
            for row in reversed(wrapped(lines[index], columns)):
                if y < -GLYPH_SIZE:
                    return
                painter.text(row, GLYPH_SIZE, y)
                y -= LINE_HEIGHT
