"""Coloured light for a map.

"QLIT"  version i32 = 1  then red, green and blue bytes for each of the map's light samples

A map may hold the same in a BSPX lump: RGBLIGHTING has those bytes, and LIGHTING_E5BGR9 a u32 for
each sample, with 9 bits each of red, green and blue from the lowest up, and 5 of a shared exponent.
"""

import numpy as np

from engine.jit import Array
from engine.system.errors import BadFileError

MAGIC = b"QLIT"
HEADER = MAGIC + (1).to_bytes(4, "little")
LIGHT_LUMPS = {"RGBLIGHTING": 3, "LIGHTING_E5BGR9": 4}  # and the bytes in a sample
_EXPONENT_BIAS = 17  # a value of 1 is the sample 128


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


def read_light_lump(lump: str, data: bytes, name: str, samples: int | None) -> Array:
    """One of the LIGHT_LUMPS, as `read_lit` gives a file."""
    count, spare = divmod(len(data), LIGHT_LUMPS[lump])
    if spare or samples not in (None, count):
        raise BadFileError(name, f"its {lump} does not fit its light")
    if lump == "RGBLIGHTING":
        return np.frombuffer(data, np.uint8).reshape(-1, 3).copy()
    words = np.frombuffer(data, "<u4").astype(np.int64)[:, None]
    colours: Array = (words >> (0, 9, 18) & 511) * 2.0 ** ((words >> 27) - _EXPONENT_BIAS)
    return colours.round().clip(0, 255).astype(np.uint8)
