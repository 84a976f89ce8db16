"""The bot's runs, planned when they are first asked for."""

from engine.console.console import Console
from engine.formats.bsp import Bsp
from engine.physics.profile import Profile
from engine.practice.courses import Course
from engine.practice.runs import Run

PAR_GAINS = (100, 80, 50)  # percent: perfect, good, and a beginner
_MOST_REMEMBERED = 16


class BotRuns:
    """The bot plays the same way every time, so nothing of it needs the disk."""

    def __init__(self, console: Console) -> None:
        self.bsp: Bsp | None = None  # the running level's
        self._gain = console.variable(
            "bot_gain", 100, "how well the bot strafes, in percent", minimum=0, maximum=100
        )
        self._runs: dict[tuple[object, ...], Run | None] = {}

    def run(self, course: Course, profile: Profile, gain: int | None = None) -> Run | None:
        """None if it finds no way to the finish."""
        # Imported late, so that a run with no window does not wait for the bot's kernels.
        from engine.practice.bot.intents import Style
        from engine.practice.bot.planner import run_bot

        assert self.bsp is not None
        gain = self._gain.value if gain is None else gain
        key = course.map_checksum, course.name, course.checksum, profile.checksum, gain
        if key not in self._runs:
            if len(self._runs) == _MOST_REMEMBERED:
                del self._runs[next(iter(self._runs))]
            self._runs[key] = run_bot(self.bsp, course, profile, Style(gain / 100))
        return self._runs[key]
