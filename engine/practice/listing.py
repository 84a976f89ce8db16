"""Every course that can be played, with the user's best times: what a menu shows."""

import contextlib
import copy
import functools
import math
import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from engine.formats.files import read_file
from engine.formats.search_path import Found, Layer, SearchPath
from engine.map.content import Content
from engine.movement.profile import Profile, load_profile, profile_names
from engine.movement.profile_files import DEFAULT_PROFILE
from engine.practice.courses import Brief, Course, courses_of, division_of
from engine.practice.placed import placed_zones
from engine.practice.records import BEST, list_runs, map_folders
from engine.practice.timers import KZ_STARTS
from engine.practice.zones import CLASS_PREFIX
from engine.system.errors import UserError

_MapCourses = tuple[str, str, list[Course]]  # a map's title, its profile and its courses
_STARTS = re.compile("|".join((CLASS_PREFIX, "target_starttimer", *KZ_STARTS)).encode())
_known: dict[str, tuple[int, _MapCourses]] = {}  # by the map's name, with a hash of its files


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
    for name in search_path.names("maps", ".bsp"):
        found, folders = search_path.find(name), map_folders(PurePosixPath(name).stem)
        if found and (found.layer is not Layer.BASE or folders):
            with contextlib.suppress(UserError):  # it will be reported if it is played
                title, physics, courses = _map_courses(search_path, found, folders, skill)
                for course in courses:
                    profile = profile_for(course.physics) if course.physics else chosen
                    listings.append(_listing(course, title, profile or profile_for(physics)))
    return listings


def _map_courses(
    search_path: SearchPath, found: Found, records: list[Path], skill: int
) -> _MapCourses:
    """Reading a map is slow, so that is done again only if it or its placed zones have changed."""
    data, placed = found.read(), sorted(path for it in records for path in it.glob("zones-*"))
    if not placed and not _STARTS.search(data.lower()):
        return "", "", []
    files = hash((data, skill, search_path.mod_folder, *map(read_file, placed)))
    if found.name not in _known or _known[found.name][0] != files:
        content = Content(copy.copy(search_path))  # not the one in play
        level = content.named_level(found.name)
        division = division_of(level, skill, search_path.mod_folder)
        courses = list(courses_of(level, placed_zones(level), division=division).values())
        _known[found.name] = (
            files,
            (
                content.texts.expand(level.worldspawn.get("message", "")),
                level.physics or "",
                courses,
            ),
        )
    return _known[found.name][1]


def _listing(course: Course, map_title: str, profile: Profile) -> CourseListing:
    brief, facts = course.brief(profile.name), (course, map_title, profile.name)
    runs = list_runs(course, profile, BEST)
    if found := runs.get(BEST):
        passed = brief.passes(found.run.time, found.run.finish_speed)
        return CourseListing(*facts, found.run.time, passed, None)
    earlier = next((run.time for _, run in runs.values()), None)
    return CourseListing(*facts, None, brief.passes(math.inf, 0), earlier)
