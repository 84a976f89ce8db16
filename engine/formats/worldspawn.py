"""A map's title and entities, without reading the rest of it."""

import re
from collections.abc import Callable
from functools import cache, partial

from engine.formats.binary import Cursor, decode_text
from engine.formats.bsp_layout import VERSIONS
from engine.formats.charset import decode_game_text, plain
from engine.formats.entities import parse_entities
from engine.formats.files import MAX_FILE_SIZE, read_file
from engine.formats.mounts import ArchiveMount
from engine.formats.pak import Pak
from engine.formats.quake3 import ibsp
from engine.formats.search_path import Found
from engine.system.errors import BadFileError

Reader = Callable[[int, int], bytes]  # of a file, by offset and size

_MAGICS = *VERSIONS.values(), *ibsp.VERSIONS.values()  # the entities' place comes next
_LONGEST_HEADER = 16
_COLOUR_CODE = re.compile(r"\^[0-9]")  # Quake III's
_LONGEST_WORLDSPAWN = 1 << 14
_FIRST_ENTITY = re.compile(r'[^{]*\{(?>(?:"[^"]*"|[^"}])*)\}')


def read_worldspawn(read: Reader) -> dict[str, str]:
    """The first entity of a BSP; none if it is no map."""
    try:
        first = _FIRST_ENTITY.match(decode_text(_entities(read, _LONGEST_WORLDSPAWN)))
        return parse_entities(first[0], "")[0] if first else {}
    except (BadFileError, IndexError):
        return {}


def map_title(found: Found) -> str:
    """The title of a BSP on the search path; empty if it has none."""
    return title_of(read_worldspawn(_reader(found)))


def entity_lump(found: Found) -> bytes:
    """Of a BSP on the search path; empty if it is no map."""
    return _entities(_reader(found), MAX_FILE_SIZE)


def title_of(worldspawn: dict[str, str]) -> str:
    """The plain title in keys that are as a file has them."""
    return plain_title(decode_game_text(worldspawn.get("message", "")))


def plain_title(message: str) -> str:
    """On one line, and without colours, so that it can be searched."""
    return " ".join(_COLOUR_CODE.sub("", plain(message)).replace("\\n", " ").split())


def _entities(read: Reader, most: int) -> bytes:
    start = read(0, _LONGEST_HEADER)
    for magic in filter(start.startswith, _MAGICS):
        offset, size = Cursor(start, "", len(magic)).array("<i4", (2,), "entities").tolist()
        return read(max(offset, 0), min(max(size, 0), most))
    return b""


def _reader(found: Found) -> Reader:
    if isinstance(found.mount, ArchiveMount):
        whole = cache(found.read)
        return lambda offset, size: whole()[offset : offset + size]
    if isinstance(found.mount, Pak):
        pak, (start, length) = found.mount.path, found.mount.entries[found.name]
        return lambda offset, size: read_file(pak, start + offset, min(size, length - offset))
    return partial(read_file, found.path)
