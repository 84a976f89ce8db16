"""The coach's finer grid of pixels, and its panels."""

from engine.practice.hud.colours import LABEL, TEXT
from engine.render.canvas import GLYPH_SIZE, Canvas, Colour
from engine.render.painter import Painter

_PATCH: Colour = (0.03, 0.04, 0.07, 0.55)

MARGIN, PADDING, ROW = 6, 6, 11
PANEL_COLUMNS = 18
PANEL_WIDTH = PANEL_COLUMNS * GLYPH_SIZE + 2 * PADDING
_LEAST_SIZE = 640, 360  # that the parts need, side by side
_ROWS_PER_SCALE = 480


class FinePainter(Painter):
    """Pixels that are smaller than the status bar's, as wanted or to suit the screen."""

    shadowed = False  # its text is on panels

    def __init__(self, canvas: Canvas, wanted: float) -> None:
        suitable = canvas.height / _ROWS_PER_SCALE
        fitting = min(canvas.width / _LEAST_SIZE[0], canvas.height / _LEAST_SIZE[1])
        scale = max(min(wanted or suitable, fitting), 1.0)
        # Whole numbers are sharpest, but the step from 1 to 2 is too large to do without a half.
        super().__init__(canvas, 1.5 if 1.5 <= scale < 2 else int(scale))

    def tag(self, text: str, x: float, y: float, colour: Colour, align: float = 0.5) -> None:
        """Small text over the view, on a patch of its own."""
        width = len(text) * GLYPH_SIZE
        self.rectangle(x - width * align - 2, y - 2, width + 3, GLYPH_SIZE + 3, _PATCH)
        self.text(text, x, y, colour, align=align)

    def figure(self, text: str, x: float, y: float, colour: Colour, size: float) -> None:
        """Large text over the view, centred, with a thin dark edge."""
        self.text(text, x - 1, y - 1, _PATCH, size, 0.5)
        self.text(text, x, y, colour, size, 0.5)


def draw_row(
    painter: FinePainter, left: float, y: float, label: str, value: str, colour: Colour = TEXT
) -> None:
    """A label at the left of a panel, and its value at the right."""
    painter.text(label, left + PADDING, y, LABEL)
    painter.text(value, left + PANEL_WIDTH - PADDING, y, colour, align=1)
