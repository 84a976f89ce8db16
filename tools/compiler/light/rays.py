"""Rays against the faces that cast shadows, through a tree of bounding boxes.

Each box holds, for each octant that a ray can point into, which box to visit after a hit and
after a miss. So a ray meets near boxes first and needs no stack.
"""

from typing import Annotated, NamedTuple

import numpy as np

from engine.jit import Array, Bytes, Ints, Record, array_of, kernel, routine
from engine.jit.vectors import advance, dot
from engine.values.vec import Triple
from tools.compiler.light.surfaces import EVERY_MODEL, NO_MODEL, Borders, Geometry, Surfaces

NOTHING = -1
ENDLESS = 1e8  # further than across any map

BOX = np.dtype(
    [
        ("bounds", "f8", (2, 3)),
        ("surface", "i4"),  # NOTHING in a box of boxes
        ("next", "i4", (8, 2)),  # by octant: after a miss, after a hit
    ],
    align=True,
)
Boxes = Annotated[Array, array_of(BOX)]

_MISS, _HIT = 0, 1
_BACK_SETBACK = 1e-4  # of two faces that lie back to back, a ray meets the one that faces it
_CUTS = (0.2, 0.5, 0.8)  # where along each axis to try dividing a box
_EMPTY = (np.inf, np.inf, np.inf, -np.inf, -np.inf, -np.inf)
_Extent = tuple[float, float, float, float, float, float]


class Scene(NamedTuple):
    """All that a ray can meet."""

    surfaces: Surfaces
    borders: Borders
    holes: Bytes  # the texels of fence textures: 1 lets light through
    casters: Boxes
    sky: Boxes
    switched: Boxes  # those with a `shadow_style`


def build_scene(geometry: Geometry) -> Scene:
    """Get the map ready for rays."""
    surfaces, borders, holes, _ = geometry
    casts = surfaces["shades"] != NO_MODEL
    casters, sky = _tree(surfaces, casts), _tree(surfaces, casts & surfaces["is_sky"])
    switched = _tree(surfaces, casts & (surfaces["shadow_style"] > 0))
    return Scene(surfaces, borders, holes, casters, sky, switched)


def _tree(surfaces: Array, chosen: Array) -> Array:
    """A tree of boxes over the surfaces that the mask `chosen` picks."""
    members = np.flatnonzero(chosen).astype(np.int32)
    boxes = np.zeros(max(2 * len(members) - 1, 0), BOX)
    boxes["next"] = NOTHING
    spans = np.zeros((len(boxes), 2), np.int32)
    spans[:1, 1] = len(members)
    _fill_tree(surfaces, members, spans, boxes)
    return boxes


@routine
def trace(
    scene: Scene, boxes: Array, model: int, start: Triple, way: Triple, reach: float, nearest: bool
) -> tuple[int, float]:
    """A surface that shades `model` within `reach` along the unit vector `way`, and how far.

    It is the first one along the ray only if `nearest`. With none, (NOTHING, reach).
    For `EVERY_MODEL`, every surface counts.
    """
    x, y, z = int(way[0] < 0), int(way[1] < 0), int(way[2] < 0)
    octant = x + 2 * y + 4 * z
    per_x, per_y, per_z = _inverse(way[0]), _inverse(way[1]), _inverse(way[2])
    found = NOTHING
    index = 0 if len(boxes) else NOTHING
    while index >= 0:
        box = boxes[index]
        bounds = box.bounds
        enter = _later((bounds[x, 0] - start[0]) * per_x, (bounds[y, 1] - start[1]) * per_y)
        enter = _later(enter, _later((bounds[z, 2] - start[2]) * per_z, 0.0))
        leave = _sooner((bounds[1 - x, 0] - start[0]) * per_x, reach)
        leave = _sooner(leave, (bounds[1 - y, 1] - start[1]) * per_y)
        leave = _sooner(leave, (bounds[1 - z, 2] - start[2]) * per_z)
        if enter > leave:
            index = box.next[octant, _MISS]
            continue
        index = box.next[octant, _HIT]
        if box.surface != NOTHING:
            distance = distance_to(scene, box.surface, model, start, way, reach)
            if distance < reach:
                found, reach = box.surface, distance
                if not nearest:
                    break
    return found, reach


@routine(forceinline=True)
def distance_to(
    scene: Scene, index: int, model: int, start: Triple, way: Triple, reach: float
) -> float:
    """How far the ray goes to meet one surface, from either side; `reach` if it does not."""
    surface = scene.surfaces[index]
    closing = dot(surface.normal, way)
    distance: float = (surface.dist - dot(surface.normal, start)) / closing
    if not 0 <= distance < reach:
        return reach
    if surface.shades != EVERY_MODEL and model != EVERY_MODEL and surface.shades != model:
        return reach
    point = advance(start, way, distance)
    for number in range(surface.first_border, surface.end_border):
        border = scene.borders[number]
        if dot(border.inward, point) < border.dist - surface.slack:
            return reach
    if surface.first_hole >= 0 and _is_hole(scene.holes, surface, point):
        return reach
    return distance + _BACK_SETBACK if closing > 0 else distance


