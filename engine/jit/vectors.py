"""Vector maths for kernels, on plain tuples, which stay in registers."""

import math

from engine.jit import Array, routine
from engine.values.vec import Triple

NOWHERE = (0.0, 0.0, 0.0)
STOP_EPSILON = 0.1  # a clipped velocity's component below this is rounding, not movement


@routine
def triple(array: Array) -> Triple:
    """The three numbers of an array, or of a record's field."""
    return float(array[0]), float(array[1]), float(array[2])


@routine
def store(array: Array, vector: Triple) -> None:
    """The reverse of `triple`."""
    array[0], array[1], array[2] = vector


@routine
def add(a: Triple, b: Triple) -> Triple:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


@routine
def sub(a: Triple, b: Triple) -> Triple:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@routine
def scale(vector: Triple, factor: float) -> Triple:
    return vector[0] * factor, vector[1] * factor, vector[2] * factor


@routine
def advance(point: Triple, direction: Triple, amount: float) -> Triple:
    """`point + direction * amount`."""
    x, y, z = direction
    return point[0] + x * amount, point[1] + y * amount, point[2] + z * amount


@routine
def raised(point: Triple, height: float) -> Triple:
    return point[0], point[1], point[2] + height


@routine
def dot(a: Triple, b: Triple) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@routine
def cross(a: Triple, b: Triple) -> Triple:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@routine
def length(vector: Triple) -> float:
    return math.sqrt(dot(vector, vector))


@routine
def flat_length(vector: Triple) -> float:
    """The length as seen from above."""
    return math.sqrt(vector[0] * vector[0] + vector[1] * vector[1])


@routine
def normalize(vector: Triple) -> Triple:
    """The same direction with length 1. The zero vector stays zero."""
    size = length(vector)
    return scale(vector, 1.0 / size) if size > 0.0 else NOWHERE


@routine
def angle_axes(angles: Triple) -> tuple[Triple, Triple, Triple]:
    """Forward, right and up for pitch (positive is down), yaw and roll in degrees."""
    pitch, yaw, roll = scale(angles, math.pi / 180.0)
    level, east, north = math.cos(pitch), math.cos(yaw), math.sin(yaw)
    forward = (level * east, level * north, -math.sin(pitch))
    right = (north, -east, 0.0)
    if roll != 0.0:
        right = advance(scale(right, math.cos(roll)), cross(forward, right), math.sin(roll))
    return forward, right, cross(right, forward)


@routine
def clip_velocity(velocity: Triple, normal: Triple, overclip: float) -> Triple:
    """Take away the speed along a plane's normal, `overclip` times: 1 slides, 1.5 bounces."""
    x, y, z = advance(velocity, normal, -dot(velocity, normal) * overclip)
    return (
        0.0 if abs(x) < STOP_EPSILON else x,
        0.0 if abs(y) < STOP_EPSILON else y,
        0.0 if abs(z) < STOP_EPSILON else z,
    )
