"""The engine's side of an entity, kept apart so that `Entity` shows scripts only what is theirs."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any, NamedTuple

from engine.scripting.roster import Roster
from engine.server import space
from engine.server.fields import MoveType, Row
from engine.server.store import GRAVE
from engine.values.vec import Vec3

_AT_ONCE = 1e-6  # a pusher's think must lie in its future


class Halt(NamedTuple):
    """What an entity was doing when its script failed."""

    in_spawn: bool
    wait: float | None  # the seconds to its think, if it had one
    velocity: Vec3
    angular_velocity: Vec3


class Edict:
    """A removed entity has the number GRAVE, and a row of its own that the server never sees."""

    __slots__ = ("halt", "map_keys", "number", "roster", "row", "think", "world")

    def __init__(self, roster: Roster[Any], number: int) -> None:
        self.roster, self.world, self.number = roster, roster.world, number
        self.row: Any = Row() if number == GRAVE else self.world.store.rows[number]
        self.think = ""  # the name of a method
        self.halt: Halt | None = None
        self.map_keys: Mapping[str, str] = {}

    def link(self) -> None:
        space.link(self.world.space, self.number)

    def schedule(self, seconds: float) -> None:
        row = self.row
        if row.move_type == MoveType.PUSH:
            row.next_think = row.local_time + max(seconds, _AT_ONCE)
        else:
            row.next_think = self.world.now + max(seconds, 0.0)

    def seconds_to_think(self) -> float:
        now = self.row.local_time if self.row.move_type == MoveType.PUSH else self.world.now
        return float(self.row.next_think - now)

    def free(self) -> None:
        number, self.number, self.row = self.number, GRAVE, Row.from_buffer_copy(self.row)
        self.row.next_think = 0.0
        self.roster.remove(number)
        self.world.free(number)


edict_of: Callable[[Any], Edict] = attrgetter("_edict")
