"""Reading little-endian records from bytes that may be cut short or lie about their counts."""

import math
from typing import Any

import numpy as np
import numpy.typing as npt

from engine.jit import Array
from engine.system.errors import BadFileError

# Tools that shrink files let several records share one part. Without a limit on that, a file of
# a few kilobytes could describe a tree or a mesh of any size.
MAX_SHARING = 16


class Cursor:
    """A position in a file. Nothing is allocated until the file is known to hold it."""

    def __init__(self, data: bytes, name: str, offset: int = 0) -> None:
        self.data = data
        self.name = name
        self.offset = offset

    def array(self, dtype: npt.DTypeLike, shape: tuple[int, ...], what: str) -> Array:
        """A read-only view of the next items."""
        shape = tuple(map(int, shape))
        if min(shape) < 0:
            raise BadFileError(self.name, f"gives a negative size for its {what}")
        count, start = math.prod(shape), int(self.offset)
        self.offset = start + count * np.dtype(dtype).itemsize
        if start < 0 or self.offset > len(self.data):
            raise BadFileError(self.name, f"is cut short or damaged: no room for its {what}")
        return np.frombuffer(self.data, dtype, count, start).reshape(shape)

    def record(self, dtype: npt.DTypeLike, what: str) -> Any:
        """The next item."""
        return self.array(dtype, (1,), what)[0]

    def integer(self, what: str) -> int:
        """The next 32-bit signed number."""
        return int(self.record("<i4", what))


def checked_count(value: int, limit: int, name: str, what: str, least: int = 1) -> int:
    """A count or size from a header, refused if it is outside our limits."""
    if not least <= value <= limit:
        raise BadFileError(name, f"its {what} is {value}; it must be from {least} to {limit}")
    return int(value)


def decode_text(field: bytes) -> str:
    """The Latin-1 text before the first NUL. Tools leave rubbish after it."""
    return field.partition(b"\0")[0].decode("latin-1")
