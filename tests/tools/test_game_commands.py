"""`sim`, `shot` and `bench` as the command line offers them."""

import csv
import gzip
import io
import json
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from tests.compiler.blocks import entity, room
from tools.pictures import picture_difference

STATE = ("out_x", "out_y", "out_z", "out_vx", "out_vy", "out_vz")
MAPS = ("e0m2", "e1m1", "e2m3", "lqdm3", "slope")


def table(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", newline="") as file:
        return list(csv.DictReader(file))


def share_that_match(foreshock, tmp_path, bsp, reference, profile):
    trace = tmp_path / "trace.csv"
    done = foreshock(
        "sim", bsp, "--world-only", "--physics", profile, "--input", reference, "-o", trace
    )
    assert done.returncode == 0
    return np.mean(
        [
            all(abs(float(ours[name]) - float(theirs[name])) <= 0.01 for name in STATE)
            and float(ours["out_onground"]) == float(theirs["out_onground"])
            for ours, theirs in zip(table(trace), table(reference), strict=True)
        ]
    )


@pytest.mark.slow
@pytest.mark.parametrize("profile", ["qw", "nq"])
def test_sim_matches_the_recorded_rows(foreshock, tmp_path, shared, lq1, profile):
    rows = shared / "reference" / profile
    shares = [
        share_that_match(
            foreshock, tmp_path, lq1 / "maps" / f"{name}.bsp", rows / f"{name}.csv.gz", profile
        )
        for name in MAPS
    ]
    assert min(shares) >= 0.995
    assert np.mean(shares) >= 0.998


@pytest.mark.slow
def test_sim_matches_the_recorded_quake_3_rows(foreshock, tmp_path, shared):
    flat, rows = shared / "reference" / "flat.bsp", shared / "reference" / "vq3" / "flat.csv.gz"
    assert share_that_match(foreshock, tmp_path, flat, rows, "vq3") >= 0.998


@pytest.mark.parametrize("flags", [[], ["--world-only"]])
def test_sim_reads_the_users_settings(foreshock, home, flags):
    (home / "autoexec.cfg").write_text("physics vq3")
    done = foreshock("sim", "fs_room", "--seconds", 0.1, "--json", *flags)
    assert json.loads(done.stdout)["physics"] == "vq3"


def test_text_that_the_terminal_cannot_show_is_escaped(foreshock, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", terminal)
    assert foreshock("sim", "fs_room", "--seconds", 0.1, "+echo", "café").returncode == 0
    assert terminal.buffer.getvalue().startswith(rb"caf\xe9")


@pytest.mark.slow
def test_sim_prints_one_json_object(foreshock, lq1):
    done = foreshock("sim", "lqdm7", "-basedir", lq1, "--seconds", 1.3, "--json", "+echo", "noise")
    result = json.loads(done.stdout)
    assert "noise" in done.stderr
    expected = {
        "ticks": 100,
        "map": "lqdm7",
        "health": 100,
        "game_library": "python",
        "monsters": 0,
    }
    assert result | expected == result
    assert result["unknown_classes"] == result["script_errors"] == []


@pytest.mark.slow
def test_sim_input_drives_the_whole_game_and_its_trace_replays(foreshock, tmp_path):
    commands, first, second = (tmp_path / f"{name}.csv" for name in ("in", "first", "second"))
    commands.write_text("x,y,z,yaw,forward,jump\n-500,-200,24.5,90,400,0\n" + ",,,90,400,0\n" * 99)
    result = json.loads(
        foreshock("sim", "fs_room", "--input", commands, "-o", first, "--json").stdout
    )
    last = table(first)[-1]
    assert (float(last["out_x"]), float(last["out_vy"])) == pytest.approx((-500, 320))
    assert result["origin"] == pytest.approx([float(last[f"out_{axis}"]) for axis in "xyz"])
    foreshock("sim", "fs_room", "--input", first, "-o", second)
    assert table(second) == table(first)


@pytest.mark.slow
@pytest.mark.parametrize(("flags", "protocol"), [((), 15), (("-longcoords",), 16)])
def test_sim_names_the_protocol(foreshock, flags, protocol):
    done = foreshock("sim", "fs_room", "--seconds", 0.1, "--json", *flags)
    assert json.loads(done.stdout)["protocol"] == protocol


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "--physics nq -longcoords sim fs_room",
        "sim +skill 2 fs_room",
        "sim +skill 2 fs_room --world-only",
        "sim +map fs_room --world-only",
    ],
)
def test_map_and_subcommand_are_found_in_any_order(foreshock, line):
    done = foreshock(*line.split(), "--seconds", 0.1, "--json")
    assert (json.loads(done.stdout)["map"], done.stderr) == ("fs_room", "")


def test_world_only_names_the_commands_that_it_ignores(foreshock):
    done = foreshock("sim", "fs_room", "--world-only", "--seconds", 0, "+give", "all", "+god")
    assert "ignores give, god" in done.stderr


def test_seconds_and_trace_follow_a_change_of_tick(foreshock, tmp_path):
    commands = "+sv_tickrate", 100, "+wait", 50, "+sv_tickrate", 10
    foreshock("sim", "fs_room", "--seconds", 1.5, "-o", tmp_path / "t.csv", *commands)
    lengths = [float(row["msec"]) for row in table(tmp_path / "t.csv")]
    assert lengths == [10] * 50 + [100] * 10


