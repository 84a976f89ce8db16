"""`foreshock tas` from end to end: open the course, search, prove, keep."""

import sys
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from engine.app.host import Host, Options
from engine.app.startup import start
from engine.console.config import load_settings
from engine.jit import prepare_kernels
from engine.practice.bot.intents import Style
from engine.practice.bot.legs import Track
from engine.practice.bot.planner import Plan, bot_plan
from engine.practice.courses import Course, course_named
from engine.practice.records import keep_run
from engine.practice.runs import Run, time_text
from engine.practice.server.bot_runs import NEEDS_ZONES
from engine.practice.ticks import move_of
from engine.system.errors import UserError
from tools.launch import make_host
from tools.tas.proof import run_in_game
from tools.tas.search import Budget, better_plans

NAME = "tas"  # of the run, and of its author
_BAR_FORMAT = "{desc:<16}{percentage:3.0f}%|{bar}| {elapsed}"


class Result(NamedTuple):
    """What a search came to."""

    bot_time: float | None
    run: Run
    kept: Run  # the same, unless an earlier search did better
    name: str  # that it is kept under
    path: Path


def search_course(options: Options, name: str | None, budget: Budget) -> Result:
    """Search, and keep the run as a ghost. Ctrl-C ends the search early, and loses nothing."""
    host = make_host(options, sys.stdout)
    load_settings(host.console)
    prepare_kernels()
    start(host)
    host.console.run_pending()
    host.console.terminal = None  # what the game says of each run would only be in the way
    course = _course(host, name)
    host.practice.referee.restart(course)  # which may give another profile
    profile = host.server.physics.profile
    track = Track(host.server.running_world().map, course, profile)
    first = bot_plan(track, Style(most_strafes=budget.strafes))
    run = _fastest_proven(host, track, _plans(track, first, budget))
    label = f"{NAME}{budget.strafes or ''}"  # or else a run with no limit would always stand
    path, kept = keep_run(run, course, profile, label, unless=lambda other: other.time <= run.time)
    return Result(first and first.time, run, kept, label, path)


def _course(host: Host, name: str | None) -> Course:
    referee = host.practice.referee
    if not referee.courses:
        raise UserError(NEEDS_ZONES)
    return referee.course if name is None else course_named(name, referee.courses)


def _plans(track: Track, first: Plan | None, budget: Budget) -> list[Plan]:
    """From the slowest to the fastest."""
    plans = [first] if first else []
    with tqdm(total=1.0, file=sys.stderr, bar_format=_BAR_FORMAT) as bar:

        def show(spent: float) -> None:
            bar.set_description_str(f"best {time_text(plans[-1].time) if plans else '-'}", False)
            bar.update(max(spent - bar.n, 0.0))

        try:
            for plan in better_plans(track, first, budget, show):
                plans.append(plan)  # one by one, for the bar and for Ctrl-C
            show(1.0)
        except KeyboardInterrupt:
            bar.write("stopped early", sys.stderr)
    return plans


def _fastest_proven(host: Host, track: Track, plans: list[Plan]) -> Run:
    course = track.course
    for plan in reversed(plans):
        moves = map(move_of, track.retrace(plan.intents)[1])
        if run := run_in_game(host, course.name, moves, NAME):
            return run
    if plans:
        raise UserError(
            f"{course.map}: the runs found on {course.name} fail in the real game, "
            "where a door, a trigger or a monster is in their way"
        )
    raise UserError(
        f"{course.map}: no way through {course.name} was found. The search knows nothing of "
        "lifts, doors or weapons; if it needs none, add checkpoints to show the way"
    )
