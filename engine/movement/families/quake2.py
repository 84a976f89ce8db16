"""Quake II, whose positions and speeds are whole eighths."""

import math

import numpy as np

from engine.jit import routine
from engine.jit.vectors import add, length, raised, scale, store, triple
from engine.movement.families.quakeworld import LIFT_OFF
from engine.movement.footing import (
    FEET,
    HARD_LANDING,
    WAIST,
    floor_below,
    foot_context,
    is_floor,
    is_free,
    set_ground,
)
from engine.movement.jumping import jump_or_swim
from engine.movement.ladders import climb_ladder, find_ladder
from engine.movement.motion import MOVE, PREPARE, RULES, Motion
from engine.movement.posture import crouch, less, run_timers
from engine.movement.state import Context
from engine.movement.steering import NO_CONTEXT, steer, steering_context
from engine.movement.travel import fall, run, step_height, swim
from engine.movement.water import (
    WATER_JUMP_PUSH,
    climb_out,
    drag,
    end_falling_leap,
    faces_ledge,
    is_leaping,
    measure_water_to_eye,
    ride_water_jump,
)
from engine.movement.wish import walking_axes, wish_velocity
from engine.values.vec import Triple

LEDGE, LEAP_SPEED = (30.0, 4.0, 20.0), 350.0  # Quake III's too
_COUNT = 0.008  # its timers run in whole counts of this many seconds
_LEAP_COUNTS, _HARDER_LANDING = 255, 25 / 18
_SINKING = 300.0  # a swimmer who goes down faster cannot swim up
_AXIS_ORDER = (0, 4, 1, 2, 3, 5, 6, 7)  # as bits: the axes that are rounded outwards, by turns


@routine
def quake2_tick(motion: Motion, phases: int) -> None:
    player = motion.player
    if phases & PREPARE:
        crouch(motion, motion.keys.crouch and player.on_ground)
        _find_ground_and_water(motion, triple(player.origin))
        if player.skim_time == 0.0 and faces_ledge(motion, LEDGE):
            ahead = scale(walking_axes(motion)[0], WATER_JUMP_PUSH)
            store(player.velocity, raised(ahead, LEAP_SPEED))
            player.water_jumping, player.water_jump_time = True, _LEAP_COUNTS * _COUNT
        _run_timers(motion)
        if climb_ladder(motion, find_ladder(motion)):
            return
    if phases & RULES:
        drag(motion)
        climb_out(motion)
        if player.skim_time == 0.0 and not player.water_jumping:
            _press_jump(motion)
    if phases & MOVE:
        context, start = steering_context(motion), triple(player.origin)
        if not ride_water_jump(motion):
            _steer(motion, context)
        if is_leaping(motion) or not (player.on_ground or context == Context.WATER):
            fall(motion, step_height(motion))
            end_falling_leap(motion)
        elif context == Context.WATER:
            swim(motion, step_height(motion))
        else:
            run(motion)
        _find_ground_and_water(motion, start)
        _snap(motion, start)


@routine
def _find_ground_and_water(motion: Motion, way_back: Triple) -> None:
    """A landing is hard only if the fall ends just short of the floor, with its speed."""
    player, floor = motion.player, floor_below(motion, 0.25, way_back)
    was_on_ground, skim, speed = player.on_ground, player.skim_time, -player.velocity[2]
    if set_ground(motion, floor, is_floor(floor) and -speed <= LIFT_OFF) and not was_on_ground:
        longer = _HARDER_LANDING if speed > 2 * HARD_LANDING else 1.0
        player.skim_time = motion.profile.skim_time * longer if speed > HARD_LANDING else skim
    measure_water_to_eye(motion)


@routine
def _run_timers(motion: Motion) -> None:
    player, counted = motion.player, max(motion.dt // _COUNT, 1.0) * _COUNT
    skim = less(player.skim_time, counted)
    run_timers(motion)
    player.skim_time, player.water_jump_time = skim, less(player.water_jump_time, counted)


@routine
def _press_jump(motion: Motion) -> None:
    player, keys = motion.player, motion.keys
    player.jump_held &= keys.jump
    rise = player.velocity[2]
    jump_or_swim(
        motion, int(keys.jump and not player.jump_held) - int(keys.crouch and keys.up == 0)
    )
    if player.water_level >= WAIST and rise <= -_SINKING:
        player.velocity[2] = rise


@routine
def _steer(motion: Motion, context: int) -> None:
    """Looking up or down weakens the forward move. Ground and water friction add up."""
    player, (forward, right) = motion.player, walking_axes(motion)
    pitch = (motion.keys.angles[0] + 180.0) % 360.0 - 180.0
    axes = scale(forward, math.cos(math.radians(pitch / 3))), right
    wish, most = wish_velocity(motion, context, axes, 1.0), motion.profile.max_speed
    if player.ducked and context == Context.AIR and length(wish) > most[Context.CROUCH.value]:
        wish = scale(wish, most[Context.CROUCH.value] / length(wish))
    added = Context.WATER.value if player.water_level == FEET else NO_CONTEXT
    if context == Context.WATER and player.on_ground:
        added = foot_context(player)
    steer(motion, context, wish, added)


@routine
def _snap(motion: Motion, way_back: Triple) -> None:
    """Round towards zero; if that is in a wall, try rounding each axis the other way."""
    player, exact = motion.player, triple(motion.player.origin)
    store(player.velocity, _in_eighths(triple(player.velocity)))
    origin = _in_eighths(exact)
    for axes in _AXIS_ORDER:
        x = np.sign(exact[0] - origin[0]) * (axes & 1)
        y = np.sign(exact[1] - origin[1]) * (axes >> 1 & 1)
        z = np.sign(exact[2] - origin[2]) * (axes >> 2)
        place = add(origin, (x / 8, y / 8, z / 8))
        if is_free(motion, place):
            return store(player.origin, place)
    return store(player.origin, way_back)


@routine
def _in_eighths(vector: Triple) -> Triple:
    x, y, z = scale(vector, 8.0)
    return np.trunc(x) / 8, np.trunc(y) / 8, np.trunc(z) / 8
