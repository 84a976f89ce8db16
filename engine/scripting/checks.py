"""What scripts give the engine is checked on the spot, while an error still has their line.

Messages are encoded at the end of the tick, where a wrong value would take the game down.
"""

import math
import struct
from typing import TypeVar

from engine.protocol.codec import Message, encode
from engine.server.library import Status
from engine.values.vec import Triple, Vec3

Kind = TypeVar("Kind", bound=Message)


def point(value: Triple) -> Vec3:
    x, y, z = value
    return Vec3(float(x), float(y), float(z))


def sendable(message: Kind) -> Kind:
    """For the rarer messages, since it encodes them once more."""
    try:
        encode(message)
    except (TypeError, ValueError, AttributeError, IndexError, struct.error) as error:
        raise TypeError(f"a value is of the wrong kind in {message}") from error
    return message


def check_status(status: Status) -> None:
    for name, value in status._asdict().items():
        if name == "weapon_model":
            is_right = isinstance(value, str)
        else:
            numbers = value if name == "punch" else (value,)
            is_right = all(
                isinstance(each, (int, float)) and math.isfinite(each) for each in numbers
            )
        if not is_right:
            raise TypeError(f"the player's status cannot have {value!r} as its {name}")
