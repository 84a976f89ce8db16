"""A game with no window that a test can drive: spawn, press keys, advance time, assert."""

import functools
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar, overload

from engine.app.host import Host, Options
from engine.app.startup import start
from engine.protocol import messages
from engine.protocol.codec import Message
from engine.protocol.events import Sound
from engine.scripting.entity import Entity
from engine.scripting.level import Level
from engine.scripting.library import PythonLibrary
from engine.values.entity_numbers import PLAYER
from engine.values.vec import Triple, Vec3
from engine.workshop.map_files import compiled_map
from engine.workshop.values import key_text

Kind = TypeVar("Kind", bound=Entity)

BARE_ROOM = "fs_room"


class Playtest:
    """The real server and client, stepped by hand. The user's own settings play no part.

    Without a map it is a bare room, 2,048 units square and 1,024 high, whose floor is at z = 0.
    The player stands in the middle and faces +x. `map` may also be a name, or the path of a .bsp
    or of a .map, which is compiled if it has changed. `game` is a mod's folder or name. `scripts`
    are further entity classes, event handlers, commands and settings, as if a mod had them. An
    exception in any script fails the test, as does a file that one names and that is missing,
    unless `strict` is false. `progs` runs the base game's
    progs.dat. A QuakeC game has no `level`; its entities have the fields that it declares,
    and `removed` and `centre`.
    """

    sounds: list[str]
    """The name of every sound that has been played."""
    messages: list[str]
    """Every text that the player has been shown."""

    def __init__(
        self,
        map: str | Path = BARE_ROOM,
        *,
        game: str | Path | None = None,
        basedir: str | Path | None = None,
        skill: int = 1,
        physics: str | None = None,
        seed: int = 0,
        scripts: Iterable[object] = (),
        strict: bool = True,
        progs: bool = False,
    ) -> None:
        settings = ("skill", str(skill)), ("sv_seed", str(seed)), ("run_records", "0")
        folders = Path(basedir) if basedir else None, str(game) if game else None
        options = Options(str(map), *folders, physics, commands=settings, progs=progs)
        self._host = Host(options, scripts=scripts)
        self._host.prepare_map = functools.partial(compiled_map, self._host.content)
        self._strict = strict
        self.sounds, self.messages = [], []
        self._host.client.listeners.append(self._note)
        if isinstance(library := self._host.server.library, PythonLibrary):
            library.runtime.slips.wants_files = True
        start(self._host)
        self._check()

    @property
    def level(self) -> Level:
        """The level that is running now."""
        library = self._host.server.library
        if not isinstance(library, PythonLibrary):
            raise TypeError("a QuakeC game has no Python entities")
        return library.level

    @property
    def player(self) -> Any:
        """The game's player entity."""
        return self._quakec.entity(PLAYER) if self._quakec else self.level.player

    @property
    def _quakec(self) -> Any:
        """The inspector of a QuakeC game; None for any other."""
        is_python = isinstance(self._host.server.library, PythonLibrary)
        return None if is_python else self._host.workshop.inspector()

    @property
    def hud(self) -> dict[str, str | float]:
        """The HUD elements that the client shows: each one's text, fill or picture, by name."""
        world = self._host.client.world
        return {name: element[1] for name, element in world.hud.items()} if world else {}

    @property
    def errors(self) -> list[str]:
        """The exceptions that scripts have raised, each with its file and line."""
        return [*self._host.workshop.failures.values(), *self._host.server.script_errors]

    def all(self, classname: str) -> list[Any]:
        """Every entity that has this name in maps, oldest first."""
        if game := self._quakec:  # which may give an entity any name as it runs
            numbers = (each for each in game.numbers() if game.text(each, "classname") == classname)
            return [*map(game.entity, numbers)]
        if self.level.class_named(classname) is None:
            raise AssertionError(f"the game has no entity class {classname}")
        return [each for each in self.level.all(Entity) if each.classname == classname]

    @overload
    def spawn(self, kind: type[Kind], origin: Triple, **fields: object) -> Kind: ...
    @overload
    def spawn(self, kind: str, origin: Triple, **fields: object) -> Any: ...
    def spawn(self, kind: type[Entity] | str, origin: Triple, **fields: object) -> Any:
        """Make an entity: from a class and its fields, or from a classname and a map's keys."""
        made: Any
        if isinstance(kind, str):
            given = {"classname": kind, "origin": tuple(origin), **fields}
            keys, game = {name: key_text(value) for name, value in given.items()}, self._quakec
            if game and kind in game.class_names():
                made = (number := game.spawn(keys)) and game.entity(number)
            elif game or (made := self.level.spawn_from_keys(keys)) is None:
                raise AssertionError(f"the game has no entity class {kind}")
        else:
            made = self.level.spawn(kind, origin, **fields)
        self._check()
        return made

    def hold(self, *buttons: str) -> None:
        """Put buttons down: "forward", "back", "moveleft", "moveright", "jump", "attack"..."""
        for button in buttons:
            if f"+{button}" not in self._host.console.names():
                raise AssertionError(f"there is no button +{button}")
        self.command(";".join(f"+{button}" for button in buttons))

    def release(self, *buttons: str) -> None:
        """Let buttons go."""
        self.command(";".join(f"-{button}" for button in buttons))

    def press(self, button: str) -> None:
        """Hold a button for one tick."""
        self.hold(button)
        self.tick()
        self.release(button)

    def look(self, pitch: float, yaw: float) -> None:
        """Turn the view, as the mouse does. Positive pitch is down."""
        self._host.client.input.angles = Vec3(pitch, yaw, 0.0)
        if world := self._host.server.world:  # for a command that runs before the next tick
            world.player.view_angles = Vec3(pitch, yaw, 0.0)

    def aim_at(self, point: Triple) -> None:
        """Turn the view towards a point."""
        pitch, yaw, _ = (Vec3(*point) - self._host.server.running_world().player.eye).to_angles()
        self.look(-pitch, yaw)

    def command(self, text: str) -> str:
        """Run console commands, and give what they printed."""
        console, printed = self._host.console, list[str]()
        console.listeners.append(printed.append)
        try:
            console.run(text)
        finally:
            console.listeners.pop()
        self._check()
        return "\n".join(printed)

    def reload(self) -> None:
        """Load the scripts again, as saving one does while the window is open."""
        self._host.workshop.reload_scripts()
        self._check()

    def tick(self) -> None:
        """Run one tick."""
        self._host.tick()
        self._check()

    def advance(self, seconds: float) -> None:
        """Run the nearest whole number of ticks."""
        for _ in range(round(seconds / self._host.tick_seconds)):
            self.tick()

    def advance_until(self, condition: Callable[[], object], within: float = 10.0) -> float:
        """Run until `condition` is true, and give the seconds it took. Fail after `within`."""
        began = self._host.clock
        while not condition():
            if self._host.clock - began > within:
                raise AssertionError(f"it did not happen within {within:g} seconds")
            self.tick()
        return self._host.clock - began

    def _note(self, message: Message) -> None:
        if isinstance(message, messages.Print | messages.CentrePrint | messages.Finale):
            self.messages.append(message.text.removesuffix("\n"))
        elif isinstance(message, Sound) and (world := self._host.server.world):
            self.sounds += world.outbox.sounds.names[message.sound : message.sound + 1]

    def _check(self) -> None:
        if self._strict and self.errors:
            library = self._host.server.library
            cause = library.runtime.first_error if isinstance(library, PythonLibrary) else None
            raise AssertionError(self.errors[0]) from cause
