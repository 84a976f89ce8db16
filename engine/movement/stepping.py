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
from engine.movement.footing import is_free
from engine.movement.motion import FLOOR_NORMAL_Z, Motion, sweep
from engine.movement.settings import Family, Stepping
from engine.movement.slide import Slide, deflect, slide
from engine.movement.slide_quake3 import slide_quake3
from engine.values.vec import Triple

_WEDGED = 1 / 32  # a stepped slide that gets less far than this is caught on something
_SHOVES = ((2, 0), (0, 2), (-2, 0), (0, -2), (2, 2), (-2, 2), (2, -2), (-2, -2))
_SHOVE_SECONDS, _SHOVE_SUCCESS = 0.1, 4.0
_HEAD_ON = -0.5  # the cosine from which a wall that is looked at drags


@routine
def step_slide(motion: Motion, height: float, fall: float) -> None:
    """Move the player for the tick, over ledges up to `height`."""
    player, stepping = motion.player, motion.profile.stepping
    start, velocity = triple(player.origin), triple(player.velocity)
    plain = _slide(motion, start, velocity, motion.dt, fall)
    origin, ending = plain.origin, plain.velocity
    if plain.blocked and height > 0.0:
        top = raised(start, height)
        if stepping != Stepping.HEADROOM:
            top = sweep(motion, start, top).end
        if stepping == Stepping.FARTHEST or (
            stepping == Stepping.HEADROOM and is_free(motion, top)
        ):
            origin, ending = _step_if_farther(motion, top, height, fall, plain)
        elif stepping == Stepping.ALWAYS:
            origin, ending = _step_unless_rising(motion, top, height, fall, plain)
        elif stepping == Stepping.WALLS and plain.wall and not player.water_jumping:
            origin, ending = _step_over_wall(motion, top, height, plain)
    store(player.origin, origin)
    store(player.velocity, ending)
    motion.report.step_height = max(origin[2] - plain.origin[2], 0.0)


@routine
def _slide(motion: Motion, origin: Triple, velocity: Triple, seconds: float, fall: float) -> Slide:
    if motion.profile.family == Family.QUAKE3:
        return slide_quake3(motion, origin, velocity, seconds, fall)
    return slide(motion, origin, velocity, seconds, fall)


# Each of these three slides again from `top`, and returns the origin and velocity that count.


@routine
def _step_if_farther(
    motion: Motion, top: Triple, height: float, fall: float, plain: Slide
) -> tuple[Triple, Triple]:
    start = triple(motion.player.origin)
    stepped = _slide(motion, top, triple(motion.player.velocity), motion.dt, fall)
    floor = sweep(motion, stepped.origin, raised(stepped.origin, -height))
    shorter = flat_length(sub(floor.end, start)) < flat_length(sub(plain.origin, start))
    if shorter or floor.normal[2] < FLOOR_NORMAL_Z:
        return plain.origin, plain.velocity
    return floor.end, (stepped.velocity[0], stepped.velocity[1], plain.velocity[2])


@routine
def _step_unless_rising(
    motion: Motion, top: Triple, height: float, fall: float, plain: Slide
) -> tuple[Triple, Triple]:
    start = triple(motion.player.origin)
    rising = plain.velocity[2] > 0.0
    if rising and sweep(motion, start, raised(start, -height)).normal[2] < FLOOR_NORMAL_Z:
        return plain.origin, plain.velocity
    stepped = _slide(motion, top, triple(motion.player.velocity), motion.dt, fall)
    floor = sweep(motion, stepped.origin, raised(stepped.origin, start[2] - top[2]))
    return floor.end, deflect(stepped.velocity, floor.normal, motion.profile.overclip)


@routine
def _step_over_wall(
    motion: Motion, top: Triple, height: float, plain: Slide
) -> tuple[Triple, Triple]:
    x, y, rise = triple(motion.player.velocity)
    stepped = _slide(motion, top, (x, y, 0.0), motion.dt, 0.0)
    wall = stepped.wall_normal if flat_length(stepped.wall_normal) > 0.0 else plain.wall_normal
    if (stepped.floor or stepped.wall) and _spread(stepped.origin, top) < _WEDGED:
        stepped = _shove_free(motion, stepped.origin, (x, y, 0.0))
    floor = sweep(motion, stepped.origin, raised(stepped.origin, rise * motion.dt - height))
    if floor.normal[2] < FLOOR_NORMAL_Z:
        return plain.origin, plain.velocity
    facing = dot(wall, angle_axes(motion.keys.angles)[0])
    if not stepped.wall or facing >= _HEAD_ON or motion.player.skim_time > 0.0:
        return floor.end, stepped.velocity
    along = advance(stepped.velocity, wall, -dot(stepped.velocity, wall))
    kept = 1.0 + facing - _HEAD_ON
    return floor.end, (along[0] * kept, along[1] * kept, stepped.velocity[2])


@routine
def _shove_free(motion: Motion, origin: Triple, velocity: Triple) -> Slide:
    """Try a long slide from a little to each side, for a player who is caught on a seam."""
    for shove in _SHOVES:
        shoved = sweep(motion, origin, add(origin, (float(shove[0]), float(shove[1]), 0.0))).end
        freed = _slide(motion, shoved, velocity, _SHOVE_SECONDS, 0.0)
        if _spread(freed.origin, origin) > _SHOVE_SUCCESS:
            return freed
    return Slide(origin, NOWHERE, True, True, True, NOWHERE)


@routine
def _spread(a: Triple, b: Triple) -> float:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))
