"""Recording demos: the file as it grows, and the console's commands."""

from __future__ import annotations

import contextlib
import json
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, urlencode

from engine.console.console import Console
from engine.formats.files import read_file
from engine.map.content import Content
from engine.map.identity import remember_map
from engine.movement.profile_files import DEFAULT_PROFILE, own_profiles
from engine.protocol.codec import Message
from engine.protocol.demo import STAMP, Recorder
from engine.protocol.level import ServerInfo
from engine.protocol.messages import StuffText
from engine.protocol.opening import Opening
from engine.protocol.own import PhysicsProfile
from engine.system.errors import BadFileError, UserError, log
from engine.system.paths import check_not_device, data_folder, move_patiently
from engine.system.stored import previous_path
from engine.values.vec import Vec3

if TYPE_CHECKING:
    from engine.client.client import Client

_FILE_NAME = re.compile(r"\w[\w.+-]{0,99}")
_LONGEST_COMMENT = 1000  # Quake's command lines end at 1,024 bytes
_HEAD_BYTES = 1 << 20  # the first stamp follows the lists of models and sounds


def demo_folder() -> Path:
    """Where recordings go."""
    return data_folder() / "demos"


class DemoRecorder:
    """It hears all that the server sends, so that a recording can start in mid-level."""

    def __init__(self, console: Console, content: Content, client: Client) -> None:
        self._console, self._content, self._client = console, content, client
        self.opening = Opening()
        self.recording: Recording | None = None
        console.command("record", self._record)
        console.command("stop", self._stop)

    def hear(self, heard: list[Message]) -> None:
        """Take note of a packet from the server."""
        for message in heard:
            self.opening.hear(message)
        self._add(heard)

    def finish(self) -> None:
        """End the demo that is being recorded, if any."""
        recording, self.recording = self.recording, None
        if recording and recording.finish():
            self._console.print(f"recorded {recording.path}")

    def _add(self, heard: list[Message]) -> None:
        if self.recording:
            world, angles = self._client.world, self._client.input.angles
            if not self.recording.add(heard, angles, world.map.identity if world else ""):
                self.recording = None
            elif world and any(type(each) is ServerInfo for each in heard):
                remember_map(world.map.identity, world.map.checksum, self._content.level_path)

    def _record(self, arguments: list[str]) -> None:
        """record NAME [MAP]: record a demo from now, or from the start of MAP, until stop."""
        if not arguments or not _FILE_NAME.fullmatch(arguments[0]):
            raise UserError("record takes a name of letters and digits, then perhaps a map")
        if self._client.demos.playing:
            raise UserError("a demo is playing; stopdemo ends it")
        self.finish()
        self.recording = Recording(demo_folder() / f"{arguments[0].removesuffix('.dem')}.dem")
        self._console.print(f"recording to {self.recording.path}")
        if arguments[1:]:
            self._console.commands["map"].handler(arguments[1:2])
        elif self._client.world:
            self._add(self.opening.messages())

    def _stop(self, _: list[str]) -> None:
        """Finish recording a demo."""
        if self.recording is None:
            raise UserError("no demo is being recorded")
        self.finish()


class Recording:
    """It is made when a level begins, and grows on the disk. A full disk is one warning."""

    def __init__(self, path: Path) -> None:
        check_not_device(path)
        self.path = path
        self._recorder: Recorder | None = None
        self._open = contextlib.ExitStack()

    def add(self, heard: Sequence[Message], angles: Vec3, identity: str) -> bool:
        """False if it could not be written, and is over. `identity` is that of the client's map."""
        try:
            if self._recorder is None and any(type(each) is ServerInfo for each in heard):
                self.path.parent.mkdir(parents=True, exist_ok=True)
                if self.path.is_file():  # it cannot be replaced atomically, so it is kept
                    move_patiently(self.path.replace, previous_path(self.path, self._may_replace))
                self._recorder = Recorder(self._open.enter_context(self.path.open("w+b")))
            if self._recorder:
                self._recorder.add(stamped(heard, identity, self.path.stem), angles)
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
            stamp = STAMP.search(read_file(path, size=_HEAD_BYTES).decode("latin-1"))
            return stamp is not None and stamp["name"] == quote(self.path.stem)
        return not os.path.lexists(path)

    def _give_up(self, error: OSError) -> None:
        log.warning("%s: the recording ends here: %s", self.path, error.strerror)
        self._recorder = None
        with contextlib.suppress(OSError):
            self._open.close()


def stamped(heard: Sequence[Message], identity: str, name: str) -> Iterator[Message]:
    """With comments that name each level's map and the demo, and each physics profile."""
    for message in heard:
        yield message
        if type(message) is ServerInfo:
            yield StuffText(f"//foreshock {identity} {quote(name)}\n")
        elif type(message) is PhysicsProfile and len(text := _physics(message)) <= _LONGEST_COMMENT:
            yield StuffText(text)


def _physics(profile: PhysicsProfile) -> str:
    """Its stamp, with the values that differ from ours of that name, or else from the default's."""
    usual = own_profiles().get(profile.name, own_profiles()[DEFAULT_PROFILE])
    changes = {key: it for key, it in json.loads(profile.values).items() if it != usual[key]}
    return f"//physics {quote(profile.name, errors='replace')} {urlencode(changes)}\n"
