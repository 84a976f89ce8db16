"""A BSP made ready to draw: a level, or a small model such as a box of shells."""

import functools

import numpy as np

from engine.client.scene import LIGHT, LIGHT_STYLES, NORMAL_LIGHT
from engine.formats.bsp import Bsp, Texture
from engine.formats.surfaces import face_polygons
from engine.jit import Array
from engine.render.brush_mesh import Run, build_mesh
from engine.render.culling import BATCH, batch_faces
from engine.render.lightmaps import Lightmaps
from engine.render.materials import Kind, Material, animations, kind_of
from engine.render.placement import MODEL_SHAPE, PLACED
from engine.render.relight import make_scratch, relight
from engine.render.resources import Resources, refill
from engine.render.shaders import Mesh
from engine.render.skins import Skin, Skins, Wrap
from engine.render.sky import sky_layers
from engine.values.vec import ZERO, Vec3

_LAYOUT = "3f 4f", "position", "coordinates"


class BrushModel:
    """`whole` draws the `runs` of any of its models, and `chosen` those that `choose` gives."""

    def __init__(self, resources: Resources, skins: Skins, bsp: Bsp) -> None:
        polygons = face_polygons(bsp)
        mesh = build_mesh(bsp, polygons)
        self.faces, self.runs, self._triangles = mesh.faces, mesh.runs, mesh.triangles
        self.materials = _materials(bsp.textures, mesh.materials, skins)
        self.lightmaps = Lightmaps(resources, bsp, polygons, mesh)
        self._samples = bsp.light
        self._relight_scratch = make_scratch()

        columns = polygons.points, mesh.coordinates, self.lightmaps.coordinates
        vertices = resources.buffer(np.hstack(columns, dtype=np.float32))
        self._chosen_indices = resources.stream()
        self.whole = Mesh(resources, vertices, _LAYOUT, resources.buffer(mesh.triangles))
        self.chosen = Mesh(resources, vertices, _LAYOUT, self._chosen_indices)
        self._indices = np.empty_like(mesh.triangles)
        self._slots = np.empty(len(self.materials), np.int32)
        self._batches = np.empty(len(self.materials), BATCH)

        everything = np.arange(len(self.faces), dtype=np.int32)
        steady = np.full(LIGHT_STYLES, NORMAL_LIGHT, np.float32)
        no_models = np.zeros(0, PLACED), np.zeros(0, MODEL_SHAPE)
        self.relight(everything, *no_models, ZERO, np.zeros(0, LIGHT), steady)

    def choose(self, faces: Array) -> list[Run]:
        """Put the faces of these numbers, each listed once, into `chosen`."""
        count = batch_faces(
            faces, self.faces, self._triangles, self._slots, self._batches, self._indices
        )
        runs: list[Run] = self._batches[:count].tolist()
        if runs:
            _, first, length = runs[-1]
            refill(self._chosen_indices, self._indices[: first + length])
        return runs

    def relight(
        self, faces: Array, placed: Array, shapes: Array, eye: Vec3, lights: Array, styles: Array
    ) -> None:
        """Bring the light up to date on these faces, and on the inline models in `placed`."""
        maps = self.lightmaps
        atlas = self.faces, maps.charts, self._samples, maps.luxels, maps.changed_bands
        if relight(faces, placed, shapes, (*eye,), lights, styles, *atlas, *self._relight_scratch):
            maps.upload()


def _materials(
    textures: list[Texture], wanted: list[tuple[int, bool]], skins: Skins
) -> list[Material]:
    @functools.cache
    def skin(number: int) -> Skin:
        kind, pixels = kind_of(textures[number]), textures[number].pixels
        if kind == Kind.SKY:
            return sky_layers(skins, pixels)
        return skins.make(pixels, Wrap.TILED, holes=kind == Kind.FENCE)

    cycles = animations(textures)
    return [
        Material(
            textures[number].name.lower(),
            kind_of(textures[number]),
            lightmapped,
            [skin(frame) for frame in cycles[number][0]],
            [skin(frame) for frame in cycles[number][1]],
        )
        for number, lightmapped in wanted
    ]
