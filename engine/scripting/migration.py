"""Moves a running level's entities onto a new version of their classes."""

from __future__ import annotations

import inspect
from collections import Counter
from enum import Enum
from types import FunctionType
from typing import TYPE_CHECKING, Any

from engine.scripting.declarations import Scripts
from engine.scripting.entity import Entity
from engine.scripting.faults import MOD, SCRIPT_FAILURES, place_and_cause
from engine.scripting.importer import GAME
from engine.scripting.new_fields import fields_set_by_spawn, set_fields_as_spawn_would
from engine.system.errors import log

if TYPE_CHECKING:
    from engine.scripting.level import Level

_ABSENT = object()


class _MemberGoneError(Exception):
    """An enum, or one of its members, is no longer in the scripts."""


class _Change:
    """What differs between two versions of a class."""

    def __init__(self, old: type[Entity], new: type[Entity]) -> None:
        self.old, self.new = old, new
        self.renamed = _renamed_methods(old, new)
        self.spawn_fields = fields_set_by_spawn(new) - fields_set_by_spawn(old)


class Migration:
    """An entity stays the same object, so every reference to it holds."""

    def __init__(self, level: Level, scripts: Scripts) -> None:
        self._level, self._scripts = level, scripts
        self._queue = list(level._entities.values())  # the removed ones join as they are met
        self._seen = {id(each) for each in self._queue}
        self._changes: dict[tuple[type, type], _Change] = {}
        self._remarks: Counter[str] = Counter()

    def run(self) -> None:
        """All entities get their new classes before any of the new code runs."""
        moved = [(each, change) for each in self._queue if (change := self._move(each))]
        self._level._roster.regroup(self._level._entities.values())
        for entity, change in moved:
            if not entity.removed:
                self._follow_renames(entity, change)
                self._take_new_defaults(entity, change)
        for entity in list(self._level._entities.values()):
            entity._resume()
        for remark, count in self._remarks.items():
            log.warning("%s (%d in this level)", remark, count)

    def _move(self, entity: Entity) -> _Change | None:
        old, new = type(entity), self._scripts.classes.get(entity.classname)
        if new is None or not _become(entity, new):
            self._remark(entity, "is gone or cannot be changed; it keeps its old code for now")
            return None
        fields = vars(entity)
        for name, value in list(fields.items()):
            try:
                fields[name] = self._updated(value)
            except _MemberGoneError:
                self._remark(entity, f"has lost its {name}, which held an enum member that is gone")
                del fields[name]
            if isinstance(getattr(new, name, None), FunctionType | property):
                fields.pop(name, None)  # it has become a method, which the value would hide
        if old is not new and (old, new) not in self._changes:
            self._changes[old, new] = _Change(old, new)
        return self._changes.get((old, new))

    def _updated(self, value: Any) -> Any:
        """A value with the new enums in it. Lists, sets and dicts stay the same objects."""
        if isinstance(value, Enum):
            return self._member(value)
        if type(value) in (tuple, frozenset):
            return type(value)(map(self._updated, value))
        if not isinstance(value, Entity | list | set | dict) or id(value) in self._seen:
            return value
        self._seen.add(id(value))
        if isinstance(value, Entity):
            self._queue.append(value)
        elif isinstance(value, list):
            value[:] = map(self._updated, value)
        elif isinstance(value, set):
            members = set(map(self._updated, value))
            value.clear()
            value |= members
        else:
            items = {self._updated(key): self._updated(item) for key, item in value.items()}
            value.clear()
            value.update(items)
        return value

    def _member(self, member: Enum) -> Enum:
        """By name, since `auto` numbers shift; else by value, since it may have been renamed."""
        old = type(member)
        if old.__module__.partition(".")[0] not in (GAME, MOD):
            return member
        new = self._scripts.enum_named(old.__qualname__, old.__module__)
        if new is None:
            raise _MemberGoneError
        if member.name in new.__members__:
            return new[member.name]
        try:
            found = new(member.value)
        except ValueError:
            raise _MemberGoneError from None
        if found.name in old.__members__:  # another member has moved into its place
            raise _MemberGoneError
        return found

    def _follow_renames(self, entity: Entity, change: _Change) -> None:
        fields, renamed = vars(entity), change.renamed
        for name, value in fields.items():  # a mover keeps the name of what to do on arriving
            if type(value) is str and name not in entity._keys:
                fields[name] = renamed.get(value, value)
        entity._think = renamed.get(entity._think, entity._think)
        if entity._think and not callable(getattr(entity, entity._think, None)):
            if entity.thinking or (entity._halt and entity._halt.wait is not None):
                self._remark(entity, f"no longer has {entity._think}, so that think is dropped")
            entity._think = ""
            entity.cancel_think()

    def _take_new_defaults(self, entity: Entity, change: _Change) -> None:
        old, new = change.old, change.new
        added = [name for name in new._keys if name not in old._keys and name not in vars(entity)]
        missing = change.spawn_fields - vars(entity).keys()
        try:
            entity._read_fields(entity._map_keys, added)
            for name, value in new._starting_values.items():
                before, now = old._starting_values.get(name, _ABSENT), getattr(entity, name)
                if before != value and (now == before or (before is _ABSENT and not now)):
                    setattr(entity, name, value)
            if missing and not (entity._halt and entity._halt.in_spawn):
                set_fields_as_spawn_would(entity, missing)
        except SCRIPT_FAILURES as error:
            place, cause = place_and_cause(error)
            self._remark(entity, f"gets its new fields only on `restart`: {place}: {cause}")

    def _remark(self, entity: Entity, text: str) -> None:
        if not entity.removed:
            self._remarks[f"{entity.classname} {text}"] += 1


def _become(entity: Entity, kind: type[Entity]) -> bool:
    try:
        entity.__class__ = kind
    except TypeError:  # one of the two has `__slots__` of its own
        return False
    return True


def _renamed_methods(old: type, new: type) -> dict[str, str]:
    """A lost method is the new one with the same code; or the only new one, if it alone is lost."""
    before, after = _methods(old), _methods(new)
    lost = {name: method for name, method in before.items() if name not in after}
    gained = {name: method for name, method in after.items() if name not in before}
    renamed = {}
    for name, method in lost.items():
        alike = [each for each, other in gained.items() if _shape(other) == _shape(method)]
        if len(lost) == len(gained) == 1 and not alike:
            count = method.__code__.co_argcount
            alike = [each for each, other in gained.items() if other.__code__.co_argcount == count]
        if len(alike) == 1:
            renamed[name] = alike[0]
    return renamed


def _methods(kind: type) -> dict[str, FunctionType]:
    return dict(inspect.getmembers_static(kind, inspect.isfunction))


def _shape(method: FunctionType) -> tuple[bytes, int]:
    """What renaming leaves alone, even in a method that schedules itself."""
    return method.__code__.co_code, method.__code__.co_argcount
