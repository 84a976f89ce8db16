"""The arguments of the builtin that is being called, checked and as Python's values."""

from engine.formats.charset import decode_game_text, encode_game_text
from engine.formats.progs import VECTOR_CELLS
from engine.quakec.heap import LONGEST_STRING
from engine.quakec.storage import Storage
from engine.quakec.system import Global
from engine.values.vec import Vec3

_FIRST = Global.ARGUMENT0.value


class Arguments:
    """They are counted from 0. Numbers come out finite."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    @property
    def count(self) -> int:
        return int(self._storage.registers.argument_count)

    def cell(self, index: int) -> int:
        return int(self._storage.cells[_FIRST + index * VECTOR_CELLS])

    def entity(self, index: int) -> int:
        return self._storage.entity(self.cell(index))

    def own_entity(self) -> int:
        """QuakeC's `self`."""
        return self._storage.entity(self._storage.cells[Global.SELF])

    def number(self, index: int) -> float:
        return self._storage.number(_FIRST + index * VECTOR_CELLS)

    def whole(self, index: int) -> int:
        return self._storage.whole(_FIRST + index * VECTOR_CELLS)

    def vector(self, index: int) -> Vec3:
        return self._storage.vector(_FIRST + index * VECTOR_CELLS)

    def raw(self, index: int) -> bytes:
        data = self._storage.raw_string(self.cell(index))
        self._storage.registers.fuel -= len(data)  # so a runaway cannot fill the memory
        return data[:LONGEST_STRING]

    def string(self, index: int) -> str:
        return decode_game_text(self.raw(index).decode("latin-1"))

    def strings(self, first: int) -> list[str]:
        """All the arguments from this one on: games declare centerprint with up to seven."""
        return [self.string(index) for index in range(first, self.count)]

    def text(self, first: int) -> str:
        return "".join(self.strings(first))

    def raw_text(self, first: int) -> bytes:
        return b"".join(map(self.raw, range(first, self.count)))

    def return_number(self, number: float) -> None:
        self._storage.numbers[Global.RETURN] = number

    def return_raw(self, data: bytes) -> None:
        self._storage.cells[Global.RETURN] = self._storage.heap.temporary(data)

    def return_text(self, text: str) -> None:
        self.return_raw(encode_game_text(text))
