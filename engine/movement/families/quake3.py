"""Quake III, Challenge ProMode and Quake 4."""

from engine.jit import routine
from engine.jit.vectors import dot, flat_length, length, normalize, scale, store, triple
from engine.movement.footing import floor_below, is_floor, set_ground
from engine.movement.jumping import press_jump
from engine.movement.motion import MOVE, PREPARE, RULES, Motion
from engine.movement.posture import crouch, run_timers
from engine.movement.slide import deflect
from engine.movement.state import Context
from engine.movement.steering import steer, steering_context
from engine.movement.stepping import step_slide
from engine.movement.travel import fall, limited_velocity, step_height, swim
from engine.movement.water import QUAKE_LEDGE, end_falling_leap, measure_water, water_rules
from engine.movement.wish import wish_velocity
from engine.values.vec import Triple

_LIFT_OFF = 10.0  # the speed away from a plane that leaves it


@routine
def quake3_tick(motion: Motion, phases: int) -> None:
    if phases & PREPARE:
        crouch(motion, motion.keys.crouch)
        _find_ground(motion, triple(motion.player.origin))
        measure_water(motion)
        run_timers(motion)
    if phases & RULES:
        water_rules(motion, QUAKE_LEDGE)
        press_jump(motion)
    if phases & MOVE:
        end_falling_leap(motion)
        context, start = steering_context(motion), triple(motion.player.origin)
        steer(motion, context, wish_velocity(motion, context))
        if context == Context.WATER:
            swim(motion, step_height(motion))
        elif motion.player.on_ground:
            _run(motion)
        else:
            fall(motion, step_height(motion))
        _find_ground(motion, start)
        measure_water(motion)


@routine
def _find_ground(motion: Motion, way_back: Triple) -> None:
    floor, velocity = floor_below(motion, 0.25, way_back), triple(motion.player.velocity)
    rising = velocity[2] > 0.0 and dot(velocity, floor.normal) > _LIFT_OFF
    set_ground(motion, floor, is_floor(floor) and not rising)


@routine
def _run(motion: Motion) -> None:
    """The length is kept, so what is left of a fall becomes running speed: the overbounce."""
    velocity = limited_velocity(motion)
    along = deflect(velocity, triple(motion.player.ground_normal), motion.profile.overclip)
    store(motion.player.velocity, scale(normalize(along), length(velocity)))
    if flat_length(along) != 0.0:
        step_slide(motion, step_height(motion), 0.0)
