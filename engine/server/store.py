"""Hands out entity numbers, and takes them back."""

import ctypes
from collections import deque
from typing import Any

from engine.server.fields import ENTITY, Row
from engine.server.space import MAX_ENTITIES, Space

# A removed entity's number: a record that no loop reaches, so acting on it harms nothing.
GRAVE = MAX_ENTITIES - 1
# A number rests before it is used again, or the client would glide the old entity to the new.
REST_SECONDS = 0.5
_BLANK = bytes(ENTITY.itemsize)


class TooManyEntitiesError(RuntimeError):
    """The level is full."""


class Store:
    """The entity records of a level, each also seen as a `Row`."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.rows: list[Any] = []
        self.resting: deque[tuple[float, int]] = deque()  # when each number is free again

    def allocate(self, now: float) -> int:
        """The number of a blank record."""
        if self.resting and self.resting[0][0] <= now:
            number = self.resting.popleft()[1]
        elif len(self.rows) < GRAVE:
            number = len(self.rows)
            self.grow(number + 1)
        else:
            raise TooManyEntitiesError(f"a level holds at most {GRAVE} entities")
        self._blank(number)
        self.rows[number].in_use = True
        return number

    def grow(self, count: int) -> None:
        """Bring the first `count` records into use."""
        for number in range(len(self.rows), count):
            self.rows.append(Row.from_buffer(self.space.entities.data, number * ENTITY.itemsize))
        self.space.counts["entities"] = count

    def free(self, number: int, now: float, *, seen: bool) -> None:
        """Blank a record. One that the client has never `seen` can be used again at once."""
        self._blank(number)
        if seen:
            self.resting.append((now + REST_SECONDS, number))
        else:
            self.resting.appendleft((now, number))

    def _blank(self, number: int) -> None:
        row = self.rows[number]
        listed = row.in_solids  # still true until the list is next rebuilt
        ctypes.memmove(ctypes.addressof(row), _BLANK, len(_BLANK))
        row.in_solids = listed
        row.brush = row.sight_epoch = -1
