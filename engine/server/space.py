"""Where entities are: their boxes, what is near what, and traces among them."""

import math
from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np

from engine.collision.box import fit_box
from engine.collision.trace import (
    BODY,
    BOX,
    Trace,
    is_in_body,
    trace,
)
from engine.collision.world import CollisionWorld
from engine.jit import Array, Ints, Record, array_of, kernel, routine
from engine.jit.vectors import add, length, scale, store, sub, triple
from engine.server.fields import ENTITY, Entities, Flag, Solid
from engine.values.contents import Mask
from engine.values.entity_numbers import WORLD
from engine.values.vec import Triple

MAX_ENTITIES = 32_000
MAX_EVENTS = 4 * MAX_ENTITIES
MISSILE_REACH = 15.0
ITEM_REACH = 15.0
# Moves stop 1/32 unit short of a surface, so boxes that "touch" do not quite.
TOUCH_MARGIN = 1.0
STILL = (0.0, 0.0, 0.0)


class Obstacles(IntEnum):
    """What stops a trace. The numbers are QuakeC's."""

    ALL = 0
    BRUSHES = 1
    MISSILE = 2  # all, with monsters made larger


class Happened(IntEnum):
    """Why a kernel needs Python."""

    THINK = 0
    TRIGGER = 1  # `other` is inside the trigger `entity`
    IMPACT = 2  # `entity` ran into `other` at the velocity vx, vy, vz
    BLOCKED = 3
    SPLASH = 4
    LANDED = 5


EVENT = np.dtype(
    [("kind", "i8"), ("entity", "i8"), ("other", "i8"), ("vx", "f8"), ("vy", "f8"), ("vz", "f8")]
)
COUNTS = np.dtype([("entities", "i4"), ("solids", "i4"), ("events", "i4")])
SPAN = np.dtype([("middle", "f8"), ("reach", "f8")])


class Space(NamedTuple):
    """All the arrays of a level that the server's kernels work on."""

    world: CollisionWorld
    entities: Entities
    solids: Ints  # entity numbers, so that a trace skips the many that cannot stop it
    # By entity number, how far a trigger reaches along x; for all else, nowhere. Every mover
    # searches these, and they fit in the processor's cache where the entities do not.
    trigger_spans: Annotated[Array, array_of(SPAN)]
    events: Annotated[Array, array_of(EVENT)]
    counts: Annotated[Array, array_of(COUNTS)]  # how much of three of the above is in use
    bodies: Annotated[Array, array_of(BODY)]  # scratch: what is near the current trace


def empty_space(world: CollisionWorld) -> Space:
    """A level's space before anything is in it. Untouched pages cost no memory."""
    return Space(
        world,
        np.zeros(MAX_ENTITIES, ENTITY),
        np.zeros(MAX_ENTITIES, np.int32),
        np.zeros(MAX_ENTITIES, SPAN),
        np.zeros(MAX_EVENTS, EVENT),
        np.zeros(1, COUNTS),
        np.zeros(MAX_ENTITIES, BODY),
    )


@routine
def report(space: Space, kind: int, entity: int, other: int, velocity: Triple) -> None:
    """Leave word for Python, which runs the callbacks once the kernel has returned."""
    counts = space.counts[0]
    if counts.events < MAX_EVENTS:
        event = space.events[counts.events]
        event.kind, event.entity, event.other = kind, entity, other
        event.vx, event.vy, event.vz = velocity
        counts.events += 1


@kernel
def link(space: Space, number: int) -> None:
    """Bring an entity's box up to date after its origin, size or solidity changed."""
    entity, counts = space.entities[number], space.counts[0]
    low, high = triple(entity.mins), triple(entity.maxs)
    if is_turned(entity):
        corner = max(-low[0], high[0]), max(-low[1], high[1]), max(-low[2], high[2])
        high = scale((1.0, 1.0, 1.0), length(corner))
        low = scale(high, -1.0)
    margin = (TOUCH_MARGIN, TOUCH_MARGIN, TOUCH_MARGIN)
    if entity.flags & Flag.ITEM.value:
        margin = (ITEM_REACH, ITEM_REACH, 0.0)
    store(entity.abs_mins, sub(add(triple(entity.origin), low), margin))
    store(entity.abs_maxs, add(add(triple(entity.origin), high), margin))
    entity.sight_epoch = -1
    _note_span(entity, space.trigger_spans[number])
    if _is_body(entity) and not entity.in_solids and number != WORLD:
        entity.in_solids = True
        space.solids[counts.solids] = number
        counts.solids += 1


