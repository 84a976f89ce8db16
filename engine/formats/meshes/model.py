"""A baked model."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.formats.animation import Animated, Group
from engine.formats.md3 import Md3Surface
from engine.jit import Array
from engine.values.vec import Vec3


class Part(NamedTuple):
    """All the triangles of one material."""

    surface: Md3Surface
    rgba: Array  # uint8 (height, width, 4)
    luma: Array | None  # the light that it gives off
    unlit: bool


@dataclass(eq=False)
class MeshModel(Animated):
    """Frame 0 is the model at rest. Its animations follow, at ten frames a second."""

    parts: list[Part]
    flags: int  # of ModelFlags
    side_files: set[str]  # the bare names of those that it asked for

    def skin(self, number: int) -> Group:
        return self._pick([Group(0)], number, "skin")

    def bounds(self) -> tuple[Vec3, Vec3]:
        """The box around it at rest."""
        points = np.concatenate([part.surface.positions[0] for part in self.parts])
        return Vec3(*points.min(axis=0).tolist()), Vec3(*points.max(axis=0).tolist())
