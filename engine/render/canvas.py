"""2D drawing for the HUD, the console and menus: one atlas, and one draw call a frame.

Positions are in pixels from the top left corner. Colours are RGBA from 0 to 1.
"""

import functools
import struct
from collections.abc import Callable, Sequence

import moderngl
import numpy as np

from engine.formats.charset import glyphs_of
from engine.formats.wad import FONT
from engine.jit import Array
from engine.map.content import Content
from engine.render.atlas import Atlas, Box
from engine.render.resources import Resources, refill
from engine.render.screen import blend_over
from engine.render.shaders import SKIN_UNIT, Mesh, Shaders

Colour = tuple[float, float, float, float]

WHITE: Colour = (1.0, 1.0, 1.0, 1.0)
GLYPH_SIZE = 8  # pixels each way, at a scale of 1
_FONT_COLUMNS = 16
_SHADOW_OPACITY = 0.8

# A vertex of canvas.glsl: ends, texels, colour and stroke width.
_QUAD = struct.Struct("13f")
_LAYOUT = "4f 4f 4f 1f", "ends", "texels", "rgba", "stroke"


class Canvas:
    """Call `begin`, draw from back to front, then `flush` to the framebuffer in use."""

    def __init__(self, ctx: moderngl.Context, content: Content) -> None:
        self.width = self.height = 1
        self._resources = Resources(ctx)
        self._shaders = self._resources.own(Shaders(ctx))
        self._vertices = self._resources.stream()
        self._mesh = Mesh(self._resources, self._vertices, _LAYOUT, mode=moderngl.POINTS)
        self._quads: list[bytes] = []
        self._memories: dict[str, tuple[object, bytes]] = {}
        self._atlas = Atlas(self._resources, content, before_clearing=self.flush)

    def begin(self, width: int, height: int) -> None:
        """Start a frame on a viewport of this many pixels."""
        self.width, self.height = width, height
        self._quads.clear()

    def picture_size(self, name: str) -> tuple[int, int]:
        """A picture's own width and height; (0, 0) if there is no such picture."""
        left, top, right, bottom = self._atlas.find(name) or (0, 0, 0, 0)
        return right - left, bottom - top

    def picture(
        self,
        name: str,
        x: float,
        y: float,
        scale: float = 1,
        colour: Colour = WHITE,
        size: tuple[float, float] | None = None,
    ) -> None:
        """Draw what `Content.picture` finds, enlarged by `scale` or stretched to `size`."""
        if box := self._atlas.find(name):
            width, height = size or ((box[2] - box[0]) * scale, (box[3] - box[1]) * scale)
            x, y = round(x), round(y)
            self._quads.append(_QUAD.pack(x, y, x + width, y + height, *box, *colour, 0))

    def part(
        self, name: str, corners: Sequence[float], part: Sequence[float], colour: Colour
    ) -> None:
        """Stretch a part of a picture between two corners. Its own go from 0 to 1 each way."""
        if box := self._atlas.find(name):
            left, top, right, bottom = box
            u0, v0, u1, v1 = part
            width, height = right - left, bottom - top
            texels = left + u0 * width, top + v0 * height, left + u1 * width, top + v1 * height
            self._quads.append(_QUAD.pack(*corners, *texels, *colour, 0))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        scale: float = 1,
        colour: Colour = WHITE,
        shadow: bool = False,
    ) -> None:
        """Draw characters 0 to 255 of the font, each `GLYPH_SIZE * scale` pixels square."""
        if font := self._atlas.find(FONT):
            self._quads.append(_laid_out(text, x, y, scale, colour, shadow, font))

    def rectangle(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        """Fill a box."""
        self._quads.append(_QUAD.pack(x, y, x + width, y + height, *Atlas.WHITE, *colour, 0))

    def rectangles(self, boxes: Array, colours: Array | Colour) -> None:
        """Fill a box for each row of x, y, width and height, in one colour or a row for each."""
        self._add_plain(boxes[:, :2], boxes[:, :2] + boxes[:, 2:], colours, 0)

    def polyline(self, points: Array, colours: Array | Colour, width: float = 1) -> None:
        """Join rows of x and y, in one colour or a row for each point; the last is unused."""
        if isinstance(colours, np.ndarray) and colours.ndim == 2:
            colours = colours[: max(len(points) - 1, 0)]
        self._add_plain(points[:-1], points[1:], colours, width)

    def remembered(self, name: str, state: object, draw: Callable[[], object]) -> None:
        """Call `draw`; or if `state` is as it was last time, repeat what that added."""
        state = state, self._atlas.find(FONT), self._atlas.epoch, self.width, self.height
        if name in self._memories and self._memories[name][0] == state:
            self._quads.append(self._memories[name][1])
            return
        first = len(self._quads)
        draw()
        self._memories[name] = state, b"".join(self._quads[first:])

    def flush(self) -> None:
        """Draw everything given since `begin` or the last `flush`."""
        quads = b"".join(self._quads)
        self._quads.clear()
        if not quads:
            return
        ctx, shader = self._resources.ctx, self._shaders.get(("canvas",))
        ctx.enable_only(moderngl.BLEND)
        blend_over(ctx)
        self._atlas.texture.use(SKIN_UNIT)
        shader.set("size", struct.pack("2f", self.width, self.height))
        refill(self._vertices, quads)
        self._mesh.draw(shader, len(quads) // _QUAD.size)

    def reload_shaders(self) -> None:
        """As the renderer's."""
        self._shaders.reload()

    def release(self) -> None:
        """Free the OpenGL objects."""
        self._resources.release()

    def _add_plain(self, starts: Array, ends: Array, colours: Array | Colour, width: float) -> None:
        quads = np.empty((len(starts), 13), np.float32)
        quads[:] = (0, 0, 0, 0, *Atlas.WHITE, *WHITE, width)
        quads[:, 0:2], quads[:, 2:4], quads[:, 8:12] = starts, ends, colours
        self._quads.append(quads.tobytes())


@functools.lru_cache(maxsize=1024)
def _laid_out(
    text: str, x: float, y: float, scale: float, colour: Colour, shadow: bool, font: Box
) -> bytes:
    """Most of a HUD says the same in the same place as on the frame before."""
    glyphs = _glyphs(text, round(x), round(y), scale, colour, font)
    if not shadow:
        return glyphs
    dark = 0.0, 0.0, 0.0, colour[3] * _SHADOW_OPACITY
    return _glyphs(text, round(x + scale), round(y + scale), scale, dark, font) + glyphs


def _glyphs(text: str, x: float, y: float, scale: float, colour: Colour, font: Box) -> bytes:
    step, cells, (red, green, blue, alpha) = GLYPH_SIZE * scale, _cells(font), colour
    quads = []
    for line in glyphs_of(text).split(b"\n"):
        left = x
        for code in line:
            if code != ord(" "):
                u0, v0, u1, v1 = cells[code]
                quads.append(
                    _QUAD.pack(
                        left, y, left + step, y + step, u0, v0, u1, v1, red, green, blue, alpha, 0
                    )
                )
            left += step
        y += step
    return b"".join(quads)


@functools.lru_cache(maxsize=1)
def _cells(font: Box) -> list[tuple[float, float, float, float]]:
    """Where each character is in the atlas."""
    left, top, right, bottom = font
    xs = np.linspace(left, right, _FONT_COLUMNS + 1).tolist()
    ys = np.linspace(top, bottom, _FONT_COLUMNS + 1).tolist()
    places = range(_FONT_COLUMNS)
    return [(xs[i], ys[j], xs[i + 1], ys[j + 1]) for j in places for i in places]
