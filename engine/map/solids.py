"""What a map offers to collide with, as plain arrays."""

from typing import NamedTuple

import numpy as np

from engine.formats.bsp import Bsp
from engine.jit import Array
from engine.map.brushes import Brushes

# A child that is negative is a Contents value.
HULL_NODE = np.dtype(
    [("x", "f8"), ("y", "f8"), ("z", "f8"), ("dist", "f8"), ("front", "i4"), ("back", "i4")],
    align=True,
)
_QUAKE_BOXES = ((0, 0, 0),) * 2, ((-16, -16, -24), (16, 16, 32)), ((-32, -32, -24), (32, 32, 64))
_HALF_LIFE_HALF_SIZES = np.array([(0, 0, 0), (16, 16, 36), (32, 32, 32), (16, 16, 18)])
_HALF_LIFE_BOXES = np.stack([-_HALF_LIFE_HALF_SIZES, _HALF_LIFE_HALF_SIZES], axis=1)
_SLANTED = 3  # the first plane type that does not face along an axis


class Solids(NamedTuple):
    """A hull is a tree whose walls have been moved out by a box, which so traces as a point."""

    nodes: Array  # HULL_NODE
    heads: Array  # int32 (models, hulls): the node at which each tree begins
    boxes: Array  # (hulls, 2, 3): the mins and maxs of each hull's box
    brushes: Brushes


def without_hulls(brushes: Brushes) -> Solids:
    heads = np.zeros((len(brushes.heads), 0), np.int32)
    return Solids(np.zeros(0, HULL_NODE), heads, np.zeros((0, 2, 3)), brushes)


def solids_of(bsp: Bsp, brushes: Brushes) -> Solids:
    """The drawn tree, as the hull for points, and the clipping hulls in one array."""

    def from_nodes(links: Array) -> Array:
        return np.where(links >= 0, links, bsp.leafs["contents"][np.maximum(-1 - links, 0)])

    def from_clipnodes(links: Array) -> Array:
        return np.where(links >= 0, links + len(bsp.nodes), links)

    planes = bsp.planes[np.concatenate([bsp.nodes["plane"], bsp.clipnodes["plane"]])]
    nodes = np.zeros(len(planes), HULL_NODE)
    axial = (planes["type"] >= 0) & (planes["type"] < _SLANTED)  # the type overrules the normal
    for axis, name in enumerate("xyz"):
        nodes[name] = np.where(axial, planes["type"] == axis, planes["normal"][:, axis])
    nodes["dist"] = planes["dist"]
    children = from_nodes(bsp.nodes["children"]), from_clipnodes(bsp.clipnodes["children"])
    nodes["front"], nodes["back"] = np.concatenate(children).T
    boxes = np.array(_HALF_LIFE_BOXES if bsp.format == "BSP30" else _QUAKE_BOXES, float)
    heads = bsp.models["head_nodes"]
    heads = np.hstack([from_nodes(heads[:, :1]), from_clipnodes(heads[:, 1 : len(boxes)])])
    return Solids(nodes, heads.astype(np.int32), boxes, brushes)
