"""Films the bot on a course, with the coach, for the README: `python -m tools.animation`."""

from pathlib import Path

from PIL import Image

from engine.app.host import Options
from engine.console.syntax import parse_commands
from tools.video import Film, frames

OUTPUT = Path(__file__).resolve().parents[1] / "docs" / "images" / "bunnyhop.webp"
MAP, FILM, QUALITY = "fs_bhop1", Film((800, 450), fps=20, seconds=4), 32
COMMANDS = """
    con_notifytime 0; crosshair 0; gl_texturemode GL_LINEAR_MIPMAP_LINEAR; watch_chase 1
    run_restart; run_watch bot; wait; watch_seek 2
"""

if __name__ == "__main__":
    options = Options(MAP, commands=tuple(map(tuple, parse_commands(COMMANDS))))
    first, *rest = (Image.fromarray(it) for it, _ in frames(options, FILM, configured=False))
    first.save(
        OUTPUT,
        save_all=True,
        append_images=rest,
        duration=1000 // FILM.fps,
        quality=QUALITY,
        method=5,
    )
