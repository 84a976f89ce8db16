"""Which leaf holds a point, and which leaves can be seen from there.

A leaf's row has one bit for each of the world's leaves from 1 on, lowest bit first. A zero byte
is followed by how many zero bytes it stands for. Here a set of leaves is a bool for each leaf.
Kernels call the routines; Python uses `Visibility`.
"""

import re
from typing import Annotated

import numpy as np

from engine.formats.bsp import MAX_TREE_DEPTH, Bsp, Leafs, Nodes, Planes
from engine.jit import Array, Bytes, Ints, Record, array_of, kernel, routine
from engine.values.vec import Triple

LeafSet = Annotated[Array, array_of(np.bool_)]

_ZERO_RUN = re.compile(rb"\x00{1,255}")


class Visibility:
    """Questions about the world's leaves in one map."""

    def __init__(self, bsp: Bsp) -> None:
        self._bsp = bsp
        self._vis_leafs = int(bsp.models[0]["vis_leafs"])
        self._stack = np.empty(MAX_TREE_DEPTH + 1, np.int32)

    def leaf_at(self, point: Triple) -> int:
        """The number of the leaf that holds the point; 0 in a wall."""
        return _leaf_at(self._bsp.planes, self._bsp.nodes, point)

    def seen_from(self, leaf: int) -> Array:
        """The set of leaves that might be seen from anywhere in this one."""
        viewers = np.zeros(len(self._bsp.leafs), np.bool_)
        viewers[leaf] = True
        return self.seen_from_any(viewers)

    def seen_from_any(self, viewers: Array) -> Array:
        """The same for a set of leaves. An eye in none is in a wall, and sees them all."""
        seen = viewers.copy() if viewers.any() else np.ones_like(viewers)
        _add_rows(self._bsp.visibility, self._bsp.leafs, self._vis_leafs, viewers, seen)
        return seen

    def leafs_in_box(self, mins: Triple, maxs: Triple) -> Array:
        """The set of open leaves that the box touches, however many they are."""
        touched = np.zeros(len(self._bsp.leafs), np.bool_)
        _add_box(self._bsp.planes, self._bsp.nodes, self._stack, mins, maxs, touched)
        return touched


def compress_row(row: bytes) -> bytes:
    """Run-length code one row of bits."""
    return _ZERO_RUN.sub(lambda run: bytes((0, len(run[0]))), row)


@routine
def leaf_at(planes: Array, nodes: Array, point: Triple) -> int:
    """The world's leaf that holds the point. As in Quake, a point on a plane is behind it."""
    child = 0
    while child >= 0:
        node = nodes[child]
        plane = planes[node["plane"]]
        normal = plane["normal"]
        height = point[0] * normal[0] + point[1] * normal[1] + point[2] * normal[2]
        child = node["children"][0 if height > plane["dist"] else 1]
    return -1 - child


@routine
def add_row(visibility: Array, offset: int, vis_leafs: int, seen: Array) -> None:
    """Add the row at a leaf's `vis_offset` to a set. A row that runs past its end is clamped."""
    if offset < 0:
        for leaf in range(1, len(seen)):
            seen[leaf] = True
        return
    leaf = 1
    while leaf <= vis_leafs and offset < len(visibility):
        bits = visibility[offset]
        offset += 1
        if bits:
            for bit in range(min(8, vis_leafs + 1 - leaf)):
                if bits >> bit & 1:
                    seen[leaf + bit] = True
            leaf += 8
        elif offset < len(visibility):
            leaf += 8 * int(visibility[offset])
            offset += 1


@routine
def walk_box(
    planes: Array, nodes: Array, stack: Array, mins: Triple, maxs: Triple, leafs: Array, add: bool
) -> bool:
    """Whether the box touches a leaf of the set; or with `add`, put those it touches in the set.

    `stack` is scratch space for MAX_TREE_DEPTH + 1 int32s.
    """
    stack[0] = 0
    pending = 1
    while pending:
        pending -= 1
        child = stack[pending]
        if child >= 0:
            node = nodes[child]
            lowest, highest = _box_heights(planes[node["plane"]], mins, maxs)
            if highest >= 0:
                stack[pending] = node["children"][0]
                pending += 1
            if lowest < 0:
                stack[pending] = node["children"][1]
                pending += 1
        elif child != -1:  # leaf 0 is all that is solid
            if add:
                leafs[-1 - child] = True
            elif leafs[-1 - child]:
                return True
    return False


@routine
def _box_heights(plane: Record, mins: Triple, maxs: Triple) -> tuple[float, float]:
    """How far in front of the plane the box's rearmost and foremost corners are."""
    lowest = highest = 0.0 - plane["dist"]
    for axis in range(3):
        one, other = plane["normal"][axis] * mins[axis], plane["normal"][axis] * maxs[axis]
        lowest += min(one, other)
        highest += max(one, other)
    return lowest, highest


@kernel
def _leaf_at(planes: Planes, nodes: Nodes, point: Triple) -> int:
    return leaf_at(planes, nodes, point)


@kernel
def _add_box(
    planes: Planes, nodes: Nodes, stack: Ints, mins: Triple, maxs: Triple, leafs: LeafSet
) -> None:
    walk_box(planes, nodes, stack, mins, maxs, leafs, True)


@kernel
def _add_rows(rows: Bytes, leafs: Leafs, vis_leafs: int, viewers: LeafSet, seen: LeafSet) -> None:
    for leaf in range(len(leafs)):
        if viewers[leaf]:
            add_row(rows, leafs[leaf]["vis_offset"], vis_leafs, seen)
