"""All that is drawn of a map: triangles, sorted so that a model's material is one run of them."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np

from engine.formats.lumps import run_indices
from engine.jit import Array, array_of
from engine.map.materials import Material
from engine.map.stages import StagedMaterial

FACE = np.dtype(
    [
        ("normal", "f4", 3),  # out of the face's front
        ("dist", "f4"),
        ("mins", "f4", 3),
        ("maxs", "f4", 3),
        ("material", "i4"),
        ("first_index", "i4"),
        ("index_count", "i4"),
    ]
)
Faces = Annotated[Array, array_of(FACE)]

IndexRun = tuple[int, int, int]  # a material, and the first and the count of its indices


class LightGrid(NamedTuple):
    """The light for models at the corners of equal cells. Those inside walls are black."""

    samples: Annotated[Array, array_of(np.uint16, 4)]  # (z, y, x, 3)
    place: Annotated[Array, array_of(np.float64, 2)]  # the first corner, then a cell's size


@dataclass(eq=False)
class Surfaces:
    """The adapter lists the triangles face by face; they are sorted here."""

    models: Array  # the `first_face` and `face_count` of each
    faces: Array  # FACE
    # float32: a point, its place in the texture and in `luxels`; for stages, a normal and RGBA too
    vertices: Array
    triangles: Array  # int32 vertex numbers, three by three, clockwise
    materials: list[Material | StagedMaterial]
    charts: Array  # CHART, for each face
    samples: Array  # uint8 (n, 3): the light that the charts point at
    luxels: Array  # uint8 (height, width, 4): the lightmap, before any chart is summed into it
    grid: LightGrid | None = None

    def __post_init__(self) -> None:
        faces, counts = self.faces, self.faces["index_count"]
        owners = np.zeros(len(faces), np.int32)
        for number, (first, count) in enumerate(self.models[["first_face", "face_count"]].tolist()):
            owners[first : first + count] = number
        self._set_entities_apart(owners > 0)
        order = np.lexsort((faces["material"], owners))
        moved = run_indices((np.cumsum(counts) - counts)[order], counts[order])
        self.triangles = self.triangles.take(moved)
        faces["first_index"][order] = np.cumsum(counts[order]) - counts[order]

        faces, owners = faces[order], owners[order]
        starts = np.flatnonzero(
            np.diff(owners, prepend=-1) | np.diff(faces["material"], prepend=-1)
        )
        lengths = np.add.reduceat(faces["index_count"], starts)
        columns = owners[starts], faces["material"][starts], faces["first_index"][starts], lengths
        self.runs: list[list[IndexRun]] = [[] for _ in self.models]
        for owner, material, first, count in np.column_stack(columns).tolist():
            self.runs[owner].append((material, first, count))

    def _set_entities_apart(self, theirs: Array) -> None:
        """List brush entities' materials again, last, so that no run mixes them with the world."""
        self.first_entity_material = len(self.materials)
        used, numbers = np.unique(self.faces["material"][theirs], return_inverse=True)
        self.faces["material"][theirs] = self.first_entity_material + numbers
        self.materials = self.materials + [self.materials[number] for number in used]
