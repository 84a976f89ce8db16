"""What a map's texture names mean: `sky`, `*liquid`, `{fence`, `+0animated` and `+aswitched`."""

import functools
from collections import defaultdict
from collections.abc import Callable

import numpy as np

from engine.formats.bsp import Bsp, Texture
from engine.formats.lmp import TRANSPARENT
from engine.jit import Array
from engine.map.materials import Material, Picture, Shading, indexed_picture
from engine.map.quake.mesh import mesh_of
from engine.map.surfaces import Surfaces

Replace = Callable[[str, str], Picture | None]  # given the names of a map and of its texture

_OTHER_LIQUIDS = "lava", "slime", "tele"


def surfaces_of(bsp: Bsp, palette: Array, replaced: Replace) -> Surfaces:
    textures, cycles = bsp.textures, animations(bsp.textures)

    @functools.cache
    def picture(number: int) -> Picture:
        hole = TRANSPARENT if kind_of(textures[number]) == Shading.FENCE else None
        replacement = replaced(bsp.name, textures[number].name)
        return replacement or indexed_picture(textures[number].pixels, palette, hole)

    def material(number: int, lightmapped: bool) -> Material:
        texture, kind = textures[number], kind_of(textures[number])
        if kind == Shading.SKY:
            return _sky(texture.pixels, palette)
        frames, switched = ([*map(picture, cycle)] for cycle in cycles[number])
        named = (liquid for liquid in _OTHER_LIQUIDS if texture.name.startswith(f"*{liquid}"))
        return Material(kind, lightmapped, frames, switched, next(named, "water"))

    worn = bsp.texinfo["texture"][bsp.faces["texinfo"]]
    return mesh_of(bsp, np.array([*map(kind_of, textures)], np.int32)[worn], worn, material)


def _sky(pixels: Array, palette: Array) -> Material:
    """The right half of a sky texture is the far layer; the left, clouds with holes of index 0."""
    half = max(pixels.shape[1] // 2, 1)
    far, clouds = (
        indexed_picture(pixels[:, -half:], palette),
        indexed_picture(pixels[:, :half], palette),
    )
    clouds.rgba[pixels[:, :half] == 0] = 0
    return Material(Shading.SKY, False, [far], [far], clouds=clouds)


def kind_of(texture: Texture) -> Shading:
    """The kind that a texture's name asks for."""
    name = texture.name.lower()
    if name.startswith("sky"):
        return Shading.SKY
    return {"*": Shading.LIQUID, "{": Shading.FENCE}.get(name[:1], Shading.WALL)


def animations(textures: list[Texture]) -> list[tuple[list[int], list[int]]]:
    """For each texture, the numbers of those that it cycles through: as built, and switched.

    A cycle simply lacks any frame that the map lacks.
    """
    cycles: defaultdict[tuple[str, bool], dict[str, int]] = defaultdict(dict)
    places = [_place_in_cycle(texture.name.lower()) for texture in textures]
    for number, place in enumerate(places):
        if place:
            stem, frame = place
            cycles[stem, frame.isdigit()][frame] = number

    def in_order(stem: str, digits: bool) -> list[int]:
        return [number for _, number in sorted(cycles[stem, digits].items())]

    result = []
    for number, place in enumerate(places):
        own = in_order(place[0], place[1].isdigit()) if place else [number]
        other = in_order(place[0], not place[1].isdigit()) if place else []
        result.append((own, other or own))
    return result


def _place_in_cycle(name: str) -> tuple[str, str] | None:
    animated = len(name) > 1 and name[0] == "+" and name[1] in "0123456789abcdefghij"
    return (name[2:], name[1]) if animated else None
