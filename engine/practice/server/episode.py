"""Follows the player from level to level. An episode runs from a new game or a hub to a hub."""

import itertools
from dataclasses import replace
from typing import NamedTuple

from engine.map.map import Map
from engine.movement.profile import Profile
from engine.practice.courses import Course
from engine.practice.race import Phase
from engine.practice.results import EPISODE, Result
from engine.practice.runs import ANY, COMPLETE, Run
from engine.practice.server.level_clock import LevelClock
from engine.protocol.messages import Cutscene, Finale
from engine.server.server import HOME_MAP
from engine.server.world import Arrival, World

HUBS = HOME_MAP, "start"
MOST_LEVELS = 255


class Entry(NamedTuple):
    """How an episode's first level was entered."""

    map: str
    arrival: Arrival
    inherited: str


class EpisodeRun(NamedTuple):
    """An episode as a run on its first level, whose ticks are the only ones that it holds."""

    course: Course
    profile: Profile
    run: Run


class Episode:
    """Its time is the sum of its levels', so the intermissions cost nothing."""

    def __init__(self) -> None:
        self.levels: list[Result] = []  # those that are finished
        self.entry: Entry | None = None  # None outside an episode
        self.inherited = ""  # why what the player came in with is not fairly theirs
        self._here = 0  # the running level's place among them
        self._is_complete: list[bool] = []
        self._practice = ""
        self.first: EpisodeRun | None = None  # the episode as its first level left it

    def enter(self, world: World, last: LevelClock | None, *, is_loaded: bool) -> EpisodeRun | None:
        """Begin a level, after the `last`. Gives an episode that this has ended."""
        ended, how = None, "loaded game" * is_loaded
        is_restart = last is not None and world.arrival is last.world.arrival
        if last and last.is_leaving and not is_loaded:
            self.inherited, self._here = last.fair_play.reason, len(self.levels)
            if is_hub(world.map) and not _is_last(last.world):
                ended = self.result
            goes_on = self.entry and last.phase is Phase.FINISHED and self._here < MOST_LEVELS
            if is_hub(world.map) or not goes_on:
                self._begin(world, may_carry=is_hub(last.world.map))
        elif self.entry and world.arrival is self.entry.arrival:
            self.inherited = self.entry.inherited
            self._begin(world, may_carry=True)
        elif last and self._here and (is_restart or (is_loaded and world.name == last.world.name)):
            # The time that was lost is in no intermission.
            self.inherited, self._practice = how or self.inherited, how or "restarted"
            del self.levels[self._here :], self._is_complete[self._here :]
        else:
            self.inherited = self.inherited if is_restart else how or "changelevel"
            self._begin(world, may_carry=False)
        self.inherited *= is_carried(world)
        return ended

    def add(self, run: Run, level: Result, clock: LevelClock) -> EpisodeRun | None:
        """Take a finished level. Gives the episode, if no exit of that leads on."""
        if self.entry is None:
            return None
        if not self.levels:
            self.first = EpisodeRun(episode_course(clock.course), clock.profile, run)
        self.levels.append(level)
        self._is_complete.append(clock.has_all)
        return self.result if _is_last(clock.world) else None

    @property
    def earlier(self) -> list[Result]:
        """The levels before the one that is running."""
        return self.levels[: self._here]

    @property
    def splits(self) -> tuple[float, ...]:
        return tuple(round(it, 3) for it in itertools.accumulate(it.time for it in self.levels))

    @property
    def result(self) -> EpisodeRun | None:
        """As it stands. One level is no episode."""
        if self.first is None or len(self.levels) < 2:
            return None
        reasons = (it.practice for it in self.levels)
        has_any = any(it.category == COMPLETE for it in self.levels)
        run = replace(
            self.first.run,
            course=EPISODE,
            time=self.splits[-1],
            practice=self._practice or next(filter(None, reasons), ""),
            category=COMPLETE if has_any and all(self._is_complete) else ANY,
            splits=self.splits,
            levels=tuple((it.map, it.key) for it in self.levels),
        )
        return self.first._replace(run=run)

    def _begin(self, world: World, *, may_carry: bool) -> None:
        is_fit = not is_hub(world.map) and (may_carry or not is_carried(world))
        self.entry = Entry(world.map.name, world.arrival, self.inherited) if is_fit else None
        self.levels, self._is_complete, self._here, self._practice = [], [], 0, ""
        self.first = None


def episode_course(first_level: Course) -> Course:
    return replace(first_level, name=EPISODE, title="")


def record_name(run: Run, category: str) -> str:
    """Episodes that begin alike may end on different levels."""
    return f"to_{run.levels[-1][0]}" + f"_{COMPLETE}" * (category == COMPLETE)


def is_hub(level: Map) -> bool:
    return level.stem in HUBS


def is_carried(world: World) -> bool:
    """Whether the player came with anything from another level."""
    return any(world.arrival.carried.values())


def _is_last(world: World) -> bool:
    """Whether the level that has just ended can lead only to a hub."""
    exits = (it for it in world.map.entities if it.get("classname") == "trigger_changelevel")
    names = {it.get("map", "").lower() for it in exits}
    return names <= {"", *HUBS} if names else isinstance(world.outbox.screen, Finale | Cutscene)
