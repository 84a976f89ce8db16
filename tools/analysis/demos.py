"""Which of a demo's levels are analysed, and on which clock."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING

from engine.map.content import open_content
from engine.map.map import Map
from engine.practice.courses import LEVEL, Course, courses_of
from engine.practice.demo_runs import demo_run, level_runs
from engine.practice.names import plain_name
from engine.practice.placed import placed_zones
from engine.practice.runs import Run
from engine.system.errors import UserError, log

if TYPE_CHECKING:
    from engine.protocol.demo_index import DemoIndex


def runs_in(demos: list[DemoIndex], place: str, *, is_compared: bool) -> list[Run]:
    """One for each demo, at MAP[/COURSE] or on the first map that they share.

    A demo by itself gives one for each of its levels.
    """
    first, last = demos[0], demos[-1]
    if not (place or is_compared):
        return level_runs(first, first.levels)
    map_name, _, course_name = place.lower().partition("/")
    if not map_name:
        theirs = {level.map for level in last.levels}
        map_name = next((it.map for it in first.levels if it.map in theirs), first.levels[0].map)
    where = (map_name, None) if course_name in ("", LEVEL) else _course(map_name, course_name)
    return [demo_run(demo, *where) for demo in demos]


def _course(map_name: str, name: str) -> tuple[Map | str, Course | None]:
    with contextlib.suppress(UserError):
        level = open_content().named_level(map_name)
        if course := courses_of(level, placed_zones(level)).get(plain_name(name)):
            return level, course
    log.warning("%s/%s: its zones are not here, so a demo has the level's clock", map_name, name)
    return map_name, None
