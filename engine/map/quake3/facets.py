"""The flat facets that stand for a curved patch in collision, cut exactly as Quake III cuts them.

They are much coarser than what is drawn, and players rely on that: on each ramp that a curve makes.
Neighbouring facets share planes that nearly agree, which closes the cracks between them.
"""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from engine.formats.lumps import run_indices
from engine.jit import Array, array_of, kernel, routine
from engine.jit.vectors import (
    NOWHERE,
    add,
    advance,
    cross,
    dot,
    length,
    normalize,
    scale,
    sub,
    triple,
)
from engine.values.vec import Triple

Grid = Annotated[Array, array_of(np.float64, 3)]
Table = Annotated[Array, array_of(np.float64, 2)]
Plane = tuple[Triple, float]

MAX_FACET_SIDES = 32
_FLAT = 16.0  # a span that strays less than this from its chord is not divided
_MAX_HALVINGS, _MAX_PARTS = 7, 128  # of a span; of a whole row, past which Quake III gives up
_NEAR = 0.1  # a point this close to a plane is on it
_SAME_NORMAL, _SAME_DIST = 1e-4, 0.02
_SHORT = 0.5  # an edge, or a sine, too small to give a bevel its direction
_HUGE = 65535.0
_MAX_SHARED = 2048  # planes of one patch; Quake III refuses more
_NONE = 0  # in place of a plane's number
_AXES = (
    (-1.0, 0.0, 0.0), (1.0, 0.0, 0.0), (0.0, -1.0, 0.0),
    (0.0, 1.0, 0.0), (0.0, 0.0, -1.0), (0.0, 0.0, 1.0),
)  # fmt: skip


def coarse_grid(controls: Array) -> tuple[Array, bool, bool]:
    """The corners [i, j] of a patch's cells, and whether it is closed in i and in j.

    As among the control points, i is the row. The rows are divided along their length first.
    """
    grid, closed = controls.astype(np.float64), []
    for _ in "ji":
        grid = grid.swapaxes(0, 1)
        closed.append(bool(np.abs(grid[0] - grid[-1]).max() <= _NEAR))
        grid = _divided(grid)
    return np.ascontiguousarray(grid), closed[1], closed[0]


