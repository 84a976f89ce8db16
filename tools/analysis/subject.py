"""What is analysed: a run or a trace, found by path or by name."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from engine.formats.files import read_file
from engine.formats.search_path import SearchPath
from engine.jit import Array
from engine.movement.profile import Profile
from engine.movement.state import Context
from engine.movement.strafe_maths import best_gain, full_wish
from engine.practice.jumps import Jump, jumps_in
from engine.practice.losses import AirLimits
from engine.practice.records import BEST, DEMO, map_folder
from engine.practice.route import Route
from engine.practice.runs import MAGIC, SUFFIX, Run, load_run, read_run
from engine.practice.zones import plain_name
from engine.system.errors import BadFileError
from engine.values.vec import Vec3
from tools.analysis.trace_ticks import read_trace


@dataclass(frozen=True, eq=False)
class Subject:
    """Times are on the run's clock; a trace's starts with its first row."""

    name: str
    profile: Profile
    route: Route
    run: Run | None = None

    @property
    def time(self) -> float:
        return self.run.time if self.run else self.route.last

    @cached_property
    def speeds(self) -> Array:
        speeds: Array = np.hypot(self.route.ticks["vx"], self.route.ticks["vy"])
        return speeds

    @cached_property
    def jumps(self) -> list[Jump]:
        lead_in = self.run.lead_in if self.run else 0.0
        found = jumps_in(self.route.ticks, self.profile)
        return [jump._replace(began=jump.began - lead_in) for jump in found]

    def ideal_speeds(self) -> Array:
        """What perfect steering on level ground makes of its starting speed; NaN before that."""
        ticks, ideal = self.route.ticks, np.full(len(self.speeds), np.nan)
        first = max(self.route.index_at(0.0), int((self.speeds > 0).argmax()))
        first += first + 1 < len(ticks)  # by when a start's speed limit has had its say
        air, speed = AirLimits(self.profile), float(ticks["speed_before"][first])
        pays_friction = ticks["jumped"] & (ticks["context"] != Context.AIR)
        has_landed = False
        for index in range(first, len(ticks)):
            has_landed = has_landed or bool(ticks["on_ground"][index - 1])
            on_ground = _best_on_ground(speed, self.profile) if has_landed else 0.0
            in_air = 0.0 if pays_friction[index] and has_landed else speed + air.most_gain(speed)
            ideal[index] = speed = max(on_ground, in_air)
        return ideal

    def gaps_to(self, other: "Subject") -> Array:
        """Seconds behind the other at each tick; NaN before the start, or away from its route."""
        other.route.rewind()
        places = zip(self.route.origins.tolist(), self.route.times.tolist(), strict=True)
        gaps = [other.route.gap(Vec3(*at), time) if time > 0 else None for at, time in places]
        return np.array(gaps, float)


def _best_on_ground(speed: float, profile: Profile) -> float:
    drop = max(speed, float(profile["sv_stopspeed"])) * float(profile["sv_friction"]) * profile.tick
    slowed = max(speed - drop, 0.0)
    return slowed + best_gain(slowed, *full_wish(profile, Context.GROUND))


def open_subject(text: str, profile: Profile | None) -> Subject:
    """A .run file, a trace in `profile`, or the user's run MAP[/COURSE[/NAME]]."""
    path = Path(text)
    if path.suffix or path.is_file():
        if path.suffix.lower() != SUFFIX and read_file(path, 0, len(MAGIC)) != MAGIC:
            ticks, profile = read_trace(path, profile)
            return Subject(path.name, profile, Route(ticks, 0.0))
        name, run = path.name, load_run(path)
    else:
        name, run = text, _named_run(text, profile)
    return Subject(name, run.profile(), Route(run.ticks, run.lead_in), run)


def _named_run(text: str, profile: Profile | None) -> Run:
    """Of several, as in different profiles, the newest."""
    map_name, course, name, *_ = *map(plain_name, text.split("/")), "", ""
    if name == DEMO:
        if found := SearchPath().find(f"runs/{map_name}/{course}{SUFFIX}"):
            return read_run(found.read(), str(found.path))
    else:
        physics = plain_name(profile.name) if profile else "*"
        pattern = f"{course or '*'}/{name or BEST}.{physics}-*{SUFFIX}"
        if paths := list(map_folder(map_name).glob(pattern)):
            return load_run(max(paths, key=lambda path: path.stat().st_mtime))
    cause = "is not a file, nor one of your runs as MAP, MAP/COURSE or MAP/COURSE/NAME"
    if SearchPath().find(f"runs/{map_name}/{course}{SUFFIX}"):
        cause += f"; finish the course first, or try {map_name}/{course}/demo"
    raise BadFileError(text, cause)
