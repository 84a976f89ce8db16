"""Many convex polygons in three arrays, and the one way to cut them."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from engine.jit import Array, routine
from engine.jit.vectors import cross
from tools.compiler.arrays import Indices, Table, dots, runs, starts_of, successors
from tools.compiler.geometry.planes import ON_PLANE, Plane, height

Result = TypeVar("Result")

NOTHING = -1  # in place of a polygon that was cut away altogether
MAX_POLYGONS = 1 << 24
_POINTS_PER_POLYGON = 6


class TooComplexError(Exception):
    """The map needs more polygons than the compiler allows."""


class Polygons(NamedTuple):
    """Polygons that run counter-clockwise seen from the front. Kernels append to them."""

    points: Table
    starts: Indices  # polygon i has points starts[i] to starts[i + 1]
    tags: Indices  # what each polygon stands for; its pieces inherit that
    used: Indices  # one number: how many polygons there are

    @staticmethod
    def of(points: Array, sizes: Array, tags: Array) -> Polygons:
        """Polygons from their points, end to end."""
        return Polygons(points, starts_of(sizes), tags, np.array([len(tags)], np.int64))

    @staticmethod
    def with_room(room: int) -> Polygons:
        """No polygons yet, and space for about that many."""
        points = np.empty((room * _POINTS_PER_POLYGON, 3))
        starts = np.empty(room + 1, np.int64)
        starts[0] = 0
        return Polygons(points, starts, np.empty(room, np.int64), np.zeros(1, np.int64))

    @staticmethod
    def joined(*parts: Polygons) -> Polygons:
        """The polygons of each part in turn."""
        columns = zip(*((part.points, part.sizes, part.tags) for part in parts), strict=True)
        return Polygons.of(*map(np.concatenate, columns))

    @property
    def total(self) -> int:
        """How many polygons there are."""
        return int(self.used[0])

    @property
    def sizes(self) -> Array:
        """How many points each has."""
        return self.starts[1:] - self.starts[:-1]

    def trimmed(self) -> Polygons:
        """Without the room left over, as every other method needs them."""
        starts = self.starts[: self.total + 1]
        return Polygons(self.points[: starts[-1]], starts, self.tags[: self.total], self.used)

    def select(self, which: Array) -> Polygons:
        """Some of them, by mask or in the order of a list of numbers."""
        sizes = self.sizes[which]
        points = self.points.take(runs(self.starts[:-1][which], sizes), axis=0)
        return Polygons.of(points, sizes, self.tags[which])

    def tagged(self, tags: Array) -> Polygons:
        """The same polygons, standing for something else."""
        return self._replace(tags=tags)

    def turned_over(self) -> Polygons:
        """The same polygons, facing the other way."""
        ends = np.repeat(self.starts[:-1] + self.starts[1:] - 1, self.sizes)
        return self._replace(points=self.points.take(ends - np.arange(len(ends)), axis=0))

    def centres(self) -> Array:
        """The mean of each one's points."""
        centres: Array = np.add.reduceat(self.points, self.starts[:-1]) / self.sizes[:, None]
        return centres

    def boxes(self) -> Array:
        """Each one's lows and highs."""
        ends = (each.reduceat(self.points, self.starts[:-1]) for each in (np.minimum, np.maximum))
        return np.hstack(list(ends))

    def areas(self) -> Array:
        """Each one's area."""
        spokes = self.points - np.repeat(self.points[self.starts[:-1]], self.sizes, axis=0)
        wedges = np.cross(spokes, spokes.take(successors(self.starts), axis=0))
        doubled = np.add.reduceat(wedges, self.starts[:-1])
        areas: Array = np.sqrt(dots(doubled, doubled)) / 2
        return areas

    def widths(self) -> Array:
        """Roughly how wide each is at its narrowest."""
        boxes = self.boxes()
        diagonals = boxes[:, 3:] - boxes[:, :3]
        widths: Array = self.areas() / (np.sqrt(dots(diagonals, diagonals)) + ON_PLANE)
        return widths


def with_enough_room(estimate: int, attempt: Callable[[int], Result]) -> Result:
    """Run a kernel with ever larger buffers, until it stops raising `BufferError`."""
    room = estimate + 256
    while True:
        try:
            return attempt(room)
        except BufferError:
            if room >= MAX_POLYGONS:
                raise TooComplexError(f"needs more than {MAX_POLYGONS:,} polygons") from None
            room = min(room * 4, MAX_POLYGONS)


