"""Lays the hulls out as the records of a BSP."""

from typing import NamedTuple

import numpy as np

from engine.formats import bsp as records
from engine.formats.bsp import LUXEL_SIZE, NO_STYLE, SPECIAL_TEXTURE, Bsp, Texture
from engine.jit import Array, kernel
from engine.values.contents import Contents
from tools.compiler.arrays import IndexTable, Table, dots, group_rows, runs, starts_of
from tools.compiler.geometry.boxes import enclosing
from tools.compiler.geometry.clip_hull import ClipHull
from tools.compiler.geometry.draw_hull import DrawHull
from tools.compiler.geometry.mesh import Mesh
from tools.compiler.geometry.solids import WORLD
from tools.compiler.level import SourceLevel

_SOLID_LEAF = 0
_SLANTED = 3  # added to a plane's main axis to give its type
_TEXEL_RANGE = 1 << 14  # engines keep a face's first texel in 16 bits


class Assembly(NamedTuple):
    """A BSP with no entities, visibility or light yet, and what adding those takes."""

    bsp: Bsp
    world_leaves: Array  # the hull's leaf for each of the world's after the solid one
    texinfo_keys: dict[int, dict[str, str]]


def assemble(
    level: SourceLevel,
    hull: DrawHull,
    mesh: Mesh,
    clip_hulls: list[ClipHull],
    textures: list[Texture],
) -> Assembly:
    """Number everything as the format wants it."""
    forests = [hull.forest, *(each.forest for each in clip_hulls)]
    planes, plane_numbers = _planes(np.vstack([forest.planes for forest in forests]))
    node_planes, clip_planes = np.split(plane_numbers, [len(hull.forest.planes)])
    leaves, leaf_models = _open_leaves(hull)
    leaf_numbers = np.full(len(hull.contents), _SOLID_LEAF, np.int64)
    leaf_numbers[leaves] = np.arange(1, len(leaves) + 1)
    leafs, marks = _leafs(hull, mesh, leaves, leaf_numbers)
    nodes = _nodes(hull, mesh, node_planes, leaf_numbers)
    clipnodes, clip_heads = _clipnodes(clip_hulls, clip_planes)
    texinfo, face_texinfo, texinfo_keys = _texinfo(level, hull, mesh, textures)
    along = dots(
        level.solids.planes[hull.faces.polygons.tags], hull.forest.planes[hull.faces.nodes]
    )
    edges, surfedges = mesh.edges(((along < 0) != hull.faces.backwards)[mesh.sources])
    bsp = Bsp(
        name=level.name,
        format="",
        entity_text="",
        planes=planes,
        textures=textures,
        vertices=mesh.vertices.astype(np.float32),
        visibility=np.zeros(0, np.uint8),
        nodes=nodes,
        texinfo=texinfo,
        faces=_faces(hull, mesh, node_planes, face_texinfo),
        light=np.zeros((0, 3), np.uint8),
        clipnodes=clipnodes,
        leafs=leafs,
        marks=marks.astype(np.int32),
        edges=edges.astype(np.int32),
        surfedges=surfedges.astype(np.int32),
        models=_models(level, hull, nodes, clip_heads, leaf_models),
    )
    return Assembly(bsp, leaves[leaf_models == WORLD], texinfo_keys)


def _planes(rows: Array) -> tuple[Array, Array]:
    rows = rows.astype(np.float32) + np.float32(0)
    numbers, firsts = group_rows(*rows.T)
    planes = np.zeros(len(firsts), records.PLANE)
    planes["normal"], planes["dist"] = rows[firsts, :3], rows[firsts, 3]
    slanted = np.count_nonzero(planes["normal"], axis=1) > 1
    planes["type"] = abs(planes["normal"]).argmax(axis=1) + _SLANTED * slanted
    return planes, numbers


def _open_leaves(hull: DrawHull) -> tuple[Array, Array]:
    """The leaves that need a record, and their models. All solid ones share the first record."""
    nodes, sides = np.nonzero(hull.forest.children < 0)
    leaves = ~hull.forest.children[nodes, sides]
    is_open = hull.contents[leaves] != Contents.SOLID
    return leaves[is_open], hull.forest.node_models()[nodes[is_open]]


def _leafs(hull: DrawHull, mesh: Mesh, leaves: Array, numbers: Array) -> tuple[Array, Array]:
    marked, polygons = hull.faces.marks.T
    parts = np.bincount(mesh.sources, minlength=hull.faces.polygons.total)
    faces = runs(starts_of(parts)[polygons], parts[polygons])
    marked = numbers[marked].repeat(parts[polygons])
    _, distinct = group_rows(marked, faces)
    leafs = np.zeros(len(leaves) + 1, records.LEAF)
    leafs["contents"] = [Contents.SOLID, *hull.contents[leaves]]
    leafs["vis_offset"] = -1
    _set_boxes(leafs[1:], hull.leaf_boxes[leaves])
    leafs["mark_count"] = np.bincount(marked[distinct], minlength=len(leafs))
    leafs["first_mark"] = starts_of(leafs["mark_count"])[:-1]
    return leafs, faces[distinct]


