"""How the BSP formats of Quake and Half-Life lie on disk.

    version[4]                       29 or 30 as an i32, "BSP2" or "2PSB"
    15 x (offset i32, length i32)    the lumps, in the order of LUMPS

The entities are text, the visibility is run-length coded bits, and the light is a byte a sample.
The textures are `count i32, offsets i32[count]` and miptex records. The other lumps are arrays of
the RECORDS below. BSP2 widens BSP29's 16-bit indices to 32 bits and its bounds to floats; 2PSB,
its forerunner, widens only the indices. More lumps may follow: see bspx.

Half-Life's BSP30 has BSP29's records. Its light is three bytes a sample, which a face counts in
bytes, each texture has a palette, and the fourth hull is used.
"""

from typing import Any

import numpy as np

from engine.formats.bsp import CLIPNODE, FACE, LEAF, MODEL, NODE, PLANE, TEXINFO

LUMPS = (
    "entities",
    "planes",
    "textures",
    "vertices",
    "visibility",
    "nodes",
    "texinfo",
    "faces",
    "light",
    "clipnodes",
    "leafs",
    "marks",
    "edges",
    "surfedges",
    "models",
)
HEADER = np.dtype([("version", "V4"), ("lumps", "<i4", (len(LUMPS), 2))])
VERSIONS = {"BSP29": b"\x1d\0\0\0", "BSP30": b"\x1e\0\0\0", "BSP2": b"BSP2", "2PSB": b"2PSB"}
SHORT_RANGE = 1 << 16


# The lumps that are arrays, as `Bsp` holds them. A tuple is a row of so many numbers.
_RECORDS: dict[str, Any] = {
    "planes": PLANE,
    "vertices": ("f4", 3),
    "nodes": NODE,
    "texinfo": TEXINFO,
    "faces": FACE,
    "clipnodes": CLIPNODE,
    "leafs": LEAF,
    "marks": "i4",
    "edges": ("i4", 2),
    "surfedges": "i4",
    "models": MODEL,
}
RECORDS = {lump: np.dtype(record) for lump, record in _RECORDS.items()}


def _layout(index: str, bound: str) -> dict[str, np.dtype[Any]]:
    """`RECORDS`, with these types for the fields whose width depends on the format."""

    def narrowed(record: np.dtype[Any], indices: str) -> np.dtype[Any]:
        kinds = dict.fromkeys(indices.split(), index) | {"mins": bound, "maxs": bound}
        fields = ((name, record[name]) for name in record.names or ())
        return np.dtype([(name, kinds.get(name, it.base), it.shape) for name, it in fields])

    records = RECORDS | {
        "nodes": narrowed(NODE, "children first_face face_count"),
        "faces": narrowed(FACE, "plane side edge_count texinfo"),
        "clipnodes": narrowed(CLIPNODE, "children"),
        "leafs": narrowed(LEAF, "first_mark mark_count"),
        "marks": np.dtype(index),
        "edges": np.dtype((index, 2)),
    }
    return {lump: record.newbyteorder("<") for lump, record in records.items()}


# BSP29's indices are unsigned here, because big maps use all 16 bits.
LAYOUTS = {
    "BSP29": _layout("u2", "i2"),
    "BSP30": _layout("u2", "i2"),
    "BSP2": _layout("i4", "f4"),
    "2PSB": _layout("i4", "i2"),
}
