"""The player's progress over days: as text, as JSON's kinds of data, and as a sheet of plots."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.formats.search_path import SearchPath
from engine.practice.lessons import SCHOOL
from engine.practice.losses import MISTAKES
from engine.practice.progress.log import ProgressLog
from engine.practice.progress.summary import OF_LATE, CourseProgress, Days, Summary
from engine.practice.runs import time_text
from engine.system.errors import UserError

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_DAYS, _MOST_HABITS, _MOST_PLOTTED = 14, 3, 6  # the JSON has them all
_COLOURS = ("#5fd7ff", "#ffc24d")


def read_progress(profile: str) -> Summary:
    """With no `profile`, in the one that was played last."""
    log = ProgressLog()
    try:
        summary = log.summary(profile).result()
    finally:
        log.close()
    if summary is None:
        raise UserError("nothing has been logged yet: play first, or name a run to analyse")
    if summary.profile not in summary.profiles:
        raise UserError(f"nothing is logged in {profile}, only in {', '.join(summary.profiles)}")
    return summary


def facts(summary: Summary) -> dict[str, object]:
    def dated(days: Days) -> dict[str, float]:
        return {str(day): value for day, value in days.items()}

    lesson = summary.lesson(SearchPath())
    return {
        "physics": summary.profile,
        "profiles": summary.profiles,
        "jumps": summary.jumps,
        "sync": dated(summary.sync),
        "gain": dated(summary.gain),
        "longest": dated(summary.longest),
        "long_jumps": [it._asdict() | {"day": str(it.day)} for it in summary.long_jumps],
        "habits": [{"mistake": name, "cost": cost} for name, cost in summary.habits],
        "lesson": lesson and lesson._asdict(),
        "courses": [it._asdict() | {"times": dated(it.times)} for it in summary.courses],
    }


def report(summary: Summary) -> list[str]:
    others = ", ".join(it for it in summary.profiles if it != summary.profile)
    lines = [f"{_headline(summary)}{f' (--physics takes {others} too)' * bool(others)}", ""]
    if days := sorted({*summary.sync, *summary.longest})[-_MOST_DAYS:]:
        columns = (summary.sync, ".0%"), (summary.gain, ".0%"), (summary.longest, ".1f")
        lines.append(f"{'day':10}{'sync':>11}{'gain':>11}{'long jump':>11}")
        for day in days:
            cells = (format(of[day], form) if day in of else "-" for of, form in columns)
            lines.append(str(day) + "".join(cell.rjust(11) for cell in cells))
        lines.append("")
    if summary.courses:
        width = max(len(_label(it)) for it in summary.courses)
        lines.append(f"{'course':{width}}  tries  finished     first    latest      best")
        for it in summary.courses:
            times = list(it.times.values())
            marks = map(time_text, (times[0], times[-1], min(times))) if times else "---"
            shown = "".join(mark.rjust(10) for mark in marks)
            lines.append(f"{_label(it):{width}}{it.tries:7}{it.finishes:10}{shown}")
        lines.append("")
    if summary.long_jumps:
        lines.append("long jump  prespeed  strafes  sync  day")
        for day, distance, prespeed, strafes, sync in summary.long_jumps:
            lines.append(f"{distance:9.1f}{prespeed:10.0f}{strafes:9}{sync:6.0%}  {day}")
        lines.append("")
    return [*lines, *_advice(summary), ""]


def sheet(summary: Summary) -> Figure:
    """Sync and gain beside the long jumps, then the times of the latest courses."""
    from matplotlib.figure import Figure

    courses = [it for it in summary.courses if it.times][:_MOST_PLOTTED]
    rows = 1 + (len(courses) + 1) // 2
    figure = Figure(figsize=(11, 1.2 + 2.5 * rows), layout="constrained")
    figure.suptitle("\n".join([_headline(summary), *_advice(summary, 1)]), x=0.01, ha="left")
    technique, longest, *others = (
        figure.add_subplot(rows, 2, n + 1) for n in range(2 + len(courses))
    )
    for name, colour in zip(("sync", "gain"), _COLOURS, strict=True):
        shares = {day: 100 * it for day, it in getattr(summary, name).items()}
        _draw_days(technique, "Sync and gain", "%", shares, colour, name)
    technique.legend(ncols=2)
    _draw_days(longest, "Each day's longest jump", "units", summary.longest)
    for axes, course in zip(others, courses, strict=True):
        _draw_days(axes, _label(course), "each day's best, s", course.times)
    return figure


def _draw_days(
    axes: Axes, title: str, unit: str, days: Days, colour: str = _COLOURS[0], label: str = ""
) -> None:
    from matplotlib import dates, ticker

    numbers = dates.date2num(list(days))  # type: ignore[no-untyped-call]
    axes.plot(numbers, list(days.values()), "o-", color=colour, markersize=3, label=label)
    axes.set(title=title, ylabel=unit)
    if days:
        axes.set_xlim(numbers[0] - 1, numbers[-1] + 1)
        axes.xaxis.set_major_locator(ticker.MaxNLocator(4, integer=True))
        axes.xaxis.set_major_formatter(dates.DateFormatter("%Y-%m-%d"))  # type: ignore[no-untyped-call]
    else:
        axes.set(title=f"{title}: nothing yet", xticks=[], yticks=[])


def _headline(summary: Summary) -> str:
    tries = sum(it.tries for it in summary.courses)
    return f"Progress in {summary.profile}: {tries:,} attempts, {summary.jumps:,} jumps at speed"


def _label(course: CourseProgress) -> str:
    return f"{course.map}/{course.course}" + f" ({course.division})" * bool(course.division)


def _advice(summary: Summary, most: int = _MOST_HABITS) -> list[str]:
    if not summary.habits:
        return []
    costs = (f"{MISTAKES[name]} ({cost:.1f} u/s a jump)" for name, cost in summary.habits[:most])
    lines = [f"Costliest in the last {min(summary.jumps, OF_LATE)} jumps: {', '.join(costs)}"]
    if lesson := summary.lesson(SearchPath()):
        physics = f" --physics {summary.physics}" * (lesson.map == SCHOOL)  # others have their own
        command = f"foreshock {lesson.map}{physics} +run_course {lesson.course}"
        lines.append(f"The lesson for it is {lesson.title}: {command}")
    return lines
