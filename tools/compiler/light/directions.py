"""Even, repeatable spreads of directions: spirals that turn by the golden angle."""

import math
from collections.abc import Iterable

from engine.values.vec import Vec3

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def sphere(count: int) -> list[Vec3]:
    """All around."""
    return _spiral(math.acos(1 - 2 * share) for share in _shares(count))


def dome(degrees: float, count: int) -> list[Vec3]:
    """Up to an angle from +z, with as many at each angle: so they are densest overhead."""
    return _spiral(math.radians(degrees) * share for share in _shares(count))


def diffuse(count: int) -> list[Vec3]:
    """Above the xy plane, each standing for as much of what a matt floor receives."""
    return _spiral(math.asin(math.sqrt(share)) for share in _shares(count))


def cone_of(axis: Vec3, degrees: float, count: int) -> list[Vec3]:
    """Up to an angle from `axis`, as the disc of a large sun."""
    angles = axis.to_angles()
    _, right, up = Vec3(-angles.x, angles.y, 0.0).axes()
    ways = _spiral(math.radians(degrees) * math.sqrt(share) for share in _shares(count))
    return [right * way.x + up * way.y + axis * way.z for way in ways]


def _shares(count: int) -> list[float]:
    return [(number + 0.5) / count for number in range(count)]


def _spiral(tilts: Iterable[float]) -> list[Vec3]:
    ways = []
    for number, tilt in enumerate(tilts):
        turn, radius = number * _GOLDEN_ANGLE, math.sin(tilt)
        ways.append(Vec3(radius * math.cos(turn), radius * math.sin(turn), math.cos(tilt)))
    return ways
