"""Which nodes and leaves the eye may see, worked out again only when it changes leaf."""

import functools

import numpy as np

from engine.formats.bsp import Bsp
from engine.formats.visibility import Visibility
from engine.jit import Array
from engine.render.culling import mark_visible_nodes
from engine.values.contents import Contents
from engine.values.vec import Vec3

# The near plane can dip through the surface of a liquid while the eye is still this far from it.
_DIP = 8.0


class Sight:
    """Gives the `visible` flags that the culling kernels take."""

    def __init__(self, bsp: Bsp, liquid_faces: Array) -> None:
        self._bsp, self._liquid_faces = bsp, liquid_faces
        self._visibility = Visibility(bsp)
        self._contents: list[int] = bsp.leafs["contents"].tolist()
        self._flags = np.zeros(len(bsp.nodes) + len(bsp.leafs), np.uint8)
        self._flagged_for: tuple[set[int], bool] | None = None

    def flags(self, eye: Vec3, *, everything: bool, through_liquids: bool) -> Array:
        """For an eye at this point."""
        viewers = {0} if everything else self._viewers(eye)
        if (viewers, through_liquids) != self._flagged_for:
            self._flagged_for = viewers, through_liquids
            seen = self._seen_from(viewers)
            if through_liquids:
                near, far = self._blind_surfaces
                seen |= self._seen_from(set(far[seen[near] & ~seen[far]].tolist()))
            node_count = len(self._bsp.nodes)
            self._flags[:node_count], self._flags[node_count:] = 0, seen[::-1]
            mark_visible_nodes(self._bsp.nodes, self._flags)
        return self._flags

    def _viewers(self, eye: Vec3) -> set[int]:
        x, y, z = eye
        own = self._visibility.leaf_at((x, y, z))
        viewers = {own}
        for height in z - _DIP, z + _DIP:
            leaf = self._visibility.leaf_at((x, y, height))
            if self._contents[leaf] not in (self._contents[own], Contents.SOLID, Contents.SKY):
                viewers.add(leaf)
        return viewers

    def _seen_from(self, viewers: set[int]) -> Array:
        seen = np.zeros(len(self._contents), bool)
        for leaf in viewers:
            seen |= self._visibility.seen_from(leaf)
        return seen

    @functools.cached_property
    def _blind_surfaces(self) -> Array:
        """Two rows: the leaves on either side of each liquid face that vis took to be opaque.

        Most of Quake's maps were built so. Clear water in them would show a void, unless the
        eye is also given what can be seen from the far side.
        """
        faces, leaf_at = self._liquid_faces, self._visibility.leaf_at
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
