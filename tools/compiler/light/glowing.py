"""`_surface` lights: a light that is copied all over the faces of one texture."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engine.formats.bsp import Bsp
from engine.jit import Array
from engine.map.quake import visibility_of
from engine.system.errors import log
from engine.values.contents import Contents
from engine.values.vec import Vec3
from tools.compiler.light.keys import Keys
from tools.compiler.light.lights import Light
from tools.compiler.light.surfaces import Geometry, textures_named

_SPACING = 128.0
_NARROWEST_TILE = 8.0
_MAX_TILES_ACROSS = 16  # a face with a stretched texture can be vast
_DEFAULT_OFFSET = 2.0


def surface_lights(bsp: Bsp, geometry: Geometry, keys: Keys, parts: list[Light]) -> Iterator[Light]:
    """Copies of an entity's light, one above each tile of the texture that its key names."""
    name, offset = keys.text("surface"), keys.number("surface_offset") or _DEFAULT_OFFSET
    wearing = np.isin(geometry.surfaces["texture"], textures_named(bsp, name))
    in_group = geometry.surfaces["light_group"] == int(keys.number("surflight_group"))
    faces = np.flatnonzero(wearing & in_group)
    if not len(faces):
        log.warning('%s: no face has its _surface, "%s"', keys.describe(), name)
    starts, _, points, _ = geometry.polygons
    world, home = visibility_of(bsp), keys.vector("origin")
    aims = keys.switch("surface_spotlight")
    for face in faces:
        surface = geometry.surfaces[face]
        normal = Vec3(*surface["normal"].tolist())
        for tile in _tiles(points[starts[face] : starts[face + 1]]):
            origin = Vec3(*tile.mean(axis=0).tolist()) + normal * offset
            contents = bsp.leafs["contents"][world.leaf_at(origin)]
            if contents == Contents.EMPTY or not surface["is_liquid"]:  # not from underneath too
                for part in parts:
                    way = normal if aims else part.way
                    yield replace(part, origin=origin + (part.origin - home), way=way)


def _tiles(corners: Array) -> list[Array]:
    """A polygon cut along the lines of a grid."""
    tiles = [corners]
    for axis in range(3):
        low = corners[:, axis].min() + _NARROWEST_TILE
        high = corners[:, axis].max() - _NARROWEST_TILE
        spacing = max(_SPACING, (high - low) / _MAX_TILES_ACROSS)
        for line in range(math.ceil(low / spacing), math.floor(high / spacing) + 1):
            tiles = [half for tile in tiles for half in _halves(tile, axis, line * spacing)]
    return tiles


def _halves(corners: Array, axis: int, at: float) -> list[Array]:
    heights = corners[:, axis] - at
    if heights.min() > -_NARROWEST_TILE or heights.max() < _NARROWEST_TILE:
        return [corners]
    points = []
    for index, (corner, height) in enumerate(zip(corners, heights, strict=True)):
        if height * (before := heights[index - 1]) < 0:
            crossing = corner + (corners[index - 1] - corner) * height / (height - before)
            crossing[axis] = at
            points.append(crossing)
        points.append(corner)
    cut = np.array(points)
    return [cut[cut[:, axis] <= at], cut[cut[:, axis] >= at]]
