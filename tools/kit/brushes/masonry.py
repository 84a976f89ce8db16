"""Arches, columns and mouldings. An arch stands on the origin and is walked through along x."""

import itertools
import math

from engine.values.vec import Vec3
from tools.kit.brushes.brush import Brush
from tools.kit.brushes.looks import Faces, Look, Skin, trim
from tools.kit.brushes.shapes import Outline, Point, box, extrude, hull, lathe


def arch_outline(width: float, spring: float, point: float = 0, steps: int = 3) -> list[Point]:
    """An opening in y and z, from one foot over to the other; `extrude` it as air or a cutter.

    It starts to curve at the height `spring`, in `steps` faces a side. With `point` at 0 it is a
    half circle, and at 1 a tall lancet.
    """
    half = width / 2
    radius = half * (1 + point)
    sweep = math.acos(half * point / radius)
    angles = [sweep * step / steps for step in range(steps + 1)]
    curve = [(radius * math.cos(a) - half * point, spring + radius * math.sin(a)) for a in angles]
    side: list[Point] = [(half, 0), *((round(y), round(z)) for y, z in curve)]
    return list(dict.fromkeys(side + [(-y, z) for y, z in side[::-1]]))


def arch(
    outline: Outline, back: float, front: float, thickness: float, texture: str
) -> list[Brush]:
    """A frame round an `arch_outline`, with a trim texture running along it."""
    outer = offset(outline, -thickness, closed=False)
    stones = []
    for i in range(len(outline) - 1):
        (y0, z0), (y1, z1) = outline[i], outline[i + 1]
        quad = [outline[i], outline[i + 1], outer[i + 1], outer[i]]
        stones.append(extrude(quad, back, front, trim(texture, along=(0, y1 - y0, z1 - z0))))
    return stones


def spandrels(outline: Outline, back: float, front: float, top: float, look: Look) -> list[Brush]:
    """The wall above an `arch_outline`, up to `top`."""
    return [
        extrude(list(dict.fromkeys([a, b, (b[0], top), (a[0], top)])), back, front, look)
        for a, b in itertools.pairwise(outline)
        if a[0] != b[0]
    ]


def offset(path: Outline, distance: float, closed: bool = True) -> list[Point]:
    """The path moved to its left, with mitred corners, on whole units."""
    points = [Vec3(x, y, 0) for x, y in path]
    lefts = [
        Vec3(0, 0, 1).cross(b - a).normalized() for a, b in itertools.pairwise([*points, points[0]])
    ]
    before = [lefts[-1], *lefts[:-1]]
    if not closed:
        before[0], lefts[-1] = lefts[0], lefts[-2]
    mitres = [(a + b) / (1 + a.dot(b)) for a, b in zip(before, lefts, strict=True)]
    moved = [point + mitre * distance for point, mitre in zip(points, mitres, strict=True)]
    return [(round(point.x), round(point.y)) for point in moved]


def moulding(path: Outline, profile: Outline, look: Look, closed: bool = True) -> list[Brush]:
    """A skirting, cornice or kerb along a path, mitred at its corners.

    The profile is a convex outline of (distance to the path's left, z); left of an anticlockwise
    outline is inside it. `carve` the result where doorways cross it.
    """
    rails = [[(x, y, z) for x, y in offset(path, left, closed)] for left, z in profile]
    return [
        hull([rail[end] for rail in rails for end in (i - 1, i)], look)
        for i in range(0 if closed else 1, len(path))
    ]


def band(depth: float, bottom: float, top: float, splay: float = 0) -> list[Point]:
    """A profile for `moulding`, `depth` deep at the bottom and `splay` deeper at the top."""
    return [(0, bottom), (depth, bottom), (depth + splay, top), (0, top)]


def column(
    centre: Point,
    bottom: float,
    top: float,
    radius: float,
    shaft: str = "temple_column",
    ends: str = "temple_step",
    plain: str = "temple_smooth",
) -> list[Brush]:
    """An eight-sided shaft, with a flared base and capital on square blocks."""
    (x, y), wide = centre, radius + 8
    blocks = [
        box((x - wide, y - wide, z), (x + wide, y + wide, z + 16), Faces(trim(ends), plain, plain))
        for z in (bottom, top - 16)
    ]
    return [
        *blocks,
        *lathe(centre, [(radius + 6, bottom + 16), (radius, bottom + 24)], plain),
        *lathe(centre, [(radius, bottom + 24), (radius, top - 32)], Skin(shaft)),
        *lathe(centre, [(radius, top - 32), (wide, top - 16)], plain),
    ]
