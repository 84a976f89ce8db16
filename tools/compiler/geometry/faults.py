"""Finds the brushes that an editor got wrong."""

import numpy as np

from engine.jit import Array
from tools.compiler.arrays import dots, group_rows
from tools.compiler.geometry.planes import plane_numbers
from tools.compiler.geometry.polygons import Polygons
from tools.compiler.geometry.solids import WORLD_LIMIT, Solids

_LEAST_THICKNESS = 0.002  # less is a flat brush whose corners were rounded
_LEAST_SIDES = 4


def brush_faults(solids: Solids, polygons: Polygons) -> tuple[Array, list[tuple[int, str]]]:
    """Which solids can be compiled, and a complaint for each faulty one."""
    count, owners = len(solids.matter), solids.owners()
    boxes = solids.boxes(polygons)
    endless = (boxes[:, :3] < -WORLD_LIMIT).any(axis=1) | (boxes[:, 3:] > WORLD_LIMIT).any(axis=1)
    flat = ~endless & ~_has_volume(solids, polygons)
    no_plane = np.bincount(owners, ~solids.planes.any(axis=1), count) > 0
    distinct = owners[group_rows(plane_numbers(solids.planes, owners))[1]]
    repeats = np.bincount(distinct, minlength=count) < np.diff(solids.starts)
    complaints: dict[int, str] = {}
    for faulty, complaint in (
        (repeats, "the brush has the same plane twice; the first is used"),
        (no_plane, "the brush has a face whose three points are in one line; it is ignored"),
        (flat, "the brush has no volume, and is left out"),
        (endless, f"the brush is open or reaches beyond {WORLD_LIMIT:,} units, and is left out"),
    ):
        complaints.update(dict.fromkeys(np.flatnonzero(faulty).tolist(), complaint))
    return ~(flat | endless), sorted(complaints.items())


def _has_volume(solids: Solids, polygons: Polygons) -> Array:
    count, owners = len(solids.matter), solids.owners()[polygons.tags]
    sides = np.bincount(owners, minlength=count)
    centres = polygons.centres()
    sums = np.column_stack([np.bincount(owners, axis, count) for axis in centres.T])
    middles = sums / np.maximum(sides, 1)[:, None]
    areas = polygons.areas()
    depths = dots(solids.planes[polygons.tags], centres - middles[owners])
    volumes = np.bincount(owners, areas * depths / 3, count)
    thick: Array = 2 * volumes > _LEAST_THICKNESS * np.bincount(owners, areas, count)
    return thick & (sides >= _LEAST_SIDES)
