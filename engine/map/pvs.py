"""The potentially visible set: what one eye may see, worked out again only when it changes leaf."""

import functools

import numpy as np

from engine.formats.bsp import Nodes
from engine.jit import Array, Bytes, kernel
from engine.map.map import Map
from engine.map.materials import Shading
from engine.values.vec import Triple


class Pvs:
    """`tree` is for kernels, and `epoch` counts its changes. At first everything is seen."""

    def __init__(self, level: Map) -> None:
        self._level, self._visibility = level, level.visibility
        self.tree = level.visibility.tree._replace(visible=level.visibility.tree.visible.copy())
        self.epoch = 0
        self._made_for: tuple[list[int], bool] | None = None

    def look_from(self, mins: Triple, maxs: Triple, *, through_liquids: bool = False) -> None:
        """For an eye anywhere in this box. One that is inside a wall sees everything."""
        self._see_from(self._visibility.leafs_in_box(mins, maxs), through_liquids)

    def see_everything(self) -> None:
        self._see_from([], False)

    def might_see(self, point: Triple) -> bool:
        return bool(self.tree.visible[-1 - self._visibility.leaf_at(point)])

    def _see_from(self, viewers: list[int], through_liquids: bool) -> None:
        if (viewers, through_liquids) == self._made_for:
            return
        self._made_for, self.epoch = (viewers, through_liquids), self.epoch + 1
        seen = self._visibility.seen_from(*viewers)
        if through_liquids:
            near, far = self._blind_surfaces
            seen = self._visibility.seen_from(*viewers, *set(far[seen[near] & ~seen[far]].tolist()))
        nodes, visible = self.tree.nodes, self.tree.visible
        visible[: len(nodes)], visible[len(nodes) :] = 0, seen[::-1]
        _mark_visible_nodes(nodes, visible)

    @functools.cached_property
    def _blind_surfaces(self) -> Array:
        """Two rows: the leaves on either side of each liquid face that vis took to be opaque.

        Most of Quake's maps were built so. Clear water in them would show a void, unless the
        eye is also given what can be seen from the far side.
        """
        surfaces, leaf_at = self._level.surfaces, self._visibility.leaf_at
        liquids = np.array([each.kind == Shading.LIQUID for each in surfaces.materials], bool)
        faces = surfaces.faces[liquids[surfaces.faces["material"]]]
        centres = (faces["mins"].astype(float) + faces["maxs"]) / 2
        fronts, backs = (
            [leaf_at((x, y, z)) for x, y, z in (centres + side * faces["normal"]).tolist()]
            for side in (1, -1)
        )
        blind = [
            (near, far)
            for near, far in set(zip(fronts, backs, strict=True))
            if near and far and not self._visibility.seen_from(near)[far]
        ]
        return np.array(blind, np.intp).reshape(-1, 2).T


@kernel
def _mark_visible_nodes(nodes: Nodes, visible: Bytes) -> None:
    """Flag the nodes that have a flagged leaf below them. They must start unflagged."""
    changed = True
    while changed:  # twice, if children come after their parents as they usually do
        changed = False
        for number in range(len(nodes) - 1, -1, -1):
            children = nodes[number].children
            if not visible[number] and (visible[children[0]] or visible[children[1]]):
                visible[number] = 1
                changed = True
