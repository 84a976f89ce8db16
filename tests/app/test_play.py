"""The real window under Xvfb, driven by xdotool as a person would drive it."""

import itertools
import json
import math
import os
import subprocess
import sys
import time
from unittest.mock import Mock

import numpy as np
import pytest
from PIL import Image, ImageGrab

from engine.protocol.demo import read_blocks
from tests.desktop import PATIENCE, running_game


@pytest.fixture
def game(display, program, lq1, opengl):
    arguments = (
        "e1m1",
        "--basedir",
        lq1,
        "+bind",
        "p",
        "viewpos",
        "+notarget",
        "+give",
        "7",
        "+give",
        "r",
        "9",
    )
    with running_game(display, program("xdotool"), *arguments) as running:
        yield running


def place(game):
    game.xdotool("key", "p")
    return [float(word) for word in game.await_line("viewpos").split()[1:]]


@pytest.mark.slow
def test_player_walks_turns_jumps_and_fires(game, home):
    x, y, z, _, yaw = place(game)

    game.xdotool("keydown", "w")
    game.until(lambda: math.dist(place(game)[:2], (x, y)) > 30)
    game.xdotool("keyup", "w")
    now = place(game)
    assert math.degrees(math.atan2(now[1] - y, now[0] - x)) % 360 == pytest.approx(yaw, abs=5)

    game.xdotool("mousemove_relative", "200", "0")
    game.until(lambda: place(game)[4] != yaw)
    assert (yaw - place(game)[4]) % 360 == pytest.approx(200 * 3 * 0.022, abs=0.01)

    game.until(lambda: (game.xdotool("key", "space"), place(game)[2] > z + 10)[1])

    game.xdotool("key", "7")
    game.xdotool("click", "1")
    game.until(
        lambda: (
            game.type_command("save after"),
            any(rockets_in(save) == 8 for save in home.glob("saves/*/after.sav")),
        )[1]
    )

    game.xdotool("key", "F12")
    game.until(lambda: list(home.glob("screenshots/*.png")))
    picture = np.asarray(Image.open(next(home.glob("screenshots/*.png"))))
    assert picture.shape[:2] == (480, 640)
    assert len(np.unique(picture.reshape(-1, 3), axis=0)) > 500

    game.type_command("sensitivity 5; quit")
    assert game.process.wait(30) == 0
    assert 'sensitivity "5"' in (home / "config.cfg").read_text()


@pytest.mark.slow
def test_sweep_at_25_frames_a_second_turns_nearly_every_tick(display, program, opengl, home):
    arguments = "fs_room", "+host_maxfps", 25, "+record", "sweep", "+bind", "p", "quit"
    with running_game(display, program("xdotool"), *arguments) as game:
        step = "mousemove_relative", 2, 0, "sleep", 0.004
        game.xdotool(*step * 500, "sleep", 0.3, "key", "p")
        assert game.process.wait(30) == 0
    blocks = read_blocks(next(home.rglob("sweep.dem")).read_bytes(), "sweep")
    yaws = blocks["angles"][:-1, 1].tolist()
    turned = "".join("x" if a != b else " " for a, b in itertools.pairwise(yaws)).strip()
    assert len(turned) > 100
    assert turned.count("x") >= 0.9 * len(turned)
    assert yaws[-1] == pytest.approx(360 - 1000 * 3 * 0.022)


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [["nosuch"], ["--game", "nosuch"]])
def test_fatal_error_at_launch_shows_in_the_window_until_a_key(display, program, opengl, arguments):
    environment = os.environ | {"DISPLAY": display}
    command = [sys.executable, "-m", "tools", *arguments]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as game:
        assert "nosuch" in next(line for line in game.stderr if line.startswith("foreshock: "))
        while not np.asarray(ImageGrab.grab(xdisplay=display).convert("L"))[410:500].max() > 150:
            assert game.poll() is None  # it is the text that is so bright, under the bar
            time.sleep(0.1)
        keys = ["search", "--name", "Foreshock", "windowfocus", "--sync", "key", "space"]
        subprocess.run([program("xdotool"), *keys], env=environment, check=True)
        assert (game.wait(PATIENCE), game.stderr.read()) == (2, "")


@pytest.mark.parametrize(("commands", "waits"), [([], [10]), (["+quit"], [])])
def test_fatal_error_keeps_no_script_waiting_for_long(foreshock, monkeypatch, commands, waits):
    shown = []
    window = Mock(show_failure=lambda _, seconds: shown.append(seconds))
    monkeypatch.setattr("engine.app.play.Window", lambda _: window)
    assert (foreshock("--game", "nosuch", *commands).returncode, shown) == (2, waits)


def rockets_in(save):
    if not save.exists():
        return None
    player = json.loads(save.read_text())["world"]["library"]["entities"][1]["fields"]
    return next(count for kind, count in player["ammo"]["dict"] if "rockets" in kind["enum"])
