"""A stored run as something to see: where it is at a moment, its body and its trail."""

import math

import numpy as np

from engine.client.scene import LINE, VISIBLE, lines_between
from engine.jit import Array
from engine.movement.state import PLAYER_MINS
from engine.practice.runs import Run
from engine.practice.ticks import is_teleport, teleports_in
from engine.practice.trajectory import Trajectory
from engine.values.vec import Vec3

MODEL = "progs/player.mdl"
TRAIL_RGB = (90, 220, 255)

_STANDING, _RUNNING, _FRAMES_PER_SECOND = range(12, 17), range(6, 12), 10
_AIRBORNE_PACE = 0.25  # of the running animation
_GLOW = 1.7  # brighter than life, as a ghost should be
_TRAIL_LIFT = PLAYER_MINS[2] + 2
_TRAIL_STEP = 0.025  # seconds in one line


class Ghost(Trajectory):
    """A trajectory with a name, a body and a trail."""

    def __init__(self, name: str, run: Run, other_rules: str = "") -> None:
        super().__init__(run.ticks, run.lead_in)
        self.name, self.run = name, run
        self.other_rules = other_rules  # see `Run.other_rules`
        pace = np.where(run.ticks["on_ground"], 1.0, _AIRBORNE_PACE)
        self._strides = np.cumsum(pace * run.ticks["dt"]) * _FRAMES_PER_SECOND
        self._step = max(round(_TRAIL_STEP / run.ticks["dt"][0]), 1)
        self._lines = self._lay_trail()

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
        is_moving = self.ticks["speed_before"].item(index) > 0 and time < self.last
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

    def _lay_trail(self) -> Array:
        points = self.origins[:: self._step] + Vec3(0.0, 0.0, _TRAIL_LIFT)
        lines = lines_between(np.stack([points[:-1], points[1:]], axis=1), (*TRAIL_RGB, 255))
        for index in teleports_in(self.ticks):
            lines["rgba"][(index - 1) // self._step :][:1, 3] = 0
        return lines
