"""A compiled QuakeC game: progs.dat, version 6.

header      version, a CRC of the system's globals and fields, an offset and a count for
            each of the six parts below, and how many cells an entity has
statements  an opcode and three operands, each a global's place or a distance to jump
global and field definitions
            type, place, name
functions   the first statement (negative: a builtin's number), locals, names, parameters
strings     NUL-terminated; a string's value is its offset here
globals     32-bit cells: a float, or an integer for every other type. A vector takes three
"""

import functools
import hashlib
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from engine.formats.binary import Cursor, checked_count, decode_text
from engine.jit import Array
from engine.system.errors import BadFileError

PROGS_NAME = "progs.dat"
VERSION, SYSTEM_CRC = 6, 5927
SYSTEM_GLOBALS, SYSTEM_FIELDS = 92, 105  # cells that the engine fixes
MAX_GLOBALS, MAX_FIELDS = 1 << 16, 1 << 12
MAX_RECORDS, MAX_STRING_BYTES = 1 << 22, 1 << 24
MAX_PARAMETERS, VECTOR_CELLS = 8, 3
_LONGEST_NAME = 256
_TYPE_BITS = 0x7FFF  # the top bit marks a global that Quake's saves keep
_OTHER_SYSTEMS = {54730: "QuakeWorld", 26940: "Quake's beta", 14046: "Hexen II", 22390: "a client"}

STATEMENT = np.dtype([("op", "<u2"), ("a", "<u2"), ("b", "<u2"), ("c", "<u2")])
DEFINITION = np.dtype([("type", "<u2"), ("place", "<u2"), ("name", "<i4")])
FUNCTION = np.dtype(
    [
        ("first_statement", "<i4"),
        ("first_local", "<i4"),  # its parameters come first
        ("local_count", "<i4"),
        ("profile", "<i4"),
        ("name", "<i4"),
        ("file", "<i4"),
        ("parameter_count", "<i4"),
        ("parameter_sizes", "u1", MAX_PARAMETERS),
    ]
)
PARTS = {
    "statements": (STATEMENT, MAX_RECORDS),
    "global_definitions": (DEFINITION, MAX_RECORDS),
    "field_definitions": (DEFINITION, MAX_GLOBALS),
    "functions": (FUNCTION, MAX_GLOBALS),
    "strings": (np.dtype("u1"), MAX_STRING_BYTES),
    "cells": (np.dtype("<i4"), MAX_GLOBALS),
}
HEADER = np.dtype(
    [("version", "<i4"), ("crc", "<i4"), *((part, "<i4", 2) for part in PARTS), ("width", "<i4")]
)


class Type(IntEnum):
    """What a global or a field holds."""

    VOID, STRING, FLOAT, VECTOR, ENTITY, FIELD, FUNCTION, POINTER = range(8)


class Op(IntEnum):
    """The opcodes. F is a float, V a vector, S a string, E an entity, FNC a function."""

    DONE = 0
    MUL_F, MUL_V, MUL_FV, MUL_VF, DIV_F, ADD_F, ADD_V, SUB_F, SUB_V = range(1, 10)
    EQ_F, EQ_V, EQ_S, EQ_E, EQ_FNC = range(10, 15)
    NE_F, NE_V, NE_S, NE_E, NE_FNC = range(15, 20)
    LE, GE, LT, GT = range(20, 24)
    LOAD_F, LOAD_V, LOAD_S, LOAD_E, LOAD_FLD, LOAD_FNC = range(24, 30)
    ADDRESS = 30
    STORE_F, STORE_V, STORE_S, STORE_E, STORE_FLD, STORE_FNC = range(31, 37)
    STOREP_F, STOREP_V, STOREP_S, STOREP_E, STOREP_FLD, STOREP_FNC = range(37, 43)
    RETURN = 43
    NOT_F, NOT_V, NOT_S, NOT_E, NOT_FNC = range(44, 49)
    IF, IFNOT = 49, 50
    CALL0, CALL1, CALL2, CALL3, CALL4, CALL5, CALL6, CALL7, CALL8 = range(51, 60)
    STATE, GOTO = 60, 61
    AND, OR, BITAND, BITOR = range(62, 66)


class Definition(NamedTuple):
    """A named global or field."""

    type: int
    place: int


_remembered = functools.lru_cache(2)  # each save asks again; a server and a HUD have a program each


