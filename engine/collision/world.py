"""All that a map offers to collide with, as tables in one array that only this package reads."""

import functools
from enum import IntEnum

import numpy as np

from engine.collision.hulls import with_liquid_tree
from engine.jit import Bytes, routine
from engine.jit.tables import pack, table
from engine.map.map import Map
from engine.map.solids import Solids

CollisionWorld = Bytes

BRUSHES = -1  # in place of a hull's number
HULL_BOX = np.dtype([("mins", "f8", 3), ("maxs", "f8", 3)])
_INT = np.dtype("i4")


class Table(IntEnum):
    """In the order in which they are packed."""

    HULL_BOXES = 0
    HULL_NODES = 1
    HEADS = 2  # for each model its brushes' and then its hulls'; last, the world's liquid tree
    BRUSH_NODES = 3
    SIDES = 4


@functools.lru_cache(maxsize=1)
def collision_world(level: Map) -> CollisionWorld:
    """Built once for a level, and shared by server, client and bot."""
    return pack_solids(level.solids)


def pack_solids(solids: Solids) -> CollisionWorld:
    nodes, liquid_head = with_liquid_tree(solids.nodes, solids.heads[0, :1])
    heads = np.append(np.column_stack([solids.brushes.heads, solids.heads]), liquid_head)
    return pack(solids.boxes, nodes, heads.astype(_INT), solids.brushes.nodes, solids.brushes.sides)


@routine
def head_of(world: CollisionWorld, model: int, hull: int) -> int:
    """The first node of one of a model's hulls, or of its BRUSHES."""
    columns = 1 + len(table(world, Table.HULL_BOXES, HULL_BOX))
    return int(np.int64(table(world, Table.HEADS, _INT)[model * columns + 1 + hull]))


@routine
def liquid_head(world: CollisionWorld) -> int:
    return int(np.int64(table(world, Table.HEADS, _INT)[-1]))
