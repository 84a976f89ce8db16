"""Where in the world each luxel is measured.

A lightmap is a rectangle, so many of its luxels lie off their face: over the next face, inside a
wall, or beyond one. Each walks there from a point on the face, and slides along what it bumps
into. So faces in one plane measure a shared luxel at one point, and no light comes through a wall.
"""

from typing import Annotated, NamedTuple

import numpy as np

from engine.formats.bsp import Bsp, Leafs, Nodes, Planes
from engine.jit import Array, Ints, Record, array_of, kernel, routine
from engine.jit.vectors import advance, dot, length, normalize, scale, store, sub, triple
from engine.map.visibility import leaf_at
from engine.values.contents import Contents
from engine.values.vec import Triple
from tools.compiler.arrays import starts_of
from tools.compiler.light.rays import NOTHING, Scene, trace

LIFT = 1.0  # samples float this far above their face

SAMPLE = np.dtype(
    [
        ("point", "f8", 3),
        ("normal", "f8", 3),
        ("occlusion", "f8"),  # 0 in the open, 1 when walled in
        ("stand_in", "i8"),  # the sample whose light it takes: itself, if it is measured
    ],
    align=True,
)

_WALL_GAP = 0.5  # samples keep this far from walls
_ARRIVED = 1e-6  # a shorter way has no direction
_SLIDES = 3
_TALLEST_COVER = 512.0  # how far above a sample to look for the inside of a brush entity
_SOLID, _SKY = int(Contents.SOLID), int(Contents.SKY)


class Batch(NamedTuple):
    """Some faces' samples. Those of `faces[i]` are `starts[i] : starts[i + 1]`, row by row."""

    faces: Ints
    starts: Ints
    samples: Annotated[Array, array_of(SAMPLE)]
    spots: Annotated[Array, array_of(np.float64, 3)]  # for each sample, points all over its luxel


class _Solids(NamedTuple):
    planes: Planes
    nodes: Nodes
    leafs: Leafs


def place_samples(bsp: Bsp, scene: Scene, faces: Array, oversample: int) -> Batch:
    """The samples of some faces, with `oversample` squared spots each."""
    sizes = scene.surfaces["luxels"][faces].prod(axis=1)
    starts = starts_of(sizes).astype(np.int32)
    spots = np.zeros((starts[-1], oversample**2, 3))
    batch = Batch(faces.astype(np.int32), starts, np.zeros(starts[-1], SAMPLE), spots)
    _place(scene, _Solids(bsp.planes, bsp.nodes, bsp.leafs), batch, oversample)
    return batch


@kernel
def _place(scene: Scene, solids: _Solids, batch: Batch, oversample: int) -> None:
    for number in range(len(batch.faces)):
        surface = scene.surfaces[batch.faces[number]]
        first, end = batch.starts[number], batch.starts[number + 1]
        width = surface.luxels[0]
        measured = 0
        for index in range(first, end):
            sample = batch.samples[index]
            row, column = divmod(index - first, width)
            luxel = _shifted(surface, triple(surface.first_luxel), column, row)
            goal = advance(luxel, triple(surface.normal), LIFT)
            sample.stand_in = NOTHING
            if _shows(scene, surface, goal):
                point = _walk(scene, surface.model, _foothold(scene, surface, goal), goal)
                store(sample.point, point)
                store(sample.normal, _normal_at(surface, point))
                _scatter(scene, surface, point, oversample, batch.spots[index])
                if not _is_buried(scene, solids, surface, point):
                    sample.stand_in = index
                    measured += 1
        if measured == 0:  # under a grating, say, which lets light in although it is solid
            for index in range(first, end):
                if length(triple(batch.samples[index].normal)) > 0:
                    batch.samples[index].stand_in = index
        _find_stand_ins(batch.samples, first, end, width)


@routine
def _shifted(surface: Record, point: Triple, across: float, down: float) -> Triple:
    """A point moved by some luxels."""
    point = advance(point, triple(surface.luxel_steps[0]), float(across))
    return advance(point, triple(surface.luxel_steps[1]), float(down))


@routine
def _shows(scene: Scene, surface: Record, point: Triple) -> bool:
    """Whether filtering can blend the luxel at this point into a pixel of the face."""
    across, down = triple(surface.luxel_steps[0]), triple(surface.luxel_steps[1])
    for number in range(surface.first_border, surface.end_border):
        inward, dist = triple(scene.borders[number].inward), scene.borders[number].dist
        reach = abs(dot(inward, across)) + abs(dot(inward, down))
        if dot(inward, point) - dist < -reach - surface.slack:
            return False
    return True


