"""The way that a run went, and how far behind it another runner is."""

import math

import numpy as np

from engine.jit import Array
from engine.practice.ticks import Tick
from engine.values.vec import Vec3

_LOOK_BACK, _LOOK_AHEAD = 48, 96  # ticks round the last match in which the next is sought
_HEIGHT_WEIGHT = 0.25  # two runners side by side are seldom at the same point of their hops
_LOST = 256.0
_MOST_SEARCHED = 1024


class Trajectory:
    """Times are on the run's clock, so its lead-in is before 0."""

    def __init__(self, ticks: Array, lead_in: float) -> None:
        self.ticks = ticks
        self.times: Array = np.cumsum(ticks["dt"]) - lead_in  # of each tick's end
        self.first, self.last = float(self.times[0]), float(self.times[-1])
        self.origins = np.column_stack([ticks[axis] for axis in "xyz"])
        self._start = self._matched = self.index_at(0.0)

    def index_at(self, time: float) -> int:
        """The tick that is running then."""
        return min(int(self.times.searchsorted(time)), len(self.times) - 1)

    def tick(self, index: int) -> Tick:
        return Tick._make(self.ticks[index].item())

    def rewind(self) -> None:
        """The other runner begins again."""
        self._matched = self._start

    def gap(self, origin: Vec3, clock: float) -> float | None:
        """Seconds since this run passed that place; None if it never came near.

        The search goes on from the last match, so a course may cross itself.
        """
        first = max(self._matched - _LOOK_BACK, self._start)
        index, distance = self._nearest(origin, first, self._matched + _LOOK_AHEAD, 1)
        if distance > _LOST:
            count = len(self.origins)
            index, distance = self._nearest(origin, self._start, count, count // _MOST_SEARCHED + 1)
            if distance > _LOST:
                return None
        self._matched, tick = index, self.tick(index)
        x, y, _ = origin - tick.origin
        along = (x * tick.vx + y * tick.vy) / max(tick.speed**2, 1.0)
        return clock - float(self.times[index]) - min(max(along, -tick.dt), tick.dt)

    def _nearest(self, origin: Vec3, first: int, last: int, step: int) -> tuple[int, float]:
        offsets = self.origins[first:last:step] - origin
        offsets[:, 2] *= _HEIGHT_WEIGHT
        squares = np.einsum("ij,ij->i", offsets, offsets)
        nearest = int(squares.argmin())
        return first + nearest * step, math.sqrt(squares[nearest])
