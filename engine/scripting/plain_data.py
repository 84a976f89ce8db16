"""What a script may keep in a field, as JSON's kinds of data and back."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Any

from engine.scripting.class_changes import same_member
from engine.scripting.declarations import Scripts
from engine.scripting.entity import Entity
from engine.scripting.faults import GAME, MOD
from engine.values.vec import Vec3

_COLLECTIONS = {"tuple": tuple, "set": set, "frozenset": frozenset}


def to_json(
    value: Any, place_of: Callable[[Entity], int] | None, enums: dict[str, list[str]]
) -> Any:
    """Without `place_of`, an entity is refused. `enums` gains the members of each that it meets."""

    def written(value: Any) -> Any:
        kind = type(value)
        if kind is float and not math.isfinite(value):
            return {"float": str(value)}
        if value is None or kind in (bool, int, float, str):
            return value
        if kind is list:
            return [*map(written, value)]
        if kind is Vec3:
            return {"vec": [*map(written, value)]}
        if kind is dict:
            return {"dict": [[written(key), written(it)] for key, it in value.items()]}
        if kind in _COLLECTIONS.values():
            return {kind.__name__: [*map(written, value)]}
        if isinstance(value, Enum):
            enums[kind.__qualname__] = [*kind.__members__]
            return {"enum": [kind.__qualname__, written(value.value), kind.__module__, value.name]}
        if place_of and isinstance(value, Entity):
            return {"entity": place_of(value)}
        raise TypeError(f"a {kind.__name__} is not plain data")

    return written(value)


def from_json(
    value: Any, scripts: Scripts, entities: Sequence[Entity], enums: Mapping[str, list[str]]
) -> Any:
    """It raises `MemberGoneError` for a member of an enum that the scripts no longer have."""

    def read(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(read, value)]
        if not isinstance(value, dict):
            return value
        ((tag, content),) = value.items()
        match tag:
            case "entity":
                return entities[content]
            case "float":
                return float(content)
            case "vec":
                return Vec3(*read(content))
            case "dict":
                return dict(read(content))
            case "enum":
                return member(*read(content))
        return _COLLECTIONS[tag](read(content))

    def member(enum: str, value: object, module: str, name: str = "") -> Enum:
        """The scripts' own enums come first, for the process may hold other versions of them."""
        kind = scripts.enum_named(enum, module)
        if kind is None and module.partition(".")[0] not in (GAME, MOD):
            loaded = (each for each in _descendants(Enum) if each.__qualname__ == enum)
            kind = max(loaded, key=lambda each: each.__module__ == module, default=None)
        return same_member(kind, name, value, enums.get(enum, ()))

    return read(value)


def _descendants(kind: type[Enum]) -> Iterator[type[Enum]]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)
