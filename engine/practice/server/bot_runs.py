"""The bot's runs, planned when they are first asked for."""

from typing import TYPE_CHECKING

from engine.console.console import Console
from engine.map.map import Map
from engine.movement.profile import Profile
from engine.practice.courses import Course
from engine.practice.runs import Run
from engine.system.errors import UserError

if TYPE_CHECKING:
    from engine.practice.bot.planning import Planning

PAR_GAINS = (100, 80, 50)  # percent: perfect, good, and a beginner
_MOST_REMEMBERED = 16

_Key = tuple[object, ...]


class StillPlanningError(UserError):
    """Ask again once `BotRuns.collect` has said that a plan is done."""

    def __init__(self) -> None:
        super().__init__("the bot is planning its run")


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
        gain = self._gain.value if gain is None else gain
        key = course.map_identity, course.name, course.checksum, profile.checksum, gain
        if key not in self._done:
            if not (self._under_way and self._under_way[0] == key):
                self._abandon()
                self._under_way = key, self._begin(course, profile, gain)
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

    def _begin(self, course: Course, profile: Profile, gain: int) -> "Planning":
        # Imported late, so that a run with no window does not wait for the bot's kernels.
        from engine.practice.bot.intents import Style
        from engine.practice.bot.planning import Planning

        assert self._map is not None
        style = Style(gain / 100)
        return Planning(self._map, course, profile, style, in_background=self.in_background)

    def _abandon(self) -> None:
        if self._under_way:
            self._under_way[1].abandon()
        self._under_way = None
