"""Following players through a course's zones, to a fraction of a tick.

The clock starts when a player's box leaves the start, and stops when it touches the finish with
every checkpoint passed in order; or, as in Defrag, with any of them in any order.
Within a tick a player is taken to move in a straight line.
"""

import math
from enum import IntEnum
from typing import Annotated

import numpy as np

from engine.jit import Array, Record, array_of, kernel, routine
from engine.jit.vectors import add, dot, flat_length, store, sub, triple
from engine.movement.state import PLAYER_MAXS, MoveReports
from engine.values.vec import Triple

MAX_CHECKPOINTS = 64
MAX_SLANTS = 32


class Kind(IntEnum):
    """What a zone is for."""

    START = 0
    CHECKPOINT = 1
    FINISH = 2
    RESET = 3


class Phase(IntEnum):
    """How far a player is with a course. The last two end the race."""

    IDLE = 0
    READY = 1  # in the start
    RUNNING = 2
    FINISHED = 3
    FELL = 4


# A zone grown by Quake's player's box, so that a player is a point.
GATE = np.dtype(
    [
        ("low", "f8", 3),
        ("high", "f8", 3),
        ("kind", "i4"),
        ("stage", "i4"),  # the checkpoints before it
        ("any_order", "?"),  # which then need not have been passed
        ("by_use", "?"),  # a button, which is left to the caller
        ("slant_count", "i4"),
        ("slants", "f8", (MAX_SLANTS, 4)),  # planes that cut the box: a normal and a distance
    ],
    align=True,
)
RACE = np.dtype(
    [
        ("origin", "f8", 3),  # where the next tick begins
        ("wider", "f8"),  # by how much the player's box exceeds Quake's, on each side
        ("taller", "f8"),
        ("clock", "f8"),  # seconds since the start; once finished, the result
        ("prespeed", "f8"),  # horizontal, on leaving the start
        ("finish_speed", "f8"),
        ("splits", "f8", MAX_CHECKPOINTS),
        ("stages", "i8"),  # a bit for each that has been passed
        ("passed", "i4"),  # checkpoints
        ("phase", "i4"),
    ],
    align=True,
)
Gates = Annotated[Array, array_of(GATE)]
Races = Annotated[Array, array_of(RACE)]


def new_races(origins: Array) -> Races:
    """A race for the player at each of these places."""
    races = np.zeros(len(origins), RACE)
    races["origin"] = origins
    return races


@kernel
def follow(gates: Gates, races: Races, reports: MoveReports, dt: float) -> None:
    """Advance each race that has not ended by the tick of its report."""
    for who in range(min(len(races), len(reports))):
        race, report = races[who], reports[who]
        if race.phase < Phase.FINISHED:
            race.wider = report.half_width - PLAYER_MAXS[0]
            race.taller = report.top - PLAYER_MAXS[2]
            _follow_one(gates, race, triple(report.origin), triple(report.velocity), dt)


@routine
def _follow_one(gates: Gates, race: Record, end: Triple, velocity: Triple, dt: float) -> None:
    """Advance one race by a tick that ended here."""
    begin = triple(race.origin)
    store(race.origin, end)
    if race.phase == Phase.RUNNING:
        _pass_gates(gates, race, begin, end, dt)
    if race.phase != Phase.FINISHED:
        enters, leaves, _ = _meeting(gates, race, Kind.START.value, begin, end)
        if leaves >= 1.0:
            race.phase, race.clock, race.passed = Phase.READY.value, 0.0, 0
        elif (enters <= leaves) | (race.phase == Phase.READY):
            race.phase, race.passed, race.stages = Phase.RUNNING.value, 0, 0
            race.clock, race.prespeed = -max(leaves, 0.0) * dt, flat_length(velocity)
            _pass_gates(gates, race, begin, end, dt)
    if race.phase == Phase.FINISHED:
        race.finish_speed = flat_length(velocity)
    elif _meeting(gates, race, Kind.RESET.value, begin, end)[0] <= 1.0:
        race.phase = Phase.FELL.value


@routine
def _pass_gates(gates: Gates, race: Record, begin: Triple, end: Triple, dt: float) -> None:
    """Run the clock through a tick, noting the checkpoints and the finish on the way."""
    while race.passed < MAX_CHECKPOINTS:
        enters, _, stage = _meeting(gates, race, Kind.CHECKPOINT.value, begin, end)
        if enters > 1.0:
            break
        race.splits[race.passed] = max(race.clock + enters * dt, 0.0)
        race.passed += 1
        race.stages |= 1 << stage
    enters = _meeting(gates, race, Kind.FINISH.value, begin, end)[0]
    if enters <= 1.0:
        race.phase = Phase.FINISHED.value
    race.clock = max(race.clock + min(enters, 1.0) * dt, 0.0)


@routine
def _meeting(
    gates: Gates, race: Record, kind: int, begin: Triple, end: Triple
) -> tuple[float, float, int]:
    """The shares of the line at which it first enters and last leaves such gates; or inf, -inf.

    Then the stage of the first.
    """
    first, last, stage = math.inf, -math.inf, 0
    for gate in gates:
        if gate.kind == kind and _is_open(gate, race):
            enters, leaves = _within(gate, race, begin, end)
            if enters <= leaves:
                stage = gate.stage if enters < first else stage
                first, last = min(first, enters), max(last, leaves)
    return first, last, stage


@routine
def _is_open(gate: Record, race: Record) -> bool:
    if gate.by_use:
        return False
    if gate.kind == Kind.CHECKPOINT and gate.any_order:
        return not race.stages >> gate.stage & 1
    in_line = gate.kind == Kind.CHECKPOINT or gate.kind == Kind.FINISH
    return bool(gate.stage == race.passed or gate.any_order or not in_line)


@routine
def _within(gate: Record, race: Record, begin: Triple, end: Triple) -> tuple[float, float]:
    """`crossing`, for a gate's whole shape."""
    low = sub(triple(gate.low), (race.wider, race.wider, race.taller))
    enters, leaves = crossing(
        low, add(triple(gate.high), (race.wider, race.wider, 0.0)), begin, end
    )
    for index in range(gate.slant_count if enters <= leaves else 0):
        normal, dist = triple(gate.slants[index]), gate.slants[index, 3]
        dist += (abs(normal[0]) + abs(normal[1])) * race.wider + max(-normal[2], 0.0) * race.taller
        before, after = dot(normal, begin) - dist, dot(normal, end) - dist
        if min(before, after) > 0.0:
            return 1.0, 0.0
        if before > 0.0:
            enters = max(enters, before / (before - after))
        elif after > 0.0:
            leaves = min(leaves, before / (before - after))
    return enters, leaves


@routine
def crossing(low: Triple, high: Triple, begin: Triple, end: Triple) -> tuple[float, float]:
    """The shares of a line between which it is in a box. On a miss the first is the greater."""
    enters, leaves = 0.0, 1.0
    for axis in range(3):
        travel = end[axis] - begin[axis]
        if travel != 0.0:
            a, b = (low[axis] - begin[axis]) / travel, (high[axis] - begin[axis]) / travel
            enters, leaves = max(enters, min(a, b)), min(leaves, max(a, b))
        elif not low[axis] <= begin[axis] <= high[axis]:
            return 1.0, 0.0
    return enters, leaves