def filled(estimate: int, fill: Callable[[Polygons, Polygons], object]) -> Polygons:
    """What `fill(work, out)` appends to `out`, with `work` as its scratch space."""

    def attempt(room: int) -> Polygons:
        out = Polygons.with_room(room)
        fill(Polygons.with_room(room), out)
        return out.trimmed()

    return with_enough_room(estimate, attempt)


@routine
def span(polygons: Polygons, polygon: int, plane: Plane) -> tuple[float, float]:
    """The least and the greatest height of a polygon over a plane."""
    low, high = math.inf, -math.inf
    for point in range(polygons.starts[polygon], polygons.starts[polygon + 1]):
        distance = height(polygons.points, point, plane)
        low, high = min(low, distance), max(high, distance)
    return low, high


@routine
def measure(polygons: Polygons, polygon: int, boxes: Table, row: int) -> None:
    """Put a polygon's lows and highs in a row of `boxes`."""
    for axis in range(3):
        low, high = math.inf, -math.inf
        for point in range(polygons.starts[polygon], polygons.starts[polygon + 1]):
            value = polygons.points[point, axis]
            low, high = min(low, value), max(high, value)
        boxes[row, axis], boxes[row, axis + 3] = low, high


@routine
def begin_polygon(out: Polygons, most_points: int) -> int:
    """Where the points of the next polygon go."""
    first: int = out.starts[out.used[0]]
    if out.used[0] == len(out.tags) or first + most_points > len(out.points):
        raise BufferError
    return first


@routine
def end_polygon(out: Polygons, end: int, tag: int) -> int:
    """Close the polygon whose points were written up to `end`, and return its number."""
    polygon: int = out.used[0]
    out.starts[polygon + 1] = end
    out.tags[polygon] = tag
    out.used[0] += 1
    return polygon


@routine
def append_copy(out: Polygons, source: Polygons, polygon: int) -> int:
    end = begin_polygon(out, source.starts[polygon + 1] - source.starts[polygon])
    for point in range(source.starts[polygon], source.starts[polygon + 1]):
        for axis in range(3):
            out.points[end, axis] = source.points[point, axis]
        end += 1
    return end_polygon(out, end, source.tags[polygon])


@routine
def append_behind(work: Polygons, polygon: int, plane: Plane) -> int:
    """Append the part behind a plane of a polygon that crosses it."""
    points = work.points
    first, last = work.starts[polygon], work.starts[polygon + 1] - 1
    end = begin_polygon(work, 2 * (last - first + 1))
    previous, before = last, height(points, last, plane)
    for point in range(first, last + 1):
        here = height(points, point, plane)
        if min(before, here) < -ON_PLANE and max(before, here) > ON_PLANE:
            share = before / (before - here)
            for axis in range(3):
                start = points[previous, axis]
                points[end, axis] = start + share * (points[point, axis] - start)
                if abs(plane[axis]) == 1.0:  # an axial cut is exact
                    points[end, axis] = plane[axis] * plane[3]
            end += 1
        if here <= ON_PLANE:
            for axis in range(3):
                points[end, axis] = points[point, axis]
            end += 1
        previous, before = point, here
    return end_polygon(work, end, work.tags[polygon])


@routine
def keep_behind(work: Polygons, polygon: int, plane: Plane) -> int:
    """The part of a polygon that is not in front of a plane: itself, a new one or `NOTHING`."""
    if polygon == NOTHING:
        return NOTHING
    low, high = span(work, polygon, plane)
    if high <= ON_PLANE:
        return polygon
    return NOTHING if low >= -ON_PLANE else append_behind(work, polygon, plane)


@routine
def append_square(work: Polygons, plane: Plane, reach: float, tag: int) -> int:
    """Append a square that covers a plane to at least `reach` from the origin."""
    x, y, z, distance = plane
    across = (0.0, z, -y) if abs(z) > 0.5 else (-y, x, 0.0)
    along = cross((x, y, z), across)
    end = begin_polygon(work, 4)
    for u, v in ((-2.0, -2.0), (2.0, -2.0), (2.0, 2.0), (-2.0, 2.0)):  # `across` is over 0.5 long
        for axis in range(3):
            offset = reach * (u * across[axis] + v * along[axis])
            work.points[end, axis] = plane[axis] * distance + offset
        end += 1
    return end_polygon(work, end, tag)
