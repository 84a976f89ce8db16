"""Joins neighbouring polygons of one surface, wherever the result is still convex."""

import math

import numpy as np

from engine.jit import Array, kernel, routine
from tools.compiler.arrays import Indices, Table, starts_of
from tools.compiler.geometry.boxes import boxes_touch
from tools.compiler.geometry.planes import Plane, plane_at
from tools.compiler.geometry.polygons import (
    NOTHING,
    Polygons,
    append_copy,
    begin_polygon,
    end_polygon,
    filled,
    measure,
)

_SLACK = 1e-3  # between corners that count as one, and off a line that counts as straight


def merged(polygons: Polygons, surfaces: Array, planes: Array) -> Polygons:
    """Merge polygons that have the same surface number. `planes` has a row for each tag."""
    ordered = polygons.select(np.argsort(surfaces, kind="stable"))
    starts = starts_of(np.bincount(surfaces))

    def fill(work: Polygons, out: Polygons) -> None:
        room = len(work.tags)
        _merge(ordered, starts, planes, np.empty(room, np.int64), np.empty((room, 6)), work, out)

    return filled(3 * polygons.total, fill)


@kernel
def _merge(
    polygons: Polygons,
    starts: Indices,
    planes: Table,
    kept: Indices,
    boxes: Table,
    work: Polygons,
    out: Polygons,
) -> None:
    for surface in range(len(starts) - 1):
        work.used[0] = count = 0
        for polygon in range(starts[surface], starts[surface + 1]):
            plane = plane_at(planes, polygons.tags[polygon])
            grown = append_copy(work, polygons, polygon)
            _measure_loosely(work, grown, boxes)
            turn = count
            while turn:
                turn -= 1
                if boxes_touch(boxes, kept[turn], boxes, grown):
                    union = _append_union(work, kept[turn], grown, plane)
                    if union != NOTHING:
                        _measure_loosely(work, union, boxes)
                        count -= 1
                        kept[turn] = kept[count]
                        grown, turn = union, count  # it may now fit one that it did not
            kept[count] = grown
            count += 1
        for turn in range(count):
            append_copy(out, work, kept[turn])


@routine
def _measure_loosely(work: Polygons, polygon: int, boxes: Table) -> None:
    measure(work, polygon, boxes, polygon)
    for axis in range(3):
        boxes[polygon, axis] -= _SLACK


@routine
def _append_union(work: Polygons, a: int, b: int, plane: Plane) -> int:
    points = work.points
    a_first, a_size = work.starts[a], work.starts[a + 1] - work.starts[a]
    b_first, b_size = work.starts[b], work.starts[b + 1] - work.starts[b]
    for i in range(a_size):
        for j in range(b_size):
            # The shared edge runs from i to i + 1 in a, and from j - 1 to j in b.
            if not _coincide(points, a_first + i, b_first + j):
                continue
            tail, head = a_first + i, a_first + (i + 1) % a_size
            if not _coincide(points, head, b_first + (j - 1) % b_size):
                continue
            a_before, a_after = a_first + (i - 1) % a_size, a_first + (i + 2) % a_size
            b_before, b_after = b_first + (j - 2) % b_size, b_first + (j + 1) % b_size
            at_tail = _bulge(points, a_before, tail, b_after, plane)
            at_head = _bulge(points, b_before, head, a_after, plane)
            if min(at_tail, at_head) < -_SLACK:
                return NOTHING
            first = end = begin_polygon(work, a_size + b_size)
            for step in range(0 if at_head > _SLACK else 1, a_size - 1):
                end = _copy_point(points, a_first + (i + 1 + step) % a_size, end)
            for step in range(0 if at_tail > _SLACK else 1, b_size - 1):
                end = _copy_point(points, b_first + (j + step) % b_size, end)
            return end_polygon(work, end, work.tags[a]) if end - first >= 3 else NOTHING
    return NOTHING


@routine
def _coincide(points: Table, a: int, b: int) -> bool:
    x, y, z = points[a, 0] - points[b, 0], points[a, 1] - points[b, 1], points[a, 2] - points[b, 2]
    return bool(x * x + y * y + z * z < _SLACK * _SLACK)


@routine
def _bulge(points: Table, before: int, corner: int, after: int, plane: Plane) -> float:
    """How far a corner stands out from the line between its neighbours; negative in a dent."""
    turn = near = far = chord = 0.0
    for axis in range(3):
        u, v = (axis + 1) % 3, (axis + 2) % 3
        in_u, in_v = points[corner, u] - points[before, u], points[corner, v] - points[before, v]
        out_u, out_v = points[after, u] - points[corner, u], points[after, v] - points[corner, v]
        turn += plane[axis] * (in_u * out_v - in_v * out_u)
        near, far, chord = near + in_u**2, far + out_u**2, chord + (in_u + out_u) ** 2
    if chord < max(near, far) and abs(turn) < _SLACK * math.sqrt(max(near, far)):
        return math.inf  # the tip of a needle is no straight line
    return turn / math.sqrt(chord)


@routine
def _copy_point(points: Table, source: int, end: int) -> int:
    for axis in range(3):
        points[end, axis] = points[source, axis]
    return end + 1
