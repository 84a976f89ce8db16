"""Pictures of a bare world that can be compared with QuakeSpasm's, and the measure for that."""

import numpy as np

from engine.client.scene import Camera, Scene
from engine.jit import Array
from engine.map.content import Content
from engine.map.map import Map
from engine.render.renderer import Renderer
from engine.render.screenshots import read_picture
from engine.render.settings import RenderSettings
from engine.values.vec import Triple, Vec3
from tools.offscreen import offscreen_framebuffer, windowless_context

LOADED_AT = 1.3  # QuakeSpasm's clock when it draws: its sky and liquids match best here
BLOCK = 4  # pixels each way that the measure averages over


def comparable_settings() -> RenderSettings:
    """The nearest texel with no mipmaps, and no effects."""
    return RenderSettings(texture_mode="GL_NEAREST", water_warp=False)


def bare_scene(eye: Triple, pitch: float, yaw: float) -> Scene:
    """No entities, every light steady, and a field of view of 90 degrees across."""
    return Scene(Camera(Vec3(*map(float, eye)), Vec3(pitch, yaw, 0.0)), LOADED_AT)


def world_picture(
    content: Content, level: Map, eye: Triple, pitch: float, yaw: float, size: tuple[int, int]
) -> Array:
    """The world alone, drawn with no window: RGB bytes shaped (height, width, 3)."""
    with windowless_context() as ctx:
        framebuffer = offscreen_framebuffer(ctx, size)
        renderer = Renderer(ctx, content, comparable_settings())
        renderer.load_level(level, [])
        renderer.draw(bare_scene(eye, pitch, yaw), framebuffer)
        return read_picture(framebuffer)


def picture_difference(first: Array, second: Array) -> float:
    """The mean difference, from 0 to 255, between averages of 4x4 blocks. Up to 3 is a match."""
    rows, columns = first.shape[0] // BLOCK, first.shape[1] // BLOCK
    difference = (first.astype(float) - second)[: rows * BLOCK, : columns * BLOCK]
    return float(np.abs(difference.reshape(rows, BLOCK, columns, BLOCK, -1).mean((1, 3))).mean())
