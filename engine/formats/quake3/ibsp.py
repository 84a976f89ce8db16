"""A Quake III map, on disk and in memory.

    "IBSP"  version i32              46, or 47 for Quake Live, whose one more lump is ignored
    17 x (offset i32, length i32)    the lumps, in the order of LUMPS

The entities are text. The visibility is `clusters i32, row size i32` and a row of bits for each
cluster. The other lumps are arrays of the records in RECORDS.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np

from engine.jit import Array

VERSIONS = {"IBSP46": b"IBSP\x2e\0\0\0", "IBSP47": b"IBSP\x2f\0\0\0"}
LIGHTMAP_SIDE = 128


class SurfaceKind(IntEnum):
    FLAT = 1
    PATCH = 2  # quadratic Bezier spans: its vertices are a grid of control points, row after row
    MESH = 3
    FLARE = 4


def _run(of: str) -> list[tuple[str, str]]:
    return [(f"first_{of}", "<i4"), (f"{of}_count", "<i4")]


_RECORDS: dict[str, Any] = {
    "shaders": [("name", "S64"), ("flags", "<i4"), ("contents", "<i4")],
    "planes": [("normal", "<f4", 3), ("dist", "<f4")],
    # A negative child c is leaf -1 - c.
    "nodes": [("plane", "<i4"), ("children", "<i4", 2), ("mins", "<i4", 3), ("maxs", "<i4", 3)],
    "leafs": [
        ("cluster", "<i4"),  # -1: inside a wall
        ("area", "<i4"),
        ("mins", "<i4", 3),
        ("maxs", "<i4", 3),
        *_run("surface"),  # of leaf_surfaces
        *_run("brush"),  # of leaf_brushes
    ],
    "leaf_surfaces": "<i4",
    "leaf_brushes": "<i4",
    "models": [("mins", "<f4", 3), ("maxs", "<f4", 3), *_run("surface"), *_run("brush")],
    "brushes": [*_run("side"), ("shader", "<i4")],  # the first six sides are -x, +x, -y, +y, -z, +z
    "sides": [("plane", "<i4"), ("shader", "<i4")],
    "vertices": [
        ("point", "<f4", 3),
        ("uv", "<f4", 2),
        ("light_uv", "<f4", 2),
        ("normal", "<f4", 3),
        ("colour", "u1", 4),
    ],
    "indices": "<i4",  # corners of triangles, counted from their surface's first vertex
    "fogs": [("shader", "S64"), ("brush", "<i4"), ("side", "<i4")],
    "surfaces": [
        ("shader", "<i4"),
        ("fog", "<i4"),  # -1: none
        ("kind", "<i4"),
        *_run("vertex"),
        *_run("index"),
        ("lightmap", "<i4"),
        ("light_corner", "<i4", 2),
        ("light_size", "<i4", 2),
        ("light_origin", "<f4", 3),
        ("light_axes", "<f4", (2, 3)),
        ("normal", "<f4", 3),  # of a flat one
        ("patch_size", "<i4", 2),  # control points in a row, and rows
    ],
    "lightmaps": ("u1", (LIGHTMAP_SIDE, LIGHTMAP_SIDE, 3)),
    # Over the world's bounds, x varying fastest. The angles are in 256ths of a turn.
    "light_grid": [("ambient", "u1", 3), ("directed", "u1", 3), ("polar", "u1"), ("yaw", "u1")],
}
RECORDS = {lump: np.dtype(record) for lump, record in _RECORDS.items()}
LUMPS = ("entities", *RECORDS, "visibility")
HEADER = np.dtype([("version", "V8"), ("lumps", "<i4", (len(LUMPS), 2))])


@dataclass(eq=False)
class Ibsp:
    """The lumps as writable arrays, in which every index has been checked but for these.

    A surface's lightmap may be past the last one, since it can be a file beside the map. The light
    grid may have any length, and a fog's brush and side any value.
    """

    name: str  # as messages should name the file
    format: str  # a key of VERSIONS
    checksum: str  # SHA-256 of the file
    entity_text: str
    shader_names: list[str]  # in lower case, with forward slashes
    shaders: Array
    planes: Array
    nodes: Array  # one tree, from node 0
    leafs: Array
    leaf_surfaces: Array
    leaf_brushes: Array
    models: Array
    brushes: Array
    sides: Array
    vertices: Array
    indices: Array
    fogs: Array
    surfaces: Array  # only flat ones and meshes have indices; a patch's sizes are odd, from 3 up
    lightmaps: Array
    light_grid: Array
    visibility: Array  # uint8 (clusters, row size), low bit first; no rows if there is none