def _nodes(hull: DrawHull, mesh: Mesh, planes: Array, leaf_numbers: Array) -> Array:
    children = hull.forest.children
    nodes = np.zeros(len(children), records.NODE)
    nodes["plane"] = planes
    nodes["children"] = np.where(children < 0, ~leaf_numbers[(~children).clip(0)], children)
    nodes["face_count"] = np.bincount(hull.faces.nodes[mesh.sources], minlength=len(nodes))
    nodes["first_face"] = starts_of(nodes["face_count"])[:-1]
    parents, sides = np.nonzero(nodes["children"] < ~_SOLID_LEAF)
    held = np.vstack([hull.faces.polygons.boxes(), hull.leaf_boxes[~children[parents, sides]]])
    boxes = enclosing(held, np.concatenate([hull.faces.nodes, parents]), len(nodes))
    _enclose_children(children, boxes)
    _set_boxes(nodes, boxes)
    return nodes


@kernel
def _enclose_children(children: IndexTable, boxes: Table) -> None:
    for node in range(len(children) - 1, -1, -1):
        for side in range(2):
            child = children[node, side]
            for axis in range(3 if child >= 0 else 0):
                boxes[node, axis] = min(boxes[node, axis], boxes[child, axis])
                boxes[node, axis + 3] = max(boxes[node, axis + 3], boxes[child, axis + 3])


def _set_boxes(boxed: Array, boxes: Array) -> None:
    boxes = np.where(np.isfinite(boxes), boxes, 0).round(3)  # noise must not add a whole unit
    boxed["mins"], boxed["maxs"] = np.floor(boxes[:, :3]), np.ceil(boxes[:, 3:])


def _clipnodes(hulls: list[ClipHull], planes: Array) -> tuple[Array, Array]:
    """The records of both hulls, and each model's first in each."""
    children, heads, first = [], [], 0
    for forest, contents in hulls:
        below = forest.children
        children.append(np.where(below < 0, contents[(~below).clip(0)], below + first))
        heads.append(forest.roots + first)
        first += len(below)
    clipnodes = np.zeros(len(planes), records.CLIPNODE)
    clipnodes["plane"], clipnodes["children"] = planes, np.vstack(children)
    return clipnodes, np.column_stack(heads)


def _texinfo(
    level: SourceLevel, hull: DrawHull, mesh: Mesh, textures: list[Texture]
) -> tuple[Array, Array, dict[int, dict[str, str]]]:
    """The records, each face's, and the keys of those that belong to a group."""
    sides = hull.faces.polygons.tags[mesh.sources]
    numbers = {texture.name: number for number, texture in enumerate(textures)}
    paints = level.sides.paints[sides]
    worn = np.array([numbers.get(paint.texture, 0) for paint in level.paints])[paints]
    # Far from the origin, whole tiles are taken off the offsets to keep the texels small.
    sizes = np.array([texture.pixels.shape[::-1] for texture in textures])
    tiles = np.lcm(sizes, LUXEL_SIZE)
    periods = (tiles * np.maximum(_TEXEL_RANGE // tiles, 1))[worn]
    axes = level.sides.axes[sides].astype(np.float64)
    texels = dots(axes, hull.faces.polygons.centres()[mesh.sources, None]) + axes[..., 3]
    shifts = np.rint(texels / periods) * periods
    axes[..., 3] -= shifts

    face_texinfo, firsts = group_rows(level.sides.looks[sides], *shifts.T)
    texinfo = np.zeros(len(firsts), records.TEXINFO)
    texinfo["axes"], texinfo["texture"] = axes[firsts], worn[firsts]
    used = [level.paints[paint] for paint in paints[firsts].tolist()]
    texinfo["flags"] = [0 if paint.is_lit else SPECIAL_TEXTURE for paint in used]
    keys = {number: dict(paint.keys) for number, paint in enumerate(used) if paint.keys}
    return texinfo, face_texinfo, keys


def _faces(hull: DrawHull, mesh: Mesh, node_planes: Array, texinfo: Array) -> Array:
    faces = np.zeros(len(mesh.sizes), records.FACE)
    faces["plane"] = node_planes[hull.faces.nodes[mesh.sources]]
    faces["side"] = hull.faces.backwards[mesh.sources]
    faces["first_edge"], faces["edge_count"] = starts_of(mesh.sizes)[:-1], mesh.sizes
    faces["texinfo"] = texinfo
    faces["styles"], faces["light_offset"] = NO_STYLE, -1
    return faces


def _models(
    level: SourceLevel, hull: DrawHull, nodes: Array, clip_heads: Array, leaf_models: Array
) -> Array:
    roots = hull.forest.roots
    models = np.zeros(len(roots), records.MODEL)
    # Engines grow a model's box by one unit, and a door slides by the size of the result.
    models["mins"], models["maxs"] = level.model_boxes[:, :3] + 1, level.model_boxes[:, 3:] - 1
    models["head_nodes"][:, :3] = np.column_stack([roots, clip_heads])
    models["vis_leafs"] = np.bincount(leaf_models, minlength=len(roots))
    models["first_face"] = nodes["first_face"][roots]
    models["face_count"] = np.add.reduceat(nodes["face_count"], roots)
    return models
