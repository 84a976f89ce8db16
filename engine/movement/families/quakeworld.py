"""QuakeWorld and Team Fortress."""

from engine.jit import routine
from engine.jit.vectors import store, triple
from engine.movement.footing import floor_below, is_floor, set_ground
from engine.movement.jumping import press_jump
from engine.movement.ladders import climb_ladder, find_ladder
from engine.movement.motion import MOVE, PREPARE, RULES, Motion
from engine.movement.posture import crouch, run_timers
from engine.movement.state import Context
from engine.movement.steering import NO_CONTEXT, steer, steering_context
from engine.movement.travel import fall, run, step_height, swim
from engine.movement.water import (
    QUAKE_EYES,
    QUAKE_WAIST,
    climb_out,
    drag,
    end_falling_leap,
    leap_out,
    measure_water,
    ride_water_jump,
)
from engine.movement.wish import walking_axes, wish_velocity
from engine.values.vec import Triple

LIFT_OFF = 180.0  # a player who rises faster is in the air


@routine
def quakeworld_tick(motion: Motion, phases: int) -> None:
    if phases & PREPARE:
        crouch(motion, motion.keys.crouch)
        _find_ground_and_water(motion, triple(motion.player.origin))
        run_timers(motion)
        if climb_ladder(motion, find_ladder(motion)):
            return
    if phases & RULES:
        quake_rules(motion)
    if phases & MOVE:
        end_falling_leap(motion)
        context, start = steering_context(motion), triple(motion.player.origin)
        steer_as_quake(motion, context)
        if context == Context.WATER:
            swim(motion, step_height(motion))
        elif motion.player.on_ground:
            run(motion)
        else:
            fall(motion, step_height(motion))
        _find_ground_and_water(motion, start)


@routine
def quake_rules(motion: Motion) -> None:
    """What Quake keeps in its game code."""
    if motion.player.water_level:
        drag(motion)
        leap_out(motion)
        climb_out(motion)
    end_falling_leap(motion)
    press_jump(motion)


@routine(forceinline=True)
def steer_as_quake(motion: Motion, context: int) -> None:
    if not ride_water_jump(motion):
        steer(
            motion, context, wish_velocity(motion, context, walking_axes(motion), 1.0), NO_CONTEXT
        )


@routine(forceinline=True)
def _find_ground_and_water(motion: Motion, way_back: Triple) -> None:
    """A floor within one unit is ground, and the player is put on it."""
    floor = floor_below(motion, 1.0, way_back)
    if set_ground(motion, floor, is_floor(floor) and motion.player.velocity[2] <= LIFT_OFF):
        store(motion.player.origin, floor.end)
    measure_water(motion, QUAKE_WAIST, QUAKE_EYES)
