"""Every course that can be played, with the user's best times: what a menu shows."""

import contextlib
import functools
import math
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from engine.formats.bsp_reader import read_bsp
from engine.formats.files import read_file
from engine.formats.search_path import Found, Layer, SearchPath
from engine.formats.worldspawn import worldspawn_of
from engine.movement.profile import Profile, load_profile, profile_names
from engine.movement.profile_files import DEFAULT_PROFILE
from engine.practice.courses import Course, courses_of
from engine.practice.placed import placed_zones
from engine.practice.records import BEST, find_run, map_folder
from engine.practice.zones import CLASS_PREFIX
from engine.system.errors import UserError

_Survey = tuple[dict[str, str], list[Course]]  # a map's worldspawn and its courses
_surveys: dict[str, tuple[int, _Survey]] = {}  # by the map's name, with a hash of its files


class CourseListing(NamedTuple):
    """`map MAP; run_course NAME` starts it."""

    course: Course
    map_title: str
    profile: str
    best: float | None  # seconds
    passed: bool | None  # None if it has no pass mark


def list_courses(
    search_path: SearchPath, chosen: Profile | None = None, games_profile: str | None = None
) -> list[CourseListing]:
    """Times are for the `chosen` profile, or else for each map's own, or else for the game's.

    Reading all of a large base game would take long, so of its maps only those with records count.
    """
    known = profile_names(search_path)

    @functools.cache
    def profile_for(wanted: str) -> Profile:
        name = wanted.lower() or games_profile or DEFAULT_PROFILE
        return chosen or load_profile(name if name in known else DEFAULT_PROFILE, search_path)

    listings: list[CourseListing] = []
    for name in search_path.names("maps", ".bsp"):
        found, folder = search_path.find(name), map_folder(PurePosixPath(name).stem)
        if found and (found.layer is not Layer.BASE or folder.is_dir()):
            with contextlib.suppress(UserError):  # it will be reported if it is played
                world, courses = _survey(found, folder)
                for course in courses:
                    profile = profile_for(world.get("_physics", ""))
                    listings.append(_listing(course, world.get("message", ""), profile))
    return listings


def _survey(found: Found, records: Path) -> _Survey:
    """Reading a map is slow, so that is done again only if it or its placed zones have changed."""
    data, placed = found.read(), sorted(records.glob("*.json"))
    if not placed and CLASS_PREFIX.encode() not in data:
        return {}, []
    files = hash((data, *map(read_file, placed)))
    if found.name not in _surveys or _surveys[found.name][0] != files:
        level = read_bsp(data, found.name)
        courses = list(courses_of(level, placed_zones(level)).values())
        _surveys[found.name] = files, (worldspawn_of(level.entity_text), courses)
    return _surveys[found.name][1]


def _listing(course: Course, map_title: str, profile: Profile) -> CourseListing:
    best = find_run(course, profile, BEST)
    passed = course.passes(best.time, best.finish_speed) if best else course.passes(math.inf, 0)
    return CourseListing(course, map_title, profile.name, best.time if best else None, passed)
