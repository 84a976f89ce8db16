"""The light that is baked into a skin: how much of an overcast sky each texel sees."""

import numpy as np

from engine.jit import Array
from tools.kit.modelling.space import FORWARD, UP, face_normals, length, swing

_DIRECTIONS = 40
_CELLS = 110  # across each shadow map
_SAMPLES_PER_CELL = 5


def sky_light(spots: Array, normals: Array, points: Array, triangles: Array) -> Array:
    """1 for a spot in the open that faces up, less as it faces down or the mesh shades it."""
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    cell = 2 * float(length(points - centre).max()) / (_CELLS - 8)
    dust = (_scatter(points, triangles, cell) - centre) / cell
    lifted = (spots - centre) / cell + normals * 1.5  # so that a surface does not shade itself
    seen, open_sky = np.zeros(len(spots)), 0.0
    for direction in _sphere(_DIRECTIONS):
        brightness = 0.62 + 0.5 * direction @ UP + 0.08 * direction @ FORWARD
        view = swing(UP, direction)
        shadows = np.full(_CELLS * _CELLS, -np.inf)
        np.maximum.at(shadows, _cell(dust @ view), dust @ direction)
        clear = lifted @ direction + 0.5 >= shadows[_cell(lifted @ view)]
        seen += brightness * np.maximum(normals @ direction, 0) * clear
        open_sky += brightness * max(direction @ UP, 0)
    return seen / open_sky


def _cell(points: Array) -> Array:
    column, row = np.clip(points[:, :2] + _CELLS / 2, 0, _CELLS - 1).astype(np.intp).T
    return np.asarray(row * _CELLS + column)


def _scatter(points: Array, triangles: Array, cell: float) -> Array:
    """Dots on the surface, close enough together to leave no holes in a shadow map."""
    areas = length(face_normals(points, triangles)) / 2
    owners = np.repeat(
        triangles, (areas / cell**2 * _SAMPLES_PER_CELL + 1.5).astype(np.intp), axis=0
    )
    even = np.arange(len(owners))[:, None] * (0.7548776662, 0.5698402910) % 1  # never clumps
    shares = np.diff(np.sort(even, axis=1), axis=1, prepend=0, append=1)
    return np.asarray((points[owners] * shares[..., None]).sum(axis=1))


def _sphere(count: int) -> Array:
    """Directions spread evenly, on a golden spiral."""
    heights = 1 - (2 * np.arange(count) + 1) / count
    angles, radii = np.arange(count) * np.pi * (3 - np.sqrt(5)), np.sqrt(1 - heights**2)
    return np.stack([radii * np.cos(angles), radii * np.sin(angles), heights], axis=1)
