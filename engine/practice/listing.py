"""Every course that can be played, with the user's best times: what a menu shows."""

import contextlib
import math
from pathlib import PurePosixPath
from typing import NamedTuple

from engine.errors import UserError
from engine.formats.bsp_reader import read_bsp
from engine.formats.search_path import Found, Layer, SearchPath
from engine.formats.worldspawn import worldspawn_of
from engine.physics.profile import Profile, load_profile, profile_names
from engine.physics.profile_files import DEFAULT_PROFILE
from engine.practice.courses import Course, courses_of
from engine.practice.placed import placed_zones
from engine.practice.records import BEST, find_run, map_folder
from engine.practice.zones import CLASS_PREFIX


class CourseListing(NamedTuple):
    """`map MAP; run_course NAME` starts it."""

    course: Course
    map_title: str
    profile: str
    best: float | None  # seconds
    passed: bool | None  # None if it has no pass mark


def list_courses(search_path: SearchPath, chosen: Profile | None = None) -> list[CourseListing]:
    """Times are for the `chosen` profile, or else for each map's own.

    Reading all of a large base game would take long, so of its maps only those with records count.
    """
    listings: list[CourseListing] = []
    for name in search_path.names("maps", ".bsp"):
        found, folder = search_path.find(name), map_folder(PurePosixPath(name).stem)
        if found and (found.layer is not Layer.BASE or folder.is_dir()):
            with contextlib.suppress(UserError):  # it will be reported if it is played
                listings += _of_map(found, search_path, chosen, is_known=folder.is_dir())
    return listings


def _of_map(
    found: Found, search_path: SearchPath, chosen: Profile | None, *, is_known: bool
) -> list[CourseListing]:
    data = found.read()
    if not is_known and CLASS_PREFIX.encode() not in data:
        return []
    bsp = read_bsp(data, found.name)
    world = worldspawn_of(bsp.entity_text)
    wanted = world.get("_physics", "").lower()
    profile = chosen or load_profile(
        wanted if wanted in profile_names(search_path) else DEFAULT_PROFILE, search_path
    )
    listings = []
    for course in courses_of(bsp, placed_zones(bsp)).values():
        best = find_run(course, profile, BEST)
        passed = course.passes(best.time, best.finish_speed) if best else course.passes(math.inf, 0)
        title, time = world.get("message", ""), best.time if best else None
        listings.append(CourseListing(course, title, profile.name, time, passed))
    return listings
