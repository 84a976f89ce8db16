"""Cutting a stream of ticks into jumps, with the figures that players judge one by."""

import math
from collections import defaultdict
from collections.abc import Container
from typing import NamedTuple

from engine.jit import Array
from engine.movement.profile import Profile
from engine.movement.state import PLAYER_MAXS, PLAYER_MINS, Context
from engine.practice.losses import FAULTLESS, LEAST_GAIN, MISTAKES, ROUNDED_AWAY, Losses
from engine.practice.ramps import RampTracker
from engine.practice.ticks import Tick, is_teleport, ticks_in
from engine.practice.trials import trials_of
from engine.values.vec import Vec3

BOX_WIDTH = PLAYER_MAXS[0] - PLAYER_MINS[0]
_LONGEST_HOP_DELAY = 0.25  # seconds on the ground; after more, a jump is from a run
_MOST_TRACED = 1024  # ticks of one jump
_MEASURING_ERROR = 6.0  # of a speed in a demo
STAND_IN = "demo"  # the name of a profile that is used where the real one is not known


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
    loss: float  # the speed that it had cost by the landing
    trace: tuple[tuple[int, float], ...]  # each air tick's strafe (1 left, -1 right) and gain
    mistake: str = ""  # the cause's name in MISTAKES
    losses: tuple[tuple[str, float], ...] = ()  # every mistake and its cost, the largest first
    unknown: tuple[str, ...] = ()  # the figures that a demo cannot tell

    @property
    def advice(self) -> str:
        """Such as "turning too slowly on left strafes: 14 u/s"."""
        if self.cause:
            return f"{self.cause}: {max(round(self.loss), 1)} u/s"
        return "" if self.unknown or self.gain < FAULTLESS else "nothing was lost"

    @property
    def hop(self) -> str:
        if self.late is None:
            return "from a run"
        return f"{_ticks_text(self.late)} late" if self.late else "perfect"

    def excusing(self, mistakes: Container[str]) -> "Jump":
        """With the same figures, but no word of those mistakes."""
        jump = self._replace(losses=tuple(it for it in self.losses if it[0] not in mistakes))
        if self.mistake not in mistakes:
            return jump
        mistake, loss = jump.losses[0] if jump.losses else ("", 0.0)
        return jump._replace(mistake=mistake, cause=MISTAKES.get(mistake, ""), loss=loss)


class _Flight:
    """A jump that has not landed yet."""

    def __init__(
        self, before: Tick, tick: Tick, began: float, losses: Losses, *, is_hop: bool
    ) -> None:
        self.take_off, self.top, self.began, self.losses = before.origin, before.z, began, losses
        # Where a hop pays friction, the tick that jumps is still one on the ground.
        in_air = tick.context == Context.AIR
        self.prespeed = tick.speed_before if in_air else tick.speed_after_acceleration
        self.late = tick.ground_ticks if is_hop else None
        self.trace: list[tuple[int, float]] = []
        if is_hop and not in_air:
            losses.judge_hop(tick)
        self.air_ticks = self.gaining_ticks = self.strafes = self.way = 0
        self.to_ramp: Jump | None = None  # the verdict, if the ramp that it has met is ridden

    def fly(self, tick: Tick, turn: float) -> None:
        gained, most = self.losses.judge_air(tick, turn)
        gains = gained > LEAST_GAIN
        self.air_ticks, self.gaining_ticks = self.air_ticks + 1, self.gaining_ticks + gains
        way = _sign(-tick.side) or _sign(tick.wish_angle * gains * tick.wish_limit)
        self.strafes += way not in (0, self.way)
        self.way = way or self.way
        if len(self.trace) < _MOST_TRACED:
            self.trace.append((way, gained / most if most > LEAST_GAIN else 0.0))

    def land(self, tick: Tick, time: float, unknown: tuple[str, ...] = ()) -> Jump:
        gain, losses = self.losses.settle()
        if unknown:
            losses = [it for it in losses if it.speed > _MEASURING_ERROR and "gain" not in unknown]
        mistake, cause, loss = losses[0] if losses else ("", "", 0.0)
        by_name: dict[str, float] = defaultdict(float)
        for each in losses:
            by_name[each.mistake] += each.speed
        return Jump(
            began=self.began,
            seconds=time - self.began,
            prespeed=self.prespeed,
            landing_speed=tick.speed,
            distance=math.dist(self.take_off[:2], (tick.x, tick.y)) + BOX_WIDTH,
            height=self.top - self.take_off.z,
            strafes=self.strafes,
            sync=self.gaining_ticks / max(self.air_ticks, 1),
            gain=gain,
            late=self.late,
            cause=cause,
            loss=loss,
            trace=tuple(self.trace),
            mistake=mistake,
            losses=tuple(sorted(by_name.items(), key=lambda item: -item[1])),
            unknown=unknown,
        )


