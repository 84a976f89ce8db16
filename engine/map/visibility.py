"""The tree that cuts a map into leaves, and which of those can be seen from which."""

from typing import NamedTuple

import numpy as np

from engine.formats.bsp import MAX_TREE_DEPTH, Leafs, Nodes, Planes
from engine.formats.visibility import add_row
from engine.jit import Array, Bytes, Ints, Record, kernel, routine
from engine.values.vec import Triple

SOLID_LEAF = 0  # all that is inside walls


class Tree(NamedTuple):
    """What kernels walk. Those outside this folder only pass it on."""

    planes: Planes
    nodes: Nodes
    leafs: Leafs
    marks: Ints  # the numbers of faces, in runs that leafs point at
    visible: Bytes  # for each node and, from the end, each leaf: any child number indexes it
    stack: Ints


class Visibility:
    """Leaves are seen by the cluster. `clusters` has each leaf's, which is 0 inside walls."""

    def __init__(
        self, tree: tuple[Array, Array, Array, Array], clusters: Array, rows: Array, row_bits: int
    ) -> None:
        self._clusters, self._rows, self._row_bits = clusters, rows, row_bits
        planes, nodes, leafs, marks = tree
        is_open = np.ones(len(nodes) + len(leafs), np.uint8)
        is_open[-1 - SOLID_LEAF] = 0
        stack = np.empty(MAX_TREE_DEPTH + 1, np.int32)
        self.tree = Tree(planes, nodes, leafs, marks, is_open, stack)
        self._found = np.empty(len(leafs), np.int32)

    def leaf_at(self, point: Triple) -> int:
        return _leaf_at(self.tree.planes, self.tree.nodes, point)

    def leafs_in_box(self, mins: Triple, maxs: Triple) -> list[int]:
        """The open leaves that the box touches, however many they are."""
        leafs: list[int] = self._found[: _walk_box(self.tree, mins, maxs, self._found)].tolist()
        return leafs

    def seen_from(self, *viewers: int) -> Array:
        """For each leaf, whether it might be seen from any of these. From none, all are seen."""
        offsets = self.tree.leafs["vis_offset"][[*viewers]]
        seen = np.full(
            len(self._clusters) + self._row_bits, not viewers or offsets.min() < 0, np.uint8
        )
        _add_rows(self._rows, offsets, seen[: self._row_bits + 1])
        seen[0], seen[self._clusters[[*viewers]]] = not viewers, 1
        return seen.view(bool).take(self._clusters)

    def ambient_at(self, point: Triple) -> list[int]:
        """The loudness of water and of wind there, from 0 to 255."""
        levels: list[int] = self.tree.leafs["ambient"][self.leaf_at(point), :2].tolist()
        return levels


@routine
def height_above(plane: Record, x: float, y: float, z: float) -> float:
    """The distance of a point in front of a plane, or of a face."""
    return plane.normal[0] * x + plane.normal[1] * y + plane.normal[2] * z - plane.dist  # type: ignore[no-any-return]


@routine
def leaf_at(planes: Array, nodes: Array, point: Triple) -> int:
    """The leaf that holds the point. As in Quake, a point on a plane is behind it."""
    child = 0
    while child >= 0:
        height = height_above(planes[nodes[child].plane], point[0], point[1], point[2])
        child = nodes[child].children[0 if height > 0 else 1]
    return -1 - child


@routine
def box_is_visible(tree: Tree, mins: Triple, maxs: Triple) -> bool:
    return walk_box(tree, mins, maxs, tree.stack[:0]) > 0


@routine
def walk_box(tree: Tree, mins: Triple, maxs: Triple, found: Ints) -> int:
    """List and count the visible leaves that a box touches. It stops at one that has no room."""
    stack, count = tree.stack, 0
    stack[0], depth = 0, 1
    while depth:
        depth -= 1
        number = stack[depth]
        if not tree.visible[number]:
            continue
        if number < 0:
            if count == len(found):
                return count + 1
            found[count], count = -1 - number, count + 1
            continue
        node = tree.nodes[number]
        plane = tree.planes[node.plane]
        lowest = highest = 0.0 - plane.dist
        for axis in range(3):
            one, other = plane.normal[axis] * mins[axis], plane.normal[axis] * maxs[axis]
            lowest, highest = lowest + min(one, other), highest + max(one, other)
        if highest > 0:
            stack[depth], depth = node.children[0], depth + 1
        if lowest <= 0:
            stack[depth], depth = node.children[1], depth + 1
    return count


@kernel
def _leaf_at(planes: Planes, nodes: Nodes, point: Triple) -> int:
    return leaf_at(planes, nodes, point)


@kernel
def _walk_box(tree: Tree, mins: Triple, maxs: Triple, found: Ints) -> int:
    return min(walk_box(tree, mins, maxs, found), len(found))


@kernel
def _add_rows(rows: Bytes, offsets: Ints, seen: Bytes) -> None:
    for offset in offsets:
        if offset >= 0:
            add_row(rows, offset, seen)
