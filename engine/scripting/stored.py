"""Properties that keep an entity's fields in the record that the kernels see."""

import struct
from enum import IntEnum
from operator import attrgetter
from typing import Any

from engine.server.fields import Flag, Row
from engine.values.vec import Triple, Vec3

_THREE_FLOATS = struct.Struct("3d")


class Stored(property):
    """Marks a property as an engine field, so that a subclass can give it a starting value."""


class Targetname(Stored):
    """Kept with the script's own fields, but the level's roster must hear of each change."""

    def __get__(self, entity: Any, kind: type | None = None) -> Any:
        return "" if entity is None else vars(entity).get("targetname", "")

    def __set__(self, entity: Any, name: str) -> None:
        if not entity.removed:
            entity.level._roster.rename(entity, name)
        vars(entity)["targetname"] = name


def number(name: str) -> Any:
    def write(entity: Any, value: float) -> None:
        setattr(entity._row, name, value)

    return Stored(attrgetter(f"_row.{name}"), write)


def choice(name: str, kind: type[IntEnum]) -> Any:
    members = {member.value: member for member in kind}

    def read(entity: Any) -> IntEnum:
        return members[getattr(entity._row, name)]

    def write(entity: Any, value: int) -> None:
        setattr(entity._row, name, members[value])
        entity._link()

    return Stored(read, write)


def vector(name: str, *, moves_box: bool = False) -> Any:
    offset = getattr(Row, name).offset
    unpack, pack, new = _THREE_FLOATS.unpack_from, _THREE_FLOATS.pack_into, tuple.__new__

    def read(entity: Any) -> Vec3:
        return new(Vec3, unpack(entity._row, offset))

    def write(entity: Any, value: Triple) -> None:
        x, y, z = value
        if (x + y + z) * 0 != 0:  # true of NaN and of both infinities
            raise ValueError(f"{name} cannot be {value}")
        pack(entity._row, offset, x, y, z)
        if moves_box or entity._row.brush > 0:
            entity._link()

    return Stored(read, write)


def switch(flag: Flag) -> Any:
    bit = flag.value

    def read(entity: Any) -> bool:
        return bool(entity._row.flags & bit)

    def write(entity: Any, value: bool) -> None:
        row = entity._row
        row.flags = row.flags | bit if value else row.flags & ~bit
        if flag is Flag.ITEM:
            entity._link()

    return Stored(read, write)


def reference(name: str) -> Any:
    def read(entity: Any) -> Any:
        other = getattr(entity._row, name)
        return entity.level._entities.get(other) if other else None

    def write(entity: Any, other: Any) -> None:
        setattr(entity._row, name, 0 if other is None or other.removed else other._number)

    return Stored(read, write)
