"""The corners, texture coordinates and lightmap sizes of all of a map's faces at once."""

from typing import NamedTuple

import numpy as np

from engine.formats.bsp import LUXEL_SIZE, MAX_LIGHTMAP_SIDE, Bsp
from engine.jit import Array

MAX_LUXEL = 1 << 26  # keeps a corner's place in texels within an int32


class Polygons(NamedTuple):
    """Face f has the corners `starts[f]` up to `starts[f + 1]`, clockwise from its front."""

    starts: Array  # int32 (faces + 1)
    faces: Array  # int32 (corners): the face that each belongs to
    points: Array  # float32 (corners, 3)
    texels: Array  # float64 (corners, 2): s and t, not yet divided by the texture's size


class Extents(NamedTuple):
    """Sample (i, j) of face f lies at the texel `mins[f] + LUXEL_SIZE * (i, j)`."""

    mins: Array  # int32 (faces, 2), multiples of LUXEL_SIZE
    sizes: Array  # int32 (faces, 2): samples across and down, at most MAX_LIGHTMAP_SIDE


def face_polygons(bsp: Bsp) -> Polygons:
    """Follow every face's edges to its corners."""
    counts = bsp.faces["edge_count"]
    starts = np.concatenate([[0], np.cumsum(counts)]).astype(np.int32)
    faces = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
    edges = bsp.surfedges[np.arange(len(faces)) + (bsp.faces["first_edge"] - starts[:-1])[faces]]
    points = bsp.vertices.take(bsp.edges.take(2 * np.abs(edges) + (edges < 0)), axis=0)
    axes = bsp.texinfo["axes"].take(bsp.faces["texinfo"][faces], axis=0)
    return Polygons(starts, faces, points, texture_coordinates(points, axes))


def texture_coordinates(points: Array, axes: Array) -> Array:
    """Project points (n, 3) with texinfo axes (n, 2, 4) or (2, 4), in float64."""
    x, y, z = points.astype(np.float64).T[:, :, None]
    texels: Array = x * axes[..., 0] + y * axes[..., 1] + z * axes[..., 2] + axes[..., 3]
    return texels


def lightmap_extents(bsp: Bsp, polygons: Polygons | None = None) -> Extents:
    """Where each face's lightmap starts and how big it is. Pass `polygons` if you have them.

    The light compilers sum in float64 and round once to float32. Any other rounding puts some
    corners across a sample's border, which gives the face the wrong size and scrambles its light.
    """
    starts, _, _, texels = polygons or face_polygons(bsp)
    luxels = (texels.astype(np.float32) / LUXEL_SIZE).clip(-MAX_LUXEL, MAX_LUXEL)
    first = np.floor(np.minimum.reduceat(luxels, starts[:-1])).astype(np.int32)
    last = np.ceil(np.maximum.reduceat(luxels, starts[:-1])).astype(np.int32)
    return Extents(first * LUXEL_SIZE, np.minimum(last - first + 1, MAX_LIGHTMAP_SIDE))
