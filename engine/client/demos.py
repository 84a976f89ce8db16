"""The console's commands for recording and watching demos."""

from __future__ import annotations

import contextlib
import math
import os
import re
import time
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from engine.client.recording import STAMP, Recording, first_stamp
from engine.console.console import Console
from engine.console.syntax import typed_number
from engine.formats.files import read_file
from engine.map.content import Content
from engine.map.identity import paths_of, remember_map
from engine.protocol.codec import Message, Parser
from engine.protocol.demo import Block, Opening, first_map, forced_track, read_demo
from engine.protocol.level import ServerInfo
from engine.protocol.messages import Music, StuffText, UpdateStat
from engine.protocol.playback import Playback
from engine.system.errors import BadFileError, UserError, log
from engine.system.paths import data_folder

if TYPE_CHECKING:
    from engine.client.client import Client

_FILE_NAME = re.compile(r"\w[\w.+-]{0,99}")
_MOST_LEVELS_AT_ONCE = 128  # each takes a few bytes to ask for, and long to load
_AUDIBLE_SECONDS = 0.25  # of what is passed over in one go; the rest is skipped in silence


def demo_folder() -> Path:
    """Where recordings go."""
    return data_folder() / "demos"


class Demos:
    """While one is `playing`, the client hears it in place of the server."""

    def __init__(self, console: Console, content: Content, client: Client) -> None:
        self._console, self._content, self._client = console, content, client
        self._search_path = content.search_path
        self.playback: Playback | None = None
        self.name = ""
        self.paused = False
        self._parser = Parser()
        self._forced_track: int | None = None
        self._timing: tuple[float, int] | None = None  # when a timedemo began, and its frames
        self._other_maps: set[str] = set()  # that this demo's viewer has been warned of
        self._opening = Opening()
        self.recording: Recording | None = None
        self.speed = console.variable(
            "demo_speed", 1.0, "how fast a demo plays; 1 is as recorded", minimum=0, maximum=64
        )
        console.command("playdemo", self._play, complete=self.names)
        console.command("timedemo", self._time, complete=self.names)
        console.command("stopdemo", lambda _: self.stop_playing(), "Stop watching a demo.")
        console.command("demo_pause", self._pause)
        console.command("demo_seek", self._seek)
        console.command("record", self._record)
        console.command("stop", self._stop)

    @property
    def playing(self) -> bool:
        """True also when paused, and on the last frame, from which one can still seek."""
        return self.playback is not None

    @property
    def timing(self) -> bool:
        """Whether a timedemo wants frames as fast as they can be drawn."""
        return self._timing is not None

    def names(self) -> list[str]:
        """The user's demos and the game's."""
        found = [*self._search_path.names("", ".dem"), *self._search_path.names("demos", ".dem")]
        own = {path.stem for path in demo_folder().glob("*.dem")}
        return sorted(own | {PurePosixPath(name).stem for name in found})

    def play(self, name: str) -> None:
        """Start a demo, given its name or path. A bad one raises `BadFileError`."""
        data = self._read(name)
        with self._content.tentatively():
            playback = Playback(self._playable_blocks(data, name))
        self.finish_recording()
        self._client.disconnect()
        self.playback, self.name, self.paused, self._timing = playback, name, False, None
        self._other_maps.clear()
        self._forced_track = forced_track(data)
        try:
            self._feed(playback, 0.0)
            if self._client.world is None:
                raise UserError("holds no level")
        except UserError as error:
            self.stop_playing()
            raise BadFileError(name, str(error)) from error

    def advance(self, seconds: float) -> None:
        """Let time pass in the demo, if there is one."""
        if not self.playback:
            return
        if self._timing:
            self._timing = self._timing[0], self._timing[1] + 1
            self.seek(self.playback.next_update)
            if self.playback.finished:
                self._report_timing(*self._timing)
        elif not self.paused:
            self.seek(self.playback.position + seconds * self.speed.value)

    def seek(self, position: float) -> None:
        """Go to so many seconds from the start. A demo that turns out damaged ends there."""
        if playback := self.playback:
            if position < playback.position:
                playback.rewind()
            try:
                self._feed(playback, position)
            except UserError as error:
                log.warning("%s: %s", self.name, error)
                playback.cut()

    def stop(self) -> None:
        """Stop watching, and end any recording. Call this before exiting."""
        self.stop_playing()
        self.finish_recording()

    def stop_playing(self) -> None:
        """Leave the demo's level."""
        if self.playback:
            self.playback = self._timing = None
            self._client.disconnect()

    def record(self, heard: list[Message]) -> None:
        """Take note of a packet from the server."""
        for message in heard:
            self._opening.hear(message)
        self._add_to_recording(heard)

    def finish_recording(self) -> None:
        """End the demo that is being recorded, if any."""
        recording, self.recording = self.recording, None
        if recording and recording.finish():
            self._console.print(f"recorded {recording.path}")

    def _add_to_recording(self, heard: list[Message]) -> None:
        if self.recording:
            world, angles = self._client.world, self._client.input.angles
            if not self.recording.add(heard, angles, world.map.identity if world else ""):
                self.recording = None
            elif world and any(type(each) is ServerInfo for each in heard):
                remember_map(world.map.identity, world.map.checksum, self._content.level_path)

    def _feed(self, playback: Playback, position: float) -> None:
        audible_from = min(position, playback.duration) - _AUDIBLE_SECONDS
        if playback.position < audible_from:
            self._hear(playback, audible_from, skipping=True)
        self._hear(playback, position, skipping=False)

    def _hear(self, playback: Playback, position: float, *, skipping: bool) -> None:
        levels = 0
        for packet in playback.advance_to(position):
            self._client.input.angles = playback.angles
            for message in self._parser.parse(packet):
                levels += type(message) is ServerInfo
                if levels > _MOST_LEVELS_AT_ONCE:
                    raise UserError(f"changes level more than {_MOST_LEVELS_AT_ONCE} times at once")
                if type(message) is StuffText and (stamp := STAMP.fullmatch(message.text)):
                    self._check_map(stamp["identity"])
                elif type(message) is Music and self._forced_track is not None:
                    self._client.hear(Music(self._forced_track), skipping=skipping)
                else:
                    self._client.hear(message, skipping=skipping)
        self._client.input.angles = playback.angles

    def _check_map(self, identity: str) -> None:
        level = self._client.world and self._client.world.map
        if level and identity not in level.fingerprints and level.name not in self._other_maps:
            self._other_maps.add(level.name)
            log.warning("%s: was recorded on a different map called %s", self.name, level.stem)

    def _playable_blocks(self, data: bytes, name: str) -> list[Block]:
        """A demo of a map that is not here is common, and must not end the running game."""
        blocks = read_demo(data, name)
        try:
            if not self._search_path.find(level := first_map(blocks)):
                self._open_where_it_was_seen(level, first_stamp(data))
        except UserError as error:
            raise BadFileError(name, str(error)) from error
        return blocks

    def _open_where_it_was_seen(self, level: str, stamp: re.Match[str] | None) -> None:
        """The paths are from the user's own list; a demo holds none."""
        for path in paths_of(stamp["identity"]) if stamp else ():
            with contextlib.suppress(BadFileError):
                self._content.level_again(level, path)
                return
        raise BadFileError(level, "no such map")

    def _read(self, name: str) -> bytes:
        file = name if name.lower().endswith(".dem") else f"{name}.dem"
        for path in (Path(file), demo_folder() / file):
            if os.path.isfile(path):  # noqa: PTH113 (never raises)
                return read_file(path)
        if found := self._search_path.find(file) or self._search_path.find(f"demos/{file}"):
            return found.read()
        raise BadFileError(file, "no such demo")

    def _report_timing(self, began: float, frames: int) -> None:
        seconds, self._timing = time.perf_counter() - began, None
        self._console.print(f"{frames} frames {seconds:.1f} seconds {frames / seconds:.1f} fps")

    def _watched(self) -> Playback:
        if self.playback is None:
            raise UserError("no demo is playing")
        return self.playback

    def _play(self, arguments: list[str]) -> None:
        """playdemo NAME: watch a demo, given its name or its path."""
        if not arguments:
            raise UserError("which demo? " + " ".join(self.names()))
        self.play(arguments[0])

    def _time(self, arguments: list[str]) -> None:
        """timedemo NAME: draw a frame for each update of a demo, and print the frame rate."""
        self._play(arguments)
        self._timing = time.perf_counter(), 0

    def _pause(self, _: list[str]) -> None:
        """Pause the demo, or let it go on."""
        self._watched()
        self.paused = not self.paused

    def _seek(self, arguments: list[str]) -> None:
        """demo_seek SECONDS: go to that time in the demo; with + or -, that far from now."""
        playback, text = self._watched(), "".join(arguments)
        if not math.isfinite(seconds := typed_number(text)):
            raise UserError(f"demo_seek takes seconds, from 0 to {playback.duration:.1f}")
        self.seek(seconds + playback.position * text.startswith(("+", "-")))

    def _record(self, arguments: list[str]) -> None:
        """record NAME [MAP]: record a demo from now, or from the start of MAP, until stop."""
        if not arguments or not _FILE_NAME.fullmatch(arguments[0]):
            raise UserError("record takes a name of letters and digits, then perhaps a map")
        if self.playing:
            raise UserError("a demo is playing; stopdemo ends it")
        self.finish_recording()
        self.recording = Recording(demo_folder() / f"{arguments[0].removesuffix('.dem')}.dem")
        self._console.print(f"recording to {self.recording.path}")
        if arguments[1:]:
            self._console.commands["map"].handler(arguments[1:2])
        elif world := self._client.world:
            totals = [UpdateStat(*stat) for stat in world.stats.items()]
            self._add_to_recording([*self._opening.messages(), *totals])

    def _stop(self, _: list[str]) -> None:
        """Finish recording a demo."""
        if self.recording is None:
            raise UserError("no demo is being recorded")
        self.finish_recording()