def _divided(lines: Array) -> Array:
    """Halving a quadratic span quarters how far it strays, so its parts are all of one length."""
    p, q, r = lines[:-2:2], lines[1::2], lines[2::2]
    strays = np.sqrt(((2 * q - p - r) ** 2).sum(axis=2).max(axis=1)) / 4
    parts = 1 << np.searchsorted(_FLAT * 4.0 ** np.arange(_MAX_HALVINGS), strays, side="right")
    if parts.sum() > _MAX_PARTS:
        parts = parts.clip(max=_MAX_PARTS // len(parts))
    span = np.repeat(np.arange(len(parts)), parts)
    t = (run_indices(np.ones_like(parts), parts) / parts[span])[:, None, None]
    points = (1 - t) ** 2 * p[span] + 2 * t * (1 - t) * q[span] + t**2 * r[span]
    lines = np.concatenate([p[:1], points])
    gaps = np.abs(lines[1:] - lines[:-1]).max(axis=(1, 2))
    return lines.compress(np.append(True, gaps > _NEAR), axis=0)


@kernel(allocates=True)
def cut_facets(grid: Grid, closed_i: bool, closed_j: bool, sides: Table, facets: Table) -> int:
    """Fill rows of normal and distance, and of mins, maxs and side count. Count the facets.

    A cell has the corners a, b, c, d and the triangles abc and cda. Its edges are bordered by
    the planes of the triangles across them, or by upright ones.
    """
    width, height = grid.shape[0] - 1, grid.shape[1] - 1
    planes = [(NOWHERE, 0.0)]  # those that are shared, after one that stands for `_NONE`
    faces = np.empty((width, height, 2), np.int64)
    for i in range(width):
        for j in range(height):
            a, b, c, d = _cell(grid, i, j)
            faces[i, j, 0], faces[i, j, 1] = _through(planes, a, b, c), _through(planes, c, d, a)
    side_count = facet_count = 0
    for i in range(width):
        for j in range(height):
            a, b, c, d = _cell(grid, i, j)
            abc, cda = faces[i, j, 0], faces[i, j, 1]
            ab = faces[i, j - 1, 1] if closed_j or j > 0 else _NONE
            cd = faces[i, (j + 1) % height, 0] if closed_j or j + 1 < height else _NONE
            da = faces[i - 1, j, 0] if closed_i or i > 0 else _NONE
            bc = faces[(i + 1) % width, j, 1] if closed_i or i + 1 < width else _NONE
            ab = ab if ab and ab != abc else _upright(planes, a, b, a, abc or cda)
            cd = cd if cd and cd != cda else _upright(planes, c, d, d, cda or abc)
            da = da if da and da != cda else _upright(planes, d, a, a, cda or abc)
            bc = bc if bc and bc != abc else _upright(planes, b, c, b, abc or cda)
            for half in range(1 if abc == cda else 2):
                if abc == cda:
                    corners, bounds = (a, b, c, d), [abc, ab, bc, cd, da]
                elif half == 0:
                    diagonal = cda or cd or _upright(planes, c, a, c, abc)
                    corners, bounds = (a, b, c, c), [abc, ab, bc, diagonal]
                else:
                    diagonal = abc or ab or _upright(planes, a, c, a, cda)
                    corners, bounds = (c, d, a, a), [cda, cd, da, diagonal]
                added = _facet(planes, corners, bounds, sides[side_count:], facets[facet_count])
                side_count, facet_count = side_count + added, facet_count + (added > 0)
    return facet_count


@routine
def _cell(grid: Array, i: int, j: int) -> tuple[Triple, Triple, Triple, Triple]:
    a, b, c, d = grid[i, j], grid[i + 1, j], grid[i + 1, j + 1], grid[i, j + 1]
    return triple(a), triple(b), triple(c), triple(d)


@routine
def _height(plane: Plane, point: Triple) -> float:
    return dot(plane[0], point) - plane[1]


@routine
def _flipped(plane: Plane) -> Plane:
    return scale(plane[0], -1.0), -plane[1]


@routine(allocates=True)
def _span(plane: Plane, points: Sequence[Triple]) -> tuple[float, float]:
    """The least and the greatest height of the points over the plane."""
    least, most = np.inf, -np.inf
    for point in points:
        least, most = min(least, _height(plane, point)), max(most, _height(plane, point))
    return least, most


@routine(allocates=True)
def _through(planes: list[Plane], p: Triple, q: Triple, r: Triple) -> int:
    """The number of the shared plane through three points."""
    normal = normalize(cross(sub(r, p), sub(q, p)))
    if normal == NOWHERE:
        return _NONE
    for number in range(1, min(len(planes), _MAX_SHARED)):
        least, most = _span(planes[number], (p, q, r))
        if least >= -_NEAR and most <= _NEAR and dot(planes[number][0], normal) >= 0.0:
            return number
    planes.append((normal, dot(normal, p)))
    return len(planes) - 1


@routine(allocates=True)
def _upright(planes: list[Plane], p: Triple, q: Triple, below: Triple, face: int) -> int:
    """The plane that stands on the edge from p to q of a face."""
    return _through(planes, p, q, advance(below, planes[face][0], 4.0))


@routine(allocates=True)
def _facet(
    planes: list[Plane], corners: Sequence[Triple], bounds: list[int], out: Array, facet: Array
) -> int:
    """Write the facet with this face and these borders, and count its sides: 0 for a sliver."""
    sides = [planes[bounds[0]]]
    outline = _square(sides[0])
    for border in bounds[1:]:
        least, most = _span(planes[border], corners)
        if not bounds[0] or max(-least, most) <= _NEAR:
            return 0
        sides.append(planes[border] if least < -_NEAR else _flipped(planes[border]))
        if _span(sides[-1], outline)[0] >= -_NEAR:
            return 0
        outline = _behind(sides[-1], outline)
    for axis in range(3):
        facet[axis], facet[axis + 3] = _span((_AXES[2 * axis + 1], 0.0), outline)
        if facet[axis + 3] - facet[axis] > _HUGE:
            return 0
    for normal in _AXES:
        _add_bevel(planes, sides, (normal, _span((normal, 0.0), outline)[1]))
    for index, point in enumerate(outline):
        edge = sub(point, outline[(index + 1) % len(outline)])
        x, y, z = way = normalize(edge)
        if length(edge) < _SHORT or max(abs(x), abs(y), abs(z)) > 1.0 - _SAME_NORMAL:
            continue
        for direction in _AXES:
            normal = normalize(cross(way, direction))
            least, most = _span((normal, dot(normal, point)), outline)
            if length(cross(way, direction)) >= _SHORT and least < -_NEAR and most <= _NEAR:
                _add_bevel(planes, sides, (normal, dot(normal, point)))
    sides.append(_flipped(sides[0]))
    for index, (normal, dist) in enumerate(sides):
        out[index, 0], out[index, 1], out[index, 2], out[index, 3] = *normal, dist
    facet[6] = len(sides)
    return len(sides)


@routine(allocates=True)
def _square(plane: Plane) -> list[Triple]:
    """A square in the plane, larger than any facet."""
    normal, dist = plane
    level = abs(normal[2]) > max(abs(normal[0]), abs(normal[1]))
    up = (1.0, 0.0, 0.0) if level else (0.0, 0.0, 1.0)
    up = scale(normalize(advance(up, normal, -dot(up, normal))), _HUGE)
    right, top, bottom = cross(up, normal), advance(up, normal, dist), sub(scale(normal, dist), up)
    return [sub(top, right), add(top, right), add(bottom, right), sub(bottom, right)]


@routine(allocates=True)
def _behind(plane: Plane, outline: list[Triple]) -> list[Triple]:
    kept = []
    for index, point in enumerate(outline):
        following = outline[(index + 1) % len(outline)]
        here, there = _height(plane, point), _height(plane, following)
        if here <= _NEAR:
            kept.append(point)
        if min(here, there) < -_NEAR and max(here, there) > _NEAR:
            kept.append(advance(point, sub(following, point), here / (here - there)))
    return kept


@routine(allocates=True)
def _add_bevel(planes: list[Plane], sides: list[Plane], bevel: Plane) -> None:
    """Unless the facet has it already, or is full."""
    if _find_equal(sides, bevel) >= 0 or len(sides) == MAX_FACET_SIDES - 1:
        return
    number = _find_equal(planes, bevel)
    if number >= 0:
        shared = planes[number]
        sides.append(shared if dot(shared[0], bevel[0]) > 0.0 else _flipped(shared))
    else:
        planes.append(bevel)
        sides.append(bevel)


@routine(allocates=True)
def _find_equal(planes: list[Plane], plane: Plane) -> int:
    """The first that is this plane, facing either way; else -1."""
    for number in range(min(len(planes), _MAX_SHARED)):
        normal, dist = planes[number]
        sign = 1.0 if dot(normal, plane[0]) > 0.0 else -1.0
        x, y, z = advance(normal, plane[0], -sign)
        if abs(dist - sign * plane[1]) < _SAME_DIST and max(abs(x), abs(y), abs(z)) < _SAME_NORMAL:
            return number
    return -1
