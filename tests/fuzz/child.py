"""Runs cases in a process of its own, whose kernels check every index. `campaign` starts it."""

import contextlib
import faulthandler
import gc
import io
import json
import logging
import random
import resource
import signal
import sys
import time
import traceback
import warnings
from pathlib import Path

from numba.core import event

from engine.server.space import MAX_ENTITIES, link
from engine.system.errors import UserError, log
from tests.fuzz.cases import Cases
from tools import simulation
from tools.offscreen import windowless_context

ADDRESS_SPACE = 6 << 30
MOST_GROWTH_KB = 400_000  # of the peak memory, in one case
CASE_CPU_SECONDS = 20
CASE_WALL_SECONDS = 150  # a kernel hears no signal, so a watchdog ends the whole process


class Hang(BaseException):
    """Not an Exception, which the game would contain as a script's."""


class NotWhileCompiling(event.Listener):
    def on_start(self, _):
        _stop_timers()

    def on_end(self, _):
        _start_timers()


def main(folder, plan):
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
    signal.signal(signal.SIGPROF, _raise_hang)
    log.addHandler(logging.NullHandler())
    event.register("numba:compile", NotWhileCompiling())
    simulation.prepare_kernels = lambda: None  # only those that a case calls are worth the wait
    report = sys.stdout
    with windowless_context() as ctx, contextlib.redirect_stdout(io.StringIO()):
        cases = Cases(ctx, folder)
        _prove_that_indices_are_checked(cases, folder)
        gc.freeze()  # or each level would begin by collecting through numba's compiler
        warnings.simplefilter("error", RuntimeWarning)
        for kind, seeds in plan.items():
            for seed in seeds:
                began = time.process_time()
                outcome, detail = _attempt(cases, kind, seed)
                line = kind, seed, outcome, detail, time.process_time() - began
                print(json.dumps(line), file=report, flush=True)
                if outcome == "fault":
                    cases.new_rig()


def _attempt(cases, kind, seed):
    peak = _peak_kilobytes()
    _start_timers()
    try:
        getattr(cases, f"fuzz_{kind}")(random.Random(f"{kind} {seed}"))
        outcome = "used", ""
    except UserError as error:
        outcome = "refused", str(error)
    except (Exception, Hang):
        return "fault", traceback.format_exc(limit=-8)
    finally:
        _stop_timers()
    if errors := cases.rig.host.server.script_errors:
        return "fault", errors[0]
    if _peak_kilobytes() > peak + MOST_GROWTH_KB:
        return "fault", f"it took {(_peak_kilobytes() - peak) // 1000} MB"
    return outcome


def _prove_that_indices_are_checked(cases, folder):
    cases.rig.open(folder / "arena.bsp")
    try:
        link(cases.rig.host.server.world.space, MAX_ENTITIES)
    except IndexError:
        return
    sys.exit("the kernels do not check their indices")


def _start_timers():
    faulthandler.dump_traceback_later(CASE_WALL_SECONDS, exit=True)
    signal.setitimer(signal.ITIMER_PROF, CASE_CPU_SECONDS)


def _stop_timers():
    faulthandler.cancel_dump_traceback_later()
    signal.setitimer(signal.ITIMER_PROF, 0)


def _peak_kilobytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _raise_hang(*_):
    raise Hang


if __name__ == "__main__":
    main(Path(sys.argv[1]), json.load(sys.stdin))
