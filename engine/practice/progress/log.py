"""Takes attempts and jumps from the game, and leaves all waiting for the disk to a thread."""

from __future__ import annotations

import datetime
import json
import os
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING

from engine.movement.profile import Profile
from engine.practice.jumps import Jump
from engine.practice.progress.summary import Summary, summarise
from engine.practice.ramps import Ramp
from engine.practice.results import Result
from engine.system.errors import BadFileError, log
from engine.system.paths import data_folder

if TYPE_CHECKING:
    from engine.practice.progress.database import Database, Rows

_GATHERING_SECONDS = 2.0  # of rows for one write


class ProgressLog:
    """Nothing here makes its caller wait, but `close`."""

    def __init__(self) -> None:
        self.now: Callable[[], datetime.datetime] = datetime.datetime.now
        self._folder, self._worker = data_folder(), ThreadPoolExecutor(1, "progress")
        self._rows: Rows = []  # not yet on the disk; the thread takes them from the front
        self._is_gathering, self._hurry = False, threading.Event()
        self._troubles: deque[str] = deque()
        self._told: set[str] = set()

    def add_attempt(self, result: Result, profile: Profile) -> None:
        where = result.map, result.course, result.key, ", ".join(result.division)
        how = result.category, result.finished, result.time, json.dumps(result.splits)
        self._add("attempts", profile, result.practice, *where, *how)

    def add_jump(self, jump: Jump, kind: str, map: str, profile: Profile, practice: str) -> None:
        figures = jump.prespeed, jump.distance, jump.height, jump.strafes, jump.sync, jump.gain
        losses = json.dumps({name: round(loss, 2) for name, loss in jump.losses})
        self._add("jumps", profile, practice, map, kind, *figures, jump.late, losses)

    def add_ramp(self, ramp: Ramp, map: str, profile: Profile, practice: str) -> None:
        figures = ramp.entry_speed, None, ramp.height, None, ramp.sync, None, None
        losses = json.dumps({ramp.mistake: round(ramp.entry_loss, 2)} if ramp.mistake else {})
        self._add("jumps", profile, practice, map, "ramp", *figures, losses)

    def summary(self, profile: str = "") -> Future[Summary | None]:
        """Of all that has been added, in that profile or else the one that was played last."""

        def read() -> Summary | None:
            self._write()
            return self._database.read(lambda connection: summarise(connection, profile))

        self._hurry.set()
        return self._worker.submit(read)

    def close(self) -> None:
        """Write what is left."""
        if self._rows or self._is_gathering:
            self._hurry.set()
            self._worker.submit(self._write).result()
        self.report_troubles()

    def report_troubles(self) -> None:
        """Each once, and on the game's thread, as the console shows them."""
        while self._troubles:
            if (text := self._troubles.popleft()) not in self._told:
                log.warning("%s", text)
                self._told.add(text)

    @cached_property
    def _database(self) -> Database:
        from engine.practice.progress.database import Database  # SQLite is not needed to start

        return Database(self._folder, self._troubles.append)

    def _add(self, table: str, profile: Profile, *more: object) -> None:
        now, tf_class = self.now(), profile["tf_class"]
        name = profile.name if tf_class == "none" else f"{profile.name}/{tf_class}"
        values = int.from_bytes(os.urandom(7)), now.timestamp(), now.toordinal(), name, *more
        # A name from a path may hold bytes that are no letters.
        plain = (it.encode(errors="replace").decode() if type(it) is str else it for it in values)
        self._rows.append((table, tuple(plain)))
        if not self._is_gathering:
            self._is_gathering = True
            self._hurry.clear()
            self._worker.submit(self._gather)
        self.report_troubles()

    def _gather(self) -> None:
        self._hurry.wait(_GATHERING_SECONDS)
        self._is_gathering = False
        self._write()

    def _write(self) -> None:
        rows = self._rows.copy()
        try:
            self._database.write(rows)
            del self._rows[: len(rows)]
        except BadFileError as error:
            cause = str(error).rpartition(": ")[2]
            self._troubles.append(f"{self._database.path}: progress cannot be logged now: {cause}")
