"""Reads a lit map as an engine would."""

import numpy as np

from engine.formats.surfaces import face_polygons, lightmap_extents, texture_coordinates
from tests.compiler.blocks import entity, room
from tools.compiler.pipeline import compile_text

UP = (0, 0, 1)


def lit_room(*entities, brushes="", ceiling="wall", **world):
    """A room of 1,024 by 1,024 by 256, with the middle of its floor at the origin."""
    walls = room((-512, -512, 0), (512, 512, 256), ceiling)
    start = entity("info_player_start", origin=(-480, -480, 32))
    text = entity("worldspawn", walls + brushes, **world) + start + "".join(entities)
    return compile_text(text, light=True)


def lamp(origin=(0, 0, 129), **keys):
    """By default it is 128 units from the floor's samples, which float one unit up."""
    return entity("light", origin=origin, **keys)


def faces_at(bsp, point, normal=UP, model=0):
    starts, _, points, _ = face_polygons(bsp)
    planes = bsp.planes[bsp.faces["plane"]]
    normals = planes["normal"] * (1 - 2 * bsp.faces["side"])[:, None]
    level = abs(planes["normal"].astype(float) @ point - planes["dist"]) < 0.1
    first, count = bsp.models[model][["first_face", "face_count"]]
    for face in np.flatnonzero(level & (normals @ normal > 0.99)):
        corners = points[starts[face] : starts[face + 1]].astype(float)
        inward = np.cross(np.roll(corners, -1, axis=0) - corners, normals[face])
        if first <= face < first + count and (np.vecdot(inward, point - corners) > -1e-3).all():
            yield face


def colours_at(bsp, point, normal=UP, *, style=0, model=0):
    """The filtered light of one style on each of the faces that hold the point."""
    mins, sizes = lightmap_extents(bsp)
    colours = []
    for number in faces_at(bsp, point, normal, model):
        face, (width, height) = bsp.faces[number], sizes[number]
        if style not in face["styles"]:
            colours.append(np.zeros(3))
            continue
        first = face["light_offset"] + list(face["styles"]).index(style) * width * height
        luxels = bsp.light[first : first + width * height].reshape(height, width, 3)
        texel = texture_coordinates(np.array([point]), bsp.texinfo["axes"][face["texinfo"]])[0]
        s, t = (texel - mins[number]) / 16
        across, down = 1 - abs(np.arange(width) - s), 1 - abs(np.arange(height) - t)
        colours.append(np.einsum("t,s,tsc->c", down.clip(0), across.clip(0), luxels))
    assert colours, f"no face at {point}"
    return np.array(colours)


def colour_at(bsp, point, normal=UP, **which):
    return colours_at(bsp, point, normal, **which)[0]


def level_at(bsp, point, normal=UP, **which):
    return colour_at(bsp, point, normal, **which).max()
