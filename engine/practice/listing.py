"""Every course that can be played, with the user's best times: what a menu shows."""

import contextlib
import functools
import math
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from engine.errors import UserError
from engine.formats.bsp import Bsp
from engine.formats.bsp_reader import read_bsp
from engine.formats.search_path import Layer, SearchPath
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
        found, has_records = search_path.find(name), map_folder(PurePosixPath(name).stem).is_dir()
        if found and (has_records or found.layer is not Layer.BASE):
            with contextlib.suppress(UserError):  # it will be reported if it is played
                data = found.read()
                if has_records or CLASS_PREFIX.encode() in data:
                    listings += _of_map(read_bsp(data, found.name), profile_for)
    return listings


def _of_map(bsp: Bsp, profile_for: Callable[[str], Profile]) -> Iterator[CourseListing]:
    world = worldspawn_of(bsp.entity_text)
    profile = profile_for(world.get("_physics", ""))
    for course in courses_of(bsp, placed_zones(bsp)).values():
        best = find_run(course, profile, BEST)
        passed = course.passes(best.time, best.finish_speed) if best else course.passes(math.inf, 0)
        title, time = world.get("message", ""), best.time if best else None
        yield CourseListing(course, title, profile.name, time, passed)
