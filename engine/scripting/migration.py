"""Moves a running level's entities onto a new version of their classes."""

from enum import Enum
from typing import Any

from engine.scripting.class_changes import (
    ClassChange,
    MemberGoneError,
    Remarks,
    is_taken,
    outline_of,
    same_member,
)
from engine.scripting.declarations import Scripts
from engine.scripting.entity import Entity
from engine.scripting.faults import GAME, MOD
from engine.scripting.roster import Roster
from engine.scripting.runtime import resume


class Migration:
    """An entity stays the same object, so every reference to it holds."""

    def __init__(self, roster: Roster[Entity], scripts: Scripts) -> None:
        self._roster, self._scripts = roster, scripts
        self._queue = list(roster.by_number.values())  # the removed ones join as they are met
        self._seen = {id(each) for each in self._queue}
        self._changes: dict[tuple[type, type], ClassChange] = {}
        self._remarks = Remarks()

    def run(self) -> None:
        """All entities get their new classes before any of the new code runs."""
        moved = [(each, change) for each in self._queue if (change := self._move(each))]
        self._roster.regroup()
        for entity, change in moved:
            if not entity.removed:
                change.apply(entity, self._remarks)
        for entity in list(self._roster.by_number.values()):
            resume(entity)
        self._remarks.warn()

    def _move(self, entity: Entity) -> ClassChange | None:
        old, new = type(entity), entity.level.class_named(entity.classname)
        if new is None or not _become(entity, new):
            self._remarks.add(entity, "is gone or cannot be changed; it keeps its old code for now")
            return None
        fields = vars(entity)
        for name, value in list(fields.items()):
            try:
                fields[name] = self._updated(value)
            except MemberGoneError:
                self._remarks.lost_member(entity, name)
                del fields[name]
            if is_taken(new, name):
                fields.pop(name, None)
        if old is not new and (old, new) not in self._changes:
            self._changes[old, new] = ClassChange(outline_of(old), outline_of(new))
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
        old = type(member)
        if old.__module__.partition(".")[0] not in (GAME, MOD):
            return member
        new = self._scripts.enum_named(old.__qualname__, old.__module__)
        return same_member(new, member.name, member.value, old.__members__)


def _become(entity: Entity, kind: type[Entity]) -> bool:
    try:
        entity.__class__ = kind
    except TypeError:  # one of the two has `__slots__` of its own
        return False
    return True
