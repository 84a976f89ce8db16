"""What is analysed: a run, a demo or a trace, found by path or by name."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np

from engine.client.demos import index_demo, is_demo_name, read_demo
from engine.formats.files import read_file
from engine.formats.search_path import SearchPath
from engine.jit import Array
from engine.movement.profile import Profile, load_profile
from engine.movement.state import Context
from engine.movement.strafe_maths import best_gain, full_wish
from engine.practice.demo_runs import UNFINISHED
from engine.practice.jumps import Jump, JumpTracker, jumps_in
from engine.practice.lessons import excused_on
from engine.practice.names import plain_name
from engine.practice.ramps import Ramp
from engine.practice.records import BEST, DEMO, run_paths
from engine.practice.runs import MAGIC, SUFFIX, Run, load_run, read_run
from engine.practice.ticks import ticks_in
from engine.practice.trajectory import Trajectory
from engine.practice.trials import trials_of
from engine.system.errors import BadFileError, UserError
from tools.analysis.demos import runs_in
from tools.analysis.trace_ticks import read_trace

Verdict = TypeVar("Verdict", Jump, Ramp)


@dataclass(frozen=True, eq=False)
class Subject:
    """Times are on the run's clock; a trace's starts with its first row."""

    name: str
    profile: Profile
    trajectory: Trajectory
    run: Run | None = None

    @classmethod
    def of(cls, name: str, run: Run) -> "Subject":
        return cls(name, run.profile(), Trajectory(run.ticks, run.lead_in), run)

    @property
    def time(self) -> float:
        return self.run.time if self.run else self.trajectory.last

    @property
    def is_demo(self) -> bool:
        """If so it has no keys, and its profile may be only a stand-in."""
        return bool(self.run and self.run.is_demo)

    @property
    def is_cut_short(self) -> bool:
        """A demo may end before the finish."""
        return bool(self.run and self.run.practice == UNFINISHED)

    @property
    def rules(self) -> int:
        return (self.run or self.profile).rules

    @cached_property
    def rules_note(self) -> str:
        """Says so if its profile has changed since it was run."""
        if self.run is None or self.is_demo:
            return ""
        try:
            today = load_profile(plain_name(self.profile.name))
        except UserError:  # a mod's, or a file that was named by its path
            today = self.profile
        if today["tf_class"] != "none":
            today = today.with_overrides({"tf_class": self.profile["tf_class"]})
        return self.run.rules_note(today)

    @cached_property
    def speeds(self) -> Array:
        speeds: Array = np.hypot(self.trajectory.ticks["vx"], self.trajectory.ticks["vy"])
        return speeds

    @cached_property
    def jumps(self) -> list[Jump]:
        ticks = self.trajectory.ticks
        return self._as_told(jumps_in(ticks, self.profile, sees_keys=not self.is_demo))

    @cached_property
    def ramps(self) -> list[Ramp]:
        return [] if self.is_demo else self._as_told(ramps_in(self.trajectory.ticks, self.profile))

    def ideal_speeds(self) -> Array:
        """What perfect steering on level ground makes of its starting speed; NaN before that."""
        ticks, ideal = self.trajectory.ticks, np.full(len(self.speeds), np.nan)
        first = max(self.trajectory.index_at(0.0), int((self.speeds > 0).argmax()))
        first += first + 1 < len(ticks)  # by when a start's speed limit has had its say
        air, speed = trials_of(self.profile), float(ticks["speed_before"][first])
        pays_friction = ticks["jumped"] & (ticks["context"] != Context.AIR)
        has_landed = False
        for index in range(first, len(ticks)):
            has_landed = has_landed or bool(ticks["on_ground"][index - 1])
            on_ground = _best_on_ground(speed, self.profile) if has_landed else 0.0
            in_air = air.capped(speed + best_gain(speed, *air.best_wish(speed)))
            in_air = 0.0 if pays_friction[index] and has_landed else in_air
            ideal[index] = speed = max(on_ground, in_air)
        return ideal

    def _as_told(self, verdicts: list[Verdict]) -> list[Verdict]:
        """On the run's clock, and without what its lesson excuses."""
        if (run := self.run) is None:
            return verdicts
        excused = excused_on(run.map, run.course)
        return [it.excusing(excused)._replace(began=it.began - run.lead_in) for it in verdicts]


def ramps_in(ticks: Array, profile: Profile) -> list[Ramp]:
    """The rides within these TICK records."""
    tracker, found = JumpTracker(profile), {}
    for tick in ticks_in(ticks):
        tracker.feed(tick)
        if ride := tracker.ramps.riding:
            found[ride.began] = ride
    return list(found.values())


def _best_on_ground(speed: float, profile: Profile) -> float:
    drop = max(speed, float(profile["sv_stopspeed"])) * float(profile["sv_friction"]) * profile.tick
    slowed = max(speed - drop, 0.0)
    return slowed + best_gain(slowed, *full_wish(profile, Context.GROUND))


def open_subjects(texts: list[str], profile: Profile | None, place: str = "") -> list[Subject]:
    """A demo is taken at `place`, or else where the run that it is compared with was made."""
    subjects = {it: open_subject(it, profile) for it in texts if not is_demo_name(it)}
    if not (paths := [it for it in texts if it not in subjects]):
        return [subjects[text] for text in texts]
    demos = [index_demo(read_demo(it, SearchPath()), it) for it in paths]
    places = [f"{it.run.map}/{it.run.course}" for it in subjects.values() if it.run]
    runs = runs_in(demos, place or "".join(places), is_compared=len(texts) > 1)
    if len(texts) == 1:
        return [Subject.of(Path(texts[0]).name, run) for run in runs]
    subjects |= {it: Subject.of(Path(it).name, run) for it, run in zip(paths, runs, strict=True)}
    return [subjects[text] for text in texts]


def open_subject(text: str, profile: Profile | None) -> Subject:
    """A .run file, a trace in `profile`, or the user's run MAP[/COURSE[/NAME]]."""
    path = Path(text)
    if path.suffix or path.is_file():
        if path.suffix.lower() != SUFFIX and read_file(path, 0, len(MAGIC)) != MAGIC:
            ticks, profile = read_trace(path, profile)
            return Subject(path.name, profile, Trajectory(ticks, 0.0))
        name, run = path.name, load_run(path)
    else:
        name, run = text, _named_run(text, profile)
    return Subject.of(name, run)


def _named_run(text: str, profile: Profile | None) -> Run:
    """Of several, as in different profiles, the newest."""
    map_name, course, name, *_ = *text.lower().split("/"), "", ""
    course = plain_name(course)
    if name == DEMO:
        if found := SearchPath().find(f"runs/{map_name}/{course}{SUFFIX}"):
            return read_run(found.read(), str(found.path))
    else:
        for run in map(load_run, run_paths(map_name, course, name or BEST)):
            if profile is None or run.profile_name == profile.name:
                return run
    cause = "is not a file, nor one of your runs as MAP, MAP/COURSE or MAP/COURSE/NAME"
    if SearchPath().find(f"runs/{map_name}/{course}{SUFFIX}"):
        cause += f"; finish the course first, or try {map_name}/{course}/demo"
    raise BadFileError(text, cause)
