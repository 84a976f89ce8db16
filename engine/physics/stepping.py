"""Stairs: a blocked slide is tried again from a step higher, and then put down."""

from engine.jit import routine
from engine.physics.move import FLOOR_NORMAL_Z, Move, sweep
from engine.physics.settings import Stepping
from engine.physics.slide import Slide, deflect, slide
from engine.physics.vectors import (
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
from engine.vec import Triple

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
    store(player.origin, plain.origin)
    store(player.velocity, plain.velocity)
    if not (plain.blocked & (height > 0.0)):
        return
    if stepping == Stepping.WALLS:
        if player.water_jumping | (not plain.wall):
            return
        descent = height - velocity[2] * move.dt
        velocity, fall = (velocity[0], velocity[1], 0.0), 0.0
    elif (stepping == Stepping.ALWAYS) & (plain.velocity[2] > 0.0):
        below = sweep(move, start, raised(start, -height))
        if below.normal[2] < FLOOR_NORMAL_Z:  # a rising jump steps only while close to the floor
            return

    top = sweep(move, start, raised(start, height)).end
    stepped = slide(move, top, velocity, move.dt, fall)
    origin, ending = stepped.origin, stepped.velocity
    if stepping == Stepping.WALLS:
        origin, ending = _work_past_wall(move, start, velocity, plain, stepped)
    else:
        descent = top[2] - start[2] if stepping == Stepping.ALWAYS else height
    floor = sweep(move, origin, raised(origin, -descent))

    if stepping == Stepping.ALWAYS:
        ending = deflect(ending, floor.normal, move.profile.overclip)
    elif floor.normal[2] < FLOOR_NORMAL_Z:
        return
    elif stepping == Stepping.FARTHEST:
        if flat_length(sub(plain.origin, start)) > flat_length(sub(floor.end, start)):
            return
        ending = (ending[0], ending[1], plain.velocity[2])
    store(player.origin, floor.end)
    store(player.velocity, ending)
    move.report.step_height = max(floor.end[2] - plain.origin[2], 0.0)


@routine
def _work_past_wall(
    move: Move, start: Triple, velocity: Triple, plain: Slide, stepped: Slide
) -> tuple[Triple, Triple]:
    """NetQuake's ending to a stepped slide: shove a wedged player free, and drag on walls."""
    wall = stepped.wall_normal if flat_length(stepped.wall_normal) > 0.0 else plain.wall_normal
    top = stepped.origin
    if (stepped.floor | stepped.wall) & (_spread(top, start) < _WEDGED):
        for shove in _SHOVES:
            shoved = sweep(move, top, add(top, (float(shove[0]), float(shove[1]), 0.0))).end
            stepped = slide(move, shoved, velocity, _SHOVE_SECONDS, 0.0)
            if _spread(stepped.origin, top) > _SHOVE_SUCCESS:
                break
        else:
            return top, NOWHERE

    ending = stepped.velocity
    facing = dot(wall, angle_axes(move.keys.angles)[0])
    if stepped.wall & (facing < _HEAD_ON):
        x, y, _ = advance(ending, wall, -dot(ending, wall))
        kept = 1.0 + facing - _HEAD_ON
        ending = (x * kept, y * kept, ending[2])
    return stepped.origin, ending


@routine
def _spread(a: Triple, b: Triple) -> float:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))
