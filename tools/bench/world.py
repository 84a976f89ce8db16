"""Frames a second of the bare world in a real window, measured as QuakeSpasm's `timerefresh` is."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import moderngl

from engine.map.content import Content
from engine.map.map import Map
from engine.render.renderer import Renderer
from engine.render.resources import OPENGL_VERSION
from engine.system.errors import UserError
from engine.values.vec import Triple
from tools.pictures import bare_scene, comparable_settings

FRAMES = 128  # in one full turn
TURNS = 3


def world_fps(
    content: Content, level: Map, eye: Triple, size: tuple[int, int], pitch: float = 0.0
) -> float:
    """The median over three turns on the spot, each frame culled, drawn and swapped."""
    scenes = [bare_scene(eye, pitch, 360 * frame / FRAMES) for frame in range(FRAMES)]
    with any_display(size) as display, _window(display, size) as (window, ctx):
        framebuffer = ctx.screen
        width, height = window.get_framebuffer_size()
        framebuffer.viewport = 0, 0, width, height
        renderer = Renderer(ctx, content, comparable_settings())
        renderer.load_level(level, [])

        def turn(step: int = 1) -> float:
            window.dispatch_events()
            started = time.perf_counter()
            for scene in scenes[::step]:
                renderer.draw(scene, framebuffer)
                window.flip()
            ctx.finish()
            return FRAMES / (time.perf_counter() - started)

        turn(step=FRAMES // 8)  # the driver compiles each shader when it is first drawn with
        return statistics.median(turn() for _ in range(TURNS))


@contextmanager
def any_display(size: tuple[int, int]) -> Iterator[str | None]:
    """The name of a private X display, or None if the user has one."""
    if sys.platform != "linux" or os.environ.get("DISPLAY"):
        yield None
        return
    if not (xvfb := shutil.which("Xvfb")):
        raise UserError(
            "world_fps needs a display: set DISPLAY, or install Xvfb (apt install xvfb)."
        )
    screen = f"{size[0]}x{size[1]}x24"
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", screen]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else b""
            if not number:
                raise UserError(f"Xvfb did not start with a screen of {screen}.")
            yield f":{int(number)}"
        finally:
            server.terminate()


@contextmanager
def _window(name: str | None, size: tuple[int, int]) -> Iterator[tuple[Any, moderngl.Context]]:
    import pyglet

    pyglet.options.debug_gl = pyglet.options.shadow_window = False
    try:
        display = pyglet.display.Display(name)  # type: ignore[attr-defined, arg-type]
        config = pyglet.gl.Config(  # type: ignore[abstract]
            major_version=3, minor_version=3, depth_size=24, double_buffer=True
        )
        window = pyglet.window.Window(
            *size, "Foreshock benchmark", vsync=False, display=display, config=config
        )
    except Exception as error:  # each platform raises its own
        raise UserError(f"cannot open a window with OpenGL 3.3: {error}") from error
    try:
        yield window, moderngl.create_context(OPENGL_VERSION)
    finally:
        window.close()
