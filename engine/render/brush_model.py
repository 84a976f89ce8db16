"""A map made ready to draw: a level, or a small model such as a box of shells."""

from typing import Annotated

import moderngl
import numpy as np

from engine.jit import Array, Ints, array_of, kernel
from engine.map.map import Map
from engine.map.materials import Material, Picture, Shading
from engine.map.stages import StagedMaterial
from engine.map.surfaces import Faces, IndexRun, Surfaces
from engine.render.graphics import Graphics
from engine.render.lightmaps import Lightmaps
from engine.render.resources import refill
from engine.render.shaders import Mesh
from engine.render.skins import Skin, Skins, Wrap
from engine.render.stages import StageRenderer

BATCH = np.dtype([("material", "i4"), ("first", "i4"), ("count", "i4")])
Batches = Annotated[Array, array_of(BATCH)]
_LAYOUTS = {  # by the floats in a vertex
    7: ("3f 4f 1f", "position", "coordinates", "owner"),
    14: ("3f 4f 3f 4f 1f", "position", "coordinates", "normal", "colour", "owner"),
}


class BrushModel:
    """`whole` draws the runs of any of its models, and `chosen` those that `choose` gives."""

    def __init__(self, graphics: Graphics, level: Map) -> None:
        resources, skins = graphics.resources, graphics.skins
        self.surfaces = surfaces = level.surfaces
        self.materials = surfaces.materials
        users = {
            picture: each
            for each in self.materials
            if isinstance(each, Material)
            for picture in each.frames + each.switched_frames
        }
        self.skins = {picture: _skin(skins, picture, user) for picture, user in users.items()}
        self.staged = {
            each: StageRenderer(graphics, each)
            for each in self.materials
            if isinstance(each, StagedMaterial)
        }
        # For each material that is a wall with one picture, as most are, all that it needs.
        self.plain = [self._plain_texture(each) for each in self.materials]
        self.lightmaps = Lightmaps(resources, level)
        vertices, self._chosen_indices = resources.buffer(_owned(surfaces)), resources.stream()
        layout = _LAYOUTS[surfaces.vertices.shape[1]]
        self.whole = Mesh(resources, vertices, layout, resources.buffer(surfaces.triangles))
        self.chosen = Mesh(resources, vertices, layout, self._chosen_indices)
        self._indices = np.empty_like(surfaces.triangles)
        self._slots = np.empty(len(self.materials), np.int32)
        self._batches = np.empty(len(self.materials), BATCH)

    def choose(self, faces: Array) -> list[IndexRun]:
        """Put the faces of these numbers, each listed once, into `chosen`, in drawing order."""
        mesh = self.surfaces.faces, self.surfaces.triangles
        count = _batch_faces(faces, *mesh, self._slots, self._batches, self._indices)
        runs: list[IndexRun] = self._batches[:count].tolist()
        if runs:
            _, first, length = runs[-1]
            refill(self._chosen_indices, self._indices[: first + length])
        return sorted(runs, key=lambda run: self.materials[run[0]].kind)

    def _plain_texture(self, material: Material | StagedMaterial) -> moderngl.Texture | None:
        if isinstance(material, StagedMaterial) or material.kind is not Shading.WALL:
            return None
        skin, *others = (self.skins[each] for each in {*material.frames, *material.switched_frames})
        return None if others or skin.defines else skin.colours


def _owned(surfaces: Surfaces) -> Array:
    """The vertices, each with the number of the model that it is in."""
    owners = np.zeros(len(surfaces.vertices), np.float32)
    for number, runs in enumerate(surfaces.runs[1:], 1):
        for _, first, count in runs:
            owners[surfaces.triangles[first : first + count]] = number
    return np.column_stack([surfaces.vertices, owners])


def _skin(skins: Skins, picture: Picture, material: Material) -> Skin:
    if material.clouds:
        far, clouds = (skins.texture(it.rgba, Wrap.REPEATED) for it in (picture, material.clouds))
        return Skin(far, clouds)
    return skins.make(picture, Wrap.TILED, holes=material.kind == Shading.FENCE)


@kernel
def _batch_faces(
    found: Ints, faces: Faces, triangles: Ints, slots: Ints, batches: Batches, indices: Ints
) -> int:
    """Fill `indices` with a run for each material, and return the number of `batches`.

    Runs and their faces keep the order of `found`, so the depth test rejects the most.
    """
    for material in range(len(slots)):
        slots[material] = -1
    count = 0
    for number in found:
        face = faces[number]
        if slots[face.material] < 0:
            slots[face.material] = count
            batches[count].material, batches[count].count = face.material, 0
            count += 1
        batches[slots[face.material]].count += face.index_count
    first = 0
    for slot in range(count):
        batches[slot].first = first
        first += batches[slot].count
        batches[slot].count = 0
    for number in found:
        face = faces[number]
        batch = batches[slots[face.material]]
        for index in range(face.index_count):
            indices[batch.first + batch.count + index] = triangles[face.first_index + index]
        batch.count += face.index_count
    return count
