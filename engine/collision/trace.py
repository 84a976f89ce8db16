"""A point or a box swept through the world, brush entities and other entities' boxes."""

from typing import Annotated

import numpy as np

from engine.collision.hulls import HullNodes, Hulls
from engine.collision.line import Trace, trace_box, trace_hull
from engine.jit import Array, Record, array_of, kernel, routine
from engine.jit.vectors import (
    NOWHERE,
    add,
    advance,
    angle_axes,
    dot,
    length,
    scale,
    sub,
    triple,
)
from engine.values.entity_numbers import NOBODY
from engine.values.vec import Triple

__all__ = ["BODY", "BOX", "Bodies", "Trace", "blocker_at", "trace", "world_body"]

# Something that blocks. In a list of bodies the first is always the world.
BODY = np.dtype(
    [
        ("entity", "i4"),
        ("heads", "i4", 3),  # its model's row of `Hulls.heads`, or BOX first for a plain box
        ("origin", "f8", 3),
        ("angles", "f8", 3),  # as a view's; only brush models turn
        ("mins", "f8", 3),  # relative to the origin, before turning
        ("maxs", "f8", 3),
    ],
    align=True,
)
Bodies = Annotated[Array, array_of(BODY)]
BOX = -(2**31)

_HULL_MINS = ((0.0, 0.0, 0.0), (-16.0, -16.0, -24.0), (-32.0, -32.0, -24.0))
_HULL_MAXS = ((0.0, 0.0, 0.0), (16.0, 16.0, 32.0), (32.0, 32.0, 64.0))
_POINT_WIDTH, _PLAYER_WIDTH = 3.0, 32.0
_SLACK = 1.0  # around a body's bounds, well over the trace's margin


def world_body(hulls: Hulls) -> Bodies:
    """A list of bodies that holds the world alone."""
    bodies = np.zeros(1, BODY)
    bodies["heads"] = hulls.heads[0]
    return bodies


@kernel
def trace(
    nodes: HullNodes, bodies: Bodies, start: Triple, mins: Triple, maxs: Triple, end: Triple
) -> Trace:
    """Sweep the box `mins`..`maxs` from `start` to `end`, and report the nearest hit.

    A body that the box starts in is reported too, but unlike in Quake it hides no wall.
    """
    head = head_of(bodies[0], _choose_hull(mins, maxs)[0])
    return trace_from(nodes, bodies, head, start, mins, maxs, end)


@routine(forceinline=True)
def trace_from(
    nodes: HullNodes,
    bodies: Bodies,
    head: int,
    start: Triple,
    mins: Triple,
    maxs: Triple,
    end: Triple,
) -> Trace:
    """`trace`, given a node of the world's hull for this box that holds the whole line."""
    _, shift = _choose_hull(mins, maxs)
    hit = trace_hull(nodes, head, add(start, shift), add(end, shift))
    entity = bodies[0].entity if hit.fraction < 1.0 or hit.start_solid else NOBODY
    hit = _settled(hit, start, end, entity, hit.start_solid, hit.all_solid)
    return hit if len(bodies) == 1 else _nearest_hit(nodes, bodies, start, mins, maxs, end, hit)


@routine(forceinline=False)
def _nearest_hit(
    nodes: HullNodes,
    bodies: Bodies,
    start: Triple,
    mins: Triple,
    maxs: Triple,
    end: Triple,
    best: Trace,
) -> Trace:
    entity, start_solid, all_solid = best.entity, best.start_solid, best.all_solid
    for index in range(1, len(bodies)):
        if all_solid:
            break
        hit = _trace_body(nodes, bodies[index], start, mins, maxs, end)
        start_solid |= hit.start_solid
        all_solid |= hit.all_solid
        if hit.fraction < best.fraction or (hit.start_solid and hit.fraction == best.fraction):
            best, entity = hit, bodies[index].entity
    return _settled(best, start, end, entity, start_solid, all_solid)


@routine
def _settled(
    hit: Trace, start: Triple, end: Triple, entity: int, start_solid: bool, all_solid: bool
) -> Trace:
    """A hit in a body's own frame, as a hit on the line from `start` to `end`."""
    stop = end if hit.fraction == 1.0 else advance(start, sub(end, start), hit.fraction)
    return Trace(
        hit.fraction, stop, hit.normal, entity, start_solid, all_solid, hit.in_open, hit.in_liquid
    )


@kernel
def blocker_at(nodes: HullNodes, bodies: Bodies, origin: Triple, mins: Triple, maxs: Triple) -> int:
    """The first entity that a box at `origin` is inside, or NOBODY."""
    return trace(nodes, bodies, origin, mins, maxs, origin).entity


@routine
def _choose_hull(mins: Triple, maxs: Triple) -> tuple[int, Triple]:
    """The hull for a box of this width, and the shift that lines up their low corners."""
    width = maxs[0] - mins[0]
    hull = 0 if width < _POINT_WIDTH else 1 if width <= _PLAYER_WIDTH else 2
    return hull, sub(mins, _HULL_MINS[hull])


@routine
def head_of(body: Record, hull: int) -> int:
    """The first node of one of a brush model's hulls."""
    return int(np.int64(body.heads[hull]))


@routine
def _trace_body(
    nodes: HullNodes, body: Record, start: Triple, mins: Triple, maxs: Triple, end: Triple
) -> Trace:
    """Trace in the body's own frame; the hit's `end` stays in that frame."""
    origin, angles = triple(body.origin), triple(body.angles)
    low, high = triple(body.mins), triple(body.maxs)
    if body.heads[0] == BOX:
        return trace_box(sub(low, maxs), sub(high, mins), sub(start, origin), sub(end, origin))
    hull, shift = _choose_hull(mins, maxs)
    shift = sub(shift, origin)
    start, end = add(start, shift), add(end, shift)
    turned = length(angles) != 0.0
    forward = right = up = NOWHERE
    if turned:
        forward, right, up = angle_axes(angles)
        start = (dot(start, forward), -dot(start, right), dot(start, up))
        end = (dot(end, forward), -dot(end, right), dot(end, up))
    low, high = sub(low, _HULL_MAXS[hull]), sub(high, _HULL_MINS[hull])
    for axis in range(3):
        if (
            max(start[axis], end[axis]) < low[axis] - _SLACK
            or min(start[axis], end[axis]) > high[axis] + _SLACK
        ):
            return Trace(1.0, end, NOWHERE, NOBODY, False, False, True, False)
    hit = trace_hull(nodes, head_of(body, hull), start, end)
    if not turned:
        return hit
    x, y, z = hit.normal
    normal = advance(advance(scale(forward, x), right, -y), up, z)
    return Trace(
        hit.fraction,
        hit.end,
        normal,
        NOBODY,
        hit.start_solid,
        hit.all_solid,
        hit.in_open,
        hit.in_liquid,
    )
