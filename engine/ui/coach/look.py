"""The coach's colours, and its finer grid of pixels."""

from engine.render.canvas import GLYPH_SIZE, Canvas, Colour
from engine.ui.painter import Painter

TEXT: Colour = (1.0, 1.0, 1.0, 1.0)
LABEL: Colour = (0.72, 0.77, 0.86, 1.0)
FAINT: Colour = (1.0, 1.0, 1.0, 0.16)
PANEL: Colour = (0.03, 0.04, 0.07, 0.62)
GAIN: Colour = (0.42, 1.0, 0.52, 1.0)
LOSS: Colour = (1.0, 0.4, 0.34, 1.0)
GOLD: Colour = (1.0, 0.8, 0.3, 1.0)
GHOST: Colour = (0.4, 0.87, 1.0, 1.0)

MARGIN, PADDING, ROW = 6, 6, 11
PANEL_COLUMNS = 18
PANEL_WIDTH = PANEL_COLUMNS * GLYPH_SIZE + 2 * PADDING
_LEAST_SIZE = 640, 360  # that the parts need, side by side
_ROWS_PER_SCALE, _ROUNDING_ROWS = 450, 180


def fine_painter(canvas: Canvas, wanted: int) -> Painter:
    """Pixels that are smaller than the status bar's, as wanted or to suit the screen."""
    suitable = (canvas.height + _ROUNDING_ROWS) // _ROWS_PER_SCALE
    fitting = min(canvas.width // _LEAST_SIZE[0], canvas.height // _LEAST_SIZE[1])
    return Painter(canvas, max(min(wanted or suitable, fitting), 1))


def faded(colour: Colour, opacity: float) -> Colour:
    """In steps, for the canvas remembers text by its colour."""
    return colour[0], colour[1], colour[2], round(colour[3] * min(max(opacity, 0.0), 1.0), 1)


def gap_colour(seconds_behind: float) -> Colour:
    return LOSS if seconds_behind > 0 else GAIN


def draw_row(
    painter: Painter, left: float, y: float, label: str, value: str, colour: Colour = TEXT
) -> None:
    """A label at the left of a panel, and its value at the right."""
    painter.text(label, left + PADDING, y, LABEL)
    painter.text(value, left + PANEL_WIDTH - PADDING, y, colour, align=1)