def test_sim_of_a_demo_says_where_it_ended(foreshock, shared, lq1):
    demo = shared / "librequake" / "demos" / "lqdm7-15.dem"
    result = json.loads(foreshock("sim", demo, "-basedir", lq1, "--seconds", 30, "--json").stdout)
    assert (result["map"], result["protocol"]) == ("lqdm7", 15)
    assert result["origin"] == pytest.approx([48, 544, 280], abs=1)


@pytest.mark.slow
def test_map_source_is_compiled_and_played(foreshock, tmp_path):
    source = tmp_path / "мой café.map"
    walls = room((-128, -128, 0), (128, 128, 128))
    source.write_text(entity("worldspawn", walls) + entity("info_player_start", origin=(8, 16, 40)))
    result = json.loads(foreshock("sim", source, "--seconds", 1, "--json").stdout)
    assert result["origin"] == pytest.approx([8, 16, 24], abs=0.1)
    assert result["map"] == "мой café"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("sim", "fs_hup"), "did you mean fs_hub"),
        (("sim", "e1m1"), "--basedir"),
        (("sim", "."), "folder with --basedir or --game"),
        (("analyze", "fs_school/strafe"), "try fs_school/strafe/demo"),
        (("smi", "fs_hub"), "did you mean sim"),
        (("sim", "+physics", "qq"), "qq"),
        (("sim", "missing.bsp"), "missing.bsp"),
        (("sim", "--basedir", "nowhere"), "nowhere"),
        (("sim", "--physics", "qq"), "qq"),
        (("sim", "+sv_friction", "much"), "sv_friction"),
        (("sim", "--input", "none.csv"), "none.csv"),
        (("sim", "+load", "none"), "none.sav"),
        (("sim", "--seconds", "nan"), "nan"),
        (("shot", "--world-only", "-o", "x.png", "--size", 0, 0), "--size"),
    ],
)
def test_bad_input_is_one_message_and_status_2(foreshock, arguments, words):
    done = foreshock(*arguments)
    assert done.returncode == 2
    assert words in done.stderr


def shot(foreshock, path, *arguments):
    assert foreshock("shot", *arguments, "-o", path).returncode == 0
    return np.asarray(Image.open(path).convert("RGB"))


@pytest.mark.slow
def test_world_only_shot_matches_quakespasm(foreshock, tmp_path, shared, lq1, opengl):
    view = "e1m1", "--eye", -1328, 32, 246, "--angles", 5, 290, "--size", 640, 360
    ours = shot(foreshock, tmp_path / "a.png", *view, "--basedir", lq1, "--world-only")
    theirs = Image.open(shared / "reference" / "views" / "03-e1m1.png").convert("RGB")
    assert picture_difference(ours, np.asarray(theirs)) <= 3


@pytest.mark.slow
def test_shot_of_the_game_is_the_same_view_with_more_in_it(foreshock, tmp_path, opengl):
    view = "fs_room", "--eye", 100, -200, 300, "--angles", 20, 135, "--size", 640, 480
    bare = shot(foreshock, tmp_path / "a.png", *view, "--world-only")
    game = shot(foreshock, tmp_path / "b.png", *view, "+gl_texturemode", "GL_NEAREST")
    assert picture_difference(game[40:200], bare[40:200]) < 1
    assert picture_difference(game[400:], bare[400:]) > 5


def test_shot_is_in_the_format_that_its_name_says(foreshock, tmp_path, opengl):
    shot(foreshock, tmp_path / "a.JPG", "+map", "fs_room", "--size", 16, 16, "--world-only")
    assert (tmp_path / "a.JPG").read_bytes().startswith(b"\xff\xd8")


@pytest.mark.slow
def test_bench_gives_the_contracts_figures(program, opengl):
    program("Xvfb", "xvfb")
    parts = [word for part in ("ticks", "moves", "frames", "world") for word in ("--only", part)]
    command = [
        sys.executable,
        "-m",
        "tools",
        "bench",
        "fs_room",
        "--size",
        "64",
        "48",
        "--json",
        *parts,
    ]
    figures = json.loads(subprocess.check_output(command))
    assert all(
        figures[name] > 0 for name in ("world_fps", "frame_cpu_ms", "tick_ms", "moves_per_second")
    )


@pytest.mark.slow
def test_bench_leaves_the_users_files_alone(home, lq1, program, opengl):
    program("Xvfb", "xvfb")
    command = ["bench", "lqdm3", "--basedir", str(lq1), "--only", "warm_start", "--json"]
    figures = json.loads(subprocess.check_output([sys.executable, "-m", "tools", *command]))
    assert figures["warm_start_s"] > 0
    assert [path.name for path in home.iterdir()] == ["cache"]


@pytest.mark.slow
def test_bench_times_a_demo_by_turns_with_a_peer(home, lq1, program, opengl, tmp_path):
    program("Xvfb", "xvfb")
    demo, peer = tmp_path / "short.dem", tmp_path / "peer.py"
    demo.write_bytes((lq1.parent / "demos" / "lqdm7-15.dem").read_bytes()[:9000])
    peer.write_text("import sys\nprint(sys.argv[-1])")
    command = ["bench", demo, "--basedir", lq1, "--size", "320", "200", "--peer", peer, "--json"]
    figures = json.loads(subprocess.check_output([sys.executable, "-m", "tools", *command]))
    assert figures["peer_timedemo_fps"] == 200
    assert figures["timedemo_ratio"] == round(figures["timedemo_fps"] / 200, 2)
    assert figures["timedemo_fps"] > 0
