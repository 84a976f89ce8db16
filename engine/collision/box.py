"""Choosing how a box is traced: through one of the map's hulls, or against its brushes."""

import math
from typing import NamedTuple

from engine.collision.hulls import subtree_around
from engine.collision.line import MARGIN
from engine.collision.world import BRUSHES, HULL_BOX, CollisionWorld, Table, head_of, liquid_head
from engine.jit import routine
from engine.jit.tables import table
from engine.jit.vectors import NOWHERE, add, dot, scale, sub, triple
from engine.map.solids import HULL_NODE
from engine.values.contents import Mask
from engine.values.vec import Triple

UNSURVEYED = 0
_BODY_REACH = 24.0  # from the origin, to the feet and to the eyes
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
    head: int  # of the world's tree


class Vicinity(NamedTuple):
    """A sphere, and the part of the world's tree that is within it."""

    centre: Triple
    radius: float
    head: int
    liquid: int  # the same of the liquid tree, for all of a body whose origin is there


@routine
def fit_box(world: CollisionWorld, mins: Triple, maxs: Triple, mask: int) -> Box:
    """On a map without hulls, its traces keep Quake III's clearance."""
    hulls, size = table(world, Table.HULL_BOXES, HULL_BOX), sub(maxs, mins)
    hull, least = BRUSHES, (math.inf, math.inf, math.inf)
    for index in range(len(hulls)):
        x, _, z = sub(sub(triple(hulls[index].maxs), triple(hulls[index].mins)), size)
        # As in Quake, the narrowest that is wide enough; of those, the nearest in height.
        misfit = 0.0 if index == 0 and size[0] < _POINT_WIDTH else max(-x, 0.0), abs(x), abs(z)
        if misfit < least:
            hull, least = index, misfit
    true_box, brushes = mask & Mask.TRUE_BOX.value, head_of(world, 0, BRUSHES)
    shift = scale(add(mins, maxs), 0.5)
    if hull == BRUSHES or (true_box and least != NOWHERE and brushes >= 0):
        clearance = 0.0 if len(hulls) else _QUAKE3_CLEARANCE
        return Box(mins, maxs, mask, clearance, BRUSHES, shift, maxs[2], brushes)
    corner = sub(mins, triple(hulls[hull].mins))  # Quake lines up their low corners
    shift = (shift[0], shift[1], corner[2]) if true_box else corner
    top = shift[2] + hulls[hull].maxs[2]
    return Box(mins, maxs, mask, 0.0, hull, shift, top, head_of(world, 0, hull))


@routine
def with_clearance(box: Box, clearance: float) -> Box:
    return Box(box.mins, box.maxs, box.mask, clearance, box.hull, box.shift, box.top, box.head)


@routine
def survey(world: CollisionWorld, box: Box, centre: Triple, radius: float) -> Vicinity:
    """Walk down the top of the tree once, to spare each trace within a sphere most of its work."""
    if box.hull == BRUSHES:
        return Vicinity(centre, radius, box.head, UNSURVEYED)
    nodes = table(world, Table.HULL_NODES, HULL_NODE)
    head = subtree_around(nodes, box.head, add(centre, box.shift), radius + MARGIN)
    liquid = subtree_around(nodes, liquid_head(world), centre, radius + _BODY_REACH + MARGIN)
    return Vicinity(centre, radius, head, liquid)


@routine
def is_near(near: Vicinity, point: Triple) -> bool:
    return dot(sub(point, near.centre), sub(point, near.centre)) <= near.radius * near.radius


@routine
def liquid_head_near(world: CollisionWorld, near: Vicinity, point: Triple) -> int:
    """Where a walk to this point may begin in the liquid tree."""
    reach, way = near.radius + _BODY_REACH, sub(point, near.centre)
    is_surveyed = near.liquid != UNSURVEYED and dot(way, way) <= reach * reach
    return near.liquid if is_surveyed else liquid_head(world)
