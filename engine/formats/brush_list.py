"""The BSPX lump BRUSHLIST: a Quake map's brushes, for boxes of sizes that it has no hull for.

    for each model:      MODEL
      for each brush:    BRUSH, whose box also gives its six axial sides
        for each other side:  PLANE

ericw-tools writes it when given -wrbrushes, and FTE reads it.
"""

from typing import NamedTuple

import numpy as np

from engine.formats.binary import Cursor
from engine.formats.bsp import MAX_COORDINATE
from engine.formats.lumps import (
    MAX_BRUSH_SIDES,
    MAX_NORMAL,
    DamageError,
    check_indices,
    check_sizes,
    naming_damage,
)
from engine.jit import Array

LUMP = "BRUSHLIST"
VERSION = 1
CLIP = -8  # contents that stop a box but not a point; the others are `Contents`
MODEL = np.dtype([("version", "<i4"), ("model", "<i4"), ("brushes", "<u4"), ("planes", "<u4")])
BRUSH = np.dtype([("mins", "<f4", 3), ("maxs", "<f4", 3), ("contents", "<i2"), ("planes", "<u2")])
PLANE = np.dtype([("normal", "<f4", 3), ("dist", "<f4")])


class BrushList(NamedTuple):
    brushes: Array  # BRUSH
    planes: Array  # PLANE, of each brush in turn
    models: Array  # that each brush is in


def read_brush_list(lump: bytes, name: str, model_count: int) -> BrushList:
    brushes, planes, models, cursor = [], [], [], Cursor(lump, name)
    with naming_damage(name):
        while cursor.offset < len(lump):
            version, model, count, _ = cursor.record(MODEL, "brushes").tolist()
            if version != VERSION:
                raise DamageError(f"its brushes are of version {version}, not {VERSION}")
            for _ in range(count):
                start, end = cursor.offset, cursor.offset + BRUSH.itemsize
                cursor.offset = end + PLANE.itemsize * int.from_bytes(lump[end - 2 : end], "little")
                if cursor.offset > len(lump):
                    raise DamageError("its brushes are cut short")
                brushes.append(lump[start:end])
                planes.append(lump[end : cursor.offset])
            models += [model] * count
        found = BrushList(
            np.frombuffer(b"".join(brushes), BRUSH),
            np.frombuffer(b"".join(planes), PLANE),
            np.array(models, np.int64),
        )
        check_indices(found.models, 0, model_count, "a brush's model")
        check_sizes(found.brushes["planes"], MAX_BRUSH_SIDES, "a brush's count of sides")
        check_sizes(found.planes["normal"], MAX_NORMAL, "a brush's normal")
        for values in found.brushes["mins"], found.brushes["maxs"], found.planes["dist"]:
            check_sizes(values, 2 * MAX_COORDINATE, "a brush's side")
    return found
