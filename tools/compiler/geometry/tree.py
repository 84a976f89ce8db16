"""Splits space along polygons until none is left inside a cell."""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from engine.jit import Array, Floats, kernel, routine
from tools.compiler.geometry.arrays import IndexTable, Indices, Table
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

_NO_PARENT = -1


class Rank(IntEnum):
    """A cell is split by all of its polygons of one rank before any of a lower one."""

    DETAIL = 0
    STRUCTURE = 1
    HINT = 2


class Taste(NamedTuple):
    """How a cell's plane is chosen: the cheapest of some candidates. A cut polygon costs 1."""

    candidates: int
    imbalance: float  # for each polygon that one side has more than the other
    slant: float  # for a plane that is not axial
    flush: float  # saved for each polygon that lies in the plane
    area: float
    lower: float


ROUGH = Taste(8, 0.2, 2.0, 1.0, 0.0, 1.0)
DRAW = Taste(64, 0.1, 1.0, 0.5, 0.0, 0.5)
CLIP = Taste(64, 0.1, 1.0, 0.5, 0.0, 1.0)


class _Splitters(NamedTuple):
    """What is known of each polygon that the build started with; its pieces are tagged so."""

    planes: Table
    plane_numbers: Indices
    ranks: Indices
    model_starts: Indices
    areas: Floats


class _Scratch(NamedTuple):
    polygons: Polygons
    boxes: Table  # of those polygons
    lists: Indices  # a stack of the polygons of the cells that wait
    cells: IndexTable  # each one's start in `lists`, its parent and its side
    tried: Indices  # for each plane number, the node that last weighed it


def build_forest(
    polygons: Polygons, planes: Array, ranks: Array, models: Array, model_count: int, taste: Taste
) -> Forest:
    """A tree for each model, given every polygon's plane, rank and model."""
    planes = upright(planes)
    numbers = plane_numbers(planes)
    order = np.lexsort((numbers, models))
    ordered = polygons.select(order).tagged(np.arange(polygons.total))
    model_starts = np.searchsorted(models[order], np.arange(model_count + 1))
    splitters = _Splitters(
        planes[order], numbers[order], ranks[order], model_starts, ordered.areas()
    )

    def attempt(room: int) -> Forest:
        lists, cells = np.empty(2 * room, np.int64), np.empty((room + 1, 3), np.int64)
        tried = np.full(polygons.total, -1)
        scratch = _Scratch(Polygons.with_room(room), np.empty((room, 6)), lists, cells, tried)
        children, roots = np.empty((room, 2), np.int64), np.empty(model_count, np.int64)
        out = Forest(np.empty((room, 4)), children, np.empty(room, np.int64), roots)
        count = _build(ordered, splitters, taste, scratch, out)
        return Forest(out.planes[:count], children[:count], out.ranks[:count], roots)

    return with_enough_room(6 * polygons.total + model_count, attempt)


@kernel
def _build(
    polygons: Polygons, splitters: _Splitters, taste: Taste, scratch: _Scratch, out: Forest
) -> int:
    cells, work = scratch.cells, scratch.polygons
    nodes = leaves = 0
    for model in range(len(out.roots)):
        work.used[0] = end = 0
        for polygon in range(splitters.model_starts[model], splitters.model_starts[model + 1]):
            scratch.lists[end] = append_copy(work, polygons, polygon)
            measure(work, end, scratch.boxes, end)
            end += 1
        out.roots[model] = nodes
        cells[0, 0], cells[0, 1], cells[0, 2] = 0, _NO_PARENT, FRONT
        waiting = 1
        while waiting:
            waiting -= 1
            first, parent, side = cells[waiting, 0], cells[waiting, 1], cells[waiting, 2]
            if parent != _NO_PARENT:
                out.children[parent, side] = nodes if first < end else ~leaves
                if first == end:
                    leaves += 1
                    continue
            if nodes == len(out.children):
                raise BufferError
            # Even a model with no polygons needs a node for its root.
            plane, middle, out.ranks[nodes] = (0.0, 0.0, 1.0, 0.0), first, Rank.STRUCTURE.value
            if first < end:
                chosen = _choose(splitters, taste, scratch, first, end, nodes)
                plane, out.ranks[nodes] = (
                    plane_at(splitters.planes, chosen),
                    splitters.ranks[chosen],
                )
                middle, end = _divide(splitters, scratch, first, end, chosen)
            for column in range(4):
                out.planes[nodes, column] = plane[column]
            for start, side in ((first, BACK), (middle, FRONT)):
                cells[waiting, 0], cells[waiting, 1], cells[waiting, 2] = start, nodes, side
                waiting += 1
            nodes += 1
    return nodes


