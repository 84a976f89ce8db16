"""Runs the game in its own process on an X display, and works its keys and mouse."""

import contextlib
import os
import queue
import subprocess
import sys
import threading
import time

PATIENCE = 60  # seconds; a test only waits this long when it is about to fail
FIRST_START = 300


class RunningGame:
    def __init__(self, process, xdotool, environment):
        self.process, self._xdotool, self._environment = process, xdotool, environment
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line.strip())
        self._lines.put(None)

    def await_line(self, start, within=PATIENCE):
        """The next line of the console that starts this way."""
        while (line := self._lines.get(timeout=within)) is not None:
            if line.startswith(start):
                return line
        raise AssertionError(f"the game ended before it printed {start}")

    def xdotool(self, *arguments):
        subprocess.run([self._xdotool, *map(str, arguments)], env=self._environment, check=True)

    def type_command(self, text):
        self.xdotool("key", "grave", "sleep", 0.3, "type", text)
        self.xdotool("key", "Return", "sleep", 0.3, "key", "grave", "sleep", 0.3)

    def drop(self, path):
        """Drag a file from another program onto the window."""
        search = [self._xdotool, "search", "--name", "Foreshock"]
        window = subprocess.check_output(search, env=self._environment).split()[0]
        command = [sys.executable, "-m", "tests.dropping", window, path]
        subprocess.run(command, env=self._environment, check=True, timeout=PATIENCE)

    def until(self, condition, within=PATIENCE):
        deadline = time.monotonic() + within
        while not condition():
            assert time.monotonic() < deadline, "it did not happen"
            time.sleep(0.05)


@contextlib.contextmanager
def running_game(display, xdotool, *arguments):
    """A 640x480 window that has shown its first frame, with the pointer over it."""
    environment = os.environ | {"DISPLAY": display}
    command = [sys.executable, "-m", "tools", *map(str, arguments)]
    command += ["+vid_width", "640", "+vid_height", "480", "+wait", "3", "+echo", "ready"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            game = RunningGame(process, xdotool, environment)
            game.await_line("ready", FIRST_START)
            game.xdotool("search", "--name", "Foreshock", "windowfocus", "--sync", "sleep", 0.5)
            yield game
        finally:
            process.kill()
