"""The strings that a game makes as it runs, in blocks that are used again."""

from collections import defaultdict, deque
from typing import Protocol

from engine.quakec.memory import QuakeCError

TEMPORARIES = 256  # the result of ftos or strcat lasts until this many more have been made
LONGEST_STRING = 4095
MAX_TEXT_BYTES = 1 << 25
_SMALLEST_BLOCK = 16


class StringStorage(Protocol):
    """What a heap needs of the `Storage` that holds it."""

    text: bytearray
    first_made: int
    text_used: int

    def raw_string(self, string: int) -> bytes: ...
    def append_text(self, data: bytes) -> int: ...


class Heap:
    """A block's size follows from the length of its string, so none is recorded."""

    def __init__(self, storage: StringStorage) -> None:
        self._storage = storage
        self._temporaries: deque[int] = deque()
        self._zoned: set[int] = set()
        self._spare = defaultdict[int, list[int]](list)  # by size

    def temporary(self, data: bytes) -> int:
        if len(self._temporaries) >= TEMPORARIES:
            self._free(self._temporaries.popleft())
        self._temporaries.append(string := self._allocate(data))
        return string

    def zone(self, data: bytes) -> int:
        """A string that lasts until `unzone`."""
        self._zoned.add(string := self._allocate(data))
        return string

    def unzone(self, string: int) -> None:
        """One that was not zoned is left alone."""
        if string in self._zoned:
            self._zoned.remove(string)
            self._free(string)

    def save(self) -> list[list[int]]:
        spare = [string for _, blocks in sorted(self._spare.items()) for string in blocks]
        return [list(self._temporaries), sorted(self._zoned), spare]

    def restore(self, saved: list[list[int]]) -> None:
        temporaries, zoned, spare = (map(int, strings) for strings in saved)
        self._temporaries, self._zoned = deque(temporaries), set(zoned)
        for string in spare:
            self._free(string)

    def _allocate(self, data: bytes) -> int:
        storage, data = self._storage, data[:LONGEST_STRING].partition(b"\0")[0]
        block = data.ljust(_block_size(len(data)), b"\0")
        if spare := self._spare[len(block)]:
            string = spare.pop()
            storage.text[string : string + len(block)] = block
            return string
        if storage.text_used > MAX_TEXT_BYTES:
            raise QuakeCError("there is no room for more strings; is a strunzone missing?")
        return storage.append_text(block)

    def _free(self, string: int) -> None:
        storage = self._storage
        if storage.first_made <= string < storage.text_used:  # a save may name any place
            size = _block_size(len(storage.raw_string(string)))
            if string + size <= storage.text_used:
                self._spare[size].append(string)


def _block_size(length: int) -> int:
    return max(1 << length.bit_length(), _SMALLEST_BLOCK)
