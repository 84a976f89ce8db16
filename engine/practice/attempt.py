"""One player on one course: the clock, the rules, and the recording that becomes a run."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from engine.movement.profile import Profile
from engine.movement.reach import aim_at
from engine.movement.state import PLAYER_STATE, MoveReports, PlayerStates
from engine.practice.checkpoints import REQUESTS, Checkpoints
from engine.practice.courses import Course, Spot
from engine.practice.race import Kind, Phase, follow, new_races
from engine.practice.runs import MAX_TICKS, Run
from engine.practice.ticks import TICK, Tick, tick_of
from engine.practice.zones import is_within
from engine.protocol.own import Move
from engine.values.vec import Vec3

LEAD_IN_TICKS = 400  # kept from before the start, where half of a good run is made


class Outcome(NamedTuple):
    """What a tick meant."""

    started: bool = False
    slowed: bool = False  # the state's velocity was cut to the prespeed limit
    splits: range = range(0)  # the checkpoints that were passed
    finished: bool = False
    put_at: Spot | None = None  # after a fall, or a teleport
    remark: str = ""


class Standing(NamedTuple):
    """How far a run has come."""

    course_checksum: str
    clock: float
    splits: tuple[float, ...]
    stages: int  # a bit for each checkpoint that has been passed


class Attempt:
    """The server and replays both go through this, so they agree to the last digit."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self._races = new_races(np.zeros((1, 3)))
        self._race = self._races[0]
        self._lead_in: deque[tuple[bytes, Tick]] = deque(maxlen=LEAD_IN_TICKS)
        self._start = b""
        self._ticks = bytearray()  # of TICK; bytes, so that the collector has nothing to walk
        self._started_at = 0.0
        self._was_using = False
        self._lobbies = [it.surroundings for it in course.buttons if it.kind is Kind.START]
        self.phase, self.checkpoints = Phase.IDLE, Checkpoints()

    @property
    def clock(self) -> float:
        return float(self._race["clock"])

    @property
    def passed(self) -> int:
        return int(self._race["passed"])

    @property
    def splits(self) -> tuple[float, ...]:
        return tuple(self._race["splits"][: self.passed].tolist())

    @property
    def standing(self) -> Standing | None:
        """None unless the clock is running."""
        facts = self.course.checksum, self.clock, self.splits, int(self._race["stages"])
        return Standing(*facts) if self.phase is Phase.RUNNING else None

    def resume(self, standing: Standing, state: PlayerStates) -> None:
        """Be in the middle of a run, whose recording begins here."""
        race, splits = self._race, standing.splits[: self.course.checkpoints]
        race["phase"] = self.phase = Phase.RUNNING
        race["clock"], race["passed"], race["stages"] = standing.clock, len(splits), standing.stages
        race["splits"][: len(splits)] = splits
        self._start, self._started_at = state.tobytes(), -standing.clock

    def copy(self) -> "Attempt":
        """An attempt that goes on from here by itself."""
        twin = Attempt(self.course)
        twin._races[:], twin.phase = self._races, self.phase
        twin._lead_in, twin._ticks = self._lead_in.copy(), self._ticks.copy()
        twin._start, twin._started_at = self._start, self._started_at
        twin._was_using, twin.checkpoints = self._was_using, self.checkpoints
        return twin

    def step(
        self, before: PlayerStates, move: Move, dt: float, reports: MoveReports, after: PlayerStates
    ) -> Outcome:
        """Take in a tick. It may slow `after`; the caller does what else the outcome asks."""
        outcome = self._time(before, move, dt, reports, after)
        if (
            move.impulse not in REQUESTS
            or not self.course.is_kz
            or outcome.finished
            or outcome.put_at
        ):
            return outcome
        self.checkpoints, spot, remark = self.checkpoints.after(move, after)
        if spot:
            self._lead_in.clear()
        return outcome._replace(put_at=spot, remark=remark)

    def _time(
        self, before: PlayerStates, move: Move, dt: float, reports: MoveReports, after: PlayerStates
    ) -> Outcome:
        race, was, passed = self._race, self.phase, self.passed
        if was is Phase.FINISHED:
            race["phase"] = Phase.IDLE
        race["origin"], clock = before["origin"][0], self.clock
        if move.use and not self._was_using:
            self._press(Vec3(*move.angles), reports, after)
        self._was_using = move.use
        follow(self.course.gates, self._races, reports, dt)
        self.phase = Phase(int(race["phase"]))
        if self.phase is Phase.IDLE and any(is_within(race["origin"], *it) for it in self._lobbies):
            self.phase = Phase.READY
        tick = tick_of(move, dt, reports[0])
        self._lead_in.append((before.tobytes(), tick))
        if self.phase is Phase.FELL:
            return self._fall(was, tick)
        if self.phase < Phase.RUNNING:
            return Outcome()
        started = was is not Phase.RUNNING or self.clock < clock
        if started:
            self._open_recording()
            self.checkpoints = Checkpoints()
        else:
            self._record(tick)
        slowed = started and self._limit_prespeed(after)
        splits = range(0 if started else passed, self.passed)
        return Outcome(started, slowed, splits, self.phase is Phase.FINISHED)

    def run(self, profile: Profile, author: str, practice: str = "") -> Run:
        """The run that has just finished."""
        race = self._race
        return Run.on(
            self.course,
            profile,
            author=author,
            practice=practice,
            lead_in=self._started_at,
            time=self.clock,
            splits=self.splits,
            prespeed=float(race["prespeed"]),
            finish_speed=float(race["finish_speed"]),
            checkpoints=self.checkpoints.made,
            teleports=self.checkpoints.teleports,
            start=np.frombuffer(bytearray(self._start), PLAYER_STATE),
            ticks=np.frombuffer(self._ticks.copy(), TICK),
        )

    def _press(self, angles: Vec3, reports: MoveReports, states: PlayerStates) -> None:
        """Start or stop the clock, as from the tick's beginning, by the button that is aimed at."""
        race, buttons = self._race, self.course.buttons
        aims = [(aim_at(it.low, it.high, states[0], reports[0], angles), it.kind) for it in buttons]
        aim, kind = max(aims, default=(0.0, None))
        speed = math.hypot(*states["velocity"][0, :2])
        if aim and kind is Kind.START:
            race["phase"], race["prespeed"] = Phase.RUNNING, speed
            race["clock"] = race["passed"] = race["stages"] = 0
        elif aim and race["phase"] == Phase.RUNNING and self.passed == self.course.checkpoints:
            race["phase"], race["finish_speed"] = Phase.FINISHED, speed

    def _open_recording(self) -> None:
        self._start = self._lead_in[0][0]
        ticks = np.array([tick for _, tick in self._lead_in], TICK)
        self._ticks = bytearray(ticks.tobytes())
        self._started_at = max(float(ticks["dt"].sum()) - self.clock, 0.0)
        # A replay would meet this start's speed limit too, so no later run may reach back past it.
        self._lead_in.clear()

    def _record(self, tick: Tick) -> None:
        self._ticks += np.array(tick, TICK).tobytes()
        if len(self._ticks) > MAX_TICKS * TICK.itemsize:
            self._give_up()

    def _limit_prespeed(self, after: PlayerStates) -> bool:
        velocity = after["velocity"][0]
        speed, limit = math.hypot(*velocity[:2]), self.course.prespeed
        if not 0 < limit < speed:
            return False
        velocity[:2] *= limit / speed
        return True

    def _fall(self, was: Phase, tick: Tick) -> Outcome:
        """At a checkpoint the clock runs on; at the start all begins again."""
        spot = self.course.spot_after_fall(self.passed if was is Phase.RUNNING else 0)
        self._lead_in.clear()
        if spot is self.course.start:
            self._give_up()
        else:
            self._race["phase"] = self.phase = Phase.RUNNING
            self._record(tick)
        return Outcome(put_at=spot)

    def _give_up(self) -> None:
        self._races[:] = new_races(np.zeros((1, 3)))
        self.phase = Phase.IDLE
        self._ticks.clear()


def put_at(states: PlayerStates, wanted: PlayerStates) -> None:
    """Make a player another, but for the clock that the level's timers go by."""
    time, left = states["time"].copy(), wanted["water_jump_until"] - wanted["time"]
    states[:] = wanted
    states["time"], states["water_jump_until"] = time, np.where(left > 0, time + left, 0.0)
