"""How the BSP formats of Quake and Half-Life lie on disk.

    version[4]                       29 or 30 as an i32, "BSP2" or "2PSB"
    15 x (offset i32, length i32)    the lumps, in the order of LUMPS

The entities are text, the visibility is run-length coded bits, and the light is a byte a sample.
The textures are `count i32, offsets i32[count]` and miptex records. The other lumps are arrays of
the records below. BSP2 widens BSP29's 16-bit indices to 32 bits and its bounds to floats; 2PSB,
its forerunner, widens only the indices. More lumps may follow: see bspx.

Half-Life's BSP30 has BSP29's records. Its light is three bytes a sample, which a face counts in
bytes, each texture has a palette, and the fourth hull is used.
"""

from typing import Any

import numpy as np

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


def _layout(index: str, bound: str) -> dict[str, np.dtype[Any]]:
    box = [("mins", bound, 3), ("maxs", bound, 3)]
    records: dict[str, Any] = {
        "planes": [("normal", "<f4", 3), ("dist", "<f4"), ("type", "<i4")],
        "vertices": ("<f4", 3),
        "nodes": [
            ("plane", "<i4"),
            ("children", index, 2),
            *box,
            ("first_face", index),
            ("face_count", index),
        ],
        "texinfo": [("axes", "<f4", (2, 4)), ("texture", "<i4"), ("flags", "<i4")],
        "faces": [
            ("plane", index),
            ("side", index),
            ("first_edge", "<i4"),
            ("edge_count", index),
            ("texinfo", index),
            ("styles", "u1", 4),
            ("light_offset", "<i4"),
        ],
        "clipnodes": [("plane", "<i4"), ("children", index, 2)],
        "leafs": [
            ("contents", "<i4"),
            ("vis_offset", "<i4"),
            *box,
            ("first_mark", index),
            ("mark_count", index),
            ("ambient", "u1", 4),
        ],
        "marks": index,
        "edges": (index, 2),
        "surfedges": "<i4",
        "models": [
            ("mins", "<f4", 3),
            ("maxs", "<f4", 3),
            ("origin", "<f4", 3),
            ("head_nodes", "<i4", 4),
            ("vis_leafs", "<i4"),
            ("first_face", "<i4"),
            ("face_count", "<i4"),
        ],
    }
    return {lump: np.dtype(record) for lump, record in records.items()}


# BSP29's indices are unsigned here, because big maps use all 16 bits.
LAYOUTS = {
    "BSP29": _layout("<u2", "<i2"),
    "BSP30": _layout("<u2", "<i2"),
    "BSP2": _layout("<i4", "<f4"),
    "2PSB": _layout("<i4", "<i2"),
}
