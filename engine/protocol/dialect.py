"""The protocol versions, which differ in the width of indices, coordinates and angles."""

import math
from typing import NamedTuple

import numpy as np

from engine.jit import routine
from engine.system.errors import UserError

# How a real number travels: its size in bytes, and the value of one step.
Coding = tuple[int, float]
IEEE = 0.0  # in place of a step: the four bytes are a float
LARGEST = 1e8  # beyond this, or not a number at all, a value travels as 0
_OPAQUE_STEPS = 254


class ProtocolError(UserError):
    """Bytes that are not a message."""


class Protocol(NamedTuple):
    """One way of spelling the messages."""

    version: int
    flags: int = 0  # only version 999 has any
    coord: Coding = (2, 1 / 8)
    angle: Coding = (1, 360 / 256)

    @property
    def wide(self) -> bool:
        """Whether models, frames, sounds and ammunition can pass 255."""
        return self.version != 15


NETQUAKE = Protocol(15)
FITZQUAKE = Protocol(666)
LONG_COORDS = Protocol(16, coord=(4, 1 / 8))
RMQ_VERSION = 999
RMQ_FLOAT_COORDS = 16
# In order of precedence.
_RMQ_COORDS = {RMQ_FLOAT_COORDS: (4, IEEE), 128: (4, 1 / 16), 8: (3, 1 / 255)}
_RMQ_ANGLES = {4: (4, IEEE), 2: (2, 360 / 65536)}


def protocol_for(version: int, flags: int = 0) -> Protocol:
    """The protocol that a server announced."""
    if version == RMQ_VERSION:
        coord = next((way for bit, way in _RMQ_COORDS.items() if flags & bit), NETQUAKE.coord)
        angle = next((way for bit, way in _RMQ_ANGLES.items() if flags & bit), NETQUAKE.angle)
        return Protocol(version, flags, coord, angle)
    for known in (NETQUAKE, FITZQUAKE, LONG_COORDS):
        if known.version == version:
            return known
    raise ProtocolError(f"uses protocol {version}; Foreshock knows 15, 16, 666 and 999")


@routine
def quantise(value: float, coding: Coding) -> int:
    """The unsigned integer whose little-endian bytes stand for `value`."""
    size, step = coding
    if not abs(value) < LARGEST:
        return 0
    if step == IEEE:
        return int(np.float32(value).view(np.uint32))
    if size == 3:  # a whole part of two bytes, then a fraction
        whole = math.floor(value)
        return (whole & 0xFFFF) | (math.floor((value - whole) / step + 0.5) << 16)
    return math.floor(value / step + 0.5) & ((1 << 8 * size) - 1)


@routine
def restore(bits: int, coding: Coding) -> float:
    """The inverse of `quantise`."""
    size, step = coding
    if step == IEEE:
        value = float(np.uint32(bits).view(np.float32))
        return value if abs(value) < LARGEST else 0.0
    if size == 3:
        return ((bits & 0xFFFF) ^ 0x8000) - 0x8000 + (bits >> 16) * step
    sign = 1 << 8 * size - 1
    return ((bits ^ sign) - sign) * step


@routine
def quantise_alpha(alpha: float) -> int:
    """Alpha 0 means that none was set, and keeps a byte of its own."""
    if not abs(alpha) > 0:
        return 0
    return 1 + int(min(max(alpha, 0.0), 1.0) * _OPAQUE_STEPS + 0.5)


@routine
def restore_alpha(byte: int) -> float:
    """The inverse of `quantise_alpha`. Invisible comes back just above "none was set"."""
    return max(byte - 1, 0.01) / _OPAQUE_STEPS if byte else 0.0
