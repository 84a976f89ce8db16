"""Films the bot on a course, with the coach, for the README: `python -m tools.animation`."""

import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from engine.app.host import Options
from engine.app.startup import start
from engine.render.screenshots import read_picture
from engine.ui.screen import Screen
from tools.launch import make_host
from tools.offscreen import offscreen_framebuffer, windowless_context

OUTPUT = Path(__file__).resolve().parents[1] / "docs" / "images" / "bunnyhop.webp"
MAP, FROM_SECOND, SECONDS = "fs_bhop1", 2.0, 4
SIZE, FPS, QUALITY = (800, 450), 20, 32
SETTINGS = "scr_showfps 0; con_notifytime 0; crosshair 0; gl_texturemode GL_LINEAR_MIPMAP_LINEAR"


def frames() -> Iterator[Image.Image]:
    """No config is run, so the user's own settings do not show."""
    host = make_host(Options(MAP), sys.stdout)
    with windowless_context() as ctx:
        screen = Screen(ctx, host.console, host.content, host.client, host.trainer)
        framebuffer = offscreen_framebuffer(ctx, SIZE)
        host.console.run(SETTINGS)
        start(host)
        host.console.run("run_restart; run_watch bot; watch_chase 1")
        host.tick()
        host.console.run(f"watch_seek {FROM_SECOND}")
        for _ in range(SECONDS * FPS):
            scene = host.client.scene(1.0, 1 / FPS, SIZE[0] / SIZE[1])
            screen.draw(scene, framebuffer, 1 / FPS)
            yield Image.fromarray(read_picture(framebuffer))


if __name__ == "__main__":
    first, *rest = frames()
    first.save(
        OUTPUT, save_all=True, append_images=rest, duration=1000 // FPS, quality=QUALITY, method=5
    )
