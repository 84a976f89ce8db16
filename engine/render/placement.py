"""Culls a scene's entities, and works out where and in what light each of the rest is drawn."""

import math
import struct
from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np

from engine.client.scene import LIGHT, VISIBLE
from engine.jit import Array, Ints, Record, array_of, kernel, routine
from engine.jit.vectors import triple
from engine.map.culling import Frustum, box_in_view
from engine.map.light import Lighting, Styles, Vectors, add_light_at
from engine.map.visibility import Tree, box_is_visible
from engine.values.vec import Triple

# Kinds of model. An inline one is a part of the level; a box is a small map of its own.
NOTHING, INLINE, BOX, ALIAS, SPRITE = range(5)
MODEL_SHAPE = np.dtype(
    [("kind", "i4"), ("first_face", "i4"), ("face_count", "i4"), ("bounds", "f4", (2, 3))]
)
PLACED = np.dtype(
    [
        # The next five vectors are the uniform of placement.glsl.
        ("light", "f4", 3),
        ("opacity", "f4"),
        ("pivot", "f4", 3),
        ("min_light", "f4"),
        ("matrix", "f4", (3, 4)),
        ("distance", "f4"),
        ("model", "i4"),
        ("frame", "i4"),
        ("previous_frame", "i4"),
        ("blend", "f4"),
        ("skin", "i4"),
        ("phase", "f4"),
        ("alpha", "f4"),
        ("entity", "i4"),
    ]
)
_PLACED_BYTES = struct.Struct("80sf3ifi2fi")
_UNIFORM = struct.Struct("20f")

MODEL_LIGHT_UNIT = 100.0  # the sample that shows a skin's own colours on its unlit side
BRIGHTEST_MODEL = 288.0  # the most that red, green and blue may add up to
BOX_LIGHT_UNIT = 128.0

Entities = Annotated[Array, array_of(VISIBLE, readonly=True)]
Lights = Annotated[Array, array_of(LIGHT, readonly=True)]
Shapes = Annotated[Array, array_of(MODEL_SHAPE)]
PlacedRecords = Annotated[Array, array_of(PLACED)]


class Placed(NamedTuple):
    """A PLACED record, as Python reads it quickest."""

    uniform: bytes
    distance: float
    model: int
    frame: int
    previous_frame: int
    blend: float
    skin: int
    phase: float
    alpha: float
    entity: int


def unpacked(records: Array) -> Iterator[Placed]:
    """PLACED records, one by one."""
    return map(Placed._make, _PLACED_BYTES.iter_unpack(records.tobytes()))


def world_uniform(eye: Triple) -> bytes:
    """The placement of what stands where it was built."""
    x, y, z = struct.unpack("3f", struct.pack("3f", *eye))
    rows = (1, 0, 0, x - eye[0], 0, 1, 0, y - eye[1], 0, 0, 1, z - eye[2])
    return _UNIFORM.pack(0, 0, 0, 1, x, y, z, 0, *rows)


@kernel
def place_entities(
    entities: Entities,
    shapes: Shapes,
    frustum: Frustum,
    cull: bool,
    tree: Tree,
    scratch: Vectors,
    placed: PlacedRecords,
    resting: Ints,
) -> tuple[int, int]:
    """Fill `placed` and `resting` (see `find_faces`), and return how much of each is used."""
    axes, mins, maxs = scratch[:3], scratch[3], scratch[4]
    count = resting_count = 0
    for number in range(len(entities)):
        entity = entities[number]
        if not (0 <= entity.model < len(shapes) and entity.alpha > 0 and entity.scale > 0):
            continue
        shape = shapes[entity.model]
        if shape.kind == NOTHING:
            continue
        _turn(entity, shape.kind, axes)
        _enclose(entity, shape, axes, mins, maxs)
        if cull and not (
            box_in_view(frustum, mins, maxs) and box_is_visible(tree, triple(mins), triple(maxs))
        ):
            continue
        if shape.kind == INLINE and _is_as_built(entity):
            resting[resting_count], resting[resting_count + 1] = shape.first_face, shape.face_count
            resting_count += 2
            continue
        record = placed[count]
        _place(entity, axes, frustum[0], record)
        record.entity, record.distance = number, 0.0
        for axis in range(3):
            record.distance += ((mins[axis] + maxs[axis]) / 2 - frustum[0, axis]) ** 2
        count += 1
    return count, resting_count


