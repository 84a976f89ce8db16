"""The loop: fixed ticks under free frames, latency, stalls and the command line's order."""

import json
import subprocess
import sys

import pytest

from engine.app.host import Host, Options
from engine.app.startup import start
from engine.server.snapshot import take_snapshot
from tools.options import split_commands

RUN = (
    "+give all +impulse 7 ++forward +wait 60 ++jump ++moveleft ++left +wait 40 +-jump ++attack "
    "+wait 90 +-left ++right ++jump +wait 200 +quit"
)


def started(arguments="", name="fs_room", **options):
    host = Host(Options(name, commands=split_commands(arguments.split())[1], **options))
    start(host)
    return host


@pytest.mark.slow
def test_same_commands_give_the_same_run_at_any_frame_rate(lq1):
    endings = []
    for rate in (30, 144, 1000):
        host = started(RUN, "e1m1", basedir=lq1)
        places = set()
        while not host.quitting:
            host.client.scene(host.advance(1 / rate), 1 / rate, 16 / 9)
            places.add(host.client.origin)
        assert len(places) > 50
        endings.append(json.dumps(take_snapshot(host.server.world)))
    assert endings[0] == endings[1] == endings[2]


def test_second_of_frames_is_a_second_of_ticks():
    host = started("+sv_tickrate 77")
    for _ in range(144):
        host.advance(1 / 144)
    assert host.ticks == 77


def test_stall_is_dropped():
    host = started()
    host.advance(30.0)
    assert host.ticks == 1


def test_pause_stops_time_but_not_the_console():
    host = started()
    host.console.run("pause")
    host.advance(0.1)
    assert (host.ticks, host.client.world.paused) == (0, True)
    host.console.execute("pause")
    host.advance(0.1)
    host.advance(0.1)
    assert host.ticks == 7


def test_movement_is_immediate_and_exact_at_100_ms():
    paths = []
    for latency in (0, 100):
        host = started(f"+net_latency {latency} +wait 30 ++forward ++left +wait 20 ++jump")
        paths.append([(host.tick(), host.client.origin)[1] for _ in range(120)])
    behind = host.client.origin - host.server.world.player.row.origin[:]
    assert behind.length > 10
    assert paths[1] == paths[0]
    assert paths[1][30].x > 0


def test_variables_apply_before_the_map_and_commands_after():
    host = started("+god +skill 2 +sv_friction 6 +physics nq")
    assert host.server.world.arrival.skill == 2
    assert (host.server.physics.profile.name, host.server.physics.profile["sv_friction"]) == (
        "nq",
        6,
    )
    host.tick()
    assert "god on" in host.console.scrollback


def test_executed_file_is_split_in_the_same_way(home):
    (home / "mine.cfg").write_text("god\nskill 3\n")
    host = started("+exec mine")
    host.tick()
    assert (host.server.world.arrival.skill, list(host.console.scrollback)) == (3, ["god on"])


def test_executed_file_from_another_engine_applies_with_one_summary(tmp_path):
    old = tmp_path / "old.cfg"
    old.write_text("unbindall\nbind joy1 +jump\nbind k kill\ngl_foo 1\nfov 500\nskill 3\n")
    host = started(f"+exec {old}")
    host.tick()
    assert (host.server.world.arrival.skill, host.console.binds) == (3, {"k": "kill"})
    summary = f"{old}: skipped what does not apply here: bind joy1, fov 500, gl_foo"
    assert list(host.console.scrollback) == [summary]


def test_setpos_shows_at_once_and_turns_the_first_move():
    host = started("+setpos -100 5 24.5 0 90 +viewpos ++forward")
    host.tick()
    assert list(host.console.scrollback) == ["viewpos -100 5 24.5 0 90"]
    assert host.client.origin.x == pytest.approx(-100)
    assert host.client.origin.y > 5


def test_one_argument_may_hold_several_commands():
    found = split_commands(['+bind x "say a; b"; god', "+fov", "110"])[1]
    assert found == (("bind", "x", "say a; b"), ("god",), ("fov", "110"))


@pytest.mark.parametrize(
    ("line", "rest", "commands"),
    [
        ("e1m1 +setpos -1 -2.5 3 --json", "e1m1 --json", ["setpos -1 -2.5 3"]),
        ("+skill 2 -game x ++jump", "-game x", ["skill 2", "+jump"]),
        ("--eye -1 -2 -3 +bind x +jump +god", "--eye -1 -2 -3", ["bind x +jump", "god"]),
        ("+alias +a +jump +alias -a -jump", "", ["alias +a +jump", "alias -a -jump"]),
        ("+bind x --json", "--json", ["bind x"]),
    ],
)
def test_plus_commands_are_taken_from_the_arguments(line, rest, commands):
    others, found = split_commands(line.split())
    assert (" ".join(others), [" ".join(words) for words in found]) == (rest, commands)


@pytest.mark.slow
def test_game_runs_without_window_or_opengl_being_imported():
    script = (
        "import sys; from engine.api import Playtest; Playtest().advance(0.1); "
        "print([name for name in ('pyglet', 'moderngl', 'miniaudio') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_wait_counts_ticks():
    host = started("+wait 5 +quit")
    while not host.quitting:
        host.tick()
    assert host.ticks == 6


def test_garbage_is_collected_for_each_level_of_a_game_or_a_demo_but_not_for_a_seek():
    host, collections = started("+record short"), []
    host.on_new_level = lambda: collections.append(host.client.world.map.stem)
    for command in ("restart", "stop", "disconnect", "playdemo short", "demo_seek 0"):
        host.console.run(command)
        for _ in range(20):
            host.tick()
    assert host.client.demos.playing
    assert collections == ["fs_room", "fs_room"]
