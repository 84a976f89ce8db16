"""Pictures read back from OpenGL, and their files."""

import io
from pathlib import Path

import moderngl
import numpy as np

from engine.jit import Array
from engine.system.paths import write_atomically

_OTHER_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".tga": "TGA", ".bmp": "BMP"}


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
