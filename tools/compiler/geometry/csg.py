"""Cuts away the parts of brush sides that other brushes hide."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.jit import Array, kernel, routine
from tools.compiler.arrays import Flags, FlagTable, IndexTable, Indices, Table
from tools.compiler.geometry.boxes import boxes_touch, find_touching
from tools.compiler.geometry.planes import ON_PLANE, PARALLEL, alignment, flipped, plane_at
from tools.compiler.geometry.polygons import (
    Polygons,
    append_behind,
    append_copy,
    filled,
    measure,
    span,
)
from tools.compiler.geometry.solids import Matter, Solids, Space


class _Job(NamedTuple):
    owners: Indices  # the solid of each side
    hides: FlagTable
    unclipped: Flags
    neighbours: Indices  # the solids that may hide the polygon in hand
    pending: IndexTable  # pieces of that polygon, each with the next neighbour to try
    box: Table  # of the piece in hand


def hiding(rule: Callable[[Matter, Matter], bool]) -> Array:
    """A table of whether one matter hides the sides of another that are inside it."""
    return np.array([[rule(cover, covered) for covered in Matter] for cover in Matter])


def exposed(
    polygons: Polygons, space: Space, hides: Array, unclipped: Array | None = None
) -> Polygons:
    """What is left of polygons tagged with sides. `hides` comes from `hiding`.

    A solid that is `unclipped` neither hides those of its own matter nor is hidden by them.
    """
    count = len(space.solids.matter)
    owners = space.solids.owners()
    flags = np.zeros(count, bool) if unclipped is None else unclipped

    def fill(work: Polygons, out: Polygons) -> None:
        pending = np.empty((len(work.tags), 2), np.int64)
        job = _Job(owners, hides, flags, np.empty(count, np.int64), pending, np.empty((1, 6)))
        _cut_hidden(polygons, space, job, work, out)

    return filled(4 * polygons.total, fill)


@kernel
def _cut_hidden(polygons: Polygons, space: Space, job: _Job, work: Polygons, out: Polygons) -> None:
    for polygon in range(len(polygons.tags)):
        work.used[0] = 0
        owner = job.owners[polygons.tags[polygon]]
        measure(polygons, polygon, job.box, 0)
        neighbours = _find_neighbours(space, owner, job)
        job.pending[0, 0], job.pending[0, 1] = append_copy(work, polygons, polygon), 0
        waiting = 1
        while waiting:
            waiting -= 1
            piece = job.pending[waiting, 0]
            measure(work, piece, job.box, 0)
            for turn in range(job.pending[waiting, 1], neighbours):
                other = job.neighbours[turn]
                if not boxes_touch(space.boxes, other, job.box, 0):
                    continue
                first_cut = work.used[0]
                if _cut_by_solid(work, piece, space.solids, owner, other):
                    for outside in range(first_cut, work.used[0], 2):
                        job.pending[waiting, 0], job.pending[waiting, 1] = outside, turn + 1
                        waiting += 1
                    break
                work.used[0] = first_cut
            else:
                append_copy(out, work, piece)


@routine
def _find_neighbours(space: Space, owner: int, job: _Job) -> int:
    models, matter = space.solids.models, space.solids.matter
    count = 0
    for each in range(find_touching(space.places, job.box, 0, job.neighbours)):
        other = job.neighbours[each]
        same_model = other != owner and models[other] == models[owner]
        spared = matter[other] == matter[owner] and (job.unclipped[other] or job.unclipped[owner])
        if same_model and not spared and job.hides[matter[other], matter[owner]]:
            job.neighbours[count] = other
            count += 1
    return count


@routine
def _cut_by_solid(work: Polygons, piece: int, solids: Solids, owner: int, other: int) -> bool:
    """Whether a solid hides any of a piece. Each cut appends the outer part, then the inner."""
    facing = plane_at(solids.planes, work.tags[piece])
    for side in range(solids.starts[other], solids.starts[other + 1]):
        plane = plane_at(solids.planes, side)
        low, high = span(work, piece, plane)
        if low < -ON_PLANE and high > ON_PLANE:
            append_behind(work, piece, flipped(plane))
            piece = append_behind(work, piece, plane)
        elif high > ON_PLANE:
            return False
        elif low >= -ON_PLANE and alignment(facing, plane) > PARALLEL:
            # Two sides lie flush. That of the stronger matter shows, or else the later brush's.
            ours, theirs = solids.matter[owner], solids.matter[other]
            if ours > theirs or (ours == theirs and owner > other):
                return False
    return True
