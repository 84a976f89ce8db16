"""Hangs the polygons that are drawn on the nodes of the tree, and lists them in its leaves."""

from typing import NamedTuple

import numpy as np

from engine.jit import Array
from tools.compiler.arrays import dots, group_rows
from tools.compiler.geometry.forest import BACK, FRONT, Forest, leaves_before, sift
from tools.compiler.geometry.merge import merged
from tools.compiler.geometry.polygons import Polygons
from tools.compiler.geometry.solids import WORLD, Matter
from tools.compiler.geometry.subdivide import subdivided
from tools.compiler.level import SourceLevel

_NARROWEST = 0.004  # of a face worth drawing
_FENCE_REACH = 32  # how much further than the nearest open leaf another may be, to show a face


class Faces(NamedTuple):
    """Convex faces, small enough for their lightmaps, in the order of their nodes."""

    polygons: Polygons  # tagged with brush sides
    nodes: Array
    backwards: Array  # whether each faces against its node's plane
    marks: Array  # rows of a leaf and a face that shows in it


def place_faces(
    surface: Polygons, level: SourceLevel, forest: Forest, matter: Array, leaf_boxes: Array
) -> Faces:
    """The faces for a surface tagged with sides. Those that no open leaf touches are dropped."""
    polygons, nodes, facing = _on_nodes(surface, level, forest)
    backwards = dots(facing, forest.planes[nodes]) < 0
    models = forest.node_models()[nodes]
    tops = forest.children[nodes, np.where(backwards, BACK, FRONT)]
    pieces, places = leaves_before(forest, polygons, facing, tops)
    # Below a face's node there may be just a film, with the room that it looks into beyond that.
    strays = pieces.select(forest.leaves_at(pieces.centres()) != ~places)
    beyond, more = sift(forest, strays, facing[strays.tags], forest.roots[models[strays.tags]])
    pieces = Polygons.joined(pieces, beyond.tagged(strays.tags[beyond.tags]))
    marks = _marks(forest, pieces, ~np.concatenate([places, more]), matter, leaf_boxes)

    # An engine draws all of a brush entity's faces, even those that look into it.
    shown = (models != WORLD) & level.sides.two_sided[polygons.tags]
    shown[marks[:, 1]] = True
    marks[:, 1] = (np.cumsum(shown) - 1)[marks[:, 1]]
    return Faces(polygons.select(shown), nodes[shown], backwards[shown], marks)


def _on_nodes(
    surface: Polygons, level: SourceLevel, forest: Forest
) -> tuple[Polygons, Array, Array]:
    """Polygons tagged with sides, the node that each is on, and the plane that it faces along."""
    sides, solids = level.sides, level.solids
    planes = solids.planes[surface.tags]
    roots = forest.roots[solids.side_models()[surface.tags]]
    pieces, nodes = sift(forest, surface, planes, roots, settle=True)
    pieces, nodes = pieces.select(nodes >= 0), nodes[nodes >= 0]

    # From here on, tags are the numbers of these pieces.
    origins, planes = surface.tags[pieces.tags], planes[pieces.tags]
    backwards = dots(planes, forest.planes[nodes]) < 0
    groups, _ = group_rows(nodes, backwards, sides.looks[origins], sides.two_sided[origins])
    pieces = merged(pieces.tagged(np.arange(pieces.total)), groups, planes)
    is_lit = np.array([paint.is_lit for paint in level.paints])[sides.paints[origins]]
    pieces = subdivided(pieces, sides.axes[origins] * is_lit[:, None, None])
    pieces = pieces.select(pieces.widths() > _NARROWEST)

    both = Polygons.joined(
        pieces, pieces.select(sides.two_sided[origins[pieces.tags]]).turned_over()
    )
    order = np.argsort(nodes[both.tags], kind="stable")
    both, signs = both.select(order), np.where(order < pieces.total, 1, -1)
    return both.tagged(origins[both.tags]), nodes[both.tags], planes[both.tags] * signs[:, None]


def _marks(
    forest: Forest, pieces: Polygons, leaves: Array, matter: Array, leaf_boxes: Array
) -> Array:
    """Rows of a leaf and a face, for the pieces in `leaves` that can be seen.

    A leaf that lists a fence's face has its box grown round it, or the view could cull it.
    """
    marks = [np.column_stack([leaves, pieces.tags])[matter[leaves] < Matter.FENCE]]
    # A fence is solid and solid leaves list nothing, so those round it list what is in it.
    if (in_fence := matter[leaves] == Matter.FENCE).any():
        in_world = forest.leaf_models() == WORLD
        open_leaves = np.flatnonzero(in_world & (matter < Matter.FENCE))
        lows, highs = leaf_boxes[open_leaves, :3], leaf_boxes[open_leaves, 3:]
        hidden = pieces.select(in_fence)
        for face, box in zip(hidden.tags, hidden.boxes(), strict=True):
            gaps = np.maximum(lows - box[3:], box[:3] - highs).max(axis=1).clip(0)
            near = open_leaves[gaps <= gaps.min(initial=np.inf) + _FENCE_REACH]
            marks.append(np.column_stack([near, np.full(len(near), face)]))
            leaf_boxes[near, :3] = np.minimum(leaf_boxes[near, :3], box[:3])
            leaf_boxes[near, 3:] = np.maximum(leaf_boxes[near, 3:], box[3:])
    return np.vstack(marks)
