"""Animated models.

    HEADER
    skins       0 i32, picture  |  1 i32, count i32, ends f32[count], pictures
    texcoords   (on_seam, s, t) i32 for each vertex
    triangles   (faces_front, vertex, vertex, vertex) i32 for each, clockwise
    frames      0 i32, pose  |  1 i32, count i32, mins[4], maxs[4], ends f32[count], poses

A picture is height x width palette indices. A pose is mins[4], maxs[4], name[16] and then
(x, y, z, normal) bytes for each vertex, which is at `scale * (x, y, z) + origin`.
"""

from dataclasses import dataclass
from enum import IntFlag

import numpy as np

from engine.formats.animation import Animated, Group, read_ends, read_group_size
from engine.formats.binary import Cursor, checked_count, decode_text
from engine.formats.bsp import MAX_COORDINATE
from engine.formats.mdl_normals import NORMALS
from engine.formats.miptex import MAX_TEXTURE_SIDE
from engine.jit import Array
from engine.system.errors import BadFileError
from engine.values.vec import Vec3

MAGIC = b"IDPO"
VERSION = 6
HEADER = np.dtype(
    [
        ("magic", "S4"),
        ("version", "<i4"),
        ("scale", "<f4", 3),
        ("origin", "<f4", 3),
        ("radius", "<f4"),
        ("eye", "<f4", 3),
        ("skin_count", "<i4"),
        ("skin_width", "<i4"),
        ("skin_height", "<i4"),
        ("vertex_count", "<i4"),
        ("triangle_count", "<i4"),
        ("frame_count", "<i4"),
        ("random_phase", "<i4"),
        ("flags", "<i4"),
        ("triangle_size", "<f4"),
    ]
)
POSE_HEADER = np.dtype([("mins", "u1", 4), ("maxs", "u1", 4), ("name", "S16")])
LIMITS = {
    "skin_count": 256,
    "skin_width": MAX_TEXTURE_SIDE,
    "skin_height": MAX_TEXTURE_SIDE,
    "vertex_count": 65536,
    "triangle_count": 65536,
    "frame_count": 4096,
}
MAX_POSED_CORNERS = 1 << 25  # poses x triangles x 3, which a renderer may unfold


class ModelFlags(IntFlag):
    """What the client does with every entity that has the model."""

    ROCKET_TRAIL = 1
    GRENADE_TRAIL = 2
    BLOOD_TRAIL = 4
    ROTATE = 8
    WIZARD_TRAIL = 16
    ZOMBIE_TRAIL = 32
    KNIGHT_TRAIL = 64
    VORE_TRAIL = 128
    HOLEY = 1 << 14  # palette index 255 is see-through


