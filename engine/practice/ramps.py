"""Cutting a stream of ticks into rides on ramps that are too steep to stand on: surfing.

A ramp shows as a push that neither the keys nor gravity explain, so any stored run will do.
"""

import math
from collections.abc import Container
from typing import NamedTuple

from engine.movement.motion import FLOOR_NORMAL_Z
from engine.movement.profile import Profile
from engine.movement.state import Context
from engine.movement.strafe_maths import Wish
from engine.practice.losses import LEAST_GAIN, MISTAKES, ROUNDED_AWAY
from engine.practice.ticks import Tick
from engine.practice.trials import steered
from engine.values.vec import Vec3

_STEEPEST = 0.1  # of a ramp's normal's z
_SHORTEST_RIDE, _LONGEST_BOUNCE = 0.15, 0.25  # seconds
_SMOOTH = 0.01  # the share of the speed that a good entry may lose


class Ramp(NamedTuple):
    """From the first touch to the last. Speeds are whole, since a ramp trades them for height."""

    began: float  # seconds since the first tick
    seconds: float
    entry_speed: float
    entry_loss: float
    exit_speed: float
    sync: float  # the share of its ticks in which steering gained
    height: float  # of the exit above the entry
    mistake: str  # a name in MISTAKES, if the entry was hard

    @property
    def advice(self) -> str:
        if self.mistake:
            return f"{MISTAKES[self.mistake]}: {self.entry_loss:.0f} u/s"
        return "a smooth entry" if self.entry_loss <= _SMOOTH * self.entry_speed else ""

    def excusing(self, mistakes: Container[str]) -> "Ramp":
        """With the same figures, but no word of those mistakes."""
        return self._replace(mistake="") if self.mistake in mistakes else self


class RampTracker:
    """`ride` is the ramp so far, while the player is on one or may yet bounce back onto it."""

    def __init__(self, profile: Profile) -> None:
        self._gravity = float(profile["sv_gravity"])
        self.ride: Ramp | None = None
        self._push, self._entry_z, self._ticks, self._gaining = Vec3(), 0.0, 0, 0

    @property
    def riding(self) -> Ramp | None:
        """The ride, once it has lasted too long to be a mere bump."""
        return self.ride if self.ride and self.ride.seconds >= _SHORTEST_RIDE else None

    def feed(self, before: Tick, tick: Tick, time: float) -> None:
        """`time` is at the tick's end."""
        is_falling = tick.context == Context.AIR and not (tick.on_ground or before.on_ground)
        push = self._ramps_push(before, tick) if is_falling else None
        if ride := self.ride:
            is_other = push is not None and push.x * self._push.x + push.y * self._push.y < 0
            if is_other or not is_falling or time - ride.began - ride.seconds > _LONGEST_BOUNCE:
                self.ride = None
        self._ticks += 1
        self._gaining += tick.speed_after_acceleration - tick.speed_after_friction > LEAST_GAIN
        if push is None:
            return
        self._push, speed = push, math.hypot(tick.vx, tick.vy, tick.vz)
        if ride := self.ride:
            sync, height = self._gaining / self._ticks, tick.z - self._entry_z
            self.ride = ride._replace(
                seconds=time - ride.began, exit_speed=speed, sync=sync, height=height
            )
        else:
            came_at = math.hypot(speed, push.length)  # the push is at a right angle to what is left
            mistake = "ramp_entry" if came_at - speed > _SMOOTH * came_at else ""
            self.ride = Ramp(time, 0.0, came_at, came_at - speed, speed, 0.0, 0.0, mistake)
            self._entry_z, self._ticks, self._gaining = tick.z, 0, 0

    def _ramps_push(self, before: Tick, tick: Tick) -> Vec3 | None:
        lift = tick.vz - before.vz + self._gravity * tick.dt
        if lift <= ROUNDED_AWAY / 2:
            return None
        wish = Wish(tick.wish_limit, tick.wish_push)
        x, y = steered(tick.speed_after_friction, tick.heading, tick.wish_angle, wish)
        x, y = tick.vx - x, tick.vy - y
        size = math.hypot(x, y, lift)
        is_ramp = size > ROUNDED_AWAY and _STEEPEST < lift / size < FLOOR_NORMAL_Z
        return Vec3(x, y, lift) if is_ramp else None
