"""From a `Bsp` to files that any Quake engine loads. See engine/formats for the bytes."""

import dataclasses
import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from engine.formats import brush_list, bspx, lit
from engine.formats.brush_list import BrushList
from engine.formats.bsp import Bsp, Texture
from engine.formats.bsp_layout import HEADER, LAYOUTS, LUMPS, VERSIONS
from engine.formats.source_stamp import DIGEST_SIZE, LUMP, Stamp, digest
from engine.jit import Array
from tools.writers import encode_name, packed, write_texture

_ZERO_RUN = re.compile(rb"\x00{1,255}")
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
    return _with_bspx(VERSIONS[version] + np.array(places, "<i4").tobytes() + body, bsp.extra_lumps)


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


def _with_bspx(data: bytes, lumps: Mapping[str, bytes]) -> bytes:
    """A BSP that ends with its last lump, and these after it."""
    if not lumps:
        return data
    head = padded(data) + bspx.MAGIC + len(lumps).to_bytes(4, "little")
    start, body = len(head) + len(lumps) * bspx.ENTRY.itemsize, b""
    for name, lump in lumps.items():
        field = encode_name(name, bspx.ENTRY["name"].itemsize)
        head += packed(bspx.ENTRY, name=field, offset=start + len(body), length=len(lump))
        body += padded(lump)
    return head + body


def write_lit(light: Array) -> bytes:
    """A .lit file of colours shaped (samples, 3)."""
    return lit.HEADER + light.astype(np.uint8).tobytes()


def write_entities(entities: Iterable[Mapping[str, str]]) -> str:
    """Entity text. It cannot hold a double quote in a string, so that becomes a single one."""

    def quoted(text: str) -> str:
        return '"' + text.replace('"', "'") + '"'

    return "".join(
        "{\n" + "".join(f"{quoted(key)} {quoted(value)}\n" for key, value in keys.items()) + "}\n"
        for keys in entities
    )


def compress_row(row: bytes) -> bytes:
    """Run-length code one row of bits."""
    return _ZERO_RUN.sub(lambda run: bytes((0, len(run[0]))), row)


def write_stamped_bsp(bsp: Bsp, stamp: Stamp) -> bytes:
    lump = b"".join([stamp.source, stamp.lit, *sorted(stamp.textures), bytes(DIGEST_SIZE)])
    stamped = dataclasses.replace(bsp, extra_lumps={**bsp.extra_lumps, LUMP: lump})
    unsealed = write_bsp(stamped)[:-DIGEST_SIZE]
    return unsealed + digest(unsealed)


def write_brush_list(listed: BrushList) -> bytes:
    runs = np.split(listed.planes, np.cumsum(listed.brushes["planes"], dtype=np.int64))
    members: dict[int, list[int]] = {}
    for number, model in enumerate(listed.models.tolist()):
        members.setdefault(model, []).append(number)
    parts = []
    for model, numbers in sorted(members.items()):
        counts = {"brushes": len(numbers), "planes": listed.brushes["planes"][numbers].sum()}
        parts.append(packed(brush_list.MODEL, version=brush_list.VERSION, model=model, **counts))
        parts += [listed.brushes[number].tobytes() + runs[number].tobytes() for number in numbers]
    return b"".join(parts)


def padded(data: bytes) -> bytes:
    """With zeros up to a multiple of 4."""
    return data + bytes(-len(data) % 4)
