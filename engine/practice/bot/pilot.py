"""The bot's hands: each tick's keys and view, for many players at once.

A pilot always wishes at the angle that gains, so it is always turning. It steers by choosing
when to change sides. It knows no profile's rules: it tries its keys on the mover, reads from the
report what they wished for, and turns its view by the difference.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from engine.jit import Array, Record, array_of, kernel, routine
from engine.jit.vectors import flat_length, length, store, sub, triple
from engine.movement.footing import WAIST
from engine.movement.state import COMMAND, Context, Mode, MoveReports, PlayerStates
from engine.practice.race import Phase, Races
from engine.values.vec import Triple

SPACING = 32.0  # between a route's points
LONGEST_HOP = 1.2  # seconds; a longer flight counts as several
_POINTS_SEARCHED = 8  # ahead, for the nearest
_LEAST_LOOK = 64.0
_WIDEST_SWING = math.radians(110)
_INSIDE = 1e-4  # radians past a snap zone's edge
_WALKING = 0.85  # under this share of the top speed, the straight way is the quickest

# A pilot's orders for one leg.
INTENT = np.dtype(
    [
        ("weave", "f8"),  # seconds that a strafe lasts; longer ones make the hop shorter
        ("foresight", "f8"),  # it heads for where the route will be in this many seconds
        ("offset", "f8"),  # and this far to the left of there
        ("gain", "f8"),  # the share of the best gain that it takes
        ("turn_gain", "f8"),  # the same while off course, by turning too fast; negative brakes
        ("run_ticks", "i4"),  # it stays on the ground this long, if the ground lasts
        ("ground_ticks", "i4"),  # the leg ends on landing, or on the ground after these
        ("air_ticks", "i4"),  # or in the air after these
        ("side", "i4"),  # of its first strafe: 1 left, -1 right, 0 as it was
        ("most_strafes", "i4"),  # in a hop; 0 for any number
        ("jumps", "?"),
        ("ducks", "?"),  # in the air if it jumps, and else all the time
    ],
    align=True,
)
PILOT = np.dtype(
    [
        ("intent", INTENT),
        ("error", "f8"),  # radians from the velocity to the way it wants to go
        ("turn", "f8"),  # radians that the last tick turned it
        ("side", "i4"),
        ("held", "i4"),  # the side of the last tick, if that was of this hop
        ("strafes", "i4"),  # in this hop
        ("flown", "f8"),  # seconds of this hop
        ("place", "i4"),  # the route's nearest point
        ("age", "i4"),  # ticks into the leg
        ("straight", "?"),  # too slow to strafe
        ("off_course", "?"),
        ("done", "?"),
    ],
    align=True,
)
Pilots = Annotated[Array, array_of(PILOT)]
Orders = Annotated[Array, array_of(COMMAND)]
Angles = Annotated[Array, array_of(np.float64)]  # in radians


class Route(NamedTuple):
    """A line through a course."""

    points: Annotated[Array, array_of(np.float64, 2)]  # SPACING apart
    gates: Annotated[Array, array_of(np.int64)]  # the point in each checkpoint, then the finish
    ends: Annotated[Array, array_of(np.int64)]  # for each point, the last before a teleport


class Habits(NamedTuple):
    """What a pilot is told of the profile and the course."""

    tick: float
    key_move: float
    top_speed: float
    side_key_alone: bool  # in the air
    prespeed: float  # the start's limit, or 0


@kernel
def choose_keys(
    route: Route,
    habits: Habits,
    states: PlayerStates,
    races: Races,
    pilots: Pilots,
    commands: Orders,
) -> None:
    """Everything but the exact view."""
    for who in range(len(pilots)):
        pilot, state, command = pilots[who], states[who], commands[who]
        if pilot.done:
            continue
        intent, speed = pilot.intent, flat_length(triple(state.velocity))
        heading = math.atan2(state.velocity[1], state.velocity[0])
        bearing = _bearing(route, races[who].passed, state, pilot, speed)
        pilot.error = _wrapped(bearing - heading)
        swing = min(pilot.turn * intent.weave / (2 * habits.tick), _WIDEST_SWING)
        if pilot.error * pilot.side < -swing:
            pilot.side = -pilot.side
        _count_strafes(pilot, state.on_ground, habits.tick)
        pilot.off_course = pilot.error * pilot.side > swing + 2 * pilot.turn
        swimming = state.water_level >= WAIST
        hops = intent.jumps & (pilot.age >= intent.run_ticks) & (not state.jump_held)
        command.jump = swimming | (state.on_ground & hops)
        command.crouch = intent.ducks & (not swimming) & (not (state.on_ground & intent.jumps))
        running = state.on_ground & (not command.jump)
        pilot.straight = swimming | (running & (speed < _WALKING * habits.top_speed))
        alone = habits.side_key_alone & (not running) & (not pilot.straight)
        command.forward = 0.0 if alone else habits.key_move
        command.side = 0.0 if pilot.straight else -pilot.side * habits.key_move
        command.yaw = math.degrees(bearing if pilot.straight else heading)


@routine
def _count_strafes(pilot: Record, on_ground: bool, tick: float) -> None:
    """One who has made all that a hop may have keeps to their side."""
    pilot.flown += tick
    if on_ground | (pilot.flown > LONGEST_HOP):
        pilot.held, pilot.strafes, pilot.flown = 0, 0, 0.0
    if 0 < pilot.intent.most_strafes <= pilot.strafes:
        pilot.side = pilot.held
    pilot.strafes += pilot.side != pilot.held
    pilot.held = pilot.side


@routine
def _bearing(route: Route, passed: int, state: Record, pilot: Record, speed: float) -> float:
    """Move the pilot's place along the route, and give the direction of the point it heads for."""
    points, last = route.points, route.gates[min(passed, len(route.gates) - 1)]
    origin, first, last = triple(state.origin), pilot.place, min(last, route.ends[pilot.place])
    for place in range(first + 1, min(first + _POINTS_SEARCHED, last) + 1):
        if _distance(points[place], origin) < _distance(points[pilot.place], origin):
            pilot.place = place
    ahead = pilot.place + int(max(speed * pilot.intent.foresight, _LEAST_LOOK) / SPACING)
    goal = min(ahead, last)
    east, north = points[goal, 0] - origin[0], points[goal, 1] - origin[1]
    if ahead >= last:
        return math.atan2(north, east)
    shift = pilot.intent.offset / SPACING
    east -= (points[goal + 1, 1] - points[goal, 1]) * shift
    north += (points[goal + 1, 0] - points[goal, 0]) * shift
    return math.atan2(north, east)


