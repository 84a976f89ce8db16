"""Finds the boxes that touch a box, among many."""

from typing import NamedTuple

import numpy as np

from engine.jit import Array, routine
from tools.compiler.arrays import Indices, Table

EMPTY_BOX = np.array([np.inf] * 3 + [-np.inf] * 3)
_CURVE_BITS = 10
# Each number with two zeros between its bits, for interleaving three of them.
_SPREAD = sum((np.arange(1 << _CURVE_BITS) >> bit & 1) << 3 * bit for bit in range(_CURVE_BITS))


class BoxIndex(NamedTuple):
    """A complete binary tree: row i of `bounds` holds rows 2i and 2i + 1."""

    bounds: Table
    items: Indices  # whose boxes the bottom level holds


def index_boxes(boxes: Array) -> BoxIndex:
    """Index rows of lows and highs."""
    order = _curve_order(boxes[:, :3] + boxes[:, 3:])
    width = 1 << len(boxes).bit_length()
    bounds = np.tile(EMPTY_BOX, (2 * width, 1))
    bounds[width : width + len(boxes)] = boxes[order]
    while width := width // 2:
        left, right = bounds[2 * width : 4 * width : 2], bounds[2 * width + 1 : 4 * width : 2]
        np.minimum(left[:, :3], right[:, :3], out=bounds[width : 2 * width, :3])
        np.maximum(left[:, 3:], right[:, 3:], out=bounds[width : 2 * width, 3:])
    return BoxIndex(bounds, order)


def _curve_order(points: Array) -> Array:
    """Morton's order, which keeps neighbours together."""
    if not len(points):
        return np.zeros(0, np.int64)
    offsets = points - points.min(axis=0)
    cells = offsets * (((1 << _CURVE_BITS) - 1) / (offsets.max() + 1))
    x, y, z = np.take(_SPREAD, cells.astype(np.int64)).T
    return np.argsort(x | y << 1 | z << 2, kind="stable")


def enclosing(boxes: Array, groups: Array, group_count: int) -> Array:
    """The box round each group of boxes; `EMPTY_BOX` for a group with none."""
    bounds = np.tile(EMPTY_BOX[:, None], group_count)
    for column in range(6):
        (np.minimum if column < 3 else np.maximum).at(bounds[column], groups, boxes[:, column])
    return bounds.T.copy()


def grown(boxes: Array, margin: float) -> Array:
    """The same boxes, larger on every side."""
    larger: Array = boxes + np.repeat([-margin, margin], 3)
    return larger


@routine
def boxes_touch(a: Table, i: int, b: Table, j: int) -> bool:
    for axis in range(3):
        if a[i, axis] > b[j, axis + 3] or a[i, axis + 3] < b[j, axis]:
            return False
    return True


@routine
def find_touching(index: BoxIndex, boxes: Table, row: int, found: Indices) -> int:
    """Fill `found` with the items that touch a row of `boxes`, and return their count."""
    bottom = len(index.bounds) // 2
    count, node = 0, 1
    while True:
        if boxes_touch(index.bounds, node, boxes, row):
            if node < bottom:
                node *= 2
                continue
            found[count] = index.items[node - bottom]
            count += 1
        while node & 1:  # climb to the nearest left child, and take its sibling
            node >>= 1
        if node == 0:
            return count
        node += 1
