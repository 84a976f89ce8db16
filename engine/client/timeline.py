"""Keys and turns wait here for the tick in which they happened.

A frame hears of all that the hands did since the last, and then runs several ticks, or none.
Were it all given to the first, a steady sweep would be a jerk and a rest at 60 frames a second.
"""

import itertools
import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

Turn = tuple[float, float]  # degrees of pitch and yaw
Stamp = float | None  # seconds on the window system's clock, where it tells

_LONGEST_REPORT = 0.02  # seconds; after a longer silence the mouse was at rest


@dataclass(slots=True)
class _Event:
    stamp: Stamp
    action: Callable[[], object] | None = None  # or else it is a turn
    turn: Turn = (0.0, 0.0)  # what is left of it
    begins: float = 0.0
    ends: float = 0.0


class Timeline:
    """Add a frame's events, call `end_frame`, and then `play` before each of its ticks."""

    def __init__(self) -> None:
        self._heard: list[_Event] = []  # in this frame
        self._waiting: deque[_Event] = deque()  # in order, and none overlaps the next
        self._now = 0.0  # the sum of all frames
        self._offset = math.inf  # from a stamp to that clock
        self._reported_at = -math.inf

    def add_action(self, action: Callable[[], object], stamp: Stamp = None) -> None:
        self._heard.append(_Event(stamp, action))

    def add_turn(self, turn: Turn, stamp: Stamp = None) -> None:
        """One report of the mouse."""
        self._heard.append(_Event(stamp, turn=turn))

    def turns_ahead(self) -> Iterator[Turn]:
        """Those that have not been played."""
        return (event.turn for event in itertools.chain(self._waiting, self._heard))

    def end_frame(self, seconds: float) -> None:
        """What has been added happened within so many seconds, which end now."""
        began, self._now = self._now, self._now + seconds
        heard, self._heard = self._heard, []
        if any(event.stamp is not None for event in heard):
            self._place_by_stamps(heard, began)
        else:
            _place_evenly(heard, began, seconds)
        for event in heard:
            if event.action is None:
                # A report lasts until the next is due, or a 125 Hz mouse would give
                # some ticks twice as much as others.
                interval = min(event.begins - self._reported_at, _LONGEST_REPORT)
                event.ends = max(event.ends, event.begins + interval)
                self._reported_at = event.begins
            if self._waiting:  # so a shot goes where the crosshair was at the click
                self._waiting[-1].ends = min(self._waiting[-1].ends, event.begins)
            self._waiting.append(event)

    def play(self, turn: Callable[[float, float], object], ago: float = -math.inf) -> None:
        """Do what had happened so many seconds before the frame's end; by default, all."""
        if self._heard:  # there are ticks but no frames
            self.end_frame(0.0)
        moment, waiting = self._now - ago, self._waiting
        while waiting and waiting[0].ends <= moment:
            event = waiting.popleft()
            if event.action:
                event.action()
            else:
                turn(*event.turn)
        if waiting and (event := waiting[0]).begins < moment:
            share, (pitch, yaw) = (moment - event.begins) / (event.ends - event.begins), event.turn
            turn(pitch * share, yaw * share)
            event.begins, event.turn = moment, (pitch * (1 - share), yaw * (1 - share))

    def _place_by_stamps(self, heard: list[_Event], began: float) -> None:
        """The stamps' clock may start anywhere, drift or jump: it is moved to fit in the frame."""
        stamps = [event.stamp for event in heard if event.stamp is not None]
        self._offset = min(max(self._offset, began - min(stamps)), self._now - max(stamps))
        stamp = stamps[0]
        for event in heard:
            stamp = stamp if event.stamp is None else event.stamp
            event.begins = event.ends = max(stamp + self._offset, began)
        heard.sort(key=lambda event: event.begins)


def _place_evenly(heard: list[_Event], began: float, seconds: float) -> None:
    """A moving mouse reports steadily, so a key's place among the reports tells its time."""
    reports = sum(event.action is None for event in heard)
    for event in heard:
        step = 0.0 if reports and event.action else seconds / (reports or len(heard))
        event.begins, event.ends = began, began if event.action else began + step
        began += step
