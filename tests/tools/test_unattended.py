"""`sim` and `shot` never pretend to have worked."""

import json

import pytest

from engine.app.host import Host, Options
from tests.scripting.mods import write
from tools.reference.controls import full_console, quakec_console
from tools.unattended import OPTIONAL_SETTINGS

FAULTY = """
@command("slip", "divide by zero")
def slip(*_):
    return 1 / 0
"""


@pytest.fixture(params=["sim", "shot"])
def run(request, foreshock, tmp_path):
    output = tmp_path / ("out.csv" if request.param == "sim" else "out.png")
    if request.param == "shot":
        request.getfixturevalue("opengl")
    own = {"sim": ("--seconds", 0.2), "shot": ("--size", 32, 32)}[request.param]

    def run(line):
        done = foreshock(request.param, "fs_room", "-o", output, *own, *line.split())
        return done, output.exists()

    return run


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("+gdo", "did you mean god"),
        ("+sv_frction 6", "sv_frction"),
        ("+sv_frction 6 --world-only", "did you mean sv_friction"),
        ("+impulse 999", "impulse"),
        ("+load nosuch", "nosuch"),
        ("+wait 3 +load nosuch", "nosuch"),
        ("+wait +fov 999", "fov"),
        ("+bind nokey god", "nokey"),
        ("+alias go gdo +go", "gdo"),
        ("+record x nosuch", "nosuch"),
    ],
)
def test_failed_command_is_one_message_and_status_2(run, line, named):
    done, wrote = run(line)
    assert (done.returncode, wrote, done.stderr.count("foreshock: ")) == (2, False, 1)
    assert named in done.stderr


@pytest.mark.slow
def test_executed_file_may_have_strange_settings_but_its_actions_must_work(run, home):
    (home / "old.cfg").write_text("gl_foo 1\nunbind joy1\ntoggle r_bar\n+mlook\n")
    (home / "steps.cfg").write_text("load nosuch\n")
    assert [run(f"+exec {name}")[0].returncode for name in ("old", "steps")] == [0, 2]


@pytest.mark.slow
def test_setting_that_only_the_window_has_is_a_warning(run):
    done, wrote = run("+volume 0 +vid_width 640")
    assert (done.returncode, wrote) == (0, True)
    assert done.stderr.endswith("warning: nothing here uses volume, vid_width\n")


def test_every_setting_of_the_reference_is_known_without_a_window(opengl):
    documented = {*full_console().variables, *quakec_console().variables, "fog", "sky"}
    assert documented - set(Host(Options()).console.names()) == OPTIONAL_SETTINGS


@pytest.mark.slow
def test_script_error_gives_the_result_and_status_1(run, tmp_path):
    done, wrote = run(f"--game {write(tmp_path / 'mod', faulty=FAULTY)} +slip")
    assert (done.returncode, wrote) == (1, True)
    assert "ZeroDivisionError" in done.stdout + done.stderr


def test_commands_that_never_had_their_turn_are_named(foreshock):
    line = "sim fs_room --json --seconds 0.1 +wait 500 +god +wait +save late"
    done = foreshock(*line.split())
    assert (done.returncode, json.loads(done.stdout)["ticks"]) == (0, 8)
    assert done.stderr.endswith("warning: the game ended before these commands ran: god, save\n")


@pytest.mark.slow
def test_sim_of_no_ticks_still_runs_its_commands(foreshock):
    assert foreshock("sim", "fs_room", "--seconds", 0, "+load", "nosuch").returncode == 2