@routine
def _distance(point: Array, origin: Triple) -> float:
    return length(sub(triple(point), origin))


@kernel
def jump_at_edges(
    states: PlayerStates, pilots: Pilots, trials: MoveReports, commands: Orders
) -> bool:
    """Jump rather than run off the ground. Whether anyone must try their keys again."""
    changed = False
    for who in range(len(pilots)):
        leaves = states[who].on_ground & (not trials[who].on_ground)
        if leaves & pilots[who].intent.jumps & (not (commands[who].jump | pilots[who].done)):
            commands[who].jump = changed = True
    return changed


@kernel
def aim(pilots: Pilots, trials: MoveReports, zone_edges: Angles, commands: Orders) -> None:
    """Turn each view so that the keys wish at the right angle to the velocity."""
    for who in range(len(pilots)):
        pilot, trial, command = pilots[who], trials[who], commands[who]
        speed, limit, push = trial.speed_after_friction, trial.wish_limit, trial.wish_push
        if pilot.done | pilot.straight | (push <= 0.0) | (speed <= 0.0):
            continue
        along = min(max(_along(pilot, limit, push), -speed), speed)
        angle = math.acos(along / speed)
        if speed < limit:  # any angle gains, so there is no need to go the wrong way
            angle = max(angle, min(pilot.error * pilot.side, math.pi / 2))
        elif len(zone_edges) and trial.context == Context.AIR and along < limit - push + 1e-6:
            angle = _best_zone(trial, zone_edges, pilot.side, angle)
        added = max(min(push, limit - along), 0.0)
        pilot.turn = math.atan2(added * math.sin(angle), speed + added * math.cos(angle))
        heading = math.atan2(trial.start_velocity[1], trial.start_velocity[0])
        wished = math.atan2(trial.wish_direction[1], trial.wish_direction[0])
        command.yaw = (command.yaw + math.degrees(heading + pilot.side * angle - wished)) % 360.0


