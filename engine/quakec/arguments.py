"""The arguments of the builtin that is being called, checked and as Python's values."""

from engine.formats.progs import VECTOR_CELLS
from engine.quakec.memory import truncated
from engine.quakec.storage import Storage
from engine.quakec.system import Global
from engine.values.vec import Vec3

_FIRST = Global.ARGUMENT0.value
_LONGEST_TEXT = 4096


class Arguments:
    """They are counted from 0. Numbers come out finite."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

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
        return truncated(self._storage.numbers[_FIRST + index * VECTOR_CELLS])

    def vector(self, index: int) -> Vec3:
        return self._storage.vector(_FIRST + index * VECTOR_CELLS)

    def string(self, index: int) -> str:
        text = self._storage.string(self.cell(index))
        self._storage.registers.fuel -= len(text)  # so a runaway cannot fill the memory
        return text[:_LONGEST_TEXT]

    def text(self, first: int) -> str:
        """All the arguments from this one on: games declare centerprint with up to seven."""
        return "".join(map(self.string, range(first, self._storage.registers.argument_count)))

    def return_text(self, text: str) -> None:
        self._storage.cells[Global.RETURN] = self._storage.temporary_string(text)
