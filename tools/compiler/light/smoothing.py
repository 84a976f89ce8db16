"""Phong shading: normals that turn gradually across a face, so that facets look like a curve."""

import numpy as np

from engine.formats.surfaces import Polygons
from engine.jit import Array
from tools.compiler.arrays import runs, units

# The widest turns that are smoothed, in degrees. Only faces of one group are joined.
PHONG = np.dtype([("convex", "f8"), ("concave", "f8"), ("group", "f8")])

_WELD = 1 / 16  # corners this close are one corner
_AT_THE_CREASE = 1e-6  # faces at just the phong angle are joined, however float32 rounded them


def smooth_normals(surfaces: Array, polygons: Polygons, phong: Array) -> None:
    """Fill in `smooth_normal` and `bend`: the linear fit to the normals at each face's corners."""
    surfaces["smooth_normal"] = surfaces["normal"]
    is_smooth = phong["convex"] > 0
    if not is_smooth.any():
        return
    corners = is_smooth[polygons.faces]
    faces, points = polygons.faces[corners], polygons.points[corners]
    normals = _corner_normals(surfaces, faces, points, phong)

    sizes = np.diff(polygons.starts)[is_smooth]
    firsts = np.cumsum(sizes) - sizes
    spokes = points - surfaces["centre"][faces]
    flat = surfaces["normal"][faces]
    spokes -= flat * np.vecdot(spokes, flat)[:, None]
    spread = np.add.reduceat(spokes[:, :, None] * spokes[:, None, :], firsts)
    pull = np.add.reduceat(spokes[:, :, None] * normals[:, None, :], firsts)
    # The identity stands for the direction, along the normal, in which a face has no spread.
    surfaces["bend"][is_smooth] = np.linalg.solve(spread + 0.01 * np.identity(3), pull)
    surfaces["smooth_normal"][is_smooth] = np.add.reduceat(normals, firsts) / sizes[:, None]
    surfaces["is_smooth"] = is_smooth


def _corner_normals(surfaces: Array, faces: Array, points: Array, phong: Array) -> Array:
    """For each corner, the mean of the ways that the faces around it face, short of a crease."""
    places = np.column_stack(
        [np.round(points / _WELD), surfaces["model"][faces], phong["group"][faces]]
    )
    _, place, counts = np.unique(places, axis=0, return_inverse=True, return_counts=True)
    place = place.ravel()
    by_place, sizes = np.argsort(place, kind="stable"), counts[place]
    own = np.repeat(faces, sizes)
    other = faces[by_place[runs((np.cumsum(counts) - counts)[place], sizes)]]
    normals = surfaces["normal"]
    is_concave = np.vecdot(surfaces["centre"][other], normals[own]) > surfaces["dist"][own]
    widest = [np.minimum(phong[kind][own], phong[kind][other]) for kind in ("concave", "convex")]
    creases = np.cos(np.radians(np.where(is_concave, *widest).clip(max=179)))
    joins = (np.vecdot(normals[own], normals[other]) >= creases - _AT_THE_CREASE) | (own == other)
    sums = np.add.reduceat(normals[other] * joins[:, None], np.cumsum(sizes) - sizes)
    return units(sums)