@routine
def _best_zone(trial: Record, edges: Angles, side: int, least: float) -> float:
    """Where the velocity snaps, the angle from `least` on whose push rounds to the most gain."""
    x, y, _ = triple(trial.start_velocity)
    best, most, first = least, 0.0, math.atan2(y, x) + side * least
    for index in range(-1, len(edges)):
        wider = (edges[index] - side * first) % (math.pi / 2) + _INSIDE if index >= 0 else 0.0
        push, yaw = trial.wish_push, first + side * wider
        speed = math.hypot(np.rint(x + push * math.cos(yaw)), np.rint(y + push * math.sin(yaw)))
        if speed > most:
            best, most = least + wider, speed
    return best


@routine
def _along(pilot: Record, limit: float, push: float) -> float:
    """The speed along a wish that takes the pilot's share of the best gain.

    While the limit decides, the squared speed grows by limit² - along²; once the push does, by
    push * (2 * along + push). So two wishes gain alike, and the second turns faster.
    """
    step = min(push, limit)
    share: float = pilot.intent.turn_gain if pilot.off_course else pilot.intent.gain
    owed = share * step * (2 * limit - step)
    by_limit = math.sqrt(max(limit * limit - owed, 0.0))
    if not pilot.off_course:
        return by_limit
    return -by_limit if -by_limit >= limit - push else (owed - push * push) / (2 * push)


@kernel
def end_ticks(
    route: Route,
    habits: Habits,
    states: PlayerStates,
    reports: MoveReports,
    phases: Annotated[Array, array_of(np.int32)],
    races: Races,
    pilots: Pilots,
    ends: PlayerStates,
    results: Races,
) -> int:
    """Apply the start's speed limit, and set aside those whose leg is over. Counts the rest.

    `phases` are the races' a tick ago.
    """
    flying = 0
    for who in range(len(pilots)):
        pilot, state, race = pilots[who], states[who], races[who]
        if pilot.done:
            continue
        if triple(race.origin) != triple(state.origin):
            _teleport(route, state, race, pilot)
        speed = math.hypot(state.velocity[0], state.velocity[1])
        started = (race.phase == Phase.RUNNING) & (phases[who] != Phase.RUNNING)
        if started & (0.0 < habits.prespeed < speed):
            state.velocity[0] *= habits.prespeed / speed
            state.velocity[1] *= habits.prespeed / speed
        phases[who] = race.phase
        pilot.age += 1
        most = pilot.intent.ground_ticks if state.on_ground else pilot.intent.air_ticks
        over = reports[who].landed | (pilot.age >= most)
        if over | (race.phase >= Phase.FINISHED):
            ends[who], results[who], pilot.done = state, race, True
            state.mode, race.phase = Mode.FROZEN.value, Phase.FELL.value  # these cost no time
        else:
            flying += 1
    return flying


@routine
def _teleport(route: Route, state: Record, race: Record, pilot: Record) -> None:
    """Go on with the route's next stretch. Any other teleporter is as bad as a fall."""
    store(race.origin, triple(state.origin))
    onward = min(route.ends[pilot.place] + 1, len(route.points) - 1)
    if _distance(route.points[onward], triple(state.origin)) < 2 * SPACING:
        pilot.place = onward
    elif race.phase < Phase.FINISHED:
        race.phase = Phase.FELL.value


@routine
def _wrapped(angle: float) -> float:
    return (angle + math.pi) % math.tau - math.pi
