"""Where on a surface a coat of another material goes. Combine regions with `&`, `|` and `~`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.jit import Array
from tools.kit.modelling.patterns import Size, Texels, cells, noise
from tools.kit.modelling.space import Point, length, nearest_on_segments, unit


@dataclass(frozen=True)
class Region:
    """`depth` says how far inside each texel is, in units; outside it is negative."""

    depth: Callable[[Texels], Array]

    def __and__(self, other: "Region") -> "Region":
        return Region(lambda texels: np.minimum(self.depth(texels), other.depth(texels)))

    def __or__(self, other: "Region") -> "Region":
        return Region(lambda texels: np.maximum(self.depth(texels), other.depth(texels)))

    def __invert__(self) -> "Region":
        return Region(lambda texels: -self.depth(texels))

    def ragged(self, size: Size = 2, amount: float = 2) -> "Region":
        """The same with a torn outline."""
        return Region(lambda texels: self.depth(texels) + amount * noise(texels.point / size))


def _between(value: Array, low: float, high: float) -> Array:
    return np.asarray(np.minimum(value - low, high - value))


def _open_ended(low: float, high: float) -> tuple[float, float]:
    return (-np.inf if low <= 0 else low), (np.inf if high >= 1 else high)


def along(start: float, end: float) -> Region:
    """A hoop round a shape, between two fractions of its length."""
    return Region(lambda texels: _between(texels.along, *_open_ended(start, end)) * texels.span[1])


def around(start: float, end: float) -> Region:
    """A stripe down a shape, between two fractions of the way from its top to its underside."""
    return Region(lambda texels: _between(texels.around, *_open_ended(start, end)) * texels.span[0])


def slab(axis: str, low: float = -np.inf, high: float = np.inf) -> Region:
    """All between two values of "x", "y" or "z"."""
    return Region(lambda texels: _between(texels.point[:, "xyz".index(axis)], low, high))


def stripes(direction: Point, pitch: float, width: float) -> Region:
    """Parallel bands, `pitch` apart in `direction`."""
    return Region(
        lambda texels: width / 2 - np.abs((texels.point @ unit(direction)) % pitch - pitch / 2)
    )


def spot(centre: Point, radius: Size) -> Region:
    """All within a ball or an egg."""
    return Region(lambda texels: (1 - length((texels.point - centre) / radius)) * np.min(radius))


def stroke(*points: tuple[float, float], width: float, seen_along: str = "x") -> Region:
    """A line through flat `points`, projected through the shape along one axis."""
    axes = [index for index, name in enumerate("xyz") if name != seen_along]
    path = np.array(points if len(points) > 1 else points * 2, float)

    def depth(texels: Texels) -> Array:
        distance, _ = nearest_on_segments(texels.point[:, axes], path[:-1], path[1:])
        return np.asarray(width / 2 - distance.min(axis=1))

    return Region(depth)


def studs(where: float, count: int, radius: float = 0.5) -> Region:
    """A ring of dots, `count` to each side, at a fraction of a shape's length."""

    def depth(texels: Texels) -> Array:
        sideways = ((texels.around * count) % 1 - 0.5) * texels.span[0] / count
        return np.asarray(radius - np.hypot(sideways, (texels.along - where) * texels.span[1]))

    return Region(depth)


def facing(direction: Point, cosine: float = 0.5) -> Region:
    """Whatever looks roughly that way."""
    return Region(lambda texels: (texels.normal @ unit(direction) - cosine) * 4)


def edges(width: float) -> Region:
    """A trim along every sharp edge."""
    return Region(lambda texels: width - texels.edge)


def blotches(size: Size, level: float = 0.2) -> Region:
    """Patches; a higher `level` makes fewer."""
    return Region(lambda texels: (noise(texels.point / size, 3, seed=5) - level) * np.min(size) * 2)


def cracks(size: Size, width: float) -> Region:
    """The joints of `patterns.scales` of the same size."""
    return Region(lambda texels: width / 2 - cells(texels.point / size)[0] * np.min(size))