@routine
def _foothold(scene: Scene, surface: Record, goal: Triple) -> Triple:
    """The last point that is well within the face, on the way from its centre to `goal`."""
    normal, centre = triple(surface.normal), triple(surface.centre)
    centre = advance(centre, normal, dot(normal, sub(goal, centre)))
    share = 1.0
    for number in range(surface.first_border, surface.end_border):
        inward, dist = triple(scene.borders[number].inward), scene.borders[number].dist
        room, left = dot(inward, centre) - dist, dot(inward, goal) - dist
        gap = min(_WALL_GAP, room / 2)
        if left < gap < room:
            share = min(share, (room - gap) / (room - left))
    return goal if share == 1 else advance(centre, sub(goal, centre), share)


@routine
def _walk(scene: Scene, model: int, point: Triple, goal: Triple) -> Triple:
    """Where a point ends up that heads for `goal`, sliding along walls."""
    for _ in range(_SLIDES):
        distance = length(sub(goal, point))
        if distance < _ARRIVED:
            break
        way = scale(sub(goal, point), 1 / distance)
        reach = distance + _WALL_GAP / 2  # a goal that is right on a wall must be moved too
        wall, free = trace(scene, scene.casters, model, point, way, reach, True)
        if wall == NOTHING:
            return goal
        normal = triple(scene.surfaces[wall].normal)
        if dot(normal, way) > 0:
            normal = scale(normal, -1.0)
        contact = advance(point, way, free)
        goal = advance(goal, normal, _WALL_GAP - dot(normal, sub(goal, contact)))
        point = advance(point, way, max(free + _WALL_GAP / dot(normal, way), 0.0))
    return point


@routine
def _scatter(scene: Scene, surface: Record, point: Triple, oversample: int, spots: Array) -> None:
    """Spread spots over a luxel, on a sheared grid in which no two share a row or a column."""
    for spot in range(len(spots)):
        column, row = spot % oversample, spot // oversample
        across = (column + (row + 0.5) / oversample) / oversample - 0.5
        down = (row + 1 - (column + 0.5) / oversample) / oversample - 0.5
        goal = _shifted(surface, point, across, down)
        store(spots[spot], _walk(scene, surface.model, point, goal))


@routine
def _normal_at(surface: Record, point: Triple) -> Triple:
    normal = triple(surface.smooth_normal)
    if not surface.is_smooth:
        return normal
    for axis in range(3):
        normal = advance(normal, triple(surface.bend[axis]), point[axis] - surface.centre[axis])
    return normalize(normal)


@routine
def _is_buried(scene: Scene, solids: _Solids, surface: Record, point: Triple) -> bool:
    """Whether the point is inside something that merely stands on its face."""
    contents = solids.leafs[leaf_at(solids.planes, solids.nodes, point)].contents
    if contents in (_SOLID, _SKY):
        return True
    # Brush entities and illusionary detail are not in the tree, but show their backs from within.
    up = triple(surface.normal)
    met, _ = trace(scene, scene.casters, surface.model, point, up, _TALLEST_COVER, True)
    if met == NOTHING:
        return False
    cover = scene.surfaces[met]
    return bool(cover.first_hole < 0 and not cover.is_sky and dot(cover.normal, up) > 0)


@routine
def _find_stand_ins(samples: Array, first: int, end: int, width: int) -> None:
    """Give each sample that is not measured a near one that is, in a sweep each way."""
    count = end - first
    for step in (1, -1):
        for turn in range(count):
            own = turn if step > 0 else count - 1 - turn
            sample = samples[first + own]
            for neighbour in (own - step, own - step * width):
                if sample.stand_in != first + own and 0 <= neighbour < count:
                    offer = samples[first + neighbour].stand_in
                    if _gap(own, offer - first, width) < _gap(own, sample.stand_in - first, width):
                        sample.stand_in = offer
    for index in range(first, end):
        if samples[index].stand_in == NOTHING:  # no luxel of the face shows
            samples[index].stand_in = first


@routine
def _gap(own: int, other: int, width: int) -> float:
    """The square of the distance between two luxels of a face."""
    if other < 0:
        return np.inf
    across, down = own % width - other % width, own // width - other // width
    return float(across * across + down * down)