@dataclass(frozen=True, eq=False)
class Progs:
    """Its operands, jumps and locals are known to be in range. What its cells hold is not."""

    name: str
    statements: Array
    global_definitions: Array
    field_definitions: Array
    functions: Array
    strings: bytes
    cells: Array
    width: int  # the cells of one entity
    checksum: str = ""

    def name_at(self, offset: int) -> str:
        """The name of a definition, function or source file."""
        return decode_text(self.strings[max(offset, 0) : max(offset, 0) + _LONGEST_NAME])

    @_remembered
    def fields(self) -> dict[str, Definition]:
        """An entity's fields, by name. Of two with one name, the first counts."""
        return self._by_name(self.field_definitions, self.width)

    @_remembered
    def saved_globals(self) -> dict[str, Definition]:
        """Likewise the globals that are neither constants nor a function's own."""
        is_saved = self.global_definitions["type"] > _TYPE_BITS
        return self._by_name(self.global_definitions[is_saved], len(self.cells))

    def _by_name(self, definitions: Array, room: int) -> dict[str, Definition]:
        named: dict[str, Definition] = {}
        for kind, place, name in definitions.tolist():
            size = VECTOR_CELLS if kind & _TYPE_BITS == Type.VECTOR else 1
            if place + size <= room:
                named.setdefault(self.name_at(name), Definition(kind & _TYPE_BITS, place))
        return named

    def function_names(self) -> list[str]:
        return [self.name_at(name) for name in self.functions["name"].tolist()]

    @_remembered
    def function_numbers(self) -> dict[str, int]:
        """By name. Of two with one name, the first counts."""
        named = list(enumerate(self.function_names()))
        return {name: number for number, name in reversed(named[1:])}

    def builtins(self) -> dict[int, int | str]:
        """For each function with no statements, its builtin's number; or its name, if that is 0."""
        declared = enumerate(self.functions[["first_statement", "name"]][1:].tolist(), start=1)
        return {at: -start or self.name_at(name) for at, (start, name) in declared if start <= 0}

    def global_place(self, wanted: str, kind: Type) -> int | None:
        """The cell of one of the game's own globals, if it has that one."""
        for its_kind, place, name in self.global_definitions.tolist():
            if its_kind & _TYPE_BITS == kind and self.name_at(name) == wanted:
                return int(place) if place < len(self.cells) else None
        return None


def read_progs(data: bytes, name: str) -> Progs:
    """A checked program. Unknown opcodes and builtins are errors only if they are reached."""
    header = Cursor(data, name).record(HEADER, "header")
    _check_kind(int(header["version"]), int(header["crc"]), name)
    parts = {}
    for part, (dtype, limit) in PARTS.items():
        (offset, count), what = header[part], part.replace("_", " ")
        count = checked_count(count, limit, name, f"number of {what}", least=0)
        parts[part] = Cursor(data, name, offset).array(dtype, (count,), what)
    checked_count(len(parts["cells"]), MAX_GLOBALS, name, "number of globals", SYSTEM_GLOBALS)
    progs = Progs(
        name,
        strings=parts.pop("strings").tobytes(),
        width=checked_count(header["width"], MAX_FIELDS, name, "entity size", SYSTEM_FIELDS),
        checksum=hashlib.sha256(data).hexdigest(),
        **parts,
    )
    _check_statements(progs)
    _check_functions(progs)
    return progs


def _check_kind(version: int, crc: int, name: str) -> None:
    if version == VERSION + 1:
        raise BadFileError(name, "is version 7, for FTEQW; Foreshock runs Quake's version 6")
    if version != VERSION:
        raise BadFileError(name, f"is not a progs.dat of version {VERSION}")
    if crc != SYSTEM_CRC:
        owner = _OTHER_SYSTEMS.get(crc, "another engine")
        cause = f"its system globals and fields have the CRC {crc}, not Quake's {SYSTEM_CRC}"
        raise BadFileError(name, f"was compiled for {owner}: {cause}")


def _check_statements(progs: Progs) -> None:
    code = progs.statements
    jumps = {"a": code["op"] == Op.GOTO, "b": np.isin(code["op"], (Op.IF, Op.IFNOT))}
    for operand in "abc":
        jumping = jumps.get(operand, np.False_)
        target = np.arange(len(code)) + code[operand].astype(np.int16)
        lost = jumping & ((target < 0) | (target > len(code)))
        _refuse(progs, "statement", lost, "jumps out of the program")
        stray = ~jumping & (code[operand] >= len(progs.cells))
        _refuse(progs, "statement", stray, "names a global that is not there")


def _check_functions(progs: Progs) -> None:
    functions = progs.functions
    first, count = functions["first_local"].astype(np.int64), functions["local_count"]
    given = np.arange(MAX_PARAMETERS) < functions["parameter_count"][:, None]
    sizes = functions["parameter_sizes"] * given
    end = first + np.maximum(count, sizes.sum(axis=1, dtype=np.int64))
    damaged = (first < 0) | (count < 0) | (end > len(progs.cells))
    damaged |= (sizes > VECTOR_CELLS).any(axis=1)
    damaged |= functions["first_statement"] >= len(progs.statements)
    _refuse(progs, "function", damaged & (functions["first_statement"] > 0), "is damaged")


def _refuse(progs: Progs, what: str, faults: Array, cause: str) -> None:
    if faults.any():
        raise BadFileError(progs.name, f"{what} {faults.argmax()} {cause}")
