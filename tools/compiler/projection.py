"""How textures lie on faces: from an editor's numbers to a BSP's two axes with offsets."""

from collections.abc import Callable

import numpy as np

from engine.jit import Array
from tools.compiler.arrays import dots, units
from tools.compiler.map_source import MAX_NUMBER, Form, MapFace

TextureSize = Callable[[str], tuple[int, ...]]  # width and height, by the name that a face gives

# Quake projects along z, x or y, whichever is nearest the normal; the first wins a tie.
_PROJECTED_ALONG = (2, 0, 1)
_BASE_AXES = np.array(
    [[(1, 0, 0), (0, -1, 0)], [(0, 1, 0), (0, 0, -1)], [(1, 0, 0), (0, 0, -1)]], np.float64
)
_MOST_TEXELS = 1000  # to a unit; more than that, such as from a scale of 0, means "no scale"
_EDGE_ON = 1e-6  # texels to a square unit of the face, before scaling
_LEVEL = 1e-6  # Radiant takes a normal's smaller parts for zero
_QUARK_TEXELS = 128  # from the first of a face's points to each of the others


def texture_axes(faces: list[MapFace], normals: Array, size_of: TextureSize) -> tuple[Array, Array]:
    """For each face, s and t as (x, y, z, offset); and whether they had to be made up."""
    placements = np.array([face.placement for face in faces], float).reshape(-1, 5)
    given = np.array([face.axes or [0] * 6 for face in faces], float).reshape(-1, 2, 3)
    forms = np.array([face.form for face in faces], object)
    wild = ~(abs(np.hstack([placements, given.reshape(-1, 6)])) < MAX_NUMBER).all(axis=1)
    placements[wild], given[wild] = (0, 0, 0, 1, 1), 0
    if len(rows := np.flatnonzero(forms == Form.RADIANT)):
        in_texels = given[rows] * np.array([size_of(faces[row].texture) for row in rows])[..., None]
        given[rows] = in_texels[..., :2] @ _radiant_directions(normals[rows])
        placements[rows, :2] = in_texels[..., 2]
    for form, order in (Form.QUARK_1, [0, 2, 1]), (Form.QUARK_2, [0, 1, 2]):
        if len(rows := np.flatnonzero(forms == form)):
            points = np.array([faces[row].points for row in rows]).reshape(-1, 3, 3)[:, order]
            sides = (points[:, 1:] - points[:, :1]) * [[1], [-1]]  # its t runs upwards
            given[rows] = _QUARK_TEXELS * np.linalg.pinv(sides).swapaxes(1, 2)
            placements[rows, :2] = -dots(given[rows], points[:, :1])
            placements[rows, 2:] = 0, 1, 1
    # Axes that see the face edge on would smear one row of texels over it, and cannot be lit.
    usable = abs(dots(np.cross(given[:, 0], given[:, 1]), normals)) > _EDGE_ON
    directions = _quake_directions(normals, np.radians(placements[:, 2]))
    directions[usable] = given[usable]
    lengths, scales = np.sqrt(dots(directions, directions)), placements[:, 3:]
    scales = np.where(lengths > _MOST_TEXELS * abs(scales), lengths, scales)
    made_up = wild | (~usable & (forms != Form.STANDARD))
    return np.dstack([directions / scales[..., None], placements[:, :2]]), made_up


def _radiant_directions(normals: Array) -> Array:
    """In each face, one that is level and one straight downhill. A floor's are +y and +x."""
    level = np.cross((0, 0, 1), np.where(abs(normals) < _LEVEL, 0, normals))
    level[~level.any(axis=1)] = 0, 1, 0
    level = units(level)
    return np.stack([level, np.cross(level, normals)], axis=1)


def _quake_directions(normals: Array, angles: Array) -> Array:
    # Rounded, so that ties are ties and right angles are exact.
    s, t = _BASE_AXES[abs(normals[:, _PROJECTED_ALONG]).round(9).argmax(axis=1)].swapaxes(0, 1)
    cosines, sines = np.cos(angles).round(12)[:, None], np.sin(angles).round(12)[:, None]
    return np.stack([cosines * s - sines * t, sines * s + cosines * t], axis=1)
