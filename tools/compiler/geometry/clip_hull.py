"""The trees that boxes collide with."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.jit import Array
from engine.values.contents import Contents
from engine.values.vec import Triple
from tools.compiler.geometry.bevels import bevelled, expanded
from tools.compiler.geometry.cells import SAMPLES, find_cells, majority, model_boxes
from tools.compiler.geometry.csg import exposed, hiding
from tools.compiler.geometry.forest import ANY_KIND, Forest, pruned
from tools.compiler.geometry.merge import merged
from tools.compiler.geometry.outside import Interior
from tools.compiler.geometry.planes import plane_numbers
from tools.compiler.geometry.solids import Matter, Solids, Space
from tools.compiler.geometry.tree import CAREFUL, build_forest

# The player's box and the large monsters', which every Quake engine takes hulls 1 and 2 to be.
HULL_BOXES = (
    ((-16.0, -16.0, -24.0), (16.0, 16.0, 32.0)),
    ((-32.0, -32.0, -24.0), (32.0, 32.0, 64.0)),
)
_ALL_HIDE = hiding(lambda cover, covered: True)


class ClipHull(NamedTuple):
    """A tree for each model, and the contents of its leaves."""

    forest: Forest
    contents: Array


def tangible(solids: Solids) -> Solids:
    """The solids that a box can run into or swim in, with their bevels."""
    solids, _ = solids.select((solids.matter == Matter.CLIP) | (solids.matter >= Matter.WATER))
    return bevelled(solids, solids.polygons())


def obstacles(solids: Solids) -> Solids:
    """Those of the `tangible` solids that stop a box."""
    solids, _ = solids.select((solids.matter == Matter.CLIP) | (solids.matter >= Matter.FENCE))
    solids.matter[:] = Matter.SOLID
    return solids


def build_clip_hull(
    solids: Solids, box: tuple[Triple, Triple], model_count: int, interior: Callable[[], Interior]
) -> ClipHull:
    """The hull of one box among `obstacles`. `interior` may wait for another thread.

    A box that is clear of every brush is on the same side of the walls as its origin is, so the
    drawing hull's interior serves for this one too, and a clip hull cannot leak by itself.
    """
    solids = expanded(solids, *box)
    sides = solids.polygons()
    space = Space.of(solids, sides)
    side_models = solids.side_models()
    surface = exposed(sides, space, _ALL_HIDE)
    inside = interior().matter_at(surface.centres(), side_models[surface.tags]) == Matter.AIR
    surface = surface.select(inside)
    groups = plane_numbers(solids.planes[surface.tags], side_models[surface.tags])
    surface = merged(surface, groups, solids.planes)

    planes, models = solids.planes[surface.tags], side_models[surface.tags]
    forest = build_forest(surface, planes, np.zeros_like(models), models, model_count, CAREFUL)
    leaves, points = find_cells(forest, model_boxes(surface, models, model_count)).samples()
    models = np.tile(forest.leaf_models()[leaves], SAMPLES)
    matter = np.maximum(space.matter_at(points, models), interior().matter_at(points, models))
    blocked = np.full(forest.leaf_count, ANY_KIND, np.int64)
    blocked[leaves] = majority(matter != Matter.AIR)
    forest, _, _ = pruned(forest, blocked, np.zeros(len(forest.children), bool))
    return ClipHull(forest, np.where(blocked, Contents.SOLID, Contents.EMPTY))
