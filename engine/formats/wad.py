"""WAD archives: wall textures, and the status bar's pictures in gfx.wad.

"WAD2" or Half-Life's "WAD3"  count i32  directory offset i32
the lumps
the directory: an ENTRY for each
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from engine.formats.binary import MAX_SHARING, Cursor, checked_count, decode_text
from engine.formats.bsp import Texture
from engine.formats.lmp import read_font, read_picture
from engine.formats.miptex import read_texture
from engine.jit import Array
from engine.system.errors import BadFileError

MAGIC, HALF_LIFE_MAGIC = b"WAD2", b"WAD3"
HEADER = np.dtype([("magic", "S4"), ("count", "<i4"), ("directory", "<i4")])
ENTRY = np.dtype(
    [
        ("offset", "<i4"),
        ("stored_size", "<i4"),
        ("size", "<i4"),
        ("kind", "u1"),
        ("compression", "u1"),
        ("padding", "<u2"),
        ("name", "S16"),
    ]
)
MAX_LUMPS = 65536
FONT = "conchars"  # bare pixels, though it is marked as a texture


class LumpKind(IntEnum):
    """What a lump holds."""

    PALETTE = 0x40
    PICTURE = 0x42
    HALF_LIFE_TEXTURE = 0x43
    TEXTURE = 0x44


TEXTURE_KINDS = {"WAD2": LumpKind.TEXTURE, "WAD3": LumpKind.HALF_LIFE_TEXTURE}


@dataclass(frozen=True)
class Lump:
    """One entry, not yet decoded."""

    kind: int
    data: memoryview


@dataclass(frozen=True)
class Wad:
    """An archive's lumps by lower-case name. Each is decoded, and checked, when asked for."""

    name: str
    lumps: dict[str, Lump]
    format: str  # "WAD2" or "WAD3"

    def texture_names(self) -> list[str]:
        """The wall textures in it."""
        kind = TEXTURE_KINDS[self.format]
        return [name for name, lump in self.lumps.items() if lump.kind == kind and name != FONT]

    def texture(self, name: str) -> Texture | None:
        """The wall texture of that name in any letter case, if there is one."""
        lump = self.lumps.get(name := name.lower())
        if lump is None or lump.kind != TEXTURE_KINDS[self.format] or name == FONT:
            return None
        has_palette = lump.kind == LumpKind.HALF_LIFE_TEXTURE
        texture = read_texture(bytes(lump.data), f"{self.name}: {name}", has_palette=has_palette)
        return Texture(name, texture.pixels.copy(), texture.palette)

    def picture(self, name: str) -> Array | None:
        """The palette indices of the picture or font of that name, if there is one."""
        lump = self.lumps.get(name := name.lower())
        if lump is None or (lump.kind != LumpKind.PICTURE and name != FONT):
            return None
        if self.format != "WAD2":  # Half-Life's are not in the game's palette
            return None
        read = read_font if name == FONT else read_picture
        return read(bytes(lump.data), f"{self.name}: {name}")


def read_wad(data: bytes, name: str) -> Wad:
    """Read the directory. Of two lumps with one name the first counts, as in Quake."""
    if not data.startswith((MAGIC, HALF_LIFE_MAGIC)):
        raise BadFileError(name, "is not a Quake or Half-Life WAD (WAD2 or WAD3)")
    header = Cursor(data, name).record(HEADER, "header")
    count = checked_count(header["count"], MAX_LUMPS, name, "lump count", least=0)
    entries = Cursor(data, name, header["directory"]).array(ENTRY, (count,), "directory")
    lumps: dict[str, Lump] = {}
    for offset, size, _, kind, _, _, field in entries.tolist():
        lump_name = decode_text(field).lower()
        stored = Cursor(data, name, offset).array("u1", (size,), f"lump {lump_name}")
        lumps.setdefault(lump_name, Lump(kind, stored.data))
    if sum(len(lump.data) for lump in lumps.values()) > MAX_SHARING * len(data):
        raise BadFileError(name, "is damaged: its lumps overlap")
    return Wad(name, lumps, header["magic"].decode())
