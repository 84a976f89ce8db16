"""Stairs: a blocked slide is tried again from a step higher, and then put down."""

from engine.jit import routine
from engine.jit.vectors import (
    NOWHERE,
    add,
    advance,
    angle_axes,
    dot,
    flat_length,
    raised,
    store,
    sub,
    triple,
)
from engine.movement.move import FLOOR_NORMAL_Z, Move, sweep
from engine.movement.settings import Stepping
from engine.movement.slide import Slide, deflect, slide
from engine.values.vec import Triple

_WEDGED = 1 / 32  # a stepped slide that gets less far than this is caught on something
_SHOVES = ((2, 0), (0, 2), (-2, 0), (0, -2), (2, 2), (-2, 2), (2, -2), (-2, -2))
_SHOVE_SECONDS, _SHOVE_SUCCESS = 0.1, 4.0
_HEAD_ON = -0.5  # the cosine from which a wall that is looked at drags


@routine
def step_slide(move: Move, height: float, fall: float) -> None:
    """Move the player for the tick, over ledges up to `height`."""
    player, stepping = move.player, move.profile.stepping
    start, velocity = triple(player.origin), triple(player.velocity)
    plain = slide(move, start, velocity, move.dt, fall)
    origin, ending = plain.origin, plain.velocity
    if plain.blocked and height > 0.0:
        top = sweep(move, start, raised(start, height)).end
        if stepping == Stepping.FARTHEST:
            origin, ending = _step_if_farther(move, top, height, fall, plain)
        elif stepping == Stepping.ALWAYS:
            origin, ending = _step_unless_rising(move, top, height, fall, plain)
        elif plain.wall and not player.water_jumping:
            origin, ending = _step_over_wall(move, top, height, plain)
    store(player.origin, origin)
    store(player.velocity, ending)
    move.report.step_height = max(origin[2] - plain.origin[2], 0.0)


# Each of these three slides again from `top`, and returns the origin and velocity that count.


@routine
def _step_if_farther(
    move: Move, top: Triple, height: float, fall: float, plain: Slide
) -> tuple[Triple, Triple]:
    start = triple(move.player.origin)
    stepped = slide(move, top, triple(move.player.velocity), move.dt, fall)
    floor = sweep(move, stepped.origin, raised(stepped.origin, -height))
    shorter = flat_length(sub(floor.end, start)) < flat_length(sub(plain.origin, start))
    if shorter or floor.normal[2] < FLOOR_NORMAL_Z:
        return plain.origin, plain.velocity
    return floor.end, (stepped.velocity[0], stepped.velocity[1], plain.velocity[2])


@routine
def _step_unless_rising(
    move: Move, top: Triple, height: float, fall: float, plain: Slide
) -> tuple[Triple, Triple]:
    start = triple(move.player.origin)
    rising = plain.velocity[2] > 0.0
    if rising and sweep(move, start, raised(start, -height)).normal[2] < FLOOR_NORMAL_Z:
        return plain.origin, plain.velocity
    stepped = slide(move, top, triple(move.player.velocity), move.dt, fall)
    floor = sweep(move, stepped.origin, raised(stepped.origin, start[2] - top[2]))
    return floor.end, deflect(stepped.velocity, floor.normal, move.profile.overclip)


@routine
def _step_over_wall(move: Move, top: Triple, height: float, plain: Slide) -> tuple[Triple, Triple]:
    x, y, rise = triple(move.player.velocity)
    stepped = slide(move, top, (x, y, 0.0), move.dt, 0.0)
    wall = stepped.wall_normal if flat_length(stepped.wall_normal) > 0.0 else plain.wall_normal
    if (stepped.floor or stepped.wall) and _spread(stepped.origin, top) < _WEDGED:
        stepped = _shove_free(move, stepped.origin, (x, y, 0.0))
    floor = sweep(move, stepped.origin, raised(stepped.origin, rise * move.dt - height))
    if floor.normal[2] < FLOOR_NORMAL_Z:
        return plain.origin, plain.velocity
    facing = dot(wall, angle_axes(move.keys.angles)[0])
    if not stepped.wall or facing >= _HEAD_ON:
        return floor.end, stepped.velocity
    along = advance(stepped.velocity, wall, -dot(stepped.velocity, wall))
    kept = 1.0 + facing - _HEAD_ON
    return floor.end, (along[0] * kept, along[1] * kept, stepped.velocity[2])


@routine
def _shove_free(move: Move, origin: Triple, velocity: Triple) -> Slide:
    """Try a long slide from a little to each side, for a player who is caught on a seam."""
    for shove in _SHOVES:
        shoved = sweep(move, origin, add(origin, (float(shove[0]), float(shove[1]), 0.0))).end
        freed = slide(move, shoved, velocity, _SHOVE_SECONDS, 0.0)
        if _spread(freed.origin, origin) > _SHOVE_SUCCESS:
            return freed
    return Slide(origin, NOWHERE, True, True, True, NOWHERE)


@routine
def _spread(a: Triple, b: Triple) -> float:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))
