"""The server: which level runs, and one tick of it for each call."""

from collections.abc import Callable
from pathlib import Path

from engine.console.console import Console
from engine.map.content import Content
from engine.map.games import is_in_play
from engine.map.limits import MAX_BRUSH_MODELS
from engine.map.map import Map
from engine.protocol import messages, own
from engine.protocol.codec import parse_own
from engine.protocol.queue import End
from engine.server.broadcast import Broadcast, choose_protocol
from engine.server.library import GameLibrary
from engine.server.physics_settings import PhysicsSettings
from engine.server.world import Arrival, World
from engine.system.errors import BadFileError, UserError, log

HOME_MAP = "fs_hub"


class Server:
    """Owns the running world, takes it from level to level, and talks to one client."""

    def __init__(self, console: Console, content: Content, end: End, library: GameLibrary) -> None:
        self.console, self.content, self.usual_library = console, content, library
        self.library = library  # that of the running level, which its exits keep
        self.libraries = {library.kind: library}  # all that a save may ask for
        self.choose_library: Callable[[Map], GameLibrary] = lambda level: library  # for a new game
        self.physics = PhysicsSettings(console, content.search_path)
        self.world: World | None = None
        self.loaded_save: Path | None = None  # if the running level came from one of ours
        self.feed: Broadcast | None = None
        self.level_watchers: list[Callable[[World], None]] = []  # told of each before it is sent
        self.arrival_watchers: list[Callable[[World], None]] = []  # not of a restart or a load
        self.tick_watchers: list[Callable[[], None]] = []  # told of each before it is sent
        self.prepare_next: Callable[[str], str | Path] = str  # before a `change_level`
        self.serve_checkpoint: Callable[[str, str], None] = lambda command, name: None
        self.on_joined: Callable[[], None] = lambda: None
        self.deliver: Callable[[], None] = lambda: None  # has the client hear all that was sent
        self.script_errors: list[str] = []  # of all levels
        self.engine_classes: set[str] = set()  # of a map's entities: those that need no game
        self._end = end
        self._skill = console.variable(
            "skill",
            1,
            "0 easy, 1 normal, 2 hard, 3 nightmare; from the next level on",
            minimum=0,
            maximum=3,
        )
        self._seed = console.variable("sv_seed", 0, "the seed of each level's randomness")
        self._long_coords = console.variable(
            "sv_longcoords", False, "use protocol 16 even if the map does not need it"
        )

    def running_world(self) -> World:
        """The world, for a command that makes no sense without one."""
        if self.world is None:
            raise UserError("no level is running")
        return self.world

    def new_game(self, name_or_path: str | Path) -> None:
        """Start a map that the user named, with nothing carried over."""
        level = self._read_map(lambda: self.content.level(name_or_path))
        self.disconnect_player()
        self.library = self.choose_library(level)
        self._enter(level, self._arrival({}))
        self._announce_arrival()

    def change_level(self, name_or_path: str | Path) -> None:
        """Go to another map with what the player carries. Text is never taken for a path."""
        self.running_world()
        place = self.prepare_next(name_or_path) if isinstance(name_or_path, str) else name_or_path
        content = self.content
        level = self._read_map(
            lambda: content.named_level(place) if isinstance(place, str) else content.level(place)
        )
        self._enter(level, self._arrival(self.library.level_change_state()))
        self._announce_arrival()

    def restart(self) -> None:
        """Start the level again as it was entered."""
        world = self.running_world()
        level = self._read_map(lambda: self.content.named_level(world.map.name))
        self._enter(level, world.arrival)

    def resume(
        self, name: str, arrival: Arrival, library: GameLibrary, overlay: Callable[[], None]
    ) -> None:
        """Start a map, and let `overlay` change it before the client hears of it."""
        level = self._read_map(lambda: self.content.named_level(name))
        self.disconnect_player()
        self.console.set("skill", str(arrival.skill), lasting=False)
        self.library = library
        self._enter(level, arrival, overlay)

    def stop(self) -> None:
        """Leave the level, and the game."""
        self.disconnect_player()
        self.world = self.feed = None

    def disconnect_player(self) -> None:
        """Tell the game, if one is running, that the player will not be back."""
        if self.world is not None:
            self.library.client_disconnect()

    def tick(self, seconds: float) -> None:
        """Take the client's commands, run the world one step, and send the result."""
        world, feed = self.world, self.feed
        if world is None or feed is None:
            return
        received = [each for packet in self._end.receive() for each in parse_own(packet)]
        world.tick(seconds, [each for each in received if isinstance(each, own.Move)])
        for watcher in self.tick_watchers:
            watcher()
        feed.send_update()
        while world.checkpoints and not world.ended:
            self.serve_checkpoint(*world.checkpoints.pop(0))
            if self.world is not world:
                return
        if world.ended:
            self._end_game()
        elif world.restarting or world.next_map is not None:
            self._leave(world)

    def make_world(self, level: Map, arrival: Arrival, library: GameLibrary) -> World:
        """An empty world, to be populated or restored and then opened."""
        lasting = self.physics, library, self.script_errors, self.engine_classes
        return World(self.content, level, arrival, *lasting)

    def open(self, world: World, loaded_save: Path | None = None) -> None:
        """Make a ready world the running one, and let the client join it."""
        self._end.incoming.clear()  # commands that were meant for the last level
        self.world, self.library, self.loaded_save = world, world.library, loaded_save
        for watcher in self.level_watchers:
            watcher(world)
        protocol = choose_protocol(world, long_coords=self._long_coords.value)
        self.feed = Broadcast(world, self._end, protocol)
        self.feed.send_update()
        if world.ended:
            self._end_game()
        self.on_joined()

    def announce_changes(self) -> None:
        """Have the client hear at once of what was changed between ticks, such as its place."""
        if self.feed:
            self.feed.send_update()
            self.deliver()

    def announce_pause(self, paused: bool) -> None:
        if self.feed:
            self.feed.send(messages.SetPause(paused))

    def _announce_arrival(self) -> None:
        for watcher in self.arrival_watchers:
            if self.world:
                watcher(self.world)

    def _arrival(self, carried: dict[str, object]) -> Arrival:
        return Arrival(self._skill.value, self._seed.value, carried)

    def _read_map(self, load: Callable[[], Map]) -> Map:
        """Refuse all that can be refused while the running level can still go on."""
        with self.content.tentatively():
            level = load()
            if level.worldspawn.get("classname") != "worldspawn":
                raise BadFileError(level.name, "its first entity is not a worldspawn")
            if len(level.models) > MAX_BRUSH_MODELS:
                raise BadFileError(level.name, f"has more than {MAX_BRUSH_MODELS:,} brush models")
            return level

    def _enter(self, level: Map, arrival: Arrival, then: Callable[[], None] = lambda: None) -> None:
        self.world = None  # a library holds one level at a time, so there is no way back
        self.physics.suggest(level.physics or self.library.default_profile)
        world = self.make_world(level, arrival, self.library)
        terms = self.physics.profile.name, arrival.skill
        admitted = [keys for keys in level.entities[1:] if is_in_play(level.game, keys, *terms)]
        try:
            world.populate([level.worldspawn, *admitted])
        except UserError:
            self._end_game()
            raise
        then()
        self.open(world)

    def _end_game(self) -> None:
        if self.feed:
            self.feed.send(messages.Disconnect())
        self.stop()

    def _leave(self, world: World) -> None:
        name, world.next_map, world.restarting = world.next_map, None, False
        try:
            if name is None:
                self.restart()
            else:
                self.change_level(name)
        except BadFileError as error:
            log.error("%s", error)
            self._stranded(world)

    def _stranded(self, world: World) -> None:
        """A downloaded map's exit often names a map that the player lacks."""
        if world.outbox.screen is not None or self.world is None:  # there is no playing on
            self.new_game(HOME_MAP)
