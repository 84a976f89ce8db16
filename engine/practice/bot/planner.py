"""Finds the legs that reach the finish soonest.

The search is a wave that moves along the route. Of the players whom the wave has reached, a few
are kept, the most promising and some unlike them, and each tries many legs. Players are compared
only with others at the same place, so a rough guess at the time still to go is good enough.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.jit import Array
from engine.map.map import Map
from engine.movement.profile import Profile
from engine.movement.strafe_maths import squared_gain
from engine.practice.bot.intents import Style, draw_intents
from engine.practice.bot.legs import Runners, Track
from engine.practice.bot.pilot import INTENT, SPACING
from engine.practice.courses import Course
from engine.practice.race import Phase
from engine.practice.replay import run_commands
from engine.practice.runs import Run
from engine.values.contents import Contents

AUTHOR = "bot"
# What the bot tries in turn: players in a batch, and whether it may brake and duck.
_EFFORTS = ((240, False), (720, False), (720, True))
_LEGS_EACH = 24
_LEAST_STEP, _STEP_SECONDS = 64.0, 0.3  # the wave moves by the greater of a distance and a time
_MOST_LAG = 768.0  # units behind the wave at which a player is given up
_POINTS_AHEAD = 8  # time to go is measured by way of this point of the route
_SAFE_DEPTH, _SECONDS_PER_DEPTH = 64.0, 0.004  # to be below the route is usually to be lost
_LEAD_IN_WEIGHT = 0.05  # time before the start is free, but nobody wants to watch much of it
_CELL = np.array([48.0, 48.0, 48.0, 80.0, 80.0, 160.0])  # origins and velocities that are alike
_NO_LEG = -1

# Told the share of the route that is done; it stops the search by giving False.
Watcher = Callable[[float], bool]


class Plan(NamedTuple):
    """Legs from the start to the finish."""

    time: float
    intents: Array


def _to_the_end(_: float) -> bool:
    return True


def run_bot(
    level: Map, course: Course, profile: Profile, style: Style, watcher: Watcher = _to_the_end
) -> Run | None:
    """The bot's run, which is the same every time; None if it finds no way to the finish."""
    track = Track(level, course, profile)
    plan = bot_plan(track, style, watcher)
    return plan and run_commands(level, course, profile, track.retrace(plan.intents)[1], AUTHOR)


def bot_plan(track: Track, style: Style, watcher: Watcher = _to_the_end) -> Plan | None:
    """It gives up gain only if it must."""
    for players, may in _EFFORTS:
        allowed = style._replace(brakes=may, ducks=may)
        wave = WaveSearch(track, allowed, players, np.random.default_rng(0))
        if plan := wave.sweep(watcher=watcher):
            return plan
    return None


