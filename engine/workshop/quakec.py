"""A QuakeC game's entities, for the console."""

from collections.abc import Iterable
from typing import Any

from engine.console.syntax import suggestion
from engine.formats.progs import Type
from engine.quakec.level import ProgsLevel
from engine.quakec.spawning import Spawner
from engine.server import space
from engine.system.errors import UserError
from engine.values.entity_numbers import PLAYER
from engine.values.vec import Vec3
from engine.workshop.inspector import Inspector
from engine.workshop.values import Shown, key_text, parse_value

_CHECKED: dict[int, type] = {Type.FLOAT: float, Type.VECTOR: Vec3}


class QuakeCEntity:
    """For a test: its attributes are the progs.dat's fields. A function reads as its name."""

    def __init__(self, level: ProgsLevel, number: int) -> None:
        vars(self).update(_level=level, _number=number)

    def __repr__(self) -> str:
        return f"<{self.classname} {self._number}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, QuakeCEntity) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self._number)

    def __getattr__(self, name: str) -> Any:
        edicts, number = self._level.edicts, self._number
        if name == "removed":
            return not edicts.world.store.rows[number].in_use
        if name == "centre":
            return edicts.middle(number)
        kind, place = self._field(name)
        if kind == Type.ENTITY:
            return QuakeCEntity(self._level, edicts.other(number, place))
        if kind == Type.FUNCTION:
            return self._level.text.show(number, kind, place).removesuffix("()")
        readers = {Type.VECTOR: edicts.vector, Type.STRING: edicts.string}
        return readers.get(kind, edicts.number)(number, place)

    def __setattr__(self, name: str, value: Any) -> None:
        self._field(name)
        given = vars(value)["_number"] if isinstance(value, QuakeCEntity) else value
        self._level.text.read_key(self._number, name, key_text(given))
        space.link(self._level.world.space, self._number)

    def _field(self, name: str) -> Any:
        if name not in (known := self._level.edicts.definitions):
            raise AttributeError(f"the progs.dat has no field {name}{suggestion(name, known)}")
        return known[name]


class QuakeCInspector(Inspector):
    """Fields have the names that the progs.dat gives them, and take what a map could give them."""

    def __init__(self, level: ProgsLevel) -> None:
        super().__init__(level.world)
        self._level, self._edicts, self._spawner = level, level.edicts, Spawner(level)

    def text(self, number: int, field: str) -> str:
        kind, place = self._edicts.definitions.get(field, (None, 0))
        return self._level.text.show(number, Type.STRING, place) if kind == Type.STRING else ""

    def entity(self, number: int) -> QuakeCEntity:
        return QuakeCEntity(self._level, number)

    def class_names(self) -> Iterable[str]:
        return self._spawner.classes.keys()

    def fields(self, number: int) -> dict[str, object]:
        """As in Quake, only those that are set."""
        return {name: Shown(text) for name, text in self._level.text.listing(number).items()}

    def set(self, number: int, name: str, text: str) -> None:
        if name not in self._edicts.definitions:
            raise self.no_such_field(number, name, self._edicts.definitions)
        if kind := _CHECKED.get(self._edicts.definitions[name][0]):
            parse_value(kind, name, text)
        with self._level.guarded():
            self._level.text.read_key(number, name, text)
        space.link(self.world.space, number)

    def spawn(self, keys: dict[str, str]) -> int | None:
        with self._level.guarded():
            number = self._spawner.spawn(keys)
            return number if self.world.store.rows[number].in_use else None
        return None

    def remove(self, number: int) -> None:
        self._edicts.remove(number)

    def use(self, number: int) -> None:
        kind, place = self._edicts.definitions.get("use", (None, 0))
        if kind != Type.FUNCTION or not (function := self._edicts.cell(number, place)):
            raise UserError(f"{self.title(number)} has no use")
        storage = self._level.storage
        # Where id's game, and all that grew from it, keeps who set a trigger off.
        if activator := storage.progs.global_place("activator", Type.ENTITY):
            storage.cells[activator] = PLAYER
        self._level.call(function, number, PLAYER)
