"""A demo's place in time: which messages are due, and where the view is between two updates."""

from __future__ import annotations

import bisect
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from engine.protocol.codec import Message, Parser
from engine.protocol.entities import remember_baseline
from engine.protocol.level import Baseline
from engine.protocol.messages import Cutscene, Finale, Intermission, Time
from engine.values.vec import ZERO, Vec3

if TYPE_CHECKING:
    from engine.protocol.demo_index import DemoIndex, DemoLevel

# What is played before a leap's target, for its particles, flashes and texts.
_RUN_UP_SECONDS, _RUN_UP_BLOCKS = 3.0, 256
_TIMED = frozenset({Intermission, Finale, Cutscene})  # the client notes when these came


class Playback:
    """Its clock starts at 0 and runs on through changes of level."""

    def __init__(self, demo: DemoIndex) -> None:
        self.demo, self._clock = demo, demo.clock.data  # a memoryview reads far sooner
        self.position, self.duration = 0.0, demo.clock.item(-1)
        self._parser, self._next = Parser(), 0
        self._span = 0.0, 0.0  # of the last update that was due
        self._angles = ZERO, ZERO

    @property
    def finished(self) -> bool:
        return self.position >= self.duration and self._next == len(self._clock)

    @property
    def level(self) -> DemoLevel:
        """The one that is being shown."""
        return self.demo.level_at(self._next - 1)

    @property
    def next_update(self) -> float:
        """The position at which exactly one more update has been shown."""
        return self._update_after(self._span[1])

    @property
    def fraction(self) -> float:
        """How far it is from the update before the last to the last."""
        begins, ends = self._span
        return min((self.position - begins) / (ends - begins), 1.0) if ends > begins else 1.0

    @property
    def angles(self) -> Vec3:
        """Where the recorded player looks."""
        (before, after), fraction = self._angles, self.fraction
        if fraction == 1:
            return after
        turn = Vec3(*((angle + 180) % 360 - 180 for angle in after - before))
        return before + turn * fraction

    def advance_to(self, position: float) -> Iterator[Message]:
        """Move forwards, and give the messages that are due by then."""
        self.position = min(max(position, self.position), self.duration)
        while self._next < len(self._clock):
            if (ends := self._clock[self._next]) > self._span[1]:
                if self.position <= self._span[1] and self._span[1] > 0:
                    return
                angles = self._angles_in(self._next)
                before = self._angles[1] if self._span[1] else angles
                self._span, self._angles = (self._span[1], ends), (before, angles)
            self._next += 1
            yield from self._parser.parse(self.demo.packet(self._next - 1))

    def leap_towards(self, position: float) -> Iterator[Message]:
        """If that is behind or far ahead, go to a little before it, and give what lasts there."""
        clock = self._clock
        if self.position <= position <= self.next_update:
            return
        due = self._update_after(math.nextafter(position, 0.0))
        last = bisect.bisect_right(clock, due) - 1
        level, run_up = self.demo.level_at(last), bisect.bisect_left(clock, due - _RUN_UP_SECONDS)
        start = max(level.first, run_up, last - _RUN_UP_BLOCKS)
        if position >= self.position and start <= self._next:
            return
        self.position = min(position, now := clock[start])
        self._next, self._span, self._angles = start + 1, (now, now), (self._angles_in(start),) * 2
        self._parser = Parser()
        self._parser.protocol = level.info.protocol
        for block, message in level.opening(start):
            if isinstance(message, Baseline):
                remember_baseline(self._parser.baselines, message)
                continue
            if type(message) in _TIMED:
                yield Time(self.demo.server_time(block))
            yield message
        yield from self._parser.parse(self.demo.packet(start))

    def cut(self) -> None:
        """End with the blocks given so far."""
        self._clock = self._clock[: self._next]
        self.position = self.duration = self._span[1]

    def _update_after(self, position: float) -> float:
        index = bisect.bisect_right(self._clock, position)
        return self._clock[min(index, len(self._clock) - 1)]

    def _angles_in(self, block: int) -> Vec3:
        return Vec3(*self.demo.blocks["angles"][block].tolist())
