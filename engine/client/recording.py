"""The file of a demo that is being recorded."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from engine.protocol.codec import Message
from engine.protocol.demo import Recorder
from engine.protocol.level import ServerInfo
from engine.system.errors import log
from engine.values.vec import Vec3


class Recording:
    """It is made when a level begins, and grows on the disk. A full disk is one warning."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._recorder: Recorder | None = None
        self._open = contextlib.ExitStack()

    def add(self, heard: Sequence[Message], angles: Vec3) -> bool:
        """False if it could not be written, and is over."""
        try:
            if self._recorder is None and any(type(each) is ServerInfo for each in heard):
                self.path.parent.mkdir(parents=True, exist_ok=True)
                if self.path.is_file():  # it cannot be replaced atomically, so it is kept
                    self.path.replace(self.path.with_stem(f"{self.path.stem}-previous"))
                self._recorder = Recorder(self._open.enter_context(self.path.open("w+b")))
            if self._recorder:
                self._recorder.add(heard, angles)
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

    def _give_up(self, error: OSError) -> None:
        log.warning("%s: the recording ends here: %s", self.path, error.strerror)
        self._recorder = None
        with contextlib.suppress(OSError):
            self._open.close()
