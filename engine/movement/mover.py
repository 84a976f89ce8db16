"""The player mover: a state and a command in, the next state and a report out.

The server, the client's prediction, bots and `sim` all run this one kernel, so they agree.
"""

import numpy as np

from engine.collision.trace import Bodies
from engine.collision.world import CollisionWorld
from engine.jit import Record, kernel, routine
from engine.jit.vectors import NOWHERE, store, triple
from engine.movement.families.quake import quake_tick
from engine.movement.families.quake3 import quake3_tick
from engine.movement.families.quakeworld import quakeworld_tick
from engine.movement.motion import (
    ALL,
    MOVE,
    PREPARE,
    RULES,
    Motion,
    leave_ground,
    read_keys,
    survey,
)
from engine.movement.posture import run_timers
from engine.movement.settings import Family, ProfileRecord
from engine.movement.state import Commands, Context, Mode, MoveReports, PlayerStates
from engine.movement.steering import steer
from engine.movement.travel import fly
from engine.movement.water import measure_water
from engine.movement.wish import turn_body, wish_velocity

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
    for who in range(len(states)):
        for index in range(who * ticks, (who + 1) * ticks):
            report = reports[index if len(reports) == len(commands) else who]
            player, command = states[who], commands[index]
            keys, dt = read_keys(settings, player, command), command.dt or settings.tick
            around = survey(world, player, dt)
            _tick(Motion(world, bodies, settings, player, report, keys, around, dt), phases)


@routine
def _tick(motion: Motion, phases: int) -> None:
    profile, player = motion.profile, motion.player
    if phases & PREPARE:
        _open_report(motion.report, player)
        player.crouch_held &= motion.keys.crouch
        if profile.body_steering and not player.dead:
            turn_body(motion)
    if player.mode != Mode.WALK:
        _floating_tick(motion, phases)
    elif profile.family == Family.QUAKEWORLD:
        quakeworld_tick(motion, phases)
    elif profile.family == Family.QUAKE:
        quake_tick(motion, phases)
    else:
        quake3_tick(motion, phases)
    if phases & MOVE:
        _close_tick(profile, player, motion.report, motion.dt)


@routine
def _floating_tick(motion: Motion, phases: int) -> None:
    """Flying, noclip or frozen, which are the same in every family."""
    player = motion.player
    if phases & MOVE:
        player.ducked = False
        run_timers(motion)
        if player.mode != Mode.FROZEN:
            leave_ground(player)
            player.water_jumping = False
            steer(motion, Context.FLY.value, wish_velocity(motion, Context.FLY.value))
            fly(motion)
        measure_water(motion)


@routine
def _open_report(report: Record, player: Record) -> None:
    store(report.start_velocity, triple(player.velocity))
    store(report.wish_direction, NOWHERE)
    report.wish_limit = report.wish_push = 0.0
    report.speed_before = report.speed_after_friction = report.speed_after_acceleration = 0.0
    report.collision_loss = report.fall_speed = report.step_height = 0.0
    report.touch_count = report.context = report.ground_ticks = 0
    report.jumped = report.landed = report.stood = False


@routine
def _close_tick(profile: Record, player: Record, report: Record, dt: float) -> None:
    if profile.snap_velocity:
        x, y, z = triple(player.velocity)
        store(player.velocity, (np.rint(x), np.rint(y), np.rint(z)))
    player.time += dt
    player.ground_ticks = player.ground_ticks + 1 if player.on_ground and not report.landed else 0
    store(report.origin, triple(player.origin))
    store(report.velocity, triple(player.velocity))
    report.on_ground = player.on_ground