@routine
def _is_body(entity: Record) -> bool:
    """Whether it matters to those who move: it is solid, a ladder, a liquid or a current."""
    is_volume = entity.filling != 0 or triple(entity.conveyor_velocity) != STILL
    return bool(entity.solid > Solid.TRIGGER or is_volume)


@routine
def _note_span(entity: Record, span: Record) -> None:
    span.middle, span.reach = _span(entity) if entity.solid == Solid.TRIGGER else (0.0, -math.inf)


@routine
def _span(entity: Record) -> tuple[float, float]:
    """With room for rounding, since `overlaps` has the last word."""
    west, east = entity.abs_mins[0], entity.abs_maxs[0]
    return (west + east) / 2, (east - west) / 2 + TOUCH_MARGIN


@kernel
def rebuild_lists(space: Space) -> None:
    """List solids and triggers afresh, by number, so that order never depends on history."""
    counts = space.counts[0]
    counts.solids = 0
    for number in range(WORLD + 1, counts.entities):
        entity = space.entities[number]
        _note_span(entity, space.trigger_spans[number])
        entity.in_solids = _is_body(entity)
        if entity.in_solids:
            space.solids[counts.solids] = number
            counts.solids += 1


@routine
def is_turned(entity: Record) -> bool:
    return bool(entity.turns and entity.brush > 0 and triple(entity.angles) != STILL)


@routine
def overlaps(entity: Record, low: Triple, high: Triple) -> bool:
    # Without `and`: over many scattered boxes, its branches are guessed wrong half the time.
    near_x = (entity.abs_mins[0] <= high[0]) & (entity.abs_maxs[0] >= low[0])
    near_y = (entity.abs_mins[1] <= high[1]) & (entity.abs_maxs[1] >= low[1])
    return bool(near_x & near_y) and entity.abs_mins[2] <= high[2] and entity.abs_maxs[2] >= low[2]


@kernel
def gather_bodies(space: Space, low: Triple, high: Triple, mover: int, obstacles: int) -> int:
    """Fill `space.bodies` with what could stop `mover` in a box; count them."""
    count = 0
    for index in range(space.counts[0].solids):
        number = space.solids[index]
        other = space.entities[number]
        if not overlaps(other, low, high) or not _stops(space, number, mover):
            continue
        if obstacles == Obstacles.BRUSHES and other.solid != Solid.BRUSH:
            continue
        widened = obstacles == Obstacles.MISSILE and other.flags & Flag.MONSTER.value
        _describe(space, number, space.bodies[count], MISSILE_REACH if widened else 0.0)
        count += 1
    return count


@routine
def _stops(space: Space, number: int, mover: int) -> bool:
    other = space.entities[number]
    if not _is_body(other) or number == mover:
        return False
    if mover <= WORLD:
        return True
    moving = space.entities[mover]
    if other.owner == mover or moving.owner == number:
        return False
    # A missile is a point: it runs into boxes, but they do not run into it.
    return bool(other.mins[0] != other.maxs[0] or moving.mins[0] == moving.maxs[0])


@routine
def _describe(space: Space, number: int, body: Record, reach: float) -> None:
    entity = space.entities[number]
    is_volume = entity.solid <= Solid.TRIGGER
    is_brush = (entity.solid == Solid.BRUSH or is_volume) and entity.brush >= 0
    body.entity, body.model = number, entity.brush if is_brush else BOX
    solid = Mask.SOLID.value if is_brush else Mask.BODY.value
    body.contents = entity.filling if is_volume else solid
    for axis in range(3):
        body.origin[axis] = entity.origin[axis]
        body.angles[axis] = entity.angles[axis] if is_turned(entity) else 0.0
        body.mins[axis] = entity.mins[axis] - reach
        body.maxs[axis] = entity.maxs[axis] + reach
        body.conveyor[axis] = entity.conveyor_velocity[axis]


