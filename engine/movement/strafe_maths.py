"""The best that a player can do in a tick, for the coach and for bots.

`limit` and `push` are a report's `wish_limit` and `wish_push`: a tick adds
`min(push, limit - along)` in the wish direction, where `along` is the speed that way already.
Speeds are horizontal, and are those after friction. Angles are degrees from the velocity.
"""

import math
from typing import NamedTuple

from engine.movement.profile import Profile
from engine.movement.state import Context


class Wish(NamedTuple):
    """What full keys ask for in one tick."""

    limit: float
    push: float


class StrafeBands(NamedTuple):
    """A wish gains speed from one angle to another, to either side of the velocity."""

    gain_from: float
    best: float
    loss_from: float


def speed_after(speed: float, limit: float, push: float, angle: float) -> float:
    """The speed after a tick of wishing at that angle."""
    along = speed * math.cos(math.radians(angle))
    added = max(min(push, limit - along), 0.0)
    return math.sqrt(max(speed * speed + added * (2 * along + added), 0.0))


def best_angle(speed: float, limit: float, push: float) -> float:
    """The smallest angle at which the whole push still counts, or else a right angle."""
    return _angle(max(limit - push, 0.0), speed)


def best_gain(speed: float, limit: float, push: float) -> float:
    """The most speed that a tick can add."""
    return speed_after(speed, limit, push, best_angle(speed, limit, push)) - speed


def strafe_bands(speed: float, limit: float, push: float, to_beat: float = 0.0) -> StrafeBands:
    """On the ground, give the speed before friction as `to_beat`: only more than that is gain.

    If no angle gains, all three are the best one.
    """
    best = best_angle(speed, limit, push)
    to_beat = max(to_beat, speed)
    if speed_after(speed, limit, push, best) <= to_beat:
        return StrafeBands(best, best, best)
    owed = to_beat * to_beat - speed * speed
    # While the limit decides, the squared speed grows by limit² - along²; once the push does,
    # by push * (2 * along + push).
    by_limit = math.sqrt(max(limit * limit - owed, 0.0))
    by_push = (owed - push * push) / (2 * push)
    last = -by_limit if -by_limit >= limit - push else by_push
    return StrafeBands(_angle(by_limit, speed), best, _angle(last, speed))


def full_wish(profile: Profile, context: Context, *, side_only: bool = False) -> Wish:
    """On the ground or in the air, holding forward, or with `side_only` a side key alone."""
    record = profile.record[0]
    speed, rate = float(record["max_speed"][context]), float(record["accelerate"][context])
    if context is not Context.AIR:
        return Wish(speed, rate * speed * profile.tick)
    if side_only and record["strafe_accelerate"] >= 0:
        speed, rate = min(speed, float(record["strafe_limit"])), float(record["strafe_accelerate"])
    limit = min(speed, float(record["air_limit"])) if record["air_limit"] >= 0 else speed
    return Wish(limit, rate * speed * profile.tick)


def ultimate_speed(profile: Profile) -> float:
    """The speed at which friction takes all that the best turn on the ground gives."""
    return _balance(profile, squared_gain(full_wish(profile, Context.GROUND)))


def reasonable_speed(profile: Profile) -> float:
    """The speed above which the air gains more than the ground: the moment to jump."""
    in_air = max(
        squared_gain(full_wish(profile, Context.AIR, side_only=side_only))
        for side_only in (False, True)
    )
    return _balance(profile, squared_gain(full_wish(profile, Context.GROUND)) - in_air)


def squared_gain(wish: Wish) -> float:
    """The most that a tick adds to the square of the speed."""
    push = min(wish.push, wish.limit)
    return push * (2 * wish.limit - push)


def _balance(profile: Profile, gain: float) -> float:
    """The speed at which a tick of ground friction takes that much off the squared speed."""
    if gain <= 0:
        return 0.0
    lost = min(float(profile["sv_friction"]) * profile.tick, 1.0)
    speed = math.sqrt(gain / (lost * (2 - lost))) if lost else math.inf
    cap = float(profile["sv_speedcap"])
    return speed if cap < 0 else min(speed, cap)


def _angle(along: float, speed: float) -> float:
    """The angle of a wish along which the speed is `along`, or the nearest there is."""
    if abs(along) >= speed:
        return 0.0 if along >= 0 else 180.0
    return math.degrees(math.acos(along / speed))
