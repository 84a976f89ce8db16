"""What has been worked out from files, kept in the cache so that a menu of thousands is quick."""

import contextlib
import itertools
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from engine.system.errors import BadFileError
from engine.system.paths import PACKAGES, cache_folder, write_atomically

MAX_NOTES = 50_000
Note = TypeVar("Note")


class FileNotes:
    """One note on each file. It holds until that file changes, or Foreshock is updated."""

    def __init__(self, name: str) -> None:
        self._path = cache_folder() / f"{name}.notes"
        self._maker = max(map(stamp_of, PACKAGES["engine"].glob("*/*.py")))
        self._notes: dict[str, tuple[object, Any]] = {}
        self._is_saved = True
        with contextlib.suppress(Exception):  # a damaged pickle can raise anything
            made_by, notes = pickle.loads(self._path.read_bytes())
            self._notes = dict(notes) if made_by == self._maker else {}

    def has(self, path: Path) -> bool:
        return str(path) in self._notes

    def get(self, path: Path, make: Callable[[], Note], *facts: object) -> Note:
        """It is also made anew when the other `facts` that it depends on are different."""
        key, stamp = str(path), (stamp_of(path), facts)
        if self._notes.get(key, [None])[0] != stamp:
            self._notes[key], self._is_saved = (stamp, make()), False
        note: Note = self._notes[key][1]
        return note

    def save(self) -> None:
        if not self._is_saved:
            newest = [*self._notes.items()][-MAX_NOTES:]
            with contextlib.suppress(BadFileError):
                write_atomically(self._path, pickle.dumps((self._maker, newest)))


def stamp_of(path: Path) -> tuple[int, ...]:
    """Changes with the file, or with the archive that it is in."""
    for each in itertools.chain([path], path.parents):
        with contextlib.suppress(OSError, ValueError):
            status = each.stat()
            return status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return ()
