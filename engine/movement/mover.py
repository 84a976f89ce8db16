"""The player mover: a state and a command in, the next state and a report out.

The server, the client's prediction, bots and `sim` all run this one kernel, so they agree.
"""

import numpy as np

from engine.collision.box import Vicinity
from engine.collision.trace import Bodies
from engine.collision.world import CollisionWorld
from engine.jit import Record, kernel, routine
from engine.jit.reference import by_reference
from engine.jit.stack import stack_array
from engine.jit.vectors import NOWHERE, flat_length, store, triple
from engine.movement.families.halflife import halflife_tick
from engine.movement.families.quake import quake_tick
from engine.movement.families.quake2 import quake2_tick
from engine.movement.families.quake3 import quake3_tick
from engine.movement.families.quakeworld import quakeworld_tick, steer_as_quake
from engine.movement.ladders import ride_conveyors
from engine.movement.motion import (
    ALL,
    MOVE,
    PREPARE,
    RULES,
    Motion,
    box_in_use,
    fit_player,
    leave_ground,
    read_keys,
    refit,
)
from engine.movement.posture import crouch, run_timers
from engine.movement.settings import Family, ProfileRecord
from engine.movement.state import Commands, Context, Mode, MoveReports, PlayerStates
from engine.movement.travel import fly
from engine.movement.water import QUAKE_EYES, QUAKE_WAIST, measure_water
from engine.movement.wish import turn_body

__all__ = ["ALL", "MOVE", "PREPARE", "RULES", "move_player"]


@kernel
def move_player(
    world: CollisionWorld,
    bodies: Bodies,
    profile: ProfileRecord,
    states: PlayerStates,
    commands: Commands,
    reports: MoveReports,
    phases: int,
) -> None:
    """Run a tick for each command, in place. Usually each array has one element.

    With several states, each takes an equal run of the commands. `reports` has an element for
    each command, or else one for each state, which is left with that state's last tick.
    """
    if len(states) == 0 or len(reports) < len(states):
        return
    ticks, settings = len(commands) // len(states), profile[0]
    standing = fit_player(world, settings, False)
    boxes, near = stack_array(2, standing), stack_array(1, Vicinity(NOWHERE, 0.0, 0, 0))
    boxes[0], boxes[1] = standing, fit_player(world, settings, True)
    for who in range(len(states)):
        for index in range(who * ticks, (who + 1) * ticks):
            report = reports[index if len(reports) == len(commands) else who]
            player, command = states[who], commands[index]
            keys, dt = read_keys(settings, player, command), command.dt or settings.tick
            motion = Motion(world, bodies, settings, player, report, keys, boxes, near, dt)
            _tick(by_reference(motion), phases)


@routine
def _tick(motion: Motion, phases: int) -> None:
    profile, player = motion.profile, motion.player
    refit(motion)
    if phases & PREPARE:
        _open_report(motion.report, player)
        player.crouch_held &= motion.keys.crouch
        if profile.body_steering and not player.dead:
            turn_body(motion)
        if player.mode == Mode.WALK and (
            len(motion.bodies) or triple(player.base_velocity) != NOWHERE
        ):
            ride_conveyors(motion)
    if player.mode != Mode.WALK:
        _floating_tick(motion, phases)
    elif motion.report.is_over:
        pass  # on a ladder, the first phase is the whole tick
    elif profile.family == Family.QUAKEWORLD:
        quakeworld_tick(motion, phases)
    elif profile.family == Family.QUAKE:
        quake_tick(motion, phases)
    elif profile.family == Family.QUAKE2:
        quake2_tick(motion, phases)
    elif profile.family == Family.QUAKE3:
        quake3_tick(motion, phases)
    else:
        halflife_tick(motion, phases)
    if phases & MOVE:
        _close_tick(motion)


@routine
def _floating_tick(motion: Motion, phases: int) -> None:
    """Flying, noclip or frozen, which are the same in every family."""
    player = motion.player
    if phases & MOVE:
        crouch(motion, False)
        run_timers(motion)
        if player.mode != Mode.FROZEN:
            leave_ground(player)
            player.water_jumping = player.on_ladder = False
            store(player.ground_normal, NOWHERE)
            steer_as_quake(motion, Context.FLY.value)
            fly(motion)
        measure_water(motion, QUAKE_WAIST, QUAKE_EYES)


@routine
def _open_report(report: Record, player: Record) -> None:
    speed = flat_length(triple(player.velocity))
    store(report.start_velocity, triple(player.velocity))
    store(report.wish_direction, NOWHERE)
    report.wish_limit = report.wish_push = 0.0
    report.speed_before = report.speed_after_friction = report.speed_after_acceleration = speed
    report.fall_speed = report.step_height = 0.0
    report.touch_count = report.context = report.ground_ticks = 0
    report.jumped = report.landed = report.stood = report.is_over = report.is_stuck = False


@routine
def _close_tick(motion: Motion) -> None:
    profile, player, report = motion.profile, motion.player, motion.report
    if profile.snap_velocity:
        x, y, z = triple(player.velocity)
        store(player.velocity, (np.rint(x), np.rint(y), np.rint(z)))
    player.time += motion.dt
    player.ground_ticks = player.ground_ticks + 1 if player.on_ground and not report.landed else 0
    store(report.origin, triple(player.origin))
    store(report.velocity, triple(player.velocity))
    report.on_ground = player.on_ground
    report.half_width, report.top = profile.box_width / 2, box_in_use(motion).top
