"""Brushes as convex solids: their planes, the polygons on those, and what they are made of."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from engine.jit import Array, kernel
from tools.compiler.arrays import Indices, Table, runs, starts_of
from tools.compiler.geometry.boxes import BoxIndex, enclosing, find_touching, grown, index_boxes
from tools.compiler.geometry.planes import ON_PLANE, alignment, height, plane_at
from tools.compiler.geometry.polygons import (
    NOTHING,
    Polygons,
    append_behind,
    append_copy,
    append_square,
    filled,
    span,
)

WORLD = 0  # the number of the model that is the level itself
WORLD_LIMIT = 1 << 20  # the largest coordinate that the protocol carries
_TOUCHING = 2 * ON_PLANE  # a point between two solids that are flush is in them


class Matter(IntEnum):
    """What a brush is made of. Where brushes overlap, the later kind in this list wins."""

    HINT = 0
    CLIP = 1
    AIR = 2
    ILLUSION = 3
    VIS_BLOCKER = 4
    WATER = 5
    SLIME = 6
    LAVA = 7
    FENCE = 8
    DETAIL_WALL = 9
    DETAIL = 10
    SKY = 11
    SOLID = 12


class Solids(NamedTuple):
    """Each solid is the space behind a run of planes, its sides."""

    planes: Table
    starts: Indices
    matter: Indices
    models: Indices

    def owners(self) -> Array:
        """The solid that each side belongs to."""
        return np.repeat(np.arange(len(self.matter)), np.diff(self.starts))

    def side_matter(self) -> Array:
        """What is behind each side."""
        return self.matter.repeat(np.diff(self.starts))

    def side_models(self) -> Array:
        """The model that each side is in."""
        return self.models.repeat(np.diff(self.starts))

    def select(self, which: Array) -> tuple["Solids", Array]:
        """Some of the solids, and the numbers that their sides had."""
        counts = np.diff(self.starts)[which]
        sides = runs(self.starts[:-1][which], counts)
        chosen = self.planes[sides], starts_of(counts), self.matter[which], self.models[which]
        return Solids(*chosen), sides

    def polygons(self) -> Polygons:
        """The polygon of each side that has one, tagged with the side's number."""
        return filled(2 * len(self.planes), lambda work, out: _cut_sides(self, work, out))

    def boxes(self, polygons: Polygons) -> Array:
        """The box round each solid, from its polygons."""
        return enclosing(polygons.boxes(), self.owners()[polygons.tags], len(self.matter))


class Space(NamedTuple):
    """Solids, indexed by where they are."""

    solids: Solids
    boxes: Table
    places: BoxIndex

    @staticmethod
    def of(solids: Solids, polygons: Polygons) -> "Space":
        """Index solids by the boxes round their polygons."""
        boxes = grown(solids.boxes(polygons), _TOUCHING)
        return Space(solids, boxes, index_boxes(boxes))

    def matter_at(self, points: Array, models: Array) -> Array:
        """What each point of each model lies in."""
        matter = np.full(len(points), Matter.AIR, np.int64)
        found = np.empty(len(self.solids.matter), np.int64)
        _probe(self, np.hstack([points, points]), models, found, matter)
        return matter


@kernel
def _cut_sides(solids: Solids, work: Polygons, out: Polygons) -> None:
    for solid in range(len(solids.matter)):
        first, end = solids.starts[solid], solids.starts[solid + 1]
        for side in range(first, end):
            work.used[0] = 0
            plane = plane_at(solids.planes, side)
            if alignment(plane, plane) == 0:
                continue
            polygon = append_square(work, plane, 2.0 * WORLD_LIMIT, side)
            for other in range(first, end):
                knife = plane_at(solids.planes, other)
                if other == side or alignment(knife, knife) == 0:
                    continue
                low, high = span(work, polygon, knife)
                if low < -ON_PLANE and high > ON_PLANE:
                    polygon = append_behind(work, polygon, knife)
                # Of two sides that lie in one plane and face the same way, the first is kept.
                elif high > ON_PLANE or (
                    low >= -ON_PLANE and (other < side or alignment(plane, knife) < 0)
                ):
                    polygon = NOTHING
                    break
            if polygon != NOTHING:
                append_copy(out, work, polygon)


@kernel
def _probe(space: Space, points: Table, models: Indices, found: Indices, matter: Indices) -> None:
    solids = space.solids
    for point in range(len(points)):
        for each in range(find_touching(space.places, points, point, found)):
            solid = found[each]
            if solids.models[solid] != models[point] or solids.matter[solid] <= matter[point]:
                continue
            for side in range(solids.starts[solid], solids.starts[solid + 1]):
                if height(points, point, plane_at(solids.planes, side)) > _TOUCHING:
                    break
            else:
                matter[point] = solids.matter[solid]
