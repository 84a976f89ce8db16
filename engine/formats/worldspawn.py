"""What a map says of itself in its first entity, without reading the rest of it."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np

from engine.formats.binary import decode_text
from engine.formats.bsp_layout import HEADER, VERSIONS
from engine.formats.charset import decode_game_text, plain
from engine.formats.entities import parse_entities
from engine.formats.files import read_file
from engine.formats.mounts import PakMount, ZipMount
from engine.formats.search_path import Found
from engine.system.errors import BadFileError

_LONGEST_WORLDSPAWN = 1 << 14
_FIRST_ENTITY = re.compile(r'[^{]*\{(?:"[^"]*"|[^"}])*+\}')


def read_worldspawn(read: Callable[[int, int], bytes]) -> dict[str, str]:
    """The first entity of the BSP that `read(offset, size)` reads; none if it is no Quake map."""
    try:
        start = read(0, HEADER.itemsize)
        if len(start) < HEADER.itemsize or start[:4] not in VERSIONS.values():
            return {}
        offset, size = np.frombuffer(start, HEADER)["lumps"][0, 0].tolist()
        text = decode_text(read(max(offset, 0), min(max(size, 0), _LONGEST_WORLDSPAWN)))
        first = _FIRST_ENTITY.match(text)
        return parse_entities(first[0], "")[0] if first else {}
    except (BadFileError, IndexError):
        return {}


def map_title(found: Found) -> str:
    """The title of a BSP on the search path; empty if it has none."""
    return title_of(read_worldspawn(partial(_part, found)))


def title_of(worldspawn: dict[str, str]) -> str:
    """The plain title in keys that are as a file has them."""
    return plain_title(decode_game_text(worldspawn.get("message", "")))


def plain_title(message: str) -> str:
    """On one line, and without Quake's second colour, so that it can be searched."""
    return " ".join(plain(message).replace("\\n", " ").split())


def _part(found: Found, offset: int, size: int) -> bytes:
    if isinstance(found.mount, ZipMount):
        return found.read()[offset : offset + size]
    if isinstance(found.mount, PakMount):
        pak = found.mount.pak
        entry = pak.entries[found.name]
        return read_file(pak.path, entry.offset + offset, min(size, entry.size - offset))
    return read_file(found.path, offset, size)
