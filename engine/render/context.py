"""OpenGL with no window, and pictures read back from it."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import moderngl
import numpy as np

from engine.jit import Array
from engine.render.resources import Resources
from engine.system.errors import UserError
from engine.system.paths import write_atomically

OPENGL_VERSION = 330
_OTHER_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".tga": "TGA", ".bmp": "BMP"}


@contextmanager
def windowless_context() -> Iterator[moderngl.Context]:
    """A context that is current within the block, and takes all its objects with it."""
    linux = sys.platform == "linux"
    options = {"backend": "egl"} if linux else {}
    try:
        ctx = moderngl.create_context(OPENGL_VERSION, standalone=True, **options)  # type: ignore[arg-type]
    except Exception as error:  # glcontext raises nothing more specific
        remedy = (
            "install your graphics driver or Mesa (apt install libegl1 libgl1 libgl1-mesa-dri)"
            if linux
            else "update your graphics driver"
        )
        raise UserError(f"OpenGL 3.3 is not available ({error}): {remedy}.") from error
    try:
        yield ctx
    finally:
        ctx.release()


def offscreen_framebuffer(ctx: moderngl.Context, size: tuple[int, int]) -> moderngl.Framebuffer:
    """A framebuffer with colour and depth that lasts as long as its context."""
    return Resources(ctx).framebuffer(size)


def read_picture(framebuffer: moderngl.Framebuffer) -> Array:
    """The framebuffer's viewport as RGB bytes shaped (height, width, 3), top row first."""
    width, height = framebuffer.viewport[2:]
    pixels = np.frombuffer(framebuffer.read(framebuffer.viewport), np.uint8)
    return pixels.reshape(height, width, 3)[::-1].copy()


def save_picture(path: Path, picture: Array) -> None:
    """Save as PNG, unless the name says otherwise."""
    from PIL import Image

    encoded = io.BytesIO()
    Image.fromarray(picture).save(encoded, _OTHER_FORMATS.get(path.suffix.lower(), "PNG"))
    write_atomically(path, encoded.getvalue())
