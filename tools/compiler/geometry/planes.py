"""Planes, as rows of a unit normal and a distance, and the tolerances of all geometry."""

import numpy as np

from engine.jit import Array, routine
from tools.compiler.arrays import Table, dots, group_rows

Plane = tuple[float, float, float, float]

# A point this near a plane is on it. It is small, so that even the thinnest cell is cut by
# every polygon that crosses it, and never becomes an invisible wall.
ON_PLANE = 1e-4
# A polygon that lies along a plane this closely shares its node. Editors round off-grid
# corners, and the faces of one wall should not each cut a paper-thin wedge.
SAME_SURFACE = 0.02
PARALLEL = 0.995  # the cosine above which a polygon counts as lying along a plane

_AXIAL_COSINE = 1 - 1e-10  # a normal this near an axis was meant to lie along it
_GRID_ERROR = 1e-3  # editors write as few as three decimals
_NORMAL_DIGITS, _DISTANCE_DIGITS = 7, 4  # planes that agree to these are one


def planes_through(points: Array) -> Array:
    """The plane of each three clockwise points; all zeros where they lie in one line."""
    normals = np.cross(points[:, 0] - points[:, 1], points[:, 2] - points[:, 1])
    lengths = np.sqrt(dots(normals, normals))
    normals /= np.where(lengths > ON_PLANE**2, lengths, np.inf)[:, None]
    square_to_axis = (np.ptp(points, axis=1) < _GRID_ERROR) & (abs(normals) > _AXIAL_COSINE)
    axial = square_to_axis.any(axis=1)
    normals[axial] = np.rint(normals[axial])
    distances = dots(normals, points[:, 1])
    distances[axial] = snapped(distances[axial])
    return np.column_stack([normals, distances])


def snapped(values: Array) -> Array:
    """The same values, with those that only rounding keeps off the grid put on it."""
    whole = np.rint(values)
    return np.where(abs(values - whole) < _GRID_ERROR, whole, values)


def upright(planes: Array) -> Array:
    """The same planes, each facing up its main axis, as a BSP stores them."""
    main = abs(planes[:, :3]).round(9).argmax(axis=1)  # noise must not decide a tie
    backwards = planes[np.arange(len(planes)), main] < 0
    return np.where(backwards[:, None], -planes, planes) + 0.0  # adding zero clears -0.0


def plane_numbers(planes: Array, *apart_by: Array) -> Array:
    """One number for each distinct plane; more where the other columns differ."""
    normals, distances = planes[:, :3].round(_NORMAL_DIGITS), planes[:, 3].round(_DISTANCE_DIGITS)
    return group_rows(*apart_by, *normals.T, distances)[0]


@routine
def plane_at(planes: Table, row: int) -> Plane:
    return planes[row, 0], planes[row, 1], planes[row, 2], planes[row, 3]


@routine
def flipped(plane: Plane) -> Plane:
    return -plane[0], -plane[1], -plane[2], -plane[3]


@routine
def alignment(a: Plane, b: Plane) -> float:
    """The cosine of the angle between two planes' normals."""
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@routine
def height(points: Table, row: int, plane: Plane) -> float:
    """How far a point is in front of a plane."""
    x, y, z = points[row, 0], points[row, 1], points[row, 2]
    distance: float = x * plane[0] + y * plane[1] + z * plane[2] - plane[3]
    return distance
