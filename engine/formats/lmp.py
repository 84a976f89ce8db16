"""Loose lumps: the pictures of menus and the status bar, and the palette.

a picture      width i32  height i32  palette indices, row by row; 255 is see-through
palette.lmp    256 x (red, green, blue)
the font       128 x 128 palette indices with no header; 0 is see-through
"""

import numpy as np

from engine.formats.binary import Cursor, checked_count
from engine.formats.miptex import MAX_TEXTURE_SIDE
from engine.jit import Array
from engine.system.errors import BadFileError

PALETTE_BYTES = 256 * 3
FIRST_FULLBRIGHT = 224  # the colours from here on ignore light
TRANSPARENT = 255
FONT_SIDE = 128


def read_picture(data: bytes, name: str) -> Array:
    """Palette indices shaped (height, width)."""
    return read_picture_at(Cursor(data, name))


def read_picture_at(cursor: Cursor) -> Array:
    """A picture within a larger file."""
    width, height = (
        checked_count(cursor.integer("size"), MAX_TEXTURE_SIDE, cursor.name, side)
        for side in ("width", "height")
    )
    return cursor.array("u1", (height, width), "pixels").copy()


def read_font(data: bytes, name: str) -> Array:
    """The sheet of 16 x 16 characters. A few tools store it as an ordinary picture."""
    if len(data) == FONT_SIDE**2:
        return Cursor(data, name).array("u1", (FONT_SIDE, FONT_SIDE), "font").copy()
    return read_picture(data, name)


def read_palette(data: bytes, name: str) -> Array:
    """The colours: uint8 (256, 3)."""
    if len(data) < PALETTE_BYTES:
        raise BadFileError(name, f"has {len(data)} bytes, but a palette has {PALETTE_BYTES}")
    return np.frombuffer(data, np.uint8, PALETTE_BYTES).reshape(256, 3).copy()
