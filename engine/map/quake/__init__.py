"""The adapter for Quake's BSP."""

from collections.abc import Callable

import numpy as np

from engine.formats.bsp import Bsp
from engine.jit import Array
from engine.map.identity import identity_of
from engine.map.map import Map
from engine.map.quake.brushes import bsp_brushes
from engine.map.quake.materials import Replace, surfaces_of
from engine.map.solids import solids_of
from engine.map.visibility import Visibility

_GREYS = np.indices((256, 3), np.uint8)[0]


def quake_map(
    bsp: Bsp, palette: Callable[[], Array] = lambda: _GREYS, replaced: Replace = lambda *_: None
) -> Map:
    """The palette and textures' replacements are asked for when the map is first drawn."""
    return Map(
        name=bsp.name,
        game="quake",
        checksum=bsp.checksum,
        entity_text=bsp.entity_text,
        models=bsp.models[["mins", "maxs"]],
        solids=solids_of(bsp, bsp_brushes(bsp)),
        visibility=visibility_of(bsp),
        identify=lambda: identity_of(bsp),
        triangulate=lambda: surfaces_of(bsp, palette(), replaced),
    )


def visibility_of(bsp: Bsp) -> Visibility:
    """Each of the world's leaves is a cluster."""
    tree, clusters = (bsp.planes, bsp.nodes, bsp.leafs, bsp.marks), np.arange(len(bsp.leafs))
    return Visibility(tree, clusters, bsp.visibility, int(bsp.models[0]["vis_leafs"]))