class WaveSearch:
    """One search from the start to the finish."""

    def __init__(
        self, track: Track, style: Style, players: int, chance: np.random.Generator
    ) -> None:
        self._track, self._style, self._players, self._chance = track, style, players, chance
        self._best: Plan | None = None
        self._front = 0.0  # units along the route
        # Every leg that has been built on: the number of the one before it, and its intent.
        self._legs: list[tuple[int, Array]] = []
        self._waiting = track.at_start()
        self._parents = np.array([_NO_LEG])

    def improve_on(self, plan: Plan) -> None:
        """Start also from the end of each of a plan's legs, and accept only what is faster."""
        self._best, first = plan, len(self._legs)
        legs = plan.intents[:-1]
        parents = [_NO_LEG, *range(first, first + len(legs))][: len(legs)]
        self._legs += zip(parents, legs[:, np.newaxis], strict=True)
        ends = self._track.retrace(plan.intents)[0].take(slice(len(legs)))
        self._waiting = self._waiting.joined(ends)
        self._parents = np.concatenate((self._parents, parents)).astype(int)

    def sweep(self, threads: int = 1, watcher: Watcher = _to_the_end) -> Plan | None:
        """The best plan that it has found, or was given."""
        length = SPACING * max(self._track.route.gates[-1], 1)
        while len(self._parents) and watcher(min(self._front / length, 1.0)):
            runners, parents = self._reach()
            if len(parents):
                self._try_legs(runners, parents, threads)
        return self._best

    def _reach(self) -> tuple[Runners, Array]:
        """Move the wave on, and take out those whom it meets."""
        waiting, along = self._waiting, self._waiting.pilots["place"] * SPACING
        speed = float(np.hypot(*waiting.states["velocity"][along.argmin(), :2]))
        self._front = max(self._front, along.min()) + max(_LEAST_STEP, speed * _STEP_SECONDS)
        later = along >= self._front
        met = ~later & (along > self._front - _MOST_LAG - speed)
        runners, parents = waiting.take(met), self._parents[met]
        self._waiting, self._parents = waiting.take(later), self._parents[later]
        return runners, parents

    def _try_legs(self, runners: Runners, parents: Array, threads: int) -> None:
        kept = self._choose(runners)
        numbers = np.array([self._note(runners, parents, row) for row in kept])
        picks = np.arange(self._players) % len(kept)
        runners, parents = runners.take(kept[picks]), numbers[picks]
        intents = draw_intents(runners.states, self._style, self._track.profile.tick, self._chance)
        self._track.fly(runners, intents, threads)

        phase, clock = runners.races["phase"], runners.races["clock"]
        times = np.where(phase == Phase.FINISHED, clock, np.inf)
        to_beat, winner = self._best.time if self._best else np.inf, int(times.argmin())
        if times[winner] < to_beat:
            to_beat = float(times[winner])
            self._best = Plan(to_beat, self._lineage(self._note(runners, parents, winner)))
        alive = (phase < Phase.FINISHED) & (clock < to_beat)
        alive &= runners.states["water_type"] != Contents.LAVA
        self._waiting = self._waiting.joined(runners.take(alive))
        self._parents = np.concatenate((self._parents, parents[alive]))

    def _choose(self, runners: Runners) -> Array:
        """Half are the best. The fastest often cannot make the next turn, so half are not."""
        wanted = self._players // _LEGS_EACH
        ranked = np.argsort(self._guess_times(runners), kind="stable")
        cells = np.hstack((runners.states["origin"], runners.states["velocity"]))[ranked] // _CELL
        unlike = ranked[np.sort(np.unique(cells, axis=0, return_index=True)[1])]
        best, rest = unlike[: wanted // 2], unlike[wanted // 2 :]
        return np.concatenate((best, self._chance.permutation(rest)[: wanted - len(best)]))

    def _guess_times(self, runners: Runners) -> Array:
        """Each player's result, if they turned to the route and then strafed along it."""
        track, (states, races, pilots) = self._track, runners
        points, end = track.route.points, track.route.gates[-1]
        via = np.minimum(pilots["place"] + _POINTS_AHEAD, track.route.gates[races["passed"]])
        via = np.minimum(via, track.route.ends[pilots["place"]])
        east, north, _ = (points[via] - states["origin"]).T
        distance = np.hypot(east, north) + (end - via) * SPACING
        vx, vy, _ = states["velocity"].T
        speed = np.hypot(vx, vy) + 1.0  # never quite at rest
        if track.course.prespeed:
            limited = np.minimum(speed, track.course.prespeed)
            speed = np.where(races["phase"] < Phase.RUNNING, limited, speed)
        # The squared speed grows steadily; this is the time in which that covers the distance.
        growth = max(squared_gain(track.air_wish) * self._style.gain / track.profile.tick, 1.0)
        strafing = ((1.5 * growth * distance + speed**3) ** (2 / 3) - speed**2) / growth
        angle = np.abs(np.arctan2(vx * north - vy * east, vx * east + vy * north))
        # An arc through that angle is longer than the way that it makes by (angle - sine) radii.
        turning = (angle - np.sin(angle)) * speed * track.profile.tick / max(min(track.air_wish), 1)
        depth = np.maximum(points[pilots["place"], 2] - states["origin"][:, 2] - _SAFE_DEPTH, 0.0)
        waited = (states["time"] - races["clock"]) * _LEAD_IN_WEIGHT
        return np.asarray(races["clock"] + strafing + turning + depth * _SECONDS_PER_DEPTH + waited)

    def _note(self, runners: Runners, parents: Array, row: int) -> int:
        """Remember the leg that brought a player here, and give its number."""
        if not runners.pilots["done"][row]:  # still at the start
            return _NO_LEG
        self._legs.append((int(parents[row]), runners.pilots["intent"][row : row + 1].copy()))
        return len(self._legs) - 1

    def _lineage(self, leg: int) -> Array:
        intents = []
        while leg != _NO_LEG:
            leg, intent = self._legs[leg]
            intents.append(intent)
        return np.concatenate(intents[::-1], dtype=INTENT)
