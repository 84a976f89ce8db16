"""Directions and rotations, for whole arrays of points."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from engine.jit import Array

Point = Sequence[float] | Array

FORWARD, LEFT, UP = np.eye(3)
MIRROR = np.array([1.0, -1.0, 1.0])  # left to right
TINY = 1e-9


def length(vectors: Array) -> Array:
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=-1)))


def unit(vectors: ArrayLike) -> Array:
    """The directions of vectors; zero stays zero."""
    array = np.asarray(vectors, float)
    return np.asarray(array / np.maximum(length(array), TINY)[..., None])


def across(vector: Array, axis: Array) -> Array:
    """The direction of the part of `vector` that is at right angles to the unit vector `axis`."""
    return unit(vector - axis * (vector @ axis))


def rotation(pitch: float = 0, yaw: float = 0, roll: float = 0) -> Array:
    """A matrix from degrees: pitch tips the nose down, yaw turns left, roll lifts the left side."""
    (cp, cy, cr), (sp, sy, sr) = (f(np.radians([pitch, yaw, roll])) for f in (np.cos, np.sin))
    yawing = np.array([[cy, -sy, 0], [sy, cy, 0], [0, 0, 1]])
    pitching = np.array([[cp, 0, sp], [0, 1, 0], [-sp, 0, cp]])
    rolling = np.array([[1, 0, 0], [0, cr, -sr], [0, sr, cr]])
    return np.asarray(yawing @ pitching @ rolling)


def swing(start: Array, end: Array) -> Array:
    """The least rotation that takes one direction to another."""
    start, end = unit(start), unit(end)
    turn = np.outer(end, start) - np.outer(start, end)
    return np.asarray(np.eye(3) + turn + turn @ turn / max(1 + start @ end, TINY))


def smoothstep(x: ArrayLike) -> Array:
    """0 below 0 and 1 above 1, with an S between."""
    t = np.clip(np.asarray(x, float), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def nearest_on_segments(points: Array, starts: Array, ends: Array) -> tuple[Array, Array]:
    """Per point and segment: the distance, and how far along (0 to 1) the nearest spot lies."""
    spans, offsets = ends - starts, points[:, None] - starts
    squared = np.maximum((spans * spans).sum(axis=-1), TINY)
    along = np.clip((offsets * spans).sum(axis=-1) / squared, 0, 1)
    return length(offsets - along[..., None] * spans), along


def face_normals(points: Array, triangles: Array) -> Array:
    """Outward for anticlockwise triangles, and as long as twice their area."""
    first, second, third = (points[..., triangles[:, corner], :] for corner in range(3))
    return np.cross(second - first, third - first)


def vertex_normals(points: Array, triangles: Array) -> Array:
    """The mean direction of the faces round each point."""
    sums = np.zeros_like(points)
    np.add.at(sums, triangles, unit(face_normals(points, triangles))[:, None])
    return unit(sums)
