"""Convex solids that a box of any size can be traced against, in a tree of bounding boxes."""

from typing import NamedTuple

import numpy as np

from engine.formats.bsp import MAX_COORDINATE
from engine.formats.lumps import run_indices
from engine.jit import Array

SIDE = np.dtype([("normal", "f8", 3), ("dist", "f8"), ("flags", "i4")], align=True)
# A brush, or a branch of the tree, which has no sides. A branch is followed by all that it holds.
BRUSH_NODE = np.dtype(
    [
        ("centre", "f8", 3),
        ("half_size", "f8", 3),
        ("contents", "i4"),  # a branch has those of all its brushes
        ("next", "i4"),  # the first node that is not within this one
        ("first_side", "i4"),
        ("side_count", "i2"),
        ("is_facet", "?"),  # of a patch, and flat: its first side is its face, its last its back
    ],
    align=True,
)
NO_BRUSHES = -1  # in place of a head


class Brushes(NamedTuple):
    """Each brush is the space behind a run of sides, among which are its bevels."""

    nodes: Array  # BRUSH_NODE
    sides: Array  # SIDE
    heads: Array  # int32: the node at which each model's tree begins


def brushes_of(sides: Array, side_counts: Array, contents: Array) -> Array:
    """Brushes whose sides follow one another in `sides`, each bounded by its axial ones."""
    owners = np.repeat(np.arange(len(side_counts)), side_counts)
    reach = np.full((2, len(side_counts), 3), MAX_COORDINATE)
    is_axial = np.count_nonzero(sides["normal"], axis=1, keepdims=True) == 1
    for way, sign in enumerate((-1.0, 1.0)):
        axial, axes = np.nonzero(is_axial & (sides["normal"] == sign))
        np.minimum.at(reach[way], (owners[axial], axes), sides["dist"][axial])
    brushes = np.zeros(len(side_counts), BRUSH_NODE)
    set_bounds(brushes, -reach[0], reach[1])
    brushes["first_side"], brushes["side_count"] = np.cumsum(side_counts) - side_counts, side_counts
    brushes["contents"] = np.where(side_counts > 0, contents, 0)
    return brushes


def set_bounds(nodes: Array, mins: Array, maxs: Array) -> None:
    nodes["centre"], nodes["half_size"] = (mins + maxs) / 2, (maxs - mins) / 2


def in_trees(brushes: Array, sides: Array, models: Array, model_count: int) -> Brushes:
    """Make a tree of each model's brushes, splitting all branches of one depth at a time."""
    centres, half_sizes = brushes["centre"], brushes["half_size"]
    counts = np.bincount(models, minlength=model_count)
    sizes = np.maximum(2 * counts - 1, 0)
    nodes = np.zeros(sizes.sum(), BRUSH_NODE)
    heads = np.where(counts > 0, np.cumsum(sizes) - sizes, NO_BRUSHES).astype(np.int32)
    held, places, counts = np.argsort(models), heads[counts > 0], counts[counts > 0]
    while len(held):  # the brushes under each of `places` in turn, `counts` of each
        firsts, middles, halves = np.cumsum(counts) - counts, centres[held], half_sizes[held]
        level = brushes[held[firsts]]
        mins = np.minimum.reduceat(middles - halves, firsts)
        set_bounds(level, mins, np.maximum.reduceat(middles + halves, firsts))
        level["contents"] = np.bitwise_or.reduceat(brushes["contents"][held], firsts)
        level["next"] = places + 2 * counts - 1
        level["side_count"][branches := counts > 1] = 0
        nodes[places] = level
        order, lower = _split(middles, firsts, counts)
        held = held[order][run_indices(firsts[branches], counts[branches])]
        places = np.column_stack([places + 1, places + 2 * lower])[branches].ravel()
        counts = np.column_stack([lower, counts - lower])[branches].ravel()
    return Brushes(nodes, sides, heads)


def _split(points: Array, firsts: Array, counts: Array) -> tuple[Array, Array]:
    """In each run, put first the points short of halfway along its longest axis, and count them."""
    least, most = np.minimum.reduceat(points, firsts), np.maximum.reduceat(points, firsts)
    runs = np.repeat(np.arange(len(counts)), counts)
    past = points - ((least + most) / 2)[runs]
    beyond = past[np.arange(len(runs)), (most - least).argmax(axis=1)[runs]] > 0
    lower = counts - np.bincount(runs[beyond], minlength=len(counts))
    order = np.argsort(2 * runs + beyond, kind="stable")
    return order, np.where(lower < counts, lower, counts // 2)
