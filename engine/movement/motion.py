"""One tick in progress, and the questions about the world that all its steps ask."""

from typing import NamedTuple

from engine.collision.box import Box, fit_box_near
from engine.collision.flags import Mask
from engine.collision.line import MARGIN
from engine.collision.trace import (
    Bodies,
    Trace,
    trace,
    trace_fitted,
)
from engine.collision.world import CollisionWorld
from engine.jit import Record, routine
from engine.jit.vectors import NOWHERE, advance, dot, length, store, sub, triple
from engine.movement.state import MAX_TOUCHES, PLAYER_MAXS, PLAYER_MINS
from engine.values.vec import Triple

# The phases of a tick. A progs.dat does RULES itself, between a call for each of the others.
PREPARE, RULES, MOVE = 1, 2, 4
ALL = PREPARE | RULES | MOVE

FLOOR_NORMAL_Z = 0.7  # anything steeper is a wall
_SURVEY_SLACK = 2.0  # room for the look at the ground, and for what the tick adds to the speed
_STICK_JUMP = 10.0  # the up move that counts as the jump button
_GRAZE = 1e-9  # approaching a plane by less than this is rounding


class Keys(NamedTuple):
    """What the player asks for."""

    angles: Triple
    forward: float
    side: float
    up: float
    jump: bool
    crouch: bool


class Motion(NamedTuple):
    """One player in one tick: all that a step works on."""

    world: CollisionWorld
    bodies: Bodies
    profile: Record
    player: Record
    report: Record
    keys: Keys
    box: Box
    dt: float


@routine
def read_keys(profile: Record, player: Record, command: Record) -> Keys:
    """The dead ask for nothing."""
    angles, up = (command.pitch, command.yaw, 0.0), command.up
    if player.dead:
        return Keys(angles, 0.0, 0.0, 0.0, False, False)
    jump = command.jump or (profile.stick_move and up >= _STICK_JUMP)
    crouch = command.crouch or (profile.stick_move and up < 0.0)
    return Keys(angles, command.forward, command.side, up, jump, crouch)


@routine
def survey(world: CollisionWorld, player: Record, dt: float) -> Box:
    centre, radius = triple(player.origin), length(triple(player.velocity)) * dt + _SURVEY_SLACK
    mask = Mask.STOPS_PLAYERS.value
    return fit_box_near(world, PLAYER_MINS, PLAYER_MAXS, mask, 0.0, centre, radius)


@routine
def trace_line(motion: Motion, start: Triple, end: Triple) -> Trace:
    """Trace a point."""
    return trace(motion.world, motion.bodies, start, NOWHERE, NOWHERE, end, Mask.STOPS_SHOTS.value)


@routine(forceinline=True)
def _trace_player(motion: Motion, start: Triple, end: Triple) -> Trace:
    return trace_fitted(motion.world, motion.bodies, motion.box, start, end)


@routine
def sweep(motion: Motion, start: Triple, end: Triple) -> Trace:
    """Trace the player's box. Quake maps have no crouch hull, so it is always the standing one."""
    hit = _trace_player(motion, start, end)
    if hit.start_solid:
        if motion.profile.retreat:
            return hit
        return Trace(0.0, start, hit.normal, hit.entity, hit.contents, 0, True, True, False, False)
    return hit if motion.profile.clearance == 0.0 else _keep_clear(motion, start, end, hit)


@routine
def _keep_clear(motion: Motion, start: Triple, end: Triple, hit: Trace) -> Trace:
    """Quake III's rule: a line that ends within the clearance of a surface hits it."""
    clearance, line = motion.profile.clearance, sub(end, start)
    near = hit
    if hit.fraction == 1.0:
        beyond = advance(end, (_sign(line[0]), _sign(line[1]), _sign(line[2])), clearance)
        near = _trace_player(motion, start, beyond)
    approach = -dot(line, near.normal)
    room = dot(sub(start, near.end), near.normal) + MARGIN - clearance
    if approach < _GRAZE or room >= approach:
        return hit
    fraction = min(max(room / approach, 0.0), hit.fraction)
    stop = advance(start, line, fraction)
    return Trace(
        fraction, stop, near.normal, near.entity, near.contents, 0, False, False, True, False
    )


@routine
def _sign(number: float) -> float:
    return 1.0 if number > _GRAZE else -1.0 if number < -_GRAZE else 0.0


@routine
def touch(report: Record, hit: Trace) -> None:
    """Note what the player ran into, for the server to tell it."""
    count = report.touch_count
    for index in range(count):
        if report.touch_entities[index] == hit.entity:
            return
    if count < MAX_TOUCHES:
        report.touch_entities[count] = hit.entity
        normals = report.touch_normals
        normals[count, 0], normals[count, 1], normals[count, 2] = hit.normal
        report.touch_count = count + 1


@routine
def stand_on(player: Record, floor: Trace) -> None:
    player.on_ground = True
    player.ground_entity = floor.entity
    store(player.ground_normal, floor.normal)


@routine
def leave_ground(player: Record) -> None:
    player.on_ground = False
    player.ground_entity = -1
