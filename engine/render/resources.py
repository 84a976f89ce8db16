"""OpenGL objects that are made together and freed together."""

from typing import Protocol, TypeVar

import moderngl
import numpy as np

from engine.jit import Array
from engine.system.errors import UserError

OPENGL_VERSION = 330
_SEAMLESS_CUBE_MAPS = 0x884F


class _Releasable(Protocol):
    def release(self) -> None: ...


_Owned = TypeVar("_Owned", bound=_Releasable)


class Resources:
    """Makes OpenGL objects and remembers them, because nothing collects them as garbage."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self.ctx = ctx
        self.largest_texture: int = ctx.info["GL_MAX_TEXTURE_SIZE"]
        self._owned: list[_Releasable] = []

    def own(self, thing: _Owned) -> _Owned:
        """Free `thing` with the rest."""
        self._owned.append(thing)
        return thing

    def release(self) -> None:
        """Free everything made so far."""
        while self._owned:
            self._owned.pop().release()

    def buffer(self, data: Array) -> moderngl.Buffer:
        """A buffer that never changes. OpenGL has no empty ones, so that gets a few bytes."""
        return self.own(self.ctx.buffer(data.tobytes() or bytes(64)))

    def stream(self) -> moderngl.Buffer:
        """A buffer to `refill` on every frame."""
        return self.own(self.ctx.buffer(reserve=64, dynamic=True))

    def texture(self, pixels: Array, dtype: str = "f1") -> moderngl.Texture:
        """An unfiltered texture from an array shaped (height, width, channels)."""
        height, width, channels = pixels.shape
        data = np.ascontiguousarray(pixels)
        texture = self.own(self.ctx.texture((width, height), channels, data, dtype=dtype))
        texture.filter = moderngl.NEAREST, moderngl.NEAREST
        return texture

    def cube(self, sides: Array) -> moderngl.TextureCube:
        """A cube map from an array shaped (6, side, side, 4)."""
        self.ctx.enable_direct(_SEAMLESS_CUBE_MAPS)
        return self.own(self.ctx.texture_cube(sides.shape[1:3], 4, sides))

    def framebuffer(self, size: tuple[int, int], samples: int = 0) -> moderngl.Framebuffer:
        """A colour texture with a depth buffer. With `samples` it can only be copied from."""
        if min(size) < 1 or max(size) > self.largest_texture:
            raise UserError(
                f"cannot draw {size[0]}x{size[1]} pixels: "
                f"each side must be from 1 to {self.largest_texture}"
            )
        depth = self.own(self.ctx.depth_renderbuffer(size, samples=samples))
        if samples:
            sampled = self.own(self.ctx.renderbuffer(size, samples=samples))
            return self.own(self.ctx.framebuffer([sampled], depth))
        colour = self.own(self.ctx.texture(size, 4))
        colour.repeat_x = colour.repeat_y = False
        return self.own(self.ctx.framebuffer([colour], depth))


def refill(buffer: moderngl.Buffer, data: Array | bytes) -> None:
    """Replace a buffer's contents without waiting for the draws that still read them."""
    size = len(data) if isinstance(data, bytes) else data.nbytes
    buffer.orphan(max(size, buffer.size))
    buffer.write(data)
