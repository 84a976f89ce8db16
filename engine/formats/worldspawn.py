"""What a map says of itself in its first entity, without reading the rest of it."""

import re

import numpy as np

from engine.formats.binary import decode_text
from engine.formats.bsp_layout import HEADER, VERSIONS
from engine.formats.entities import parse_entities
from engine.formats.files import read_file
from engine.formats.mounts import PakMount, ZipMount
from engine.formats.search_path import Found
from engine.system.errors import BadFileError

_LONGEST_WORLDSPAWN = 1 << 14
_FIRST_ENTITY = re.compile(r'[^{]*\{(?:"[^"]*"|[^"}])*+\}')
_PLAIN_LETTERS = {code: code & 127 if code & 127 > 31 else " " for code in range(256)}


def worldspawn_of(entity_text: str) -> dict[str, str]:
    """The keys of the first entity; none if it cannot be read."""
    first = _FIRST_ENTITY.match(entity_text, 0, _LONGEST_WORLDSPAWN)
    try:
        return parse_entities(first[0], "")[0] if first else {}
    except (BadFileError, IndexError):
        return {}


def map_title(found: Found) -> str:
    """The title of a BSP on the search path; empty if it has none, or is no Quake map."""
    try:
        start = _part(found, 0, HEADER.itemsize)
        if len(start) < HEADER.itemsize or start[:4] not in VERSIONS.values():
            return ""
        offset, size = np.frombuffer(start, HEADER)["lumps"][0, 0].tolist()
        text = decode_text(_part(found, max(offset, 0), min(max(size, 0), _LONGEST_WORLDSPAWN)))
    except BadFileError:
        return ""
    return plain_title(worldspawn_of(text).get("message", ""))


def plain_title(message: str) -> str:
    """On one line, and without Quake's second colour, so that it can be searched."""
    return " ".join(message.replace("\\n", " ").translate(_PLAIN_LETTERS).split())


def _part(found: Found, offset: int, size: int) -> bytes:
    if isinstance(found.mount, ZipMount):
        return found.read()[offset : offset + size]
    if isinstance(found.mount, PakMount):
        pak = found.mount.pak
        entry = pak.entries[found.name]
        return read_file(pak.path, entry.offset + offset, min(size, entry.size - offset))
    return read_file(found.path, offset, size)
