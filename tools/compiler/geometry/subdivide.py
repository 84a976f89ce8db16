"""Cuts faces down to the size that a lightmap may have."""

import math

import numpy as np

from engine.formats.bsp import LUXEL_SIZE
from engine.jit import Array, Floats, kernel
from tools.compiler.arrays import Table, dots
from tools.compiler.geometry.planes import flipped, plane_at
from tools.compiler.geometry.polygons import (
    Polygons,
    TooComplexError,
    append_behind,
    append_copy,
    filled,
    span,
)

MAX_FACES = 1_000_000
MAX_EXTENT = 256  # texels, between a lightmap's first and last samples
_SLACK = 1.0  # texels that a corner may yet move, when it is welded and rounded


def subdivided(polygons: Polygons, axes: Array) -> Polygons:
    """Cut each polygon along the texture axes of its tag. Zero axes leave it whole."""
    texels = dots(polygons.points[:, None], axes[polygons.tags.repeat(polygons.sizes)])
    firsts = polygons.starts[:-1]
    extents = np.maximum.reduceat(texels, firsts) - np.minimum.reduceat(texels, firsts)
    estimate = (extents // (MAX_EXTENT - LUXEL_SIZE) + 1).prod(axis=1).sum()
    if estimate > MAX_FACES:
        raise TooComplexError(
            f"needs more than {MAX_FACES:,} faces; scale up the textures on its largest surfaces"
        )
    for axis in range(2):
        polygons = _in_strips(polygons, axes[:, axis].astype(np.float64), 3 * int(estimate))
    return polygons


def _in_strips(polygons: Polygons, axes: Array, room: int) -> Polygons:
    densities = np.sqrt(dots(axes, axes))
    # The planes where this texture coordinate is zero.
    planes = axes * (1, 1, 1, -1) / np.where(densities, densities, 1)[:, None]
    return filled(room, lambda work, out: _cut_strips(polygons, planes, densities, work, out))


@kernel
def _cut_strips(
    polygons: Polygons, planes: Table, densities: Floats, work: Polygons, out: Polygons
) -> None:
    for polygon in range(len(polygons.tags)):
        work.used[0] = 0
        rest = append_copy(work, polygons, polygon)
        plane, density = plane_at(planes, work.tags[rest]), densities[work.tags[rest]]
        while True:
            low, high = span(work, rest, plane)
            limit = math.floor((low * density - _SLACK) / LUXEL_SIZE) * LUXEL_SIZE + MAX_EXTENT
            if high * density + _SLACK <= limit:
                break
            # A cut midway between two samples is safe from any rounding.
            knife = plane[0], plane[1], plane[2], plane[3] + (limit - LUXEL_SIZE / 2) / density
            append_copy(out, work, append_behind(work, rest, knife))
            rest = append_behind(work, rest, flipped(knife))
        append_copy(out, work, rest)
