"""How long things take to start, and how much memory they hold."""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from engine.app.host import Options
from engine.app.playtest import BARE_ROOM
from engine.jit import prepare_kernels
from engine.server.server import HOME_MAP
from engine.system.errors import UserError
from engine.system.launcher import FORESHOCK
from engine.system.paths import cache_folder
from engine.ui.screen import Screen
from tools.bench.world import any_display
from tools.launch import make_host
from tools.offscreen import offscreen_framebuffer, windowless_context

LEVEL_CHANGES, SETTLING_CHANGES = 100, 10
LOADS = 3
_STATM = Path("/proc/self/statm")


def start_seconds(options: Options, *, cold: bool = False) -> float:
    """From launching a new process until its window has shown a frame of the map."""
    # The first tick after a wait comes in a later frame, so by then one has been shown.
    commands = "+host_maxfps", "0", "+wait", "+echo", "shown", "+quit"
    arguments = [*play_command(options), options.map or HOME_MAP, *commands]
    with new_player((1280, 720), cold=cold) as environment:
        times = [_until_shown(arguments, environment) for _ in range(1 if cold else 4)]
    return round(statistics.median(times[-3:]), 2)  # the first of several fills any cache


def play_command(options: Options) -> list[str]:
    """The command line that plays the options' game, without a map."""
    arguments = [*FORESHOCK, "play"]
    for flag, value in (("--basedir", options.basedir), ("--game", options.game)):
        arguments += [flag, str(value)] if value else []
    return arguments + ["--progs"] * options.progs


@contextlib.contextmanager
def new_player(size: tuple[int, int], *, cold: bool = False) -> Iterator[dict[str, str]]:
    """An environment with a display and no settings; and if `cold`, with no compiled kernels."""
    with any_display(size) as display, tempfile.TemporaryDirectory() as empty:
        environment = os.environ | ({"DISPLAY": display} if display else {})
        environment["FORESHOCK_HOME"] = empty  # or it would autosave over the user's game
        environment["FORESHOCK_CACHE"] = "" if cold else str(cache_folder().absolute())
        yield environment


def _until_shown(arguments: list[str], environment: dict[str, str]) -> float:
    began = time.perf_counter()
    with subprocess.Popen(
        arguments, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as game:
        for line in game.stdout or ():
            if line.strip() == b"shown":
                took = time.perf_counter() - began
                game.communicate()
                return took
    raise UserError("the game did not start; run `foreshock play` to see why")


def loading(options: Options) -> dict[str, float]:
    """Going between the map and the hub again and again, to the first frame of each."""
    host, times, held = make_host(options, sys.stderr), [], []
    with windowless_context() as ctx:
        screen = Screen(ctx, host.console, host.content, host.client, host.trainer)
        framebuffer = offscreen_framebuffer(ctx, (1280, 720))
        prepare_kernels()
        for name in (HOME_MAP, options.map or HOME_MAP) * ((LEVEL_CHANGES + SETTLING_CHANGES) // 2):
            began = time.perf_counter()
            host.open_map(name)
            host.tick()
            screen.draw(host.client.scene(1.0, 0.01, 16 / 9), framebuffer, 0.01)
            ctx.finish()
            times.append(time.perf_counter() - began)
            held.append(_resident_megabytes())
    result = {
        "load_s": round(statistics.median(times[1::2]), 3),
        "first_load_s": round(times[1], 3),
    }
    if settled := held[SETTLING_CHANGES - 1]:
        result |= {"memory_mb": round(settled), "memory_growth": round(held[-1] / settled - 1, 3)}
    return result


def load_cost(options: Options, path: Path) -> tuple[float, float]:
    """The CPU seconds and the megabytes that a map takes, to its first frame, over a bare room."""
    host, costs = make_host(options, sys.stderr), []
    with windowless_context() as ctx:
        screen = Screen(ctx, host.console, host.content, host.client, host.trainer)
        framebuffer = offscreen_framebuffer(ctx, (64, 48))
        prepare_kernels()
        for name in (BARE_ROOM, str(path)) * LOADS:
            began = time.process_time()
            host.open_map(name)
            host.tick()
            screen.draw(host.client.scene(1.0, 0.01, 4 / 3), framebuffer, 0.01)
            ctx.finish()
            costs.append((time.process_time() - began, _resident_megabytes()))
    seconds, held = zip(*costs, strict=True)
    return min(seconds[1::2]) - min(seconds[::2]), held[1] - held[0]


def _resident_megabytes() -> float:
    """0 where the system does not say."""
    if not _STATM.exists():
        return 0.0
    return int(_STATM.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
