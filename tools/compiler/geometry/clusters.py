"""Groups the world's leaves that differ only by detail, and finds the openings between groups."""

from typing import NamedTuple

import numpy as np

from engine.jit import Array
from tools.compiler.geometry.cells import BEYOND, find_cells
from tools.compiler.geometry.forest import Forest
from tools.compiler.geometry.polygons import Polygons
from tools.compiler.geometry.solids import WORLD
from tools.compiler.geometry.tree import Rank

NO_CLUSTER = -1


class Clusters(NamedTuple):
    """The top of the world's tree, down to where only detail is left. Its leaves are clusters."""

    tree: Forest
    of_leaves: Array  # for each leaf of the whole forest; a brush entity's have `NO_CLUSTER`

    def openings(self, see_through: Array, blocking: Array, box: Array) -> tuple[Polygons, Array]:
        """The portals between see-through clusters, and the clusters before and behind each.

        None leads into or out of those that are `blocking`.
        """
        portals, clusters, _ = find_cells(self.tree, box[None])
        clear = ((clusters != BEYOND) & see_through[clusters]).all(axis=1)
        clear &= blocking[clusters[:, 0]] == blocking[clusters[:, 1]]
        return portals.select(clear), clusters[clear]


def find_clusters(forest: Forest) -> Clusters:
    """Cut the world's tree off above its detail."""
    in_top = (forest.ranks > Rank.DETAIL) & (forest.node_models() == WORLD)
    in_top[forest.roots[WORLD]] = True
    top = np.flatnonzero(in_top)
    below = forest.children[top]
    is_cluster = (below < 0) | ~in_top[below.clip(0)]
    children = np.searchsorted(top, below)
    children[is_cluster] = ~np.arange(len(top) + 1)

    of_leaves = np.full(forest.leaf_count, NO_CLUSTER)
    level, clusters = below[is_cluster], np.arange(len(top) + 1)
    while len(level):
        is_leaf = level < 0
        of_leaves[~level[is_leaf]] = clusters[is_leaf]
        level, clusters = forest.children[level[~is_leaf]].ravel(), clusters[~is_leaf].repeat(2)
    tree = Forest(forest.planes[top], children, forest.ranks[top], np.zeros(1, np.int64))
    return Clusters(tree, of_leaves)
