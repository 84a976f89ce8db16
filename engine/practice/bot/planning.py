"""One run in the planning: at once, or on a thread of its own while a window goes on drawing."""

import threading
from concurrent.futures import Future

from engine.map.map import Map
from engine.movement.profile import Profile
from engine.practice.bot.intents import Style
from engine.practice.bot.planner import run_bot
from engine.practice.courses import Course
from engine.practice.runs import Run


class Planning:
    """All that it is given stays as it is, so the run is the same either way."""

    def __init__(
        self, level: Map, course: Course, profile: Profile, style: Style, *, in_background: bool
    ) -> None:
        self.outcome: Future[Run | None] = Future()
        self.progress = 0.0  # the share of the route; it starts again if the bot must try harder
        self._is_wanted = True
        task = level, course, profile, style
        if in_background:  # as a daemon, so that quitting does not wait for it
            threading.Thread(target=self._plan, args=task, name="bot", daemon=True).start()
        else:
            self._plan(*task)

    def abandon(self) -> None:
        """Have it stop soon. Its outcome then means nothing."""
        self._is_wanted = False

    def _plan(self, level: Map, course: Course, profile: Profile, style: Style) -> None:
        try:
            self.outcome.set_result(run_bot(level, course, profile, style, self._goes_on))
        except Exception as error:  # raised again in whoever asks for the result
            self.outcome.set_exception(error)

    def _goes_on(self, progress: float) -> bool:
        self.progress = progress
        return self._is_wanted
