"""A stored run as something to see: where it is at a moment, its body, its trail, and the gap."""

import math

import numpy as np

from engine.client.scene import LINE, VISIBLE
from engine.jit import Array
from engine.physics.state import PLAYER_MINS
from engine.practice.runs import Run
from engine.practice.ticks import Tick, is_teleport, teleports_in
from engine.vec import Vec3

MODEL = "progs/player.mdl"
TRAIL_RGB = (90, 220, 255)

_STANDING, _RUNNING, _FRAMES_PER_SECOND = range(12, 17), range(6, 12), 10
_AIRBORNE_PACE = 0.25  # of the running animation
_GLOW = 0.9
_TRAIL_LIFT = PLAYER_MINS[2] + 2
_TRAIL_STEP = 0.025  # seconds in one line
_LOOK_BACK, _LOOK_AHEAD = 48, 96  # ticks round the last match in which the next is sought
_HEIGHT_WEIGHT = 0.25  # two runners side by side are seldom at the same point of their hops
_LOST, _MOST_SEARCHED = 256.0, 1024


class Ghost:
    """Times are on the run's clock, so its lead-in is before 0."""

    def __init__(self, name: str, run: Run) -> None:
        self.name, self.run = name, run
        ticks = run.ticks
        self.times: Array = np.cumsum(ticks["dt"]) - run.lead_in  # of each tick's end
        self.first, self.last = float(self.times[0]), float(self.times[-1])
        self._origins = np.column_stack([ticks[axis] for axis in "xyz"])
        pace = np.where(ticks["on_ground"], 1.0, _AIRBORNE_PACE)
        self._strides = np.cumsum(pace * ticks["dt"]) * _FRAMES_PER_SECOND
        self._step = max(round(_TRAIL_STEP / ticks["dt"][0]), 1)
        self._lines = self._lay_trail()
        self._start = self._matched = self.index_at(0.0)

    def index_at(self, time: float) -> int:
        """The tick that is running then."""
        return min(int(self.times.searchsorted(time)), len(self.times) - 1)

    def tick(self, index: int) -> Tick:
        return Tick._make(self.run.ticks[index].item())

    def pose(self, time: float) -> tuple[Vec3, Vec3]:
        """Its origin and view angles."""
        index = self.index_at(time)
        before, tick = self.tick(max(index - 1, 0)), self.tick(index)
        left = min(max((self.times.item(index) - time) / tick.dt, 0.0), 1.0)
        if is_teleport(before, tick):
            left = 0.0
        turn = Vec3(before.pitch - tick.pitch, math.remainder(before.yaw - tick.yaw, 360), 0.0)
        origin = tick.origin + (before.origin - tick.origin) * left
        return origin, Vec3(tick.pitch, tick.yaw, 0.0) + turn * left

    def body(self, time: float, pose: tuple[Vec3, Vec3], model: int, alpha: float) -> Array:
        """Its VISIBLE record."""
        index, (origin, (pitch, yaw, _)) = self.index_at(time), pose
        is_moving = self.run.ticks["speed_before"].item(index) > 0 and time < self.last
        frames = _RUNNING if is_moving else _STANDING
        stride, blend = divmod(self._strides.item(index), 1)
        pair = (frames[(int(stride) + ahead) % len(frames)] for ahead in (1, 0))
        look = blend, 0, alpha, 1, _GLOW, 0
        return np.array([(model, origin, (-pitch / 3, yaw, 0), *pair, *look)], VISIBLE)

    def trail(self, faint: float, bright: float) -> Array:
        """LINE records between two times, in either order, fading towards the first."""
        first, last = sorted(self.index_at(time) // self._step for time in (faint, bright))
        lines = self._lines[first:last].view(np.uint8).copy().view(LINE)
        fade = np.arange(1, len(lines) + 1) / max(len(lines), 1)
        alphas = lines["rgba"][:, 3]
        alphas[:] = alphas * (fade if faint < bright else fade[::-1])
        return lines

    def rewind(self) -> None:
        """The race begins again."""
        self._matched = self._start

    def gap(self, origin: Vec3, clock: float) -> float | None:
        """Seconds since the ghost passed this place; None if it never came near.

        The search goes on from the last match, so a course may cross itself.
        """
        first = max(self._matched - _LOOK_BACK, self._start)
        index, distance = self._nearest(origin, first, self._matched + _LOOK_AHEAD, 1)
        if distance > _LOST:
            count = len(self._origins)
            index, distance = self._nearest(origin, self._start, count, count // _MOST_SEARCHED + 1)
            if distance > _LOST:
                return None
        self._matched, tick = index, self.tick(index)
        x, y, _ = origin - tick.origin
        along = (x * tick.vx + y * tick.vy) / max(tick.speed**2, 1.0)
        return clock - float(self.times[index]) - min(max(along, -tick.dt), tick.dt)

    def _nearest(self, origin: Vec3, first: int, last: int, step: int) -> tuple[int, float]:
        offsets = self._origins[first:last:step] - origin
        offsets[:, 2] *= _HEIGHT_WEIGHT
        squares = np.einsum("ij,ij->i", offsets, offsets)
        nearest = int(squares.argmin())
        return first + nearest * step, math.sqrt(squares[nearest])

    def _lay_trail(self) -> Array:
        points = self._origins[:: self._step] + Vec3(0.0, 0.0, _TRAIL_LIFT)
        lines = np.zeros(len(points) - 1, LINE)
        lines["start"], lines["end"], lines["rgba"] = points[:-1], points[1:], (*TRAIL_RGB, 255)
        for index in teleports_in(self.run.ticks):
            lines["rgba"][(index - 1) // self._step :][:1, 3] = 0
        return lines
