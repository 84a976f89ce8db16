"""The log's file, `progress.sqlite`. Any number of windows may use it at once.

Rows that it will not take wait beside it in JSON files, which the next write that succeeds takes
in. Each row has a random `id`, so one that is taken in twice counts once.
"""

import contextlib
import json
import os
import sqlite3
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from engine.formats.files import read_file
from engine.formats.validation import MALFORMED, require
from engine.system.errors import BadFileError
from engine.system.paths import write_atomically
from engine.system.stored import set_aside

Rows = list[tuple[str, tuple[Any, ...]]]  # each with its table's name
Answer = TypeVar("Answer")

VERSION = 1
_COLUMNS = {
    "attempts": "map, course, key, division, category, finished, time, splits",
    "jumps": "map, kind, prespeed, distance, height, strafes, sync, gain, late, losses",
}
_COLUMNS = {table: f"id, at, day, profile, practice, {more}" for table, more in _COLUMNS.items()}
# Rows lie in the order of the plots, so that a day's mean needs no sorting.
_TABLE = "CREATE TABLE {} ({}, PRIMARY KEY (profile, day, id)) WITHOUT ROWID"
_INDEX = "CREATE INDEX long_jumps ON jumps (profile, distance) WHERE kind = 'long'"
_DAMAGE = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR
_BUSY_SECONDS = 1.0
_MOST_ROWS, _MOST_BYTES = 1000, 1 << 24  # of one waiting file


class Database:
    """Its methods wait for the disk. `warn` is told of what does not stop them."""

    def __init__(self, folder: Path, warn: Callable[[str], object]) -> None:
        self.path, self._waiting = folder / "progress.sqlite", folder / "progress-waiting"
        self._warn = warn

    def write(self, rows: Rows) -> None:
        """Raises only if the rows cannot even be put beside it."""
        if rows or any(self._waiting.glob("*.json")):
            try:
                self._use(lambda connection: self._insert(connection, rows))
            except BadFileError as error:
                self._put_by(rows)
                self._warn(f"{error}; new entries wait in {self._waiting.name}")

    def read(self, query: Callable[[sqlite3.Connection], Answer]) -> Answer | None:
        """None if nothing has been logged."""
        if not os.path.isfile(self.path):  # noqa: PTH113 (never raises)
            return None
        return self._use(lambda it: query(it) if self._version(it) else None)

    def _use(self, job: Callable[[sqlite3.Connection], Answer], *, mends: bool = True) -> Answer:
        try:
            with contextlib.closing(self._connect()) as connection:
                return job(connection)
        except (sqlite3.Error, OSError, *MALFORMED) as error:
            # Damage that SQLite does not notice gives rows that a query did not ask for.
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if not (mends and (code in _DAMAGE or isinstance(error, MALFORMED))):
                raise BadFileError(self.path, f"cannot be used: {error}") from error
        self._put_by(self._salvage())
        self._warn(f"{self.path}: is damaged; it is kept as {set_aside(self.path).name}")
        self._use(lambda connection: self._insert(connection, []), mends=False)
        return self._use(job, mends=False)

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(self.path, _BUSY_SECONDS, isolation_level=None)
        connection.text_factory = lambda data: data.decode(errors="replace")
        return connection

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise BadFileError(self.path, f"was written by a newer Foreshock (version {version})")
        return version

    def _insert(self, connection: sqlite3.Connection, rows: Rows) -> None:
        connection.execute("BEGIN IMMEDIATE")
        if not self._version(connection):
            for statement in (*(_TABLE.format(*it) for it in _COLUMNS.items()), _INDEX):
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {VERSION}")  # fails if it is read-only
        waiting = {path: self._waiting_in(path) for path in self._waiting.glob("*.json")}
        for table, values in (row for each in (rows, *waiting.values()) for row in each):
            marks = ", ".join("?" * len(values))
            connection.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", values)
        connection.execute("COMMIT")
        for path in filter(waiting.get, waiting):
            path.unlink(missing_ok=True)

    def _put_by(self, rows: Rows) -> None:
        for first in range(0, len(rows), _MOST_ROWS):
            text = json.dumps(rows[first : first + _MOST_ROWS], default=repr)
            write_atomically(self._waiting / f"{uuid.uuid4().hex}.json", text.encode())

    def _waiting_in(self, path: Path) -> Rows:
        """A file that cannot be read stays where it is."""
        try:
            rows = [
                (table, tuple(it)) for table, it in json.loads(read_file(path, size=_MOST_BYTES))
            ]
            for table, values in rows:
                require(len(values) == _COLUMNS[table].count(",") + 1, "the length of a row")
                require(all(map(_is_storable, values)), "a value")
        except (BadFileError, *MALFORMED) as error:
            if path.exists():  # or another window has just taken it in
                self._warn(f"{path}: is damaged ({error})")
            return []
        return rows

    def _salvage(self) -> Rows:
        """What can be read of each table from either end."""
        rows: Rows = []
        for table, columns in _COLUMNS.items():
            for way in ("ASC", "DESC"):
                query = f"SELECT {columns} FROM {table} ORDER BY profile {way}, day {way}, id {way}"
                failing = contextlib.suppress(sqlite3.Error, UnicodeError)
                with failing, contextlib.closing(self._connect()) as connection:
                    connection.execute("PRAGMA writable_schema = ON")  # reads one that is cut short
                    rows.extend((table, values) for values in connection.execute(query))
        return rows


def _is_storable(value: object) -> bool:
    if isinstance(value, str):
        return value == value.encode(errors="replace").decode()
    return abs(value) < 1 << 63 if isinstance(value, int) else isinstance(value, float | None)
