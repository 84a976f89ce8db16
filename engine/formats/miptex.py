"""A wall texture as BSP and WAD files store it.

    name[16]  width u32  height u32  offsets u32[4]   from the start of this record
    four pictures of palette indices, each half as wide and high as the one before

Only the largest picture is read, since OpenGL makes better small ones.
"""

import numpy as np

from engine.formats.binary import Cursor, checked_count, decode_text, packed
from engine.formats.bsp import Texture

HEADER = np.dtype([("name", "S16"), ("width", "<u4"), ("height", "<u4"), ("offsets", "<u4", 4)])
MAX_TEXTURE_SIDE = 4096
MIP_LEVELS = 4
NAME_LENGTH = 15
STAND_IN_GREYS = (4, 9)  # in the palette's first ramp


def stand_in(name: str = "missing") -> Texture:
    """A grey chequerboard for a texture that is not there."""
    rows, columns = np.indices((32, 32)) // 16
    return Texture(name, np.array(STAND_IN_GREYS, np.uint8)[rows ^ columns])


def read_texture(data: bytes, name: str, offset: int = 0) -> Texture:
    """The texture at `offset`, with a read-only view of its pixels; a stand-in if it has none."""
    header = Cursor(data, name, offset).record(HEADER, "texture header")
    texture_name = decode_text(header["name"]).lower()
    if not (header["width"] and header["height"] and header["offsets"][0]):
        return stand_in(texture_name)
    shape = tuple(
        checked_count(header[side], MAX_TEXTURE_SIDE, name, f"texture {texture_name}'s {side}")
        for side in ("height", "width")
    )
    pixels = Cursor(data, name, offset + int(header["offsets"][0]))
    return Texture(texture_name, pixels.array("u1", shape, f"texture {texture_name}"))


def write_texture(texture: Texture) -> bytes:
    """The record with its mip levels. A long name is cut, as every map tool cuts it."""
    height, width = texture.pixels.shape
    levels = []
    for level in range(MIP_LEVELS):
        step = 1 << level
        middles = texture.pixels[step // 2 :: step, step // 2 :: step]
        levels.append(middles[: height >> level, : width >> level].astype(np.uint8).tobytes())
    offsets = np.cumsum([HEADER.itemsize, *map(len, levels[:-1])])
    name = texture.name[:NAME_LENGTH].encode("latin-1", "replace")
    return packed(HEADER, name=name, width=width, height=height, offsets=offsets) + b"".join(levels)
