"""A rectangle of texels that wraps round at its edges, and the noise and shapes drawn on it.

A shape is a field of distances to its outline, in texels: positive inside, negative outside.
So `np.maximum` unites shapes, `np.minimum` intersects them, and subtracting a number shrinks one.
"""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float64]
Point = tuple[float, float]


class Cells(NamedTuple):
    """A sheet divided into stones, tiles or plates."""

    inside: Field  # the distance to the nearest joint
    lot: Field  # a random number from -1 to 1, the same all over a cell
    x: Field  # from the cell's middle
    y: Field


def ramp_up(value: Field, low: float, high: float) -> Field:
    """0 at `low` and 1 at `high`, eased in between."""
    part = np.clip((value - low) / (high - low), 0, 1)
    return np.asarray(part * part * (3 - 2 * part))


def cover(shape: Field) -> Field:
    """How much of each texel the shape covers."""
    return np.clip(shape + 0.5, 0, 1)


def outline(shape: Field, width: float) -> Field:
    """A band along the shape's edge."""
    return width / 2 - np.abs(shape)


def blur(field: Field, radius: int) -> Field:
    """A triangular blur that wraps round."""
    weights = {step: radius + 1 - abs(step) for step in range(-radius, radius + 1)}
    for axis in (0, 1):
        total = sum(np.roll(field, step, axis) * weight for step, weight in weights.items())
        field = np.asarray(total) / sum(weights.values())
    return field


def centred(position: Field, period: float) -> Field:
    """The signed distance to the nearest multiple of `period`."""
    return np.asarray((position + period / 2) % period - period / 2)


