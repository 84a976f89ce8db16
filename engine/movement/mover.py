"""The player mover: a state and a command in, the next state and a report out.

The server, the client's prediction, bots and `sim` all run this one kernel, so they agree.
"""

import numpy as np

from engine.collision.trace import Bodies
from engine.collision.world import CollisionWorld
from engine.jit import Record, kernel, routine
from engine.jit.vectors import NOWHERE, store, triple
from engine.movement.footing import find_ground, measure_water, retreat_from_solid
from engine.movement.move import Move, leave_ground, read_keys, survey
from engine.movement.rules import apply_rules, end_falling_leap
from engine.movement.settings import Footing, ProfileRecord
from engine.movement.state import Commands, Mode, MoveReports, PlayerStates
from engine.movement.steering import steer
from engine.movement.travel import travel
from engine.movement.wish import turn_body

# The phases of a tick. A progs.dat does RULES itself, between a call for each of the others.
STEER, RULES, MOVE = 1, 2, 4
ALL = STEER | RULES | MOVE

_INSTANT = 1e-9  # what rounding leaves of a timer that has run out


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
            _tick(Move(world, bodies, settings, player, report, keys, around, dt), phases)


@routine
def _tick(move: Move, phases: int) -> None:
    profile, player, report = move.profile, move.player, move.report
    awake, walking = player.mode != Mode.FROZEN, player.mode == Mode.WALK
    by_contact = profile.footing == Footing.CONTACT

    if phases & STEER:
        _open_report(report, player)
        _take_posture(move)
        if walking and not by_contact:
            find_ground(move, triple(player.origin))
            measure_water(move)
        _run_timers(profile, player, move.dt)
        if awake and profile.hop_friction:  # steering before the jump is what costs the friction
            steer(move)

    if phases & RULES and walking:
        apply_rules(move)

    if phases & MOVE:
        end_falling_leap(profile, player)
        if awake and not profile.hop_friction:
            steer(move)
        if by_contact:  # NetQuake looks at the water once a tick, and not where the player ends
            measure_water(move)
        if walking and profile.retreat:
            retreat_from_solid(move)
        start = triple(player.origin)
        if awake:
            travel(move)
        if walking:
            find_ground(move, start)
        if not by_contact:
            measure_water(move)
        _close_tick(profile, player, report, move.dt)


@routine
def _open_report(report: Record, player: Record) -> None:
    store(report.start_velocity, triple(player.velocity))
    store(report.wish_direction, NOWHERE)
    report.wish_limit = report.wish_push = 0.0
    report.speed_before = report.speed_after_friction = report.speed_after_acceleration = 0.0
    report.collision_loss = report.fall_speed = report.step_height = 0.0
    report.touch_count = report.context = report.ground_ticks = 0
    report.jumped = report.landed = False


@routine
def _take_posture(move: Move) -> None:
    player = move.player
    player.ducked = move.keys.crouch and player.mode == Mode.WALK
    player.crouch_held &= move.keys.crouch
    if move.profile.body_steering and not player.dead:
        turn_body(move)
    if player.mode == Mode.FLY or player.mode == Mode.NOCLIP:
        leave_ground(player)
        player.water_jumping = False


@routine
def _run_timers(profile: Record, player: Record, dt: float) -> None:
    player.skim_time = _less(player.skim_time, dt)
    player.double_jump_time = _less(player.double_jump_time, dt)
    if player.on_ground:
        player.slide_time = _less(player.slide_time, dt) if player.ducked else 0.0
    else:
        player.fall_time = player.fall_time + dt if player.velocity[2] < 0.0 else 0.0
        if not profile.easy_slide:
            player.slide_time = _less(player.slide_time, dt)


@routine
def _less(seconds: float, dt: float) -> float:
    return seconds - dt if seconds - dt > _INSTANT else 0.0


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
