"""A map's collision trees, flattened into one array.

Each model has three hulls: 0 for points, and 1 and 2, whose walls the map compiler has moved
out by the size of a box, so that the box can be traced as a point.
"""

from typing import Annotated

import numpy as np

from engine.contents import Contents
from engine.formats.bsp import Bsp
from engine.jit import Array, Record, array_of, kernel, routine
from engine.vec import Triple

# A child that is negative is a Contents value.
HULL_NODE = np.dtype(
    [("x", "f8"), ("y", "f8"), ("z", "f8"), ("dist", "f8"), ("front", "i4"), ("back", "i4")],
    align=True,
)
HullNodes = Annotated[Array, array_of(HULL_NODE)]

WORLD_HEAD = 0  # node 0 leads to the world's hull 0, whatever the map's own numbering
EMPTY, SOLID, WATER = int(Contents.EMPTY), int(Contents.SOLID), int(Contents.WATER)
_CURRENTS = range(-14, -8)  # flowing water, which Quake treats as still
_SLANTED = 3  # the first plane type that does not face along an axis


class Hulls:
    """`nodes` holds every tree; `heads[model, hull]` is the node at which each begins."""

    def __init__(self, bsp: Bsp) -> None:
        first_node, first_clipnode = 1, 1 + len(bsp.nodes)
        contents = bsp.leafs["contents"]
        contents = np.where(np.isin(contents, _CURRENTS), WATER, np.minimum(contents, EMPTY))

        def from_nodes(links: Array) -> Array:
            return np.where(links >= 0, links + first_node, contents[np.maximum(-1 - links, 0)])

        def from_clipnodes(links: Array) -> Array:
            return np.where(links >= 0, links + first_clipnode, links)

        heads = bsp.models["head_nodes"]
        heads = np.hstack([from_nodes(heads[:, :1]), from_clipnodes(heads[:, 1:3])])
        self.heads: Array = np.ascontiguousarray(heads, np.int32)
        self.nodes: HullNodes = np.zeros(first_clipnode + len(bsp.clipnodes), HULL_NODE)
        self.nodes["front"][WORLD_HEAD] = self.nodes["back"][WORLD_HEAD] = heads[0, 0]
        drawn, clipping = self.nodes[first_node:first_clipnode], self.nodes[first_clipnode:]
        _fill(drawn, bsp.planes[bsp.nodes["plane"]], from_nodes(bsp.nodes["children"]))
        _fill(
            clipping, bsp.planes[bsp.clipnodes["plane"]], from_clipnodes(bsp.clipnodes["children"])
        )


def _fill(nodes: Array, planes: Array, children: Array) -> None:
    # As in Quake, a plane's type overrules its normal.
    axial = (planes["type"] >= 0) & (planes["type"] < _SLANTED)
    for axis, name in enumerate("xyz"):
        nodes[name] = np.where(axial, planes["type"] == axis, planes["normal"][:, axis])
    nodes["dist"] = planes["dist"]
    nodes["front"], nodes["back"] = children.T


@routine
def plane_distance(node: Record, point: Triple) -> float:
    """How far the point is in front of the node's plane. Zero counts as in front."""
    distance: float = (node.x * point[0] + node.y * point[1]) + (node.z * point[2] - node.dist)
    return distance


@routine
def hull_contents(nodes: HullNodes, head: int, point: Triple) -> int:
    """What fills a point of the tree that begins at `head`."""
    while head >= 0:
        node = nodes[head]
        head = node.back if plane_distance(node, point) < 0.0 else node.front
    return head


@kernel
def point_contents(nodes: HullNodes, point: Triple) -> int:
    """The `Contents` of a point of the world."""
    return hull_contents(nodes, WORLD_HEAD, point)
