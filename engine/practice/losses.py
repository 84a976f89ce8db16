"""How much speed a tick in the air could have gained, and why it did not."""

import math
from collections.abc import Iterator

from engine.movement.profile import Profile
from engine.movement.state import Context
from engine.movement.strafe_maths import best_gain, full_wish, strafe_bands
from engine.practice.ticks import Tick

LEAST_GAIN = 1e-6  # units a second; less is rounding
_ROUNDED_AWAY = 1.0  # Quake III's whole-number velocity loses less than this
_FAR_SHORT = 20.0  # degrees; a slow turn is never this far from gaining
_LEAST_TURN = 0.01  # degrees in a tick


class AirLimits:
    """What full keys can do in the air, in one profile."""

    def __init__(self, profile: Profile) -> None:
        record = profile.record[0]
        self._wishes = {full_wish(profile, Context.AIR, side_only=only) for only in (False, True)}
        self._cap = float(record["speed_cap"][Context.AIR])
        self._is_flawed = bool(record["flawed_air_move"])
        self._turns_by_side_key = record["strafe_accelerate"] >= 0
        self._wants_side_key = record["air_limit"] >= 0

    def most_gain(self, speed: float) -> float:
        """In one tick, by any keys at any angle."""
        most = max(best_gain(speed, *wish) for wish in self._wishes)
        return most if self._cap < 0 else max(min(most, self._cap - speed), 0.0)

    def losses(self, tick: Tick, turn: float, most: float) -> Iterator[tuple[str, float]]:
        """Each cause, with the speed that it cost. `turn` is the view's, positive to the left."""
        speed = tick.speed_after_friction
        gained = tick.speed_after_acceleration - speed
        if (bump := tick.speed_after_acceleration - tick.speed) > _ROUNDED_AWAY:
            yield "running into something", bump
        if not tick.wish_limit:
            yield "holding no movement key", most
            return
        by_keys = min(best_gain(speed, tick.wish_limit, tick.wish_push), most)
        if by_keys < most:
            yield self._weak_keys(tick), most - by_keys
        if gained < by_keys:
            yield self._bad_aim(tick, turn, gained), by_keys - gained

    def _weak_keys(self, tick: Tick) -> str:
        if self._is_flawed and (tick.jump or tick.crouch or tick.up):
            return f"holding {'crouch' if tick.crouch or tick.up < 0 else 'jump'} in the air"
        if self._turns_by_side_key and not tick.forward:
            return "strafing without forward"
        return "moving at less than a run"

    def _bad_aim(self, tick: Tick, turn: float, gained: float) -> str:
        bands = strafe_bands(tick.speed_after_friction, tick.wish_limit, tick.wish_push)
        angle, strafes = abs(tick.wish_angle), "left" if tick.wish_angle > 0 else "right"
        if angle > bands.best:
            if tick.forward < 0 and not tick.side and gained < 0:
                return "holding back in the air"
            return f"turning too fast on {strafes} strafes"
        if tick.forward > 0 and angle < bands.gain_from - _FAR_SHORT:
            if self._wants_side_key:
                return "holding forward in the air"
            if not tick.side:
                return "holding forward without a strafe key"
        if turn * math.copysign(1, tick.wish_angle) < -_LEAST_TURN and gained < LEAST_GAIN:
            return f"turning against the key on {strafes} strafes"
        return f"turning too slowly on {strafes} strafes"
