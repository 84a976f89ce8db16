"""A game that watches its files as the window's does."""

import contextlib
import time

from engine.workshop.live import LiveReload

PATIENCE = 300  # seconds; the compiler's kernels may be cold


class Desk:
    def __init__(self, game, shader_folder):
        self.host, self.lines = game._host, []
        self.host.console.listeners.append(self.lines.append)
        self.live = LiveReload(
            self.host.workshop, shader_folder, lambda: self.lines.append("shaders")
        )
        self.live.poll()

    def save(self, path, text, *, expect):
        """A watcher takes a moment to start, so save again if nothing at all comes of it."""
        self.lines.clear()
        deadline, again = time.monotonic() + PATIENCE, 0.0
        while not any(expect in line for line in self.lines + self.host.workshop.problems()):
            assert time.monotonic() < deadline, (self.lines, self.host.workshop.problems())
            if not self.lines and time.monotonic() > again:
                path.write_bytes(text if isinstance(text, bytes) else text.encode())
                again = time.monotonic() + 1
            time.sleep(0.02)
            self.live.poll()


@contextlib.contextmanager
def watching(game, shader_folder):
    desk = Desk(game, shader_folder)
    try:
        yield desk
    finally:
        desk.live.close()
