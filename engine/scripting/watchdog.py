"""Stops a script that never returns, at no cost to those that do.

A thread wakes a few times a second. If it finds scripts running, it has the main thread note
which of their calls are still on the stack. One that has been there too long gets a trace
function, which raises at its own next step, and so never in the middle of the engine's work.
"""

from __future__ import annotations

import contextlib
import ctypes
import inspect
import itertools
import sys
import threading
import time
import traceback
import weakref
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

from engine.console.console import Console
from engine.scripting.faults import EndlessLoopError, module_of

POLL_SECONDS = 0.25
WAITING_SHARE = 0.25  # of time without the processor: the machine is busy, or the script sleeps
_ENTRY = "engine.scripting."
_SLOW_ONCE = ("engine.jit", "importlib")  # the time in these is not the script's fault


class Watchdog:
    """Watches the main thread whenever `in_callback` is true, and within `watching`."""

    def __init__(self, console: Console, in_callback: Callable[[], bool]) -> None:
        self._timeout = console.variable(
            "script_timeout",
            5.0,
            "seconds that one call of a Python script may take; 0 for no limit",
            minimum=0,
        )
        self._in_callback, self._watching = in_callback, 0
        self._clock = self._looked_at = 0.0  # in seconds that are charged to scripts
        self._began: dict[FrameType, float] = {}  # by that clock, for each call on the stack
        if threading.current_thread() is threading.main_thread():
            threading.Thread(target=_keep_polling, args=[weakref.ref(self)], daemon=True).start()

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        self._watching += 1
        try:
            yield
        finally:
            self._watching -= 1

    def poll(self, worked: float) -> None:
        """On the watchdog's thread, which cannot safely read another's stack."""
        if self._timeout.value and (self._watching or self._in_callback()):
            self._clock += min(max(worked, POLL_SECONDS * WAITING_SHARE), POLL_SECONDS)
            if self not in _due:
                _due.append(self)
                ctypes.pythonapi.Py_AddPendingCall(_ON_MAIN_THREAD, None)

    def look(self) -> None:
        calls = _calls_of_scripts()
        if _is_debugged() or any(module_of(frame).startswith(_SLOW_ONCE) for frame in calls):
            self._clock = self._looked_at
            return
        self._looked_at = self._clock
        lasting = list(itertools.takewhile(self._began.__contains__, calls))
        self._began = dict.fromkeys(calls, self._clock) | {it: self._began[it] for it in lasting}
        for frame in reversed(lasting):
            is_overdue = self._clock - self._began[frame] >= self._timeout.value
            if is_overdue and not module_of(frame).startswith("engine."):
                frame.f_trace, frame.f_trace_opcodes = self._interrupt, True
                sys.settrace(_trace_nothing)
                break

    def _interrupt(self, frame: FrameType, event: str, argument: object) -> Any:
        """Python stops tracing when this raises."""
        self._began = {}
        raise EndlessLoopError(f"still running after {self._timeout.value:g} seconds")


_due: list[Watchdog] = []


def _look_for_each(_: object) -> int:
    while _due:
        _due.pop().look()
    return 0


_ON_MAIN_THREAD = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(_look_for_each)


def _keep_polling(reference: weakref.ref[Watchdog]) -> None:
    """It ends when the game does."""
    while True:
        before = time.process_time()
        time.sleep(POLL_SECONDS)
        if (watchdog := reference()) is None:
            return
        watchdog.poll(time.process_time() - before)
        del watchdog


def _calls_of_scripts() -> list[FrameType]:
    """Outermost first, without the test or the program that called the engine."""
    stack = [frame for frame, _ in traceback.walk_stack(inspect.currentframe())][::-1]
    return list(itertools.dropwhile(lambda it: not module_of(it).startswith(_ENTRY), stack))


def _is_debugged() -> bool:
    monitoring = getattr(sys, "monitoring", None)  # from Python 3.12 on
    is_monitored = monitoring and monitoring.get_tool(monitoring.DEBUGGER_ID)
    return bool(is_monitored) or sys.gettrace() not in (None, _trace_nothing)


def _trace_nothing(frame: FrameType, event: str, argument: object) -> None:
    """A frame's own trace function is called only while there is a global one."""
