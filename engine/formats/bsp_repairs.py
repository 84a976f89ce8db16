"""Smoothing over the oddities that real compilers write and that Quake engines put up with."""

import re

import numpy as np

from engine.formats.binary import MAX_SHARING
from engine.formats.bsp import MAX_COORDINATE, MAX_LIGHTMAP_SIDE, NO_STYLE, SPECIAL_TEXTURE, Bsp
from engine.formats.miptex import chequerboard
from engine.formats.surfaces import lightmap_extents
from engine.jit import Array
from engine.system.errors import BadFileError, log
from engine.values.contents import Contents

ODD_CONTENTS = {
    (-8, -7): Contents.SOLID,  # origin and clip, which a compiler should have made solid
    (-14, -9): Contents.WATER,  # flowing water, which Quake treats as still
    (-16, -15): Contents.EMPTY,  # Half-Life's ladder and translucent
}
TRIANGLE = 3
_QUAKES_LIGHT_SHIFT = b"\4"  # a sample for every 16 texels
_OTHER_LIGHT_SCALE = re.compile(r'[^}]*"_?lightmap_scale"\s*"(?!(0|16)?")')  # in the worldspawn


def repair_bsp(bsp: Bsp) -> None:
    """Make the harmless oddities regular. This runs before the checks, so it trusts no index."""
    _repair_textures(bsp)
    _repair_faces(bsp)
    _repair_visibility(bsp)
    _repair_hulls(bsp)
    _repair_contents(bsp.leafs["contents"])
    _repair_contents(bsp.clipnodes["children"])
    for records in (bsp.nodes, bsp.leafs, bsp.models):
        for corner in ("mins", "maxs"):  # an empty thing's box may be inside out and infinite
            records[corner] = records[corner].clip(-MAX_COORDINATE, MAX_COORDINATE)
    bsp.nodes["first_face"][bsp.nodes["face_count"] == 0] = 0
    bsp.leafs["first_mark"][bsp.leafs["mark_count"] == 0] = 0


def drop_bad_lightmaps(bsp: Bsp) -> None:
    """Leave unlit any face whose samples are not all there. The map must have been checked."""
    offsets = bsp.faces["light_offset"]
    layers = (bsp.faces["styles"] != NO_STYLE).sum(axis=1)
    offsets[(offsets < 0) | (layers == 0) | (len(bsp.light) == 0)] = -1
    if layout := _foreign_light(bsp):
        advice = "light it again with Quake's usual lightmaps"
        log.warning(
            "%s: is lit only for engines with %s, so looks wrong; %s", bsp.name, layout, advice
        )
    sizes = lightmap_extents(bsp).sizes.astype(np.int64)
    samples = sizes.prod(axis=1) * layers
    too_big = (sizes >= MAX_LIGHTMAP_SIDE).any(axis=1)
    bad = (offsets >= 0) & (too_big | (offsets + samples > len(bsp.light)))
    offsets[bad] = -1
    special = bsp.texinfo["flags"][bsp.faces["texinfo"]] & SPECIAL_TEXTURE
    if count := np.count_nonzero(bad & (special == 0)):
        log.warning("%s: the light data does not fit %d faces, which stay dark", bsp.name, count)
    if samples[offsets >= 0].sum() > MAX_SHARING * max(len(bsp.light), MAX_LIGHTMAP_SIDE**2):
        raise BadFileError(bsp.name, "is damaged: too many faces share their light")


def _foreign_light(bsp: Bsp) -> str:
    """What its light needs, if there are no lightmaps of Quake's own scale beside that."""
    lumps = bsp.extra_lumps
    if "DECOUPLED_LM" in lumps and (bsp.faces["light_offset"] < 0).all():
        return "DECOUPLED_LM"
    is_scaled = lumps.get("LMSHIFT", b"").strip(_QUAKES_LIGHT_SHIFT)
    if "LMOFFSET" not in lumps and (is_scaled or _OTHER_LIGHT_SCALE.match(bsp.entity_text)):
        return "LMSHIFT"
    return ""


def _repair_textures(bsp: Bsp) -> None:
    numbers = bsp.texinfo["texture"]
    missing = (numbers < 0) | (numbers >= len(bsp.textures))
    if missing.any():
        numbers[missing] = len(bsp.textures)
        bsp.textures.append(chequerboard())


def _repair_faces(bsp: Bsp) -> None:
    faces = bsp.faces
    faces["side"] = faces["side"] != 0
    faces["styles"] = np.where(
        np.logical_or.accumulate(faces["styles"] == NO_STYLE, axis=1), NO_STYLE, faces["styles"]
    )
    if not len(bsp.surfedges) and not len(bsp.vertices):
        bsp.edges = bsp.edges[:0]  # edge 0 is a placeholder, written even with no vertex to name
    slivers = (faces["edge_count"] >= 0) & (faces["edge_count"] < TRIANGLE)
    if slivers.any():  # they become triangles with no area
        faces["first_edge"][slivers] = len(bsp.surfedges)
        faces["edge_count"][slivers] = TRIANGLE
        added = np.zeros(TRIANGLE * np.count_nonzero(slivers), np.int32)
        bsp.surfedges = np.concatenate([bsp.surfedges, added])


def _repair_visibility(bsp: Bsp) -> None:
    offsets = bsp.leafs["vis_offset"]
    offsets[(offsets < 0) | (offsets >= len(bsp.visibility))] = -1
    offsets[:1] = -1  # from inside a wall, everything shows
    bsp.models["vis_leafs"] = bsp.models["vis_leafs"].clip(0, max(len(bsp.leafs) - 1, 0))


def _repair_hulls(bsp: Bsp) -> None:
    heads, count = bsp.models["head_nodes"][:, 1:], len(bsp.clipnodes)
    heads[heads == count] = Contents.EMPTY  # a hull with no nodes points at the next one to come
    if bsp.format != "BSP30":
        unused = heads[:, -1]
        unused[(unused < min(Contents)) | (unused >= count)] = Contents.EMPTY


def _repair_contents(values: Array) -> None:
    for (least, most), meaning in ODD_CONTENTS.items():
        values[(values >= least) & (values <= most)] = meaning
