"""The player's figures over days, and the habit that costs them most."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial

from engine.app.menus.page import Outcome, Page, Row
from engine.app.menus.rows import Action, Heading, Note, Picker, Trend, bad_news, percent
from engine.app.menus.session import Session
from engine.practice.losses import MISTAKES
from engine.practice.progress.summary import OF_LATE, CourseProgress, Days, Summary
from engine.practice.runs import time_text
from engine.system.errors import UserError

_LONG_JUMP = "From a run, landing as high as it began, with no help from the level"


class ProgressPage(Page):
    """The log is read on its thread, so the rows may come a few frames late."""

    def __init__(self, session: Session) -> None:
        super().__init__("Progress", self._rows, columns=(0.5, 0.64, 0.82))
        self._session, self._log = session, session.host.practice.progress
        self._summary: Summary | None = None
        self._asked: Future[Summary | None] | None = self._log.summary()

    def progress(self) -> Outcome:
        if self._asked and self._asked.done():
            asked, self._asked = self._asked, None
            self._log.report_troubles()
            try:
                self._summary = asked.result()
            except UserError as error:
                return bad_news("Progress", error)
            self.refresh()
        return None

    def _ask(self, profile: str) -> None:
        self._asked = self._log.summary(profile)

    def _rows(self) -> Iterator[Row]:
        if (summary := self._summary) is None:
            yield Note("Reading..." if self._asked else "Jump, or run a course, and it shows here")
            return
        names, help = {it: it for it in summary.profiles}, "Each profile has figures of its own"
        yield Picker("Physics", names, summary.profile, self._ask, help)
        yield from self._habit(summary)
        yield Heading(f"{summary.jumps:,} jumps at speed", "Days", "Latest", "Best")
        yield _trend("Sync", summary.sync, percent, "The share of ticks in the air that gained")
        yield _trend("Gain", summary.gain, percent, "Speed gained, over the most there was to gain")
        yield _trend("Long jump", summary.longest, "{:.1f}".format, "Each day's longest")
        if summary.long_jumps:
            yield Heading("Long-jump records", "Sync", "Prespeed", "Distance")
        for day, distance, prespeed, strafes, sync in summary.long_jumps:
            label = f"{day}, {strafes} strafe{'s' * (strafes != 1)}"
            yield Row(label, percent(sync), f"{prespeed:.0f}", f"{distance:.1f}", help=_LONG_JUMP)
        if summary.courses:
            yield Heading("Courses", "Tries", "Latest", "Best")
        yield from (self._course(it, summary.physics) for it in summary.courses)

    def _habit(self, summary: Summary) -> Iterator[Row]:
        for mistake, cost in summary.habits[:1]:
            yield Heading(f"Costliest habit of the last {min(summary.jumps, OF_LATE)} jumps")
            yield Note(f"{MISTAKES[mistake].capitalize()}: {cost:.1f} u/s a jump")
            if lesson := summary.lesson(self._session.search_path):
                start = partial(self._session.start_course, *lesson[:2], summary.physics)
                yield Action(f"Take the lesson: {lesson.title}", start, help="Go there now")

    def _course(self, course: CourseProgress, profile: str) -> Row:
        times, label = list(course.times.values()), f"{course.map} {course.course}"
        cells = map(time_text, (times[-1], min(times))) if times else "--"
        help = f"Each day's best; {course.finishes} finished. {course.division.capitalize()}"
        start = partial(self._session.start_course, course.map, course.course, profile)
        return Trend(label, course.times, time_text, str(course.tries), *cells, help=help, do=start)


def _trend(label: str, days: Days, show: Callable[[float], str], help: str) -> Row:
    values = list(days.values())
    cells = map(show, (values[-1], max(values))) if values else "--"
    return Trend(label, days, show, str(len(values)), *cells, help=help)
