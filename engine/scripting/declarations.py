"""What a script declares: entity classes, event handlers, console commands and variables.

The decorators only mark things. `Scripts` collects the marks from a list of modules, so
there is no registry to clear when a script is loaded again.
"""

from __future__ import annotations

import contextlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any, Generic, TypeVar

from engine.map.games import GAMES, QUAKE
from engine.scripting.entity import Entity
from engine.scripting.faults import GAME
from engine.values.vec import Triple

EntityClass = TypeVar("EntityClass", bound=type[Entity])
Event = TypeVar("Event")
Value = TypeVar("Value", float, int, bool, str)


@dataclass(frozen=True)
class Listing:
    """How an entity class is named in maps and shown in an editor."""

    classnames: tuple[str, ...]
    placeable: bool
    brush: bool
    box: tuple[Triple, Triple] | None
    game: str = QUAKE


def entity(
    *classnames: str,
    placeable: bool = True,
    brush: bool = False,
    box: tuple[Triple, Triple] | None = None,
    game: str = QUAKE,
) -> Callable[[EntityClass], EntityClass]:
    """Give an entity class its name in maps and saves. A mod's class replaces the game's.

    With `game="quake3"` or `"halflife"`, it has the name only on that game's maps.
    The rest is for the map editor: `placeable=False` leaves the class out (a rocket),
    `brush=True` says that it is made of brushes, and `box` is the size that it is shown at.
    """

    if not classnames or not all(isinstance(name, str) and name for name in classnames):
        raise TypeError('@entity needs a name, as in @entity("trap_mine")')
    if game not in GAMES:
        raise TypeError(f"the game of {classnames[0]} must be one of {', '.join(GAMES)}")

    def mark(cls: EntityClass) -> EntityClass:
        if not (isinstance(cls, type) and issubclass(cls, Entity)):
            raise TypeError(f"{classnames[0]} must be a class that derives from Entity")
        if cls.__init__ is not Entity.__init__:
            raise TypeError(f"{cls.__name__} cannot have an __init__; set its fields in spawn")
        if isinstance(cls.model, str):
            raise TypeError(f"{cls.__name__} cannot have a model field; call set_model in spawn")
        for name, member in vars(cls).items():
            if isinstance(member, Handler | Command | Setting):
                raise TypeError(f"{cls.__name__}.{name} must be declared outside the class")
        cls.check_class()
        cls._listing = Listing(classnames, placeable, brush, box, game)  # type: ignore[attr-defined]
        return cls

    return mark


def listing_of(cls: type) -> Listing | None:
    """What `@entity` said of this very class; a subclass does not inherit it."""
    return vars(cls).get("_listing")


@dataclass(frozen=True)
class Handler(Generic[Event]):
    """A function marked with `on`."""

    event: type[Event]
    run: Callable[[Event], None]


def on(event: type[Event]) -> Callable[[Callable[[Event], None]], Handler[Event]]:
    """Have a module-level function called with every event of this class that is emitted."""
    if not isinstance(event, type):
        raise TypeError("@on needs the class of an event, as in @on(Jumped)")
    return lambda function: Handler(event, function)


@dataclass(frozen=True)
class Command:
    """A function marked with `command`."""

    name: str
    help: str
    run: Callable[[Any, list[str]], None]
    cheat: bool


def command(
    name: str, help: str, *, cheat: bool = False
) -> Callable[[Callable[[Any, list[str]], None]], Command]:
    """Make a module-level function a console command. It gets the player and the arguments.

    Using a `cheat` marks a timed run as practice.
    """
    return lambda function: Command(name, help, function, cheat)


@dataclass(frozen=True)
class Setting(Generic[Value]):
    """A console variable. Declare it at module level, and read it with `Level.setting`."""

    name: str
    default: Value
    """Its type is the variable's: 2 takes only whole numbers, and 2.0 any."""
    help: str
    saved: bool = False
    """Whether what the player sets it to is kept in their config."""

    def __post_init__(self) -> None:
        if not isinstance(self.default, float | int | str):
            raise TypeError(f"the default of {self.name} must be a number, a bool or text")


def _is_the_games(kind: type) -> bool:
    return kind.__module__.startswith(f"{GAME}.")


class Scripts:
    """Everything that some modules declare. Of two with one name, the later wins."""

    def __init__(self, declared: Iterable[object]) -> None:
        self._classes: dict[str, dict[str, type[Entity]]] = {game: {} for game in GAMES}
        self._only_for_quake: set[str] = set()  # our own names
        self.classes = self._classes[QUAKE]
        self.handlers: dict[type, list[Handler[Any]]] = defaultdict(list)
        self.commands: dict[str, Command] = {}
        self.settings: dict[str, Setting[Any]] = {}
        self._enums: list[type[Enum]] = []
        for thing in {id(thing): thing for thing in declared}.values():
            if isinstance(thing, Handler):
                self.handlers[thing.event].append(thing)
            elif isinstance(thing, Command):
                self.commands[thing.name] = thing
            elif isinstance(thing, Setting):
                self.settings[thing.name] = thing
            elif isinstance(thing, type) and (listing := listing_of(thing)):
                self._add_class(thing, listing)
            if isinstance(thing, type):
                inner = (each for each in (thing, *vars(thing).values()) if isinstance(each, type))
                self._enums += [each for each in inner if issubclass(each, Enum)]

    def class_named(self, classname: str, game: str) -> type[Entity] | None:
        """On a game's map its own classes come first, and scripts can still make all of Quake's."""
        return self._classes[game].get(classname) or self.classes.get(classname)

    def names_in_maps(self, game: str) -> set[str]:
        """Another game's `monster_zombie` is not Quake's. What a mod adds suits any map."""
        return {*self._classes[game], *(self.classes.keys() - self._only_for_quake)}

    def classnames(self, game: str) -> list[str]:
        """All that `class_named` knows."""
        return list(dict.fromkeys([*self.classes, *sorted(self._classes[game])]))

    def extend_other_games(self, classname: str) -> None:
        """Have what a mod does to Quake's player or world happen to the other games' too."""
        modded = self.classes[classname]
        for classes in self._classes.values():
            theirs = classes.get(classname, modded)
            if not (_is_the_games(modded) or issubclass(theirs, modded)):
                with contextlib.suppress(TypeError):  # no order of the two satisfies both
                    classes[classname] = type(modded.__name__, (modded, theirs), {})

    def _add_class(self, kind: type[Entity], listing: Listing) -> None:
        self._classes[listing.game].update(dict.fromkeys(listing.classnames, kind))
        if listing.game == QUAKE and _is_the_games(kind):
            self._only_for_quake.update(listing.classnames)

    def enum_named(self, name: str, module: str) -> type[Enum] | None:
        """By name, so that moving one to another file loses nothing."""
        named = [kind for kind in self._enums if kind.__qualname__ == name]
        return max(named, key=lambda kind: kind.__module__ == module, default=None)
