"""Entities' script fields as JSON and back. A save names classes and methods; it holds no code."""

from __future__ import annotations

import json
import math
import zlib
from collections.abc import Iterator
from enum import Enum
from typing import TYPE_CHECKING, Any

from engine.formats.validation import require
from engine.scripting.declarations import Scripts
from engine.scripting.entity import Entity
from engine.server.fields import Row
from engine.server.library import Json
from engine.server.store import GRAVE
from engine.system.errors import UserError, log
from engine.values.entity_numbers import PLAYER, WORLD
from engine.values.vec import Vec3

if TYPE_CHECKING:
    from engine.scripting.level import Level

_COLLECTIONS = {"tuple": tuple, "set": set, "frozenset": frozenset}


def save_entities(level: Level) -> Json:
    """Every entity, oldest first, then the removed ones that something still refers to."""
    entities = _Saver(level).save()
    return {"entities": entities, "checksums": [*map(_checksum, (level.carried, *entities))]}


def _checksum(data: Json) -> int:
    return zlib.crc32(json.dumps(data, sort_keys=True).encode())


class _Saver:
    def __init__(self, level: Level) -> None:
        self._queue = list(level._entities.values())
        self._places = {id(each): place for place, each in enumerate(self._queue)}

    def save(self) -> list[Json]:
        return [self._entity(each) for each in self._queue]  # the queue grows

    def _entity(self, entity: Entity) -> Json:
        saved: Json = {"class": entity.classname, "think": entity._think, "fields": {}}
        if entity.removed:
            saved["origin"] = list(entity.origin)
        else:
            saved["number"] = entity._number
        if halt := entity._halt:  # its script may be mended by the time that this is loaded
            method, wait = ("spawn", 0.0) if halt.in_spawn else (entity._think, halt.wait)
            saved["think"] = method
            saved["retry"] = [wait, list(halt.velocity), list(halt.angular_velocity)]
        # What a removed entity refers to could chain back through the whole game.
        for name, value in vars(entity).items():
            if entity.removed and isinstance(value, Entity) and value.removed:
                continue
            try:
                saved["fields"][name] = self._value(value)
            except (TypeError, RecursionError) as error:
                raise UserError(f"{entity.classname}.{name} cannot be saved: {error}") from error
        return saved

    def _value(self, value: Any) -> Any:
        kind = type(value)
        if kind is float and not math.isfinite(value):
            return {"float": str(value)}
        if value is None or kind in (bool, int, float, str):
            return value
        if kind is list:
            return [self._value(item) for item in value]
        if kind is Vec3:
            return {"vec": [self._value(part) for part in value]}
        if kind is dict:
            return {"dict": [[self._value(key), self._value(it)] for key, it in value.items()]}
        if kind in _COLLECTIONS.values():
            return {kind.__name__: [self._value(item) for item in value]}
        if isinstance(value, Enum):
            return {"enum": [kind.__qualname__, self._value(value.value), kind.__module__]}
        if isinstance(value, Entity):
            if id(value) not in self._places:
                self._places[id(value)] = len(self._queue)
                self._queue.append(value)
            return {"entity": self._places[id(value)]}
        raise TypeError(f"a {kind.__name__} is not plain data")


def restore_entities(level: Level, saved: Json) -> None:
    """Give the records of a loaded world their script objects."""
    if "checksums" in saved:
        _refuse_damage(level.carried, saved["entities"], saved["checksums"])
    entities = [_revive(level, each) for each in saved["entities"]]
    in_use = {number for number, row in enumerate(level._world.store.rows) if row.in_use}
    if set(level._entities) != in_use | {WORLD, PLAYER}:
        raise ValueError("its two lists of entities differ")
    for entity, each in zip(entities, saved["entities"], strict=True):
        for name, value in each["fields"].items():
            if callable(getattr(type(entity), name, None)) or name.startswith("__"):
                raise ValueError(f"{entity.classname} has a method named {name}")
            value = _restored(value, entities, level._library.scripts)
            if name == "targetname":  # the roster must hear of it
                entity.targetname = value
            else:
                vars(entity)[name] = value


def _refuse_damage(carried: Json, entities: list[Json], checksums: list[int]) -> None:
    """A script may keep anything in a field, so only a checksum can tell that one is wrong."""
    if len(checksums) != 1 + len(entities):
        raise UserError("is damaged (entities are missing, or have been added)")
    if checksums[0] != _checksum(carried):
        raise UserError("is damaged (what the player carried into the level is not as saved)")
    for entity, checksum in zip(entities, checksums[1:], strict=True):
        if checksum != _checksum(entity):
            raise UserError(f"is damaged (the fields of one {entity['class']!s:.40} have changed)")


def _revive(level: Level, saved: Json) -> Entity:
    classname = str(saved["class"])
    kind = level.class_named(classname)
    if kind is None:
        raise UserError(f'it needs the entity class "{classname}", which this game lacks')
    entity = kind(level, saved.get("number", WORLD), classname)
    entity._think = str(saved["think"])
    if "number" in saved:
        require(entity._number not in level._entities, "an entity's number")
        level._admit(entity)
    else:
        entity._row, entity._number = Row(), GRAVE
        entity._row.origin[:] = saved["origin"]
    if "retry" in saved:
        wait, entity.velocity, entity.angular_velocity = saved["retry"]
        if wait is not None:
            entity._schedule(float(wait))
    if entity.thinking and (
        entity._think[:2] == "__" or not callable(getattr(kind, entity._think, 0))
    ):
        log.warning("%s no longer has the method %s that it was to run", classname, entity._think)
        entity.cancel_think()
    return entity


def _restored(value: Any, entities: list[Entity], scripts: Scripts) -> Any:
    def restored(value: Any) -> Any:
        if isinstance(value, list):
            return [restored(item) for item in value]
        if not isinstance(value, dict):
            return value
        ((tag, content),) = value.items()
        match tag:
            case "entity":
                return entities[content]
            case "float":
                return float(content)
            case "vec":
                return Vec3(*restored(content))
            case "dict":
                return dict(restored(content))
            case "enum":
                return _member(scripts, *restored(content))
        return _COLLECTIONS[tag](restored(content))

    return restored(value)


def _member(scripts: Scripts, name: str, value: object, module: str) -> Enum:
    """The scripts' own enums come first, for the process may hold other versions of them."""
    loaded = (kind for kind in _descendants(Enum) if kind.__qualname__ == name)
    kind = scripts.enum_named(name, module) or max(
        loaded, key=lambda kind: kind.__module__ == module, default=None
    )
    if kind is None:
        raise UserError(f"it needs the enum {name}, which this game lacks")
    return kind(value)


def _descendants(kind: type[Enum]) -> Iterator[type[Enum]]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)
