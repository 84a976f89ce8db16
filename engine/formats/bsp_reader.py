"""From the bytes of a Quake or Half-Life map to a checked `Bsp`. See bsp_layout for the bytes."""

import hashlib
from dataclasses import replace

import numpy as np

from engine.formats.binary import Cursor, checked_count, decode_text
from engine.formats.bsp import Bsp, Texture
from engine.formats.bsp_checks import check_bsp
from engine.formats.bsp_layout import HEADER, LAYOUTS, LUMPS, RECORDS, SHORT_RANGE, VERSIONS
from engine.formats.bsp_repairs import drop_bad_lightmaps, repair_bsp
from engine.formats.bspx import read_bspx
from engine.formats.lit import LIGHT_LUMPS, read_light_lump, read_lit
from engine.formats.lumps import cut_lumps, lump_records
from engine.formats.miptex import chequerboard, read_texture
from engine.jit import Array
from engine.system.errors import BadFileError, log

MAX_TEXTURES = 16384
OTHER_GAMES = {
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
    lumps = cut_lumps(data, name, LUMPS, Cursor(data, name).record(HEADER, "header")["lumps"])
    half_life = version == "BSP30"
    if half_life and b'"classname"' in lumps["planes"]:  # Blue Shift swaps these two
        lumps["entities"], lumps["planes"] = lumps["planes"], lumps["entities"]
    arrays = {
        lump: lump_records(lumps[lump], on_disk, name, lump).astype(RECORDS[lump].base)
        for lump, on_disk in LAYOUTS[version].items()
    }
    if version in ("BSP29", "BSP30"):
        _sign_children(arrays["nodes"])
        _sign_children(arrays["clipnodes"])
    if half_life:
        arrays["faces"]["light_offset"] //= 3
    extra, light = _extra_lumps(data, name), lumps["light"]
    bsp = Bsp(
        name=name,
        format=version,
        entity_text=decode_text(lumps["entities"]),
        textures=_textures(lumps["textures"], name, half_life),
        visibility=np.frombuffer(lumps["visibility"], np.uint8).copy(),
        light=_coloured_light(light) if half_life else _light(light, lit, extra, name),
        checksum=hashlib.sha256(data).hexdigest(),
        extra_lumps=extra,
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
            raise BadFileError(name, f"is {what}, which cannot be read")
    raise BadFileError(name, "is not a Quake, Half-Life or Quake III map" if data else "is empty")


def _sign_children(nodes: Array) -> None:
    """A 16-bit child is a node if there is such a node, and negative otherwise."""
    children = nodes["children"]
    children[children >= len(nodes)] -= SHORT_RANGE


def _textures(lump: bytes, name: str, has_palette: bool) -> list[Texture]:
    if not lump:
        return []
    cursor = Cursor(lump, name)
    count = checked_count(cursor.integer("textures"), MAX_TEXTURES, name, "texture count", least=0)
    offsets = cursor.array("<i4", (count,), "textures").tolist()
    damage: list[str] = []
    views = [_texture(lump, name, offset, has_palette, damage) for offset in offsets]
    if damage:
        log.warning("%s; %d of its textures are replaced", damage[0], len(damage))
    # Records that overlap could make a small file ask for any amount of memory.
    if sum(view.pixels.size for view in views) > 2 * len(lump) + count * chequerboard().pixels.size:
        raise BadFileError(name, "is damaged: its textures overlap")
    return [replace(view, pixels=view.pixels.copy()) for view in views]


def _texture(lump: bytes, name: str, offset: int, has_palette: bool, damage: list[str]) -> Texture:
    try:
        return chequerboard() if offset < 0 else read_texture(lump, name, offset, has_palette)
    except BadFileError as error:
        damage.append(str(error))
        return chequerboard()


def _coloured_light(lump: bytes) -> Array:
    return np.frombuffer(lump, np.uint8, len(lump) - len(lump) % 3).reshape(-1, 3).copy()


def _light(grey: bytes, lit: bytes | None, extra: dict[str, bytes], name: str) -> Array:
    """From the first that fits of a .lit, a BSPX lump and the grey light, which may be left out."""
    if lit is not None and grey:
        try:
            return read_lit(lit, name.rsplit(".", 1)[0] + ".lit", len(grey))
        except BadFileError as error:
            log.warning("%s; it is not used", error)
    for lump in filter(extra.get, LIGHT_LUMPS):
        try:
            return read_light_lump(lump, extra[lump], name, len(grey) or None)
        except BadFileError as error:
            log.warning("%s, and is not used", error)
    samples = np.frombuffer(grey, np.uint8)
    return np.stack([samples] * 3, axis=1)
