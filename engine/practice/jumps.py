"""Cutting a stream of ticks into jumps, with the figures that players judge one by."""

import math
from collections import defaultdict
from typing import NamedTuple

from engine.jit import Array
from engine.movement.profile import Profile
from engine.movement.state import PLAYER_MAXS, PLAYER_MINS, Context
from engine.practice.losses import LEAST_GAIN, AirLimits
from engine.practice.ticks import Tick, is_teleport, ticks_in
from engine.values.vec import Vec3

BOX_WIDTH = PLAYER_MAXS[0] - PLAYER_MINS[0]
_LONGEST_HOP_DELAY = 0.25  # seconds on the ground; after more, a jump is from a run
_WORTH_MENTIONING = 0.5  # units a second
_MOST_TRACED = 1024  # ticks of one jump


class Jump(NamedTuple):
    """From the tick that jumped to the tick that landed. Speeds are horizontal."""

    began: float  # seconds since the first tick
    seconds: float
    prespeed: float
    landing_speed: float
    distance: float
    height: float
    strafes: int  # the first counts, and each change of direction
    sync: float  # the share of air ticks that gained
    gain: float  # speed gained, over the most that could have been
    late: int | None  # ticks wasted on the ground; 0 is a perfect hop, None a jump from a run
    cause: str  # of the largest loss; empty if there was none to speak of
    loss: float
    trace: tuple[tuple[int, float], ...]  # each air tick's strafe (1 left, -1 right) and gain

    @property
    def advice(self) -> str:
        """Such as "turning too slowly on left strafes: 14 u/s"."""
        return f"{self.cause}: {max(round(self.loss), 1)} u/s" if self.cause else "nothing was lost"

    @property
    def hop(self) -> str:
        if self.late is None:
            return "from a run"
        return f"{_ticks_text(self.late)} late" if self.late else "perfect"


class _Flight:
    """A jump that has not landed yet."""

    def __init__(self, before: Tick, tick: Tick, began: float, landing_speed: float | None) -> None:
        self.take_off, self.top, self.began = before.origin, before.z, began
        # Where a hop pays friction, the tick that jumps is still one on the ground.
        in_air = tick.context == Context.AIR
        self.prespeed = tick.speed_before if in_air else tick.speed_after_acceleration
        self.late = None if landing_speed is None else tick.ground_ticks
        self.losses: dict[str, float] = defaultdict(float)
        self.trace: list[tuple[int, float]] = []
        self.gained = self.possible = 0.0
        self.air_ticks = self.gaining_ticks = self.strafes = self.way = 0
        if self.late and landing_speed is not None:
            self.losses[f"jumping {_ticks_text(self.late)} late"] = landing_speed - before.speed

    def fly(self, tick: Tick, turn: float, limits: AirLimits) -> None:
        most = limits.most_gain(tick.speed_after_friction)
        gained = tick.speed_after_acceleration - tick.speed_after_friction
        gains = gained > LEAST_GAIN
        self.gained, self.possible = self.gained + gained, self.possible + most
        self.air_ticks, self.gaining_ticks = self.air_ticks + 1, self.gaining_ticks + gains
        way = _sign(-tick.side) or _sign(tick.wish_angle * gains)
        self.strafes += way not in (0, self.way)
        self.way = way or self.way
        if len(self.trace) < _MOST_TRACED:
            self.trace.append((way, gained / most if most else 0.0))
        for cause, loss in limits.losses(tick, turn, most):
            self.losses[cause] += loss

    def land(self, tick: Tick, time: float) -> Jump:
        cause, loss = max(self.losses.items(), key=lambda item: item[1], default=("", 0.0))
        return Jump(
            began=self.began,
            seconds=time - self.began,
            prespeed=self.prespeed,
            landing_speed=tick.speed,
            distance=math.dist(self.take_off[:2], (tick.x, tick.y)) + BOX_WIDTH,
            height=self.top - self.take_off.z,
            strafes=self.strafes,
            sync=self.gaining_ticks / max(self.air_ticks, 1),
            gain=min(self.gained / self.possible, 1.0) if self.possible else 0.0,
            late=self.late,
            cause=cause if loss >= _WORTH_MENTIONING else "",
            loss=max(loss, 0.0),
            trace=tuple(self.trace),
        )


class JumpTracker:
    """Water, flying and teleporters end a jump without a verdict."""

    def __init__(self, profile: Profile) -> None:
        self._limits = AirLimits(profile)
        self._limits_hops = profile.record["hop_limit"][0] >= 0
        self._flight: _Flight | None = None
        self._previous: Tick | None = None
        self._time, self._landed_at, self._landing_speed = 0.0, -math.inf, 0.0

    def feed(self, tick: Tick) -> Jump | None:
        """Take the next tick, and give the jump that it ends, if it ends one."""
        before, self._previous = self._previous, tick
        began, self._time = self._time, self._time + tick.dt
        is_free = tick.context in (Context.WATER, Context.FLY)
        if is_free or before is None or is_teleport(before, tick):
            self._flight, self._landed_at, before = None, -math.inf, _standing_before(tick)
        ended = None
        if not before.on_ground and (tick.jumped or tick.context != Context.AIR):
            ended = self._land(before, began)  # the ground was found as this tick began
        if tick.jumped:
            is_hop = began - self._landed_at <= _LONGEST_HOP_DELAY
            self._flight = _Flight(before, tick, began, self._landing_speed if is_hop else None)
            if self._limits_hops:
                self._flight.losses["jumping above the hop limit"] = (
                    before.speed - tick.speed_before
                )
        if flight := self._flight:
            flight.top = max(flight.top, tick.z)
            if tick.context == Context.AIR:
                flight.fly(tick, math.remainder(tick.yaw - before.yaw, 360), self._limits)
        if tick.on_ground and (tick.jumped or not before.on_ground):
            return self._land(tick, self._time) or ended
        return ended

    def _land(self, tick: Tick, time: float) -> Jump | None:
        flight, self._flight = self._flight, None
        self._landed_at, self._landing_speed = time, tick.speed
        return flight.land(tick, time) if flight else None


def jumps_in(ticks: Array, profile: Profile) -> list[Jump]:
    """The jumps that land within these TICK records."""
    return list(filter(None, map(JumpTracker(profile).feed, ticks_in(ticks))))


def _standing_before(tick: Tick) -> Tick:
    """A stand-in for the tick before one that has none."""
    x, y, z = tick.origin - Vec3(tick.vx, tick.vy, tick.vz) * tick.dt
    return tick._replace(x=x, y=y, z=z, vx=tick.speed_before, vy=0.0, on_ground=True)


def _ticks_text(count: int) -> str:
    return f"{count} tick{'s' * (count != 1)}"


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)
