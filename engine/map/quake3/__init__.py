"""The adapter for Quake III's IBSP."""

import numpy as np

from engine.formats.bsp import LEAF, MODEL, NODE, PLANE
from engine.formats.quake3.ibsp import Ibsp
from engine.formats.search_path import SearchPath
from engine.jit import Array
from engine.map.map import Map
from engine.map.quake3.mesh import surfaces_of
from engine.map.quake3.solids import ibsp_identity, ibsp_solids
from engine.map.visibility import SOLID_LEAF, Visibility


def quake3_map(ibsp: Ibsp, files: SearchPath) -> Map:
    """Its scripts and pictures are looked for when it is first drawn."""
    models = _records(MODEL, ibsp.models, first_face="first_surface", face_count="surface_count")
    level = Map(
        name=ibsp.name,
        game="quake3",
        checksum=ibsp.checksum,
        entity_text=ibsp.entity_text,
        models=models[["mins", "maxs"]],
        solids=ibsp_solids(ibsp),
        visibility=_visibility(ibsp),
        identify=lambda: ibsp_identity(ibsp),
        triangulate=lambda: surfaces_of(ibsp, models, level.worldspawn, files),
    )
    return level


def _visibility(ibsp: Ibsp) -> Visibility:
    """Leaves and clusters move up by one, to make room for the one that is all walls."""
    rows, clusters = ibsp.visibility, np.append(0, ibsp.leafs["cluster"] + 1)
    leafs = _records(LEAF, ibsp.leafs, first_mark="first_surface", mark_count="surface_count")
    leafs = np.concatenate([np.zeros(1, LEAF), leafs], dtype=LEAF)
    lengths = (1 + (rows == 0)).sum(axis=1)  # once each zero byte is coded as a run of one
    leafs["vis_offset"] = np.append(-1, np.cumsum(lengths) - lengths).take(
        clusters * bool(len(rows))
    )
    coded = np.frombuffer(bytearray(rows.tobytes().replace(b"\0", b"\0\1")), np.uint8)
    nodes = _records(NODE, ibsp.nodes)
    children = nodes["children"]
    in_leaf = -children[children < 0]
    children[children < 0] = -1 - np.where(clusters[in_leaf], in_leaf, SOLID_LEAF)
    tree = _records(PLANE, ibsp.planes), nodes, leafs, ibsp.leaf_surfaces
    return Visibility(tree, clusters, coded, len(rows))


def _records(dtype: np.dtype[np.void], source: Array, **renamed: str) -> Array:
    """Our records, with every field filled that the source has."""
    records = np.zeros(len(source), dtype)
    for field in dtype.names or ():
        if (own := renamed.get(field, field)) in (source.dtype.names or ()):
            records[field] = source[own]
    return records
