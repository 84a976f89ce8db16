"""The geometry of looking through two windows: convex polygons and the planes between them."""

import math

import numpy as np

from engine.jit import Array, Record, routine
from engine.jit.vectors import advance, cross, dot, length, scale, store, sub, triple
from engine.values.vec import Triple
from tools.compiler.vis.gates import MAX_CORNERS, ON_PLANE

# The part of a gate that is still in use.
WINDOW = np.dtype([("count", "i8"), ("corners", "f8", (MAX_CORNERS, 3))], align=True)
# Planes, as normal and distance, that have all lines through two windows in front of them.
BEAM = np.dtype([("count", "i8"), ("planes", "f8", (2 * MAX_CORNERS + 1, 4))], align=True)


@routine
def fill_window(window: Record, corners: Array, first: int, end: int) -> None:
    """Make the window a copy of `corners[first:end]`."""
    window.count = end - first
    for corner in range(first, end):
        store(window.corners[corner - first], triple(corners[corner]))


@routine
def add_plane(beam: Record, normal: Triple, dist: float) -> None:
    """Narrow the beam to the front of a plane."""
    store(beam.planes[beam.count], normal)
    beam.planes[beam.count, 3] = dist
    beam.count += 1


@routine
def add_planes_between(
    beam: Record, far: Record, far_way: Triple, near: Record, near_way: Triple, forwards: float
) -> None:
    """Narrow the beam to what `far` sees through `near`.

    The ways are their gates' normals. `forwards` is 1 if those lead from far to near, else -1.
    """
    _add_tangents(beam, far, far_way, forwards, near, 1.0)
    _add_tangents(beam, near, near_way, -forwards, far, -1.0)


@routine
def _add_tangents(
    beam: Record, hinges: Record, way: Triple, towards: float, other: Record, side: float
) -> None:
    """Swing a plane about each edge of `hinges`, away from that window, until it meets `other`.

    `way * towards` points at the other window, which ends up on the planes' `side`.
    """
    up = scale(way, towards)
    previous = triple(hinges.corners[hinges.count - 1])
    for corner in range(hinges.count):
        hinge = triple(hinges.corners[corner])
        outward = cross(sub(hinge, previous), way)
        previous = hinge
        edge = length(outward)
        if edge < ON_PLANE:
            continue
        outward = scale(outward, 1 / edge)
        across, height = _first_met(other, hinge, outward, up)
        if height > ON_PLANE:
            size = side / math.sqrt(across * across + height * height)
            normal = advance(scale(outward, height * size), up, -across * size)
            add_plane(beam, normal, dot(normal, hinge))


@routine(forceinline=True)
def _first_met(window: Record, hinge: Triple, outward: Triple, up: Triple) -> tuple[float, float]:
    """Of the window's corners, seen end-on from a hinge, the one that leans furthest inward."""
    best_across, best_height = 1.0, 0.0
    for corner in range(window.count):
        offset = sub(window.corners[corner], hinge)
        across, height = dot(offset, outward), dot(offset, up)
        if height <= ON_PLANE:
            if across < -ON_PLANE:  # it touches the hinged window itself: no plane parts them
                return 0.0, 0.0
        elif across * best_height < best_across * height:
            best_across, best_height = across, height
    return best_across, best_height


@routine
def clip_to_beam(window: Record, gate: Record, beam: Record, spare: Record) -> bool:
    """Cut away what is outside the beam from a part of `gate`; return whether any is left."""
    for index in range(beam.count):
        normal, dist = triple(beam.planes[index]), beam.planes[index, 3]
        if dot(normal, gate.centre) - dist > gate.radius:
            continue
        in_front = behind = False
        for corner in range(window.count):
            height = dot(normal, window.corners[corner]) - dist
            in_front |= height > ON_PLANE
            behind |= height < -ON_PLANE
        if not in_front:
            return False
        if behind:
            _cut(window, normal, dist, spare)
    return True


@routine
def _cut(window: Record, normal: Triple, dist: float, spare: Record) -> None:
    count = 0
    last = triple(window.corners[window.count - 1])
    last_height = dot(normal, last) - dist
    for corner in range(window.count):
        if count > MAX_CORNERS - 2:  # left whole, it shows too much, which is safe
            return
        point = triple(window.corners[corner])
        height = dot(normal, point) - dist
        if min(height, last_height) < -ON_PLANE and max(height, last_height) > ON_PLANE:
            share = last_height / (last_height - height)
            store(spare.corners[count], advance(last, sub(point, last), share))
            count += 1
        if height >= -ON_PLANE:
            store(spare.corners[count], point)
            count += 1
        last, last_height = point, height
    fill_window(window, spare.corners, 0, count)


@routine
def misses(beam: Record, gate: Record, points: Array) -> bool:
    """Whether one of the beam's planes has the whole gate behind it."""
    for index in range(beam.count):
        normal, dist = triple(beam.planes[index]), beam.planes[index, 3] + ON_PLANE
        height = dot(normal, gate.centre) - dist
        if height > 0:
            continue
        if height < -gate.radius:
            return True
        corner = gate.first_point
        while corner < gate.end_point and dot(normal, points[corner]) <= dist:
            corner += 1
        if corner == gate.end_point:
            return True
    return False
