"""How much speed a jump could have had, and which change would have recovered it."""

import math
from collections import defaultdict
from typing import NamedTuple

from engine.movement.strafe_maths import Wish, best_angle, best_gain, squared_gain
from engine.practice.ticks import Tick
from engine.practice.trials import Held, Trials

# By the names that are stored, and that lessons are chosen by.
MISTAKES = {
    "no_key": "holding no movement key",
    "forward": "holding forward in the air",
    "back": "holding back in the air",
    "no_strafe": "holding forward without a strafe key",
    "no_forward": "strafing without forward",
    "too_slow": "turning too slowly",
    "too_fast": "turning too fast",
    "against_key": "turning against the key",
    "snap": "aiming short of the best snap zone",
    "jump_held": "holding jump in the air",
    "crouch_held": "holding crouch in the air",
    "walking": "moving at less than a run",
    "weak_keys": "holding keys that push weakly",
    "no_tap": "no forward tap on the hop",
    "tap_aim": "aiming the hop's tap badly",
    "late": "jumping late",
    "hop_limit": "jumping above the hop limit",
    "collision": "running into something",
    "ramp_entry": "hitting the ramp hard",
    "steering": "gaining less than was possible",
}
LEAST_GAIN = 1e-3  # units a second; less is the rounding of a stored run
ROUNDED_AWAY = 1.0  # a whole-number velocity is off by less than this
FAULTLESS = 0.99  # a gain
_NOTABLE = 0.5  # units a second, for a mistake beside the largest
_MOST_LUCK = 3.0  # times the charges; a twin who leads by more has only met better snap zones
_FAR_OFF = 30.0  # degrees; an aim so wrong is nearer to what other keys would give
_SQUARE = 85.0  # degrees; a side key's wish, with the view about along the velocity
_WIDE_LIMIT = 0.25  # of the running speed; under a lower limit the best wish is a side key's
_HAIR = 0.1  # degrees; nobody is blamed for missing a snap zone that is narrower
_LEAST_TURN = 0.01  # degrees in a tick
_LEAST_BEND = 1.0  # degrees; air control leaves less than this unturned
_SIDES = {1: " on left strafes", -1: " on right strafes"}


class Loss(NamedTuple):
    """One mistake in one jump."""

    mistake: str
    cause: str  # in words, which may be more exact than those of MISTAKES
    speed: float  # what it cost by the landing


