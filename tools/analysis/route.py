"""Where along the route one run lost time to another.

The two paths are matched in order, by dynamic time warping over distance. So a place that is
passed twice is not mistaken, and a loop or a detour is charged to where it left the other's route.
A demo that does not finish is compared as far as it went.
"""

import itertools
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.jit import Array
from engine.practice.ticks import teleports_in
from tools.analysis.subject import Subject

_POINTS = 1500  # of the longer path
_WEIGHTS = 1.0, 1.0, 0.25  # two runners side by side are seldom at the same point of their hops
_APART = 128.0  # units; further than this, the routes differ
_STILL = 10.0  # units a second
_STRETCHES, _SHORTEST = 10, 128.0


class Stretch(NamedTuple):
    """A part of the route. Each pair is the first run's and the second's."""

    place: tuple[float, float, float]  # where it begins, on the first's path
    began: tuple[float, float]
    seconds: tuple[float, float]
    distance: tuple[float, float]
    standing: tuple[float, float]  # the seconds of it in which they did not move
    lost: float  # by the second
    same_route: bool


class _Path:
    """A run from its start to its finish, measured by the distance covered."""

    def __init__(self, subject: Subject) -> None:
        route = subject.trajectory
        steps = np.linalg.norm(np.diff(route.origins, axis=0) * _WEIGHTS, axis=1)
        steps[np.array(teleports_in(route.ticks), int) - 1] = 0.0
        self._route, self._covered = route, np.concatenate([[0.0], steps.cumsum()])
        self._stood = np.append(0.0, np.diff(route.times) * (steps < _STILL * np.diff(route.times)))
        self.span = max(route.first - route.ticks["dt"].item(0), 0.0), subject.time
        self.begins, self.ends = np.interp(self.span, route.times, self._covered)

    def places(self, covered: Array) -> Array:
        return np.column_stack(
            [np.interp(covered, self._covered, it) for it in self._route.origins.T]
        )

    def times(self, covered: Array) -> Array:
        """A wait at the start counts in the first stretch, and one at the end in the last."""
        times: Array = np.interp(covered, self._covered, self._route.times).clip(0, self.span[1])
        times[0] = 0.0
        if covered[-1] == self.ends:
            times[-1] = self.span[1]
        return times

    def stood(self, times: Array) -> Array:
        """Seconds of standing still by each of these times. A level's clock starts without us."""
        clock = self._route.times
        stood: Array = np.interp(times, clock, self._stood.cumsum()) + np.minimum(times, clock[0])
        return stood


class Comparison:
    """Its arrays have a row for each run, and a column for each pair of matched points."""

    def __init__(self, first: Subject, second: Subject) -> None:
        paths = _Path(first), _Path(second)
        step = max(*(path.ends - path.begins for path in paths), 1.0) / _POINTS
        marks = [
            np.linspace(it.begins, it.ends, int((it.ends - it.begins) / step) + 2) for it in paths
        ]
        points = [path.places(at) * _WEIGHTS for path, at in zip(paths, marks, strict=True)]
        matches = _warp(points[0], points[1], [first.is_cut_short, second.is_cut_short])
        covered = [at[match] for at, match in zip(marks, matches, strict=True)]
        self.places = np.array([it.places(at) for it, at in zip(paths, covered, strict=True)])
        self.times = np.array([it.times(at) for it, at in zip(paths, covered, strict=True)])
        self._stood = np.array([it.stood(at) for it, at in zip(paths, self.times, strict=True)])
        self.covered = np.array([at - at[0] for at in covered])
        self.gaps = self.times[1] - self.times[0]
        offsets = (self.places[1] - self.places[0]) * _WEIGHTS
        self.together = np.linalg.norm(offsets, axis=1) <= max(_APART, 2 * step)

    @cached_property
    def stretches(self) -> list[Stretch]:
        """Even parts of the route, and one for each parting. Their losses add up to the whole."""
        along, together, last = self.covered.mean(axis=0), self.together, len(self.together) - 1
        count = min(max(int(along[-1] / _SHORTEST), 1), _STRETCHES)
        even = along.searchsorted(np.linspace(0, along[-1], count + 1)[1:-1])
        changes = np.flatnonzero(np.diff(together))
        partings = changes + together[changes + 1]  # the last match before, and the first after
        cuts = [0]
        for cut in sorted({*partings.tolist(), *even[together[even]].tolist()}):
            if min(along[cut] - along[cuts[-1]], along[-1] - along[cut]) >= along[-1] / count / 4:
                cuts.append(cut)
        return [self._stretch(*ends) for ends in itertools.pairwise([*cuts, last])]

    def _stretch(self, first: int, last: int) -> Stretch:
        totals = self.times, self.covered, self._stood
        seconds, distance, standing = (it[:, last] - it[:, first] for it in totals)
        return Stretch(
            place=tuple(self.places[0, first].tolist()),
            began=tuple(self.times[:, first].tolist()),
            seconds=tuple(seconds.tolist()),
            distance=tuple(distance.tolist()),
            standing=tuple(standing.tolist()),
            lost=float(seconds[1] - seconds[0]),
            same_route=bool(self.together[first : last + 1].all()),
        )


def _warp(first: Array, second: Array, cut_short: list[bool]) -> Array:
    """The indices of pairs of points, in order from end to end, whose distances sum least.

    A path that is cut short may end anywhere along the other.
    """
    totals = np.full((len(first) + 1, len(second) + 1), np.inf)
    totals[0, 0] = 0.0
    for row, point in enumerate(first):
        costs = np.linalg.norm(second - point, axis=1)
        sums, from_above = costs.cumsum(), np.minimum(totals[row, :-1], totals[row, 1:])
        totals[row + 1, 1:] = sums + np.minimum.accumulate(from_above + costs - sums)
    rows, columns = len(first), len(second)
    ends = [(rows, column) for column in range(1, columns) if cut_short[0]]
    ends += [(row, columns) for row in range(1, rows) if cut_short[1]]
    pairs = [min([(rows, columns), *ends], key=totals.item)]
    while (pair := pairs[-1]) != (1, 1):
        row, column = pair
        ways = (row - 1, column - 1), (row - 1, column), (row, column - 1)
        pairs.append(min(ways, key=totals.item))
    indices: Array = np.array(pairs[::-1]).T - 1
    return indices
