"""What a tick's steering would have done with other keys, or at another angle.

Keys are tried on the mover itself, once each, so no profile's habits are written down here. It
answers with a limit and a push, and the speed at any angle follows from those two.
"""

import functools
import itertools
import math
from typing import NamedTuple

import numpy as np

from engine.collision.trace import NO_BODIES
from engine.collision.world import CollisionWorld, pack_solids
from engine.map.brushes import BRUSH_NODE, NO_BRUSHES, SIDE, Brushes
from engine.map.solids import without_hulls
from engine.movement.mover import ALL, move_player
from engine.movement.profile import Profile
from engine.movement.state import COMMAND, MOVE_REPORT, Context, new_states
from engine.movement.strafe_maths import (
    Wish,
    best_angle,
    best_gain,
    full_wish,
    speed_after,
    squared_gain,
)

_SETTLING_TICKS = 2  # a duck weakens the wish a tick late
_STRONGEST_ZONED_PUSH = 6.0  # a stronger one has snap zones too narrow to aim for
_ZONE_REACH = 40.0  # degrees past the best angle, beyond which no zone is better
_INSIDE = 0.01  # degrees past a zone's edge


class Held(NamedTuple):
    """The keys of a command, named as in COMMAND."""

    forward: float
    side: float
    up: float = 0.0
    jump: bool = False
    crouch: bool = False


class Aim(NamedTuple):
    """The velocity that a tick leaves, and the angle of the wish that did it."""

    speed: float
    heading: float
    angle: float


class Trials:
    """For one profile; see `trials_of`. `way` is 1 for a strafe to the left, -1 to the right."""

    def __init__(self, profile: Profile) -> None:
        self.profile, self.on_ground = profile, full_wish(profile, Context.GROUND)
        self.wish_of = functools.lru_cache(maxsize=256)(self._try_in_air)
        moves = itertools.product((-profile.key_move, 0.0, profile.key_move), repeat=2)
        self._wishes = {self.wish_of(Held(ahead, side)) for ahead, side in moves if ahead or side}
        self.strongest = max(self._wishes, key=squared_gain)
        self._cap = float(profile.record["speed_cap"][0, Context.AIR])
        self._whole = bool(profile["sv_snapvelocity"])
        self.rounds = self._whole or profile["sv_footing"] == "quake2"

    def best_wish(self, speed: float) -> Wish:
        """Of all that the keys can ask for in the air."""
        if len(self._wishes) == 1 or speed > self.strongest.limit:
            return self.strongest
        return max(self._wishes, key=lambda wish: best_gain(speed, *wish))

    def capped(self, speed: float) -> float:
        """Where the profile has a top speed in the air."""
        return speed if self._cap < 0 else min(speed, self._cap)

    def best_aim(self, speed: float, heading: float, way: int, wish: Wish, past: float = 0) -> Aim:
        """The most that this wish can do in the air, from so many degrees `past` its best angle."""
        best = best_angle(speed, *wish) + past
        if not self.rounds:  # then the heading does not matter
            return Aim(self.capped(speed_after(speed, *wish, best)), heading, best)
        most = self._try_angle(speed, heading, way * best, wish)
        for edge in self.zone_edges(wish):
            if (wider := (edge - way * heading - best) % 90 + _INSIDE) < _ZONE_REACH:
                other = self._try_angle(speed, heading, way * (best + wider), wish)
                most = other if other.speed > most.speed else most
        return most

    def zone_edges(self, wish: Wish) -> tuple[float, ...]:
        """The wish's yaws at which its push rounds to another vector. They repeat every 90°."""
        return _edges(wish.push) if self._whole and wish.push <= _STRONGEST_ZONED_PUSH else ()

    def _try_angle(self, speed: float, heading: float, angle: float, wish: Wish) -> Aim:
        x, y = steered(speed, heading, angle, wish)
        if self._whole:
            x, y = round(x), round(y)
        elif self.rounds:  # to Quake II's eighths
            x, y = int(x * 8) / 8, int(y * 8) / 8
        return Aim(self.capped(math.hypot(x, y)), math.degrees(math.atan2(y, x)), abs(angle))

    def _try_in_air(self, keys: Held) -> Wish:
        commands, reports = np.zeros(_SETTLING_TICKS, COMMAND), np.zeros(1, MOVE_REPORT)
        for name, value in keys._asdict().items():
            commands[name] = value
        record = self.profile.record
        move_player(empty_world(), NO_BODIES, record, new_states(), commands, reports, ALL)
        return Wish(*(round(reports[name].item(), 9) for name in ("wish_limit", "wish_push")))


trials_of = functools.lru_cache(maxsize=4)(Trials)


def steered(speed: float, heading: float, angle: float, wish: Wish) -> tuple[float, float]:
    """The horizontal velocity after a tick of wishing at that angle to the left of it."""
    was, aim = math.radians(heading), math.radians(heading + angle)
    added = max(min(wish.push, wish.limit - speed * math.cos(aim - was)), 0.0)
    x, y = speed * math.cos(was), speed * math.sin(was)
    return x + added * math.cos(aim), y + added * math.sin(aim)


@functools.cache
def empty_world() -> CollisionWorld:
    """Nothing to stand on or to run into."""
    nothing = Brushes(np.zeros(0, BRUSH_NODE), np.zeros(0, SIDE), np.array([NO_BRUSHES]))
    return pack_solids(without_hulls(nothing))


@functools.lru_cache(maxsize=16)
def _edges(push: float) -> tuple[float, ...]:
    angles = [math.degrees(math.acos(half / push)) for half in np.arange(0.5, push)]
    return *angles, *(90 - angle for angle in angles)