class Losses:
    """The account of one jump. Speeds are horizontal.

    Each tick's shortfall is charged to a mistake. But the slower gain faster, so the whole cost
    is the lead of a twin who strafes the same way without a fault, and the charges share it out.
    """

    def __init__(self, trials: Trials, heading: float, *, sees_keys: bool = True) -> None:
        self._trials, self._sees_keys = trials, sees_keys
        self._charges: dict[tuple[str, str], float] = defaultdict(float)
        self._lead, self._heading = 0.0, heading  # of the twin
        self._way = 1
        self._gained = self._possible = 0.0  # by steering

    def charge(self, mistake: str, loss: float, cause: str = "") -> None:
        """Blame a mistake for speed that the twin keeps."""
        self._charges[mistake, cause or MISTAKES[mistake]] += loss
        self._lead += loss

    def settle(self) -> tuple[float, list[Loss]]:
        """The gain, and the losses that are worth a mention, the largest first."""
        charges = {key: loss for key, loss in self._charges.items() if loss > 0}
        share = min(self._lead / (sum(charges.values()) or 1.0), _MOST_LUCK)
        losses = [Loss(*key, loss * share) for key, loss in charges.items()]
        losses.sort(key=lambda it: -it.speed)
        cost, possible = sum(it.speed for it in losses), max(self._possible, LEAST_GAIN)
        gain = min(self._gained / possible, 1.0) if possible > LEAST_GAIN else 1.0
        least = max((1 - FAULTLESS) * possible, LEAST_GAIN)
        if cost < least:  # the best snap zone of each tick may only have led the twin to worse ones
            return max(gain, 1 - max(cost - LEAST_GAIN, 0.0) / possible), []
        return gain, losses[:1] + [it for it in losses[1:] if it.speed >= max(least, _NOTABLE)]

    def judge_hop(self, tick: Tick) -> None:
        """Take in the tick that hops, where that steers on the ground."""
        speed, did = tick.speed_after_friction, tick.speed_after_acceleration
        twin = speed + self._lead * speed / (tick.speed_before or 1.0)
        most = best_gain(speed, *self._trials.on_ground)
        mistake = "tap_aim" if tick.forward > 0 else "no_tap"
        self.charge(mistake if self._sees_keys else "steering", speed + most - did)
        self._lead = twin + best_gain(twin, *self._trials.on_ground) - did
        self._gained, self._possible = did - speed, most

    def judge_air(self, tick: Tick, turn: float) -> tuple[float, float]:
        """What steering gained, and the most that it could. `turn` is the view's, to the left."""
        trials, speed, did = self._trials, tick.speed_after_friction, tick.speed_after_acceleration
        could, bump = did, did - tick.speed
        if self._bends(tick):
            self._heading = tick.heading
        else:
            did -= bump if trials.rounds and abs(bump) <= ROUNDED_AWAY else 0.0
            twin = max(speed + self._lead, 0.0)
            could, wish = self._judge_steering(tick, turn, did)
            ahead = trials.best_aim(twin, self._heading, self._way, wish or trials.best_wish(twin))
            self._lead, self._heading = ahead.speed - did, ahead.heading
        if bump > ROUNDED_AWAY:
            self.charge("collision", bump)
        self._gained += did - speed
        self._possible += could - speed
        return did - speed, could - speed

    def _bends(self, tick: Tick) -> bool:
        """Whether air control turned the velocity. It turns harder than a strafe, for no loss."""
        if tick.side or not (tick.forward and self._trials.profile["sv_aircontrol"]):
            return False
        return _LEAST_BEND < abs(tick.wish_angle) < 90

    def _judge_steering(self, tick: Tick, turn: float, did: float) -> tuple[float, Wish | None]:
        """Charge the aim up to the best of these keys, and the keys from there.

        Gives the speed that could have been, and the wish of the keys if they had to be those.
        """
        trials, speed = self._trials, tick.speed_after_friction
        own, best = Wish(tick.wish_limit, tick.wish_push), trials.best_wish(speed)
        keys = Held(tick.forward, tick.side, tick.up, tick.jump, tick.crouch)
        if not own.limit:
            reached, fault = did, "no_key" if self._sees_keys else "steering"
        else:
            self._way = 1 if tick.wish_angle > 0 else -1
            if abs(tick.wish_angle) > 90:
                own = trials.wish_of(keys)  # braking may have a push of its own
            reached, _, peak = trials.best_aim(speed, tick.heading, self._way, own)
            if trials.zone_edges(own) and did < reached:  # the best may be a sliver of a zone
                reached = max(
                    did, trials.best_aim(speed, tick.heading, self._way, own, _HAIR).speed
                )
            if abs(reached - did) > LEAST_GAIN:
                mistake, side = self._bad_aim(tick, turn, own, peak)
                self.charge(mistake, reached - did, MISTAKES[mistake] + side)
            # A harder push turns tighter, which other keys would give up. And a hop needs jump.
            is_needed = min(own) > min(best) + LEAST_GAIN or tick.jumped
            if is_needed or math.dist(own, best) < LEAST_GAIN:
                return reached, own
            is_weak = best_gain(speed, *own) < best_gain(speed, *best) - LEAST_GAIN
            if not (is_weak and (fault := self._weakness(keys, best))):
                return reached, own
        could = trials.best_aim(speed, tick.heading, self._way, best).speed
        self.charge(fault, could - reached)
        return could, None

    def _weakness(self, keys: Held, best: Wish) -> str:
        """The change of keys that makes the strongest wish. None helps a player who is slowed."""
        trials = self._trials
        full = trials.profile.key_move / (max(abs(keys.forward), abs(keys.side)) or 1.0)
        changes = {
            "": keys,
            "jump_held": keys._replace(jump=False, up=min(keys.up, 0.0)),
            "crouch_held": keys._replace(crouch=False, up=max(keys.up, 0.0)),
            "walking": keys._replace(forward=keys.forward * full, side=keys.side * full),
        }
        gains = {name: squared_gain(trials.wish_of(each)) for name, each in changes.items()}
        is_weak = gains[""] < squared_gain(best) - LEAST_GAIN
        return max(gains, key=gains.__getitem__) or ("weak_keys" if is_weak else "")

    def _bad_aim(self, tick: Tick, turn: float, wish: Wish, peak: float) -> tuple[str, str]:
        """The mistake and its side. Far off, other keys would have mended it with the same view."""
        speed, aim, side = tick.speed_after_friction, abs(tick.wish_angle), _SIDES[self._way]
        best = best_angle(speed, *wish)
        wants_forward = wish.limit > _WIDE_LIMIT * self._trials.on_ground.limit
        if wants_forward and not tick.forward and aim > max(min(best + _FAR_OFF, _SQUARE), best):
            return "no_forward", ""
        if aim > peak:
            return (
                ("back", "") if tick.forward < 0 and aim > best + _FAR_OFF else ("too_fast", side)
            )
        if tick.forward > 0 and aim < max(best - _FAR_OFF, best / 2):
            if not wants_forward:
                return "forward", ""
            if not tick.side:
                return "no_strafe", ""
        if tick.speed_after_acceleration - speed > LEAST_GAIN:
            return ("snap", "") if peak > best else ("too_slow", side)
        return ("against_key" if turn * self._way < -_LEAST_TURN else "too_slow"), side
