"""The runs of the level's courses by name, remembered even if the disk refuses them."""

from engine.console.console import Console
from engine.formats.files import absolute
from engine.formats.search_path import SearchPath
from engine.movement.profile import Profile
from engine.practice.courses import Course
from engine.practice.records import BEST, DEMO, find_demonstration, find_run, keep_run, run_path
from engine.practice.runs import SUFFIX, Run, load_run
from engine.practice.server.bot_runs import BotRuns
from engine.system.errors import BadFileError, log

BOT = "bot"
_MOST_REMEMBERED = 16


class RunStore:
    """It outlives levels."""

    def __init__(self, console: Console, search_path: SearchPath) -> None:
        self._search_path, self.bot = search_path, BotRuns(console)
        self._writes = console.variable("run_records", True, "write runs and records to the disk")
        self._unwritten: dict[object, Run] = {}

    def find(self, course: Course, profile: Profile, name: str) -> Run | None:
        """A stored run, or else the bot's, which may have to be planned first."""
        run = self.stored(course, profile, name)
        if run is None and name.lower() == BOT:
            return self.bot.run(course, profile) or self.stored(course, profile, DEMO)
        return run

    def stored(self, course: Course, profile: Profile, name: str) -> Run | None:
        """A run of the user's, the map's demonstration, or a .run file by its path."""
        if name.lower().endswith(SUFFIX):
            return load_run(absolute(name))
        if name.lower() == DEMO:
            return find_demonstration(course, self._search_path)
        unwritten = self._unwritten.get(run_path(course, profile, name))
        return unwritten or find_run(course, profile, name)

    def best(self, course: Course, profile: Profile) -> Run | None:
        return self.stored(course, profile, BEST)

    def keep(self, run: Run, course: Course, profile: Profile, name: str) -> None:
        """A full disk gives a message, and the game goes on."""
        place = run_path(course, profile, name)
        self._unwritten.pop(place, None)
        if self._writes.value:
            try:
                keep_run(run, course, profile, name)
                return
            except BadFileError as error:
                log.error("%s", error)
        self._unwritten[place] = run
        if len(self._unwritten) > _MOST_REMEMBERED:
            del self._unwritten[next(iter(self._unwritten))]
