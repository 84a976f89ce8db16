"""The shapes of a forest's leaves: the portals between them, and points inside them."""

from typing import NamedTuple

import numpy as np

from engine.jit import Array, kernel
from tools.compiler.arrays import IndexTable, Indices, Table
from tools.compiler.geometry.boxes import enclosing, grown
from tools.compiler.geometry.forest import BACK, FRONT, Forest, sift
from tools.compiler.geometry.planes import flipped, plane_at
from tools.compiler.geometry.polygons import (
    NOTHING,
    Polygons,
    append_copy,
    append_square,
    filled,
    keep_behind,
)
from tools.compiler.geometry.solids import WORLD_LIMIT, Solids

BEYOND = -1  # in place of a leaf: the space outside a model's box
SAMPLES = 3  # points in each leaf, which vote on what fills it
_MARGIN = 24.0  # of open space round a model, for the void to flood through
_BOX_NORMALS = np.vstack([-np.eye(3), np.eye(3)]) + 0.0
_IRRATIONALS = (2**0.5, 3**0.5, 5**0.5)


class Cells(NamedTuple):
    """Every boundary between two leaves, or between a leaf and what is `BEYOND`."""

    portals: Polygons
    leaves: Array  # in front of each portal and behind it
    leaf_count: int

    def samples(self) -> tuple[Array, Array]:
        """The leaves that have a volume, and `SAMPLES` rounds of a point in each.

        The points are unevenly weighted means, which keeps them off the planes of the grid.
        """
        inner = self.leaves != BEYOND
        portals, leaves = np.nonzero(inner)[0], self.leaves[inner]
        centres, areas = self.portals.centres()[portals], self.portals.areas()[portals]
        real = np.flatnonzero(np.bincount(leaves, areas, self.leaf_count))
        points = np.empty((SAMPLES, len(real), 3))
        for sample, step in enumerate(_IRRATIONALS):
            weights = areas * (1 + portals * step % 1)
            totals = np.bincount(leaves, weights, self.leaf_count)[real]
            for axis in range(3):
                sums = np.bincount(leaves, weights * centres[:, axis], self.leaf_count)
                points[sample, :, axis] = sums[real] / totals
        return real, points.reshape(-1, 3)

    def boxes(self) -> Array:
        """The box round each leaf."""
        inner = self.leaves != BEYOND
        boxes = self.portals.boxes()[np.nonzero(inner)[0]]
        return enclosing(boxes, self.leaves[inner], self.leaf_count)


def majority(votes: Array) -> Array:
    """What most of each leaf's samples say."""
    middle: Array = np.sort(votes.reshape(SAMPLES, -1), axis=0)[SAMPLES // 2]
    return middle


def model_boxes(polygons: Polygons, models: Array, model_count: int) -> Array:
    """A box for each model, with room round all of its polygons."""
    boxes = enclosing(polygons.boxes(), models, model_count)
    return grown(np.where(np.isfinite(boxes), boxes, 0), _MARGIN)


def find_cells(forest: Forest, limits: Array) -> Cells:
    """The cells of each tree, as far as its model's box."""
    count = len(forest.roots)
    walls = np.empty((count, 6, 4))
    walls[..., :3] = _BOX_NORMALS
    walls[..., 3] = limits * _BOX_NORMALS.sum(axis=1)
    models = np.arange(count)
    boxes = Solids(walls.reshape(-1, 4), np.arange(count + 1) * 6, np.zeros_like(models), models)
    rims = boxes.polygons()

    sections = _sections(forest, boxes)
    nodes = sections.tags
    ahead = sift(forest, sections, forest.planes[nodes], forest.children[nodes, FRONT])
    nodes = nodes[ahead.polygons.tags]
    # Sections and rims alike now have a known front, and go down the tree behind them.
    fronts = np.concatenate([~ahead.places, np.full(rims.total, BEYOND)])
    facing = -np.concatenate([forest.planes[nodes], boxes.planes[rims.tags]])
    tops = np.concatenate([forest.children[nodes, BACK], forest.roots[rims.tags // 6]])
    portals, behind = sift(forest, Polygons.joined(ahead.polygons, rims), facing, tops)
    return Cells(portals, np.column_stack([fronts[portals.tags], ~behind]), forest.leaf_count)


def _sections(forest: Forest, boxes: Solids) -> Polygons:
    """The part of each node's plane that is inside its cell, tagged with the node."""
    nodes, sides = np.nonzero(forest.children >= 0)
    parents = np.full((len(forest.children), 2), -1)
    parents[forest.children[nodes, sides]] = np.column_stack([nodes, sides])
    models = forest.node_models()
    return filled(
        2 * len(parents),
        lambda work, out: _cut_sections(forest.planes, parents, models, boxes.planes, work, out),
    )


@kernel
def _cut_sections(
    planes: Table, parents: IndexTable, models: Indices, walls: Table, work: Polygons, out: Polygons
) -> None:
    for node in range(len(planes)):
        work.used[0] = 0
        section = append_square(work, plane_at(planes, node), 2.0 * WORLD_LIMIT, node)
        child = node
        while parents[child, 0] >= 0:
            plane = plane_at(planes, parents[child, 0])
            inward = flipped(plane) if parents[child, 1] == FRONT else plane
            section = keep_behind(work, section, inward)
            child = parents[child, 0]
        for wall in range(6 * models[node], 6 * models[node] + 6):
            section = keep_behind(work, section, plane_at(walls, wall))
        if section != NOTHING:
            append_copy(out, work, section)
