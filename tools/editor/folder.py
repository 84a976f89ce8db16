"""Writing into a folder whose files the user may have edited since we last did."""

import hashlib
import json
from pathlib import Path

from engine.formats.files import read_file
from engine.system.errors import BadFileError, log
from engine.system.paths import write_atomically

LEDGER = ".foreshock.json"  # the SHA-256 of each file as we wrote it


class EditorFolder:
    """Replaces only the files that are as we left them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._written: dict[str, str] = dict(json.loads(read_file(path / LEDGER)))
        except (BadFileError, ValueError, TypeError, RecursionError):
            self._written = {}

    def write(self, name: str, data: bytes) -> None:
        """If the file has been changed, ours goes beside it as NAME.new."""
        file, wanted = self.path / name, _digest(data)
        found = _digest(read_file(file)) if file.exists() else None
        if found not in (None, wanted, self._written.get(name)):
            if wanted != self._written.get(name):  # else the user has edited this very version
                log.warning("%s may hold your changes, so it stays; ours is in %s.new", file, name)
                self.write(f"{name}.new", data)
            return
        if found != wanted:
            write_atomically(file, data)
        self._written[name] = wanted
        write_atomically(self.path / LEDGER, json.dumps(self._written, indent=1).encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
