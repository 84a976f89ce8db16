"""Turns a BSP's faces into triangles, sorted so that a model's material is one run of them."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from engine.formats.bsp import SPECIAL_TEXTURE, Bsp
from engine.formats.surfaces import Polygons
from engine.jit import Array, array_of
from engine.render.materials import Kind, kind_of

LIQUID_REPEAT = 64  # texels; Quake draws a liquid at this size whatever its picture's is
_WHOLE_REPEATS = 2  # coordinates are shifted by multiples of this, the length of a liquid's wave
_STRAIGHT = 0.99999  # the cosine of a turn so slight that it is only rounding

DRAWN_FACE = np.dtype(
    [
        ("normal", "f4", 3),  # out of the face's front
        ("dist", "f4"),
        ("mins", "f4", 3),
        ("maxs", "f4", 3),
        ("material", "i4"),
        ("first_index", "i4"),
        ("index_count", "i4"),
    ]
)
DrawnFaces = Annotated[Array, array_of(DRAWN_FACE)]

Run = tuple[int, int, int]  # a material, and the first and the count of its indices


@dataclass(eq=False)
class BrushMesh:
    """Every face of a BSP."""

    faces: Array  # DRAWN_FACE
    triangles: Array  # int32 corner numbers, three by three
    materials: list[tuple[int, bool]]  # the texture of each, and whether it is lightmapped
    runs: list[list[Run]]  # for each of the BSP's models
    coordinates: Array  # (corners, 2) in the texture


def build_mesh(bsp: Bsp, polygons: Polygons) -> BrushMesh:
    """Triangulate a BSP."""
    texinfo = bsp.texinfo[bsp.faces["texinfo"]]
    kinds = np.array([kind_of(texture) for texture in bsp.textures], np.int32)[texinfo["texture"]]
    lightmapped = (texinfo["flags"] & SPECIAL_TEXTURE == 0) & (kinds != Kind.SKY)
    if not (bsp.faces["light_offset"][lightmapped & (kinds == Kind.LIQUID)] >= 0).any():
        lightmapped &= kinds != Kind.LIQUID  # its compiler did not light liquids
    keys, materials = np.unique(texinfo["texture"] * 2 + lightmapped, return_inverse=True)

    faces = _bounded_faces(bsp, polygons)
    faces["material"] = materials
    owners = _owners(bsp)
    order = np.lexsort((materials, owners))
    triangles = _fans(faces, polygons, order)
    return BrushMesh(
        faces,
        triangles,
        [(key // 2, bool(key % 2)) for key in keys.tolist()],
        _runs(faces[order], owners[order], len(bsp.models)),
        _coordinates(bsp, polygons, texinfo, kinds == Kind.LIQUID),
    )


def projected(polygons: Polygons, axes: Array) -> Array:
    """Each corner along its face's two `axes` (faces, 2, 4). float32 would not do far out."""
    points, corner_axes = polygons.points.astype(np.float64), axes.take(polygons.faces, axis=0)
    along: Array = np.einsum("cab,cb->ca", corner_axes[..., :3], points) + corner_axes[..., 3]
    return along


def _bounded_faces(bsp: Bsp, polygons: Polygons) -> Array:
    faces = np.zeros(len(bsp.faces), DRAWN_FACE)
    planes, signs = bsp.planes[bsp.faces["plane"]], 1 - 2 * bsp.faces["side"]
    faces["normal"], faces["dist"] = planes["normal"] * signs[:, None], planes["dist"] * signs
    faces["mins"] = np.minimum.reduceat(polygons.points, polygons.starts[:-1])
    faces["maxs"] = np.maximum.reduceat(polygons.points, polygons.starts[:-1])
    return faces


def _owners(bsp: Bsp) -> Array:
    """The model that each face belongs to."""
    owners = np.zeros(len(bsp.faces), np.int32)
    for number, (first, count) in enumerate(bsp.models[["first_face", "face_count"]].tolist()):
        owners[first : first + count] = number
    return owners


def _fans(faces: Array, polygons: Polygons, order: Array) -> Array:
    """A fan of triangles for each face in `order`. Notes in `faces` where each fan is."""
    counts = np.diff(polygons.starts)[order] - 2
    firsts = np.cumsum(counts) - counts
    faces["first_index"][order], faces["index_count"][order] = 3 * firsts, 3 * counts
    owners = np.repeat(order, counts)
    hubs = _hubs(polygons)[owners]
    spokes = hubs + 1 + np.arange(len(hubs)) - np.repeat(firsts, counts)
    corners = np.column_stack([hubs, spokes, spokes + 1])
    corners %= np.diff(polygons.starts)[owners, None]
    corners += polygons.starts[owners, None]
    return corners.astype(np.int32).ravel()


def _hubs(polygons: Polygons) -> Array:
    """Which of its corners each face fans out from: if it can, one between two real turns.

    A corner on a straight edge is there to meet a neighbouring face. A fan that starts beside it
    would pass it by, and pixels would fall through the crack.
    """
    firsts, lasts = polygons.starts[:-1], polygons.starts[1:] - 1
    corners = np.arange(len(polygons.points))
    after, before = corners + 1, corners - 1
    after[lasts], before[firsts] = firsts, lasts
    leaving = np.subtract(polygons.points.take(after, axis=0), polygons.points, dtype=np.float64)
    lengths = np.sqrt(np.einsum("ca,ca->c", leaving, leaving))
    onwards = np.einsum("ca,ca->c", leaving, leaving.take(before, axis=0))
    straight = onwards > _STRAIGHT * lengths * lengths[before]
    ranks = (straight[before].astype(int) + straight[after]) * len(corners) + corners
    hubs: Array = np.minimum.reduceat(ranks, firsts) % len(corners) - firsts
    return hubs


def _runs(faces: Array, owners: Array, model_count: int) -> list[list[Run]]:
    """From faces sorted by owner and material."""
    runs: list[list[Run]] = [[] for _ in range(model_count)]
    starts = np.flatnonzero(np.diff(owners, prepend=-1) | np.diff(faces["material"], prepend=-1))
    counts = np.add.reduceat(faces["index_count"], starts)
    columns = owners[starts], faces["material"][starts], faces["first_index"][starts], counts
    for owner, material, first, count in np.column_stack(columns).tolist():
        runs[owner].append((material, first, count))
    return runs


def _coordinates(bsp: Bsp, polygons: Polygons, texinfo: Array, liquid: Array) -> Array:
    """Near 0 on every face, so that float32 holds them well however far out the face is."""
    sizes = np.array([each.pixels.shape[::-1] for each in bsp.textures], float).reshape(-1, 2)
    sizes, axes = sizes[texinfo["texture"]], texinfo["axes"].astype(np.float64)
    sizes[liquid], axes[liquid, :, 3] = LIQUID_REPEAT, 0  # Quake ignores a liquid's offsets too
    coordinates = projected(polygons, axes / sizes[..., None])
    shifts = np.floor(coordinates[polygons.starts[:-1]] / _WHOLE_REPEATS) * _WHOLE_REPEATS
    return coordinates - shifts.take(polygons.faces, axis=0)  # type: ignore[no-any-return]
