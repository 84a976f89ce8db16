"""The tree that is drawn, and that points collide with."""

from typing import NamedTuple

import numpy as np

from engine.jit import Array
from engine.values.contents import Contents
from tools.compiler.geometry.boxes import enclosing
from tools.compiler.geometry.cells import SAMPLES, find_cells, majority, model_boxes
from tools.compiler.geometry.clusters import NO_CLUSTER, Clusters, find_clusters
from tools.compiler.geometry.csg import exposed, hiding
from tools.compiler.geometry.faces import Faces, place_faces
from tools.compiler.geometry.forest import ANY_KIND, Forest, pruned
from tools.compiler.geometry.merge import merged
from tools.compiler.geometry.outside import Interior, find_interior
from tools.compiler.geometry.planes import plane_numbers
from tools.compiler.geometry.polygons import Polygons
from tools.compiler.geometry.solids import WORLD, Matter, Space
from tools.compiler.geometry.tree import CAREFUL, Rank, build_forest
from tools.compiler.level import SourceLevel

_CONTENTS_OF = {
    Matter.WATER: Contents.WATER,
    Matter.SLIME: Contents.SLIME,
    Matter.LAVA: Contents.LAVA,
    Matter.SKY: Contents.SKY,
}
_CONTENTS = np.array(
    [_CONTENTS_OF.get(m, Contents.SOLID if m >= Matter.FENCE else Contents.EMPTY) for m in Matter]
)
_DETAIL = (Matter.ILLUSION, Matter.FENCE, Matter.DETAIL_WALL, Matter.DETAIL)


def _structure_hides(cover: Matter, covered: Matter) -> bool:
    """A wall hides all that is in it, and a liquid only other liquids."""
    if cover == Matter.VIS_BLOCKER:
        return Matter.ILLUSION <= covered <= cover
    if covered == Matter.VIS_BLOCKER:  # its sides must divide space even under water
        return cover >= Matter.SKY
    if cover < Matter.WATER or cover in _DETAIL or covered == Matter.HINT:
        return False
    return cover >= covered and (cover >= Matter.SKY or covered not in _DETAIL)


def _detail_hides(cover: Matter, covered: Matter) -> bool:
    """Plain detail hides even the structure. Its other kinds leave stronger matter uncut."""
    if cover == Matter.DETAIL_WALL:
        return covered <= cover
    return cover == Matter.DETAIL or cover == covered == Matter.FENCE


_STRUCTURE_HIDES, _DETAIL_HIDES = hiding(_structure_hides), hiding(_detail_hides)
_ILLUSION_HIDES = hiding(lambda cover, covered: cover == covered == Matter.ILLUSION)


class Survey(NamedTuple):
    """What is known before any tree that is kept gets built."""

    space: Space
    surface: Polygons  # all that the structure does not hide, tagged with sides
    interior: Interior


class DrawHull(NamedTuple):
    """A tree for each model, with its faces. The arrays have a row for each leaf."""

    forest: Forest
    faces: Faces
    contents: Array
    leaf_boxes: Array
    clusters: Clusters
    see_through: Array  # of each cluster
    blocking: Array  # of each cluster: whether it is within a vis blocker
    box: Array  # round the world's leaves


def survey(level: SourceLevel, occupants: Array) -> Survey:
    """Find the surface of the structure, and the inside of the world."""
    solids, sides = level.solids, level.polygons
    space = Space.of(solids, sides)
    matter = solids.side_matter()
    models = solids.side_models()
    wanted = (matter > Matter.AIR) | (level.sides.hints & (models == WORLD))
    surface = exposed(sides.select(wanted[sides.tags]), space, _STRUCTURE_HIDES, level.unclipped)
    shell = surface.select(((matter >= Matter.SKY) & (models == WORLD))[surface.tags])
    shell = merged(shell, plane_numbers(solids.planes[shell.tags]), solids.planes)
    return Survey(space, surface, find_interior(shell, space, occupants))


