"""Meshes: shapes that have been placed, copied and bound to bones."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from engine.jit import Array
from tools.kit.modelling.material import Material
from tools.kit.modelling.space import MIRROR, Point, rotation

ROOT = "root"


@dataclass(frozen=True, eq=False)
class Shape:
    """A surface as it was made. Its two halves, and all its copies, share one patch of skin."""

    material: Material
    points: Array
    flat: Array  # each point's place on the unrolled half, in units
    fractions: Array  # each point's `around` and `along`
    triangles: Array  # anticlockwise from outside; the first half of them is the one painted


@dataclass(frozen=True, eq=False)
class Part:
    """One copy of a shape."""

    shape: Shape
    points: Array
    triangles: Array
    bones: tuple[str, ...] = (ROOT,)
    detail: float = 1.0  # its share of the skin


def other_side(bone: str) -> str:
    """ "hand_r" for "hand_l", and the reverse; a bone in the middle is its own."""
    stem, side = bone[:-2], bone[-2:]
    return stem + {"_l": "_r", "_r": "_l"}.get(side, side)


@dataclass(frozen=True)
class Mesh:
    """Some parts. Every method returns a changed copy."""

    parts: tuple[Part, ...]

    def __add__(self, other: "Mesh") -> "Mesh":
        return Mesh(self.parts + other.parts)

    @property
    def points(self) -> Array:
        return np.concatenate([part.points for part in self.parts])

    @property
    def triangles(self) -> Array:
        firsts = np.cumsum([0, *(len(part.points) for part in self.parts)])
        return np.concatenate([part.triangles + firsts[i] for i, part in enumerate(self.parts)])

    def on(self, *bones: str) -> "Mesh":
        """Carried by one bone, or bent by a chain of them."""
        return Mesh(tuple(replace(part, bones=bones) for part in self.parts))

    def detailed(self, factor: float) -> "Mesh":
        """With more texels to the unit, or fewer, than the rest of the model."""
        return Mesh(tuple(replace(part, detail=factor) for part in self.parts))

    def warped(self, warp: Callable[[Array], Array]) -> "Mesh":
        return Mesh(tuple(replace(part, points=warp(part.points)) for part in self.parts))

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Mesh":
        return self.warped(lambda points: points + np.array([x, y, z]))

    def scaled(self, factor: float | Point) -> "Mesh":
        return self.warped(lambda points: points * factor)

    def turned(
        self, pitch: float = 0, yaw: float = 0, roll: float = 0, about: Point = (0, 0, 0)
    ) -> "Mesh":
        return self.warped(lambda points: (points - about) @ rotation(pitch, yaw, roll).T + about)

    def mirrored(self) -> "Mesh":
        """On the other side, and on that side's bones."""
        return Mesh(
            tuple(
                replace(part, triangles=part.triangles[:, ::-1], bones=_swapped(part.bones))
                for part in self.scaled(MIRROR).parts
            )
        )

    def paired(self) -> "Mesh":
        """This and its mirror image."""
        return self + self.mirrored()

    def repeated(self, count: int, axis: str) -> "Mesh":
        """Copies spaced evenly round a full "pitch", "yaw" or "roll"."""
        turns = ({axis: 360 * index / count} for index in range(count))
        return join(self.turned(**turn, about=(0, 0, 0)) for turn in turns)


def _swapped(bones: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(other_side, bones))


def join(meshes: Iterable[Mesh]) -> Mesh:
    return Mesh(tuple(part for mesh in meshes for part in mesh.parts))


def group(*meshes: Mesh) -> Mesh:
    return join(meshes)
