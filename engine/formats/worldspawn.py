"""What a map says of itself in its first entity, without reading the rest of it."""

import re
from collections.abc import Callable
from functools import cache, partial

from engine.formats.binary import Cursor, decode_text
from engine.formats.bsp_layout import VERSIONS
from engine.formats.charset import decode_game_text, plain
from engine.formats.entities import parse_entities
from engine.formats.files import read_file
from engine.formats.mounts import ArchiveMount
from engine.formats.pak import Pak
from engine.formats.quake3 import ibsp
from engine.formats.search_path import Found
from engine.system.errors import BadFileError

_MAGICS = *VERSIONS.values(), *ibsp.VERSIONS.values()  # the entities' place comes next
_LONGEST_HEADER = 16
_COLOUR_CODE = re.compile(r"\^[0-9]")  # Quake III's
_LONGEST_WORLDSPAWN = 1 << 14
_FIRST_ENTITY = re.compile(r'[^{]*\{(?>(?:"[^"]*"|[^"}])*)\}')


def read_worldspawn(read: Callable[[int, int], bytes]) -> dict[str, str]:
    """The first entity of the BSP that `read(offset, size)` reads; none if it is no map."""
    try:
        start = read(0, _LONGEST_HEADER)
        magic = next((magic for magic in _MAGICS if start.startswith(magic)), None)
        if magic is None:
            return {}
        offset, size = Cursor(start, "", len(magic)).array("<i4", (2,), "entities").tolist()
        text = decode_text(read(max(offset, 0), min(max(size, 0), _LONGEST_WORLDSPAWN)))
        first = _FIRST_ENTITY.match(text)
        return parse_entities(first[0], "")[0] if first else {}
    except (BadFileError, IndexError):
        return {}


def map_title(found: Found) -> str:
    """The title of a BSP on the search path; empty if it has none."""
    if isinstance(found.mount, ArchiveMount):
        whole = cache(found.read)
        return title_of(read_worldspawn(lambda offset, size: whole()[offset : offset + size]))
    return title_of(read_worldspawn(partial(_part, found)))


def title_of(worldspawn: dict[str, str]) -> str:
    """The plain title in keys that are as a file has them."""
    return plain_title(decode_game_text(worldspawn.get("message", "")))


def plain_title(message: str) -> str:
    """On one line, and without colours, so that it can be searched."""
    return " ".join(_COLOUR_CODE.sub("", plain(message)).replace("\\n", " ").split())


def _part(found: Found, offset: int, size: int) -> bytes:
    if isinstance(found.mount, Pak):
        start, length = found.mount.entries[found.name]
        return read_file(found.mount.path, start + offset, min(size, length - offset))
    return read_file(found.path, offset, size)
