"""Records and zones against scripts, other windows, damage, odd names and changes."""

import dataclasses
import json
import subprocess
import sys

import pytest

from engine.formats.bsp_reader import read_bsp
from engine.formats.search_path import SearchPath
from engine.movement.profile import Profile
from engine.practice.listing import list_courses
from engine.practice.placed import zones_path
from engine.practice.records import keep_run, name_of, records_folder, run_path
from engine.practice.runs import load_run, time_text, write_run
from engine.protocol import own
from tests.conftest import ROOT
from tests.practice.track import Game, track
from tests.stage import build
from tools.compiler.bsp_writer import write_bsp

OWN_COURSE = "zone start 64; setpos 300 0 24; zone finish; restart"


def on_disk():
    return {name_of(path): load_run(path).time for path in records_folder().rglob("*.run")}


def listed(game):
    """Each run's name, and the rest of its line."""
    lines = [line.split() for line in game.command("run_list").splitlines() if line[0] == " "]
    return {name: " ".join(rest) for name, *rest in lines}


@pytest.mark.slow
def test_a_scripts_run_replaces_neither_best_nor_last_but_can_be_saved():
    walked = Game(track()).walk().time
    script = Game(track(), scripted=True)
    hopped = script.hop().time
    assert hopped < walked and not script.all_heard(own.RunResult)[-1].is_record
    assert listed(script) == {"best": time_text(walked), "last": time_text(hopped)}
    script.command("run_save mine")
    assert on_disk() == {"best": walked, "last": walked, "mine": hopped}


@pytest.mark.slow
def test_sim_sets_a_record_only_when_asked(foreshock):
    sim = "sim", track(), "--seconds", "5.5", "++forward"
    assert foreshock(*sim, "+run_records", "0").returncode == 0 and not on_disk()
    assert foreshock(*sim).returncode == 0 and list(on_disk()) == ["last"]
    assert "record" in foreshock(*sim, "+run_records", "1").stdout and "best" in on_disk()


@pytest.mark.slow
def test_a_slower_time_never_replaces_the_record_of_another_process():
    window = Game(track())
    code = "import sys; from tests.practice.track import Game; print(Game(sys.argv[1]).hop().time)"
    hopped = float(subprocess.check_output([sys.executable, "-c", code, track()], cwd=ROOT))
    walked = window.walk().time
    assert on_disk() == {"best": hopped, "last": walked}
    result = window.all_heard(own.RunResult)[-1]
    assert (result.is_record, result.best) == (False, hopped)
    assert window.all_heard(own.CourseInfo)[-1].best == hopped


def test_a_record_that_is_set_while_ours_is_announced_stands():
    first, second = Game(track()), Game(track(), ("run_records", "0"))
    hopped, walked = first.hop(), second.walk()
    second.command("run_records 2")
    second.host.practice._store.keep_best(walked, second.referee.course, second.profile, "best")
    assert on_disk()["best"] == hopped.time and listed(second)["best"] == time_text(hopped.time)


@pytest.mark.slow
def test_two_windows_keep_each_others_zones():
    first, second = Game(build()), Game(build())
    first.command("zone course a; zone start")
    second.command("zone course b; zone start; zone reset")
    first.command("zone finish")
    second.command("zone undo")
    kept = [line.split()[:2] for line in Game(build()).command("zone list").splitlines()]
    assert kept == [["a:", "start"], ["b:", "start"], ["a:", "finish"]]


def test_zones_that_cannot_be_written_last_for_the_level():
    records_folder().write_text("in the way")
    game = Game(build())
    assert "cannot be written" in game.command(OWN_COURSE.removesuffix("; restart"))
    assert list(game.referee.courses) == ["own"]


@pytest.mark.slow
@pytest.mark.parametrize("spoil", [lambda it: it[:-9], lambda it: it[:6] + b"\x09" + it[7:]])
def test_a_record_that_is_damaged_or_from_a_later_version_is_kept(caplog, spoil):
    game = Game(track())
    game.hop()
    path = run_path(game.referee.course, game.profile, "best")
    path.write_bytes(data := spoil(path.read_bytes()))
    again = Game(track())
    assert path.name in caplog.text
    assert again.walk().time == load_run(path).time
    assert path.with_suffix(".run.old").read_bytes() == data


@pytest.mark.slow
@pytest.mark.parametrize("more", [{}, {"version": 2, "zones": []}, {"zones": [{}] * 2000}])
def test_zones_that_cannot_be_read_are_kept(caplog, more):
    game = Game(build())
    game.command("zone start")
    path = zones_path(game.referee.world.map)
    text = json.dumps({"format": "foreshock-zones"} | more)
    path.write_text(text)
    again = Game(build())
    assert again.referee.placed == [] and path.name in caplog.text
    again.command("zone finish")
    assert path.with_suffix(".json.old").read_text() == text
    assert len(Game(build()).referee.placed) == 1


@pytest.mark.slow
def test_names_of_runs_stay_apart():
    game = Game(track())
    walked = time_text(game.walk().time)
    game.command("run_save 日本; run_save v1.2; run_restart")
    hopped = time_text(game.hop().time)
    game.command("run_save 中国; run_save v1_2")
    times = {"日本": walked, "v1.2": walked, "中国": hopped, "v1_2": hopped}
    assert times.items() < listed(game).items()
    for name, time in times.items():
        game.command(f"run_race {name}")
        game.tick()
        assert time_text(game.host.trainer.ghost.run.time) == time


