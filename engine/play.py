"""The frame loop: a host with a window and speakers."""

import time

from engine.audio.device import Speakers
from engine.console.config import load_settings, save_settings
from engine.console.variable import Variable
from engine.host import Host
from engine.jit import prepare_kernels
from engine.startup import start
from engine.ui.screen import Screen
from engine.ui.window import Window

IDLE_FPS = 30  # behind another window
_SLEEP_MARGIN = 0.001  # a sleep may overrun by about this much


def play(host: Host) -> None:
    """Open the window and run until the player quits."""
    assert host.mixer is not None
    console = host.console
    window = Window(console)
    try:
        with console.showing_warnings():
            prepare_kernels(window.show_progress)
            screen = Screen(window.ctx, console, host.content, host.client)
            window.attach(screen)
            most_fps = console.variable(
                "host_maxfps",
                500,
                "the most frames a second; 0 for no limit",
                saved=True,
                minimum=0,
            )
            load_settings(console)
            start(host)
            with Speakers(host.mixer):
                _run(host, window, screen, most_fps)
    finally:
        host.close()
        window.close()


def _run(host: Host, window: Window, screen: Screen, most_fps: Variable[int]) -> None:
    began = time.perf_counter()
    try:
        while not (window.closed or host.quitting):
            now = time.perf_counter()
            seconds, began = now - began, now
            window.pump_events()
            fraction = host.advance(seconds, hold=screen.wants_pause)
            width, height = window.size
            scene = host.client.scene(fraction, seconds, width / max(height, 1))
            screen.draw(scene, window.framebuffer, seconds)
            window.present()
            limit = most_fps.value if screen.focused else IDLE_FPS
            if limit and not host.client.demos.timing:
                _wait_until(began + 1 / limit)
    finally:
        save_settings(host.console)


def _wait_until(moment: float) -> None:
    while (left := moment - time.perf_counter()) > 0:
        time.sleep(max(left - _SLEEP_MARGIN, 0))
