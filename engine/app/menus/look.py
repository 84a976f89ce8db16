"""The menus' colours, their scale, and a canvas that has our own font and palette in any game."""

import contextlib
from collections.abc import Iterator

import moderngl

from engine.map.content import open_content
from engine.render.canvas import Canvas, Colour
from engine.render.painter import Painter

VEIL: Colour = (0.02, 0.015, 0.01, 0.55)  # over the game
PANEL: Colour = (0.055, 0.048, 0.042, 0.94)
RULE: Colour = (0.36, 0.28, 0.19, 1.0)
HIGHLIGHT: Colour = (1.0, 0.62, 0.2, 0.2)
TEXT: Colour = (0.92, 0.89, 0.84, 1.0)
DIM: Colour = (0.66, 0.62, 0.56, 1.0)
ALARM: Colour = (1.0, 0.45, 0.35, 1.0)
_ROOMY = 480, 340  # menu pixels; the scale is the largest that leaves this many


def menu_scale(width: int, height: int) -> int:
    """Screen pixels across a menu pixel."""
    return max(min(width // _ROOMY[0], height // _ROOMY[1]), 1)


class MenuCanvas:
    """Our logo in another game's palette is noise, and some games' fonts can hardly be read."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self._canvas: Canvas | None = None

    @contextlib.contextmanager
    def over(self, below: Painter) -> Iterator[Painter]:
        """A painter in menu pixels, whose work lands on what `below` has drawn so far."""
        canvas = self._canvas = self._canvas or Canvas(self._ctx, open_content())
        size = below.canvas.width, below.canvas.height
        below.canvas.flush()
        canvas.begin(*size)
        yield Painter(canvas, menu_scale(*size))
        canvas.flush()

    def release(self) -> None:
        if self._canvas:
            self._canvas.release()
