"""Saves made by QuakeSpasm, and damaged ones."""

import math
import random
import shutil

import pytest

from engine.app.quake_saves import quake_saves
from engine.quakec.system import Field
from engine.values.entity_numbers import PLAYER
from tests.conftest import set_user_folder
from tests.formats.samples import lay_out, quake_save
from tests.formats.test_fuzz import damaged
from tests.quakec.peer import said_by_quakespasm
from tests.quakec.test_whole_game import census
from tests.quakec.workbench import QuakeCGame


@pytest.fixture
def own_mod(mod, tmp_path, monkeypatch):
    set_user_folder(monkeypatch, tmp_path)
    return shutil.copytree(mod, tmp_path / "small")


@pytest.mark.slow
def test_game_saved_by_quakespasm_goes_on_as_it_does_there(own_mod, shared, lq1, program):
    """It is saved between the two censuses, with trains, lifts and patrols under way."""
    program("quakespasm"), program("Xvfb", "xvfb")
    script, maps = [60, "save s0", 120], [lq1 / "maps" / "e0m2.bsp"]
    theirs = census(said_by_quakespasm(shared, own_mod, maps, [script], "scratch1 1", own_mod))
    game = QuakeCGame(own_mod, "fs_room", ("scratch1", "1"), basedir=lq1)
    game.command("clear; load s0")
    game.tick(140)
    ours = census(game.said)
    assert (game.world.name, game.errors) == ("e0m2", [])
    assert 2 * len(ours) == len(theirs) > 250
    for name, origin in theirs[len(ours) :]:
        assert min(math.dist(origin, it) for kind, it in ours if kind == name) < 0.2, (name, origin)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("place", "name", "head"),
    [
        ("small/S3.SAV", "s3", "5"),
        ("small/autosave/fs_flat.sav", "autosave/fs_flat", "5"),
        (".ironwail/small/quick.sav", "", "5"),
        ("Saved Games/Nightdive Studios/Quake/s3.sav", "s3.sav", "6\nsmall"),
    ],
)
def test_save_is_found_where_quake_keeps_it(own_mod, tmp_path, lq1, place, name, head):
    lay_out(tmp_path, {place: quake_save(head).replace(b"\n", b"\r\n")})
    game = QuakeCGame(own_mod, basedir=lq1)
    game.command(f"load {name}")
    assert (game.world.name, game.world.time, game.world.arrival.skill) == ("fs_flat", 61.5, 2)
    assert (game.world.totals.killed, game.world.totals.monsters) == (3, 9)
    assert game.edicts.other(PLAYER, Field.ENEMY) == 3
    assert game.world.entities["in_use"].nonzero()[0].tolist() == [0, 1, 3]
    game.run(0.1)
    assert game.origin[:2] == (100, 200)
    assert game.host.client.input.angles[:2] == (10, 90)
    game.command("save ours; load ours")
    assert (game.edicts.number(PLAYER, Field.HEALTH), game.errors) == (42, [])


def test_save_of_another_game_is_not_listed_and_one_of_ours_comes_first(own_mod):
    lay_out(own_mod, {"a.sav": quake_save("6\nrogue"), "b.sav": quake_save()})
    game = QuakeCGame(own_mod)
    assert [save.name for save in quake_saves(game.host.content.search_path)] == ["b"]
    game.command("save b; load b")
    assert game.world.name == "fs_room"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (quake_save()[:-40], "s0.sav: "),
        (quake_save().replace(b"fs_flat\n", b"gone\n"), "no such map"),
    ],
)
def test_bad_save_is_refused_and_the_game_goes_on(own_mod, data, cause):
    game = QuakeCGame(lay_out(own_mod, {"s0.sav": data}))
    world = game.world
    assert cause in game.command("load s0")
    assert game.world is world


@pytest.mark.slow
def test_damaged_saves_load_or_are_refused(own_mod):
    game, chance, times = QuakeCGame(own_mod), random.Random(1), set()
    for _ in range(150):
        game.command("map fs_room")
        lay_out(own_mod, {"s0.sav": damaged(quake_save(), chance)})
        game.command("load s0")
        times.add(game.world and game.world.time)
        game.tick(3)
    assert 61.5 in times and len(times) > 1
