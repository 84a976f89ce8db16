"""A demo from any engine as a run, to be raced, watched and analysed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, unquote

import numpy as np

from engine.console.syntax import listed
from engine.map.map import Map
from engine.movement.profile import Profile, load_profile, stored_profile
from engine.movement.profile_files import own_profiles
from engine.movement.state import MOVE_REPORT, PLAYER_MAXS, Context, new_states
from engine.practice.attempt import LEAD_IN_TICKS
from engine.practice.courses import LEVEL, Course
from engine.practice.demo_path import ticks_of
from engine.practice.jumps import STAND_IN
from engine.practice.race import Phase, follow, new_races
from engine.practice.runs import BY_DEMO, Run
from engine.practice.ticks import teleports_in
from engine.practice.trajectory import Trajectory
from engine.system.errors import BadFileError, UserError, log

if TYPE_CHECKING:
    from engine.protocol.demo_index import DemoIndex, DemoLevel

UNFINISHED = "not finished"


def level_run(demo: DemoIndex, level: DemoLevel) -> Run:
    """On the level's own clock, which its intermission shows.

    Another engine's demo has Quake's physics. One of ours may have any, and may not say which.
    """
    ticks, began = ticks_of(demo, level)
    rate = min(max(round(1 / np.median(ticks["dt"])), 10), 1000)
    named = _named_profile(level)
    profile = named or load_profile("nq").with_overrides({"sv_tickrate": rate})
    if not profile["sv_hopfriction"]:
        ticks["context"][ticks["jumped"]] = Context.AIR
    drop = np.maximum(ticks["speed_before"], profile["sv_stopspeed"]) * profile["sv_friction"]
    drop *= ticks["dt"] * (ticks["context"] == Context.GROUND)
    # More than that may be lost, as at a ledge, so a loss on the ground is not laid to the keys.
    most = np.where(drop > 0, ticks["speed_after_acceleration"], np.inf)
    ticks["speed_after_friction"] = (ticks["speed_before"] - drop).clip(0, most)
    return Run(
        map=level.map,
        map_checksum=level.identity,
        course=LEVEL,
        course_checksum="",
        profile_name=STAND_IN if level.identity and not named else profile.name,
        profile_values=profile.values,
        rules=profile.rules,
        author=BY_DEMO,
        practice="" if level.exit else UNFINISHED,
        lead_in=-began,
        time=demo.server_time(level.exit) if level.exit else began + float(ticks["dt"].sum()),
        splits=(),
        prespeed=0.0,
        finish_speed=float(ticks["speed_after_acceleration"][-1]),
        start=new_states(),
        ticks=ticks,
    )


def demo_run(demo: DemoIndex, place: Map | str, course: Course | None = None) -> Run:
    """Its fastest finish there, through the course's zones if it has any; or its longest try."""
    map_name, prints = (place, ()) if isinstance(place, str) else (place.stem, place.fingerprints)
    levels = [it for it in demo.levels if it.map == map_name or it.identity in prints]
    if not levels:
        maps = listed(it.map for it in demo.levels)
        raise BadFileError(demo.name, f"was recorded on {maps}, not on {map_name}")
    if not (fitting := [it for it in levels if isinstance(place, str) or it.fits(place)]):
        log.warning("%s: was recorded on a different map called %s", demo.name, map_name)
    runs = level_runs(demo, fitting or levels)
    if course and len(course.gates):
        laps = [lap for run in runs for lap in _laps(run, course)]
        runs = laps or [replace(run, practice=UNFINISHED) for run in runs]
    best = min(runs, key=lambda run: (1, -len(run.ticks)) if run.practice else (0, run.time))
    return replace(best, map=map_name, course=course.name if course else best.course)


def level_runs(demo: DemoIndex, levels: list[DemoLevel]) -> list[Run]:
    """Of those that show the player. If none does, it raises."""
    runs, errors = [], []
    for level in levels:
        try:
            runs.append(level_run(demo, level))
        except BadFileError as error:
            errors.append(error)
    if not runs:
        raise errors[0]
    return runs


def _named_profile(level: DemoLevel) -> Profile | None:
    """The one that a demo of ours was played in, if it kept to one that we can read."""
    if len(level.physics) != 1:
        return None
    ((name, changes),) = level.physics
    try:
        usual = stored_profile(unquote(name), own_profiles().get(name, {}))
        return usual.with_overrides(dict(parse_qsl(changes)))
    except UserError:
        return None


def _laps(run: Run, course: Course) -> Iterator[Run]:
    """Each time through the zones, and the last try if the demo ends in it."""
    path, teleports = Trajectory(run.ticks, 0.0), {0, *teleports_in(run.ticks)}
    reports, races = np.zeros(1, MOVE_REPORT), new_races(path.origins[:1])
    race, report, started = races[0], reports[0], 0.0
    report["half_width"], report["top"] = PLAYER_MAXS[1:]
    for index, dt in enumerate(run.ticks["dt"].tolist()):
        report["origin"] = path.origins[index]
        if index in teleports:
            race["origin"] = report["origin"]
        follow(course.gates, races, reports, dt)
        if (phase := int(race["phase"])) == Phase.RUNNING:
            started = path.times.item(index) - float(race["clock"])
        if phase == Phase.FINISHED or (phase == Phase.RUNNING and index == len(run.ticks) - 1):
            first = max(path.index_at(started) - LEAD_IN_TICKS, 0)
            lead_in = started - (path.times.item(first - 1) if first else 0.0)
            splits, ticks = race["splits"][: race["passed"]].tolist(), run.ticks[first : index + 1]
            practice = UNFINISHED * (phase == Phase.RUNNING)
            lap = replace(run, ticks=ticks, lead_in=max(lead_in, 0.0), practice=practice)
            yield replace(lap, time=float(race["clock"]), splits=tuple(splits))
            race["phase"] = Phase.IDLE
        elif phase == Phase.FELL:  # from a checkpoint the clock runs on, and the start stops it
            race["phase"] = Phase.RUNNING if race["passed"] else Phase.IDLE