@routine
def _is_hole(holes: Array, surface: Record, point: Triple) -> bool:
    width, height = surface.texture_size[0], surface.texture_size[1]
    column = int(np.floor(dot(surface.s_axis, point) + surface.s_axis[3])) % width
    row = int(np.floor(dot(surface.t_axis, point) + surface.t_axis[3])) % height
    return bool(holes[surface.first_hole + row * width + column])


@routine
def _inverse(value: float) -> float:
    """Finite, because a ray that starts on a box's side would multiply infinity by zero."""
    return 1 / value if abs(value) > 1e-30 else -1e30 if value < 0 else 1e30


# Unlike max and min, which mind NaNs, these two are one instruction each.
@routine
def _later(a: float, b: float) -> float:
    return a if a > b else b


@routine
def _sooner(a: float, b: float) -> float:
    return a if a < b else b


@kernel
def _fill_tree(
    surfaces: Surfaces,
    members: Ints,
    spans: Annotated[Array, array_of(np.int32, 2)],
    boxes: Boxes,
) -> None:
    """Divide box after box. Box i holds `members[spans[i, 0] : spans[i, 1]]`."""
    free = 1
    for index in range(len(boxes)):
        box, first, end = boxes[index], spans[index, 0], spans[index, 1]
        extent = _EMPTY
        for member in range(first, end):
            extent = _grown(extent, surfaces[members[member]].bounds)
        for axis in range(3):
            box.bounds[0, axis], box.bounds[1, axis] = extent[axis], extent[axis + 3]
        if end - first == 1:
            box.surface = members[first]
            for octant in range(8):
                box.next[octant, _HIT] = box.next[octant, _MISS]
            continue
        box.surface = NOTHING
        axis, middle = _divide(surfaces, members, first, end)
        spans[free, 0], spans[free, 1] = first, middle
        spans[free + 1, 0], spans[free + 1, 1] = middle, end
        for octant in range(8):
            backwards = (octant >> axis) & 1
            near, far = free + backwards, free + 1 - backwards
            box.next[octant, _HIT] = near
            boxes[near].next[octant, _MISS] = far
            boxes[far].next[octant, _MISS] = box.next[octant, _MISS]
        free += 2


@routine
def _divide(surfaces: Array, members: Array, first: int, end: int) -> tuple[int, int]:
    """Sort a run of members into two, the cheapest way; return the axis and where they part."""
    best_cost, best_axis, best_cut = np.inf, 0, 0.0
    for axis in range(3):
        low, high = np.inf, -np.inf
        for member in range(first, end):
            centre = surfaces[members[member]].centre[axis]
            low, high = _sooner(low, centre), _later(high, centre)
        for share in _CUTS:
            cut = low + (high - low) * share
            cost = _cost_of_cut(surfaces, members, first, end, axis, cut)
            if cost < best_cost:
                best_cost, best_axis, best_cut = cost, axis, cut
    if best_cost == np.inf:  # they all have one centre
        return 0, (first + end) // 2
    middle = first
    for member in range(first, end):
        if surfaces[members[member]].centre[best_axis] < best_cut:
            members[member], members[middle] = members[middle], members[member]
            middle += 1
    return best_axis, middle


@routine
def _cost_of_cut(
    surfaces: Array, members: Array, first: int, end: int, axis: int, cut: float
) -> float:
    """The surface area heuristic: a ray meets a box in proportion to its area."""
    below, above, count = _EMPTY, _EMPTY, 0
    for member in range(first, end):
        surface = surfaces[members[member]]
        if surface.centre[axis] < cut:
            below, count = _grown(below, surface.bounds), count + 1
        else:
            above = _grown(above, surface.bounds)
    if count == 0 or count == end - first:
        return np.inf
    return _area(below) * count + _area(above) * (end - first - count)


@routine(forceinline=True)
def _grown(extent: _Extent, bounds: Array) -> _Extent:
    return (
        _sooner(extent[0], bounds[0, 0]),
        _sooner(extent[1], bounds[0, 1]),
        _sooner(extent[2], bounds[0, 2]),
        _later(extent[3], bounds[1, 0]),
        _later(extent[4], bounds[1, 1]),
        _later(extent[5], bounds[1, 2]),
    )


@routine
def _area(extent: _Extent) -> float:
    x, y, z = extent[3] - extent[0], extent[4] - extent[1], extent[5] - extent[2]
    return x * y + y * z + z * x
