"""The machine's arrays, and checked ways into them.

QuakeC sees every field as 32-bit cells of `fields`. A server keeps the ones that it acts on
as 64-bit numbers in its own table. A `BRIDGE` joins such a cell to its column there: the cell
is pulled before each read and pushed after each write, so neither side ever sees a stale value,
and nothing is copied for an entity that QuakeC does not look at.
"""

import math
from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np

from engine.formats.progs import FUNCTION, STATEMENT
from engine.jit import Array, Bytes, Ints, Record, array_of, kernel, routine
from engine.quakec.system import Field
from engine.values.entity_numbers import PLAYER, WORLD
from engine.values.vec import Triple

LARGEST = 3.4e38
_INT_RANGE = 2.0**31


class QuakeCError(Exception):
    """Ends the level."""


class NotThereError(QuakeCError):
    """Names a kind of thing. A kernel cannot format text, so its number is left in `culprit`."""

    def __str__(self) -> str:
        return f"there is no {self.args[0]}"


class Crossing(IntEnum):
    """What a cell is on the server's side."""

    PRIVATE = 0  # nothing
    REAL = 1
    WHOLE = 2
    ENTITY = 3
    MODEL = 4  # `model` and `modelindex` together say what is drawn


# A WHOLE outside its bounds counts as 0 on the server's side, but reads back as it was written.
BRIDGE = np.dtype([("crossing", "i4"), ("column", "i4"), ("lowest", "i4"), ("highest", "i4")])
FRAME = np.dtype([("function", "i4"), ("statement", "i4")])  # of the caller
REGISTERS = np.dtype(
    [
        ("statement", "i8"),  # the one being run
        ("function", "i8"),
        ("depth", "i8"),  # frames in use
        ("stack_used", "i8"),  # cells
        ("fuel", "i8"),  # statements that may still run
        ("argument_count", "i8"),
        ("culprit", "i8"),
        ("dice", "i8"),  # the state of `random`, seeded from the level's generator for each call
        ("entity_count", "i8"),
        ("model_count", "i8"),
        ("brush_count", "i8"),
        ("world_locked", "i8"),
    ]
)
Singles = Annotated[Array, array_of(np.float32)]


class Memory(NamedTuple):
    """`numbers` and `field_numbers` are the arrays before them, seen as floats."""

    statements: Annotated[Array, array_of(STATEMENT)]
    functions: Annotated[Array, array_of(FUNCTION)]  # a first statement below 0 names a native
    cells: Ints  # the globals
    numbers: Singles
    fields: Ints  # as many cells for each entity as there are bridges
    field_numbers: Singles
    bridges: Annotated[Array, array_of(BRIDGE)]
    in_use: Annotated[Array, array_of(np.bool_, strided=True)]
    brushes: Annotated[Array, array_of(np.int32, strided=True)]
    wholes: Annotated[Array, array_of(np.int64, 2)]  # the server's table, a row for each entity
    reals: Annotated[Array, array_of(np.float64, 2)]
    text: Bytes  # ends with a NUL
    frames: Annotated[Array, array_of(FRAME)]
    stack: Ints  # what the locals of the running functions held before
    registers: Annotated[Array, array_of(REGISTERS)]


@routine
def tamed(value: float) -> float:
    """A number that is safe to give to the rest of the engine."""
    if -LARGEST <= value <= LARGEST:
        return float(value)
    return 0.0 if math.isnan(value) else math.copysign(LARGEST, value)


@routine
def truncated(value: float) -> int:
    """A float as a 32-bit integer, the way that x86 converts it."""
    return int(value) if abs(value) < _INT_RANGE else int(-_INT_RANGE)


@routine
def vector_at(numbers: Array, at: int) -> Triple:
    return numbers[at], numbers[at + 1], numbers[at + 2]


@routine
def put_vector(numbers: Array, at: int, vector: Triple) -> None:
    numbers[at], numbers[at + 1], numbers[at + 2] = vector


@routine(forceinline=True)
def checked_entity(registers: Record, number: int) -> int:
    if not 0 <= number < registers.entity_count:
        registers.culprit = number
        raise NotThereError("entity")
    return int(number)


@routine(forceinline=True)
def checked_field(registers: Record, width: int, field: int, size: int) -> int:
    if not 0 <= field <= width - size:
        registers.culprit = field
        raise NotThereError("field")
    return int(field)


@routine
def checked_string(registers: Record, text: Array, string: int) -> int:
    if not 0 <= string < len(text):
        registers.culprit = string
        raise NotThereError("string")
    return int(string)


@routine
def text_order(registers: Record, text: Array, one: int, other: int) -> int:
    """As C's strcmp: 0 for strings that are spelled alike, as the null and the empty one are."""
    here, there = checked_string(registers, text, one), checked_string(registers, text, other)
    while text[here] == text[there] and text[here] != 0:
        here, there = here + 1, there + 1
        registers.fuel -= here % 64 == 0  # or a loop over a huge string would run for hours
    return int(np.int64(text[here]) - np.int64(text[there]))


@kernel
def pull(memory: Memory, entity: int, first: int, size: int) -> None:
    """Bring cells of an entity up to date. Those of a removed one are QuakeC's alone."""
    if not memory.in_use[entity]:
        return
    for field in range(first, first + size):
        bridge, at = memory.bridges[field], entity * len(memory.bridges) + field
        if bridge.crossing == Crossing.REAL:
            memory.field_numbers[at] = memory.reals[entity, bridge.column]
        elif bridge.crossing == Crossing.ENTITY:
            memory.fields[at] = memory.wholes[entity, bridge.column]
        elif bridge.crossing == Crossing.WHOLE:
            theirs = memory.wholes[entity, bridge.column]
            if theirs != _bounded(bridge, memory.field_numbers[at]):
                memory.field_numbers[at] = theirs


@kernel
def push(memory: Memory, entity: int, first: int, size: int) -> None:
    """Pass cells that were written to the server, which trusts its numbers to be in range."""
    if not memory.in_use[entity]:
        return
    registers, base = memory.registers[0], entity * len(memory.bridges)
    for field in range(first, first + size):
        bridge, at = memory.bridges[field], base + field
        if bridge.crossing == Crossing.REAL:
            memory.reals[entity, bridge.column] = tamed(memory.field_numbers[at])
        elif bridge.crossing == Crossing.ENTITY:
            memory.wholes[entity, bridge.column] = checked_entity(registers, memory.fields[at])
        elif bridge.crossing == Crossing.WHOLE:
            memory.wholes[entity, bridge.column] = _bounded(bridge, memory.field_numbers[at])
        elif bridge.crossing == Crossing.MODEL and entity != WORLD:
            index = truncated(memory.field_numbers[base + Field.MODELINDEX.value])
            name = checked_string(registers, memory.text, memory.fields[base + Field.MODEL.value])
            # An item that has been taken is hidden by clearing its `model` alone.
            shown = memory.text[name] != 0 or entity == PLAYER
            is_known = 0 < index < registers.model_count
            memory.wholes[entity, bridge.column] = index if shown and is_known else 0
            memory.brushes[entity] = index - 1 if 1 < index <= registers.brush_count else -1


@routine
def _bounded(bridge: Record, value: float) -> int:
    whole = truncated(value)
    return whole if bridge.lowest <= whole <= bridge.highest else 0
