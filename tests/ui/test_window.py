import json
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from tests.conftest import ROOT

COMMAND = [sys.executable, "-m", "tests.ui.windowed"]
DEGREES_PER_COUNT = 3 * 0.022


class Desk:
    def __init__(self, process, run):
        self._process, self.run = process, run

    def do(self, actions="", commands=""):
        """Act through xdotool, then ask the window what it has seen."""
        if actions:
            self.run("xdotool", *actions.split())
        print(commands, file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


@pytest.fixture
def desk(display, program, opengl):
    environment = {**os.environ, "DISPLAY": display}

    def run(name, *arguments):
        command = [program(name, {"setxkbmap": "x11-xkb-utils"}.get(name)), *arguments]
        return subprocess.check_output(command, env=environment, text=True, timeout=60)

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(COMMAND, cwd=ROOT, env=environment, **pipes) as process:
        desk = Desk(process, run)
        desk.do()
        yield desk
        process.stdin.close()
        assert process.wait(60) == 0


@pytest.mark.slow
def test_mouse_turns_by_counts_and_its_buttons_work(desk):
    assert desk.do()["mouse"] == "raw XInput2 motion"
    seen = desk.do("mousemove_relative -- -3 1 " * 100)
    assert seen["angles"] == pytest.approx([100 * DEGREES_PER_COUNT, 300 * DEGREES_PER_COUNT, 0])
    seen = desk.do("mousedown 1 mousemove_relative -- -900 0")  # further than the window is wide
    assert (seen["attack"], seen["angles"][1]) == (True, pytest.approx(1200 * DEGREES_PER_COUNT))
    assert [desk.do(each)["jump"] for each in ("mouseup 1 click 5", "")] == [True, False]


@pytest.mark.slow
def test_pointer_turns_the_view_where_no_raw_motion_comes(desk):
    window = desk.run("xdotool", "search", "--name", "Foreshock").split()[0]
    seen = desk.do(f"mousemove --window {window} 150 150")  # a warp, 50 left of the centre
    assert seen["angles"][1] == pytest.approx(50 * DEGREES_PER_COUNT)


@pytest.mark.slow
def test_keys_go_by_place_and_text_by_layout(desk):
    w, a, console, backspace = 25, 38, 49, 22  # X's key codes
    for layout, typed in (("us", "wa"), ("fr", "zq"), ("ru", "wa")):
        desk.run("xdotool", "key", "F9")  # the layout is set on the keyboard last used
        desk.run("setxkbmap", layout)
        seen = desk.do(f"keydown {w} keydown {a}")
        assert (seen["forward"], seen["side"]) == (1, -1)
        seen = desk.do(f"keyup {w} keyup {a} key {console} {w} {a}")
        assert (seen["paused"], seen["typed"], seen["forward"]) == (True, typed, 0)
        seen = desk.do(f"key {backspace} {backspace} {console}")
        assert (seen["paused"], seen["typed"]) == (False, "")


@pytest.mark.slow
def test_losing_the_focus_releases_keys_and_mouse_and_pauses(desk):
    window = desk.run("xdotool", "search", "--name", "Foreshock").split()[0]
    root = desk.run("xdotool", "search", "--maxdepth", "0", "--name", "").split()[0]
    assert desk.do("keydown w")["forward"] == 1
    seen = desk.do(f"windowfocus {root}")
    assert (seen["paused"], seen["forward"]) == (True, 0)
    assert desk.do("keyup w mousemove_relative 850 0")["angles"] == seen["angles"]
    assert "x:1050" in desk.run("xdotool", "getmouselocation")
    seen = desk.do(f"windowfocus {window} keydown w")
    assert (seen["paused"], seen["forward"]) == (False, 1)


@pytest.mark.slow
def test_viewport_and_screenshot_follow_the_windows_size(desk, home):
    assert desk.do("", "vid_width 640; vid_height 400")["viewport"] == [640, 400]
    desk.do("key F12")
    picture = np.array(Image.open(home / "screenshots" / "foreshock0000.png"))
    assert picture.shape == (400, 640, 3)
    assert picture[350:, 500:].any()
    assert desk.do("key F11")["viewport"] == [1280, 720]
    assert desk.do("keydown w")["forward"] == 1
    assert desk.do("key F11")["viewport"] == [640, 400]


@pytest.mark.slow
def test_viewport_is_the_framebuffers_size_on_a_high_dpi_screen(desk):
    assert desk.do("", "retina")["viewport"] == [800, 600]


@pytest.mark.slow
def test_no_display_is_one_sentence():
    environment = {key: value for key, value in os.environ.items() if key != "DISPLAY"}
    run = subprocess.run(COMMAND, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert "UserError: there is no display" in run.stderr.splitlines()[-1]


@pytest.mark.slow
def test_old_opengl_is_one_sentence(display):
    environment = {**os.environ, "DISPLAY": display, "MESA_GL_VERSION_OVERRIDE": "2.1"}
    run = subprocess.run(COMMAND, cwd=ROOT, env=environment, capture_output=True, input=b"")
    assert b"UserError: OpenGL 3.3 is not available" in run.stderr.splitlines()[-1]