@routine
def _turn(entity: Record, kind: int, axes: Array) -> None:
    """Fill the columns of `axes` with the model's forward, left and up."""
    pitch = math.radians(-entity.angles[0] if kind == ALIAS else entity.angles[0])
    yaw, roll = math.radians(entity.angles[1]), math.radians(entity.angles[2])
    sp, cp, sy, cy = math.sin(pitch), math.cos(pitch), math.sin(yaw), math.cos(yaw)
    sr, cr = math.sin(roll), math.cos(roll)
    axes[0, 0], axes[0, 1], axes[0, 2] = cy * cp, cy * sp * sr - sy * cr, cy * sp * cr + sy * sr
    axes[1, 0], axes[1, 1], axes[1, 2] = sy * cp, sy * sp * sr + cy * cr, sy * sp * cr - cy * sr
    axes[2, 0], axes[2, 1], axes[2, 2] = -sp, cp * sr, cp * cr


@routine
def _enclose(entity: Record, shape: Record, axes: Array, mins: Array, maxs: Array) -> None:
    """Fill `mins` and `maxs` with a box in the world that holds the turned model."""
    for row in range(3):
        mins[row] = maxs[row] = entity.origin[row]
        for column in range(3):
            share = axes[row, column] * entity.scale
            a, b = share * shape.bounds[0, column], share * shape.bounds[1, column]
            mins[row] += min(a, b)
            maxs[row] += max(a, b)


@routine
def _is_as_built(entity: Record) -> bool:
    for axis in range(3):
        if entity.origin[axis] != 0 or entity.angles[axis] != 0:
            return False
    return bool(entity.frame == 0 and entity.alpha >= 1 and entity.scale == 1)


@routine
def _place(entity: Record, axes: Array, eye: Array, record: Record) -> None:
    for column in range(3):
        along = 0.0
        for row in range(3):
            along += axes[row, column] * (eye[row] - entity.origin[row])
        record.pivot[column] = along / entity.scale
    for row in range(3):
        offset = entity.origin[row] - eye[row]
        for column in range(3):
            record.matrix[row, column] = axes[row, column] * entity.scale
            offset += axes[row, column] * entity.scale * record.pivot[column]
        record.matrix[row, 3], record.light[row] = offset, 0.0
    record.alpha = record.opacity = min(entity.alpha, 1.0)
    record.model, record.skin, record.min_light = entity.model, entity.skin, entity.min_light
    record.frame, record.previous_frame = entity.frame, entity.previous_frame
    record.blend, record.phase = min(max(entity.blend, 0.0), 1.0), entity.phase


@kernel
def light_entities(
    placed: PlacedRecords,
    entities: Entities,
    shapes: Shapes,
    lights: Lights,
    fullbright: bool,
    tree: Tree,
    lighting: Lighting,
    styles: Styles,
) -> None:
    """MDLs take the light of the floor below them; they and boxes take dynamic lights."""
    for record in placed:
        kind, light = shapes[record.model].kind, record.light
        origin = entities[record.entity].origin
        if fullbright:
            record.min_light = 1.0
        elif kind == ALIAS:
            add_light_at(tree, lighting, styles, origin, light)
            _add_dynamic(lights, origin, 1.0, light)
        elif kind == BOX:
            _add_dynamic(lights, origin, 1 / BOX_LIGHT_UNIT, light)
        if kind == ALIAS:
            dimming = min(BRIGHTEST_MODEL / (light[0] + light[1] + light[2] + 1e-6), 1.0)
            for channel in range(3):
                light[channel] = max(light[channel] * dimming / MODEL_LIGHT_UNIT, record.min_light)


@routine
def _add_dynamic(lights: Lights, point: Array, unit: float, total: Array) -> None:
    for light in lights:
        x, y, z = light.origin[0] - point[0], light.origin[1] - point[1], light.origin[2] - point[2]
        strength = light.radius - math.sqrt(x * x + y * y + z * z)
        if strength > 0:
            for channel in range(3):
                total[channel] += strength * light.colour[channel] * unit
