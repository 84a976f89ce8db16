"""Turns loose polygons into a mesh with shared corners and edges, and no cracks."""

import itertools
import math
from typing import NamedTuple

import numpy as np

from engine.jit import Array, Floats, kernel, routine
from tools.compiler.arrays import IndexTable, Indices, Table, group_rows, starts_of, successors
from tools.compiler.geometry.boxes import BoxIndex, find_touching, grown, index_boxes
from tools.compiler.geometry.planes import SAME_SURFACE, snapped
from tools.compiler.geometry.polygons import Polygons, with_enough_room

MAX_CORNERS = 56  # GLQuake and its heirs cut sky and water in arrays of 64
_WELD_CELL = 1 / 64  # corners in one cell of this size are one vertex
_OFF_GRID = 0.318  # keeps the borders of those cells away from round numbers
_ON_EDGE = SAME_SURFACE


class Mesh(NamedTuple):
    """Faces as runs of vertex numbers, clockwise from the front as Quake wants them."""

    vertices: Array
    corners: Array
    sizes: Array
    sources: Array  # the polygon that each face came from, in rising order

    def edges(self, inner: Array) -> tuple[Array, Array]:
        """Pairs of vertices, and for each corner its edge: negative if walked backwards.

        A face that is `inner`, as the underside of water is, shares none with one that is not.
        """
        tails, heads = self.corners, self.corners[successors(starts_of(self.sizes))]
        ends = np.minimum(tails, heads) << 32 | np.maximum(tails, heads)
        lines, firsts = group_rows(ends, inner.repeat(self.sizes))
        # Software renderers let only two faces share an edge, one in each direction.
        shared = (np.bincount(lines) == 2) & (np.bincount(lines, tails < heads) == 1)
        borrows = shared[lines] & (firsts[lines] != np.arange(len(lines)))
        numbers = np.cumsum(~borrows)  # edge 0 has no negative, so it is never used
        numbers[borrows] = -numbers[firsts[lines[borrows]]]
        return np.vstack([(0, 0), np.column_stack([tails, heads])[~borrows]]), numbers


def build_mesh(polygons: Polygons, models: Array) -> Mesh:
    """Weld each model's polygons. Those too small to survive that make no face."""
    polygons = polygons.turned_over()
    owners = np.arange(polygons.total).repeat(polygons.sizes)
    cells = np.floor(polygons.points / _WELD_CELL + _OFF_GRID)
    corners, firsts = group_rows(models[owners], *cells.T)
    vertices, vertex_models = snapped(polygons.points[firsts]), models[owners[firsts]]
    edges = np.column_stack([corners, corners[successors(polygons.starts)]])
    real = edges[:, 0] != edges[:, 1]
    real &= (np.bincount(owners, real, polygons.total) >= 3)[owners]
    corners, added = _mend_junctions(vertices, vertex_models, edges[real])
    sources, sizes = np.unique(owners[real].repeat(added), return_counts=True)
    mesh = Mesh(vertices, corners, sizes, sources)
    is_original = np.zeros(len(corners), bool)
    is_original[starts_of(added)[:-1]] = True
    return _fanned(mesh, is_original) if (sizes > MAX_CORNERS).any() else mesh


def _mend_junctions(vertices: Array, models: Array, edges: Array) -> tuple[Array, Array]:
    """Each edge's first vertex and then all that lie along it, and how many those are.

    Where a corner touches the middle of another face's edge, rounding would let the void glint
    through between them.
    """
    index = index_boxes(grown(np.hstack([vertices, vertices]), _ON_EDGE))
    ends = vertices[edges]
    boxes = np.hstack([ends.min(axis=1), ends.max(axis=1)])
    counts = np.empty(len(edges), np.int64)

    def attempt(room: int) -> Array:
        corners, found = np.empty(room, np.int64), np.empty(len(vertices), np.int64)
        _walk_edges(vertices, models, edges, index, boxes, found, np.empty(room), corners, counts)
        return corners[: counts.sum()]

    return with_enough_room(2 * len(edges), attempt), counts


@kernel
def _walk_edges(
    vertices: Table,
    models: Indices,
    edges: IndexTable,
    index: BoxIndex,
    boxes: Table,
    found: Indices,
    places: Floats,
    corners: Indices,
    counts: Indices,
) -> None:
    end = 0
    for edge in range(len(edges)):
        tail, head = edges[edge, 0], edges[edge, 1]
        nearby = find_touching(index, boxes, edge, found)
        if end + nearby > len(corners):
            raise BufferError
        first, corners[end], places[end] = end, tail, 0.0
        end += 1
        for each in range(nearby):
            place = _place_on_edge(vertices, tail, head, found[each])
            if place > 0 and models[found[each]] == models[tail]:
                slot = end
                while places[slot - 1] > place:
                    corners[slot], places[slot] = corners[slot - 1], places[slot - 1]
                    slot -= 1
                corners[slot], places[slot] = found[each], place
                end += 1
        counts[edge] = end - first


@routine
def _place_on_edge(vertices: Table, tail: int, head: int, vertex: int) -> float:
    """How far along an edge a vertex lies; 0 if it is off the edge or at one of its ends."""
    length = along = 0.0
    for axis in range(3):
        step = vertices[head, axis] - vertices[tail, axis]
        length += step * step
        along += step * (vertices[vertex, axis] - vertices[tail, axis])
    aside = 0.0
    for axis in range(3):
        step = vertices[head, axis] - vertices[tail, axis]
        aside += (vertices[vertex, axis] - vertices[tail, axis] - step * along / length) ** 2
    length = math.sqrt(length)
    place = along / length
    return place if aside < _ON_EDGE**2 and _ON_EDGE < place < length - _ON_EDGE else 0.0


def _fanned(mesh: Mesh, is_original: Array) -> Mesh:
    """Cut each face that has too many corners into triangles round a new vertex in its middle."""
    starts = starts_of(mesh.sizes)
    middles: list[Array] = []
    faces, sources = [], []
    for source, first, end in zip(mesh.sources, starts[:-1], starts[1:], strict=True):
        ring = mesh.corners[first:end]
        parts = [ring]
        if len(ring) > MAX_CORNERS:
            middle = len(mesh.vertices) + len(middles)
            middles.append(mesh.vertices[ring[is_original[first:end]]].mean(axis=0))
            breaks = is_original[first:end] | (np.arange(len(ring)) % (MAX_CORNERS - 2) == 0)
            cuts, ring = [*np.flatnonzero(breaks), len(ring)], np.append(ring, ring[0])
            parts = [np.append(middle, ring[a : b + 1]) for a, b in itertools.pairwise(cuts)]
        faces += parts
        sources += [source] * len(parts)
    sizes = np.array([len(face) for face in faces])
    return Mesh(
        np.vstack([mesh.vertices, *middles]), np.concatenate(faces), sizes, np.array(sources)
    )
