"""Splits space along polygons until none is left inside a cell."""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from engine.jit import Array, kernel, routine
from tools.compiler.arrays import IndexTable, Indices, Table
from tools.compiler.geometry.forest import BACK, FRONT, Forest
from tools.compiler.geometry.planes import (
    ON_PLANE,
    PARALLEL,
    SAME_SURFACE,
    Plane,
    alignment,
    flipped,
    plane_at,
    plane_numbers,
    upright,
)
from tools.compiler.geometry.polygons import (
    Polygons,
    append_behind,
    append_copy,
    measure,
    span,
    with_enough_room,
)

# How many planes are weighed for a cell: for a tree that is thrown away, and for one that is kept.
ROUGH, CAREFUL = 8, 64

# What a plane costs, beside 1 for each polygon that it cuts.
_IMBALANCE_COST = 0.04  # for each polygon that one side has more than the other
_SLANT_COST = 0.75
_FLUSH_COST = -0.5  # for each polygon that lies in it
# The sides of a dome or a pillar only peel off one at a time, so deep crowded cells are halved.
_DEEP, _CROWDED, _LARGEST_HALF = 32, 24, 0.75

_NO_PARENT = _NO_SPLITTER = -1
_SLANTED = -1


class Rank(IntEnum):
    """A cell is split by all of its polygons of one rank before any of a lower one."""

    DETAIL = 0
    STRUCTURE = 1
    HINT = 2


class _Splitters(NamedTuple):
    """What is known of each polygon that the build started with; its pieces are tagged so."""

    planes: Table
    plane_numbers: Indices
    ranks: Indices
    model_starts: Indices
    candidates: int


class _Scratch(NamedTuple):
    polygons: Polygons
    boxes: Table  # of those polygons
    lists: Indices  # a stack of the polygons of the cells that wait
    cells: IndexTable  # each one's start in `lists`, its parent, its side and its depth
    tried: Indices  # for each plane number, the node that last weighed it


def build_forest(
    polygons: Polygons, planes: Array, ranks: Array, models: Array, model_count: int, effort: int
) -> Forest:
    """A tree for each model, given every polygon's plane, rank and model."""
    planes = upright(planes)
    numbers = plane_numbers(planes)
    order = np.lexsort((numbers, models))
    ordered = polygons.select(order).tagged(np.arange(polygons.total))
    model_starts = np.searchsorted(models[order], np.arange(model_count + 1))
    splitters = _Splitters(planes[order], numbers[order], ranks[order], model_starts, effort)

    def attempt(room: int) -> Forest:
        lists, cells = np.empty(2 * room, np.int64), np.empty((room + 1, 4), np.int64)
        tried = np.full(polygons.total, -1)
        scratch = _Scratch(Polygons.with_room(room), np.empty((room, 6)), lists, cells, tried)
        children, roots = np.empty((room, 2), np.int64), np.empty(model_count, np.int64)
        out = Forest(np.empty((room, 4)), children, np.empty(room, np.int64), roots)
        count = _build(ordered, splitters, scratch, out)
        return Forest(out.planes[:count], children[:count], out.ranks[:count], roots)

    return with_enough_room(6 * polygons.total + model_count, attempt)


@kernel
def _build(polygons: Polygons, splitters: _Splitters, scratch: _Scratch, out: Forest) -> int:
    cells, work = scratch.cells, scratch.polygons
    nodes = leaves = 0
    for model in range(len(out.roots)):
        work.used[0] = end = 0
        for polygon in range(splitters.model_starts[model], splitters.model_starts[model + 1]):
            scratch.lists[end] = append_copy(work, polygons, polygon)
            measure(work, end, scratch.boxes, end)
            end += 1
        out.roots[model] = nodes
        waiting = _push(cells, 0, (0, _NO_PARENT, FRONT, 0))
        while waiting:
            waiting -= 1
            first, parent = cells[waiting, 0], cells[waiting, 1]
            side, depth = cells[waiting, 2], cells[waiting, 3]
            if parent != _NO_PARENT:
                out.children[parent, side] = nodes if first < end else ~leaves
                if first == end:
                    leaves += 1
                    continue
            middle, end = _split(splitters, scratch, first, end, depth, out, nodes)
            waiting = _push(cells, waiting, (first, nodes, BACK, depth + 1))
            waiting = _push(cells, waiting, (middle, nodes, FRONT, depth + 1))
            nodes += 1
    return nodes


@routine
def _push(cells: IndexTable, waiting: int, cell: tuple[int, int, int, int]) -> int:
    cells[waiting, 0], cells[waiting, 1], cells[waiting, 2], cells[waiting, 3] = cell
    return waiting + 1


