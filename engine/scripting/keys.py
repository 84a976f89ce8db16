"""Typed fields that a mapper sets in the editor."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar, cast

from engine.formats.entities import atof, parse_vector
from engine.values.vec import Vec3

Value = TypeVar("Value", float, int, bool, str, Vec3)


@dataclass(frozen=True)
class Key:
    """A field that is filled from one key of the map's entity, or from one spawnflag."""

    default: object
    help: str
    name: str = ""  # in the map; empty if it is the field's own
    bit: int = 0

    def read(self, field: str, kind: type, keys: Mapping[str, str]) -> object | None:
        """The field's value according to the map, or None if the map leaves it alone."""
        if self.bit:
            return bool(int(atof(keys.get("spawnflags", ""))) & self.bit)
        text = keys.get(self.name or field)
        if text is None or kind is str:
            return text
        value = parse_vector(text) if kind is Vec3 else kind(atof(text))
        # Editors write 0 for a number that was left empty, and Quake cannot tell the two apart.
        return value if value or kind is bool else None


def key(default: Value, help: str, *, name: str = "") -> Value:
    """Declare a field that the map may set: `speed: float = key(100, "units a second")`.

    The annotation says how the map's text is read: `float`, `int`, `bool`, `str` or `Vec3`.
    As in Quake, a number that is 0 in the map means the default. `name` is the key's
    spelling in the map, where that differs from the field's.
    """
    return cast(Value, Key(default, help, name))


def flag(bit: int, help: str) -> bool:
    """Declare a field that is true when the map sets this bit of `spawnflags`."""
    return cast(bool, Key(False, help, bit=bit))
