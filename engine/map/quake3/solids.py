"""A Quake III map's brushes and patches, as brushes to collide with."""

from collections.abc import Iterator

import numpy as np

from engine.formats.binary import MAX_SHARING
from engine.formats.entities import parse_entities
from engine.formats.lumps import run_indices
from engine.formats.quake3.ibsp import Ibsp, SurfaceKind
from engine.jit import Array
from engine.map.brushes import BRUSH_NODE, SIDE, brushes_of, in_trees, set_bounds
from engine.map.identity import identity_from
from engine.map.solids import Solids, without_hulls
from engine.system.errors import BadFileError
from engine.values.contents import Mask, Surface

MAX_PATCH_CELLS = 1 << 17  # in a whole map
_BLOCKING, _LIQUID = int(Mask.STOPS_SHOTS | Mask.CLIP), int(Mask.LAVA | Mask.SLIME | Mask.WATER)
_UNUSED_CONTENTS = 0x6  # bits to which we give meanings of our own
_FLAGS_IN_PLAY = sum(Surface)
_FACET_SLACK = 1.0  # a bevel that takes a shared plane's numbers lies a little off the outline


def ibsp_solids(ibsp: Ibsp) -> Solids:
    brushes, sides, owners = map(np.concatenate, zip(_brushes(ibsp), *_facets(ibsp), strict=True))
    brushes["first_side"] = np.cumsum(brushes["side_count"]) - brushes["side_count"]
    return without_hulls(in_trees(brushes, sides, owners, len(ibsp.models)))


def ibsp_identity(ibsp: Ibsp) -> str:
    brushes, sides, owners = _brushes(ibsp)
    solids = [owners, brushes["side_count"], brushes["contents"] & (_BLOCKING | _LIQUID)]
    solids += sides["normal"], sides["dist"], sides["flags"] & _FLAGS_IN_PLAY
    for controls, shader, owner in _blocking_patches(ibsp):
        kind = [owner, shader["contents"] & _BLOCKING, shader["flags"] & _FLAGS_IN_PLAY]
        solids += np.array([*kind, *controls.shape]), controls
    return identity_from(solids, parse_entities(ibsp.entity_text, ibsp.name))


def _members(ibsp: Ibsp, kind: str) -> tuple[Array, Array]:
    """The numbers of the brushes or surfaces of all models, and the model of each."""
    firsts, counts = ibsp.models[f"first_{kind}"], ibsp.models[f"{kind}_count"]
    return run_indices(firsts, counts), np.repeat(np.arange(len(counts)), counts)


def _brushes(ibsp: Ibsp) -> tuple[Array, Array, Array]:
    numbers, owners = _members(ibsp, "brush")
    stored = ibsp.brushes[numbers]
    if stored["side_count"].sum() > MAX_SHARING * len(ibsp.sides):
        raise BadFileError(ibsp.name, "is damaged: its models share too many brushes")
    listed = ibsp.sides[run_indices(stored["first_side"], stored["side_count"])]
    sides = np.zeros(len(listed), SIDE)
    sides[["normal", "dist"]] = ibsp.planes[listed["plane"]]
    sides["flags"] = ibsp.shaders["flags"][listed["shader"]]
    contents = ibsp.shaders["contents"][stored["shader"]] & ~_UNUSED_CONTENTS
    contents[(contents == 0) & (owners > 0)] = Mask.TRIGGER  # any brush of a trigger can be touched
    return brushes_of(sides, stored["side_count"], contents), sides, owners


def _blocking_patches(ibsp: Ibsp) -> Iterator[tuple[Array, Array, int]]:
    """The rows of control points, the shader and the model of each."""
    numbers, owners = _members(ibsp, "surface")
    surfaces = ibsp.surfaces[numbers]
    shaders = ibsp.shaders[surfaces["shader"]]
    blocks = (surfaces["kind"] == SurfaceKind.PATCH) & (shaders["contents"] & _BLOCKING != 0)
    for patch, shader, owner in zip(surfaces[blocks], shaders[blocks], owners[blocks], strict=True):
        width, height = patch["patch_size"]
        controls = ibsp.vertices["point"][patch["first_vertex"] :][: width * height]
        yield controls.reshape(height, width, 3), shader, owner


def _facets(ibsp: Ibsp) -> Iterator[tuple[Array, Array, Array]]:
    # Imported late, so that only those who open such a map wait for its kernel to compile.
    from engine.map.quake3.facets import MAX_FACET_SIDES, coarse_grid, cut_facets

    cells_left = MAX_PATCH_CELLS
    for controls, shader, owner in _blocking_patches(ibsp):
        grid, closed_i, closed_j = coarse_grid(controls)
        cells = (len(grid) - 1) * (len(grid[0]) - 1)
        if (cells_left := cells_left - max(cells, 1)) < 0:
            raise BadFileError(ibsp.name, f"its patches have more than {MAX_PATCH_CELLS} cells")
        planes, rows = np.empty((2 * cells * MAX_FACET_SIDES, 4)), np.empty((2 * cells, 7))
        rows = rows[: cut_facets(grid, closed_i, closed_j, planes, rows)]
        facets = np.zeros(len(rows), BRUSH_NODE)
        set_bounds(facets, rows[:, :3] - _FACET_SLACK, rows[:, 3:6] + _FACET_SLACK)
        facets["side_count"], facets["is_facet"] = rows[:, 6], True
        facets["contents"] = shader["contents"] & _BLOCKING
        sides = np.zeros(facets["side_count"].sum(), SIDE)
        sides["normal"], sides["dist"] = planes[: len(sides), :3], planes[: len(sides), 3]
        sides["flags"] = shader["flags"]
        yield facets, sides, np.full(len(facets), owner)
