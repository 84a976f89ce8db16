"""Sprites: flat pictures in the world, such as explosions and bubbles.

    HEADER
    frames    0 i32, picture  |  1 i32, count i32, ends f32[count], pictures

A picture is (left, top, width, height) i32 and then its palette indices; 255 is see-through.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from engine.formats.animation import Animated, Group, read_ends, read_group_size
from engine.formats.binary import Cursor, checked_count
from engine.formats.lmp import read_picture_at
from engine.jit import Array
from engine.system.errors import BadFileError

MAGIC = b"IDSP"
VERSION = 1
MAX_PICTURES = 4096
HEADER = np.dtype(
    [
        ("magic", "S4"),
        ("version", "<i4"),
        ("orientation", "<i4"),
        ("radius", "<f4"),
        ("width", "<i4"),
        ("height", "<i4"),
        ("frame_count", "<i4"),
        ("beam_length", "<f4"),
        ("random_phase", "<i4"),
    ]
)


class Orientation(IntEnum):
    """Which way a sprite's picture is turned."""

    PARALLEL_UPRIGHT = 0  # upright, and otherwise parallel to the screen
    FACING_UPRIGHT = 1  # upright, and turned towards the eye
    PARALLEL = 2  # parallel to the screen
    ORIENTED = 3  # by the entity's angles
    PARALLEL_ORIENTED = 4  # parallel to the screen, and rolled by the entity's roll


@dataclass(frozen=True, eq=False)
class SpritePicture:
    """Pixels whose top left corner is `left` units right of the origin and `top` above it."""

    left: int
    top: int
    pixels: Array  # uint8 (height, width); or RGBA, shaped (height, width, 4)


@dataclass(eq=False)
class Sprite(Animated):
    """Pictures, which `frames` point at."""

    pictures: list[SpritePicture]
    orientation: Orientation = Orientation.PARALLEL
    random_phase: bool = False

    @property
    def size(self) -> tuple[int, int]:
        """The greatest width and height among the pictures."""
        heights, widths = zip(*(it.pixels.shape[:2] for it in self.pictures), strict=True)
        return max(widths), max(heights)


def picture_sprite(rgba: Array, name: str) -> Sprite:
    """One that is a picture, with its middle at the origin."""
    height, width = rgba.shape[:2]
    return Sprite(name, [Group(0)], [SpritePicture(-(width // 2), height // 2, rgba)])


def read_spr(data: bytes, name: str) -> Sprite:
    """Read and check a sprite."""
    if not data.startswith(MAGIC):
        raise BadFileError(name, "is not a Quake sprite")
    cursor = Cursor(data, name)
    header = cursor.record(HEADER, "header")
    if header["version"] != VERSION:
        raise BadFileError(name, f"is a version {header['version']} sprite, not {VERSION}")
    orientation = checked_count(header["orientation"], max(Orientation), name, "type", least=0)
    frames: list[Group] = []
    pictures: list[SpritePicture] = []
    for _ in range(checked_count(header["frame_count"], MAX_PICTURES, name, "frame count")):
        ends = read_ends(cursor, read_group_size(cursor)) if cursor.integer("frames") else ()
        frames.append(Group(len(pictures), ends))
        checked_count(len(pictures) + frames[-1].count, MAX_PICTURES, name, "picture count")
        for _ in range(frames[-1].count):
            left, top = cursor.array("<i4", (2,), "frames").tolist()
            pictures.append(SpritePicture(left, top, read_picture_at(cursor)))
    return Sprite(name, frames, pictures, Orientation(orientation), bool(header["random_phase"]))
