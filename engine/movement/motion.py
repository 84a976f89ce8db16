"""One tick in progress, and the questions about the world that all its steps ask."""

from typing import NamedTuple

from engine.collision.box import Box, Vicinity, fit_box, survey, with_clearance
from engine.collision.line import MARGIN
from engine.collision.trace import (
    Bodies,
    Trace,
    trace,
    trace_fitted,
)
from engine.collision.world import BRUSHES, CollisionWorld
from engine.jit import Record, routine
from engine.jit.vectors import NOWHERE, advance, dot, length, store, sub, triple
from engine.movement.settings import Family
from engine.movement.state import FEET_LEVEL, MAX_TOUCHES
from engine.values.contents import Mask, Surface
from engine.values.vec import Triple

# The phases of a tick. A progs.dat does RULES itself, between a call for each of the others.
PREPARE, RULES, MOVE = 1, 2, 4
ALL = PREPARE | RULES | MOVE

FLOOR_NORMAL_Z = 0.7  # anything steeper is a wall
_SURVEY_SLACK = 2.0  # room for the look at the ground, and for what the tick adds to the speed
_STICK_JUMP = 10.0  # the up move that counts as the jump button
BROW = 4.0  # the least of the box that is above the eye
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
    boxes: list[Box]  # standing and crouched
    near: list[Vicinity]  # of one, so that `refit` can change it
    dt: float


@routine
def read_keys(profile: Record, player: Record, command: Record) -> Keys:
    """The dead ask for nothing."""
    angles, up = (command.pitch, command.yaw, 0.0), command.up
    if player.dead:
        return Keys(angles, 0.0, 0.0, 0.0, False, False)
    has_buttons = profile.stick_move or profile.family == Family.QUAKE2
    jump = command.jump or (has_buttons and up >= _STICK_JUMP)
    crouch = command.crouch or (has_buttons and up < 0.0)
    return Keys(angles, command.forward, command.side, up, jump, crouch)


@routine
def corners(profile: Record, is_ducked: bool) -> tuple[Triple, Triple]:
    half = profile.box_width / 2
    height = profile.crouch_height if is_ducked else profile.box_height
    return (-half, -half, FEET_LEVEL), (half, half, FEET_LEVEL + height)


@routine
def fit_player(world: CollisionWorld, profile: Record, is_ducked: bool) -> Box:
    mins, maxs = corners(profile, is_ducked)
    return with_clearance(fit_box(world, mins, maxs, profile.mask), profile.clearance)


@routine(forceinline=True)
def box_in_use(motion: Motion) -> Box:
    return motion.boxes[int(motion.player.ducked)]


@routine
def refit(motion: Motion) -> None:
    """Take up the box and the eye for the player's posture."""
    profile, player = motion.profile, motion.player
    box, reach = box_in_use(motion), length(triple(player.velocity)) * motion.dt + _SURVEY_SLACK
    motion.near[0] = survey(motion.world, box, triple(player.origin), reach)
    if not player.ducking:
        eye = profile.crouch_eye_height if player.ducked else profile.eye_height
        player.eye = min(FEET_LEVEL + eye, box.top - BROW)


@routine
def middle_of(motion: Motion) -> float:
    """The height of the box's centre above the origin."""
    return (FEET_LEVEL + box_in_use(motion).top) / 2


@routine
def trace_line(motion: Motion, start: Triple, end: Triple) -> Trace:
    """Trace a point."""
    return trace(motion.world, motion.bodies, start, NOWHERE, NOWHERE, end, Mask.STOPS_SHOTS.value)


@routine(forceinline=True)
def _trace_player(motion: Motion, start: Triple, end: Triple) -> Trace:
    return trace_fitted(motion.world, motion.bodies, box_in_use(motion), motion.near[0], start, end)


@routine
def sweep(motion: Motion, start: Triple, end: Triple) -> Trace:
    """Trace the player's box. One that is stuck in a wall goes nowhere."""
    hit, is_exact = _trace_player(motion, start, end), box_in_use(motion).hull == BRUSHES
    if hit.start_solid and not (motion.profile.retreat or (is_exact and not hit.all_solid)):
        return Trace(0.0, start, hit.normal, hit.entity, hit.contents, 0, True, True, False, False)
    if hit.start_solid or is_exact or motion.profile.clearance == 0.0:
        return hit
    return _keep_clear(motion, start, end, hit)


@routine
def _keep_clear(motion: Motion, start: Triple, end: Triple, hit: Trace) -> Trace:
    """Quake III's rule, in a hull: a line that ends within the clearance of a surface hits it."""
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
        report.touch_count = count + 1


@routine
def stand_on(player: Record, floor: Trace) -> None:
    player.on_ground = True
    player.ground_entity = floor.entity
    player.on_slick = floor.surface & Surface.SLICK.value != 0
    store(player.ground_normal, floor.normal)


@routine
def leave_ground(player: Record) -> None:
    player.on_ground = False
    player.ground_entity = -1
