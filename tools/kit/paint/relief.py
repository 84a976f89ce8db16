"""A picture in the making: colour over a carved surface, lit from the top left."""

from typing import Self

import numpy as np
from numpy.typing import NDArray

from assets.palette import Indices, Ramp, quantise
from engine.formats.lmp import TRANSPARENT
from tools.kit.paint.sheet import Field, Sheet, blur, cover

Amount = Field | float

_LAMP = (-0.35, -0.65, 0.67)  # towards the light: left, up and out of the picture
_AMBIENT = 0.38


class Relief(Sheet):
    """Layers of paint, height, gloss and glow. Tones run along a ramp, from 0 to 1."""

    def __init__(self, width: int, height: int, seed: int = 0) -> None:
        super().__init__(width, height, seed)
        self.colour = np.zeros((height, width, 3))
        self.level = np.zeros((height, width))  # in texels, towards the viewer
        self.gloss = np.zeros((height, width))
        self.solid = np.ones((height, width), bool)
        self._glow = np.zeros((height, width), np.uint8)
        self._ramps: list[Ramp] = []

    def paint(self, ramp: Ramp, tone: Amount, opacity: Amount | NDArray[np.bool_] = 1.0) -> Self:
        """Lay colour over what is there. The finished picture keeps to the ramps painted."""
        alpha = np.clip(opacity + 0 * self.x, 0, 1)[..., None]
        self.colour += (ramp.rgb(tone) - self.colour) * alpha
        if ramp not in self._ramps:
            self._ramps.append(ramp)
        return self

    def fill(self, shape: Field, ramp: Ramp, tone: Amount, gloss: float = 0) -> Self:
        """Paint the inside of a shape."""
        self.gloss += (gloss - self.gloss) * cover(shape)
        self._glow[shape > 0] = 0
        return self.paint(ramp, tone, cover(shape))

    def tint(self, factor: Amount) -> Self:
        """Darken or lighten the paint."""
        self.colour *= np.asarray(factor + 0 * self.x)[..., None]
        return self

    def emboss(self, shape: Field, height: float, bevel: float = 1.5) -> Self:
        """Raise a shape, or sink it if `height` is negative, with sides `bevel` texels wide."""
        self.level += height * np.clip(shape / bevel, 0, 1)
        return self

    def dome(self, shape: Field, radius: float, height: float | None = None) -> Self:
        """Raise a shape with rounded sides, as a rivet or a pipe."""
        rest = 1 - np.clip(shape / radius, 0, 1)
        self.level += (height or radius) * np.sqrt(1 - rest * rest)
        return self

    def glow(self, shape: Field, ramp: Ramp, tone: Amount, halo: float = 0.5) -> Self:
        """Make a shape fullbright. `halo` is how much of its light spills on the paint around."""
        lit = shape > 0
        self._glow[lit] = ramp.shade(tone + 0 * self.x)[lit]
        spill = blur(lit.astype(np.float64), 3)[..., None]
        self.colour += halo * spill * ramp.rgb(0.6)
        return self

    def keep(self, shape: Field) -> Self:
        """Make everything outside the shape transparent."""
        self.solid &= shape > 0
        return self

    def finish(self) -> Indices:
        """The lit picture, as palette entries."""
        facing = self._facing()
        crest = np.clip(self.level - blur(self.level, 3), -2.5, 1.0)
        overhang = np.clip(np.roll(self.level, (2, 1), (0, 1)) - self.level - 0.6, 0, 2)
        light = (_AMBIENT + (1 - _AMBIENT) * facing) * (1 + 0.17 * crest) * (1 - 0.13 * overhang)
        light += self.gloss * np.clip(facing - 1.05, 0, None) * 2
        indices = quantise(self.colour * light[..., None], self._ramps)
        indices = np.where(self._glow > 0, self._glow, indices)
        return np.where(self.solid, indices, TRANSPARENT).astype(np.uint8)

    def _facing(self) -> Field:
        """How squarely each texel faces the lamp; 1 where it is flat."""
        down, across = (
            (np.roll(self.level, -1, axis) - np.roll(self.level, 1, axis)) / 2 for axis in (0, 1)
        )
        towards = _LAMP[2] - across * _LAMP[0] - down * _LAMP[1]
        return np.asarray(np.maximum(towards / np.sqrt(1 + across**2 + down**2) / _LAMP[2], 0))
