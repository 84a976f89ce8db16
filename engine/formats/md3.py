"""Quake III's models, which a mod may bring to be drawn in place of its MDLs.

    HEADER
    surfaces    SURFACE, and at its offsets, which count from its own start:
      shaders     name[64], i32
      triangles   three vertices i32, clockwise
      texcoords   (s, t) f32 for each vertex
      poses       VERTEX for each vertex of each frame

Tags and the frames' bounds are not read.
"""

from typing import NamedTuple

import numpy as np

from engine.formats.binary import Cursor, checked_count, decode_text
from engine.jit import Array
from engine.system.errors import BadFileError

MAGIC = b"IDP3\x0f\0\0\0"
LIMITS = {"frames": 4096, "surfaces": 32, "vertices": 65536, "triangles": 65536}
MAX_POSED_VERTICES = 1 << 22  # of all the surfaces in all the frames
_STEPS_PER_UNIT = 64


def _record(magic: str, integers: str) -> np.dtype:
    return np.dtype([("magic", magic), ("name", "S64"), *((it, "<i4") for it in integers.split())])


HEADER = _record("S8", "flags frames tags surfaces skins frames_at tags_at surfaces_at end")
SURFACE = _record(
    "S4",
    "flags frames shaders vertices triangles triangles_at shaders_at texcoords_at poses_at end",
)
VERTEX = np.dtype([("position", "<i2", 3), ("zenith", "u1"), ("azimuth", "u1")])  # 255ths of a turn


class Md3Surface(NamedTuple):
    """A mesh that wears one picture."""

    name: str
    shader: str  # the picture that its author named, if any
    triangles: Array  # int32 (triangles, 3)
    texcoords: Array  # float32 (vertices, 2)
    positions: Array  # float32 (frames, vertices, 3)
    normals: Array  # the same


def read_md3(data: bytes, name: str) -> list[Md3Surface]:
    """Read and check a model. Its empty surfaces are left out."""
    if not data.startswith(MAGIC):
        raise BadFileError(name, "is not a version 15 MD3 model")
    header = Cursor(data, name).record(HEADER, "header")
    frames, count = (_count(header, what, name) for what in ("frames", "surfaces"))
    surfaces, start, posed = [], int(header["surfaces_at"]), 0
    for _ in range(count):
        record = Cursor(data, name, start).record(SURFACE, "surfaces")
        if record["triangles"]:
            posed += frames * _count(record, "vertices", name)
            checked_count(posed, MAX_POSED_VERTICES, name, "posed vertex count")
            surfaces.append(_read_surface(data, name, start, record, frames))
        start += int(record["end"])
    if not surfaces:
        raise BadFileError(name, "has no triangles")
    return surfaces


def _count(record: np.void, what: str, name: str) -> int:
    return checked_count(record[what], LIMITS[what], name, f"count of {what}")


def _read_surface(data: bytes, name: str, start: int, record: np.void, frames: int) -> Md3Surface:
    def array(what: str, dtype: str | np.dtype, *shape: int) -> Array:
        return Cursor(data, name, start + int(record[f"{what}_at"])).array(dtype, shape, what)

    vertices = int(record["vertices"])
    triangles = array("triangles", "<i4", _count(record, "triangles", name), 3)
    if ((triangles < 0) | (triangles >= vertices)).any():
        raise BadFileError(name, "is damaged: a triangle names a vertex that does not exist")
    poses = array("poses", VERTEX, frames, vertices)
    zenith, azimuth = (poses[it] * np.float32(2 * np.pi / 255) for it in ("zenith", "azimuth"))
    normals = np.sin(zenith) * np.cos(azimuth), np.sin(zenith) * np.sin(azimuth), np.cos(zenith)
    return Md3Surface(
        decode_text(record["name"]),
        decode_text(array("shaders", "S64", 1)[0]) if record["shaders"] > 0 else "",
        triangles.astype(np.int32),
        np.nan_to_num(array("texcoords", "<f4", vertices, 2)),
        poses["position"] / np.float32(_STEPS_PER_UNIT),
        np.stack(normals, axis=-1),
    )
