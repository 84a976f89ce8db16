"""Which of the game's files have been saved, added or deleted."""

import contextlib
import itertools
import os
from collections.abc import Iterator

from engine.formats import images, meshes, wav
from engine.formats.search_path import SearchPath
from engine.system.paths import OWN_DATA

MAX_ENTRIES = 50_000  # of one game folder, which may be somebody's whole home
_ARCHIVES = ".pak", ".pk3"
_OTHERS = ".mdl .md3 .skin .spr .bsp .bin .mtl .jpeg .lmp .wad .shader .dat loc_english.txt"
_SUFFIXES = *images.SUFFIXES, *meshes.SUFFIXES, *wav.SUFFIXES, *_ARCHIVES, *_OTHERS.split()

Stamp = tuple[str, int, int]  # a file's path, time and size


class Changes:
    def __init__(self, search_path: SearchPath) -> None:
        self._search_path = search_path
        self._stamps: set[Stamp] | None = None

    def take(self) -> set[str]:
        """Their bare names, since the last call. The search path follows its archives."""
        folders = filter(None, (*self._search_path.folders, OWN_DATA))
        stamps = {stamp for folder in folders for stamp in _stamps_below(str(folder))}
        changed = set() if self._stamps is None else stamps ^ self._stamps
        names = {os.path.basename(path).lower() for path, _, _ in changed}  # noqa: PTH119
        if any(name.endswith(_ARCHIVES) for name in names):
            self._search_path.open_archives()
        self._stamps = stamps
        return names


def _stamps_below(root: str) -> Iterator[Stamp]:
    folders = [root]  # it grows as it is gone through, so the shallowest come first
    entries = (entry for folder in folders for entry in _visible_in(folder))
    for entry in itertools.islice(entries, MAX_ENTRIES):
        with contextlib.suppress(OSError):
            if entry.is_dir():
                folders.append(entry.path)
            elif entry.name.lower().endswith(_SUFFIXES):
                yield entry.path, entry.stat().st_mtime_ns, entry.stat().st_size


def _visible_in(folder: str) -> list[os.DirEntry[str]]:
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        return [entry for entry in entries if not entry.name.startswith(".")]
    return []