def build_draw_hull(level: SourceLevel, known: Survey) -> DrawHull:
    """Build the trees from the surfaces that can be seen from inside."""
    solids, model_count = level.solids, len(level.model_boxes)
    splitters, ranks, drawn = _splitters_and_faces(level, known)
    models = solids.side_models()[splitters.tags]
    planes = solids.planes[splitters.tags]
    forest = build_forest(splitters, planes, ranks, models, model_count, CAREFUL)
    limits = model_boxes(splitters, models, model_count)
    cells = find_cells(forest, limits)

    leaves, points = cells.samples()
    models = np.tile(forest.leaf_models()[leaves], SAMPLES)
    structure = known.interior.matter_at(points, models)
    matter = np.full(forest.leaf_count, Matter.SOLID, np.int64)
    matter[leaves] = majority(np.maximum(structure, known.space.matter_at(points, models)))
    leaf_boxes = cells.boxes()
    faces = place_faces(drawn, level, forest, matter, leaf_boxes)
    # The tree is part of a map's identity. Illusions hide each other's faces, but keep their nodes.
    needed = faces.nodes
    if (solids.matter == Matter.ILLUSION).sum() > 1:
        drawn = exposed(drawn, known.space, _ILLUSION_HIDES, level.unclipped)
        faces = place_faces(drawn, level, forest, matter, leaf_boxes)

    clusters = find_clusters(forest)
    see_through = np.zeros(clusters.tree.leaf_count, bool)
    in_the_clear = clusters.of_leaves[leaves[majority(structure) == Matter.AIR]]
    see_through[in_the_clear[in_the_clear != NO_CLUSTER]] = True
    blocking = np.zeros_like(see_through)
    blockers, _ = solids.select(solids.matter == Matter.VIS_BLOCKER)
    if len(blockers.matter):
        within = majority(Space.of(blockers, blockers.polygons()).matter_at(points, models))
        blocking[clusters.of_leaves[leaves[within == Matter.VIS_BLOCKER]]] = True
    contents, box = _CONTENTS[matter], limits[WORLD]
    hull = DrawHull(forest, faces, contents, leaf_boxes, clusters, see_through, blocking, box)
    return _simplified(hull, leaves, np.union1d(needed, faces.nodes))


def _splitters_and_faces(level: SourceLevel, known: Survey) -> tuple[Polygons, Array, Polygons]:
    """The polygons that the trees must split along, their ranks, and those that are drawn."""
    solids, surface = level.solids, known.surface
    matter, models = solids.side_matter(), solids.side_models()
    before = known.interior.matter_before(surface, solids.planes[surface.tags])
    indoors = (before == Matter.AIR) | (models[surface.tags] != WORLD)
    is_detail = np.isin(matter, _DETAIL)
    # Nobody sees the back of the sky, but a rocket must find sky there and not wall.
    round_sky = ~indoors & ((before == Matter.SKY) | (matter[surface.tags] == Matter.SKY))
    visible = surface.select(indoors & (matter[surface.tags] != Matter.HINT))
    visible = exposed(visible, known.space, _DETAIL_HIDES, level.unclipped)

    structure = surface.select(indoors & ~is_detail[surface.tags])
    splitters = Polygons.joined(
        structure, visible.select(is_detail[visible.tags]), surface.select(round_sky)
    )
    sides = splitters.tags
    ranks = np.where(matter[sides] == Matter.HINT, Rank.HINT, Rank.STRUCTURE)
    ranks[structure.total :] = Rank.DETAIL
    groups = plane_numbers(solids.planes[sides], models[sides], ranks)
    splitters = merged(splitters.tagged(np.arange(len(sides))), groups, solids.planes[sides])
    drawn = visible.select(level.sides.drawn[visible.tags])
    return splitters.tagged(sides[splitters.tags]), ranks[splitters.tags], drawn


def _simplified(hull: DrawHull, real_leaves: Array, needed: Array) -> DrawHull:
    """Join the leaves that nothing divides. Solid is all one; the rest keep to their clusters."""
    forest, faces = hull.forest, hull.faces
    is_open = (hull.contents != Contents.SOLID) & (hull.contents != Contents.SKY)
    kinds = np.full(forest.leaf_count, ANY_KIND, np.int64)
    homes = np.where(is_open, hull.clusters.of_leaves + 1, 0)
    # One number for each pair of a home and contents, which are negative.
    kinds[real_leaves] = (homes * (len(Contents) + 1) - hull.contents)[real_leaves]
    is_needed = np.bincount(needed, minlength=len(forest.children)) > 0
    forest, kept, heirs = pruned(forest, kinds, is_needed)
    marks = np.column_stack([heirs[faces.marks[:, 0]], faces.marks[:, 1]])
    faces = faces._replace(nodes=np.searchsorted(kept, faces.nodes), marks=marks)
    boxes = enclosing(hull.leaf_boxes, heirs, len(heirs))
    return hull._replace(forest=forest, faces=faces, leaf_boxes=boxes)
