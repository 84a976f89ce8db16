"""Turns a BSP's faces into triangles."""

from collections.abc import Callable

import numpy as np

from engine.formats.bsp import LUXEL_SIZE, SPECIAL_TEXTURE, Bsp
from engine.formats.surfaces import Polygons, face_polygons
from engine.jit import Array
from engine.map.materials import Material, Shading
from engine.map.quake.lightmaps import lay_out
from engine.map.stages import StagedMaterial
from engine.map.surfaces import FACE, Surfaces

LIQUID_REPEAT = 64  # texels; Quake draws a liquid at this size whatever its picture's is
_WHOLE_REPEATS = 2  # coordinates are shifted by multiples of this, the length of a liquid's wave
_STRAIGHT = 0.99999  # the cosine of a turn so slight that it is only rounding


def mesh_of(
    bsp: Bsp,
    kinds: Array,
    looks: Array,
    material: Callable[[int, bool], Material | StagedMaterial],
    unlit: Array | bool = False,
) -> Surfaces:
    """Each face has a `Shading` and a look, whose `material` may or may not be lightmapped."""
    polygons = face_polygons(bsp)
    texinfo = bsp.texinfo[bsp.faces["texinfo"]]
    lightmapped = ~((texinfo["flags"] & SPECIAL_TEXTURE != 0) | (kinds == Shading.SKY) | unlit)
    if not (bsp.faces["light_offset"][lightmapped & (kinds == Shading.LIQUID)] >= 0).any():
        lightmapped &= kinds != Shading.LIQUID  # its compiler did not light liquids
    faces = _bounded_faces(bsp, polygons)
    keys, faces["material"] = np.unique(looks * 2 + lightmapped, return_inverse=True)
    materials = [material(key // 2, bool(key % 2)) for key in keys.tolist()]

    charts, luxels, corners = lay_out(bsp, polygons, faces, lightmapped & (len(bsp.light) > 0))
    offsets, steps = texinfo["axes"][..., 3], (charts["width"][:, None] > 0) / LUXEL_SIZE
    in_atlas = _mapped(polygons, steps, corners + charts["axes"][..., 3] - offsets * steps)
    columns = (
        polygons.points,
        _coordinates(bsp, polygons, texinfo, kinds == Shading.LIQUID),
        (in_atlas + 0.5) / luxels.shape[1::-1],
    )
    vertices, triangles = np.hstack(columns, dtype=np.float32), _fans(polygons)
    return Surfaces(bsp.models, faces, vertices, triangles, materials, charts, bsp.light, luxels)


def _mapped(polygons: Polygons, scales: Array, offsets: Array) -> Array:
    """Each corner's texel, times its face's scales, plus its offsets."""
    scales, offsets = (each.take(polygons.faces, axis=0) for each in (scales, offsets))
    mapped: Array = polygons.texels * scales + offsets
    return mapped


def _bounded_faces(bsp: Bsp, polygons: Polygons) -> Array:
    faces = np.zeros(len(bsp.faces), FACE)
    planes, signs = bsp.planes[bsp.faces["plane"]], 1 - 2 * bsp.faces["side"]
    faces["normal"], faces["dist"] = planes["normal"] * signs[:, None], planes["dist"] * signs
    faces["mins"] = np.minimum.reduceat(polygons.points, polygons.starts[:-1])
    faces["maxs"] = np.maximum.reduceat(polygons.points, polygons.starts[:-1])
    faces["index_count"] = 3 * (np.diff(polygons.starts) - 2)
    return faces


def _fans(polygons: Polygons) -> Array:
    """A fan of triangles for each face."""
    counts = np.diff(polygons.starts) - 2
    firsts, owners = np.cumsum(counts) - counts, np.repeat(np.arange(len(counts)), counts)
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


def _coordinates(bsp: Bsp, polygons: Polygons, texinfo: Array, liquid: Array) -> Array:
    """Near 0 on every face, so that float32 holds them well however far out the face is."""
    sizes = np.array([each.pixels.shape[::-1] for each in bsp.textures], float).reshape(-1, 2)
    sizes = np.where(liquid[:, None], LIQUID_REPEAT, sizes[texinfo["texture"]])
    offsets = -texinfo["axes"][..., 3] * liquid[:, None] / sizes  # which Quake ignores in a liquid
    firsts = polygons.texels[polygons.starts[:-1]] / sizes + offsets
    shifts = np.floor(firsts / _WHOLE_REPEATS) * _WHOLE_REPEATS
    return _mapped(polygons, 1 / sizes, offsets - shifts)
