"""The runs of the level's courses by name, remembered even if the disk refuses them."""

import math
from collections.abc import Callable
from pathlib import Path

from engine.client.demos import index_demo, read_demo
from engine.client.recording import demo_folder
from engine.console.console import Console
from engine.formats.files import absolute
from engine.formats.search_path import SearchPath
from engine.map.map import Map
from engine.movement.profile import Profile
from engine.practice.client.tape import Tape
from engine.practice.courses import Course
from engine.practice.demo_runs import demo_run
from engine.practice.progress.log import ProgressLog
from engine.practice.records import (
    DEMO,
    LAST,
    RECORDS,
    find_demonstration,
    find_run,
    keep_run,
    list_runs,
    name_of,
    run_path,
)
from engine.practice.results import Result
from engine.practice.runs import BY_PLAYER, BY_SCRIPT, SUFFIX, Run, load_run
from engine.practice.server.bot_runs import BotRuns
from engine.system.errors import BadFileError, log

BOT = "bot"
_NO_RUNS, _ALL_RUNS, _PLAYED_RUNS = range(3)
_MOST_REMEMBERED = 16


class RunStore:
    """It outlives levels."""

    def __init__(self, console: Console, search_path: SearchPath, tape: Tape) -> None:
        self._search_path, self.bot = search_path, BotRuns(console)
        self.print, self.tape, self.progress = console.print, tape, ProgressLog()
        self.results: list[Result] = []  # of the runs that have finished
        self.is_played = False  # by someone at a window, not by a script
        self._records = console.variable(
            "run_records",
            _PLAYED_RUNS,
            "0 writes no runs or records; 1 lets a script's runs be records; 2 only a player's",
            choices=(_NO_RUNS, _ALL_RUNS, _PLAYED_RUNS),
        )
        self.wants_demos = console.preference("run_demos", True, "keep a demo of each record")
        self._unwritten: dict[Path, Run] = {}
        self._demo: tuple[object, Run] | None = None  # the latest, as every restart asks for it

    @property
    def author(self) -> str:
        """Whose the runs are that finish now."""
        return BY_PLAYER if self.is_played or self._records.value == _ALL_RUNS else BY_SCRIPT

    @property
    def uses_disk(self) -> bool:
        return self._records.value != _NO_RUNS

    @property
    def is_logged(self) -> bool:
        """Whether what is done now is the player's progress."""
        return self.uses_disk and self.author == BY_PLAYER

    def note(self, result: Result, profile: Profile) -> None:
        """An attempt has ended."""
        self.results += [result] * result.finished
        if self.is_logged:
            self.progress.add_attempt(result, profile)

    def find(self, course: Course, profile: Profile, name: str) -> tuple[str, Run | None]:
        """A stored run, else the bot's, else one under earlier rules; and the name to show."""
        run = self.stored(course, profile, name)
        if run is None and name.lower() == BOT:
            run = self.bot.run(course, profile) or self.stored(course, profile, DEMO)
        if run is None and (earlier := list_runs(course, profile, name)):
            name, (path, _) = next(iter(earlier.items()))
            run = load_run(path)
        return name, run

    def from_demo(self, name: str, level: Map, course: Course) -> Run:
        """What a .dem shows of that course."""
        data = read_demo(name, self._search_path)
        key = hash(data), level.checksum, course.name, course.checksum
        if self._demo is None or self._demo[0] != key:
            self._demo = key, demo_run(index_demo(data, name), level, course)
        return self._demo[1]

    def headers(self, course: Course, profile: Profile, name: str = "") -> dict[str, Run]:
        """As `list_runs` names them. Only their times and other facts can be relied on."""
        runs = {label: it.run for label, it in list_runs(course, profile, name).items()}
        for path, run in self._unwritten.items():
            if path == run_path(course, profile, name or name_of(path)):
                runs[name_of(path)] = run
        return runs

    def stored(self, course: Course, profile: Profile, name: str) -> Run | None:
        """A run of the user's, the map's demonstration, or a .run file by its path."""
        if name.lower().endswith(SUFFIX):
            return load_run(absolute(name))
        if name.lower() == DEMO:
            return find_demonstration(course, self._search_path)
        if unwritten := self._unwritten.get(run_path(course, profile, name)):
            return unwritten
        found = find_run(course, profile, name)
        return found.run if found else None

    def keep_last(self, run: Run, course: Course, profile: Profile) -> None:
        """On the disk, only a player's run replaces a player's."""
        self._keep(run, course, profile, LAST, lambda last: last.author == BY_PLAYER != run.author)

    def keep_best(self, run: Run, course: Course, profile: Profile, name: str) -> None:
        """Another window may have set a faster one meanwhile."""
        self._keep(run, course, profile, name, lambda best: best.time <= run.time)

        def stands() -> bool:
            best = self.headers(course, profile, name).get(name)
            return best is not None and best.time == run.time

        place = "-".join(run_path(course, profile, name).with_suffix(".dem").parts[-3:])
        seconds = None if run.levels else math.inf if course.is_level else run.time
        if self.is_logged and self.wants_demos.value:
            self.tape.keep(demo_folder() / place, seconds, stands)

    def _keep(
        self, run: Run, course: Course, profile: Profile, name: str, unless: Callable[[Run], bool]
    ) -> None:
        """A full disk gives a message, and the game goes on."""
        place = run_path(course, profile, name)
        self._unwritten.pop(place, None)
        if self.uses_disk:
            try:
                if keep_run(run, course, profile, name, unless).run is run or name in RECORDS:
                    return
            except BadFileError as error:
                log.error("%s", error)
        self._unwritten[place] = run
        if len(self._unwritten) > _MOST_REMEMBERED:
            del self._unwritten[next(iter(self._unwritten))]
