"""The brushes that some Quake maps keep beside their hulls."""

import numpy as np

from engine.formats import brush_list
from engine.formats.bsp import Bsp
from engine.map.brushes import SIDE, Brushes, brushes_of, in_trees
from engine.system.errors import BadFileError, log
from engine.values.contents import Contents, Mask, Surface

_BITS = {
    Contents.SOLID: Mask.SOLID,
    Contents.SKY: Mask.SOLID,
    Contents.WATER: Mask.WATER,
    Contents.SLIME: Mask.SLIME,
    Contents.LAVA: Mask.LAVA,
    brush_list.CLIP: Mask.CLIP,
}
_AXIAL_NORMALS = np.vstack([-np.eye(3), np.eye(3)]) + 0.0  # the sum has no -0.0


def bsp_brushes(bsp: Bsp) -> Brushes:
    """Those of its BRUSHLIST lump; none if that is missing or damaged."""
    lump = bsp.extra_lumps.get(brush_list.LUMP, b"")
    try:
        stored, planes, models = brush_list.read_brush_list(lump, bsp.name, len(bsp.models))
    except BadFileError as error:
        log.warning("%s; only its hulls are used", error)
        stored, planes, models = brush_list.read_brush_list(b"", bsp.name, 0)
    counts = stored["planes"].astype(np.int64) + len(_AXIAL_NORMALS)
    sides = np.zeros(counts.sum(), SIDE)
    axial = (np.cumsum(counts) - counts)[:, None] + np.arange(len(_AXIAL_NORMALS))
    sides["normal"][axial] = _AXIAL_NORMALS
    sides["dist"][axial] = np.hstack([-stored["mins"], stored["maxs"]])
    sides[["normal", "dist"]][np.delete(np.arange(len(sides)), axial.ravel())] = planes
    sides["flags"] = np.repeat(stored["contents"] == Contents.SKY, counts) * Surface.NO_IMPACT
    contents = np.array([_BITS.get(each, 0) for each in stored["contents"].tolist()], np.int32)
    return in_trees(brushes_of(sides, counts, contents), sides, models, len(bsp.models))
