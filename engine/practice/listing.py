"""Every course that can be played, with the user's best times: what a menu shows."""

import contextlib
import copy
import functools
import math
import re
from typing import NamedTuple

from engine.formats.notes import FileNotes, stamp_of
from engine.formats.search_path import Found, Layer, SearchPath
from engine.formats.worldspawn import entity_lump
from engine.map.content import Content
from engine.movement.profile import Profile, load_profile, profile_names
from engine.movement.profile_files import DEFAULT_PROFILE
from engine.practice.courses import Brief, Course, courses_of, division_of
from engine.practice.foreign_zones import KZ_STARTS
from engine.practice.placed import placed_zones
from engine.practice.records import BEST, RunFile, folder_finder, list_runs
from engine.practice.zones import CLASS_PREFIX
from engine.system.errors import UserError

_STARTS = re.compile("|".join((CLASS_PREFIX, "target_starttimer", *KZ_STARTS)).encode())


class CourseListing(NamedTuple):
    """`map MAP; run_course NAME` starts it."""

    course: Course
    map_title: str
    profile: str
    best: float | None  # seconds
    passed: bool | None  # None if it has no pass mark
    earlier: float | None  # with no best, the last record under earlier rules

    @property
    def brief(self) -> Brief:
        return self.course.brief(self.profile)


def list_courses(
    search_path: SearchPath,
    chosen: Profile | None = None,
    games_profile: str | None = None,
    skill: int = 1,
) -> list[CourseListing]:
    """Times are for the `chosen` profile, or else for each map's own, or else for the game's.
    A course that has a profile of its own is listed in that.

    Reading all of a large base game would take long, so of its maps only those with records count.
    """
    known = profile_names(search_path)

    @functools.cache
    def profile_for(wanted: str) -> Profile:
        name = wanted.lower() or games_profile or DEFAULT_PROFILE
        return load_profile(name if name in known else DEFAULT_PROFILE, search_path)

    listings: list[CourseListing] = []
    notes, folders_of = FileNotes("courses"), folder_finder()
    files = search_path.files("maps")
    edits = {found.stem: found.path for found in files if found.name.endswith(".ent")}
    for found in (each for each in files if each.name.endswith(".bsp")):
        folders = folders_of(found.stem)
        if found.layer is Layer.BASE and not folders:
            continue
        extras = sorted(path for it in folders for path in it.glob("zones-*"))
        extras += [edits[found.stem]] if found.stem in edits else []
        read = functools.partial(_map_courses, search_path, found, skill, bool(extras))
        facts = skill, str(search_path.mod_folder), *map(stamp_of, extras)
        with contextlib.suppress(UserError):  # it will be reported if it is played
            title, physics, courses = notes.get(found.path, read, *facts)
            for course in courses:
                profile = profile_for(course.physics) if course.physics else chosen
                profile = profile or profile_for(physics)
                runs = list_runs(course, profile, BEST) if folders else {}
                listings.append(_listing(course, title, profile, runs))
    notes.save()
    return listings


def _map_courses(
    search_path: SearchPath, found: Found, skill: int, is_edited: bool
) -> tuple[str, str, list[Course]]:
    """A map's title, its profile and its courses."""
    if not is_edited and not _STARTS.search(entity_lump(found).lower()):
        return "", "", []
    content = Content(copy.copy(search_path))  # not the one in play
    level = content.named_level(found.name)
    division = division_of(level, skill, search_path.mod_folder)
    courses = list(courses_of(level, placed_zones(level), division=division).values())
    return content.texts.expand(level.worldspawn.get("message", "")), level.physics or "", courses


def _listing(
    course: Course, map_title: str, profile: Profile, runs: dict[str, RunFile]
) -> CourseListing:
    brief, facts = course.brief(profile.name), (course, map_title, profile.name)
    if found := runs.get(BEST):
        passed = brief.passes(found.run.time, found.run.finish_speed)
        return CourseListing(*facts, found.run.time, passed, None)
    earlier = next((run.time for _, run in runs.values()), None)
    return CourseListing(*facts, None, brief.passes(math.inf, 0), earlier)
