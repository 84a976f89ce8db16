"""A box swept through the world and its bodies, and the contents of a point."""

from typing import Annotated

import numpy as np

from engine.collision.box import UNSURVEYED, Box, Vicinity, fit_box, is_near, liquid_head_near
from engine.collision.brushes import NO_SIDE, Sweep, brush_contents, trace_brushes
from engine.collision.hulls import EMPTY, hull_contents
from engine.collision.line import MARGIN, Trace, missed, trace_box, trace_hull
from engine.collision.world import (
    BRUSHES,
    HULL_BOX,
    CollisionWorld,
    Table,
    head_of,
    liquid_head,
)
from engine.jit import Array, Record, array_of, kernel, routine
from engine.jit.tables import table
from engine.jit.vectors import NOWHERE, add, advance, angle_axes, dot, scale, sub, triple
from engine.map.brushes import BRUSH_NODE, SIDE
from engine.map.solids import HULL_NODE
from engine.values.contents import Mask
from engine.values.entity_numbers import NOBODY, WORLD
from engine.values.vec import Triple

__all__ = ["BODY", "BOX", "NO_BODIES", "Bodies", "Trace", "contents", "point_contents", "trace"]

# An entity, as traces see it.
BODY = np.dtype(
    [
        ("entity", "i4"),
        ("model", "i4"),  # one of the map's, or BOX
        ("contents", "i8"),  # Mask bits
        ("origin", "f8", 3),
        ("angles", "f8", 3),  # as a view's; only brush models turn
        ("mins", "f8", 3),  # relative to the origin, before turning
        ("maxs", "f8", 3),
        ("conveyor", "f8", 3),  # the velocity at which it carries a player
    ],
    align=True,
)
Bodies = Annotated[Array, array_of(BODY, readonly=True)]
BOX = -1
NO_BODIES = np.zeros(0, BODY)

# The bits for each `Contents`, from EMPTY down.
_BITS = (0, *(each.value for each in (Mask.SOLID, Mask.WATER, Mask.SLIME, Mask.LAVA, Mask.SKY)))
_SLACK = 1.0  # around a body's bounds, well over the trace's margin


@kernel
def trace(
    world: CollisionWorld,
    bodies: Bodies,
    start: Triple,
    mins: Triple,
    maxs: Triple,
    end: Triple,
    mask: int,
) -> Trace:
    """Sweep the box `mins`..`maxs` from `start` to `end`, and report the nearest hit.

    It is stopped by the brushes and bodies that have any contents in `mask`, and by a hull's
    solid. A body that the box starts in is reported too, but unlike in Quake it hides no wall.
    """
    box = fit_box(world, mins, maxs, mask)
    return trace_fitted(world, bodies, box, Vicinity(start, 0.0, box.head, UNSURVEYED), start, end)


@routine(forceinline=True)
def trace_fitted(
    world: CollisionWorld, bodies: Bodies, box: Box, near: Vicinity, start: Triple, end: Triple
) -> Trace:
    """`trace`, for a box that is used again and again."""
    head = near.head if is_near(near, start) and is_near(near, end) else box.head
    if head == EMPTY and box.hull != BRUSHES and len(bodies) == 0:
        return missed(end, False, False)
    best = _trace_tree(world, head, box, add(start, box.shift), add(end, box.shift))
    entity = WORLD if best.fraction < 1.0 or best.start_solid else NOBODY
    start_solid, all_solid = best.start_solid, best.all_solid
    for index in range(len(bodies)):
        body = bodies[index]
        if body.contents & box.mask and not all_solid:
            hit = trace_body(world, body, box, start, end)
            start_solid |= hit.start_solid
            all_solid |= hit.all_solid
            if hit.fraction < best.fraction or (hit.start_solid and hit.fraction == best.fraction):
                best, entity = hit, body.entity
    fraction, _, normal, _, met, surface, _, _, in_open, in_liquid = best
    stop = end if fraction == 1.0 else advance(start, sub(end, start), fraction)
    return Trace(
        fraction, stop, normal, entity, met, surface, start_solid, all_solid, in_open, in_liquid
    )


