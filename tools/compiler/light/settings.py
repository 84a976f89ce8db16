"""The worldspawn keys that apply to all light in a map."""

from typing import NamedTuple

import numpy as np

from engine.jit import Array
from tools.compiler.light.keys import Keys

MAX_OVERSAMPLE = 4
MAX_BOUNCES = 4
MAX_DEVIANCE_PARTS = 256
_LEAST_FACTOR = 1e-3  # dividing by less, or raising to its inverse, would overflow a float32


class Dirt(NamedTuple):
    """A light loses `scale * occlusion ** gain` of its strength in a corner."""

    scale: float = 0.0
    gain: float = 1.0

    def left(self, occlusion: Array) -> Array:
        """The share of the light that is left."""
        return np.maximum(1 - self.scale * occlusion**self.gain, 0.0)


class Settings:
    """Worldspawn's keys, with their defaults, kept within bounds that work."""

    def __init__(self, world: Keys) -> None:
        self.world = world
        self.fade = _positive(world, "dist", 1.0)
        self.range = _positive(world, "range", 0.5)
        self.gamma = _positive(world, "gamma", 1.0)
        self.angle_scale = _clamped(world.number("anglescale", "anglesense", default=0.5), 0, 1)
        self.oversample = int(_clamped(world.number("oversample"), 1, MAX_OVERSAMPLE))
        self.dirt_depth = _positive(world, "dirtdepth", 128.0)
        self.dirt_angle = _clamped(world.number("dirtangle", default=88.0), 1, 90)
        self.bounces = int(_clamped(world.number("bounce"), 0, MAX_BOUNCES))
        self.bounce_scale = max(world.number("bouncescale", default=1.0), 0.0)
        self.bounce_tint = _clamped(world.number("bouncecolorscale"), 0, 1)
        self.styles_bounce = world.switch("bouncestyled")
        self.adds_minimum = world.switch("addmin")

    def angle_scale_for(self, light: Keys) -> float:
        """How much the angle at which this light falls matters."""
        scale = light.number("anglescale", "anglesense", default=-1.0)
        return scale if 0 <= scale <= 1 else self.angle_scale

    def dirt_for(self, keys: Keys, switch: str) -> Dirt:
        """The dirt of a light whose key `switch` may overrule worldspawn's `_dirt`."""
        if not keys.switch(switch, default=self.world.switch("dirt", "dirty")):
            return Dirt()
        return Dirt(
            _positive(keys, "dirtscale", _positive(self.world, "dirtscale", 1.0)),
            _positive(keys, "dirtgain", _positive(self.world, "dirtgain", 1.0)),
        )


def _positive(keys: Keys, name: str, default: float) -> float:
    value = keys.number(name)
    return max(value, _LEAST_FACTOR) if value > 0 else default


def _clamped(value: float, low: float, high: float) -> float:
    return float(min(max(value, low), high))
