"""Playing demos, and the console's commands for it."""

from __future__ import annotations

import contextlib
import math
import os
import time
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from engine.client.recording import demo_folder
from engine.console.console import Console
from engine.console.syntax import typed_number
from engine.formats.files import absolute, read_file
from engine.formats.search_path import SearchPath
from engine.map.content import Content
from engine.map.identity import paths_of
from engine.protocol.codec import Message
from engine.protocol.level import ServerInfo
from engine.protocol.messages import Damage, Music
from engine.protocol.playback import Playback
from engine.system.errors import BadFileError, UserError, log

if TYPE_CHECKING:
    from engine.client.client import Client
    from engine.protocol.demo_index import DemoIndex, DemoLevel

SUFFIX = ".dem"
_MOST_LEVELS_AT_ONCE = 128  # each takes a few bytes to ask for, and long to load
_AUDIBLE_SECONDS = 0.25  # of what is passed over in one go; the rest is skipped in silence


def is_demo_name(name: str) -> bool:
    return name.lower().endswith(SUFFIX)


def read_demo(name: str, search_path: SearchPath) -> bytes:
    """A demo by its path, or one of the user's or the game's by its name."""
    file = name if is_demo_name(name) else name + SUFFIX
    for path in (absolute(file), demo_folder() / file):
        if os.path.isfile(path):  # noqa: PTH113 (never raises)
            return read_file(path)
    if found := search_path.find(file) or search_path.find(f"demos/{file}"):
        return found.read()
    raise BadFileError(file, "no such demo")


def index_demo(data: bytes, name: str) -> DemoIndex:
    from engine.protocol.demo_index import DemoIndex  # has a kernel that only demos need

    return DemoIndex(data, name)


class Demos:
    """While one is `playing`, the client hears it in place of the server."""

    def __init__(self, console: Console, content: Content, client: Client) -> None:
        self._console, self._content, self._client = console, content, client
        self._search_path = content.search_path
        self.playback: Playback | None = None
        self.name = ""
        self.paused = False
        self._timing: tuple[float, int] | None = None  # when a timedemo began, and its frames
        self._other_maps: set[str] = set()  # that this demo's viewer has been warned of
        self.speed = console.variable(
            "demo_speed", 1.0, "how fast a demo plays; 1 is as recorded", minimum=0, maximum=64
        )
        console.command("playdemo", self._play, complete=self.names)
        console.command("timedemo", self._time, complete=self.names)
        console.command("stopdemo", lambda _: self.stop(), "Stop watching a demo.")
        console.command("demo_pause", self._pause)
        console.command("demo_seek", self._seek)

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
        demo = index_demo(read_demo(name, self._search_path), name)
        try:
            with self._content.tentatively():  # a missing map must not end the running game
                self._find_map(demo.levels[0])
        except UserError as error:
            raise BadFileError(name, str(error)) from error
        self._client.recorder.finish()
        self.playback, self.name, self.paused, self._timing = Playback(demo), name, False, None
        self._client.disconnect()
        self._other_maps.clear()
        try:
            self._hear(self.playback, self.playback.advance_to(0.0), skipping=False)
        except UserError as error:
            self.stop()
            raise BadFileError(name, str(error)) from error

    def advance(self, seconds: float) -> None:
        """Let time pass in the demo, if there is one."""
        if not self.playback:
            return
        if self._timing:
            began, frames = self._timing  # as in Quake, the first frame is a part of the loading
            self._timing = began if frames >= 0 else time.perf_counter(), frames + 1
            self.seek(self.playback.next_update)
            if self.playback.finished:
                self._report_timing(*self._timing)
        elif not self.paused:
            self.seek(self.playback.position + seconds * self.speed.value)

    def seek(self, position: float) -> None:
        """Go to so many seconds from the start. A demo that turns out damaged ends there."""
        if playback := self.playback:
            position = min(max(position, 0.0), playback.duration)
            try:
                self._hear(playback, playback.leap_towards(position), skipping=True)
                if playback.position < (audible := position - _AUDIBLE_SECONDS):
                    self._hear(playback, playback.advance_to(audible), skipping=True)
                self._hear(playback, playback.advance_to(position), skipping=False)
            except UserError as error:
                log.warning("%s: %s", self.name, error)
                playback.cut()

    def stop(self) -> None:
        """Leave the demo's level."""
        if self.playback:
            self.playback = self._timing = None
            self._client.disconnect()

    def _hear(self, playback: Playback, messages: Iterable[Message], *, skipping: bool) -> None:
        client, track, levels = self._client, playback.demo.forced_track, 0
        for message in messages:
            if type(message) is Music and track is not None:
                message = Music(track)
            elif type(message) is Damage:  # it kicks the view from its own side
                client.input.angles = playback.angles
            client.hear(message, skipping=skipping)
            if type(message) is ServerInfo:
                self._check_map(playback.level)
                if (levels := levels + 1) > _MOST_LEVELS_AT_ONCE:
                    raise UserError(f"changes level more than {_MOST_LEVELS_AT_ONCE} times at once")
        client.input.angles = playback.angles

    def _check_map(self, recorded: DemoLevel) -> None:
        level = self._client.world and self._client.world.map
        if level and not recorded.fits(level) and level.name not in self._other_maps:
            self._other_maps.add(level.name)
            log.warning("%s: was recorded on a different map called %s", self.name, level.stem)

    def _find_map(self, level: DemoLevel) -> None:
        """On the search path, or where the user last opened it; a demo holds no paths."""
        name = level.info.models[0]
        if self._search_path.find(name):
            return
        for path in paths_of(level.identity) if level.identity else ():
            with contextlib.suppress(BadFileError):
                self._content.level_again(name, path)
                return
        raise BadFileError(name, "no such map")

    def _report_timing(self, began: float, frames: int) -> None:
        seconds, self._timing = time.perf_counter() - began, None
        frames, rate = (frames, frames / seconds) if frames > 0 else (0, 0.0)
        self._console.print(f"{frames} frames {seconds:.1f} seconds {rate:.1f} fps")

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
        self._timing = time.perf_counter(), -2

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
