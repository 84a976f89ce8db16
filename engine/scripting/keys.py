"""Typed fields that a mapper sets in the editor, and what a class body declares."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar, cast

from engine.formats.entities import atof, parse_vector
from engine.scripting.stored import Stored
from engine.values.vec import Vec3

Value = TypeVar("Value", float, int, bool, str, Vec3)
_KEY_TYPES = {kind.__name__: kind for kind in (float, int, bool, str, Vec3)}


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


class Schema(NamedTuple):
    """What an entity class declares, with all that it inherits."""

    keys: dict[str, tuple[Key, type]]
    starting_values: dict[str, object]  # of the engine's fields


schema_of: Callable[[Any], Schema] = attrgetter("_schema")  # of a class, or of its entity


class HasSchema:
    """Takes the `key`s and starting values out of a class body when the class is made."""

    __slots__ = ()
    _schema = Schema({}, {})

    def __init_subclass__(cls) -> None:
        parents = [base for base in reversed(cls.__mro__[1:]) if issubclass(base, HasSchema)]
        keys, starting_values = cls._schema = Schema({}, {})
        for base in parents:
            keys |= schema_of(base).keys
            starting_values |= schema_of(base).starting_values
        annotations = inspect.get_annotations(cls)
        for name, value in list(vars(cls).items()):
            if isinstance(value, Key):
                annotation = annotations.get(name, type(value.default))
                kind = _KEY_TYPES.get(getattr(annotation, "__name__", None) or str(annotation))
                if kind is None:
                    raise TypeError(f"the key {name} must be one of {', '.join(_KEY_TYPES)}")
                keys[name] = value, kind
                value = value.default
                setattr(cls, name, value)
            if any(isinstance(vars(base).get(name), Stored) for base in parents):
                starting_values[name] = value
                delattr(cls, name)
