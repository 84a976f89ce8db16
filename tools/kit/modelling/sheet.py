"""Contact sheets: pictures of models, side by side, for judging them."""

from collections.abc import Sequence
from dataclasses import dataclass

import moderngl
import numpy as np
from PIL import Image, ImageDraw

from engine.formats.lmp import FIRST_FULLBRIGHT
from engine.formats.mdl import Mdl
from engine.formats.mdl_normals import NORMALS
from engine.jit import Array
from engine.render.screenshots import read_picture
from tools.kit.modelling.space import rotation, unit
from tools.offscreen import windowless_context

_BACKGROUND = (0.15, 0.145, 0.15)
_LAMP = unit((-0.6, 0.45, 0.65))  # from the eye's point of view
_OVERSAMPLING = 2
_NEAR, _FAR = 2.0, 5000.0
_VERTEX_SHADER = """#version 330
in vec4 place; in vec3 paint; out vec3 corner;
void main() { gl_Position = place; corner = paint; }"""
_FRAGMENT_SHADER = """#version 330
uniform sampler2D skin; in vec3 corner; out vec4 colour;
void main() { colour = texture(skin, corner.xy); colour.rgb *= mix(corner.z, 1.0, colour.a); }"""


@dataclass(frozen=True)
class Tile:
    """One picture: a pose, seen from `yaw` degrees round from the front."""

    model: Mdl
    pose: int = 0
    label: str = ""
    yaw: float = 35
    framed_on: Sequence[int] = ()  # the poses that must all fit; by default just this one
    from_origin: bool = False  # as the player sees a weapon
    skin: int = 0


def contact_sheet(
    tiles: Sequence[Tile], palette: Array, columns: int, size: tuple[int, int]
) -> Image.Image:
    """The tiles in rows, each `size` pixels."""
    width, height = size
    sheet = Image.new("RGB", (columns * width, -(-len(tiles) // columns) * height))
    rgba = np.column_stack([palette, 255 * (np.arange(256) >= FIRST_FULLBRIGHT)]).astype(np.uint8)
    with windowless_context() as ctx:
        target = ctx.simple_framebuffer((width * _OVERSAMPLING, height * _OVERSAMPLING))
        target.use()
        ctx.enable(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        ctx.front_face = "cw"
        program = ctx.program(_VERTEX_SHADER, _FRAGMENT_SHADER)
        for index, tile in enumerate(tiles):
            target.clear(*_BACKGROUND)
            skin = rgba[tile.model.pictures[tile.skin]]
            ctx.texture(skin.shape[1::-1], 4, skin.tobytes()).use()
            corners = ctx.buffer(_corners(tile, width / height).astype(np.float32).tobytes())
            ctx.vertex_array(program, corners, "place", "paint").render()
            picture = Image.fromarray(read_picture(target)).reduce(_OVERSAMPLING)
            ImageDraw.Draw(picture).text((6, height - 15), tile.label, fill=(205, 190, 160))
            sheet.paste(picture, (index % columns * width, index // columns * height))
    return sheet


def _corners(tile: Tile, aspect: float) -> Array:
    """For each triangle's corners: clip coordinates, the place on the skin, and the light."""
    view = np.eye(3) if tile.from_origin else rotation(12, 180 + tile.yaw)
    points = tile.model.positions() @ view
    zoom = 4 / 3  # a field of view of 90 degrees on a 4:3 screen
    if not tile.from_origin:
        framed = points[list(tile.framed_on or [tile.pose])].reshape(-1, 3)
        depth, width, height = np.ptp(framed, axis=0)
        zoom = 5
        distance = depth / 4 + 0.56 * zoom * max(width / aspect, height)
        points = points - (framed.min(axis=0) + framed.max(axis=0)) / 2 + (distance, 0, 0)
    ahead, left, up = points[tile.pose].T
    depths = (ahead * (_FAR + _NEAR) - 2 * _FAR * _NEAR) / (_FAR - _NEAR)
    clip = np.column_stack([-left * zoom / aspect, up * zoom, depths, ahead])
    light = 1.08 + 0.42 * NORMALS[tile.model.poses[tile.pose, :, 3]] @ view @ _LAMP
    triangles = tile.model.triangles[:, 1:]
    return np.dstack([clip[triangles], tile.model.corner_uvs(), light[triangles]])
