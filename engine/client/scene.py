"""What the client hands to the renderer: everything that one frame shows, as plain data."""

import itertools
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from engine.jit import Array
from engine.values.vec import ZERO, Vec3

LIGHT_STYLES = 256
NORMAL_LIGHT = 264 / 256  # the scale of the style letter "m"

# One brush model, MDL or sprite. Angles are a model's: an MDL's positive pitch is up.
VISIBLE = np.dtype(
    [
        ("model", "i4"),  # an index into the level's list of model names
        ("origin", "f8", 3),
        ("angles", "f8", 3),
        ("frame", "i4"),
        ("previous_frame", "i4"),
        ("blend", "f4"),  # 0 shows previous_frame, 1 shows frame
        ("skin", "i4"),
        ("alpha", "f4"),
        ("scale", "f4"),
        ("min_light", "f4"),  # 1 is a texel's own colour
        ("phase", "f4"),  # seconds added to the clock of a self-animating model
    ],
    align=True,
)
PARTICLE = np.dtype([("origin", "f8", 3), ("colour", "u1")], align=True)  # a palette index
LIGHT = np.dtype([("origin", "f8", 3), ("radius", "f8"), ("colour", "f4", 3)], align=True)
# Ghost trails and debugging overlays.
LINE = np.dtype(
    [("start", "f8", 3), ("end", "f8", 3), ("rgba", "u1", 4), ("through_walls", "?")], align=True
)
# Each corner of a box takes the low (0) or the high (1) side on each axis; an edge changes one.
_CORNERS = np.array(list(itertools.product((0, 1), repeat=3)))
_EDGES = np.array([(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit])


@dataclass
class Camera:
    """The eye. Positive pitch looks down."""

    origin: Vec3 = ZERO
    angles: Vec3 = ZERO
    fov_x: float = 90.0  # degrees across the whole viewport


@dataclass
class Scene:
    """One frame of a level."""

    camera: Camera
    time: float
    styles: Array = field(default_factory=lambda: np.full(LIGHT_STYLES, NORMAL_LIGHT, np.float32))
    entities: Array = field(default_factory=lambda: np.zeros(0, VISIBLE))
    weapon: Array = field(default_factory=lambda: np.zeros(0, VISIBLE))  # at most one, in hand
    particles: Array = field(default_factory=lambda: np.zeros(0, PARTICLE))
    lights: Array = field(default_factory=lambda: np.zeros(0, LIGHT))
    lines: Array = field(default_factory=lambda: np.zeros(0, LINE))
    submerged: bool = False  # the camera is in a liquid
    tint: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)  # RGBA over the view, 0 to 1


def joined(*parts: Array) -> Array:
    """Records of one kind, in a tenth of the time that np.concatenate takes."""
    if len(filled := [part for part in parts if len(part)]) < 2:
        return filled[0] if filled else parts[0]
    return np.frombuffer(bytearray().join(part.tobytes() for part in filled), parts[0].dtype)


def lines_between(ends: Array, rgba: ArrayLike, *, through_walls: bool = False) -> Array:
    """LINE records for pairs of points, in one colour or a row for each."""
    ends = ends.reshape(-1, 2, 3)
    lines = np.zeros(len(ends), LINE)
    lines["start"], lines["end"] = ends[:, 0], ends[:, 1]
    lines["rgba"], lines["through_walls"] = rgba, through_walls
    return lines


def box_edges(boxes: Array) -> Array:
    """The ends of the twelve edges of each box, which is a low and a high corner."""
    return np.asarray(boxes[:, _CORNERS, np.arange(3)][:, _EDGES])
