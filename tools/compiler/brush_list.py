"""The brushes that a BSP keeps, so that a box of any size can be traced through it."""

import numpy as np

from engine.formats.brush_list import BRUSH, CLIP, PLANE, BrushList
from engine.values.contents import Contents
from tools.compiler.geometry.solids import Matter, Solids

_AXIAL_SIDES = 6  # which `bevelled` puts first: +x, -x, +y, -y, +z, -z
_CONTENTS = {
    Matter.CLIP: CLIP,
    Matter.WATER: Contents.WATER,
    Matter.SLIME: Contents.SLIME,
    Matter.LAVA: Contents.LAVA,
    Matter.SKY: Contents.SKY,
}


def list_brushes(solids: Solids) -> BrushList:
    """From solids that have their bevels, which are kept: engines add none."""
    axial = solids.starts[:-1, None] + np.arange(_AXIAL_SIDES)
    brushes = np.zeros(len(solids.matter), BRUSH)
    brushes["maxs"] = solids.planes[axial[:, ::2], 3]
    brushes["mins"] = -solids.planes[axial[:, 1::2], 3]
    brushes["contents"] = [_CONTENTS.get(matter, Contents.SOLID) for matter in solids.matter]
    brushes["planes"] = np.diff(solids.starts) - _AXIAL_SIDES
    slanted = np.delete(solids.planes, axial.ravel(), axis=0).astype("<f4")
    return BrushList(brushes, slanted.view(PLANE).ravel(), solids.models)
