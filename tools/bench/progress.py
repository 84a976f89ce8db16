"""Listing runs and opening the progress page, for a player of long standing."""

import datetime
import io
import operator
import os
import random
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from unittest import mock

from engine.app.host import Host, Options
from engine.app.menus.pages.progress import ProgressPage
from engine.app.menus.session import Session
from engine.app.startup import start
from engine.jit import prepare_kernels
from engine.practice.jumps import jumps_in
from engine.practice.records import DEMO, record_key, run_path
from engine.practice.results import Result
from engine.practice.runs import BY_PLAYER, write_run
from tools.launch import make_host

RUNS, JUMPS, DAYS = 1000, 100_000, 200
_LONG_SHARE = 0.1


def progress_times() -> dict[str, float]:
    """All the runs are on one course and all the jumps in one profile, which is the worst case."""
    prepare_kernels()  # from the user's cache, while that is still where it was
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, FORESHOCK_HOME=home):
        host = make_host(Options("fs_school", commands=(("run_course", "strafe"),)), io.StringIO())
        session = Session(host, Host)
        start(host)
        host.tick()
        fill_home(host)

        def open_page() -> None:
            page = ProgressPage(session)
            while len(page.rows) < 2 and not page.progress():
                time.sleep(0.001)

        listing, opening = _seconds(lambda: session.run("run_list")), _seconds(open_page)
        host.close()
    return {"run_list_s": listing, "progress_page_s": opening}


def fill_home(host: Host) -> None:
    """With varied copies of the demonstration of the course in play, and of its jumps."""
    referee, log, dice = host.practice.referee, host.practice.progress, random.Random(0)
    course, profile, (_, shown) = referee.course, referee.profile, referee.standings.find(DEMO)
    jumps, today = jumps_in(shown.ticks, profile), datetime.datetime.now()
    for number in range(RUNS):
        skill = number / RUNS * dice.uniform(0.8, 1)
        log.now = partial(operator.sub, today, datetime.timedelta(DAYS * (1 - number / RUNS)))
        run = replace(shown, author=BY_PLAYER, time=shown.time * (1.5 - skill / 2))
        path = run_path(course, profile, f"run{number}")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(write_run(run))
        log.add_attempt(Result.of(run, record_key(course, profile)), profile)
        for jump in dice.choices(jumps, k=JUMPS // RUNS):
            share = 0.5 + skill * dice.uniform(0.3, 0.5)
            jump = jump._replace(sync=share, gain=share**2, distance=200 + 80 * share)
            jump = jump._replace(losses=(("too_slow", 40 * (1 - share)), ("late", 2.0)))
            kind = "long" if dice.random() < _LONG_SHARE else "hop"
            log.add_jump(jump, kind, course.map, profile, "")
    log.close()


def _seconds(job: Callable[[], object]) -> float:
    """Of the first time, as a player meets it."""
    began = time.perf_counter()
    job()
    return round(time.perf_counter() - began, 3)
