"""Culls a scene's entities, works out where and in what light the rest are, and batches them.

The result is a table of PLACED records, which shaders read. It starts with a row for each model
of the level, by its number, so that the faces of doors and lifts can be drawn along with the
world's. The other entities follow in batches, each of which is drawn as instances of one mesh.
"""

import math
from typing import Annotated, NamedTuple

import numpy as np

from engine.client.scene import LIGHT, VISIBLE
from engine.jit import Array, Floats, Ints, Record, array_of, kernel, routine
from engine.jit.vectors import triple
from engine.map.culling import MOVER, Frustum, Movers, box_in_view
from engine.map.light import Lighting, Styles, Vectors, add_light_at
from engine.map.visibility import Tree, box_is_visible
from engine.render.animation import Groups, between

# Kinds of model. An inline one is a part of the level; a box is a small map of its own.
NOTHING, INLINE, BOX, ALIAS, SPRITE = range(5)
MODEL_SHAPE = np.dtype(
    [
        ("kind", "i4"),
        ("bounds", "f4", (2, 3)),
        ("frames", "i4", 2),  # its first row of Groups, and their count
        ("pictures", "i4", 2),  # the same for its skins, or a sprite's frames
        ("owner", "i4"),  # an inline model's number in the level
        ("first_face", "i4"),
        ("face_count", "i4"),
        ("may_be_clear", "i4"),  # some of its faces may need blending
    ]
)
PLACED = np.dtype(
    [
        ("light", "f4", 3),
        ("opacity", "f4"),
        ("pivot", "f4", 3),
        ("min_light", "f4"),
        ("matrix", "f4", (3, 4)),
        ("poses", "f4", 3),  # the old, the new, and the share of the new
        ("model", "i4"),
    ]
)
ROW_TEXELS, ROWS_ACROSS = PLACED.itemsize // 16, 16  # of the table as a texture
_BATCH = np.dtype([(name, "i4") for name in ("model", "picture", "row", "count", "layer", "odd")])
OPAQUE, BLENDED, IN_HAND = range(3)  # layers

MODEL_LIGHT_UNIT = 100.0  # the sample that shows a skin's own colours on its unlit side
BRIGHTEST_MODEL = 288.0  # the most that red, green and blue may add up to
BOX_LIGHT_UNIT = 128.0
_MOST_PICTURES = 1 << 20  # of one model

Entities = Annotated[Array, array_of(VISIBLE, readonly=True)]
Lights = Annotated[Array, array_of(LIGHT, readonly=True)]
Shapes = Annotated[Array, array_of(MODEL_SHAPE)]
PlacedRecords = Annotated[Array, array_of(PLACED)]


class Batch(NamedTuple):
    """Entities that look alike. Those that may be blended come first, singly, from far to near."""

    model: int
    picture: int  # for a brush model, 1 if its textures are switched
    row: int
    instances: int
    layer: int
    odd: int  # an entity with a frame or skin that the model lacks; 0 if there is none


class Placements(NamedTuple):
    """What `place_entities` fills, and its scratch space."""

    placed: PlacedRecords
    movers: Movers  # one for each model of the level
    batches: Annotated[Array, array_of(_BATCH)]
    vectors: Vectors
    keys: Floats
    order: Ints


def room_for(level_models: int, entities: int) -> Placements:
    return Placements(
        np.zeros(level_models + entities + ROWS_ACROSS, PLACED),
        np.empty(level_models, MOVER),
        np.empty(entities, _BATCH),
        np.empty((5, 3)),
        np.empty(entities),
        np.empty(entities, np.int32),
    )


