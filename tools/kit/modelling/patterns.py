"""Grain for materials. A pattern says how much lighter or darker each texel is.

Patterns are solid, functions of a place in the model, so they run on across seams. Sizes are in
units, and may be one number or one per axis.
"""

import itertools
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from engine.jit import Array
from tools.kit.modelling.space import UP, Point, length

Size = float | Point
_EMBOSS_STEP = 0.35  # about a texel
_CORNERS = np.array(list(itertools.product((0, 1), repeat=3)))
_PRIMES = np.array([73856093, 19349663, 83492791])


@dataclass(frozen=True)
class Texels:
    """What is known of the spots of a surface that are being painted."""

    point: Array  # where the shape was made, before it was moved or turned
    normal: Array
    along: Array  # 0 at the start of a loft or lathe, 1 at its end
    around: Array  # 0 on its top (the front, if it rises), 1 on the opposite side
    edge: Array  # the distance to the nearest sharp edge
    span: tuple[float, float]  # the units that `around` and `along` cover

    def only(self, chosen: Array) -> "Texels":
        arrays = (self.point, self.normal, self.along, self.around, self.edge)
        point, normal, along, around, edge = (array[chosen] for array in arrays)
        return Texels(point, normal, along, around, edge, self.span)

    def raised(self) -> "Texels":
        """The spots just above these, towards the light."""
        return replace(self, point=self.point + UP * _EMBOSS_STEP)


Pattern = Callable[[Texels], Array]


def _scramble(cells: Array, seed: int) -> Array:
    """A number from 0 to 1 for each cell of a lattice; the same on every machine."""
    bits = ((cells.astype(np.int64) * _PRIMES).sum(axis=-1) + seed * 7919) & 0xFFFFFFFF
    for _ in range(2):
        bits = ((bits ^ (bits >> 16)) * 0x45D9F3B) & 0xFFFFFFFF
    return np.asarray((bits ^ (bits >> 16)) / 0xFFFFFFFF)


def noise(points: Array, octaves: int = 2, seed: int = 0) -> Array:
    """Smooth noise within -1 to 1, whose largest features are a unit across."""
    cell = np.floor(points)
    t = points - cell
    t = (t * t * (3 - 2 * t))[..., None, :]
    weights = np.where(_CORNERS, t, 1 - t).prod(axis=-1)
    coarse = (weights * _scramble(cell[..., None, :] + _CORNERS, seed)).sum(axis=-1) * 2 - 1
    if octaves == 1:
        return np.asarray(coarse)
    return np.asarray(0.65 * coarse + 0.35 * noise(points * 2.1 + 0.37, octaves - 1, seed + 1))


def cells(points: Array) -> tuple[Array, Array]:
    """Space broken into lumps a unit across: how deep each point is in its lump, and a number
    from 0 to 1 that the lump's points share."""
    lattice = np.floor(points - 0.5)[..., None, :] + _CORNERS
    jitter = np.stack([_scramble(lattice, axis) for axis in range(3)], axis=-1)
    distance = length(lattice + 0.15 + 0.7 * jitter - points[..., None, :])
    nearest = np.sort(distance, axis=-1)
    own = np.take_along_axis(jitter[..., 0], distance.argmin(axis=-1)[..., None], axis=-1)
    return (nearest[..., 1] - nearest[..., 0]) / 2, own[..., 0]


def embossed(height: Pattern) -> Pattern:
    """A pattern read as relief: hollows are dark, and slopes that face up catch the light."""
    return lambda texels: 2.2 * height(texels) - 1.5 * height(texels.raised())


def mottle(size: Size, amount: float) -> Pattern:
    """Clouds; with unequal sizes, streaks and folds."""
    return lambda texels: amount * noise(texels.point / size)


def bumps(size: Size, amount: float) -> Pattern:
    """Dents, warts, muscle or creased cloth."""
    return embossed(mottle(size, amount))


def scales(size: Size, amount: float) -> Pattern:
    """Raised plates of uneven tone with dark joints."""

    def height(texels: Texels) -> Array:
        depth, own = cells(texels.point / size)
        return np.asarray(amount * (np.minimum(depth * 6, 1) - 1 + own * 0.6))

    return embossed(height)


def ribs(pitch: float, amount: float) -> Pattern:
    """Overlapping hoops down the length of a shape: segments, bellows, lames of armour."""
    return lambda texels: amount * _overlap(texels.along * texels.span[1] / pitch)


def flutes(count: int, amount: float) -> Pattern:
    """Rounded ridges that run the length of a shape, `count` to each side."""
    return lambda texels: amount * (2 * np.abs(np.sin(np.pi * count * texels.around)) - 1.3)


def gradient(amount: float) -> Pattern:
    """Lighter by `amount` at a shape's end than at its start."""
    return lambda texels: amount * (texels.along - 0.5)


def _overlap(position: Array) -> Array:
    return np.asarray(np.interp(position % 1, (0, 0.18, 0.4, 0.9, 1), (-1.3, -1, 0, 0.8, -0.2)))
