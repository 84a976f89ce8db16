"""What the client hands to the renderer: everything that one frame shows, as plain data."""

from dataclasses import dataclass, field

import numpy as np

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
