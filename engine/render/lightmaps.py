"""Sums light styles and dynamic lights into the charts of the faces in view."""

import math
import re
from typing import Annotated

import moderngl
import numpy as np

from engine.client.scene import LIGHT, LIGHT_STYLES, NORMAL_LIGHT
from engine.jit import Array, Bytes, Ints, Record, array_of, kernel, routine
from engine.map.light import MAX_CHART_SIDE, NO_STYLE, Charts, Samples, Styles, Vectors
from engine.map.map import Map
from engine.map.surfaces import Faces
from engine.map.visibility import height_above
from engine.render.placement import INLINE, MODEL_SHAPE, PLACED, Lights, PlacedRecords, Shapes
from engine.render.resources import Resources
from engine.system.errors import BadFileError
from engine.values.vec import ZERO, Triple

MAX_LIGHTS = 64
BAND_ROWS = 16  # changes are uploaded in bands of this many rows
# A light a little behind a face still lights it: an explosion is often that deep in a wall.
_BURIED = -8.0
_CHANGED = re.compile(b"\1+")

Luxels = Annotated[Array, array_of(np.uint8, 3)]
LocalLights = Annotated[Array, array_of(LIGHT)]


class Lightmaps:
    """A map's lightmap as a texture, which is brought up to date only where it is seen."""

    def __init__(self, resources: Resources, level: Map) -> None:
        surfaces = level.surfaces
        if max(surfaces.luxels.shape) > resources.largest_texture:
            raise BadFileError(level.name, "has too much light for this graphics card")
        self._luxels = surfaces.luxels.copy()
        self._changed_bands = np.zeros(len(self._luxels) // BAND_ROWS + 1, np.uint8)
        self._light = surfaces.faces, surfaces.charts.copy(), surfaces.samples
        self._scratch = np.zeros(MAX_LIGHTS, LIGHT), np.zeros((MAX_CHART_SIDE**2, 3))
        self.texture = resources.texture(self._luxels)
        self.texture.filter = moderngl.LINEAR, moderngl.LINEAR
        self.texture.repeat_x = self.texture.repeat_y = False
        everything = np.arange(len(surfaces.faces), dtype=np.int32)
        steady = np.full(LIGHT_STYLES, NORMAL_LIGHT, np.float32)
        no_models = np.zeros(0, PLACED), np.zeros(0, MODEL_SHAPE)
        self.relight(everything, *no_models, ZERO, np.zeros(0, LIGHT), steady)

    def relight(
        self, faces: Array, placed: Array, shapes: Array, eye: Triple, lights: Array, styles: Array
    ) -> None:
        """Bring the light up to date on these faces, and on the inline models in `placed`."""
        atlas = *self._light, self._luxels, self._changed_bands
        if _relight(faces, placed, shapes, (*eye,), lights, styles, *atlas, *self._scratch):
            for run in _CHANGED.finditer(self._changed_bands.tobytes()):
                top = run.start() * BAND_ROWS
                rows = self._luxels[top : run.end() * BAND_ROWS]
                self.texture.write(rows, (0, top, rows.shape[1], len(rows)))


@kernel
def _relight(
    world_faces: Ints,
    placed: PlacedRecords,
    shapes: Shapes,
    eye: Triple,
    lights: Lights,
    styles: Styles,
    faces: Faces,
    charts: Charts,
    samples: Samples,
    luxels: Luxels,
    changed_bands: Bytes,
    local: LocalLights,
    sums: Vectors,
) -> bool:
    """Update those faces and the faces of placed inline models. Returns whether any changed."""
    light_count, changed = min(len(lights), MAX_LIGHTS), False
    for band in range(len(changed_bands)):
        changed_bands[band] = 0
    for owner in range(-1, len(placed)):
        first, count = 0, len(world_faces)
        if owner >= 0:
            shape = shapes[placed[owner].model]
            if shape.kind != INLINE:
                continue
            first, count = shape.first_face, shape.face_count
        for number in range(light_count):
            local[number] = lights[number]
            if owner >= 0:
                _into_model_space(local[number], placed[owner], eye)
        for step in range(count):
            number = first + step if owner >= 0 else world_faces[step]
            chart = charts[number]
            if chart.width and _resum(
                faces[number], chart, samples, styles, local, light_count, sums
            ):
                _store(chart, sums, luxels, changed_bands)
                changed = True
    return changed


@routine
def _into_model_space(light: Record, placed: Record, eye: Triple) -> None:
    """The reverse of `placed` in placement.glsl."""
    matrix = placed.matrix
    x = light.origin[0] - eye[0] - matrix[0, 3]
    y = light.origin[1] - eye[1] - matrix[1, 3]
    z = light.origin[2] - eye[2] - matrix[2, 3]
    scale_squared = matrix[0, 0] ** 2 + matrix[1, 0] ** 2 + matrix[2, 0] ** 2
    for axis in range(3):
        along = matrix[0, axis] * x + matrix[1, axis] * y + matrix[2, axis] * z
        light.origin[axis] = along / scale_squared + placed.pivot[axis]


@routine
def _resum(
    face: Record,
    chart: Record,
    samples: Samples,
    styles: Styles,
    lights: LocalLights,
    light_count: int,
    sums: Vectors,
) -> bool:
    """Fill `sums` with the face's light, unless the chart already holds it."""
    stale, flashed = chart.was_flashed, False
    for layer in range(4):
        if chart.styles[layer] != NO_STYLE:
            stale |= chart.summed_with[layer] != styles[chart.styles[layer]]
    for number in range(light_count):
        flashed |= _reaches(lights[number], face)
    if not (stale or flashed):
        return False
    _sum_styles(chart, samples, styles, sums)
    for number in range(light_count):
        if _reaches(lights[number], face):
            _add_light(lights[number], chart, sums)
    chart.was_flashed = flashed
    return True


@routine
def _reaches(light: Record, face: Record) -> bool:
    gap = 0.0
    for axis in range(3):
        at = light.origin[axis]
        gap += max(face.mins[axis] - at, at - face.maxs[axis], 0.0) ** 2
    if gap >= light.radius**2:
        return False
    return height_above(face, light.origin[0], light.origin[1], light.origin[2]) > _BURIED


@routine
def _sum_styles(chart: Record, samples: Samples, styles: Styles, sums: Vectors) -> None:
    area = chart.width * chart.height
    for luxel in range(area):
        sums[luxel, 0] = sums[luxel, 1] = sums[luxel, 2] = 0.0
    for layer in range(4):
        if chart.styles[layer] == NO_STYLE:
            break
        scale = chart.summed_with[layer] = styles[chart.styles[layer]]
        first = chart.first_sample + layer * area
        for luxel in range(area):
            for channel in range(3):
                sums[luxel, channel] += scale * samples[first + luxel, channel]


@routine
def _add_light(light: Record, chart: Record, sums: Vectors) -> None:
    """As in Quake, it adds one for every unit by which its radius exceeds the distance."""
    origin, across, down = chart.origin, chart.steps[0], chart.steps[1]
    for row in range(chart.height):
        x = origin[0] + down[0] * row - light.origin[0]
        y = origin[1] + down[1] * row - light.origin[1]
        z = origin[2] + down[2] * row - light.origin[2]
        for luxel in range(row * chart.width, (row + 1) * chart.width):
            strength = light.radius - math.sqrt(x * x + y * y + z * z)
            if strength > 0:
                for channel in range(3):
                    sums[luxel, channel] += strength * light.colour[channel]
            x, y, z = x + across[0], y + across[1], z + across[2]


@routine
def _store(chart: Record, sums: Vectors, luxels: Luxels, changed_bands: Bytes) -> None:
    for row in range(chart.height):
        changed_bands[(chart.y + row) // BAND_ROWS] = 1
        for column in range(chart.width):
            for channel in range(3):
                light = sums[row * chart.width + column, channel]
                luxels[chart.y + row, chart.x + column, channel] = int(max(min(light, 255.0), 0.0))