@routine
def _choose(
    splitters: _Splitters, taste: Taste, scratch: _Scratch, first: int, end: int, node: int
) -> int:
    """The splitter to divide a cell by. In a crowded cell, an even sample of them is weighed."""
    tags, lists = scratch.polygons.tags, scratch.lists
    rank, eligible = -1, 0
    for entry in range(first, end):
        own = splitters.ranks[tags[lists[entry]]]
        if own > rank:
            rank, eligible = own, 0
        eligible += own == rank
    best, lowest, credit = -1, math.inf, eligible
    for entry in range(first, end):
        splitter = tags[lists[entry]]
        if splitters.ranks[splitter] != rank:
            continue
        credit += taste.candidates
        if credit < eligible or scratch.tried[splitters.plane_numbers[splitter]] == node:
            continue
        credit = min(credit - eligible, eligible)
        scratch.tried[splitters.plane_numbers[splitter]] = node
        cost = _cost(splitters, taste, scratch, first, end, splitter)
        if cost < lowest:
            best, lowest = splitter, cost
    return best


@routine
def _cost(
    splitters: _Splitters, taste: Taste, scratch: _Scratch, first: int, end: int, splitter: int
) -> float:
    plane = plane_at(splitters.planes, splitter)
    axis = 0 if plane[0] == 1.0 else 1 if plane[1] == 1.0 else 2 if plane[2] == 1.0 else -1
    cuts = lean = flush = area = 0.0
    for entry in range(first, end):
        polygon = scratch.lists[entry]
        if axis >= 0:
            low = scratch.boxes[polygon, axis] - plane[3]
            high = scratch.boxes[polygon, axis + 3] - plane[3]
        else:
            low, high = span(scratch.polygons, polygon, plane)
        tag = scratch.polygons.tags[polygon]
        weight = 1.0 if splitters.ranks[tag] == splitters.ranks[splitter] else taste.lower
        ahead, behind = high > SAME_SURFACE, low < -SAME_SURFACE
        cuts += weight * (ahead & behind)
        lean += weight * (int(ahead) - int(behind))
        if not (ahead | behind):
            flush += weight
            area += weight * (
                scratch.boxes[polygon, 3]
                - scratch.boxes[polygon, 0]
                + scratch.boxes[polygon, 4]
                - scratch.boxes[polygon, 1]
                + scratch.boxes[polygon, 5]
                - scratch.boxes[polygon, 2]
            )
    return (
        cuts
        + taste.imbalance * abs(lean)
        + taste.slant * (axis < 0)
        - taste.flush * flush
        - taste.area * math.sqrt(area)
    )


@routine
def _divide(
    splitters: _Splitters, scratch: _Scratch, first: int, end: int, splitter: int
) -> tuple[int, int]:
    """Replace a cell's list by that of its back, then that of its front; return their ends."""
    work, lists = scratch.polygons, scratch.lists
    plane: Plane = plane_at(splitters.planes, splitter)
    back_end, front_end = first, end
    for entry in range(first, end):
        behind = ahead = lists[entry]
        low, high = span(work, behind, plane)
        cosine = alignment(plane, plane_at(splitters.planes, work.tags[behind]))
        tolerance = SAME_SURFACE if abs(cosine) > PARALLEL else ON_PLANE
        if max(-low, high) <= tolerance or work.tags[behind] == splitter:
            continue
        if low < -ON_PLANE and high > ON_PLANE:
            ahead = append_behind(work, behind, flipped(plane))
            behind = append_behind(work, behind, plane)
            measure(work, ahead, scratch.boxes, ahead)
            measure(work, behind, scratch.boxes, behind)
        if low < -ON_PLANE:
            lists[back_end] = behind
            back_end += 1
        if high > ON_PLANE:
            lists[front_end] = ahead
            front_end += 1
    for moved in range(front_end - end):
        lists[back_end + moved] = lists[end + moved]
    return back_end, back_end + front_end - end
