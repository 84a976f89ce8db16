"""A map's collision trees, flattened into one array.

Each model has three hulls: 0 for points, and 1 and 2, whose walls the map compiler has moved
out by the size of a box, so that the box can be traced as a point.
"""

from typing import Annotated

import numpy as np

from engine.formats.bsp import Bsp
from engine.jit import Array, Record, array_of, kernel, routine
from engine.jit.branching import keep_branch
from engine.values.contents import Contents
from engine.values.vec import Triple

# A child that is negative is a Contents value.
HULL_NODE = np.dtype(
    [("x", "f8"), ("y", "f8"), ("z", "f8"), ("dist", "f8"), ("front", "i4"), ("back", "i4")],
    align=True,
)
HullNodes = Annotated[Array, array_of(HULL_NODE)]

# The first two nodes are signposts: to the world's hull 0, and to a much shallower copy of it
# that is right only about where there is liquid.
WORLD_HEAD, LIQUID_HEAD = 0, 1
EMPTY, SOLID, WATER = int(Contents.EMPTY), int(Contents.SOLID), int(Contents.WATER)
_CURRENTS = range(-14, -8)  # flowing water, which Quake treats as still
_SLANTED = 3  # the first plane type that does not face along an axis


class Hulls:
    """`nodes` holds every tree; `heads[model, hull]` is the node at which each begins."""

    def __init__(self, bsp: Bsp) -> None:
        first_node = LIQUID_HEAD + 1
        first_clipnode = first_node + len(bsp.nodes)
        contents = bsp.leafs["contents"]
        contents = np.where(np.isin(contents, _CURRENTS), WATER, np.minimum(contents, EMPTY))

        def from_nodes(links: Array) -> Array:
            return np.where(links >= 0, links + first_node, contents[np.maximum(-1 - links, 0)])

        def from_clipnodes(links: Array) -> Array:
            return np.where(links >= 0, links + first_clipnode, links)

        heads = bsp.models["head_nodes"]
        heads = np.hstack([from_nodes(heads[:, :1]), from_clipnodes(heads[:, 1:3])])
        self.heads: Array = np.ascontiguousarray(heads, np.int32)
        signposts = np.zeros(first_node, HULL_NODE)
        signposts["front"] = signposts["back"] = heads[0, 0]
        drawn = _nodes(bsp.planes[bsp.nodes["plane"]], from_nodes(bsp.nodes["children"]))
        planes = bsp.planes[bsp.clipnodes["plane"]]
        clipping = _nodes(planes, from_clipnodes(bsp.clipnodes["children"]))
        self.nodes: HullNodes = _with_liquid_tree(np.concatenate([signposts, drawn, clipping]))


def _nodes(planes: Array, children: Array) -> HullNodes:
    nodes = np.zeros(len(planes), HULL_NODE)
    # As in Quake, a plane's type overrules its normal.
    axial = (planes["type"] >= 0) & (planes["type"] < _SLANTED)
    for axis, name in enumerate("xyz"):
        nodes[name] = np.where(axial, planes["type"] == axis, planes["normal"][:, axis])
    nodes["dist"] = planes["dist"]
    nodes["front"], nodes["back"] = children.T
    return nodes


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
