"""Coloured light for a map.

"QLIT"  version i32 = 1  then red, green and blue bytes for each of the map's light samples
"""

import numpy as np

from engine.jit import Array
from engine.system.errors import BadFileError

MAGIC = b"QLIT"
HEADER = MAGIC + (1).to_bytes(4, "little")


def read_lit(data: bytes, name: str, samples: int | None = None) -> Array:
    """The colours, shaped (samples, 3). `samples` is how many the map has, where that is known."""
    if not data.startswith(HEADER):
        raise BadFileError(name, "is not a version 1 .lit file")
    count, spare = divmod(len(data) - len(HEADER), 3)
    if samples is not None and count != samples:
        raise BadFileError(name, f"has {count} light samples but the map has {samples}")
    if spare:
        raise BadFileError(name, "ends in the middle of a light sample")
    return np.frombuffer(data, np.uint8, offset=len(HEADER)).reshape(-1, 3).copy()