@pytest.mark.slow
def test_names_of_courses_stay_apart():
    game = Game(build())
    game.command(f"zone course über; {OWN_COURSE}")
    game.command(f"zone course öber; setpos 0 400 24; {OWN_COURSE}")
    game.command("run_course Über")
    assert game.walk().course == "über"
    assert "best" not in Game(build()).command("run_list").partition("öber")[2]
    assert list(game.referee.courses) == ["über", "öber"]


@pytest.mark.slow
def test_names_of_maps_stay_apart(tmp_path):
    for name in ("日本", "中国"):
        (tmp_path / f"{name}.bsp").write_bytes(track().read_bytes())
    Game(tmp_path / "日本.bsp").walk()
    assert [path.name for path in records_folder().iterdir()] == ["日本"]
    assert not listed(Game(tmp_path / "中国.bsp"))
    (records_folder() / "日本").rename(records_folder() / "__")  # as version 1 had it
    assert "best" in listed(Game(tmp_path / "日本.bsp"))


def test_what_version_1_stored_under_underscores_opens():
    game = Game(build(), ("run_records", "0"))
    game.command(f"zone course café; {OWN_COURSE}; run_course café")
    level = game.referee.world.map
    run = dataclasses.replace(game.walk(), course="caf_", map_checksum=level.checksum)
    zones = zones_path(level).rename(zones_path(level).with_stem(f"zones-{level.checksum[:10]}"))
    (zones.parent / "caf_").mkdir()
    for name in ("best", "__"):
        (zones.parent / f"caf_/{name}.qw-0123456789.run").write_bytes(write_run(run))
    again = Game(build())
    assert again.command("run_course caf_; run_race 日本") == ""
    assert listed(again)["best"] == time_text(run.time)


@pytest.mark.slow
def test_new_light_loses_no_zones_and_no_records(tmp_path):
    path = tmp_path / "lit.bsp"
    path.write_bytes(build().read_bytes())
    game = Game(path)
    game.command(OWN_COURSE)
    time = game.walk().time
    bsp = read_bsp(path.read_bytes(), "lit")
    bsp.entity_text += '{\n"classname" "light"\n"origin" "0 0 64"\n}\n'
    path.write_bytes(write_bsp(bsp))
    again = Game(path)
    assert again.referee.world.map.checksum != game.referee.world.map.checksum
    assert listed(again)["best"] == time_text(time)


@pytest.fixture(params=["values", "rules"])
def change_physics(request, home, monkeypatch):
    def change():
        if request.param == "rules":
            monkeypatch.setattr(Profile, "rules", 99)
        else:
            (home / "profiles").mkdir()
            (home / "profiles/qw.toml").write_text('extends = "qw"\nsv_friction = 5\n')

    return change


@pytest.mark.slow
def test_an_earlier_record_is_marked_raced_and_watched_but_never_compared(change_physics):
    path = track(par=9)
    mod = str(path.parent.parent)
    old = Game(path, game=mod).hop()
    Game(path, game=mod, physics="nq").walk()
    change_physics()
    game = Game(path, game=mod)
    (name,) = (name for name in listed(game) if name.startswith("best"))
    assert listed(game)[name].startswith(f"{time_text(old.time)} set under earlier rules")
    listings = list_courses(SearchPath(None, path.parent.parent))
    (listing,) = (each for each in listings if each.course.map == "track")
    assert (listing.best, listing.passed, listing.earlier) == (None, False, old.time)
    assert game.command("run_race best; run_watch").count("earlier rules") == 2
    new, trainer = game.walk(), game.host.trainer
    for ghost in (trainer.ghost, trainer.viewing.ghost):
        assert (ghost.name, ghost.other_rules, ghost.run.time) == (name, "earlier rules", old.time)
    assert [each.best for each in game.all_heard(own.RunSplit | own.RunResult)] == [0, 0]
    assert listed(game)["best"] == time_text(new.time) and name in listed(game)


@pytest.mark.slow
def test_analyze_marks_an_earlier_record(change_physics, foreshock, tmp_path):
    Game(track()).hop()
    change_physics()
    game = Game(track())
    game.walk()
    (name,) = (name for name in listed(game) if name.startswith("best@"))
    out = foreshock("analyze", f"track/main/{name}", "track", "-o", tmp_path / "a.svg").stdout
    assert out.count("set under earlier rules") == 1 and "do not compare" in out


@pytest.mark.slow
def test_a_setting_that_is_newer_than_a_record_counts_as_the_default_has_it():
    game = Game(track(), ("run_records", "0"), physics="bhop")
    run = game.walk()
    fewer = {name: value for name, value in run.profile_values.items() if name != "sv_stamina"}
    run = dataclasses.replace(run, profile_values=fewer, profile_name="renamed")
    keep_run(run, game.referee.course, game.profile, "best")
    assert "best" in listed(Game(track(), physics="bhop"))
    assert "best" not in listed(Game(track(), ("sv_stamina", "1"), physics="bhop"))
