"""How monsters get about: whole steps that climb stairs and keep off ledges."""

import math

from engine.collision.trace import point_contents
from engine.jit import Record, kernel, routine
from engine.jit.vectors import add, store, sub, triple
from engine.server.ballistics import SUPPORTED, check_water
from engine.server.fields import Flag
from engine.server.space import (
    STILL,
    Obstacles,
    Space,
    finite,
    link,
    link_and_touch,
    overlaps,
    sweep,
    sweep_entity,
)
from engine.values.contents import Contents
from engine.values.entity_numbers import WORLD
from engine.values.vec import Triple

STEP_HEIGHT = 18.0
DROP_REACH = 256.0
HOVER_LOW, HOVER_HIGH, HOVER_STEP = 30.0, 40.0, 8.0  # a flyer's height over its enemy
ALIGNED = 10.0  # nearer than this along an axis, a goal gives no reason to go that way
STEERABLE = 45.0  # a monster facing further off its heading turns on the spot
NO_HEADING = -1.0
CHASE_DICE_BITS = 8


@kernel
def drop_to_floor(space: Space, number: int) -> bool:
    """Put an entity on the floor below it, if there is one within DROP_REACH."""
    entity = space.entities[number]
    start = triple(entity.origin)
    end = sub(start, (0.0, 0.0, DROP_REACH))
    hit = sweep_entity(space, number, start, end, Obstacles.ALL.value)
    if hit.fraction == 1.0 or hit.all_solid:
        return False
    store(entity.origin, hit.end)
    entity.flags |= Flag.ON_GROUND.value
    entity.ground = hit.entity
    link(space, number)
    return True


@kernel
def has_footing(space: Space, number: int) -> bool:
    """Whether no corner of an entity's box hangs more than a step above the floor."""
    entity = space.entities[number]
    low = add(triple(entity.origin), triple(entity.mins))
    high = add(triple(entity.origin), triple(entity.maxs))
    corners = (low[0], low[1]), (low[0], high[1]), (high[0], low[1]), (high[0], high[1])
    on_solid = 0
    for x, y in corners:
        on_solid += point_contents(space.world, (x, y, low[2] - 1.0)) == Contents.SOLID
    if on_solid == len(corners):
        return True
    middle = _floor_under(space, number, ((low[0] + high[0]) / 2, (low[1] + high[1]) / 2, low[2]))
    lowest = middle
    for x, y in corners:
        lowest = min(lowest, _floor_under(space, number, (x, y, low[2])))
    return lowest > -math.inf and middle - lowest <= STEP_HEIGHT


@routine
def _floor_under(space: Space, number: int, point: Triple) -> float:
    end = sub(point, (0.0, 0.0, 2 * STEP_HEIGHT))
    hit = sweep(space, point, STILL, STILL, end, number, Obstacles.BRUSHES.value)
    return hit.end[2] if hit.fraction < 1.0 else -math.inf


@kernel
def turn_to_ideal_yaw(space: Space, number: int) -> None:
    """Turn the short way towards `ideal_yaw`, by at most `yaw_speed` degrees."""
    entity = space.entities[number]
    turn = min(max(_yaw_to_go(entity), -entity.yaw_speed), entity.yaw_speed)
    entity.angles[1] = (entity.angles[1] + turn) % 360.0


@routine
def _yaw_to_go(entity: Record) -> float:
    return finite((entity.ideal_yaw - entity.angles[1] + 180.0) % 360.0 - 180.0)


@kernel
def step(space: Space, number: int, yaw: float, distance: float, enemy: int) -> bool:
    """Take one whole step or none. Flyers and swimmers also make for their enemy's height."""
    moved = space.entities[number].flags & SUPPORTED != 0 and _try_step(
        space, number, yaw, distance, enemy
    )
    if moved:
        link_and_touch(space, number)
        check_water(space, number)
    return bool(moved)


@routine
def _try_step(space: Space, number: int, yaw: float, distance: float, enemy: int) -> bool:
    entity = space.entities[number]
    heading = math.radians(yaw)
    move = (finite(math.cos(heading) * distance), finite(math.sin(heading) * distance), 0.0)
    if not entity.flags & (Flag.FLY.value | Flag.SWIM.value):
        return _walk(space, number, move)
    climb = 0.0
    if enemy > WORLD:
        above = entity.origin[2] - space.entities[enemy].origin[2]
        climb = -HOVER_STEP if above > HOVER_HIGH else HOVER_STEP if above < HOVER_LOW else 0.0
    return _float(space, number, (move[0], move[1], climb)) or (
        climb != 0.0 and _float(space, number, move)
    )