class JumpTracker:
    """Water, flying and teleporters end a jump without a verdict. A ride on a ramp lands it.

    Without `sees_keys`, as in a demo, it does not say what was wrong with the steering, and
    cannot tell a ramp's push from a strafe's.
    """

    def __init__(self, profile: Profile, *, sees_keys: bool = True) -> None:
        self._profile, self._sees_keys = profile, sees_keys
        self._unknown: tuple[str, ...] = () if sees_keys else ("strafes", "sync", "trace")
        if profile.name == STAND_IN and not sees_keys:
            self._unknown += ("gain",)
        self.ramps = RampTracker(profile)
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
        if self._sees_keys:
            self.ramps.feed(before, tick, self._time)
        ended = None
        if not before.on_ground and (tick.jumped or tick.context != Context.AIR):
            ended = self._land(before, began)  # the ground was found as this tick began
        if tick.jumped:
            self._flight = self._take_off(before, tick, began)
        if flight := self._flight:
            if self.ramps.riding:
                self._flight = None
                return flight.to_ramp
            if self.ramps.ride and self.ramps.ride.began == self._time:
                flight.to_ramp = flight.land(before, began)
            flight.top = max(flight.top, tick.z)
            if tick.context == Context.AIR:
                flight.fly(tick, math.remainder(tick.yaw - before.yaw, 360))
        if tick.on_ground and (tick.jumped or not before.on_ground):
            return self._land(tick, self._time) or ended
        return ended

    def _take_off(self, before: Tick, tick: Tick, began: float) -> _Flight:
        profile, is_hop = self._profile, began - self._landed_at <= _LONGEST_HOP_DELAY
        losses = Losses(trials_of(profile), tick.heading, sees_keys=self._sees_keys)
        limit = float(profile["sv_hoplimit"]) * float(profile["sv_maxspeed"])
        if limit >= 0 and tick.speed_before < before.speed - ROUNDED_AWAY:
            losses.charge("hop_limit", min(limit, before.speed) - tick.speed_before)
        elif is_hop and tick.ground_ticks:
            on_time = self._landing_speed
            if 0 <= limit < on_time:  # waiting for the speed to fall under it may be the best
                on_time = limit * float(profile["sv_hopcut"])
            cause = f"jumping {_ticks_text(tick.ground_ticks)} late"
            losses.charge("late", max(on_time - before.speed, 0.0), cause)
        return _Flight(before, tick, began, losses, is_hop=is_hop)

    def _land(self, tick: Tick, time: float) -> Jump | None:
        flight, self._flight = self._flight, None
        self._landed_at, self._landing_speed = time, tick.speed
        return flight.land(tick, time, self._unknown) if flight else None


def jumps_in(ticks: Array, profile: Profile, *, sees_keys: bool = True) -> list[Jump]:
    """The jumps that land within these TICK records."""
    return list(filter(None, map(JumpTracker(profile, sees_keys=sees_keys).feed, ticks_in(ticks))))


def _standing_before(tick: Tick) -> Tick:
    """A stand-in for the tick before one that has none."""
    x, y, z = tick.origin - Vec3(tick.vx, tick.vy, tick.vz) * tick.dt
    return tick._replace(x=x, y=y, z=z, vx=tick.speed_before, vy=0.0, on_ground=True)


def _ticks_text(count: int) -> str:
    return f"{count} tick{'s' * (count != 1)}"


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)
