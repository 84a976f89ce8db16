"""Doors, lifts and trains: they pass through the world, carry riders and shove the rest.

A push is all or nothing. If anything cannot get out of the way, everything is put back, the
pusher's clock stands still, and the game hears what blocked it.
"""

from typing import Annotated

import numpy as np

from engine.jit import Array, Record, array_of, kernel, routine
from engine.jit.vectors import add, angle_axes, dot, scale, store, sub, triple
from engine.server.ballistics import obstacles_of
from engine.server.fields import Flag, MoveType, Solid
from engine.server.space import (
    STILL,
    Happened,
    Space,
    is_inside,
    link,
    link_and_touch,
    overlaps,
    report,
    stuck_in,
    sweep_entity,
)
from engine.values.entity_numbers import NOBODY, PLAYER
from engine.values.vec import Triple

SHOVE = np.dtype([("entity", "i4"), ("flags", "i8"), ("origin", "f8", 3)], align=True)
Shoves = Annotated[Array, array_of(SHOVE)]

# How far to lift or back off something that rounding, or a turning hull, left in the pusher.
CLEARANCES = (1 / 32, 1 / 4, 1.0)


@kernel
def move_pushers(space: Space, shoves: Shoves, seconds: float, quakes_timing: bool) -> None:
    """Move each pusher, stopping exactly at its think so that it arrives where it meant to.

    With `quakes_timing`, one moves only while a think is pending, and its clock has 32 bits.
    """
    for number in range(PLAYER + 1, space.counts[0].entities):
        pusher = space.entities[number]
        if pusher.move_type != MoveType.PUSH:
            continue
        # A think in the past never runs: that is how QuakeC's doors wait for ever.
        waiting = pusher.next_think > pusher.local_time
        if quakes_timing and not waiting:
            continue
        until = pusher.local_time + seconds
        due = waiting and pusher.next_think <= (np.float32(until) if quakes_timing else until)
        span = pusher.next_think - pusher.local_time if due else seconds
        move = scale(triple(pusher.velocity), span)
        turn = scale(triple(pusher.angular_velocity), span) if pusher.turns else STILL
        moving = move != STILL or turn != STILL
        blocker = _push(space, shoves, number, move, turn) if moving else NOBODY
        if blocker != NOBODY:
            report(space, Happened.BLOCKED.value, number, blocker, STILL)
        elif due:
            pusher.local_time = pusher.next_think
            report(space, Happened.THINK.value, number, number, STILL)
        elif waiting or moving:
            pusher.local_time += seconds


@routine
def _push(space: Space, shoves: Shoves, number: int, move: Triple, turn: Triple) -> int:
    """Move a pusher and all in its way; give what blocked it, or NOBODY."""
    pusher = space.entities[number]
    origin, angles = triple(pusher.origin), triple(pusher.angles)
    _place(space, number, add(origin, move), add(angles, turn))
    if pusher.solid <= Solid.TRIGGER:
        return NOBODY
    count = 0
    for other in range(PLAYER, space.counts[0].entities):
        entity = space.entities[other]
        if not _is_pushed(space, other, number):
            continue
        shove = shoves[count]
        shove.entity, shove.flags = other, entity.flags
        store(shove.origin, triple(entity.origin))
        count += 1
        carried = add(move, _swing(sub(triple(entity.origin), origin), angles, turn))
        if not _shove(space, other, number, carried):
            _place(space, number, origin, angles)
            _put_back(space, shoves[:count])
            return other
    for shove in shoves[:count]:
        link_and_touch(space, shove.entity)
    return NOBODY


@routine
def _place(space: Space, number: int, origin: Triple, angles: Triple) -> None:
    store(space.entities[number].origin, origin)
    store(space.entities[number].angles, angles)
    link(space, number)


@routine
def _is_pushed(space: Space, other: int, number: int) -> bool:
    entity, pusher = space.entities[other], space.entities[number]
    kind = entity.move_type
    if kind == MoveType.NONE or kind == MoveType.PUSH or kind == MoveType.NOCLIP:
        return False
    if entity.flags & Flag.ON_GROUND.value and entity.ground == number:
        return True
    near = overlaps(entity, triple(pusher.abs_mins), triple(pusher.abs_maxs))
    return near and is_inside(space, other, number)


@routine
def _swing(offset: Triple, angles: Triple, turn: Triple) -> Triple:
    """How far a point fixed to a pusher moves when the pusher turns."""
    if turn == STILL:
        return STILL
    forward, right, up = angle_axes(angles)
    ahead, aside, above = dot(offset, forward), dot(offset, right), dot(offset, up)
    forward, right, up = angle_axes(add(angles, turn))
    return sub(add(add(scale(forward, ahead), scale(right, aside)), scale(up, above)), offset)


@routine
def _shove(space: Space, other: int, number: int, move: Triple) -> bool:
    """Carry an entity as far as the world allows; say whether the pusher may go on."""
    entity, pusher = space.entities[other], space.entities[number]
    start, solid = triple(entity.origin), pusher.solid
    pusher.solid = Solid.NOT.value
    hit = sweep_entity(space, other, start, add(start, move), obstacles_of(entity))
    pusher.solid = solid
    store(entity.origin, hit.end)
    # A monster thinks before it could land again, and takes no step in the air.
    rides = entity.move_type == MoveType.STEP and entity.ground == number and hit.fraction == 1.0
    if entity.move_type != MoveType.WALK and not rides:
        entity.flags &= ~Flag.ON_GROUND.value  # it may have been pushed off a ledge
    elif entity.flags & Flag.ON_GROUND.value and entity.ground == number:
        # Quake III's rules turn what is left of a fall into a bounce, off the lift again.
        entity.velocity[2] = max(entity.velocity[2], 0.0)
    clear = not is_inside(space, other, number) or _ease_out(space, other, move)
    if not clear and entity.solid <= Solid.TRIGGER:
        _flatten(entity)
    link(space, other)
    return bool(clear or entity.mins[0] == entity.maxs[0])


@routine
def _ease_out(space: Space, other: int, move: Triple) -> bool:
    entity = space.entities[other]
    origin = triple(entity.origin)
    onward = (float(np.sign(move[0])), float(np.sign(move[1])), float(np.sign(move[2])))
    for clearance in CLEARANCES:
        for direction in ((0.0, 0.0, 1.0), onward):
            store(entity.origin, add(origin, scale(direction, clearance)))
            if stuck_in(space, other) == NOBODY:
                return True
    store(entity.origin, origin)
    return False


@routine
def _flatten(entity: Record) -> None:
    """A corpse or an item shrinks to a point rather than jam a door."""
    store(entity.mins, (0.0, 0.0, entity.mins[2]))
    store(entity.maxs, triple(entity.mins))


@routine
def _put_back(space: Space, shoves: Shoves) -> None:
    for shove in shoves:
        entity = space.entities[shove.entity]
        entity.flags = shove.flags
        store(entity.origin, triple(shove.origin))
        link(space, shove.entity)
