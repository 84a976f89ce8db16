"""Choosing how a box is traced: through one of the map's hulls, or against its brushes."""

import math
from typing import NamedTuple

from engine.collision.flags import Mask
from engine.collision.hulls import subtree_around
from engine.collision.line import MARGIN
from engine.collision.world import BRUSHES, HULL_BOX, CollisionWorld, Table, head_of
from engine.jit import kernel, routine
from engine.jit.tables import table
from engine.jit.vectors import NOWHERE, add, scale, sub, triple
from engine.map.solids import HULL_NODE
from engine.values.vec import Triple

_POINT_WIDTH = 3.0
_QUAKE3_CLEARANCE = 1 / 8


class Box(NamedTuple):
    """A box that has been fitted to a world, for any number of traces."""

    mins: Triple
    maxs: Triple
    mask: int
    clearance: float  # kept from brushes, even by a line that would end short of them
    hull: int  # or BRUSHES
    shift: Triple  # from the origin to the point that is traced
    top: float  # as the world sees it, since the nearest hull may have another height
    # Traces within this sphere begin at `head`, which spares them most of the tree.
    centre: Triple
    radius: float
    head: int


@routine
def fit_box(world: CollisionWorld, mins: Triple, maxs: Triple, mask: int) -> Box:
    """For traces anywhere. On a map without hulls they keep Quake III's clearance."""
    clearance = 0.0 if len(table(world, Table.HULL_BOXES, HULL_BOX)) else _QUAKE3_CLEARANCE
    return fit_box_near(world, mins, maxs, mask, clearance, NOWHERE, math.inf)


@routine
def fit_box_near(
    world: CollisionWorld,
    mins: Triple,
    maxs: Triple,
    mask: int,
    clearance: float,
    centre: Triple,
    radius: float,
) -> Box:
    """As `fit_box`, and quicker for traces within a sphere."""
    hulls, size = table(world, Table.HULL_BOXES, HULL_BOX), sub(maxs, mins)
    hull, least = BRUSHES, (math.inf, math.inf, math.inf)
    for index in range(len(hulls)):
        x, _, z = sub(sub(triple(hulls[index].maxs), triple(hulls[index].mins)), size)
        # As in Quake, the narrowest that is wide enough; of those, the nearest in height.
        misfit = 0.0 if index == 0 and size[0] < _POINT_WIDTH else max(-x, 0.0), abs(x), abs(z)
        if misfit < least:
            hull, least = index, misfit
    true_box, brushes = mask & Mask.TRUE_BOX.value, head_of(world, 0, BRUSHES)
    middle = scale(add(mins, maxs), 0.5)
    if hull == BRUSHES or (true_box and least != NOWHERE and brushes >= 0):
        return Box(mins, maxs, mask, clearance, BRUSHES, middle, maxs[2], centre, radius, brushes)

    shift = sub(mins, triple(hulls[hull].mins))  # Quake lines up their low corners
    if true_box:
        shift = middle[0], middle[1], shift[2]
    nodes, top = table(world, Table.HULL_NODES, HULL_NODE), shift[2] + hulls[hull].maxs[2]
    head = subtree_around(nodes, head_of(world, 0, hull), add(centre, shift), radius + MARGIN)
    return Box(mins, maxs, mask, clearance, hull, shift, top, centre, radius, head)


@kernel
def fitted_top(world: CollisionWorld, mins: Triple, maxs: Triple, mask: int) -> float:
    """The top of a box as the world sees it."""
    return fit_box(world, mins, maxs, mask).top
