"""Finding the map that a save was made on, wherever it is now."""

import contextlib
import copy
import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from engine.formats.localization import Texts
from engine.formats.search_path import SearchPath
from engine.formats.worldspawn import map_title
from engine.map.content import Content, mount_of
from engine.map.identity import paths_of
from engine.map.map import Map
from engine.system.errors import BadFileError, UserError

Place = tuple[str, Path | None]  # a name, or none for the main map of the .bsp or .zip


class SavedMap(NamedTuple):
    """What a save says of its map."""

    name: str
    path: Path | None  # if it was opened by path
    fingerprint: str
    checksum: str


def open_saved_map(content: Content, wanted: SavedMap, description: str, *hints: Place) -> Map:
    """Make it the current level. `description` begins with its title."""
    faults = []
    for name, path in _places(content.search_path, wanted, description, hints):
        try:
            with content.tentatively():
                level = content.level_again(name, path) if name else content.level(path or "")
                if wanted.fingerprint in level.fingerprints:
                    return level
                raise UserError(f"its map, {path or name}, has changed since it was saved")
        except BadFileError as error:
            faults.append(f"its map is missing: {error}; if it has moved, open it and load again")
        except UserError as error:
            faults.append(str(error))
    raise UserError(faults[0])


def is_at_hand(search_path: SearchPath, wanted: SavedMap, description: str) -> bool:
    """Whether `open_saved_map` would succeed. That is quick to tell of an unchanged file."""
    search_path = copy.copy(search_path)
    with contextlib.suppress(UserError):
        search_path.map_mount = mount_of(wanted.path) if wanted.path else None
        if hashlib.sha256(search_path.read(wanted.name) or b"").hexdigest() == wanted.checksum:
            return True
    with contextlib.suppress(UserError):
        return bool(open_saved_map(Content(search_path), wanted, description))
    return False


def _places(
    search_path: SearchPath, wanted: SavedMap, description: str, hints: tuple[Place, ...]
) -> Iterator[Place]:
    """Where it was, where it has been seen since, and then every map that has its title."""
    texts = Texts(search_path)
    seen = [(name, path) for path in paths_of(wanted.fingerprint) for name in ("", wanted.name)]
    yield from dict.fromkeys([(wanted.name, wanted.path), *hints, (wanted.name, None), *seen])
    for found in search_path.files("maps", ".bsp"):
        if description.startswith(texts.expand(map_title(found))):
            yield found.name, None
