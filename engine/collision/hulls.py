"""A map's collision trees, flattened into one array.

Each model has three hulls: 0 for points, and 1 and 2, whose walls the map compiler has moved
out by the size of a box, so that the box can be traced as a point.
"""

from typing import Annotated

import numpy as np

from engine.jit import Array, Record, array_of, kernel, routine
from engine.jit.branching import keep_branch
from engine.map.map import Map
from engine.map.solids import HULL_NODE, solids_of
from engine.values.contents import Contents
from engine.values.vec import Triple

HullNodes = Annotated[Array, array_of(HULL_NODE)]

# The first two nodes are signposts: to the world's hull 0, and to a much shallower copy of it
# that is right only about where there is liquid.
WORLD_HEAD, LIQUID_HEAD = 0, 1
EMPTY, SOLID, WATER = int(Contents.EMPTY), int(Contents.SOLID), int(Contents.WATER)


class Hulls:
    """`nodes` holds every tree; `heads[model, hull]` is the node at which each begins."""

    def __init__(self, level: Map) -> None:
        solids = level.solids if hasattr(level, "solids") else solids_of(level)  # type: ignore[arg-type]
        first_node, (nodes, heads, _) = LIQUID_HEAD + 1, solids
        nodes = np.concatenate([np.zeros(first_node, HULL_NODE), nodes])
        self.heads: Array = heads.copy()
        for links in self.heads, nodes["front"], nodes["back"]:
            links[links >= 0] += first_node
        nodes["front"][:first_node] = nodes["back"][:first_node] = self.heads[0, 0]
        self.nodes: HullNodes = _with_liquid_tree(nodes)


def _with_liquid_tree(nodes: HullNodes) -> HullNodes:
    """Append a copy of the tree at LIQUID_HEAD in which each part with no liquid is one leaf."""
    children = np.stack([nodes["front"], nodes["back"]], axis=1)
    levels = [np.array([LIQUID_HEAD])]
    while len(levels[-1]):
        below = children[levels[-1]]
        levels.append(np.unique(below[below >= 0]))
    wet = np.zeros(len(nodes), bool)
    for level in reversed(levels):
        links = children[level]
        wet[level] = np.where(links >= 0, wet[links.clip(min=0)], links <= WATER).any(axis=1)

    copy_of = np.where(wet, len(nodes) + np.cumsum(wet) - 1, EMPTY)
    copies = nodes[wet]
    for side in ("front", "back"):
        copies[side] = np.where(copies[side] >= 0, copy_of[copies[side].clip(min=0)], copies[side])
        nodes[side][LIQUID_HEAD] = copies[side][0] if len(copies) else EMPTY
    return np.concatenate([nodes, copies])


@routine
def plane_distance(node: Record, point: Triple) -> float:
    """How far the point is in front of the node's plane. Zero counts as in front."""
    distance: float = (node.x * point[0] + node.y * point[1]) + (node.z * point[2] - node.dist)
    return distance


@routine
def child(node: Record, behind: bool) -> int:
    index: int = node.front
    if behind:
        keep_branch()
        index = node.back
    return index


@routine
def hull_contents(nodes: HullNodes, head: int, point: Triple) -> int:
    """What fills a point of the tree that begins at `head`."""
    while head >= 0:
        node = nodes[head]
        head = child(node, plane_distance(node, point) < 0.0)
    return head


@routine
def subtree_around(nodes: HullNodes, head: int, centre: Triple, radius: float) -> int:
    """The deepest node that holds all of a sphere. Walks within the sphere can begin there."""
    while head >= 0:
        distance = plane_distance(nodes[head], centre)
        if abs(distance) <= radius:
            break
        head = child(nodes[head], distance < 0.0)
    return head


@kernel
def point_contents(nodes: HullNodes, point: Triple) -> int:
    """The `Contents` of a point of the world."""
    return hull_contents(nodes, WORLD_HEAD, point)
