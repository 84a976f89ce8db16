"""TGA, JPEG, PNG, BMP and PCX pictures."""

import io

import numpy as np

from engine.formats.miptex import MAX_TEXTURE_SIDE
from engine.jit import Array
from engine.system.errors import BadFileError

SUFFIXES = ".tga", ".png", ".jpg", ".bmp", ".pcx"  # in the order that they are looked for


def read_image(data: bytes, name: str) -> Array:
    """RGBA bytes shaped (height, width, 4), top row first. What it holds counts, not its name."""
    from PIL import Image

    try:
        with Image.open(io.BytesIO(data), formats=["JPEG", "PNG", "BMP", "PCX", "TGA"]) as picture:
            if max(picture.size) > MAX_TEXTURE_SIDE:
                raise BadFileError(name, f"is more than {MAX_TEXTURE_SIDE} pixels wide or high")
            return np.asarray(picture.convert("RGBA"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise BadFileError(
            name, "is not a TGA, PNG, JPEG, BMP or PCX picture, or is damaged"
        ) from error