@routine
def _split(
    splitters: _Splitters,
    scratch: _Scratch,
    first: int,
    end: int,
    depth: int,
    out: Forest,
    node: int,
) -> tuple[int, int]:
    """Make a cell's node. Its list becomes that of its back, then its front; these end there."""
    if node == len(out.children):
        raise BufferError
    # Even a model with no polygons needs a node for its root.
    plane, rank, splitter = (0.0, 0.0, 1.0, 0.0), Rank.STRUCTURE.value, _NO_SPLITTER
    if first < end:
        splitter = _choose(splitters, scratch, first, end, node)
        plane, rank = plane_at(splitters.planes, splitter), splitters.ranks[splitter]
    if depth >= _DEEP and end - first >= _CROWDED:
        halving, share = _halving_plane(scratch, first, end)
        if share <= _LARGEST_HALF:
            plane, splitter = halving, _NO_SPLITTER
    out.planes[node, 0], out.planes[node, 1], out.planes[node, 2], out.planes[node, 3] = plane
    out.ranks[node] = rank
    return _divide(splitters, scratch, first, end, plane, splitter)


@routine
def _choose(splitters: _Splitters, scratch: _Scratch, first: int, end: int, node: int) -> int:
    """The cheapest splitter of the highest rank. Of many, an even sample is weighed."""
    tags, lists = scratch.polygons.tags, scratch.lists
    rank, eligible = -1, 0
    for entry in range(first, end):
        own = splitters.ranks[tags[lists[entry]]]
        if own > rank:
            rank, eligible = own, 0
        eligible += own == rank
    best, lowest, credit = _NO_SPLITTER, math.inf, eligible
    for entry in range(first, end):
        splitter = tags[lists[entry]]
        if splitters.ranks[splitter] != rank:
            continue
        credit += splitters.candidates
        if credit < eligible or scratch.tried[splitters.plane_numbers[splitter]] == node:
            continue
        credit = min(credit - eligible, eligible)
        scratch.tried[splitters.plane_numbers[splitter]] = node
        plane = plane_at(splitters.planes, splitter)
        ahead, behind, cut = _count_sides(scratch, first, end, plane, SAME_SURFACE)
        flush = end - first - (ahead + behind - cut)
        cost = cut + _IMBALANCE_COST * abs(ahead - behind) + _FLUSH_COST * flush
        cost += _SLANT_COST * (_axis_of(plane) == _SLANTED)
        if cost < lowest:
            best, lowest = splitter, cost
    return best


@routine
def _halving_plane(scratch: _Scratch, first: int, end: int) -> tuple[Plane, float]:
    """The best axial plane through the middle of a cell's polygons, and its larger share."""
    best, least = (0.0, 0.0, 0.0, 0.0), math.inf
    for axis in range(3):
        total = 0.0
        for entry in range(first, end):
            polygon = scratch.lists[entry]
            total += scratch.boxes[polygon, axis] + scratch.boxes[polygon, axis + 3]
        middle = float(round(total / (2 * (end - first))))
        plane = 1.0 * (axis == 0), 1.0 * (axis == 1), 1.0 * (axis == 2), middle
        # Counted as finely as they are cut, or a crowd of specks would be "halved" for ever.
        ahead, behind, _ = _count_sides(scratch, first, end, plane, ON_PLANE)
        share = max(ahead, behind) / (end - first)
        if share < least:
            best, least = plane, share
    return best, least


@routine
def _axis_of(plane: Plane) -> int:
    return 0 if plane[0] == 1.0 else 1 if plane[1] == 1.0 else 2 if plane[2] == 1.0 else _SLANTED


@routine
def _count_sides(
    scratch: _Scratch, first: int, end: int, plane: Plane, tolerance: float
) -> tuple[int, int, int]:
    """How many polygons reach in front of a plane, how many behind it, and how many both."""
    axis = _axis_of(plane)
    ahead = behind = cut = 0
    for entry in range(first, end):
        polygon = scratch.lists[entry]
        if axis == _SLANTED:
            low, high = span(scratch.polygons, polygon, plane)
        else:
            low = scratch.boxes[polygon, axis] - plane[3]
            high = scratch.boxes[polygon, axis + 3] - plane[3]
        ahead += high > tolerance
        behind += low < -tolerance
        cut += (high > tolerance) & (low < -tolerance)
    return ahead, behind, cut


@routine
def _divide(
    splitters: _Splitters, scratch: _Scratch, first: int, end: int, plane: Plane, splitter: int
) -> tuple[int, int]:
    work, lists = scratch.polygons, scratch.lists
    back_end, front_end = first, end
    for entry in range(first, end):
        behind = ahead = lists[entry]
        low, high = span(work, behind, plane)
        cosine = alignment(plane, plane_at(splitters.planes, work.tags[behind]))
        tolerance = SAME_SURFACE if abs(cosine) > PARALLEL else ON_PLANE
        if work.tags[behind] == splitter:
            continue
        if low < -ON_PLANE and high > ON_PLANE and max(-low, high) > tolerance:
            ahead = append_behind(work, behind, flipped(plane))
            behind = append_behind(work, behind, plane)
            measure(work, ahead, scratch.boxes, ahead)
            measure(work, behind, scratch.boxes, behind)
        # A part that stays within the tolerance is on this node, and goes to neither side.
        if low < -tolerance:
            lists[back_end] = behind
            back_end += 1
        if high > tolerance:
            lists[front_end] = ahead
            front_end += 1
    for moved in range(front_end - end):
        lists[back_end + moved] = lists[end + moved]
    return back_end, back_end + front_end - end
