"""The records of the course in play: which runs beat them, and which one is the ghost."""

from engine.client.demos import is_demo_name
from engine.movement.profile import Profile
from engine.practice.courses import Course
from engine.practice.names import is_spelling
from engine.practice.records import BEST, DEMO, LAST, NUB, record_key, sum_of_bests
from engine.practice.results import Result
from engine.practice.runs import ANY, BY_PLAYER, COMPLETE, Run, time_text
from engine.practice.server.announcer import Announcer
from engine.practice.server.bot_runs import StillPlanningError
from engine.practice.server.episode import (
    Episode,
    EpisodeRun,
    episode_course,
    is_hub,
    record_name,
)
from engine.practice.server.level_clock import LevelClock
from engine.practice.server.run_store import RunStore
from engine.system.errors import UserError

NO_GHOST = "none"


class Standings:
    """One level's. The referee tells it of each change of course, and of how each attempt ends."""

    def __init__(
        self, level: LevelClock, store: RunStore, announcer: Announcer, episode: Episode, rival: str
    ) -> None:
        self._level, self._store, self._announcer, self._episode = level, store, announcer, episode
        self._course, self._profile = level.course, level.profile
        self.rival = rival  # the name of the run that races as a ghost, if the user has chosen
        self.best: Run | None = None
        self.best_nub: Run | None = None
        self.last_run: Run | None = None

    @property
    def ghost_name(self) -> str:
        """The name of the run that is being raced, or else of the record."""
        return self._ghost()[0] or BEST

    @property
    def episode_course(self) -> tuple[Course, Profile] | None:
        """Where the records of the episode that this level is part of are kept."""
        if first := self._episode.first:
            return first.course, first.profile
        return self._episode.entry and (episode_course(self._level.course), self._level.profile)

    def announce(self, course: Course, profile: Profile) -> None:
        """Put a course in play, and tell the client of it, its record and its ghost."""
        self._course, self._profile = course, profile
        self.best = self._store.headers(course, profile, BEST).get(BEST)
        self.best_nub = self._store.headers(course, profile, NUB).get(NUB)
        episode = self._episode
        record = self._episode_record() if course.is_level else None
        times = sum(it.time for it in episode.earlier), sum_of_bests(record) if record else 0.0
        self._announcer.course(course, self.best, times)
        for index, time in enumerate(episode.splits if course.is_level else ()):
            if record or episode.earlier:  # or it may be a level by itself
                self._announcer.split(index, time, record, is_level=True)
        self.renew_ghost()

    def find(self, name: str) -> tuple[str, Run]:
        """A run on the course in play, for the user who has named it; and its name in full."""
        if is_demo_name(name):
            return name, self._store.from_demo(name, self._level.world.map, self._course)
        name, run = self._store.find(self._course, self._profile, name)
        if run is None:
            raise UserError(f"there is no run called {name} here with these physics; see run_list")
        if run.map != self._course.map and run.map_checksum not in self._course.map_fingerprints:
            raise UserError(f"{name} was run on {run.map}")
        return name, run

    def race(self, name: str) -> Run | None:
        """Make this run the ghost."""
        self.rival, run = (name, None) if name == NO_GHOST else self.find(name)
        self._announcer.ghost(self.rival, run)
        return run

    def renew_ghost(self) -> None:
        """Send the ghost again, as it may not have been ready before."""
        self._announcer.ghost(*self._ghost())

    def finish(self, course: Course, profile: Profile, run: Run) -> Result:
        self.last_run, result = run, Result.of(run, record_key(course, profile))
        if course.is_level and is_hub(self._level.world.map):
            self._store.results.append(result)
            return result
        self._store.note(result, profile)
        self._store.keep_last(run, course, profile)
        names = [NUB if run.teleports else BEST, *[COMPLETE] * (run.category == COMPLETE)]
        known = {None, *(it.time for it in (self.best, self.best_nub) if it)}
        if {self._judge(course, profile, run, it) for it in names} - known or self.rival == LAST:
            self.announce(self._course, self._profile)
        return result

    def finish_episode(self, ended: EpisodeRun) -> None:
        course, profile, run = ended
        key = f"{record_key(course, profile)} {run.levels[-1][0]}"
        self._store.note(Result.of(run, key), profile)
        for category in dict.fromkeys((ANY, run.category)):
            self._judge(course, profile, run, record_name(run, category))
        self._store.print(f"sum of bests {time_text(sum_of_bests(run))}")

    def give_up(self, clock: float, practice: str) -> None:
        course, profile = self._course, self._profile
        terms = profile.name, course.division, record_key(course, profile), practice
        self._store.note(Result(course.map, course.name, clock, *terms, finished=False), profile)

    def _judge(self, course: Course, profile: Profile, run: Run, name: str) -> float | None:
        """Keep a run if it beats the record of that name, and give the time that then stands."""
        best = self._store.stored(course, profile, name)  # another window's may be newer
        counts = run.author == BY_PLAYER and not run.practice
        is_record = counts and (best is None or run.time < best.time)
        self._announcer.finish(course, run, name, best, is_record=is_record)
        if is_record:
            self._store.keep_best(run, course, profile, name)
        return run.time if is_record else best.time if best else None

    def _episode_record(self) -> Run | None:
        """The any% record that goes furthest along the way that the player has come."""
        way = [*(it.map for it in self._episode.earlier), self._level.course.map]
        runs = self._store.headers(*self.episode_course) if self.episode_course else {}
        records = [
            run
            for name, run in runs.items()
            if [map for map, _ in run.levels[: len(way)]] == way
            and is_spelling(name, record_name(run, ANY))
        ]
        return max(records, key=lambda run: len(run.levels), default=None)

    def _ghost(self) -> tuple[str, Run | None]:
        """The chosen run if this course has it; or else the record, or the demonstration.

        On `level` there is none unless one was chosen.
        """
        if (self.rival or not self._course.is_level) and self.rival != NO_GHOST:
            names = self.rival or BEST, BEST, *[NUB] * self._course.is_kz, DEMO
            for name in dict.fromkeys(names):
                if name == BEST and self.best is None:  # or it would be one under earlier rules
                    continue
                try:
                    shown, run = self.find(name)
                except StillPlanningError:
                    return name, None
                except UserError:
                    continue
                if is_spelling(run.course, self._course.name):
                    return shown, run
        return "", None
