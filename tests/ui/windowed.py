"""Runs the real window. For each line of commands on stdin, it prints what it has seen as JSON."""

import json
import select
import sys

from engine.client.client import Client
from engine.console.config import load_settings
from engine.console.console import Console
from engine.map.content import open_content
from engine.protocol.queue import Link
from engine.ui.screen import Screen
from engine.ui.window import Window


def main():
    content = open_content()
    console = Console(content.search_path)
    console.set("vid_width", "400")
    console.set("vid_height", "300")
    client = Client(console, content, Link(float).client)
    window = Window(console)
    window.show_progress(0.5, "Starting")
    screen = Screen(window.ctx, console, content, client)
    load_settings(console)
    window.attach(screen)

    def double_the_pixels(_):
        """As a Retina screen does, which Xvfb cannot."""
        native = window._native
        native.get_framebuffer_size = lambda: (2 * native.width, 2 * native.height)

    console.command("retina", double_the_pixels, "")

    def frame():
        window.pump_events()
        client.input.catch_up()
        console.run_pending()
        screen.draw(None, window.framebuffer, 0.01)
        screen.console_panel.fills_screen = False  # as if there were a level
        window.present()

    while True:
        frame()
        if not select.select([sys.stdin], [], [], 0.02)[0]:
            continue
        if not (line := sys.stdin.readline()):
            break
        console.run(line)
        for _ in range(3):
            frame()
        seen = {
            **client.input.take_move(1, 0)._asdict(),
            "paused": screen.wants_pause,
            "typed": screen.console_panel.line.text,
            "viewport": window.framebuffer.viewport[2:],
            "mouse": window.mouse_source,
        }
        print(json.dumps(seen), flush=True)
    window.close()


if __name__ == "__main__":
    main()
