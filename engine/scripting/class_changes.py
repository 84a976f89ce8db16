"""Brings an entity up to date with an edit of its class, for a reload or a loaded save."""

import zlib
from collections import Counter
from collections.abc import Collection
from enum import Enum
from types import FunctionType
from typing import NamedTuple

from engine.scripting.edict import edict_of
from engine.scripting.entity import Entity
from engine.scripting.faults import SCRIPT_FAILURES, place_and_cause
from engine.scripting.keys import schema_of
from engine.scripting.new_fields import fields_set_by_spawn, set_fields_as_spawn_would
from engine.scripting.spawning import read_fields
from engine.system.errors import log

_ABSENT = object()


class MemberGoneError(LookupError):
    """An enum, or one of its members, is no longer in the scripts."""


class Outline(NamedTuple):
    """As much of a class as it takes to tell what an edit has changed. It is plain data."""

    keys: list[str]
    starting_values: dict[str, object]
    spawn_fields: list[str]
    methods: dict[str, list[int]]  # a checksum of the code, and the number of arguments


def outline_of(kind: type[Entity]) -> Outline:
    members = {name: it for base in reversed(kind.__mro__) for name, it in vars(base).items()}
    # `co_code` holds no names, so renaming leaves it alone even in a method that schedules itself.
    methods = {
        name: [zlib.crc32(it.__code__.co_code), it.__code__.co_argcount]
        for name, it in members.items()
        if isinstance(it, FunctionType) and not hasattr(Entity, name)
    }
    keys, starting_values = schema_of(kind)
    return Outline([*keys], starting_values, sorted(fields_set_by_spawn(kind)), methods)


class Remarks:
    """What entities could not keep, as one warning for each class."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def add(self, entity: Entity, text: str) -> None:
        if not entity.removed:
            self._counts[f"{entity.classname} {text}"] += 1

    def lost_member(self, entity: Entity, field: str) -> None:
        self.add(entity, f"has lost its {field}, which held an enum member that is gone")

    def warn(self) -> None:
        for remark, count in self._counts.items():
            log.warning("%s (%d in this level)", remark, count)


class ClassChange:
    """What differs between two versions of a class."""

    def __init__(self, old: Outline, new: Outline) -> None:
        self._old, self._new = old, new
        self._renamed = _renamed_methods(old, new)
        self._keys = [name for name in new.keys if name not in old.keys]
        self._spawn_fields = set(new.spawn_fields) - set(old.spawn_fields)

    def apply(self, entity: Entity, remarks: Remarks) -> None:
        """The entity already has the new class. This runs some of that class's code."""
        self._follow_renames(entity, remarks)
        try:
            self._take_new_defaults(entity)
        except SCRIPT_FAILURES as error:
            place, cause = place_and_cause(error)
            remarks.add(entity, f"gets its new fields only on `restart`: {place}: {cause}")

    def _follow_renames(self, entity: Entity, remarks: Remarks) -> None:
        fields, edict, renamed = vars(entity), edict_of(entity), self._renamed
        for name, value in fields.items():  # a mover keeps the name of what to do on arriving
            if type(value) is str and name not in schema_of(entity).keys:
                fields[name] = renamed.get(value, value)
        edict.think = renamed.get(edict.think, edict.think)
        is_due = entity.thinking or (edict.halt and edict.halt.wait is not None)
        if not callable(getattr(entity, edict.think, None)):
            if is_due:
                remarks.add(entity, f"no longer has {edict.think}, so that think is dropped")
            edict.think = ""
            entity.cancel_think()

    def _take_new_defaults(self, entity: Entity) -> None:
        fields, edict = vars(entity), edict_of(entity)
        missing = self._spawn_fields - fields.keys()
        read_fields(entity, edict.map_keys, [name for name in self._keys if name not in fields])
        for name, value in self._new.starting_values.items():
            before, now = self._old.starting_values.get(name, _ABSENT), getattr(entity, name)
            if before != value and (now == before or (before is _ABSENT and not now)):
                setattr(entity, name, value)
        if missing and not (edict.halt and edict.halt.in_spawn):
            set_fields_as_spawn_would(entity, missing)


def is_taken(kind: type[Entity], field: str) -> bool:
    """Whether a field's name has gone to a method or a property, which its value would hide."""
    return isinstance(getattr(kind, field, None), FunctionType | property)


def same_member(new: type[Enum] | None, name: str, value: object, old: Collection[str]) -> Enum:
    """By name, since `auto` numbers shift; else by value, since it may have been renamed.

    `old` has the names of the enum's members as they were.
    """
    if new is None:
        raise MemberGoneError
    if name in new.__members__:
        return new[name]
    try:
        found = new(value)
    except ValueError:
        raise MemberGoneError from None
    if found.name in old:  # another member has moved into its place
        raise MemberGoneError
    return found


def _renamed_methods(old: Outline, new: Outline) -> dict[str, str]:
    """A lost method is the new one with the same code; or the only new one, if it alone is lost."""
    lost = {name: shape for name, shape in old.methods.items() if name not in new.methods}
    gained = {name: shape for name, shape in new.methods.items() if name not in old.methods}
    renamed = {}
    for name, shape in lost.items():
        alike = [each for each, other in gained.items() if other == shape]
        if len(lost) == len(gained) == 1 and not alike:
            alike = [each for each, (_, arguments) in gained.items() if arguments == shape[1]]
        if len(alike) == 1:
            renamed[name] = alike[0]
    return renamed
