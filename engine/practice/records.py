"""Where runs are kept.

    records/MAP/COURSE/NAME.PROFILE-KEY.run   in the user's folder: best, nub, last, tas or any name
    runs/MAP/COURSE.run                       on the search path: the course's demonstration

KEY stands for the map's identity, the course's zones and division, and the profile's values and
rules, so a change to any of them starts a new record and leaves the old one be. Which of those a
run belongs to is read from the run itself, since each version has keys of its own.
"""

import functools
import hashlib
import os
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from engine.formats.mounts import list_folder
from engine.formats.search_path import SearchPath
from engine.movement.profile import Profile
from engine.practice.courses import LEVEL, Course
from engine.practice.names import is_plain, is_spelling, plain_name, stored_name
from engine.practice.runs import COMPLETE, SUFFIX, Run, load_header, load_run, read_run, write_run
from engine.system.errors import BadFileError, log
from engine.system.paths import data_folder
from engine.system.stored import locked, read_or_set_aside, store

BEST, LAST, DEMO = "best", "last", "demo"
NUB = "nub"  # on a KZ course, the record of runs with teleports
RECORDS = BEST, NUB, COMPLETE
KEY_MARK = "@"
_KEY_LENGTH, _KEY_SHOWN = 10, 4


class RunFile(NamedTuple):
    """One of the user's runs, and where it is."""

    path: Path
    run: Run


def records_folder() -> Path:
    return data_folder() / "records"


def map_folder(map_name: str) -> Path:
    """Where a map's records and zones are written."""
    return records_folder() / stored_name(map_name)


def map_folders(map_name: str) -> list[Path]:
    """Where they may be, in any version's spelling."""
    return folder_finder()(map_name)


def folder_finder() -> Callable[[str], list[Path]]:
    """A `map_folders` for many maps. Two plain names match only if they are the same."""
    every = {path.name: path for path in list_folder(records_folder())}
    odd = [name for name in every if not is_plain(name)]

    def find(map_name: str) -> list[Path]:
        names = sorted({map_name, *odd} & every.keys()) if is_plain(map_name) else every
        return [every[name] for name in names if is_spelling(name, map_name)]

    return find


def demonstration_name(course: Course) -> str:
    """Its name on the search path."""
    return f"runs/{course.map}/{course.name}{SUFFIX}"


def record_key(course: Course, profile: Profile) -> str:
    """Equal for runs whose times compare."""
    facts = course.map_identity, course.checksum, profile.checksum, profile.rules, *course.division
    text = " ".join(map(str, facts)).encode(errors="backslashreplace")
    return hashlib.sha256(text).hexdigest()[:_KEY_LENGTH]


def run_path(course: Course, profile: Profile, name: str) -> Path:
    key = record_key(course, profile)
    stem = f"{stored_name(name)}.{stored_name(plain_name(profile.name)[:16])}-{key}"
    return map_folder(course.map) / stored_name(course.name) / f"{stem}{SUFFIX}"


def name_of(path: Path) -> str:
    return path.name.rsplit(".", 2)[0]


def keyed_name_of(path: Path) -> str:
    """Such as best@3f2a, which tells a run under earlier rules from today's of its name."""
    return f"{name_of(path)}{KEY_MARK}{path.stem[-_KEY_LENGTH:][:_KEY_SHOWN]}"


def run_paths(map_name: str, course_name: str = "", name: str = "") -> list[Path]:
    """The user's runs in any profile, the newest first. No name means every one."""
    paths = [
        path
        for folder in map_folders(map_name)
        for course in list_folder(folder)
        if not course_name or is_spelling(course.name, course_name)
        for path in list_folder(course)
        if not name or is_spelling(name_of(path), name) or keyed_name_of(path) == name.lower()
        if path.suffix == SUFFIX and not path.name.startswith(".") and os.path.isfile(path)  # noqa: PTH113
    ]
    paths.sort(key=os.path.getmtime, reverse=True)
    return sorted(paths, key=lambda path: name_of(path) != stored_name(name)) if name else paths


def list_runs(course: Course, profile: Profile, name: str = "") -> dict[str, RunFile]:
    """The headers of the user's runs on a course, or of those of one name.

    Those that compare with a run today go by their names. Those from before the profile's values
    or rules changed, or before there were divisions, go by their keyed names.
    """
    today: dict[str, RunFile] = {}
    others: dict[str, RunFile] = {}
    key = record_key(course, profile)
    for path in run_paths(course.map, course.name, name):
        if not ((run := _read(load_header, path)) and run.is_on(course)):
            continue
        if run.division not in (None, course.division):
            continue
        if run.has_rules_of(profile) and run.is_in_division_of(course):
            label = name or name_of(path)
            rival = today.get(label)
            if label.lower() in RECORDS and rival:
                today[label] = RunFile(path, run) if run.time < rival.run.time else rival
            elif rival is None or path.stem.endswith(key) > rival.path.stem.endswith(key):
                today[label] = RunFile(path, run)
        elif run.profile_name == profile.name and run.profile()["tf_class"] == profile["tf_class"]:
            others[keyed_name_of(path)] = RunFile(path, run)  # each class has records of its own
    return today | others


def find_run(course: Course, profile: Profile, name: str) -> RunFile | None:
    """The user's run of that name on this course, under this profile's values and rules."""
    found = list_runs(course, profile, name).get(name)
    run = found and _read(load_run, found.path)
    return found._replace(run=run) if found and run else None


def sum_of_bests(episode: Run) -> float:
    """What an episode would take with each of its levels as quick as that has ever been."""
    total, spans = 0.0, pairwise((0.0, *episode.splits))
    for (name, key), (began, ended) in zip(episode.levels, spans, strict=False):
        paths = (path for path in run_paths(name, LEVEL, BEST) if path.stem.endswith(key))
        bests = filter(None, (_read(load_header, path) for path in paths))
        total += min([ended - began, *(run.time for run in bests)])
    return total


def keep_run(
    run: Run,
    course: Course,
    profile: Profile,
    name: str,
    unless: Callable[[Run], bool] | None = None,
) -> RunFile:
    """Write it in place of the run of that name, `unless` that should stand. Give the one kept."""
    path = run_path(course, profile, name)
    with locked():
        read_or_set_aside(path, load_run)
        if unless and (standing := find_run(course, profile, name)) and unless(standing.run):
            return standing
        store(path, write_run(run))
    return RunFile(path, run)


def find_demonstration(course: Course, search_path: SearchPath) -> Run | None:
    """The run that comes with the map, in whichever profile that was made."""
    names = search_path.names(f"runs/{course.map}", SUFFIX)
    spelt = [name for name in names if is_spelling(Path(name).stem, course.name)]
    found = next(filter(None, map(search_path.find, (demonstration_name(course), *spelt))), None)
    return _read(lambda path: read_run(found.read(), str(path)), found.path) if found else None


def _read(load: Callable[[Path], Run], path: Path) -> Run | None:
    """A file that cannot be read is passed by."""
    try:
        return load(path)
    except BadFileError as error:
        _warn_once(str(error))
        return None


@functools.cache
def _warn_once(text: str) -> None:
    log.warning("%s", text)
