"""PAK archives, in which Quake and its mods ship.

"PACK"  directory offset i32  directory size i32
the files, not compressed
the directory: an ENTRY for each
"""

from pathlib import Path

import numpy as np

from engine.formats.binary import Cursor, checked_count, decode_text
from engine.formats.files import directly_in, file_size, read_file, safe_name
from engine.system.errors import BadFileError, log

MAGIC = b"PACK"
HEADER = np.dtype([("magic", "S4"), ("directory", "<i4"), ("directory_size", "<i4")])
ENTRY = np.dtype([("name", "S56"), ("offset", "<i4"), ("size", "<i4")])
MAX_ENTRIES = 65536


class Pak:
    """An archive on disk, as a `Mount`. Only its directory is kept in memory."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.entries = _read_directory(path)  # the offset and size of each, by safe name

    def locate(self, name: str) -> Path | None:
        return self.path / name if name in self.entries else None

    def read(self, name: str) -> bytes:
        return read_file(self.path, *self.entries[name])

    def files(self, folder: str) -> dict[str, Path]:
        return {name: self.path / name for name in directly_in(folder, self.entries)}


def _read_directory(path: Path) -> dict[str, tuple[int, int]]:
    start, length = read_file(path, 0, HEADER.itemsize), file_size(path)
    if not start.startswith(MAGIC):
        raise BadFileError(path, "is not a Quake pak")
    _, offset, size = Cursor(start, str(path)).record(HEADER, "header").tolist()
    count = checked_count(size // ENTRY.itemsize, MAX_ENTRIES, str(path), "file count", least=0)
    directory = read_file(path, offset, size) if offset >= 0 else b""
    entries: dict[str, tuple[int, int]] = {}
    unsafe = []
    for field, offset, size in (
        Cursor(directory, str(path)).array(ENTRY, (count,), "directory").tolist()
    ):
        spelled = decode_text(field)
        if min(offset, size) < 0 or offset + size > length:
            raise BadFileError(path, f"is cut short or damaged: no room for {spelled!r}")
        if name := safe_name(spelled):
            entries.setdefault(name, (offset, size))  # the first counts, as in Quake
        else:
            unsafe.append(spelled)
    if unsafe:
        log.warning("%s: skipped %d unsafe names, such as %r", path, len(unsafe), unsafe[0])
    return entries
