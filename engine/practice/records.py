"""Where runs are kept.

    records/MAP/COURSE/NAME.PROFILE-KEY.run   in the user's folder: best, last, bot, tas or any name
    runs/MAP/COURSE.run                       on the search path: the course's demonstration

KEY stands for the map's checksum, the course's zones and the profile's values, so a change to
any of them starts a new record and leaves the old one be.
"""

import hashlib
from pathlib import Path

from engine.formats.search_path import SearchPath
from engine.movement.profile import Profile
from engine.practice.courses import Course
from engine.practice.runs import SUFFIX, Run, load_run, read_run, write_run
from engine.practice.zones import plain_name
from engine.system.errors import BadFileError, log
from engine.system.paths import data_folder, write_atomically

BEST, LAST, DEMO = "best", "last", "demo"


def records_folder() -> Path:
    return data_folder() / "records"


def map_folder(map_name: str) -> Path:
    return records_folder() / plain_name(map_name)


def demonstration_name(course: Course) -> str:
    """Its name on the search path."""
    return f"runs/{course.map}/{course.name}{SUFFIX}"


def run_path(course: Course, profile: Profile, name: str) -> Path:
    facts = f"{course.map_checksum} {course.checksum} {profile.checksum}"
    key = hashlib.sha256(facts.encode()).hexdigest()[:10]
    return _folder(course) / f"{plain_name(name)}.{plain_name(profile.name)}-{key}{SUFFIX}"


def keep_run(run: Run, course: Course, profile: Profile, name: str) -> Path:
    """Write it whole or not at all, in place of the run of that name."""
    path = run_path(course, profile, name)
    write_atomically(path, write_run(run))
    return path


def find_run(course: Course, profile: Profile, name: str) -> Run | None:
    """The user's run of that name on this course with these values. A damaged one is passed by."""
    exact = run_path(course, profile, name)
    # A version with more settings has other keys, and a renamed profile another name.
    others = sorted(_folder(course).glob(f"{plain_name(name)}.*{SUFFIX}"))
    for path in sorted(others, key=lambda path: path != exact):
        try:
            if (run := load_run(path)).fits(course, profile):
                return run
        except BadFileError as error:
            log.warning("%s", error)
    return None


def find_demonstration(course: Course, search_path: SearchPath) -> Run | None:
    """The run that comes with the map, in whichever profile that was made."""
    found = search_path.find(demonstration_name(course))
    try:
        return read_run(found.read(), str(found.path)) if found else None
    except BadFileError as error:
        log.warning("%s", error)
        return None


def run_names(course: Course) -> list[str]:
    """The names of the user's runs on a course, in any profile."""
    return sorted({path.name.partition(".")[0] for path in _folder(course).glob(f"[!.]*{SUFFIX}")})


def _folder(course: Course) -> Path:
    return map_folder(course.map) / course.name