@dataclass(eq=False)
class Mdl(Animated):
    """A mesh with poses, which `frames` point at, and pictures, which `skins` point at."""

    poses: Array  # uint8 (poses, vertices, 4): x, y, z and an index into NORMALS
    skins: list[Group]
    pictures: Array  # uint8 (pictures, height, width)
    texcoords: Array  # int32 (vertices, 3): on_seam, s, t
    triangles: Array  # int32 (triangles, 4): faces_front and three vertices
    scale: Vec3
    origin: Vec3
    flags: int = 0  # of ModelFlags
    random_phase: bool = False  # whether entities play a group out of step with each other

    def skin(self, number: int) -> Group:
        """That skin; or skin 0, with one warning, if there is none such."""
        return self._pick(self.skins, number, "skin")

    def positions(self) -> Array:
        """Every pose's vertices in units: float32 (poses, vertices, 3)."""
        count = self.poses.shape[1]  # whole poses at a time, for numpy is slow along a short axis
        scale, origin = np.tile(np.array([(*self.scale, 0), (*self.origin, 0)], np.float32), count)
        positions: Array = self.poses.reshape(-1, 4 * count) * scale + origin
        return positions.reshape(self.poses.shape)[..., :3]

    def bounds(self) -> tuple[Vec3, Vec3]:
        """The box around all the poses."""
        points = self.positions().reshape(-1, 3).T.copy()  # numpy is slow along a short last axis
        return Vec3(*points.min(axis=1).tolist()), Vec3(*points.max(axis=1).tolist())

    def corner_uvs(self) -> Array:
        """Where each triangle's corners are on the skin, from 0 to 1: float32 (triangles, 3, 2)."""
        height, width = self.pictures.shape[1:]
        corners = self.texcoords[self.triangles[:, 1:]]
        texels = corners[..., 1:] + 0.5
        # A vertex on the seam serves both halves of the skin; the back is the right half.
        texels[..., 0] += ((corners[..., 0] != 0) & (self.triangles[:, :1] == 0)) * (width // 2)
        uvs: Array = texels / (width, height)
        return uvs.astype(np.float32)


def read_mdl(data: bytes, name: str) -> Mdl:
    """Read and check a model."""
    if not data.startswith(MAGIC):
        raise BadFileError(name, "is not a Quake model")
    cursor = Cursor(data, name)
    header = cursor.record(HEADER, "header")
    if header["version"] != VERSION:
        raise BadFileError(name, f"is a version {header['version']} model, not {VERSION}")
    skin_count, width, height, vertex_count, triangle_count, frame_count = (
        checked_count(header[field], limit, name, field.replace("_", " "))
        for field, limit in LIMITS.items()
    )
    skins, pictures = _read_skins(cursor, skin_count, height, width)
    texcoords = cursor.array("<i4", (vertex_count, 3), "vertices").astype(np.int32)
    triangles = cursor.array("<i4", (triangle_count, 4), "triangles").astype(np.int32)
    frames, poses = _read_frames(cursor, frame_count, vertex_count)
    if ((triangles[:, 1:] < 0) | (triangles[:, 1:] >= vertex_count)).any():
        raise BadFileError(name, "is damaged: a triangle names a vertex that does not exist")
    if not (np.abs([header["scale"], header["origin"]]) <= MAX_COORDINATE).all():
        raise BadFileError(name, "is damaged: its scale or origin is not a usable number")
    checked_count(len(poses) * triangle_count * 3, MAX_POSED_CORNERS, name, "posed corner count")
    scale, origin = Vec3(*header["scale"].tolist()), Vec3(*header["origin"].tolist())
    options = int(header["flags"]), bool(header["random_phase"])
    return Mdl(name, frames, poses, skins, pictures, texcoords, triangles, scale, origin, *options)


def _read_skins(cursor: Cursor, count: int, height: int, width: int) -> tuple[list[Group], Array]:
    skins: list[Group] = []
    pictures: list[Array] = []
    for _ in range(count):
        ends = read_ends(cursor, read_group_size(cursor)) if cursor.integer("skins") else ()
        skins.append(Group(len(pictures), ends))
        pictures.extend(cursor.array("u1", (skins[-1].count, height, width), "skins"))
    return skins, np.array(pictures)


def _read_frames(cursor: Cursor, count: int, vertex_count: int) -> tuple[list[Group], Array]:
    pose = np.dtype([("header", POSE_HEADER), ("vertices", "u1", (vertex_count, 4))])
    frames, runs, first = [], [], 0
    for _ in range(count):
        ends: tuple[float, ...] = ()
        if cursor.integer("frames"):
            size = read_group_size(cursor)
            cursor.array("u1", (2, 4), "frames")  # bounds, which tools often get wrong
            ends = read_ends(cursor, size)
        run = cursor.array(pose, (len(ends) or 1,), "frames")
        frames.append(Group(first, ends, decode_text(run[0]["header"]["name"])))
        runs.append(run["vertices"])
        first += len(run)
    poses = np.concatenate(runs)
    poses[..., 3] = np.minimum(poses[..., 3], len(NORMALS) - 1)
    return frames, poses
