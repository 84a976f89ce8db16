"""The file of a demo that is being recorded.

Each level's first message is followed by a stamp, `//foreshock IDENTITY NAME`: the map's identity
and the name that the demo was given. To any Quake engine that is a comment.
"""

import contextlib
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from engine.formats.files import read_file
from engine.protocol.codec import Message
from engine.protocol.demo import Recorder
from engine.protocol.level import ServerInfo
from engine.protocol.messages import StuffText
from engine.system.errors import BadFileError, log
from engine.system.stored import previous_path
from engine.values.vec import Vec3

STAMP = re.compile(r"//foreshock (?P<identity>[0-9a-f]{64}) (?P<name>\S*)\n")
_HEAD_BYTES = 1 << 20  # the first stamp follows the lists of models and sounds


class Recording:
    """It is made when a level begins, and grows on the disk. A full disk is one warning."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._recorder: Recorder | None = None
        self._open = contextlib.ExitStack()

    def add(self, heard: Sequence[Message], angles: Vec3, identity: str) -> bool:
        """False if it could not be written, and is over. `identity` is that of the client's map."""
        stamp = StuffText(f"//foreshock {identity} {quote(self.path.stem)}\n")
        try:
            if self._recorder is None and any(type(each) is ServerInfo for each in heard):
                self.path.parent.mkdir(parents=True, exist_ok=True)
                if self.path.is_file():  # it cannot be replaced atomically, so it is kept
                    self.path.replace(previous_path(self.path, self._may_replace))
                self._recorder = Recorder(self._open.enter_context(self.path.open("w+b")))
            if self._recorder:
                self._recorder.add(_stamped(heard, stamp), angles)
        except OSError as error:
            self._give_up(error)
            return False
        return True

    def finish(self) -> bool:
        """Whether there is a demo now."""
        try:
            if self._recorder:
                self._recorder.finish()
            self._open.close()
        except OSError as error:
            self._give_up(error)
        return self._recorder is not None

    def _may_replace(self, path: Path) -> bool:
        """Only an earlier take of this demo, and not one that the user gave that name."""
        with contextlib.suppress(BadFileError):
            stamp = first_stamp(read_file(path, size=_HEAD_BYTES))
            return stamp is not None and stamp["name"] == quote(self.path.stem)
        return not os.path.lexists(path)

    def _give_up(self, error: OSError) -> None:
        log.warning("%s: the recording ends here: %s", self.path, error.strerror)
        self._recorder = None
        with contextlib.suppress(OSError):
            self._open.close()


def first_stamp(demo: bytes) -> re.Match[str] | None:
    return STAMP.search(demo[:_HEAD_BYTES].decode("latin-1"))


def _stamped(heard: Sequence[Message], stamp: StuffText) -> Iterator[Message]:
    for message in heard:
        yield message
        if type(message) is ServerInfo:
            yield stamp
