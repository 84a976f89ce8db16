"""From the bytes of a Quake III map to a checked `Ibsp`."""

import hashlib

import numpy as np

from engine.formats.binary import Cursor, decode_text
from engine.formats.bsp import MAX_COORDINATE
from engine.formats.lumps import (
    MAX_BRUSH_SIDES,
    MAX_NORMAL,
    DamageError,
    check_indices,
    check_runs,
    check_sizes,
    check_trees,
    cut_lumps,
    lump_records,
    naming_damage,
    run_indices,
)
from engine.formats.quake3.ibsp import HEADER, LUMPS, RECORDS, VERSIONS, Ibsp, SurfaceKind
from engine.jit import Array
from engine.system.errors import BadFileError

MAX_PATCH_SIDE = 129  # control points; the editors stop at 31
MAX_SHADERS = 16384


def is_ibsp(data: bytes) -> bool:
    return data.startswith(tuple(VERSIONS.values()))


def read_ibsp(data: bytes, name: str) -> Ibsp:
    """Read and check a map."""
    if not is_ibsp(data):
        raise BadFileError(name, "is not a Quake III map (IBSP 46 or 47)")
    lumps = cut_lumps(data, name, LUMPS, Cursor(data, name).record(HEADER, "header")["lumps"])
    arrays = {
        lump: lump_records(lumps[lump], record, name, lump.replace("_", " ")).copy()
        for lump, record in RECORDS.items()
    }
    if len(arrays["shaders"]) > MAX_SHADERS:
        raise BadFileError(name, f"has more than {MAX_SHADERS} shaders")
    ibsp = Ibsp(
        name=name,
        format=next(version for version, magic in VERSIONS.items() if data.startswith(magic)),
        checksum=hashlib.sha256(data).hexdigest(),
        entity_text=decode_text(lumps["entities"]),
        shader_names=[
            decode_text(field).lower().replace("\\", "/") for field in arrays["shaders"]["name"]
        ],
        visibility=_visibility(lumps["visibility"], name),
        **arrays,
    )
    _repair(ibsp)
    with naming_damage(name):
        _check_tree(ibsp)
        _check_brushes(ibsp)
        _check_surfaces(ibsp)
    return ibsp


def _visibility(lump: bytes, name: str) -> Array:
    if not lump:
        return np.zeros((0, 0), np.uint8)
    cursor = Cursor(lump, name)
    clusters, row_size = cursor.array("<i4", (2,), "visibility").tolist()
    if 8 * row_size < clusters:
        raise BadFileError(name, "is damaged: its visibility rows are too short")
    return cursor.array("u1", (clusters, row_size), "visibility").copy()


def _repair(ibsp: Ibsp) -> None:
    """Compilers leave rubbish in the fields that a record does not use."""
    surfaces, vertices = ibsp.surfaces, ibsp.vertices
    for values in (vertices["uv"], vertices["light_uv"], vertices["normal"], surfaces["normal"]):
        values[~(np.abs(values) <= MAX_COORDINATE)] = 0.0
    has_triangles = np.isin(surfaces["kind"], (SurfaceKind.FLAT, SurfaceKind.MESH))
    surfaces["index_count"][~has_triangles] = 0
    surfaces["index_count"] -= surfaces["index_count"] % 3
    surfaces["fog"][(surfaces["fog"] < 0) | (surfaces["fog"] >= len(ibsp.fogs))] = -1
    for records in (surfaces, ibsp.leafs, ibsp.models, ibsp.brushes):
        for field in records.dtype.names or ():
            if field.startswith("first_"):
                records[field][records[field.removeprefix("first_") + "_count"] == 0] = 0
    for corner in ("mins", "maxs"):  # an empty model's box is inside out and may be infinite
        ibsp.models[corner] = ibsp.models[corner].clip(-MAX_COORDINATE, MAX_COORDINATE)
    ibsp.leafs["cluster"] = ibsp.leafs["cluster"].clip(min=-1)


def _check_tree(ibsp: Ibsp) -> None:
    nodes, leafs = ibsp.nodes, ibsp.leafs
    if not (len(ibsp.models) and len(nodes) and len(leafs)):
        raise DamageError("it has no world")
    check_sizes(ibsp.planes["normal"], MAX_NORMAL, "a plane's normal")
    check_sizes(ibsp.planes["dist"], 2 * MAX_COORDINATE, "a plane's distance")
    check_indices(nodes["plane"], 0, len(ibsp.planes), "a node's plane")
    check_indices(nodes["children"], -len(leafs), len(nodes), "a node's child")
    check_trees(nodes["children"], len(nodes), "nodes")
    check_indices(leafs["cluster"], -1, len(ibsp.visibility) or len(leafs), "a leaf's cluster")
    for corner in ("mins", "maxs"):
        check_sizes(ibsp.models[corner], MAX_COORDINATE, "a model's bounding box")
    for kind, listed, things in (
        ("surface", ibsp.leaf_surfaces, ibsp.surfaces),
        ("brush", ibsp.leaf_brushes, ibsp.brushes),
    ):
        first, count = f"first_{kind}", f"{kind}_count"
        check_runs(leafs[first], leafs[count], len(listed), f"a leaf's {kind} numbers")
        check_indices(listed, 0, len(things), f"a leaf's {kind}")
        check_runs(ibsp.models[first], ibsp.models[count], len(things), f"a model's {kind} numbers")


def _check_brushes(ibsp: Ibsp) -> None:
    brushes, sides = ibsp.brushes, ibsp.sides
    check_runs(brushes["first_side"], brushes["side_count"], len(sides), "a brush's sides")
    check_sizes(brushes["side_count"], MAX_BRUSH_SIDES, "a brush's count of sides")
    check_indices(brushes["shader"], 0, len(ibsp.shaders), "a brush's shader")
    check_indices(sides["plane"], 0, len(ibsp.planes), "a side's plane")
    check_indices(sides["shader"], 0, len(ibsp.shaders), "a side's shader")


def _check_surfaces(ibsp: Ibsp) -> None:
    surfaces, vertices = ibsp.surfaces, ibsp.vertices
    vertex_counts, index_counts = surfaces["vertex_count"], surfaces["index_count"]
    check_sizes(vertices["point"], MAX_COORDINATE, "a vertex")
    check_indices(surfaces["shader"], 0, len(ibsp.shaders), "a surface's shader")
    check_runs(surfaces["first_vertex"], vertex_counts, len(vertices), "a surface's vertices")
    # Compilers let all surfaces with the same pattern of triangles share one run of indices.
    shared = len(ibsp.indices) + 3 * len(vertices)
    firsts = surfaces["first_index"]
    check_runs(firsts, index_counts, shared, "a surface's indices")
    check_indices(firsts + index_counts, 0, len(ibsp.indices) + 1, "a surface's last index")
    corners = ibsp.indices[run_indices(firsts, index_counts)]
    check_indices(corners, 0, np.repeat(vertex_counts, index_counts), "a triangle's vertex")
    patches = surfaces[surfaces["kind"] == SurfaceKind.PATCH]
    sizes = patches["patch_size"]
    if ((sizes < 3) | (sizes > MAX_PATCH_SIDE) | (sizes % 2 == 0)).any():
        raise DamageError(f"a patch's side is not an odd number from 3 to {MAX_PATCH_SIDE}")
    if (sizes.prod(axis=1) > patches["vertex_count"]).any():
        raise DamageError("a patch has too few control points")
