"""The compiler's stages in order, from parsed entities to a `Bsp` in memory."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any, NamedTuple

import numpy as np

from engine.formats import brush_list
from engine.formats.bsp import MAX_TREE_DEPTH, Bsp, Texture
from engine.formats.entities import atof
from engine.jit import Array
from engine.system.errors import BadFileError
from engine.values.contents import Contents
from tools.compiler.assemble import Assembly, assemble
from tools.compiler.brush_list import list_brushes
from tools.compiler.bsp_writer import smallest_format, write_brush_list, write_entities
from tools.compiler.geometry.clip_hull import (
    HULL_BOXES,
    ClipHull,
    build_clip_hull,
    obstacles,
    tangible,
)
from tools.compiler.geometry.clusters import NO_CLUSTER
from tools.compiler.geometry.draw_hull import DrawHull, Survey, build_draw_hull, survey
from tools.compiler.geometry.mesh import Mesh, build_mesh
from tools.compiler.geometry.outside import Interior
from tools.compiler.geometry.polygons import TooComplexError
from tools.compiler.geometry.solids import Solids
from tools.compiler.leaks import occupants
from tools.compiler.level import SourceLevel
from tools.compiler.progress import Progress
from tools.compiler.threads import thread_pool

TextureSource = Callable[[Mapping[str, int]], list[Texture]]


class Options(NamedTuple):
    """Which stages run, and how."""

    vis: bool
    light: bool
    fast: bool
    progress: Progress


def build_bsp(
    level: SourceLevel, textures: TextureSource, options: Options
) -> tuple[Bsp, Interior]:
    """Compile a level. One that is not sealed gets no visibility."""
    try:
        hull, mesh, clip_hulls, interior, brushes = _build_hulls(level, options.progress)
    except TooComplexError as error:
        raise BadFileError(level.name, str(error)) from None
    forests = hull.forest, *(each.forest for each in clip_hulls)
    if max(forest.depth() for forest in forests) > MAX_TREE_DEPTH:
        raise BadFileError(level.name, f"needs a tree more than {MAX_TREE_DEPTH} planes deep")
    sides = np.unique(hull.faces.polygons.tags)
    worn, firsts = np.unique(level.sides.paints[sides], return_index=True)
    names: dict[str, int] = {}
    for paint, line in zip(worn.tolist(), level.sides.lines[sides[firsts]].tolist(), strict=True):
        names.setdefault(level.paints[paint].texture, line)
    assembly = assemble(level, hull, mesh, clip_hulls, textures(names))

    bsp, entities = assembly.bsp, [entity.keys for entity in level.entities]
    bsp.extra_lumps[brush_list.LUMP] = write_brush_list(list_brushes(brushes))
    if options.vis and interior.sealed:
        _add_visibility(assembly, hull, entities[0], options)
    if options.light:
        _add_light(assembly, level, options)
    bsp.entity_text, bsp.format = write_entities(entities), smallest_format(bsp)
    return bsp, interior


def _build_hulls(
    level: SourceLevel, progress: Progress
) -> tuple[DrawHull, Mesh, list[ClipHull], Interior, Solids]:
    """The three hulls, side by side. Jobs start in order, so the survey never waits its turn."""

    def draw(known: Future[Survey]) -> tuple[DrawHull, Mesh]:
        hull = build_draw_hull(level, known.result())
        return hull, build_mesh(hull.faces.polygons, hull.forest.node_models()[hull.faces.nodes])

    def interior() -> Interior:
        return known.result().interior

    with progress("geometry", 2 + len(HULL_BOXES)) as advance, thread_pool() as pool:
        known = pool.submit(survey, level, occupants(level)[1])
        drawing = pool.submit(draw, known)
        brushes, models = tangible(level.solids), len(level.model_boxes)
        hulls = level.model_hulls[brushes.models]
        players, monsters = (brushes.select(hulls >> number & 1 > 0)[0] for number in (1, 2))
        clipping = [
            pool.submit(build_clip_hull, obstacles(solids), box, models, interior)
            for solids, box in zip((players, monsters), HULL_BOXES, strict=True)
        ]
        jobs: list[Future[Any]] = [known, drawing, *clipping]
        for job in jobs:
            job.result()
            advance(1)
    return *drawing.result(), [job.result() for job in clipping], interior(), players


def _add_light(assembly: Assembly, level: SourceLevel, options: Options) -> None:
    from tools.compiler.light.bake import add_light
    from tools.compiler.light.undrawn import with_undrawn_faces

    bsp, lit = assembly.bsp, with_undrawn_faces(assembly.bsp, level)
    add_light(
        lit,
        [entity.keys for entity in level.entities],
        progress=options.progress,
        texinfo_keys=assembly.texinfo_keys,
        places=[f"{level.name}: line {entity.line}: " for entity in level.entities],
    )
    bsp.faces, bsp.light = lit.faces[: len(bsp.faces)], lit.light


def _add_visibility(
    assembly: Assembly, hull: DrawHull, world: dict[str, str], options: Options
) -> None:
    from tools.compiler.vis import add_visibility
    from tools.compiler.vis.portals import Portals

    openings, joined = hull.clusters.openings(hull.see_through, hull.blocking, hull.box)
    numbers: Array = np.cumsum(hull.see_through, dtype=np.int32) - 1
    leaves = assembly.world_leaves
    clusters = numbers[hull.clusters.of_leaves[leaves]]
    clusters[hull.contents[leaves] == Contents.SKY] = NO_CLUSTER
    portals = Portals(
        points=openings.points,
        starts=openings.starts.astype(np.int32),
        clusters=numbers[joined],
        leaf_clusters=np.insert(clusters, 0, NO_CLUSTER),
    )
    silent = [
        texinfo
        for texinfo in range(len(assembly.bsp.texinfo))
        if atof(assembly.texinfo_keys.get(texinfo, world).get("_noambient", ""))
    ]
    bsp = assembly.bsp
    add_visibility(bsp, portals, fast=options.fast, progress=options.progress, silent=silent)
