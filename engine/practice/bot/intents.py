"""The legs that are worth trying from a place, drawn by chance."""

from typing import NamedTuple

import numpy as np

from engine.jit import Array
from engine.movement.state import PlayerStates
from engine.practice.bot.pilot import INTENT, LONGEST_HOP

# In seconds; a pair is the least and the most.
_STRIDES, _FALLS, _RUN_UPS = (0.1, 0.5), (0.25, 0.8), (0.0, 0.6)
_WIDEST_WEAVE = 1.4
_FORESIGHTS = (0.12, 0.8)

_USUAL_OFFSET = 48.0  # units
_HARDEST_BRAKING = -6.0  # as a gain
_STANDING = 50.0  # units a second


class Style(NamedTuple):
    """How well the bot plays, and what it may do to get through."""

    gain: float = 1.0  # the share of the best gain that its strafes take
    late_ticks: int = 0  # wasted on the ground at each hop
    shortest_strafe: float = 0.2  # seconds; 0 changes sides on every tick, as no hand could
    brakes: bool = False  # may give up gain, to shorten a hop or tighten a turn
    ducks: bool = False
    most_strafes: int = 0  # in a hop; 0 for any number


def draw_intents(
    states: PlayerStates, style: Style, tick: float, chance: np.random.Generator
) -> Array:
    """One for each player. Most are plain: a perfect hop along the route."""
    count = len(states)

    def sometimes(share: float | Array) -> Array:
        return np.asarray(chance.random(count) < share)

    def ticks_within(seconds: tuple[float, float]) -> Array:
        return np.asarray(chance.uniform(*seconds, count) / tick + 1)

    intents, grounded = np.zeros(count, INTENT), states["on_ground"]
    standing = np.hypot(*states["velocity"].T[:2]) < _STANDING
    intents["weave"] = style.shortest_strafe + _WIDEST_WEAVE * chance.random(count) ** 3
    intents["foresight"] = chance.uniform(*_FORESIGHTS, count)
    intents["offset"] = chance.normal(0.0, _USUAL_OFFSET, count) * sometimes(0.6)
    intents["side"] = chance.choice((-1, 1), count) * sometimes(0.3)
    intents["jumps"] = ~sometimes(np.where(standing, 0.5, 0.15))
    runs_up = sometimes(np.where(standing | (states["ground_ticks"] > 0), 0.8, 0.15)) & grounded
    intents["run_ticks"] = np.maximum(ticks_within(_RUN_UPS) * runs_up, style.late_ticks * grounded)
    intents["ground_ticks"] = intents["run_ticks"] * intents["jumps"] + ticks_within(_STRIDES)
    hop = intents["run_ticks"] + LONGEST_HOP / tick
    intents["air_ticks"] = np.where(grounded, hop, ticks_within(_FALLS))
    intents["gain"] = intents["turn_gain"] = style.gain
    intents["most_strafes"] = style.most_strafes
    if style.ducks:
        intents["ducks"] = sometimes(np.where(states["ducked"], 0.6, 0.2))
    if style.brakes:
        intents["gain"] *= np.where(sometimes(0.15), chance.random(count), 1.0)
        loss = (1.0 - _HARDEST_BRAKING) * chance.random(count) ** 2
        intents["turn_gain"] -= loss * sometimes(0.3)
    return intents