class Sheet:
    """Texel coordinates (y runs down) and a seeded source of chance."""

    def __init__(self, width: int, height: int, seed: int = 0) -> None:
        self.width, self.height = width, height
        self.x: Field
        self.y: Field
        self.x, self.y = np.meshgrid(np.arange(width) + 0.5, np.arange(height) + 0.5)
        self.random = np.random.RandomState(seed)  # numpy promises this generator's sequence

    def noise(self, size: float, tall: float | None = None, rough: float = 0.55) -> Field:
        """Fractal noise of deviation 1. Its largest features are `size` wide and `tall` high."""
        across, down = self.width / size, self.height / (tall or size)
        total, weight = np.zeros_like(self.x), 1.0
        while weight == 1 or (across <= self.width and down <= self.height):
            total += weight * self._octave(max(1, round(across)), max(1, round(down)))
            across, down, weight = across * 2, down * 2, weight * rough
        return np.asarray((total - total.mean()) / total.std())

    def _octave(self, columns: int, rows: int) -> Field:
        values = self.random.uniform(-1, 1, (rows, columns))
        for axis, (count, length) in enumerate(((rows, self.height), (columns, self.width))):
            position = (np.arange(length) + self.random.randint(length)) * count / length
            before = position.astype(int)
            part = np.expand_dims(ramp_up(position - before, 0, 1), 1 - axis)
            low, high = (values.take(before + step, axis, mode="wrap") for step in (0, 1))
            values = low + (high - low) * part
        return values

    def warp(self, field: Field, distance: float, size: float) -> Field:
        """The field, pushed about by noise."""
        rows = np.floor(self.y + distance * self.noise(size)).astype(int) % self.height
        columns = np.floor(self.x + distance * self.noise(size)).astype(int) % self.width
        return np.asarray(field[rows, columns])

    def offsets(self, x: float, y: float, every: Point | None = None) -> tuple[Field, Field]:
        """From the nearest copy of a point that repeats with the sheet, or `every` so far."""
        across, down = every or (self.width, self.height)
        return centred(self.x - x, across), centred(self.y - y, down)

    def disc(self, x: float, y: float, radius: float, every: Point | None = None) -> Field:
        """A circle."""
        return np.asarray(radius - np.hypot(*self.offsets(x, y, every)))

    def box(
        self, left: float, top: float, right: float, bottom: float, chamfer: float = 0
    ) -> Field:
        """A rectangle, perhaps with its corners cut off."""
        x, y = self.offsets((left + right) / 2, (top + bottom) / 2)
        across, down = (right - left) / 2 - np.abs(x), (bottom - top) / 2 - np.abs(y)
        sides = np.minimum(across, down)
        return np.minimum(sides, (across + down - chamfer) * 0.7071) if chamfer else sides

    def frame(self, inset: float = 0, chamfer: float = 0) -> Field:
        """The whole sheet, less a margin."""
        return self.box(inset, inset, self.width - inset, self.height - inset, chamfer)

    def band(self, top: float, bottom: float) -> Field:
        """A stripe from side to side."""
        return (bottom - top) / 2 - np.abs(centred(self.y - (top + bottom) / 2, self.height))

    def stroke(self, points: Sequence[Point], width: float) -> Field:
        """A line through the points, with round ends. Unlike other shapes, it does not wrap."""
        nearest = np.full_like(self.x, np.inf)
        for (x0, y0), (x1, y1) in itertools.pairwise(points):
            x, y, run, fall = self.x - x0, self.y - y0, x1 - x0, y1 - y0
            along = np.clip((x * run + y * fall) / (run * run + fall * fall or 1), 0, 1)
            nearest = np.minimum(nearest, np.hypot(x - along * run, y - along * fall))
        return width / 2 - nearest

    def polygon(self, corners: Sequence[Point]) -> Field:
        """Any closed figure. It does not wrap."""
        closed = [*corners, corners[0]]
        within = np.zeros(self.x.shape, bool)
        for (x0, y0), (x1, y1) in itertools.pairwise(closed):
            if y0 != y1:
                level = (y0 > self.y) != (y1 > self.y)
                within ^= level & (self.x < x0 + (self.y - y0) * (x1 - x0) / (y1 - y0))
        return np.where(within, -1, 1) * self.stroke(closed, 0)

    def courses(
        self, heights: Sequence[int], length: int, stagger: float = 0.5, vary: float = 0
    ) -> Cells:
        """Rows of blocks about `length` long. The pattern of `heights` repeats down the sheet."""
        cells = Cells(*(np.zeros_like(self.x) for _ in Cells._fields))
        count, top = self.width // length, 0
        for row, height in enumerate(list(heights) * (self.height // sum(heights))):
            joints = np.rint((np.arange(count) + vary * self.random.uniform(-1, 1, count)) * length)
            x = (self.x[0] - joints[0] - round(row * stagger * length)) % self.width
            joints = np.append(joints - joints[0], self.width)
            block = np.searchsorted(joints, x) - 1
            half, rows = np.diff(joints)[block] / 2, slice(top, top + height)
            cells.x[rows] = x - joints[block] - half
            cells.y[rows] = self.y[rows] - top - height / 2
            across, down = half - np.abs(cells.x[rows]), height / 2 - np.abs(cells.y[rows])
            cells.inside[rows] = np.minimum(across, down)
            cells.lot[rows] = self.random.uniform(-1, 1, count)[block]
            top += height
        return cells

    def tiles(self, width: int, height: int | None = None) -> Cells:
        """A plain grid."""
        return self.courses([height or width], width, stagger=0)

    def pebbles(self, columns: int, rows: int, jitter: float = 0.4) -> Cells:
        """Voronoi cells round a honeycomb of points, each moved by up to `jitter` of a cell."""
        column, row = (index.ravel() for index in np.meshgrid(np.arange(columns), np.arange(rows)))
        shake = self.random.uniform(-jitter, jitter, (2, columns * rows))
        xs = (column + row % 2 / 2 + shake[0]) * self.width / columns
        ys = (row + shake[1]) * self.height / rows
        x = centred(self.x - xs[:, None, None], self.width)
        y = centred(self.y - ys[:, None, None], self.height)
        squared = x * x + y * y
        own = squared.argmin(axis=0)[None]
        own_x, own_y, own_squared = (np.take_along_axis(a, own, 0) for a in (x, y, squared))
        apart = np.hypot(x - own_x, y - own_y)
        to_joint = np.where(apart > 0, (squared - own_squared) / (2 * apart + 1e-9), np.inf)
        lots = self.random.uniform(-1, 1, columns * rows)
        return Cells(to_joint.min(axis=0), lots[own[0]], own_x[0], own_y[0])
