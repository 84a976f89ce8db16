"""Trees whose walls the map compiler has moved out by a box, so that the box traces as a point."""

from typing import Annotated

import numpy as np

from engine.jit import Array, Record, array_of, routine
from engine.jit.branching import keep_branch
from engine.map.solids import HULL_NODE
from engine.values.contents import Contents
from engine.values.vec import Triple

HullNodes = Annotated[Array, array_of(HULL_NODE)]

EMPTY, SOLID, WATER = int(Contents.EMPTY), int(Contents.SOLID), int(Contents.WATER)


def with_liquid_tree(nodes: HullNodes, heads: Array) -> tuple[HullNodes, int]:
    """Append a much shallower copy of a tree, if any, that is right only about its liquid."""
    children = np.stack([nodes["front"], nodes["back"]], axis=1)
    levels = [heads[heads >= 0]]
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
    head = copy_of[heads[0]] if len(copies) else heads.min(initial=EMPTY)
    return np.concatenate([nodes, copies]), int(head)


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
