"""What the log says of one profile: figures by the day, long jumps, and the costliest habits.

Practice counts only as a try. SQLite has no checksums, so each query asks for sane values.
"""

from __future__ import annotations

import contextlib
import json
from collections import Counter
from datetime import date
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.formats.search_path import SearchPath
from engine.formats.validation import MALFORMED
from engine.movement.profile import load_profile, profile_names
from engine.movement.profile_files import DEFAULT_PROFILE
from engine.practice.lessons import Lesson, lesson_for
from engine.practice.losses import MISTAKES

if TYPE_CHECKING:
    from sqlite3 import Connection

Days = dict[date, float]  # the oldest first

OF_LATE, LONG_JUMPS = 300, 5  # jumps
_SANE = "BETWEEN 0 AND 1e9"
_OWN = f"profile = :profile AND day BETWEEN 1 AND {date.max.toordinal()}"
_MOVING = f"{_OWN} AND prespeed >= 200 AND practice = ''"  # a hop on the spot is no technique
_LONG = f"{_OWN} AND kind = 'long' AND distance {_SANE}"
# Each next name is found by the key, with no walk through the rows.
_PROFILES = """
    WITH RECURSIVE names (name) AS (
        SELECT '' UNION SELECT (SELECT min(profile) FROM {0} WHERE profile > name) FROM names)
    SELECT name, (SELECT at + 0.0 FROM {0} WHERE profile = name ORDER BY day DESC, at DESC LIMIT 1)
    FROM names WHERE name != '' AND typeof(name) = 'text'"""


class CourseProgress(NamedTuple):
    map: str
    course: str
    division: str
    tries: int
    finishes: int
    times: Days  # each day's best


class LongJump(NamedTuple):
    day: date
    distance: float
    prespeed: float
    strafes: int
    sync: float


class Summary(NamedTuple):
    """`profile` is a name, with the class after a slash where there is one."""

    profile: str
    profiles: list[str]
    jumps: int
    sync: Days
    gain: Days
    longest: Days
    long_jumps: list[LongJump]  # the longest first
    habits: list[tuple[str, float]]  # names in MISTAKES and their u/s a jump, the costliest first
    courses: list[CourseProgress]  # the latest first

    @property
    def physics(self) -> str:
        return self.profile.partition("/")[0]

    def lesson(self, search_path: SearchPath) -> Lesson | None:
        """For the costliest habit. The profile may be that of a mod which is not in play."""
        name = self.physics if self.physics in profile_names(search_path) else DEFAULT_PROFILE
        return (
            lesson_for(self.habits[0][0], load_profile(name, search_path)) if self.habits else None
        )


def summarise(connection: Connection, profile: str) -> Summary | None:
    """None if the log is empty. With no `profile`, of the one that was played last."""
    tables = (connection.execute(_PROFILES.format(it)) for it in ("attempts", "jumps"))
    if not (played := [(at or 0.0, name) for table in tables for name, at in table]):
        return None
    profile = profile or max(played)[1]

    def ask(query: str) -> list[Any]:
        return connection.execute(query, {"profile": profile}).fetchall()

    means = ask(
        f"SELECT day, count(), avg(sync), avg(gain) FROM jumps WHERE {_MOVING} GROUP BY day"
    )
    longest = ask(f"SELECT day, max(distance) FROM jumps WHERE {_LONG} GROUP BY day")
    records = ask(
        f"SELECT day, distance, prespeed, strafes, sync FROM jumps WHERE {_LONG} AND sync {_SANE}"
        f" AND prespeed {_SANE} AND strafes {_SANE} ORDER BY distance DESC LIMIT {LONG_JUMPS}"
    )
    late = ask(
        f"SELECT losses FROM jumps WHERE {_MOVING} ORDER BY day DESC, at DESC LIMIT {OF_LATE}"
    )
    tries = ask(
        "SELECT map, course, key, division, day, count(), total(finished = 1),"
        f" min(CASE WHEN finished = 1 AND practice = '' AND time {_SANE} THEN time END)"
        f" FROM attempts WHERE {_OWN} GROUP BY day, map, course, key ORDER BY day, max(at)"
    )
    return Summary(
        profile=profile,
        profiles=sorted({name for _, name in played}),
        jumps=sum(count for _, count, _, _ in means),
        sync={_date(day): it for day, _, it, _ in means if it is not None and abs(it) <= 1},
        gain={_date(day): it for day, _, _, it in means if it is not None and abs(it) < 1e9},
        longest={_date(day): distance for day, distance in longest},
        long_jumps=[LongJump(_date(day), *figures) for day, *figures in records],
        habits=_habits([losses for (losses,) in late]),
        courses=_courses(tries),
    )


def _date(day: float) -> date:
    return date.fromordinal(int(day))


def _habits(jumps: list[str]) -> list[tuple[str, float]]:
    costs: Counter[str] = Counter()
    for losses in jumps:
        with contextlib.suppress(*MALFORMED):
            costs.update({name: it for name, it in json.loads(losses).items() if 0 < it < 1e9})
    return [(name, cost / len(jumps)) for name, cost in costs.most_common() if name in MISTAKES]


def _courses(days: list[Any]) -> list[CourseProgress]:
    courses: dict[object, CourseProgress] = {}
    for map, name, key, division, day, tries, finishes, best in days:
        new = CourseProgress(str(map), str(name), str(division), 0, 0, {})
        was = courses.pop((map, name, key), new)
        times = was.times if best is None else was.times | {_date(day): best}
        counts = was.tries + tries, was.finishes + int(finishes)
        courses[map, name, key] = CourseProgress(*new[:3], *counts, times)
    return list(reversed(courses.values()))
