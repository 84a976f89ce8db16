"""The real window on Windows, where pyglet's defaults are not what a game needs."""

import subprocess
import sys

from tests.conftest import windows_only

CORE_PROFILE = 1
SCRIPT = """
from engine.console.console import Console
from engine.ui.window import Window

for _ in ("the game", "the report of its failure"):
    window = Window(console := Console())
    print(window.ctx.info["GL_CONTEXT_PROFILE_MASK"])
    for setting in ("vsync 1", "vsync 0", "vsync 1; vid_fullscreen 1", "fullscreen 0"):
        console.run(f"vid_{setting}")
        window.pump_events()
        print(int(window._native.context.get_vsync()))
    window.close()
"""


@windows_only
def test_the_context_is_a_core_one_and_vsync_reaches_the_driver(opengl):
    said = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True)
    assert list(map(int, said.split())) == [CORE_PROFILE, 1, 0, 1, 1] * 2
