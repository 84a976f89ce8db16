"""QuakeWorld and Team Fortress."""

from engine.jit import routine
from engine.jit.vectors import store, triple
from engine.movement.footing import floor_below, is_floor, set_ground
from engine.movement.jumping import press_jump
from engine.movement.motion import MOVE, PREPARE, RULES, Motion
from engine.movement.posture import crouch, run_timers
from engine.movement.state import Context
from engine.movement.steering import steer, steering_context
from engine.movement.travel import fall, run, step_height, swim
from engine.movement.water import QUAKE_LEDGE, end_falling_leap, measure_water, water_rules
from engine.movement.wish import wish_velocity
from engine.values.vec import Triple

LIFT_OFF = 180.0  # a player who rises faster is in the air


@routine
def quakeworld_tick(motion: Motion, phases: int) -> None:
    if phases & PREPARE:
        crouch(motion, motion.keys.crouch)
        _find_ground_and_water(motion, triple(motion.player.origin))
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
            run(motion)
        else:
            fall(motion, step_height(motion))
        _find_ground_and_water(motion, start)


@routine
def _find_ground_and_water(motion: Motion, way_back: Triple) -> None:
    """A floor within one unit is ground, and the player is put on it."""
    floor = floor_below(motion, 1.0, way_back)
    if set_ground(motion, floor, is_floor(floor) and motion.player.velocity[2] <= LIFT_OFF):
        store(motion.player.origin, floor.end)
    measure_water(motion)
