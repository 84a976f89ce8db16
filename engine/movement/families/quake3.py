"""Quake III, Challenge ProMode and Quake 4.

One timer, `skim_time`, serves hard landings, knockback and water jumps.
"""

from engine.jit import routine
from engine.jit.vectors import (
    NOWHERE,
    angle_axes,
    dot,
    flat_length,
    length,
    normalize,
    raised,
    scale,
    store,
    triple,
)
from engine.movement.families.quake2 import LEAP_SPEED, LEDGE
from engine.movement.footing import FEET, floor_below, is_floor, is_slipping, set_ground
from engine.movement.jumping import press_jump
from engine.movement.ladders import climb_ladder, find_ladder
from engine.movement.motion import MOVE, PREPARE, RULES, Motion
from engine.movement.posture import crouch, run_timers
from engine.movement.slide import deflect
from engine.movement.slide_quake3 import ground_plane
from engine.movement.state import Context
from engine.movement.steering import NO_CONTEXT, steer, steering_context
from engine.movement.stepping import step_slide
from engine.movement.travel import fall, gravity_of, limited_velocity, step_height, swim
from engine.movement.water import (
    WATER_JUMP_SECONDS,
    climb_out,
    drag,
    faces_ledge,
    is_leaping,
    measure_water_to_eye,
    ride_water_jump,
)
from engine.movement.wish import walking_axes, wish_velocity
from engine.values.vec import Triple

_LIFT_OFF = 10.0  # the speed away from a plane that leaves it
_LEAP_PUSH = 200.0


@routine
def quake3_tick(motion: Motion, phases: int) -> None:
    player = motion.player
    if phases & PREPARE:
        measure_water_to_eye(motion)
        crouch(motion, motion.keys.crouch)
        _find_ground(motion, triple(player.origin))
        run_timers(motion)
        player.water_jumping &= player.skim_time > 0.0 or not is_leaping(motion)
        if player.skim_time == 0.0 and faces_ledge(motion, LEDGE):
            x, y, _ = scale(angle_axes(motion.keys.angles)[0], _LEAP_PUSH)
            store(player.velocity, (x, y, LEAP_SPEED))
            player.water_jumping, player.skim_time = True, WATER_JUMP_SECONDS
        if climb_ladder(motion, find_ladder(motion)):
            return
    if phases & RULES:
        drag(motion)
        climb_out(motion)
        press_jump(motion)
    if phases & MOVE:
        context, start = steering_context(motion), triple(player.origin)
        if not ride_water_jump(motion):
            _steer(motion, context)
        velocity, plane = limited_velocity(motion), ground_plane(player)
        if is_leaping(motion):
            _leap(motion)
        elif context == Context.WATER:
            store(
                player.velocity, _along(motion, velocity) if dot(velocity, plane) < 0 else velocity
            )
            swim(motion, 0.0)
        elif player.on_ground:
            _run(motion, velocity)
        else:
            store(player.velocity, deflect(velocity, plane, motion.profile.overclip))
            fall(motion, step_height(motion))
        _find_ground(motion, start)
        measure_water_to_eye(motion)


@routine
def _find_ground(motion: Motion, way_back: Triple) -> None:
    """A slope that is too steep to stand on is remembered all the same."""
    player, floor = motion.player, floor_below(motion, 0.25, way_back)
    rising = player.velocity[2] > 0.0 and dot(triple(player.velocity), floor.normal) > _LIFT_OFF
    stands = is_floor(floor) and not rising
    if stands and is_leaping(motion):
        player.skim_time, player.knockback = 0.0, False
    set_ground(motion, floor, stands)
    store(player.ground_normal, NOWHERE if rising else floor.normal)


@routine
def _steer(motion: Motion, context: int) -> None:
    """The wish lies along the ground, and wading adds the water's friction."""
    player, (forward, right) = motion.player, walking_axes(motion)
    if player.on_ground:
        ground, overclip = triple(player.ground_normal), motion.profile.overclip
        forward = normalize(deflect(forward, ground, overclip))
        right = normalize(deflect(right, ground, overclip))
    added = Context.WATER.value if player.water_level == FEET else NO_CONTEXT
    steer(motion, context, wish_velocity(motion, context, (forward, right), 1.0), added)


@routine
def _along(motion: Motion, velocity: Triple) -> Triple:
    """The length is kept, so what is left of a fall becomes running speed: the overbounce."""
    along = deflect(velocity, triple(motion.player.ground_normal), motion.profile.overclip)
    return scale(normalize(along), length(velocity))


@routine
def _run(motion: Motion, velocity: Triple) -> None:
    if is_slipping(motion.player):
        velocity = raised(velocity, -gravity_of(motion))
    velocity = _along(motion, velocity)
    store(motion.player.velocity, velocity)
    if flat_length(velocity) != 0.0:
        step_slide(motion, step_height(motion), 0.0)


@routine
def _leap(motion: Motion) -> None:
    """Gravity pulls twice, and the leap ends at its top."""
    player = motion.player
    fall(motion, step_height(motion))
    player.velocity[2] -= gravity_of(motion)
    if player.velocity[2] < 0.0:
        player.skim_time, player.water_jumping, player.knockback = 0.0, False, False
