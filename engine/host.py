"""The one place that knows both client and server: it makes them, and gives them their ticks."""

import gc
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from engine.audio.mixer import Mixer
from engine.client.client import Client
from engine.console.console import Console
from engine.errors import UserError
from engine.formats.content import Content, open_content
from engine.practice.server.commands import Practice
from engine.protocol.own import Move
from engine.protocol.queue import Link
from engine.scripting.declarations import Scripts, contents_of, import_package
from engine.scripting.library import PythonLibrary
from engine.server.commands import add_level_commands
from engine.server.library import GameLibrary
from engine.server.saves import add_save_commands
from engine.server.server import Server

GAME_PACKAGE = "game"
STALL_SECONDS = 0.25  # a longer frame was a breakpoint or a closed lid, and its time is dropped
_TICK_ROUNDING = 1e-9


@dataclass(frozen=True)
class Options:
    """What the command line says about the game to run."""

    map: str | None = None
    basedir: Path | None = None
    game: str | None = None
    physics: str | None = None
    long_coords: bool = False
    commands: tuple[tuple[str, ...], ...] = ()  # each +command, as words


class Host:
    """A console, a server and a client, with no window."""

    def __init__(
        self, options: Options, *, with_sound: bool = False, scripts: Iterable[object] = ()
    ) -> None:
        self.options = options
        self.content = open_content(options.basedir, options.game)
        self.console = console = Console(self.content.search_path)
        self.clock = 0.0  # the sum of all ticks
        self.ticks = 0
        self.paused = False
        self.quitting = False
        self.link = Link(lambda: self.clock)
        self.mixer = Mixer(self.content, console) if with_sound else None
        library = open_library(console, self.content, scripts)
        self.server = Server(console, self.content, self.link.server, library)
        self.client = Client(console, self.content, self.link.client, self.mixer)
        # Turns a map that the user named into one that can be loaded; the tools compile .map.
        self.prepare_map: Callable[[str], str | Path] = str
        self._unspent = 0.0  # seconds that are not yet a whole tick
        self._add_controls()

    @property
    def tick_seconds(self) -> float:
        return self.server.physics.profile.tick

    def open_map(self, name: str) -> None:
        """Start a new game on a map that the user named."""
        self.server.new_game(self.prepare_map(name))

    def tick(self, move: Move | None = None) -> None:
        """One fixed step of everything. `move` stands in for the player's keys and mouse."""
        self.console.run_pending()
        seconds = move.dt if move and move.dt else self.tick_seconds
        self.ticks += 1
        if self.client.demos.playing:
            self.server.stop()
            self.client.demos.advance(seconds)
            return
        self.clock += seconds
        self.client.send_command(move)
        self.server.tick(seconds)
        self.client.receive()

    def advance(self, seconds: float, *, hold: bool = False) -> float:
        """Run the ticks that a frame of this length has earned; give the share of one left over.

        While `hold`, or paused, only the console runs.
        """
        if seconds > STALL_SECONDS:
            seconds = self.tick_seconds
        if self.client.demos.playing:
            self.server.stop()
            self.console.run_pending()
            self.client.demos.advance(seconds)
        elif hold or self.paused:
            self.console.run_pending()
        else:
            self._unspent += seconds * self._timescale.value
            while self._unspent + _TICK_ROUNDING >= self.tick_seconds and not self.quitting:
                self._unspent -= self.tick_seconds
                self.tick()
        return min(max(self._unspent / self.tick_seconds, 0.0), 1.0)

    def close(self) -> None:
        """Finish whatever is being written."""
        self.client.demos.stop()

    def _add_controls(self) -> None:
        console = self.console

        def open_map(arguments: list[str]) -> None:
            if len(arguments) != 1:
                raise UserError("usage: map MAP")
            self.open_map(arguments[0])

        def set_latency(milliseconds: float) -> None:
            self.link.latency = milliseconds / 1000

        def quit_game(_: list[str]) -> None:
            self.quitting = True

        console.command(
            "map", open_map, "start a new game on MAP", complete=self.content.level_names
        )
        console.command("disconnect", lambda _: self._disconnect(), "leave the level")
        console.command("pause", lambda _: self._set_paused(not self.paused), "stop or start time")
        console.command("quit", quit_game, "leave Foreshock")
        console.variable(
            "net_latency",
            0.0,
            "milliseconds that a command and its answer spend in the queue",
            minimum=0,
            maximum=2000,
            on_change=set_latency,
        )
        self._timescale = console.variable(
            "host_timescale", 1.0, "the speed of time; 0.5 is slow motion", minimum=0.01, maximum=10
        )
        add_level_commands(self.server)
        add_save_commands(self.server)
        self.practice = Practice(self.server, self._timescale)
        self.server.on_joined = self._join

    def _join(self) -> None:
        """Joining takes no time, whatever the latency, so no command is lost to the wait."""
        self.paused = False
        self._deliver_now()
        # What a level has made lives as long as it does. Frozen, it costs the collector nothing.
        gc.unfreeze()
        gc.collect()
        gc.freeze()

    def _set_paused(self, paused: bool) -> None:
        self.paused = paused
        self.server.announce_pause(paused)
        self._deliver_now()

    def _deliver_now(self) -> None:
        latency, self.link.latency = self.link.latency, 0.0
        self.client.receive()
        self.link.latency = latency

    def _disconnect(self) -> None:
        self.server.stop()
        self.link.clear()
        self.client.disconnect()


def open_library(console: Console, content: Content, scripts: Iterable[object]) -> GameLibrary:
    """The game's rules, with any further `scripts` laid over them."""
    return PythonLibrary(console, Scripts([*contents_of(import_package(GAME_PACKAGE)), *scripts]))
