"""The small things over the view: crosshair, readout, and the elements that the game sets."""

import math

from engine.client.client import Client
from engine.console.console import Console
from engine.protocol.own import HudBar, HudPicture, HudText
from engine.render.canvas import GLYPH_SIZE, WHITE
from engine.render.painter import AMBER, LINE_HEIGHT, SHADE, Painter
from engine.render.screen_layer import ScreenLayer

MARGIN = 4
# Boxes round the screen's centre, in HUD pixels, for each value of `crosshair`.
_CROSSHAIRS = (
    (),
    ((-5, -0.5, 3, 1), (2, -0.5, 3, 1), (-0.5, -5, 1, 3), (-0.5, 2, 1, 3)),
    ((-1, -1, 2, 2),),
)
_RATE_SECONDS = 0.5  # over which the frame rate is averaged


class Crosshair(ScreenLayer):
    """Drawn from boxes, so that it is centred and sharp with any font."""

    def __init__(self, console: Console, client: Client) -> None:
        self._client = client
        self._shape = console.preference("crosshair", 1, "0 none, 1 a cross, 2 a dot", 0)

    def draw(self, painter: Painter, seconds: float) -> None:
        world, state = self._client.world, (painter.scale, self._shape.value)
        if world and not world.intermission and world.data.health > 0:
            painter.canvas.remembered("crosshair", state, lambda: self._draw(painter))

    def _draw(self, painter: Painter) -> None:
        canvas, scale = painter.canvas, painter.scale
        for edge, colour in ((1, SHADE), (0, WHITE)):
            for x, y, width, height in _CROSSHAIRS[min(self._shape.value, len(_CROSSHAIRS) - 1)]:
                left = math.floor(canvas.width // 2 + x * scale) - edge
                top = math.floor(canvas.height // 2 + y * scale) - edge
                canvas.rectangle(
                    left, top, width * scale + 2 * edge, height * scale + 2 * edge, colour
                )


class Readout(ScreenLayer):
    """Frame rate, horizontal speed and vertical speed, at the top right."""

    def __init__(self, console: Console, client: Client) -> None:
        self._client = client
        self._show_rate = console.preference("scr_showfps", False, "show the frame rate")
        self._show_speed = console.preference(
            "scr_showspeed", False, "show horizontal and vertical speed"
        )
        self._frames, self._seconds = 0, 0.0
        self._rate: float | None = None

    def draw(self, painter: Painter, seconds: float) -> None:
        self._frames, self._seconds = self._frames + 1, self._seconds + seconds
        if self._seconds >= _RATE_SECONDS:
            self._rate, self._frames, self._seconds = self._frames / self._seconds, 0, 0.0
        rows = [("fps", self._rate)] if self._show_rate.value and self._rate else []
        world = self._client.world
        is_playing = world and not world.intermission and not self._client.is_spectating
        if self._show_speed.value and is_playing:
            x, y, z = self._client.velocity
            rows += [("speed", math.hypot(x, y)), ("up", z)]
        labels = painter.width - MARGIN - len("speed") * GLYPH_SIZE
        for row, (label, value) in enumerate(rows):
            top = MARGIN + row * LINE_HEIGHT
            painter.text(str(round(value)), labels - GLYPH_SIZE / 2, top, align=1)
            painter.text(label, labels, top, AMBER)


class GameHud(ScreenLayer):
    """The named elements that the game or a mod has set."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def draw(self, painter: Painter, seconds: float) -> None:
        for element in self._client.world.hud.values() if self._client.world else ():
            size = element.size if isinstance(element, HudBar) else (element.scale,)
            if not math.isfinite(sum((*element.anchor, *element.offset, *size))):
                continue
            if isinstance(element, HudBar):
                corner = painter.place(element.anchor, element.size, element.offset)
                painter.bar(corner, element.size, element.filled, element.colour)
            elif isinstance(element, HudText):
                _draw_text(painter, element)
            else:
                _draw_picture(painter, element)


def _draw_text(painter: Painter, element: HudText) -> None:
    lines, step = element.text.split("\n"), LINE_HEIGHT * element.scale
    height = step * (len(lines) - 1) + GLYPH_SIZE * element.scale
    x, y = painter.place(element.anchor, (0, height), element.offset)
    for row, line in enumerate(lines):
        painter.text(line, x, y + row * step, element.colour, element.scale, element.anchor[0])


def _draw_picture(painter: Painter, element: HudPicture) -> None:
    width, height = painter.canvas.picture_size(element.picture)
    size = width * element.scale, height * element.scale
    x, y = painter.place(element.anchor, size, element.offset)
    painter.picture(element.picture, x, y, element.colour, element.scale)
