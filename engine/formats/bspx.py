"""BSPX: named lumps after a BSP's own, which an engine that does not know them passes over.

"BSPX", count i32                           at the first multiple of 4 after the last lump
count x (name[24], offset i32, length i32)  offsets count from the start of the file
"""

import numpy as np

from engine.formats.binary import Cursor, checked_count, decode_text
from engine.system.errors import BadFileError

MAGIC = b"BSPX"
MAX_LUMPS = 256
ENTRY = np.dtype([("name", "S24"), ("offset", "<i4"), ("length", "<i4")])


def read_bspx(data: bytes, name: str, end_of_lumps: int) -> dict[str, bytes]:
    """The extra lumps by name; none if the file has no BSPX."""
    start = end_of_lumps + -end_of_lumps % 4
    if not data.startswith(MAGIC, start):
        return {}
    cursor = Cursor(data, name, start + len(MAGIC))
    count = checked_count(cursor.integer("BSPX lumps"), MAX_LUMPS, name, "BSPX count", least=0)
    entries = cursor.array(ENTRY, (count,), "BSPX lumps").tolist()
    views = {
        decode_text(lump): Cursor(data, name, offset).array("u1", (length,), "BSPX lumps")
        for lump, offset, length in entries
    }
    if sum(map(len, views.values())) > len(data):
        raise BadFileError(name, "is damaged: its BSPX lumps overlap")
    return {lump: view.tobytes() for lump, view in views.items()}
