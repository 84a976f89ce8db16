"""A map's light: a chart of samples on each face, from which models are lit too, or a grid."""

import math
from typing import Annotated, NamedTuple

import numpy as np

from engine.formats import bsp
from engine.jit import Array, Record, array_of, routine
from engine.map.surfaces import Faces, LightGrid, Surfaces
from engine.map.visibility import Tree, height_above

OWN_COLOUR = 128  # the luxel that leaves a texel as it is; above it is overbright
HEADROOM = 8.0  # items rest with their origin on the floor, or a little inside it
DEEPEST = 8192.0
OVER_NOTHING = 48.0  # the light of what flies over the sky or the void
_EDGE_MARGIN = 0.5  # a point on the edge between two faces must find one of them

MAX_CHART_SIDE, NO_STYLE = bsp.MAX_LIGHTMAP_SIDE, bsp.NO_STYLE  # which ends its `styles`
CHART = np.dtype(
    [
        ("width", "i4"),  # 0: the face has no chart
        ("height", "i4"),
        ("styles", "u1", 4),
        ("was_flashed", "?"),  # by a dynamic light, when it was last summed
        ("summed_with", "f4", 4),  # the styles' scales then
        ("x", "i4"),
        ("y", "i4"),
        ("first_sample", "i4"),
        ("axes", "f8", (2, 4)),  # from a point to its column and row
        ("origin", "f8", 3),  # from column and row to a point
        ("steps", "f8", (2, 3)),
    ],
    align=True,
)
Charts = Annotated[Array, array_of(CHART)]
Samples = Annotated[Array, array_of(np.uint8, 2)]
Styles = Annotated[Array, array_of(np.float32, readonly=True)]
Vectors = Annotated[Array, array_of(np.float64, 2)]


class Lighting(NamedTuple):
    """What `add_light_at` reads, and its scratch space."""

    faces: Faces
    charts: Charts
    samples: Samples
    pending: Vectors
    grid: LightGrid


def lighting_of(surfaces: Surfaces) -> Lighting:
    grid = surfaces.grid or LightGrid(np.zeros((0, 0, 0, 3), np.uint16), np.ones((2, 3)))
    pending = np.empty((bsp.MAX_TREE_DEPTH + 1, 3))
    return Lighting(surfaces.faces, surfaces.charts, surfaces.samples, pending, grid)


@routine
def add_light_at(
    tree: Tree, lighting: Lighting, styles: Styles, point: Array, light: Array
) -> None:
    if lighting.grid.samples.size:
        _add_from_grid(lighting.grid, point, light)
    else:
        _add_from_floor(tree, lighting, styles, point, light)


@routine
def _add_from_grid(grid: LightGrid, point: Array, light: Array) -> None:
    """Blend those corners of the point's cell that are in the open."""
    samples, corner, cell = grid.samples, grid.place[0], grid.place[1]
    x = _within((point[0] - corner[0]) / cell[0], samples.shape[2])
    y = _within((point[1] - corner[1]) / cell[1], samples.shape[1])
    z = _within((point[2] - corner[2]) / cell[2], samples.shape[0])
    total = 1e-6  # the weight of OVER_NOTHING, which shows if no corner is in the open
    red = green = blue = OVER_NOTHING * total
    for layer in range(int(z), math.ceil(z) + 1):
        for row in range(int(y), math.ceil(y) + 1):
            for column in range(int(x), math.ceil(x) + 1):
                sample = samples[layer, row, column]
                if sample[0] | sample[1] | sample[2]:
                    weight = (1 - abs(x - column)) * (1 - abs(y - row)) * (1 - abs(z - layer))
                    red, green = red + weight * sample[0], green + weight * sample[1]
                    blue, total = blue + weight * sample[2], total + weight
    light[0], light[1], light[2] = (
        light[0] + red / total,
        light[1] + green / total,
        light[2] + blue / total,
    )


@routine
def _add_from_floor(
    tree: Tree, lighting: Lighting, styles: Styles, point: Array, light: Array
) -> None:
    """Add the floor's red, green and blue to `light`.

    The plumb line is cut at each plane that it crosses. The upper piece is followed at once;
    the node, and the top and bottom of the lower piece, wait in a row of `pending`.
    """
    planes, nodes, x, y = tree.planes, tree.nodes, point[0], point[1]
    faces, charts, samples, pending, _ = lighting
    number, top, bottom, waiting = 0, point[2] + HEADROOM, point[2] - DEEPEST, 0
    while number >= 0 or waiting:
        if number >= 0:
            node = nodes[number]
            above = height_above(planes[node.plane], x, y, top)
            below = height_above(planes[node.plane], x, y, bottom)
            if (above < 0) != (below < 0):
                cut = top + (bottom - top) * above / (above - below)
                pending[waiting, 0], pending[waiting, 1], pending[waiting, 2] = number, cut, bottom
                bottom, waiting = cut, waiting + 1
            number = node.children[1 if above < 0 else 0]
            continue
        waiting -= 1
        node = nodes[int(pending[waiting, 0])]
        top, bottom = pending[waiting, 1], pending[waiting, 2]
        for face in range(node.first_face, node.first_face + node.face_count):
            if charts[face].width and _is_floor_at(faces[face], x, y, top):
                _add_sample(charts[face], samples, styles, x, y, top, light)
                return
        number = node.children[0 if planes[node.plane].normal[2] < 0 else 1]
    for channel in range(3):
        light[channel] += OVER_NOTHING


@routine
def _is_floor_at(face: Record, x: float, y: float, z: float) -> bool:
    return bool(
        face.normal[2] > 0
        and face.mins[0] - _EDGE_MARGIN <= x <= face.maxs[0] + _EDGE_MARGIN
        and face.mins[1] - _EDGE_MARGIN <= y <= face.maxs[1] + _EDGE_MARGIN
        and face.mins[2] - _EDGE_MARGIN <= z <= face.maxs[2] + _EDGE_MARGIN
    )


@routine
def _add_sample(
    chart: Record, samples: Samples, styles: Styles, x: float, y: float, z: float, light: Array
) -> None:
    """Blend the four nearest samples of each style, so that a walker's light never jumps."""
    s, t = _luxel(chart.axes[0], chart.width, x, y, z), _luxel(chart.axes[1], chart.height, x, y, z)
    for layer in range(4):
        if chart.styles[layer] == NO_STYLE:
            break
        first = chart.first_sample + layer * chart.width * chart.height
        for row in range(int(t), min(int(t) + 2, chart.height)):
            for column in range(int(s), min(int(s) + 2, chart.width)):
                weight = (1 - abs(s - column)) * (1 - abs(t - row)) * styles[chart.styles[layer]]
                for channel in range(3):
                    light[channel] += weight * samples[first + row * chart.width + column, channel]


@routine
def _luxel(axis: Array, size: int, x: float, y: float, z: float) -> float:
    return _within(axis[0] * x + axis[1] * y + axis[2] * z + axis[3], size)


@routine
def _within(place: float, size: int) -> float:
    return min(place, size - 1.0) if place > 0 else 0.0
