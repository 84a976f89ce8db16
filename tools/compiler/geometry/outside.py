"""Tells the inside of a map from the void round it, and finds the way out of one that leaks."""

from collections import deque
from typing import NamedTuple

import numpy as np

from engine.jit import Array
from tools.compiler.geometry.cells import BEYOND, Cells, find_cells, majority, model_boxes
from tools.compiler.geometry.forest import Forest, leaves_before
from tools.compiler.geometry.polygons import Polygons
from tools.compiler.geometry.solids import WORLD, Matter, Space
from tools.compiler.geometry.tree import ROUGH, build_forest

_NARROWEST_LEAK = 0.1  # a finer crack is an editor's rounding, which no mapper could find or mend
_UNREACHED = -1


class Escape(NamedTuple):
    """A line from an occupant to the void."""

    occupant: int
    points: Array


class Interior(NamedTuple):
    """A rough tree of the brushes that can seal the world. The void counts as solid if they do."""

    tree: Forest
    matter: Array  # of each leaf: air, sky or solid
    sealed: bool
    escape: Escape | None

    def matter_at(self, points: Array, models: Array) -> Array:
        """What each point lies in. Brush entities are not cut by the world, so theirs is air."""
        return np.where(models == WORLD, self.matter[self.tree.leaves_at(points)], Matter.AIR)

    def matter_before(self, polygons: Polygons, planes: Array) -> Array:
        """The most open matter that lies in front of any part of each polygon."""
        tops = np.zeros(polygons.total, np.int64)
        pieces, leaves = leaves_before(self.tree, polygons, planes, tops)
        matter = np.full(polygons.total, Matter.SOLID, np.int64)
        np.minimum.at(matter, pieces.tags, self.matter[~leaves])
        return matter


def find_interior(shell: Polygons, space: Space, occupants: Array) -> Interior:
    """Flood the void. `shell` is the surface of the world's solid and sky, tagged with sides."""
    zeros = np.zeros(shell.total, np.int64)
    tree = build_forest(shell, space.solids.planes[shell.tags], zeros, zeros, 1, ROUGH)
    cells = find_cells(tree, model_boxes(shell, zeros, 1))
    leaves, points = cells.samples()
    found = majority(space.matter_at(points, np.full(len(points), WORLD)))
    matter = np.full(tree.leaf_count, Matter.SOLID, np.int64)
    matter[leaves] = np.where(found < Matter.SKY, Matter.AIR, found)

    ways_out, distances = _flood(cells, matter == Matter.AIR)
    homes = tree.leaves_at(occupants)
    # One that lies exactly on a face is in that brush, whichever side the tree puts it on.
    in_walls = space.matter_at(occupants, np.full(len(occupants), WORLD)) >= Matter.SKY
    outdoors = np.flatnonzero((ways_out[homes] != _UNREACHED) & ~in_walls)
    if len(outdoors):
        occupant = outdoors[distances[homes[outdoors]].argmin()]
        trail = _trail(cells, ways_out, homes[occupant])
        return Interior(
            tree, matter, False, Escape(occupant, np.vstack([occupants[occupant], trail]))
        )
    indoors = (matter == Matter.AIR) & (ways_out == _UNREACHED)
    # With nobody inside, this may be a thing to be seen from outside, such as a crate.
    if sealed := bool(indoors[homes].any()):
        matter[ways_out != _UNREACHED] = Matter.SOLID
    return Interior(tree, matter, sealed, None)


def _flood(cells: Cells, is_open: Array) -> tuple[Array, Array]:
    """For each leaf, the first portal of a shortest way to the void, and how many there are."""
    is_open = np.append(is_open, True)  # `BEYOND` indexes this last entry
    passable = is_open[cells.leaves].all(axis=1) & (cells.portals.widths() > _NARROWEST_LEAK)
    doors: list[list[tuple[int, int]]] = [[] for _ in is_open]
    portals = np.flatnonzero(passable).tolist()
    for portal, (front, back) in zip(portals, cells.leaves[passable].tolist(), strict=True):
        doors[front].append((portal, back))
        doors[back].append((portal, front))
    ways_out, distances = [_UNREACHED] * len(doors), [0] * len(doors)
    waiting = deque([BEYOND])
    while waiting:
        leaf = waiting.popleft()
        for portal, neighbour in doors[leaf]:
            if neighbour != BEYOND and ways_out[neighbour] == _UNREACHED:
                ways_out[neighbour], distances[neighbour] = portal, distances[leaf] + 1
                waiting.append(neighbour)
    return np.array(ways_out[:-1]), np.array(distances[:-1])


def _trail(cells: Cells, ways_out: Array, leaf: int) -> Array:
    portals = []
    while leaf != BEYOND:
        portals.append(ways_out[leaf])
        leaf = cells.leaves[ways_out[leaf]].sum() - leaf
    return cells.portals.select(np.array(portals)).centres()
