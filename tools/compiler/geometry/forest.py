"""One BSP tree for each model, and the ways to send points and polygons down them."""

from typing import NamedTuple

import numpy as np

from engine.jit import Array, kernel
from tools.compiler.arrays import Flags, IndexTable, Indices, Table
from tools.compiler.geometry.planes import (
    ON_PLANE,
    PARALLEL,
    SAME_SURFACE,
    alignment,
    flipped,
    height,
    plane_at,
)
from tools.compiler.geometry.polygons import (
    Polygons,
    append_behind,
    append_copy,
    span,
    with_enough_room,
)

FRONT, BACK = 0, 1
_FILM = 2.5 * SAME_SURFACE  # thicker than what lies between two polygons that share a node
ANY_KIND = -1  # of a leaf with no volume, which its sibling may take over


class Forest(NamedTuple):
    """Nodes, model by model, each before its children. A negative child c is leaf ~c."""

    planes: Table
    children: IndexTable
    ranks: Indices  # of the polygon that each node was made for
    roots: Indices

    @property
    def leaf_count(self) -> int:
        """How many leaves all the trees have."""
        return len(self.children) + len(self.roots)

    def depth(self) -> int:
        """The most nodes on any way from a root to a leaf."""
        level, depth = self.roots, 0
        while len(level):
            below = self.children[level]
            level, depth = below[below >= 0], depth + 1
        return depth

    def node_models(self) -> Array:
        """The model that each node is in."""
        return np.searchsorted(self.roots, np.arange(len(self.children)), "right") - 1

    def leaf_models(self) -> Array:
        """The model that each leaf is in."""
        nodes, sides = np.nonzero(self.children < 0)
        models = np.zeros(self.leaf_count, np.int64)
        models[~self.children[nodes, sides]] = self.node_models()[nodes]
        return models

    def leaves_at(self, points: Array) -> Array:
        """The leaf of the first tree that each point is in."""
        leaves = np.empty(len(points), np.int64)
        _locate(self, np.ascontiguousarray(points), leaves)
        return leaves


class Pieces(NamedTuple):
    """Polygons as a tree cut them, tagged with the numbers of those they came from."""

    polygons: Polygons
    places: Array  # the child, a leaf or a node, where each came to rest


def sift(
    forest: Forest, polygons: Polygons, facing: Array, tops: Array, *, settle: bool = False
) -> Pieces:
    """Send each polygon down from its child in `tops`, cutting it on the way.

    A piece that lies in a node's plane goes to the side that its row of `facing` points to, or
    stays on that node if it is to `settle`.
    """
    numbered = polygons.tagged(np.arange(polygons.total))

    def attempt(room: int) -> Pieces:
        work, out = Polygons.with_room(room), Polygons.with_room(room)
        places, pending = np.empty(room, np.int64), np.empty((room, 2), np.int64)
        _sift(forest, numbered, facing, tops, settle, pending, work, out, places)
        return Pieces(out.trimmed(), places[: out.total])

    return with_enough_room(4 * polygons.total + len(forest.children), attempt)


def leaves_before(forest: Forest, polygons: Polygons, facing: Array, tops: Array) -> Pieces:
    """The leaves that polygons look into: not the films that a shared node may leave on them."""
    lift = facing[:, :3].repeat(polygons.sizes, axis=0) * _FILM
    return sift(forest, polygons._replace(points=polygons.points + lift), facing, tops)


def pruned(forest: Forest, kinds: Array, needed: Array) -> tuple[Forest, Array, Array]:
    """Drop the nodes that divide nothing: those not `needed` whose leaves are of one kind.

    Also returns the old number of each node that is left, and for each leaf the one that now
    stands for it. Leaves keep their numbers.
    """
    children = forest.children.copy()
    needed = needed.copy()
    needed[forest.roots] = True
    heirs = np.arange(forest.leaf_count)
    outcomes = np.arange(len(children))
    _prune(children, kinds, needed, outcomes, heirs)
    kept = np.flatnonzero(outcomes == np.arange(len(children)))
    children = children[kept]
    children[children >= 0] = np.searchsorted(kept, children[children >= 0])
    while (heirs != heirs[heirs]).any():
        heirs = heirs[heirs]
    roots = np.searchsorted(kept, forest.roots)
    return Forest(forest.planes[kept], children, forest.ranks[kept], roots), kept, heirs


@kernel
def _prune(
    children: IndexTable, kinds: Indices, needed: Flags, outcomes: Indices, heirs: Indices
) -> None:
    for node in range(len(children) - 1, -1, -1):
        for side in range(2):
            if children[node, side] >= 0:
                children[node, side] = outcomes[children[node, side]]
        front, back = children[node, FRONT], children[node, BACK]
        if needed[node]:
            continue
        if front < 0 and kinds[~front] == ANY_KIND:
            outcomes[node] = back
        elif back < 0 and kinds[~back] == ANY_KIND:
            outcomes[node] = front
        elif front < 0 and back < 0 and kinds[~front] == kinds[~back]:
            outcomes[node] = front
            heirs[~back] = ~front


@kernel
def _locate(forest: Forest, points: Table, leaves: Indices) -> None:
    for point in range(len(points)):
        node = forest.roots[0]
        while node >= 0:
            behind = height(points, point, plane_at(forest.planes, node)) < 0
            node = forest.children[node, BACK if behind else FRONT]
        leaves[point] = ~node


@kernel
def _sift(
    forest: Forest,
    polygons: Polygons,
    facing: Table,
    tops: Indices,
    settle: bool,
    pending: IndexTable,
    work: Polygons,
    out: Polygons,
    places: Indices,
) -> None:
    tolerance = SAME_SURFACE if settle else ON_PLANE
    for polygon in range(len(polygons.tags)):
        work.used[0] = 0
        own_plane = plane_at(facing, polygon)
        pending[0, 0], pending[0, 1] = append_copy(work, polygons, polygon), tops[polygon]
        waiting = 1
        while waiting:
            waiting -= 1
            piece, node = pending[waiting, 0], pending[waiting, 1]
            while node >= 0:
                plane = plane_at(forest.planes, node)
                low, high = span(work, piece, plane)
                cosine = alignment(own_plane, plane)
                if max(-low, high) <= tolerance and abs(cosine) > PARALLEL:
                    if settle:
                        break
                    side = FRONT if cosine > 0 else BACK
                elif low < -ON_PLANE and high > ON_PLANE:
                    pending[waiting, 0] = append_behind(work, piece, plane)
                    pending[waiting, 1] = node  # either part may be near enough to settle
                    waiting += 1
                    piece = append_behind(work, piece, flipped(plane))
                    continue
                else:
                    side = FRONT if low + high > 0 else BACK
                node = forest.children[node, side]
            places[append_copy(out, work, piece)] = node
