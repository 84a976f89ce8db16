"""From the bytes of a BSP29, BSP2 or 2PSB file to a checked `Bsp`. See bsp_layout for the bytes."""

import hashlib
from typing import Any

import numpy as np

from engine.formats.binary import Cursor, checked_count, decode_text
from engine.formats.bsp import CLIPNODE, FACE, LEAF, MODEL, NODE, PLANE, TEXINFO, Bsp, Texture
from engine.formats.bsp_checks import check_bsp
from engine.formats.bsp_layout import HEADER, LAYOUTS, LUMPS, SHORT_RANGE, VERSIONS
from engine.formats.bsp_repairs import drop_bad_lightmaps, repair_bsp
from engine.formats.bspx import read_bspx
from engine.formats.lit import read_lit
from engine.formats.miptex import read_texture, stand_in
from engine.jit import Array
from engine.system.errors import BadFileError, log

MAX_TEXTURES = 16384
IN_MEMORY: dict[str, Any] = {
    "planes": PLANE,
    "vertices": np.float32,
    "nodes": NODE,
    "texinfo": TEXINFO,
    "faces": FACE,
    "clipnodes": CLIPNODE,
    "leafs": LEAF,
    "marks": np.int32,
    "edges": np.int32,
    "surfedges": np.int32,
    "models": MODEL,
}
OTHER_GAMES = {
    b"\x1e\0\0\0": "a Half-Life map (BSP version 30)",
    b"\x1c\0\0\0": "a map for the Quake beta (BSP version 28)",
    b"IBSP\x26": "a Quake II map",
    b"QBSP": "a Quake II map",
    b"IBSP\x2e": "a Quake III map",
    b"IBSP\x2f": "a Quake III map (Quake Live or Wolfenstein)",
    b"RBSP": "a Quake III map (Raven's kind)",
    b"VBSP": "a Source engine map",
    b" 46Q": "a Quake 64 map",
}


def read_bsp(data: bytes, name: str, lit: bytes | None = None) -> Bsp:
    """Read and check a map. `lit` is its .lit file, which is left out if it does not fit."""
    version = _version(data, name)
    lumps = _lumps(data, name)
    arrays = {
        lump: _records(lumps[lump], on_disk, IN_MEMORY[lump], name, lump)
        for lump, on_disk in LAYOUTS[version].items()
    }
    if version == "BSP29":
        _sign_children(arrays["nodes"])
        _sign_children(arrays["clipnodes"])
    bsp = Bsp(
        name=name,
        format=version,
        entity_text=decode_text(lumps["entities"]),
        textures=_textures(lumps["textures"], name),
        visibility=np.frombuffer(lumps["visibility"], np.uint8).copy(),
        light=_light(lumps["light"], lit, name),
        checksum=hashlib.sha256(data).hexdigest(),
        extra_lumps=_extra_lumps(data, name),
        **arrays,
    )
    repair_bsp(bsp)
    check_bsp(bsp)
    drop_bad_lightmaps(bsp)
    return bsp


def read_extra_lumps(data: bytes, name: str) -> dict[str, bytes]:
    """A map's BSPX lumps, without reading the rest of it."""
    places = Cursor(data, name).record(HEADER, "header")["lumps"].tolist()
    return read_bspx(data, name, max(HEADER.itemsize, *map(sum, places)))


def _extra_lumps(data: bytes, name: str) -> dict[str, bytes]:
    try:
        return read_extra_lumps(data, name)
    except BadFileError as error:
        log.warning("%s; the map plays without them", error)
        return {}


def _version(data: bytes, name: str) -> str:
    for version, magic in VERSIONS.items():
        if data.startswith(magic):
            return version
    for magic, what in OTHER_GAMES.items():
        if data.startswith(magic):
            raise BadFileError(name, f"is {what}; only Quake maps (BSP29, BSP2, 2PSB) can be read")
    raise BadFileError(name, "is not a Quake map (BSP29, BSP2 or 2PSB)" if data else "is empty")


def _lumps(data: bytes, name: str) -> dict[str, bytes]:
    places = Cursor(data, name).record(HEADER, "header")["lumps"].tolist()
    views = {
        lump: Cursor(data, name, offset if length else 0).array("u1", (length,), lump)
        for lump, (offset, length) in zip(LUMPS, places, strict=True)
    }
    if sum(map(len, views.values())) > 2 * len(data):  # each would be a copy of the whole file
        raise BadFileError(name, "is damaged: its lumps overlap")
    return {lump: view.tobytes() for lump, view in views.items()}


def _records(lump: bytes, on_disk: np.dtype[Any], in_memory: Any, name: str, what: str) -> Array:
    if len(lump) % on_disk.itemsize:
        raise BadFileError(name, f"is damaged: its {what} end in the middle of a record")
    return np.frombuffer(lump, on_disk).astype(in_memory)


def _sign_children(nodes: Array) -> None:
    """A 16-bit child is a node if there is such a node, and negative otherwise."""
    children = nodes["children"]
    children[children >= len(nodes)] -= SHORT_RANGE


def _textures(lump: bytes, name: str) -> list[Texture]:
    if not lump:
        return []
    cursor = Cursor(lump, name)
    count = checked_count(cursor.integer("textures"), MAX_TEXTURES, name, "texture count", least=0)
    offsets = cursor.array("<i4", (count,), "textures").tolist()
    damage: list[str] = []
    views = [_texture(lump, name, offset, damage) for offset in offsets]
    if damage:
        log.warning("%s; %d of its textures are replaced", damage[0], len(damage))
    # Records that overlap could make a small file ask for any amount of memory.
    if sum(view.pixels.size for view in views) > 2 * len(lump) + count * stand_in().pixels.size:
        raise BadFileError(name, "is damaged: its textures overlap")
    return [Texture(view.name, view.pixels.copy()) for view in views]


def _texture(lump: bytes, name: str, offset: int, damage: list[str]) -> Texture:
    try:
        return stand_in() if offset < 0 else read_texture(lump, name, offset)
    except BadFileError as error:
        damage.append(str(error))
        return stand_in()


def _light(grey: bytes, lit: bytes | None, name: str) -> Array:
    if lit is not None and grey:
        try:
            return read_lit(lit, name.rsplit(".", 1)[0] + ".lit", len(grey))
        except BadFileError as error:
            log.warning("%s; the light is grey", error)
    samples = np.frombuffer(grey, np.uint8)
    return np.stack([samples] * 3, axis=1)
