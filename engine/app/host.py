"""The one place that knows both client and server: it makes them, and gives them their ticks."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from engine.app.quake_saves import add_quake_saves
from engine.audio.mixer import Mixer
from engine.client.client import Client
from engine.client.demos import is_demo_name
from engine.client.state import ClientState
from engine.console.console import Console
from engine.formats.downloads import is_python_mod, is_zipped_mod, unpacked
from engine.formats.files import absolute
from engine.formats.progs import PROGS_NAME, read_progs
from engine.formats.search_path import Found, Layer, SearchPath
from engine.map.content import Content
from engine.practice.client.tape import Tape
from engine.practice.client.trainer import Trainer
from engine.practice.server.commands import Practice
from engine.protocol.own import Move
from engine.protocol.queue import Link
from engine.scripting.library import PythonLibrary
from engine.scripting.loader import ScriptLoader
from engine.server.commands import add_level_commands
from engine.server.library import GameLibrary
from engine.server.saves.automatic import add_checkpoints
from engine.server.saves.commands import add_save_commands
from engine.server.server import Server
from engine.system.errors import BadFileError, UserError, log
from engine.workshop.workshop import Workshop

STALL_SECONDS = 0.25  # a longer frame was a breakpoint or a closed lid, and its time is dropped
MOST_STEPS = 1000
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
    progs: bool = False  # run the base game's progs.dat
    pack: str = ""  # the mission pack that the mod needs
    held_back: str = ""  # the zip whose Python is left out of the game

    def with_zipped_mod(self) -> "Options":
        """A MAP that is a whole mod in a zip is the game, unless another was named.

        That is how a double click opens it, so it is no agreement to run its Python.
        """
        if not self.map or self.game or not is_zipped_mod(self.map):
            return self
        path = absolute(self.map)
        held_back = str(path) if is_python_mod(path) else ""
        if held_back:
            log.warning("%s: its Python runs only if you agree, or name it with --game", path.name)
        return replace(self, map=None, game=str(unpacked(path)), held_back=held_back)


class Host:
    """A console, a server and a client, with no window."""

    def __init__(
        self, options: Options, *, with_sound: bool = False, scripts: Iterable[object] = ()
    ) -> None:
        self.options = options = options.with_zipped_mod()
        self.content = Content(SearchPath(options.basedir, options.game, options.pack))
        self.console = console = Console(self.content.search_path)
        self.clock = 0.0  # the sum of all ticks
        self.ticks = 0
        self.paused = False
        self.quitting = False
        self.link = Link(lambda: self.clock)
        self.mixer = Mixer(self.content, console) if with_sound else None
        library = open_library(console, self.content, scripts, progs=options.progs)
        self.server = Server(console, self.content, self.link.server, library)
        self.client = Client(console, self.content, self.link.client, self.mixer)
        self.trainer = Trainer(console, self.client)
        # Turns a map that the user named into one that can be loaded; the tools compile .map.
        self.prepare_map: Callable[[str], str | Path] = str
        self.on_new_level: Callable[[], object] = lambda: None  # the last is garbage by then
        self._shown_map = ""
        self.mods_start: str | None = None  # the map that its quake.rc asks for
        self._unspent = 0.0  # seconds that are not yet a whole tick
        self._add_controls()
        self.workshop = Workshop(self.server, self.client)

    @property
    def tick_seconds(self) -> float:
        return self.server.physics.profile.tick

    def open_map(self, name: str) -> None:
        """Start a new game on a map that the user named."""
        self.server.new_game(self.prepare_map(name))

    def open_map_or_demo(self, name: str) -> None:
        if is_demo_name(name):
            self.client.demos.play(name)
        else:
            self.open_map(name)

    def tick(self, move: Move | None = None) -> None:
        """One fixed step of everything. `move` stands in for the player's keys and mouse."""
        self._take_commands()
        self.simulate(move)

    def simulate(self, move: Move | None = None) -> None:
        """A `tick` without its console commands."""
        seconds = move.dt if move and move.dt else self.tick_seconds
        self.ticks += 1
        if self.client.demos.playing:
            self.server.stop()
            self.client.demos.advance(seconds)
            return
        self.clock += seconds
        self.client.send_command(move)
        self.server.tick(seconds)
        self.workshop.draw_overlays()
        self.client.receive()

    def advance(self, seconds: float, *, hold: bool = False) -> float:
        """Run the ticks that a frame of this length has earned; give the share of one left over.

        While `hold`, or paused, only the console runs.
        """
        self.client.input.timeline.end_frame(seconds)
        self.practice.poll()
        if seconds > STALL_SECONDS:
            seconds = self.tick_seconds
        if self.client.demos.playing:
            self.server.stop()
            self._take_commands()
            self.client.demos.advance(seconds)
        elif hold or self.paused:
            self._take_commands()
            self.workshop.draw_overlays()
            self.client.receive()
        else:
            timescale = self._timescale.value
            self._unspent += seconds * timescale
            while self._unspent + _TICK_ROUNDING >= self.tick_seconds and not self.quitting:
                self._unspent -= self.tick_seconds
                self._take_commands(ago=self._unspent / timescale)
                if self.paused:  # by that very command
                    self._unspent = 0.0
                    break
                self.simulate()
        return min(max(self._unspent / self.tick_seconds, 0.0), 1.0)

    def close(self) -> None:
        """Finish whatever is being written, and let the game hear the player go."""
        self.console.queue.drop()
        self.practice.close()
        self.server.disconnect_player()
        self.client.demos.stop()
        self.client.recorder.finish()

    def _take_commands(self, ago: float = -math.inf) -> None:
        """Run the console, with the keys and turns of up to so many seconds ago."""
        self.client.input.catch_up(ago)
        self.console.run_pending()

    def _add_controls(self) -> None:
        console = self.console

        def open_map(arguments: list[str]) -> None:
            if len(arguments) != 1:
                raise UserError("usage: map MAP")
            if console.queue.current.source.from_mod_startup and not self.server.world:
                self.mods_start = arguments[0]  # it waits for the settings and the command line
            else:
                self.open_map(arguments[0])

        def list_maps(words: list[str]) -> None:
            for name in self.content.level_names():
                if all(word.lower() in name for word in words):
                    console.print(name)

        def set_latency(milliseconds: float) -> None:
            self.link.latency = milliseconds / 1000

        def quit_game(_: list[str]) -> None:
            self.quitting = True

        console.command(
            "map", open_map, "start a new game on MAP", complete=self.content.level_names
        )
        console.command("maps", list_maps, "list the maps, or those with TEXT in their names")
        console.command("disconnect", lambda _: self._disconnect(), "leave the level")
        console.command("pause", lambda _: self._set_paused(not self.paused), "stop or start time")
        console.command("step", self._step, "run one tick, or COUNT of them, and pause")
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
        add_quake_saves(self.server)
        add_checkpoints(self.server)
        self.practice = Practice(self.server, Tape(self.client), self._timescale)
        self.server.on_joined, self.server.deliver = self._join, self.deliver_now
        self.client.level_watchers.append(self._follow_demo)
        self.server.prepare_next = self._prepare_next

    def _prepare_next(self, name: str) -> str | Path:
        """An exit may lead to a mod's map that is still source. It never names one by path."""
        try:
            return name if name.lower().endswith(".map") else self.prepare_map(name)
        except UserError as error:
            raise BadFileError(name, f"does not compile: {error}") from error

    def _join(self) -> None:
        """Joining takes no time, whatever the latency, so no command is lost to the wait."""
        self.paused = False
        self.deliver_now()
        self.on_new_level()

    def _follow_demo(self, world: ClientState | None) -> None:
        """Nobody joins a demo's level. A seek enters it afresh, but leaves little behind."""
        last, self._shown_map = self._shown_map, world.map.name if world else ""
        if self.client.demos.playing and self._shown_map != last:
            self.on_new_level()

    def _set_paused(self, paused: bool) -> None:
        self.paused = paused
        self.server.announce_pause(paused)
        self.deliver_now()

    def _step(self, arguments: list[str]) -> None:
        count = arguments[0] if arguments else "1"
        if not (count.isdecimal() and len(count) < 5 and 0 < int(count) <= MOST_STEPS):
            raise UserError(f"usage: step [COUNT], with at most {MOST_STEPS}")
        self.server.running_world().cheats += 1
        self._set_paused(False)
        for _ in range(int(count)):
            self.simulate()
        self._set_paused(True)

    def deliver_now(self) -> None:
        """Let the client hear all that is on its way, whatever the latency."""
        latency, self.link.latency = self.link.latency, 0.0
        self.client.receive()
        self.link.latency = latency

    def _disconnect(self) -> None:
        self.client.demos.stop()
        self.client.recorder.finish()
        self.server.stop()
        self.link.clear()
        self.client.disconnect()


def open_library(
    console: Console, content: Content, scripts: Iterable[object], *, progs: bool = False
) -> GameLibrary:
    """A mod's progs.dat; with `progs` the base game's; else ours with `scripts` laid over it."""
    found = content.search_path.find(PROGS_NAME, Layer.MOD)
    if progs and not (found := found or content.search_path.find(PROGS_NAME, Layer.BASE)):
        raise BadFileError(PROGS_NAME, "--progs needs one in the game that --basedir names")
    if found:
        return quakec_library(console, found)
    return PythonLibrary(console, ScriptLoader(content.search_path.mod_folder, scripts))


def quakec_library(console: Console, progs: Found) -> GameLibrary:
    from engine.quakec.library import QuakeCLibrary  # has kernels that no other game needs

    return QuakeCLibrary(console, read_progs(progs.read(), str(progs.path)))
