"""The vector that Python code uses: immutable, and cheap enough for every think."""

from __future__ import annotations

import math
from typing import NamedTuple

Triple = tuple[float, float, float]

_new = tuple.__new__  # skips NamedTuple's Python-level constructor


class Vec3(NamedTuple):
    """A point or direction in Quake units, z up; or pitch, yaw and roll in degrees."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def __add__(self, other: Triple) -> Vec3:  # type: ignore[override]
        return _new(Vec3, (self[0] + other[0], self[1] + other[1], self[2] + other[2]))

    def __sub__(self, other: Triple) -> Vec3:
        return _new(Vec3, (self[0] - other[0], self[1] - other[1], self[2] - other[2]))

    def __mul__(self, factor: float) -> Vec3:  # type: ignore[override]
        return _new(Vec3, (self[0] * factor, self[1] * factor, self[2] * factor))

    def __rmul__(self, factor: float) -> Vec3:  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> Vec3:
        return _new(Vec3, (self[0] / divisor, self[1] / divisor, self[2] / divisor))

    def __neg__(self) -> Vec3:
        return _new(Vec3, (-self[0], -self[1], -self[2]))

    def __bool__(self) -> bool:
        return bool(self[0] or self[1] or self[2])

    def __str__(self) -> str:
        return f"{self[0]:g} {self[1]:g} {self[2]:g}"

    @property
    def length(self) -> float:
        """The distance from the origin."""
        return math.hypot(*self)

    @property
    def yaw(self) -> float:
        """The compass heading of this direction, from 0 (+x) through 90 (+y) to 360."""
        return math.degrees(math.atan2(self[1], self[0])) % 360

    def dot(self, other: Triple) -> float:
        """The dot product."""
        return self[0] * other[0] + self[1] * other[1] + self[2] * other[2]

    def cross(self, other: Triple) -> Vec3:
        """The cross product."""
        (x, y, z), (a, b, c) = self, other
        return Vec3(y * c - z * b, z * a - x * c, x * b - y * a)

    def normalized(self) -> Vec3:
        """The same direction with length 1. The zero vector stays zero."""
        length = math.hypot(*self)
        return self / length if length else self

    def with_z(self, z: float) -> Vec3:
        """The same x and y at another height."""
        return _new(Vec3, (self[0], self[1], z))

    def to_angles(self) -> Vec3:
        """The angles that point a model this way. A model's positive pitch is up."""
        pitch = math.degrees(math.atan2(self[2], math.hypot(self[0], self[1])))
        return Vec3(pitch, self.yaw, 0.0)

    def axes(self) -> tuple[Vec3, Vec3, Vec3]:
        """Forward, right and up for these view angles. A view's positive pitch is down."""
        pitch, yaw, roll = map(math.radians, self)
        level, rise, east, north = math.cos(pitch), -math.sin(pitch), math.cos(yaw), math.sin(yaw)
        x, y = level * east, level * north
        forward, right = _new(Vec3, (x, y, rise)), _new(Vec3, (north, -east, 0.0))
        up = _new(Vec3, (-east * rise, -north * rise, north * y + east * x))
        if roll:
            keep, lean = math.cos(roll), math.sin(roll)
            right, up = right * keep - up * lean, up * keep + right * lean
        return forward, right, up


ZERO = Vec3()
