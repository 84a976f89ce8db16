"""What was stored on the shipped maps opens on them as they are shipped today. See README.md."""

import json
import shutil
from pathlib import Path

import pytest

from engine.api import Entity, Playtest
from engine.practice.runs import load_run, time_text
from engine.protocol import own
from tests.practice.track import Game

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "home.json").read_text())  # as version 0.1 printed it
RUNS = {"{map}/{course}/{physics}".format(**run): run for run in RELEASED["runs"]}
MARK = "That run was set under earlier rules"


@pytest.fixture(autouse=True)
def released_home(home):
    shutil.copytree(HERE / "home", home, dirs_exist_ok=True)


def on_course(run):
    game = Game(run["map"], physics=run["physics"])
    game.command(f"run_course {run['course']}")
    return game


@pytest.mark.parametrize("name", RELEASED["saves"])
def test_save_goes_on_where_it_was_with_its_own_physics(name):
    saved = RELEASED["saves"][name]
    game = Playtest(game=saved["mod"])
    assert game.command(f"load {name}") == ""
    assert (game.command("viewpos"), game.player.health) == (saved["viewpos"], saved["health"])
    monsters = [each for each in game.level.all(Entity) if each.classname.startswith("monster_")]
    assert len(monsters) == saved["monsters"]
    assert sum(each.health > 0 for each in monsters) == saved["living"]
    assert game.command("physics").splitlines()[0] == f"physics {saved['physics']}"
    variables, values = game._host.console.variables, RELEASED["physics"][saved["physics"]]
    assert {setting: variables[setting].value for setting in values} == values
    world = game._host.server.world
    for body in world.entities[world.entities["in_use"] & (world.entities["brush"] > 0)]:
        assert body["maxs"] - 1 == pytest.approx(world.map.models[body["brush"]]["maxs"])
    game.hold("back")
    game.advance(1)
    # The rules of qw are fixed. The others' may come nearer to their games'.
    within = 0.001 if saved["physics"] == "qw" else 16
    assert game.player.origin == pytest.approx(saved["after_a_second_backwards"], abs=within)


def test_hub_save_gains_the_gate_to_the_kz_course_once():
    game = Playtest()
    game.command("load hub; save again; load again")
    assert [gate.map for gate in game.all("trigger_changelevel")].count("fs_kz") == 1
    game.command("setpos -300 -568 25")
    game.look(0, 180)
    game.hold("forward")
    game.advance_until(lambda: game.level.name == "fs_kz", within=2)


@pytest.mark.parametrize("level", RELEASED["zones"])
def test_placed_zones_are_where_they_were(level):
    assert Game(level).command("zone list").splitlines() == RELEASED["zones"][level]


@pytest.mark.parametrize("name", RUNS)
def test_record_is_listed_and_can_be_raced_and_watched(name):
    run = RUNS[name]
    game = on_course(run)
    lines = game.command("run_list").splitlines()
    (label,) = (words[0] for words in map(str.split, lines) if is_best(words, run["time"]))
    for command, to_watch in (("run_race", False), ("run_watch", True)):
        assert game.command(f"{command} {label}").startswith(MARK) == (label != "best")
        game.tick()
        assert game.all_heard(own.GhostRun)[-1].to_watch == to_watch
    trainer = game.host.trainer
    for ghost in (trainer.ghost, trainer.viewing.ghost):
        assert (time_text(ghost.run.time), len(ghost.run.ticks)) == (run["time"], run["ticks"])


def is_best(words, time):
    return "best" in words[0] and time in words


def test_named_run_can_be_watched():
    game = on_course(RUNS["fs_flat/own/cpm"])
    (label,) = (word for word in game.command("run_list").split() if "mine" in word)
    game.command(f"run_watch {label}")
    game.tick()
    assert time_text(game.host.trainer.viewing.last) == RUNS["fs_flat/own/cpm"]["time"]


@pytest.mark.parametrize("name", [name for name in RUNS if name.endswith("/qw")])
def test_qw_record_replays_to_the_same_tick(name):
    released = RUNS[name]
    (path,) = (HERE / "home/records" / name.removesuffix("/qw")).glob("best.qw-*.run")
    stored = load_run(path)
    again = on_course(released).replay(stored)
    assert (time_text(again.time), len(again.ticks)) == (released["time"], released["ticks"])
    for axis in "xyz":
        assert again.ticks[axis] == pytest.approx(stored.ticks[axis], abs=1e-6)


@pytest.mark.parametrize("name", RELEASED["demos"])
def test_demo_plays_to_its_end_without_a_warning(name, caplog):
    game = Playtest()
    game.command(f"playdemo {name}; demo_seek 99")
    place = [float(word) for word in game.command("viewpos").split()[1:4]]
    assert place == RELEASED["demos"][name]["end"]
    assert not caplog.records
