"""Turns a Quake III map's flat faces, meshes and curved patches into lit triangles."""

import itertools
import math

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured

from engine.formats.entities import parse_vector
from engine.formats.lumps import run_indices
from engine.formats.quake3.ibsp import LIGHTMAP_SIDE, Ibsp, SurfaceKind
from engine.formats.search_path import SearchPath
from engine.jit import Array
from engine.map.light import CHART, OWN_COLOUR
from engine.map.quake3.materials import materials_of
from engine.map.surfaces import FACE, LightGrid, Surfaces
from engine.system.errors import BadFileError

MAX_SPANS = 1 << 16
CURVE_STEPS = 6  # the same for every curve, so that neighbouring patches meet with no crack
LIGHT_SCALE = 4  # the game's own: a map stores a quarter of its light
_STRAIGHT = 0.5  # units that a span's middle control point may be off its line
_BEHIND = 8.0  # a flat face's corners may be this far off its plane
_USUAL_CELL = 64, 64, 128
_POINT, _IN_LIGHTMAP, _RGB, _ALPHA = slice(0, 3), slice(5, 7), slice(10, 13), 13  # of a vertex


def surfaces_of(
    ibsp: Ibsp, models: Array, worldspawn: dict[str, str], files: SearchPath
) -> Surfaces:
    surfaces, vertices = ibsp.surfaces, structured_to_unstructured(ibsp.vertices, np.float32)
    vertices[:, _RGB] = _brightened(vertices[:, _RGB])
    vertices[:, _ALPHA] /= 255
    counts = surfaces["index_count"]
    corners = ibsp.indices[run_indices(surfaces["first_index"], counts)]
    corners += np.repeat(surfaces["first_vertex"], counts)
    owners = np.repeat(np.arange(len(surfaces)), counts)
    vertices, corners, owners = _with_patches(ibsp, vertices, corners, owners)

    faces = np.zeros(len(surfaces), FACE)
    faces["index_count"] = np.bincount(owners, minlength=len(surfaces))
    drawn, starts = np.unique(owners, return_index=True)  # a flare has no triangles
    lightmapped = (surfaces["lightmap"] >= 0) & (surfaces["lightmap"] < len(ibsp.lightmaps))
    keys = (surfaces["shader"] * 2 + lightmapped)[drawn]
    keys, faces["material"][drawn] = np.unique(keys, return_inverse=True)
    materials = materials_of(ibsp, [(key // 2, bool(key % 2)) for key in keys.tolist()], files)
    points = vertices[corners, _POINT]
    faces["mins"][drawn] = np.minimum.reduceat(points, starts)
    faces["maxs"][drawn] = np.maximum.reduceat(points, starts)
    two_sided = np.array([each.two_sided for each in materials], bool)[faces["material"][drawn]]
    has_back = (surfaces["kind"][drawn] == SurfaceKind.FLAT) & ~two_sided
    faces["normal"][drawn] = normals = surfaces["normal"][drawn] * has_back[:, None]
    faces["dist"][drawn] = (normals * points[starts]).sum(axis=1) - _BEHIND

    pages = np.full(len(vertices), -1)
    pages[corners] = np.where(lightmapped, surfaces["lightmap"], -1)[owners]
    luxels = _atlas(ibsp.lightmaps, pages, vertices[:, _IN_LIGHTMAP])
    unstyled = np.zeros(len(faces), CHART), np.zeros((0, 3), np.uint8)
    grid = _light_grid(ibsp, worldspawn)
    return Surfaces(models, faces, vertices, corners, [*materials], *unstyled, luxels, grid)


def _brightened(stored: Array) -> Array:
    """From 0 to 1. Light that would be brighter than that keeps its hue."""
    red, green, blue = np.moveaxis(stored, -1, 0)
    most = np.maximum(np.maximum(red, green), np.maximum(blue, np.float32(255 / LIGHT_SCALE)))
    return stored / most[..., None]  # type: ignore[no-any-return]


def _with_patches(ibsp: Ibsp, vertices: Array, corners: Array, owners: Array) -> tuple[Array, ...]:
    """Add the vertices and triangles of every span of 3 x 3 control points, and sort by surface."""
    numbers = np.flatnonzero(ibsp.surfaces["kind"] == SurfaceKind.PATCH)
    across, down = ibsp.surfaces["patch_size"][numbers].T // 2
    if (counts := across * down).sum() > MAX_SPANS:
        raise BadFileError(ibsp.name, f"has more than {MAX_SPANS:,} spans of curves to draw")
    patches, across = np.repeat(numbers, counts), np.repeat(across, counts)
    rows, columns = np.divmod(run_indices(0 * counts, counts), across)
    widths = 2 * across + 1
    firsts = ibsp.surfaces["first_vertex"][patches] + 2 * (rows * widths + columns)
    spans = vertices[firsts[:, None, None] + np.outer(widths, range(3))[..., None] + range(3)]
    bends = (np.abs(np.diff(spans[..., _POINT], 2, axis)).max((1, 2, 3)) for axis in (1, 2))
    steps = np.column_stack([np.where(bend > 2 * _STRAIGHT, CURVE_STEPS, 1) for bend in bends])
    for high, wide in itertools.product((1, CURVE_STEPS), repeat=2):
        alike = (steps == (high, wide)).all(axis=1)
        grids = np.einsum(
            "ya,sabf,xb->syxf", _bezier(high), spans[alike], _bezier(wide), optimize=True
        )
        cells = len(vertices) + np.arange(grids[..., 0].size).reshape(grids.shape[:3])[:, :-1, :-1]
        added = cells[..., None] + (0, wide + 1, 1, 1, wide + 1, wide + 2)
        vertices = np.concatenate([vertices, grids.reshape(-1, vertices.shape[1])])
        corners = np.append(corners, added)
        owners = np.append(owners, np.repeat(patches[alike], 6 * high * wide))
    order = np.argsort(owners, kind="stable")
    return vertices, corners[order].astype(np.int32), owners[order]


def _bezier(steps: int) -> Array:
    """The weights of three control points at each step along their curve."""
    at = np.linspace(0, 1, steps + 1, dtype=np.float32)
    return np.column_stack([(1 - at) ** 2, 2 * at * (1 - at), at**2])


def _atlas(lightmaps: Array, pages: Array, coordinates: Array) -> Array:
    """The pages in use as one picture. Moves the coordinates of each vertex that has a page."""
    used, places = np.unique(pages[pages >= 0], return_inverse=True)
    side = math.isqrt(max(len(used) - 1, 0)) + 1
    atlas = np.zeros((side, side, LIGHTMAP_SIDE, LIGHTMAP_SIDE, 4), np.uint8)
    rows, columns = np.divmod(np.arange(len(used)), side)
    atlas[rows, columns, ..., :3] = _brightened(lightmaps[used]) * (OWN_COLOUR - 1) + 1
    coordinates[pages >= 0] = (
        coordinates[pages >= 0] + np.column_stack([columns, rows])[places]
    ) / side
    return atlas.swapaxes(1, 2).reshape(side * LIGHTMAP_SIDE, side * LIGHTMAP_SIDE, 4)


def _light_grid(ibsp: Ibsp, worldspawn: dict[str, str]) -> LightGrid | None:
    """None if it does not fit the world. We take no direction from it, so half of that light."""
    cell = np.array(parse_vector(worldspawn.get("gridsize", "")), float)
    cell = np.where(cell >= 1, cell, _USUAL_CELL)
    first, last = np.ceil(ibsp.models[0]["mins"] / cell), np.floor(ibsp.models[0]["maxs"] / cell)
    counts = [max(int(count), 0) for count in last - first + 1]
    if not 0 < len(ibsp.light_grid) == math.prod(counts):
        return None
    light = (
        (ibsp.light_grid["ambient"].astype(np.uint16) * 2 + ibsp.light_grid["directed"]) * 3 // 4
    )
    return LightGrid(light.reshape(*counts[::-1], 3), np.array([first * cell, cell]))
