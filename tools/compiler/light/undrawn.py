"""Faces for the brush entities that have none, so that they can cast shadows all the same."""

import dataclasses

import numpy as np

from engine.formats.bsp import FACE, PLANE, SPECIAL_TEXTURE, TEXINFO, Bsp
from engine.formats.miptex import chequerboard
from tools.compiler.arrays import successors
from tools.compiler.geometry.solids import WORLD, Matter
from tools.compiler.level import SourceLevel


def with_undrawn_faces(bsp: Bsp, level: SourceLevel) -> Bsp:
    """A copy for lighting, whose own faces come first."""
    sides, solids = level.polygons.tags, level.solids
    owners = solids.side_models()[sides]
    is_bare = (bsp.models["face_count"][owners] == 0) & (owners != WORLD)
    chosen = np.flatnonzero(is_bare & (solids.side_matter()[sides] == Matter.SOLID))
    chosen = chosen[np.argsort(owners[chosen], kind="stable")]
    polygons = level.polygons.select(chosen).turned_over()

    planes, faces = np.zeros(len(chosen), PLANE), np.zeros(len(chosen), FACE)
    rows = solids.planes[sides[chosen]]
    planes["normal"], planes["dist"] = rows[:, :3], rows[:, 3]
    faces["plane"], faces["texinfo"] = len(bsp.planes) + np.arange(len(chosen)), len(bsp.texinfo)
    faces["first_edge"] = len(bsp.surfedges) + polygons.starts[:-1]
    faces["edge_count"] = polygons.sizes
    corners = np.arange(len(polygons.points))
    texinfo = np.zeros(1, TEXINFO)
    texinfo["texture"], texinfo["flags"] = len(bsp.textures), SPECIAL_TEXTURE
    models = bsp.models.copy()
    bare, firsts, counts = np.unique(owners[chosen], return_index=True, return_counts=True)
    models["first_face"][bare], models["face_count"][bare] = len(bsp.faces) + firsts, counts

    added = {
        "planes": planes,
        "faces": faces,
        "texinfo": texinfo,
        "vertices": polygons.points,
        "edges": len(bsp.vertices) + np.column_stack([corners, successors(polygons.starts)]),
        "surfedges": len(bsp.edges) + corners,
    }
    copy = dataclasses.replace(bsp, models=models, textures=[*bsp.textures, chequerboard("skip")])
    for lump, records in added.items():
        own = getattr(bsp, lump)
        setattr(copy, lump, np.concatenate([own, records.astype(own.dtype)]))
    return copy