@kernel
def place_entities(
    entities: Entities,
    first_in_hand: int,
    shapes: Shapes,
    groups: Groups,
    time: float,
    frustum: Frustum,
    tree: Tree,
    lighting: Lighting,
    styles: Styles,
    lights: Lights,
    fullbright: bool,
    out: Placements,
) -> tuple[int, int, int]:
    """Return how many rows, movers and batches it has filled. Entity 0 stands for the world."""
    placed, movers, batches, vectors, keys, order = out
    level_models = len(movers)
    axes, mins, maxs, eye = vectors[:3], vectors[3], vectors[4], frustum[0]
    _turn(entities[0], NOTHING, axes)
    for row in range(level_models):
        _place(entities[0], axes, eye, placed[row])
    count = mover_count = 0
    for number in range(1, len(entities)):
        entity, in_hand = entities[number], number >= first_in_hand
        if not (0 <= entity.model < len(shapes) and entity.alpha > 0 and entity.scale > 0):
            continue
        shape = shapes[entity.model]
        if shape.kind == NOTHING:
            continue
        _turn(entity, shape.kind, axes)
        distance = _enclose(entity, shape, axes, eye, mins, maxs)
        if not in_hand and not (
            box_in_view(frustum, mins, maxs) and box_is_visible(tree, triple(mins), triple(maxs))
        ):
            continue
        is_alone = in_hand or entity.alpha < 1 or shape.may_be_clear != 0
        if shape.owner and not (is_alone or entity.frame or placed[shape.owner].model):
            _place(entity, axes, eye, placed[shape.owner])
            _view_from(placed[shape.owner], shape, axes, frustum, movers[mover_count])
            mover_count += 1
            continue
        look = entity.model * _MOST_PICTURES + _picture(entity, shape, groups, time)
        keys[number] = -1 - distance if is_alone else look + distance / (distance + 1e4) / 2
        order[count], count = number, count + 1

    _sort(order[:count], keys)
    batch_count, last_look = 0, -1
    for step in range(count):
        number = order[step]
        entity, record = entities[number], placed[level_models + step]
        shape, look = shapes[entity.model], int(keys[number]) if keys[number] >= 0 else -1
        if look < 0 or look != last_look:
            batch = batches[batch_count]
            batch.model, batch.picture = entity.model, _picture(entity, shape, groups, time)
            batch.row, batch.count, batch.odd = level_models + step, 0, 0
            batch.layer = IN_HAND if number >= first_in_hand else BLENDED * (entity.alpha < 1)
            batch_count, last_look = batch_count + 1, look
        batches[batch_count - 1].count += 1
        _turn(entity, shape.kind, axes)
        _place(entity, axes, eye, record)
        _light(entity, shape.kind, lights, fullbright, tree, lighting, styles, record)
        if shape.kind >= ALIAS and not _pose(entity, shape, groups, time, record):
            batches[batch_count - 1].odd = number
    return level_models + count, mover_count, batch_count


@routine
def _sort(order: Ints, keys: Floats) -> None:
    """Shell's sort, which needs no memory and compiles far sooner than numba's own."""
    gap = len(order)
    while gap > 1:
        gap = gap // 3 + 1
        for start in range(gap, len(order)):
            moving, at = order[start], start
            while at >= gap and keys[order[at - gap]] > keys[moving]:
                order[at], at = order[at - gap], at - gap
            order[at] = moving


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
def _enclose(
    entity: Record, shape: Record, axes: Array, eye: Array, mins: Array, maxs: Array
) -> float:
    """Fill `mins` and `maxs` with a box that holds the turned model, and return its distance."""
    squared = 0.0
    for row in range(3):
        mins[row] = maxs[row] = entity.origin[row]
        for column in range(3):
            share = axes[row, column] * entity.scale
            a, b = share * shape.bounds[0, column], share * shape.bounds[1, column]
            mins[row] += min(a, b)
            maxs[row] += max(a, b)
        squared += ((mins[row] + maxs[row]) / 2 - eye[row]) ** 2
    return math.sqrt(squared)


@routine
def _view_from(record: Record, shape: Record, axes: Array, frustum: Frustum, mover: Record) -> None:
    """Fill a MOVER: the model's faces, and the frustum in its own space."""
    mover.first_face, mover.face_count = shape.first_face, shape.face_count
    for column in range(3):
        mover.frustum[0, column] = record.pivot[column]
        for plane in range(1, 5):
            mover.frustum[plane, column] = 0.0
            for row in range(3):
                mover.frustum[plane, column] += axes[row, column] * frustum[plane, row]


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
    record.model, record.min_light = entity.model, entity.min_light
    record.opacity = min(entity.alpha, 1.0)


@routine
def _picture(entity: Record, shape: Record, groups: Groups, time: float) -> int:
    if shape.kind < ALIAS:
        return int(entity.frame != 0)
    number = entity.skin if shape.kind == ALIAS else entity.frame
    return between(groups, shape.pictures, number, time + entity.phase)[0]


@routine
def _pose(entity: Record, shape: Record, groups: Groups, time: float, record: Record) -> bool:
    """From one frame to the next, or along its frame's own loop. False if it is misnumbered."""
    old, new, blend = between(groups, shape.frames, entity.frame, time + entity.phase)
    if entity.blend < 1 and entity.previous_frame != entity.frame:
        new, blend = old, max(entity.blend, 0.0)
        old = between(groups, shape.frames, entity.previous_frame, time + entity.phase)[0]
    record.poses[0], record.poses[1], record.poses[2] = old, new, blend
    has_skin = shape.kind == SPRITE or 0 <= entity.skin < shape.pictures[1]
    return bool(has_skin and 0 <= entity.frame < shape.frames[1])


@routine
def _light(
    entity: Record,
    kind: int,
    lights: Lights,
    fullbright: bool,
    tree: Tree,
    lighting: Lighting,
    styles: Styles,
    record: Record,
) -> None:
    """MDLs take the light of the floor below them; they and boxes take dynamic lights."""
    light = record.light
    if fullbright:
        record.min_light = 1.0
    elif kind == ALIAS:
        add_light_at(tree, lighting, styles, entity.origin, light)
        _add_dynamic(lights, entity.origin, 1.0, light)
    elif kind == BOX:
        _add_dynamic(lights, entity.origin, 1 / BOX_LIGHT_UNIT, light)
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
