"""The bot's runs, planned when they are first asked for."""

import threading
from concurrent.futures import Future

from engine.console.console import Console
from engine.map.map import Map
from engine.movement.profile import Profile
from engine.practice.courses import Course
from engine.practice.runs import Run
from engine.system.errors import UserError

PAR_GAINS = (100, 80, 50)  # percent: perfect, good, and a beginner
NEEDS_ZONES = "this map has no course for the bot; make one with `zone start` and `zone finish`"
_MOST_REMEMBERED = 16

_Key = tuple[object, ...]


class StillPlanningError(UserError):
    """Ask again once `BotRuns.collect` has said that a plan is done."""

    def __init__(self) -> None:
        super().__init__("the bot is planning its run")


class Planning:
    """One run, planned at once, or on a thread of its own while a window goes on drawing.

    All that it is given stays as it is, so the run is the same either way.
    """

    def __init__(
        self, level: Map, course: Course, profile: Profile, gain: int, *, in_background: bool
    ) -> None:
        # Imported late, so that a run with no window does not wait for the bot's kernels.
        from engine.practice.bot.intents import Style
        from engine.practice.bot.planner import run_bot

        self.outcome: Future[Run | None] = Future()
        self.progress = 0.0  # the share of the route; it starts again if the bot must try harder
        self.is_wanted = True  # if not, it stops soon, and its outcome means nothing

        def plan() -> None:
            try:
                run = run_bot(level, course, profile, Style(gain / 100), self._goes_on)
                self.outcome.set_result(run)
            except Exception as error:  # raised again in whoever asks for the result
                self.outcome.set_exception(error)

        if in_background:  # as a daemon, so that quitting does not wait for it
            threading.Thread(target=plan, name="bot", daemon=True).start()
        else:
            plan()

    def _goes_on(self, progress: float) -> bool:
        self.progress = progress
        return self.is_wanted


class BotRuns:
    """The bot plays the same way every time, so nothing of it needs the disk."""

    def __init__(self, console: Console) -> None:
        # Off, asking for a run waits for it, so that what follows cannot depend on the clock.
        self.in_background = False
        self._gain = console.variable(
            "bot_gain", 100, "how well the bot strafes, in percent", minimum=0, maximum=100
        )
        self._map: Map | None = None
        self._done: dict[_Key, Planning] = {}
        self._under_way: tuple[_Key, Planning] | None = None

    @property
    def progress(self) -> float | None:
        """Of the plan that is under way, if one is."""
        return self._under_way[1].progress if self._under_way else None

    def enter(self, level: Map) -> None:
        """Begin a level."""
        if self._map and self._map.checksum != level.checksum:
            self._abandon()
        self._map = level

    def run(self, course: Course, profile: Profile, gain: int | None = None) -> Run | None:
        """None if it finds no way to the finish. In the background, a new one is not ready yet."""
        if course.is_level:
            raise UserError(NEEDS_ZONES)
        gain = self._gain.value if gain is None else gain
        key = course.map_identity, course.name, course.checksum, profile.checksum, gain
        if key not in self._done:
            if not (self._under_way and self._under_way[0] == key):
                self._abandon()
                assert self._map is not None
                task = self._map, course, profile, gain
                self._under_way = key, Planning(*task, in_background=self.in_background)
            if self.in_background:
                raise StillPlanningError
            self.collect()
        return self._done[key].outcome.result()

    def collect(self) -> bool:
        """Take in the plan that was under way; False if it still is, or there was none."""
        if not (self._under_way and self._under_way[1].outcome.done()):
            return False
        if len(self._done) == _MOST_REMEMBERED:
            del self._done[next(iter(self._done))]
        key, self._done[key] = self._under_way
        self._under_way = None
        return True

    def _abandon(self) -> None:
        if self._under_way:
            self._under_way[1].is_wanted = False
        self._under_way = None
