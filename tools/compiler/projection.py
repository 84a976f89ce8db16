"""How textures lie on faces: from an editor's numbers to a BSP's two axes with offsets."""

import numpy as np

from engine.jit import Array
from tools.compiler.arrays import dots
from tools.compiler.map_source import MapFace

# Quake projects along z, x or y, whichever is nearest the normal; the first wins a tie.
_PROJECTED_ALONG = (2, 0, 1)
_BASE_AXES = np.array(
    [[(1, 0, 0), (0, -1, 0)], [(0, 1, 0), (0, 0, -1)], [(1, 0, 0), (0, 0, -1)]], np.float64
)
_MOST_TEXELS = 1000  # to a unit; more than that, such as from a scale of 0, means "no scale"
_EDGE_ON = 1e-6  # texels to a square unit of the face, before scaling


def texture_axes(faces: list[MapFace], normals: Array) -> Array:
    """For each face, s and t as (x, y, z, offset)."""
    placements = np.array([face.placement for face in faces]).reshape(-1, 5)
    directions = _quake_directions(normals, np.radians(placements[:, 2]))
    valve = np.array([face.axes is not None for face in faces], bool)
    given = np.array([face.axes for face in faces if face.axes]).reshape(-1, 2, 3)
    # Axes that see the face edge on would smear one row of texels over it, and cannot be lit.
    usable = abs(dots(np.cross(given[:, 0], given[:, 1]), normals[valve])) > _EDGE_ON
    directions[np.flatnonzero(valve)[usable]] = given[usable]
    lengths, scales = np.sqrt(dots(directions, directions)), placements[:, 3:]
    scales = np.where(lengths > _MOST_TEXELS * abs(scales), lengths, scales)
    return np.dstack([directions / scales[..., None], placements[:, :2]])


def _quake_directions(normals: Array, angles: Array) -> Array:
    # Rounded, so that ties are ties and right angles are exact.
    s, t = _BASE_AXES[abs(normals[:, _PROJECTED_ALONG]).round(9).argmax(axis=1)].swapaxes(0, 1)
    cosines, sines = np.cos(angles).round(12)[:, None], np.sin(angles).round(12)[:, None]
    return np.stack([cosines * s - sines * t, sines * s + cosines * t], axis=1)
