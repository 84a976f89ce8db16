"""A wall texture as BSP and WAD files store it.

    name[16]  width u32  height u32  offsets u32[4]   from the start of this record
    four pictures of palette indices, each half as wide and high as the one before
    count u16  (red, green, blue)[count]              its palette, in Half-Life's files only

Only the largest picture is read, since OpenGL makes better small ones.
"""

import numpy as np

from engine.formats.binary import Cursor, checked_count, decode_text
from engine.formats.bsp import Texture

HEADER = np.dtype([("name", "S16"), ("width", "<u4"), ("height", "<u4"), ("offsets", "<u4", 4)])
COLOURS = 256
MAX_TEXTURE_SIDE = 4096
STAND_IN_GREYS = (4, 9)  # in the palette's first ramp


def chequerboard(name: str = "missing") -> Texture:
    """A grey chequerboard for a texture that is not there."""
    rows, columns = np.indices((32, 32)) // 16
    return Texture(name, np.array(STAND_IN_GREYS, np.uint8)[rows ^ columns])


def read_texture(data: bytes, name: str, offset: int = 0, has_palette: bool = False) -> Texture:
    """The texture at `offset`, with a read-only view of its pixels; a stand-in if it has none."""
    header = Cursor(data, name, offset).record(HEADER, "texture header")
    texture_name = decode_text(header["name"]).lower()
    if not (header["width"] and header["height"] and header["offsets"][0]):
        return chequerboard(texture_name)
    shape = tuple(
        checked_count(header[side], MAX_TEXTURE_SIDE, name, f"texture {texture_name}'s {side}")
        for side in ("height", "width")
    )
    what = f"texture {texture_name}"
    largest, *_, smallest = (offset + int(start) for start in header["offsets"])
    pixels = Cursor(data, name, largest).array("u1", shape, what)
    if not has_palette:
        return Texture(texture_name, pixels)
    cursor = Cursor(data, name, smallest + pixels[7::8, 7::8].size)
    palette = np.zeros((COLOURS, 3), np.uint8)
    count = min(int(cursor.record("<u2", what)), COLOURS)
    palette[:count] = cursor.array("u1", (count, 3), what)
    return Texture(texture_name, pixels, palette)
