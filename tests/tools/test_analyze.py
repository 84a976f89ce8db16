import csv
import json
import math

import pytest
from PIL import Image

from engine.practice.runs import write_run
from tests.practice.track import Game, track
from tools.analysis import tables
from tools.analysis.subject import open_subject


def saved(run, path):
    path.write_bytes(write_run(run))
    return path


@pytest.mark.slow
@pytest.mark.parametrize("physics", ["qw", "nq", "vq3"])
def test_a_trace_gives_the_jumps_of_the_run_that_it_repeats(physics, foreshock, tmp_path):
    path = track()
    game = Game(path, physics=physics)
    game.tick(8)
    run = game.until_finished(lambda: game.strafe(error=math.sin(game.host.ticks / 9) * 2))
    with (tmp_path / "in.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [
                ["yaw", "forward", "side", "jump"],
                *run.ticks[["yaw", "forward", "side", "jump"]].tolist(),
            ]
        )
    trace = tmp_path / "trace.csv"
    foreshock("sim", path, "--physics", physics, "--input", tmp_path / "in.csv", "-o", trace)
    done = foreshock("analyze", saved(run, tmp_path / "a.run"), trace, "--json")
    of_run, of_trace = json.loads(done.stdout)["runs"]
    assert of_trace["physics"] == physics and len(of_run["jumps"]) > 3
    for expected, found in zip(of_run["jumps"], of_trace["jumps"], strict=True):
        for name in ("prespeed", "distance", "height", "strafes", "gain", "late", "cause"):
            assert found[name] == pytest.approx(expected[name], abs=0.01)


@pytest.mark.slow
@pytest.mark.parametrize("physics", ["qw", "tf", "vq3", "cpm", "hl", "bhop"])
def test_profiles_that_share_a_tick_are_told_apart_in_a_trace(physics, foreshock, tmp_path):
    keys = ["++forward", "+wait", "40", "++jump", "+-forward", "++moveleft", "++left"]
    trace = tmp_path / "trace.csv"
    foreshock("sim", "fs_room", "--physics", physics, "--seconds", 1.2, "-o", trace, *keys)
    assert open_subject(str(trace), None).profile.name == physics


@pytest.mark.slow
def test_plot_that_was_not_asked_for_replaces_only_an_earlier_plot(
    foreshock, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (3, 2)).save("analysis.png")
    for _ in range(2):
        assert foreshock("analyze", "fs_school/strafe/demo").returncode == 0
    assert {path.name for path in tmp_path.glob("analysis*")} == {
        "analysis.png",
        "analysis.png.old",
    }
    assert Image.open("analysis.png.old").size == (3, 2)


@pytest.mark.slow
def test_two_runs_compare_by_name_in_a_table_and_a_plot(foreshock, tmp_path):
    game = Game(track())
    hopped = game.hop()
    game.command("run_restart")
    game.walk()
    done = foreshock("analyze", "track", "track/main/last", "-o", tmp_path / "plot.png")
    assert done.returncode == 0 and f"{4.3 - hopped.time:+.3f}" in done.stdout
    assert "perfect" in done.stdout and "no jumps" in done.stdout
    assert len(Image.open(tmp_path / "plot.png").getcolors(1 << 20)) > 200  # the path's heat
    assert "Where the time went" in done.stdout and "averaged 320 u/s against" in done.stdout


@pytest.mark.slow
def test_the_ideal_is_never_beaten_and_gains_900_squared_units_a_tick(tmp_path):
    subject = open_subject(str(saved(Game(track()).hop(), tmp_path / "a.run")), None)
    ideal = subject.ideal_speeds()
    assert not (subject.speeds > ideal + 0.01).any()
    assert ideal[-1] ** 2 - ideal[-2] ** 2 == pytest.approx(900)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("input.csv", "yaw,forward\n0,400\n", "needs out_x"),
        ("cut.run", "FSRUN\n\x01\x00\x09\x00\x00\x00{", "damaged"),
        ("notes.run", "hello", "not a Foreshock run"),
        ("missing.csv", None, "no such file"),
        ("fs_nowhere", None, "one of your runs"),
    ],
)
def test_bad_input_is_named(name, content, cause, foreshock, tmp_path):
    if content:
        (tmp_path / name).write_bytes(content.encode())
    done = foreshock("analyze", tmp_path / name, "--json")
    assert done.returncode == 2 and name in done.stderr and cause in done.stderr


@pytest.mark.slow
def test_inspect_reads_a_run(foreshock, tmp_path):
    path = saved(Game(track()).walk(), tmp_path / "a.run")
    facts = json.loads(foreshock("inspect", path, "--json").stdout)
    assert (facts["format"], facts["map"], facts["time"]) == ("RUN", "track", pytest.approx(4.3))


def test_a_surf_run_lists_its_ramps():
    surf = open_subject("fs_styles/surf/demo", None)
    header, line = tables.jump_table(surf)
    (ramp,) = tables.facts(surf)["ramps"]
    assert header.startswith("ramp") and f"{ramp['entry_loss']:.0f} " in line
    assert 3 < ramp["began"] + ramp["seconds"] < surf.time and ramp["height"] < 0