@routine(forceinline=False)
def trace_body(world: CollisionWorld, body: Record, box: Box, start: Triple, end: Triple) -> Trace:
    """Trace against one body alone, whatever its contents. The hit's `end` is not to be used."""
    origin, angles = triple(body.origin), triple(body.angles)
    low, high = triple(body.mins), triple(body.maxs)
    if body.model == BOX:
        low, high = sub(low, box.maxs), sub(high, box.mins)
        return trace_box(low, high, sub(start, origin), sub(end, origin))
    start, end = add(start, sub(box.shift, origin)), add(end, sub(box.shift, origin))
    forward = right = up = NOWHERE
    if angles != NOWHERE:
        forward, right, up = angle_axes(angles)
        start = (dot(start, forward), -dot(start, right), dot(start, up))
        end = (dot(end, forward), -dot(end, right), dot(end, up))
    mins, maxs = sub(box.mins, box.shift), sub(box.maxs, box.shift)
    if box.hull != BRUSHES:
        hull = table(world, Table.HULL_BOXES, HULL_BOX)[box.hull]
        mins, maxs = triple(hull.mins), triple(hull.maxs)
    for axis in range(3):
        if (
            max(start[axis], end[axis]) + maxs[axis] < low[axis] - _SLACK
            or min(start[axis], end[axis]) + mins[axis] > high[axis] + _SLACK
        ):
            return missed(end, False, False)
    hit = _trace_tree(world, head_of(world, body.model, box.hull), box, start, end)
    fraction, _, normal, _, met, surface, start_solid, all_solid, in_open, in_liquid = hit
    if angles != NOWHERE:
        normal = advance(advance(scale(forward, normal[0]), right, -normal[1]), up, normal[2])
    return Trace(
        fraction, end, normal, NOBODY, met, surface, start_solid, all_solid, in_open, in_liquid
    )


@routine(forceinline=True)
def _trace_tree(world: CollisionWorld, head: int, box: Box, start: Triple, end: Triple) -> Trace:
    if box.hull != BRUSHES:
        return trace_hull(table(world, Table.HULL_NODES, HULL_NODE), head, start, end)
    nodes, sides = table(world, Table.BRUSH_NODES, BRUSH_NODE), table(world, Table.SIDES, SIDE)
    sweep = Sweep(start, end, sub(box.maxs, box.shift), box.clearance or MARGIN, box.clearance)
    fraction, side, met, start_solid, stuck = trace_brushes(nodes, sides, head, sweep, box.mask)
    normal, surface = NOWHERE, 0
    if side != NO_SIDE:
        normal, surface = triple(sides[side].normal), sides[side].flags
    return Trace(fraction, end, normal, NOBODY, met, surface, start_solid, stuck, not stuck, False)


@routine
def is_in_body(world: CollisionWorld, body: Record, box: Box, origin: Triple) -> bool:
    """Whether a box overlaps any part of a body that the box's mask picks."""
    hit = trace_body(world, body, box, origin, origin)
    return hit.start_solid or (hit.in_liquid and box.mask & Mask.LIQUID.value != 0)


@routine(forceinline=True)
def contents(world: CollisionWorld, bodies: Bodies, point: Triple, mask: int) -> int:
    """Those of the contents in `mask` that a point has, in the world or in a body."""
    if len(table(world, Table.HULL_BOXES, HULL_BOX)):
        head = head_of(world, 0, 0) if mask & Mask.SOLID.value else liquid_head(world)
        leaf = hull_contents(table(world, Table.HULL_NODES, HULL_NODE), head, point)
        found = 0 if leaf == EMPTY else _BITS[EMPTY - leaf]
    else:
        nodes, sides = table(world, Table.BRUSH_NODES, BRUSH_NODE), table(world, Table.SIDES, SIDE)
        found = brush_contents(nodes, sides, head_of(world, 0, BRUSHES), point, mask)
    for index in range(len(bodies)):
        if bodies[index].contents & mask and _holds(world, bodies[index], point):
            found |= bodies[index].contents
    return found & mask


@routine(forceinline=True)
def liquid_at(world: CollisionWorld, bodies: Bodies, near: Vicinity, point: Triple) -> int:
    """`contents` with the mask of liquids, which a survey makes quicker."""
    if len(bodies) or not len(table(world, Table.HULL_BOXES, HULL_BOX)):
        return contents(world, bodies, point, Mask.LIQUID.value)
    head = liquid_head_near(world, near, point)
    leaf = hull_contents(table(world, Table.HULL_NODES, HULL_NODE), head, point)
    return 0 if leaf == EMPTY else _BITS[EMPTY - leaf] & Mask.LIQUID.value


@routine
def _holds(world: CollisionWorld, body: Record, point: Triple) -> bool:
    return is_in_body(world, body, fit_box(world, NOWHERE, NOWHERE, Mask.ANYTHING.value), point)


@routine
def as_contents(bits: int) -> int:
    """Quake's one `Contents` for some bits."""
    for index in range(1, len(_BITS)):
        if bits & _BITS[index]:
            return EMPTY - index
    return EMPTY


@kernel
def point_contents(world: CollisionWorld, point: Triple) -> int:
    """The `Contents` of a point of the world."""
    return as_contents(contents(world, NO_BODIES, point, Mask.SOLID.value | Mask.LIQUID.value))
