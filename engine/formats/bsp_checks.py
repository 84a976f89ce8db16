"""Refusing a damaged map at load, so that kernels can trust every index and number in it."""

from engine.formats.binary import MAX_SHARING
from engine.formats.bsp import MAX_COORDINATE, Bsp
from engine.formats.lumps import (
    MAX_NORMAL,
    DamageError,
    check_indices,
    check_runs,
    check_sizes,
    check_trees,
    naming_damage,
)
from engine.values.contents import Contents

PLANE_TYPES = 6
MAX_TEXTURE_AXIS = 1e12  # far above any real scale or offset, and safe in float32 sums


def check_bsp(bsp: Bsp) -> None:
    """Raise `BadFileError` unless the map keeps every promise that `Bsp` makes."""
    with naming_damage(bsp.name):
        _check_numbers(bsp)
        _check_faces(bsp)
        _check_drawing_tree(bsp)
        _check_hulls(bsp)


def _check_numbers(bsp: Bsp) -> None:
    for values, limit, what in (
        (bsp.vertices, MAX_COORDINATE, "a vertex"),
        (bsp.planes["normal"], MAX_NORMAL, "a plane's normal"),
        (bsp.planes["dist"], 2 * MAX_COORDINATE, "a plane's distance"),
        (bsp.texinfo["axes"], MAX_TEXTURE_AXIS, "a texture's axis"),
        (bsp.models["origin"], MAX_COORDINATE, "a model's origin"),
        *(
            (records[corner], MAX_COORDINATE, "a bounding box")
            for records in (bsp.nodes, bsp.leafs, bsp.models)
            for corner in ("mins", "maxs")
        ),
    ):
        check_sizes(values, limit, what)
    check_indices(bsp.planes["type"], 0, PLANE_TYPES, "a plane's type")


def _check_faces(bsp: Bsp) -> None:
    faces = bsp.faces
    check_indices(bsp.edges, 0, len(bsp.vertices), "an edge's vertex")
    check_indices(bsp.surfedges, 1 - len(bsp.edges), len(bsp.edges), "a face's edge")
    check_indices(faces["plane"], 0, len(bsp.planes), "a face's plane")
    check_indices(faces["texinfo"], 0, len(bsp.texinfo), "a face's texinfo")
    check_runs(faces["first_edge"], faces["edge_count"], len(bsp.surfedges), "a face's edges")
    check_runs(bsp.models["first_face"], bsp.models["face_count"], len(faces), "a model's faces")


def _check_drawing_tree(bsp: Bsp) -> None:
    nodes, leafs, heads = bsp.nodes, bsp.leafs, bsp.models["head_nodes"][:, 0]
    if not (len(heads) and len(nodes) and len(leafs)) or heads[0] != 0:
        raise DamageError("it has no world")
    check_indices(heads, -len(leafs), len(nodes), "a model's first node")
    check_indices(nodes["plane"], 0, len(bsp.planes), "a node's plane")
    check_indices(nodes["children"], -len(leafs), len(nodes), "a node's child")
    check_runs(nodes["first_face"], nodes["face_count"], len(bsp.faces), "a node's faces")
    check_indices(leafs["contents"], min(Contents), 0, "a leaf's contents")
    check_runs(leafs["first_mark"], leafs["mark_count"], len(bsp.marks), "a leaf's faces")
    check_indices(bsp.marks, 0, len(bsp.faces), "a leaf's face")
    check_trees(nodes["children"], len(nodes), "nodes")


def _check_hulls(bsp: Bsp) -> None:
    clipnodes, count = bsp.clipnodes, len(bsp.clipnodes)
    check_indices(bsp.models["head_nodes"][:, 1:], min(Contents), count, "a model's first clipnode")
    check_indices(clipnodes["plane"], 0, len(bsp.planes), "a clipnode's plane")
    check_indices(clipnodes["children"], min(Contents), count, "a clipnode's child")
    check_trees(clipnodes["children"], MAX_SHARING * count, "clipnodes")
