"""What the coach knows after each tick, of the player or of a ghost. It draws nothing."""

import math
from collections import deque
from typing import NamedTuple

import numpy as np

from engine.jit import Array
from engine.movement.profile import Profile
from engine.movement.state import Context
from engine.movement.strafe_maths import (
    StrafeBands,
    Wish,
    full_wish,
    reasonable_speed,
    strafe_bands,
)
from engine.practice.jumps import Jump, JumpTracker
from engine.practice.ramps import Ramp
from engine.practice.ticks import Tick, is_teleport
from engine.practice.trials import trials_of

GRAPH_SECONDS = 3.0
_RECENT_AIMS = 8
_GLIMPSE_SECONDS = 0.08
_TREND_SECONDS = 0.05  # over which the change of speed is smoothed
_SLOWEST_METERED = 40.0  # below this the velocity has no direction worth showing
_METER_MARGIN, _NARROWEST_METER, _WIDEST_METER = 1.6, 1.5, 60.0


class Meter(NamedTuple):
    """The strafe meter. Angles are degrees between the velocity and the wish."""

    bands: StrafeBands
    way: int  # 1 on a left strafe, -1 on a right one
    aim: float | None  # None with no key held
    speed: float  # after friction
    to_beat: float  # before it
    wish: Wish
    heading: float  # of the velocity
    zone_edges: tuple[float, ...]  # as `Trials` has them; none where the velocity does not snap

    @property
    def reach(self) -> float:
        """How many degrees to either side of the best are worth showing."""
        first, best, last = self.bands
        widest = max(best - first, last - best) * _METER_MARGIN
        return min(max(widest, _NARROWEST_METER), _WIDEST_METER)

    def gains_at(self, angles: Array) -> Array:
        """The change of speed in a tick at each angle, friction and snap zones included."""
        (limit, push), along = self.wish, self.speed * np.cos(np.radians(angles))
        added = np.maximum(np.minimum(limit - along, push), 0.0)
        # As complex numbers, x + yi.
        velocity = self.speed + added * np.exp(1j * np.radians(self.way * angles))
        if self.zone_edges:
            velocity = np.rint(velocity * np.exp(1j * math.radians(self.heading)))
        gains: Array = np.abs(velocity) - self.to_beat
        return gains

    def zones(self) -> Array:
        """The angles at which the gain steps, in order, from one end of the meter to the other."""
        low, high = self.bands.best - self.reach, self.bands.best + self.reach
        edges = (np.array(self.zone_edges) - self.way * self.heading - low) % 90 + low
        steps = *edges, *(edges + 90), self.bands.gain_from, -self.bands.gain_from
        return np.array([low, *sorted(step for step in steps if low < step < high), high])


class Coach:
    """One for each profile."""

    def __init__(self, profile: Profile, *, sees_keys: bool = True) -> None:
        self.profile, self.sees_keys = profile, sees_keys
        self.jump_cue = reasonable_speed(profile)  # above it, the air gains more than the ground
        self.tick: Tick | None = None
        self.time = 0.0
        self.jump: Jump | None = None  # the latest
        self.ramp: Ramp | None = None  # the latest, or this one so far
        self.verdict: Jump | Ramp | None = None  # whichever of those two is newer
        self.verdict_at = 0.0
        self.trend = 0.0  # units a second, each second
        self.turn_rate = 0.0  # degrees a second, to the left
        self.meter: Meter | None = None
        self.aims: deque[float] = deque(maxlen=_RECENT_AIMS)  # as `place_on_meter` gives them
        # A row for each recent tick, the newest last: speed, and 1 if on the ground.
        self.history = np.zeros((min(max(round(GRAPH_SECONDS / profile.tick), 2), 1024), 2))
        self._jump_pressed_at = self._in_air_at = -math.inf
        self._tracker, self._way = JumpTracker(profile, sees_keys=sees_keys), 1
        self._trials = trials_of(profile)
        self._idle_wishes = {context: full_wish(profile, context) for context in Context}

    @property
    def jump_is_lit(self) -> bool:
        """A turn of the wheel lasts one tick, which is too short to see."""
        return self.time - self._jump_pressed_at < _GLIMPSE_SECONDS

    @property
    def is_running(self) -> bool:
        """On the ground and moving, and not merely between two hops."""
        is_moving = self.tick is not None and self.tick.speed > _SLOWEST_METERED
        return is_moving and self.time - self._in_air_at > _GLIMPSE_SECONDS

    @property
    def says_jump(self) -> bool:
        tick = self.tick
        return tick is not None and tick.on_ground and 0 < self.jump_cue <= tick.speed

    def feed(self, tick: Tick) -> None:
        """Take the next tick."""
        before = self.tick
        if before is None or is_teleport(before, tick):
            before, self.history[:] = tick, (tick.speed, 0)
        turn = math.remainder(tick.yaw - before.yaw, 360)
        self.tick, self.time = tick, self.time + tick.dt
        eased = 1 - math.exp(-tick.dt / _TREND_SECONDS)
        self.trend += ((tick.speed - tick.speed_before) / tick.dt - self.trend) * eased
        self.turn_rate += (turn / tick.dt - self.turn_rate) * eased
        if tick.jump or tick.jumped:
            self._jump_pressed_at = self.time
        if not tick.on_ground:
            self._in_air_at = self.time
        self.history[:-1] = self.history[1:]
        self.history[-1] = tick.speed, tick.on_ground
        if jump := self._tracker.feed(tick):
            self.jump, self.verdict, self.verdict_at = jump, jump, self.time
        elif ride := self._tracker.ramps.riding:
            self.ramp, self.verdict, self.verdict_at = ride, ride, self.time
        self.meter = meter = self._measure(tick) if self.sees_keys else None
        if meter is None or meter.aim is None:
            self.aims.clear()
        else:
            self.aims.append(place_on_meter(meter, meter.aim))

    def _measure(self, tick: Tick) -> Meter | None:
        speed, context = tick.speed_after_friction, Context(tick.context)
        if speed < _SLOWEST_METERED or context in (Context.WATER, Context.FLY):
            return None
        wish, aim = self._idle_wishes[context], None
        if tick.wish_limit and tick.wish_push:
            wish, aim = Wish(tick.wish_limit, tick.wish_push), abs(tick.wish_angle)
            if aim > 1:  # running straight ahead, it would flicker from side to side
                self._way = 1 if tick.wish_angle > 0 else -1
        bands = strafe_bands(speed, *wish, to_beat=tick.speed_before)
        edges = self._trials.zone_edges(wish) if context == Context.AIR else ()
        return Meter(bands, self._way, aim, speed, tick.speed_before, wish, tick.heading, edges)


def place_on_meter(meter: Meter, angle: float) -> float:
    """From -1 at the left to 1, with the best at 0. Turning left moves the aim left."""
    return min(max(meter.way * (meter.bands.best - angle) / meter.reach, -1.0), 1.0)