@kernel
def sweep(
    space: Space, start: Triple, mins: Triple, maxs: Triple, end: Triple, mover: int, obstacles: int
) -> Trace:
    """Trace a box through the world and the entities that could stop `mover`."""
    reach = MISSILE_REACH if obstacles == Obstacles.MISSILE else 0.0
    margin = (reach, reach, reach)
    low = min(start[0], end[0]), min(start[1], end[1]), min(start[2], end[2])
    high = max(start[0], end[0]), max(start[1], end[1]), max(start[2], end[2])
    low, high = sub(add(low, mins), margin), add(add(high, maxs), margin)
    count = gather_bodies(space, low, high, mover, obstacles)
    mask = _mask_of(space.entities[max(mover, WORLD)], mins, maxs)
    return trace(space.world, space.bodies[:count], start, mins, maxs, end, mask)


@routine
def _mask_of(entity: Record, mins: Triple, maxs: Triple) -> int:
    """Clip brushes stop the boxes of players and monsters, but not the lines that they trace."""
    if mins != maxs and entity.flags & Flag.CLIENT.value:
        return Mask.STOPS_PLAYERS.value | (Mask.TRUE_BOX.value if entity.true_box else 0)
    if mins != maxs and entity.flags & Flag.MONSTER.value:
        return Mask.STOPS_MONSTERS.value
    return Mask.STOPS_SHOTS.value


@routine
def sweep_entity(space: Space, number: int, start: Triple, end: Triple, obstacles: int) -> Trace:
    entity = space.entities[number]
    return sweep(space, start, triple(entity.mins), triple(entity.maxs), end, number, obstacles)


@kernel
def stuck_in(space: Space, number: int) -> int:
    """The entity that this one is inside of, or NOBODY."""
    origin = triple(space.entities[number].origin)
    return sweep_entity(space, number, origin, origin, Obstacles.ALL.value).entity


@routine
def is_inside(space: Space, number: int, other: int) -> bool:
    """Whether an entity is inside one particular other, whatever else it is in."""
    entity = space.entities[number]
    mins, maxs = triple(entity.mins), triple(entity.maxs)
    box = fit_box(space.world, mins, maxs, _mask_of(entity, mins, maxs))
    _describe(space, other, space.bodies[0], 0.0)
    return is_in_body(space.world, space.bodies[0], box, triple(entity.origin))


@kernel
def is_touching(space: Space, number: int, other: int) -> bool:
    """As `is_inside`, whatever the other is made of, and whether or not it is solid."""
    entity, body = space.entities[number], space.bodies[0]
    mask = Mask.ANYTHING.value | Mask.TRUE_BOX.value
    box = fit_box(space.world, triple(entity.mins), triple(entity.maxs), mask)
    _describe(space, other, body, 0.0)
    body.model = max(space.entities[other].brush, BOX)
    return is_in_body(space.world, body, box, triple(entity.origin))


@kernel
def link_and_touch(space: Space, number: int) -> None:
    """Link an entity that has moved, and report the triggers that it is now in."""
    link(space, number)
    entity = space.entities[number]
    if entity.solid == Solid.NOT:
        return
    low, high = triple(entity.abs_mins), triple(entity.abs_maxs)
    middle, reach = _span(entity)
    for trigger in range(WORLD + 1, space.counts[0].entities):
        span = space.trigger_spans[trigger]
        if not abs(span.middle - middle) <= span.reach + reach:  # one branch, easy to guess
            continue
        if trigger != number and overlaps(space.entities[trigger], low, high):
            report(space, Happened.TRIGGER.value, trigger, number, STILL)


@kernel
def find_in_box(space: Space, low: Triple, high: Triple, found: Ints) -> int:
    """List the solids and triggers whose boxes meet a box; count them."""
    count = 0
    for number in range(WORLD + 1, space.counts[0].entities):
        entity = space.entities[number]
        if entity.solid != Solid.NOT and overlaps(entity, low, high):
            found[count] = number
            count += 1
    return count


@kernel
def find_in_radius(space: Space, centre: Triple, radius: float, found: Ints) -> int:
    """List the solids and triggers whose middles lie in a sphere; count them."""
    count = 0
    for number in range(WORLD + 1, space.counts[0].entities):
        entity = space.entities[number]
        if entity.solid != Solid.NOT:
            middle = add(
                triple(entity.origin), scale(add(triple(entity.mins), triple(entity.maxs)), 0.5)
            )
            if length(sub(middle, centre)) <= radius:
                found[count] = number
                count += 1
    return count


@routine
def finite(value: float) -> float:
    """A script's NaN must not spread into the traces."""
    return 0.0 if math.isnan(value) else value
