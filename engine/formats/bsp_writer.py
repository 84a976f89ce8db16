"""From a `Bsp` to a file that any Quake engine loads. See bsp_layout for the bytes."""

from typing import Any

import numpy as np

from engine.formats.binary import padded
from engine.formats.bsp import Bsp, Texture
from engine.formats.bsp_layout import HEADER, LAYOUTS, LUMPS, VERSIONS
from engine.formats.bspx import with_bspx
from engine.formats.miptex import write_texture
from engine.jit import Array

SHORT_MAX = 32767
# What the original engine's signed and unsigned 16-bit fields can count.
BSP29_LIMITS = {
    "planes": SHORT_MAX,
    "vertices": 65535,
    "nodes": SHORT_MAX,
    "texinfo": SHORT_MAX,
    "faces": SHORT_MAX,
    "clipnodes": SHORT_MAX,
    "leafs": SHORT_MAX,
    "marks": 65535,
}


def smallest_format(bsp: Bsp) -> str:
    """BSP29 if the map's counts and coordinates fit it, else BSP2."""
    boxes = [records[corner] for records in (bsp.nodes, bsp.leafs) for corner in ("mins", "maxs")]
    near = all((np.abs(points) <= SHORT_MAX).all() for points in (bsp.vertices, *boxes))
    few = all(len(getattr(bsp, lump)) <= limit for lump, limit in BSP29_LIMITS.items())
    return "BSP29" if near and few else "BSP2"


def write_bsp(bsp: Bsp, version: str | None = None) -> bytes:
    """The map in the smallest format that holds it, unless `version` names one.

    The light is made grey; `write_lit(bsp.light)` keeps its colours.
    """
    version = version or smallest_format(bsp)
    lumps = {name: _records(getattr(bsp, name), dtype) for name, dtype in LAYOUTS[version].items()}
    lumps["entities"] = bsp.entity_text.encode("latin-1", "replace") + b"\0"
    lumps["textures"] = _textures(bsp.textures)
    lumps["visibility"] = bsp.visibility.astype(np.uint8).tobytes()
    # Some engines take only the hue from a .lit, and expect its brightest channel here.
    lumps["light"] = bsp.light.reshape(-1, 3).max(axis=1).astype(np.uint8).tobytes()
    body, places = bytearray(), []
    for name in LUMPS:
        places.append((HEADER.itemsize + len(body), len(lumps[name])))
        body += padded(lumps[name])
    return with_bspx(VERSIONS[version] + np.array(places, "<i4").tobytes() + body, bsp.extra_lumps)


def _records(records: Array, on_disk: np.dtype[Any]) -> bytes:
    if on_disk.names is None:
        return records.astype(on_disk.base).tobytes()
    written = np.zeros(len(records), on_disk)
    for field in on_disk.names:
        values = records[field]
        if field in ("mins", "maxs") and on_disk[field].base.kind == "i":
            values = np.floor(values) if field == "mins" else np.ceil(values)
        written[field] = values
    return written.tobytes()


def _textures(textures: list[Texture]) -> bytes:
    records = [padded(write_texture(texture)) for texture in textures]
    offsets = np.cumsum([4 * (1 + len(records)), *map(len, records)])[:-1]
    return np.array([len(records), *offsets], "<i4").tobytes() + b"".join(records)
