"""Owns the machine's `Memory`, grows it, and gives Python quick views of it."""

import ctypes
from typing import Any

import numpy as np

from engine.formats.charset import decode_game_text, encode_game_text
from engine.formats.progs import STATEMENT, VECTOR_CELLS, Progs
from engine.jit import Array
from engine.quakec.heap import Heap
from engine.quakec.memory import FRAME, REGISTERS, Memory, QuakeCError, tamed, truncated
from engine.values.vec import Vec3

MAX_DEPTH, MAX_SAVED_LOCALS = 1024, 1 << 17
_FIRST_ENTITIES = 512
_NO_OPCODE = 0xFFFF


class _Registers(ctypes.Structure):
    _fields_ = tuple((name, ctypes.c_int64) for name in REGISTERS.names or ())


class Storage:
    """`cells` and `numbers` are the globals as integers and as floats; likewise the fields."""

    def __init__(self, progs: Progs, records: Array, bridges: Array) -> None:
        """`records` have the fields `in_use` and `brush`, and `bridges` lead to any others."""
        self.progs, self.width = progs, progs.width
        self.text = bytearray(progs.strings) + b"\0"
        self.first_made = self.text_used = len(self.text)
        self.heap = Heap(self)
        # A function that runs off the program's end meets the extra statement, and a vector
        # in the last global has the extra cells.
        statements = np.append(progs.statements, np.array([(_NO_OPCODE, 0, 0, 0)], STATEMENT))
        cells = np.append(progs.cells, np.zeros(VECTOR_CELLS, np.int32))
        fields = np.zeros(0, np.int32)
        table = records.view(np.int64).reshape(len(records), -1)
        functions = progs.functions.copy()
        functions["first_statement"] = functions["first_statement"].clip(0)  # none is bound yet
        self.memory = Memory(
            statements,
            functions,
            cells,
            cells.view(np.float32),
            fields,
            fields.view(np.float32),
            bridges,
            records["in_use"],
            records["brush"],
            table,
            table.view(np.float64),
            np.frombuffer(self.text, np.uint8),
            np.zeros(MAX_DEPTH, FRAME),
            np.zeros(MAX_SAVED_LOCALS, np.int32),
            np.zeros(1, REGISTERS),
        )
        self.registers: Any = _Registers.from_buffer(self.memory.registers.data)
        self.cells: Any = cells.data
        self.numbers: Any = self.memory.numbers.data
        self._hold_entities(_FIRST_ENTITIES)

    def count_entities(self, count: int) -> None:
        """Make room for the fields of this many, and let QuakeC name them."""
        if count * self.width > len(self.memory.fields):
            self._hold_entities(min(2 * count, len(self.memory.in_use)))
        self.registers.entity_count = count

    def _hold_entities(self, count: int) -> None:
        fields = np.zeros(count * self.width, np.int32)
        fields[: len(self.memory.fields)] = self.memory.fields
        self.memory = self.memory._replace(fields=fields, field_numbers=fields.view(np.float32))
        self.fields: Any = fields.data
        self.field_numbers: Any = self.memory.field_numbers.data

    def number(self, cell: int) -> float:
        """A global float, made finite."""
        return tamed(self.numbers[cell])

    def whole(self, cell: int) -> int:
        return truncated(self.numbers[cell])

    def vector(self, cell: int) -> Vec3:
        return Vec3(*map(tamed, self.numbers[cell : cell + VECTOR_CELLS]))

    def entity(self, entity: int) -> int:
        """The entity that a cell names, if there is one."""
        if not 0 <= entity < self.registers.entity_count:
            raise QuakeCError(f"there is no entity {entity}")
        return entity

    def raw_string(self, string: int) -> bytes:
        """The bytes that a cell stands for."""
        if not 0 <= string < len(self.text):
            raise QuakeCError(f"there is no string {string}")
        return bytes(self.text[string : self.text.index(0, string)])

    def string(self, string: int) -> str:
        """And as text."""
        return decode_game_text(self.raw_string(string).decode("latin-1"))

    def new_string(self, text: str) -> int:
        """A string that lasts as long as the level."""
        return self.append_text(encode_game_text(text) + b"\0")

    def append_text(self, data: bytes) -> int:
        """Add whole strings as they are, and give the place of the first."""
        string = self.text_used
        self.text_used += len(data)
        if self.text_used > len(self.text):
            self.text = self.text + bytes(self.text_used)
            self.memory = self.memory._replace(text=np.frombuffer(self.text, np.uint8))
        self.text[string : self.text_used] = data
        return string
