"""Materials that are drawn in stages, each a picture blended over those before it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from engine.map.materials import Picture, Shading

Rgba = tuple[float, ...]  # red, green, blue and alpha, from 0 to 1
Matrix = tuple[float, ...]  # (a, b, c, d, e, f) takes (s, t) to (as + ct + e, bs + dt + f)
IDENTITY: Matrix = 1, 0, 0, 1, 0, 0

WAVE_SHAPES: dict[str, Callable[[float], float]] = {  # over one period, from 0 to 1
    "sin": lambda at: math.sin(math.tau * at),
    "triangle": lambda at: 1 - 4 * abs((at + 0.25) % 1 - 0.5),
    "square": lambda at: math.copysign(1, 0.5 - at),
    "sawtooth": lambda at: at,
    "inversesawtooth": lambda at: 1 - at,
}


class Waveform(NamedTuple):
    shape: str  # a key of WAVE_SHAPES
    base: float
    amplitude: float
    phase: float
    frequency: float

    def at(self, time: float) -> float:
        place = (self.phase + time * self.frequency) % 1
        return self.base + self.amplitude * WAVE_SHAPES[self.shape](place)


class Factor(IntEnum):
    """What a stage's colour, or the one behind it, is multiplied by. The numbers are OpenGL's."""

    ZERO, ONE = 0, 1
    SRC_COLOR, ONE_MINUS_SRC_COLOR, SRC_ALPHA, ONE_MINUS_SRC_ALPHA = range(0x300, 0x304)
    DST_ALPHA, ONE_MINUS_DST_ALPHA, DST_COLOR, ONE_MINUS_DST_COLOR = range(0x304, 0x308)


class TexGen(Enum):
    """Where a stage's texture coordinates come from."""

    TEXTURE = auto()
    LIGHTMAP = auto()
    ENVIRONMENT = auto()  # the reflection of the line of sight
    CLOUDS = auto()  # where the line of sight meets a dome
    BOX = auto()  # the line of sight itself; the picture has six sides


@dataclass(eq=False)
class Stage:
    """Its picture is multiplied by `colour + vertex_share * the vertex's`, and by the waves."""

    frames: list[Picture]
    frames_per_second: float = 0.0
    clamped: bool = False
    lightmapped: bool = False
    colour: Rgba = (1, 1, 1, 1)
    vertex_share: Rgba = (0, 0, 0, 0)
    brightness: Waveform | None = None
    opacity: Waveform | None = None
    blend: tuple[Factor, Factor] | None = None  # for itself and for what is behind; None hides that
    alpha_range: tuple[float, float] | None = None  # other texels are holes
    writes_depth: bool = True
    same_depth_only: bool = False  # so it leaves the holes of an earlier stage alone
    tex_gen: TexGen = TexGen.TEXTURE
    moves: tuple[Callable[[float], Matrix], ...] = ()  # of the texture, each by the time
    ripple: Waveform | None = None

    def matrix(self, time: float) -> Matrix:
        """All the moves, one after another."""
        a, b, c, d, e, f = IDENTITY
        for move in self.moves:
            p, q, r, s, t, u = move(time)
            a, b, c, d = p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d
            e, f = p * e + r * f + t, q * e + s * f + u
        return a, b, c, d, e, f


@dataclass(frozen=True, eq=False)
class StagedMaterial:
    """With no stages, nothing is drawn."""

    kind: Shading
    stages: list[Stage]
    two_sided: bool = False
    decal: bool = False  # it lies on another surface, and must show in front of that
    cloud_height: float = 0.0  # of a sky
