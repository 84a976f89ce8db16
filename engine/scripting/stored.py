"""`Entity`'s properties that keep a field in the record that the kernels see."""

import functools
import struct
from enum import IntEnum, IntFlag
from operator import attrgetter
from typing import Any

from engine.scripting.edict import edict_of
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
            edict = edict_of(entity)
            edict.roster.rename(edict.number, name)
        vars(entity)["targetname"] = name


def number(name: str) -> Any:
    def write(self: Any, value: float) -> None:
        setattr(self._row, name, value)

    return Stored(attrgetter(f"_row.{name}"), write)


def choice(name: str, kind: type[IntEnum | IntFlag]) -> Any:
    member = functools.cache(kind)  # calling an enum is slow

    def write(self: Any, value: int) -> None:
        setattr(self._row, name, member(value))
        self._edict.link()

    return Stored(lambda self: member(getattr(self._row, name)), write)


def vector(name: str, *, moves_box: bool = False) -> Any:
    offset = getattr(Row, name).offset
    unpack, pack, new = _THREE_FLOATS.unpack_from, _THREE_FLOATS.pack_into, tuple.__new__

    def read(self: Any) -> Vec3:
        return new(Vec3, unpack(self._row, offset))

    def write(self: Any, value: Triple) -> None:
        x, y, z = value
        if (x + y + z) * 0 != 0:  # true of NaN and of both infinities
            raise ValueError(f"{name} cannot be {value}")
        pack(self._row, offset, x, y, z)
        if moves_box or self._row.brush > 0:
            self._edict.link()

    return Stored(read, write)


def switch(flag: Flag) -> Any:
    bit = flag.value

    def read(self: Any) -> bool:
        return bool(self._row.flags & bit)

    def write(self: Any, value: bool) -> None:
        row = self._row
        row.flags = row.flags | bit if value else row.flags & ~bit
        if flag is Flag.ITEM:
            self._edict.link()

    return Stored(read, write)


def reference(name: str) -> Any:
    def read(self: Any) -> Any:
        other = getattr(self._row, name)
        return self._edict.roster.by_number.get(other) if other else None

    def write(self: Any, other: Any) -> None:
        setattr(self._row, name, 0 if other is None or other.removed else edict_of(other).number)

    return Stored(read, write)
