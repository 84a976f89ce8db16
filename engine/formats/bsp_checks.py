"""Refusing a damaged map at load, so that kernels can trust every index and number in it."""

import numpy as np

from engine.formats.binary import MAX_SHARING
from engine.formats.bsp import MAX_COORDINATE, MAX_TREE_DEPTH, Bsp
from engine.jit import Array
from engine.system.errors import BadFileError
from engine.values.contents import Contents

PLANE_TYPES = 6
MAX_NORMAL = 1.01  # a unit vector's component, with room for rounding
MAX_TEXTURE_AXIS = 1e12  # far above any real scale or offset, and safe in float32 sums


class _DamageError(Exception):
    pass


def check_bsp(bsp: Bsp) -> None:
    """Raise `BadFileError` unless the map keeps every promise that `Bsp` makes."""
    try:
        _check_numbers(bsp)
        _check_faces(bsp)
        _check_drawing_tree(bsp)
        _check_hulls(bsp)
    except _DamageError as damage:
        raise BadFileError(bsp.name, f"is damaged: {damage}") from None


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
        if not (np.abs(values) <= limit).all():
            raise _DamageError(f"{what} is not a number or is beyond {limit:g}")
    _within(bsp.planes["type"], 0, PLANE_TYPES, "a plane's type")


def _check_faces(bsp: Bsp) -> None:
    faces = bsp.faces
    _within(bsp.edges, 0, len(bsp.vertices), "an edge's vertex")
    _within(bsp.surfedges, 1 - len(bsp.edges), len(bsp.edges), "a face's edge")
    _within(faces["plane"], 0, len(bsp.planes), "a face's plane")
    _within(faces["texinfo"], 0, len(bsp.texinfo), "a face's texinfo")
    _runs(faces["first_edge"], faces["edge_count"], len(bsp.surfedges), "a face's edges")
    _runs(bsp.models["first_face"], bsp.models["face_count"], len(faces), "a model's faces")


def _check_drawing_tree(bsp: Bsp) -> None:
    nodes, leafs, heads = bsp.nodes, bsp.leafs, bsp.models["head_nodes"][:, 0]
    if not (len(heads) and len(nodes) and len(leafs)) or heads[0] != 0:
        raise _DamageError("it has no world")
    _within(heads, -len(leafs), len(nodes), "a model's first node")
    _within(nodes["plane"], 0, len(bsp.planes), "a node's plane")
    _within(nodes["children"], -len(leafs), len(nodes), "a node's child")
    _runs(nodes["first_face"], nodes["face_count"], len(bsp.faces), "a node's faces")
    _within(leafs["contents"], min(Contents), 0, "a leaf's contents")
    _runs(leafs["first_mark"], leafs["mark_count"], len(bsp.marks), "a leaf's faces")
    _within(bsp.marks, 0, len(bsp.faces), "a leaf's face")
    _check_trees(nodes["children"], len(nodes), "nodes")


def _check_hulls(bsp: Bsp) -> None:
    clipnodes, count = bsp.clipnodes, len(bsp.clipnodes)
    _within(bsp.models["head_nodes"][:, 1:], min(Contents), count, "a model's first clipnode")
    _within(clipnodes["plane"], 0, len(bsp.planes), "a clipnode's plane")
    _within(clipnodes["children"], min(Contents), count, "a clipnode's child")
    _check_trees(clipnodes["children"], MAX_SHARING * count, "clipnodes")


def _within(values: Array, first: int, end: int, what: str) -> None:
    wrong = values[(values < first) | (values >= end)]
    if len(wrong):
        raise _DamageError(f"{what} is {wrong[0]}, which does not exist")


def _runs(firsts: Array, counts: Array, length: int, what: str) -> None:
    ends = firsts.astype(np.int64) + counts
    if ((firsts < 0) | (counts < 0) | (ends > length)).any():
        raise _DamageError(f"{what} run past the end of their list")
    if counts.sum(dtype=np.int64) > MAX_SHARING * length:
        raise _DamageError(f"{what} are shared by too many others")


def _check_trees(children: Array, max_visits: int, what: str) -> None:
    """Walk down from every node without a parent, a whole level at a time."""
    reached = np.ones(len(children), bool)
    reached[children[children >= 0]] = False
    level = np.flatnonzero(reached)
    visits = depth = 0
    while len(level) and visits <= max_visits:
        visits, depth = visits + len(level), depth + 1
        if depth > MAX_TREE_DEPTH:
            raise _DamageError(f"its {what} loop or are nested more than {MAX_TREE_DEPTH} deep")
        reached[level] = True
        below = children[level].ravel()
        level = below[below >= 0]
    if visits > max_visits or not reached.all():  # only a loop has no way in from the top
        raise _DamageError(f"its {what} loop or are shared too often")