@routine
def _float(space: Space, number: int, move: Triple) -> bool:
    entity = space.entities[number]
    start = triple(entity.origin)
    hit = sweep_entity(space, number, start, add(start, move), Obstacles.ALL.value)
    if hit.fraction < 1.0:
        return False
    if entity.flags & Flag.SWIM.value and point_contents(space.world, hit.end) == Contents.EMPTY:
        return False
    store(entity.origin, hit.end)
    return True


@routine
def _walk(space: Space, number: int, move: Triple) -> bool:
    """Come down on the destination from a step above it."""
    entity = space.entities[number]
    start = triple(entity.origin)
    level, rise = add(start, move), (0.0, 0.0, STEP_HEIGHT)
    hit = sweep_entity(space, number, add(level, rise), sub(level, rise), Obstacles.ALL.value)
    if hit.start_solid and not hit.all_solid:  # a low ceiling
        hit = sweep_entity(space, number, level, sub(level, rise), Obstacles.ALL.value)
    if hit.start_solid or hit.all_solid:
        return False
    stranded = entity.flags & Flag.PARTIAL_GROUND.value != 0
    if hit.fraction == 1.0:
        if stranded:
            store(entity.origin, level)
            entity.flags &= ~Flag.ON_GROUND.value
        return bool(stranded)
    store(entity.origin, hit.end)
    if has_footing(space, number):
        entity.flags &= ~Flag.PARTIAL_GROUND.value
        entity.ground = hit.entity
    elif not stranded:
        store(entity.origin, start)
        return False
    return True


@kernel
def chase(space: Space, number: int, goal: int, distance: float, enemy: int, dice: int) -> None:
    """Step towards a goal: on along the present heading, or on a new one when that is barred.

    `dice` is CHASE_DICE_BITS random bits. The randomness is what gets a monster round corners.
    """
    entity = space.entities[number]
    if not entity.flags & SUPPORTED:
        return
    reach = (distance, distance, distance)
    low, high = sub(triple(entity.abs_mins), reach), add(triple(entity.abs_maxs), reach)
    if enemy > WORLD and overlaps(space.entities[goal], low, high):
        return
    restless = dice % 4 == 0
    if restless or not _head(space, number, entity.ideal_yaw, distance, enemy):
        _pick_heading(space, number, goal, distance, enemy, dice // 4)
    link_and_touch(space, number)
    check_water(space, number)


@routine
def _pick_heading(
    space: Space, number: int, goal: int, distance: float, enemy: int, dice: int
) -> None:
    """Try the eight compass headings, best first, and turn back only as a last resort."""
    entity = space.entities[number]
    present = entity.ideal_yaw % 360.0 // 45.0 * 45.0
    back = (present + 180.0) % 360.0
    dx, dy, _ = sub(triple(space.entities[goal].origin), triple(entity.origin))
    first = 0.0 if dx > ALIGNED else 180.0 if dx < -ALIGNED else NO_HEADING
    second = 90.0 if dy > ALIGNED else 270.0 if dy < -ALIGNED else NO_HEADING
    diagonal = NO_HEADING
    if first != NO_HEADING and second != NO_HEADING:
        diagonal = math.degrees(math.atan2(dy, dx)) % 360.0 // 90.0 * 90.0 + 45.0
    if dice & 1 or abs(dy) > abs(dx):
        first, second = second, first
    preferred = (diagonal, first, second, present)
    for choice in range(len(preferred) + 8):
        point = choice - len(preferred)
        yaw = preferred[choice] if point < 0 else 45.0 * (point if dice & 2 else 7 - point)
        if yaw != NO_HEADING and yaw != back and _head(space, number, yaw, distance, enemy):
            return
    if not _head(space, number, back, distance, enemy):
        entity.ideal_yaw = present
        if not has_footing(space, number):  # the bridge under it has gone
            entity.flags |= Flag.PARTIAL_GROUND.value


@routine
def _head(space: Space, number: int, yaw: float, distance: float, enemy: int) -> bool:
    """Turn towards a heading and say whether it is open; step only if nearly facing it."""
    entity = space.entities[number]
    entity.ideal_yaw = yaw
    turn_to_ideal_yaw(space, number)
    start = triple(entity.origin)
    if not _try_step(space, number, yaw, distance, enemy):
        return False
    if abs(_yaw_to_go(entity)) > STEERABLE:
        store(entity.origin, start)
    return True
