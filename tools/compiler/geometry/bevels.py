"""Grows solids by a box, so that tracing a point through them is tracing the box.

Pushing out a solid's own planes is not enough: they would meet far beyond its sharp edges, and
players would snag on air. The grown solid also has a side for each face of the box, and for each
pairing of one of its edges with one of the box's. Those sides are the bevels.
"""

import math

import numpy as np

from engine.jit import Array, kernel, routine
from engine.values.vec import Triple
from tools.compiler.arrays import Indices, Table, dots
from tools.compiler.geometry.planes import SAME_SURFACE, Plane, alignment, height, plane_at
from tools.compiler.geometry.polygons import Polygons, with_enough_room
from tools.compiler.geometry.solids import Solids

# A bevel that faces this nearly as another side does would shave off less than `SAME_SURFACE`.
_SAME_DIRECTION = math.cos(SAME_SURFACE / 100)
_EDGE_SLACK = 1e-3  # how far inside a plane an edge may be and still be touching it
_DISTANCE_STEP = 2.0**-20  # rounded to this, the same bevel of two solids is the same number


def bevelled(solids: Solids, polygons: Polygons) -> Solids:
    """The same solids, with the planes that growing them by any box will need."""
    firsts = np.searchsorted(polygons.tags, solids.starts)

    def attempt(room: int) -> Solids:
        out = solids._replace(planes=np.empty((room, 4)), starts=np.zeros_like(solids.starts))
        _add_bevels(solids, polygons, firsts, out)
        return out._replace(planes=out.planes[: out.starts[-1]])

    return with_enough_room(4 * len(solids.planes), attempt)


def expanded(solids: Solids, mins: Triple, maxs: Triple) -> Solids:
    """The places where a box's origin cannot be, for solids that have their bevels."""
    planes = solids.planes.copy()
    leading_corners: Array = np.where(planes[:, :3] > 0, mins, maxs)
    planes[:, 3] -= dots(planes, leading_corners)
    return solids._replace(planes=planes)


@kernel
def _add_bevels(solids: Solids, polygons: Polygons, firsts: Indices, out: Solids) -> None:
    points, starts = polygons.points, polygons.starts
    end = 0
    for solid in range(len(solids.matter)):
        first = end
        corners = starts[firsts[solid]], starts[firsts[solid + 1]]
        # Axial sides come first: whatever is cut by this solid then falls into tidier pieces.
        for axis in range(3):
            for sign in (1.0, -1.0):
                normal = sign * (axis == 0), sign * (axis == 1), sign * (axis == 2)
                end = _append(out.planes, end, _touching(points, corners, normal))
        for polygon in range(firsts[solid], firsts[solid + 1]):
            plane = plane_at(solids.planes, polygons.tags[polygon])
            if max(abs(plane[0]), abs(plane[1]), abs(plane[2])) < 1.0:
                end = _append(out.planes, end, plane)
        for polygon in range(firsts[solid], firsts[solid + 1]):
            previous = starts[polygon + 1] - 1
            for point in range(starts[polygon], starts[polygon + 1]):
                end = _bevel_edge(points, corners, previous, point, out.planes, first, end)
                previous = point
        out.starts[solid + 1] = end


@routine
def _bevel_edge(
    points: Table, corners: tuple[int, int], a: int, b: int, planes: Table, first: int, end: int
) -> int:
    """Append an edge's bevels to the run of planes, facing one way: each edge comes twice."""
    x, y, z = points[b, 0] - points[a, 0], points[b, 1] - points[a, 1], points[b, 2] - points[a, 2]
    for u, v, w in ((0.0, z, -y), (-z, 0.0, x), (y, -x, 0.0)):
        length = math.sqrt(u * u + v * v + w * w)
        if length < SAME_SURFACE:
            continue
        normal = u / length, v / length, w / length
        for known in range(first, end):
            if alignment(plane_at(planes, known), (*normal, 0.0)) > _SAME_DIRECTION:
                break
        else:
            plane = _touching(points, corners, normal)
            if height(points, a, plane) > -_EDGE_SLACK:
                end = _append(planes, end, plane)
    return end


@routine
def _touching(points: Table, corners: tuple[int, int], normal: Triple) -> Plane:
    """The plane with this normal that has all the corners just behind it."""
    distance = -math.inf
    for corner in range(corners[0], corners[1]):
        distance = max(distance, height(points, corner, (normal[0], normal[1], normal[2], 0.0)))
    return normal[0], normal[1], normal[2], round(distance / _DISTANCE_STEP) * _DISTANCE_STEP


@routine
def _append(planes: Table, end: int, plane: Plane) -> int:
    if end == len(planes):
        raise BufferError
    for column in range(4):
        planes[end, column] = plane[column]
    return end + 1
