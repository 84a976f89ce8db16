"""Saving and loading without the console."""

import shutil

import pytest

from engine.api import Playtest
from tests.conftest import ROOT
from tests.formats.samples import lay_out, quake_save
from tests.saves import save_names
from tests.scripting.mods import write
from tests.stage import build


def health(player):
    return player.host.server.library.player_health()


@pytest.mark.slow
def test_named_save_is_loaded_and_what_it_replaced_is_kept(player):
    for amount in (40, 60):
        player.console.run(f"give health {amount}")
        player.choose("Save")
        player.type("../Before the: lift?")
        player.press("enter")
    player.choose("Load", "Before the lift-previous")
    assert health(player) == 40
    player.choose("Continue")
    assert health(player) == 60


@pytest.mark.slow
def test_longest_name_can_be_loaded_again_after_it_is_replaced(player):
    player.console.run(f"give health 7; save {'x' * 64}; give health 9; save {'x' * 64}")
    player.choose("Load", "x" * 64 + "-previous")
    assert health(player) == 7


@pytest.mark.slow
def test_quick_keys_save_and_load(player):
    player.console.run("give health 33")
    player.press("f6")
    player.console.run("map fs_flat")
    player.press("f9")
    assert (player.level, health(player)) == ("fs_room", 33)


@pytest.mark.slow
def test_save_is_deleted_only_after_a_yes(player):
    player.press("f6 f3 del escape")
    assert "quick" in save_names()
    player.press("del enter")
    assert "quick" not in [*save_names(), *player.table()]


@pytest.mark.slow
def test_each_level_has_an_autosave_of_its_arrival(launch):
    player = launch(build(name="first"))
    player.console.run("give health 70; changelevel fs_room; give health 5")
    player.console.run("restart; load auto-first; map fs_hub; map fs_flat; map fs_school")
    assert save_names() == ["auto-first", "auto-fs_room"]
    player.choose("Continue")
    assert (player.level, health(player)) == ("fs_room", 70)


@pytest.mark.slow
def test_only_the_window_autosaves(foreshock):
    assert foreshock("sim", "fs_room", "--seconds", 0.1).returncode == 0
    assert save_names() == []


@pytest.mark.slow
def test_autosave_that_cannot_be_written_is_a_warning(launch, home, caplog):
    (home / "saves").touch()
    assert launch().level == "fs_room"
    assert "no autosave" in caplog.text


@pytest.mark.slow
def test_dying_offers_this_levels_last_save(player):
    player.console.run("give health 55; save here; map fs_flat; save elsewhere; load here")
    player.frame()
    player.press("enter")
    world = player.host.server.world
    player.host.server.library.level.player.health = 0
    player.frame()
    assert player.host.server.world is world
    player.press("enter")
    assert (player.level, health(player)) == ("fs_room", 55)


@pytest.mark.slow
@pytest.mark.parametrize("installed", [True, False])
def test_save_of_another_mod_switches_only_by_say_so(player, home, tmp_path, installed):
    folder = (home / "mods" if installed else tmp_path) / "arena"
    (folder / "maps").mkdir(parents=True)
    Playtest(game=folder).command("give health 12; save theirs")
    player.choose(*(["Continue"] if installed else ["Load", "theirs"]))
    assert not player.frontend.is_over
    if installed:
        player.choose("Switch, and load it")
        player.follow_switch()
        assert health(player) == 12
    else:
        assert "needs the mod arena" in player.menu.complaint


@pytest.mark.slow
def test_save_whose_map_is_gone_says_so_in_the_menu(player):
    path = build()
    Playtest(path).command("save lost")
    path.unlink()
    player.choose("Load", "lost")
    assert "its map is missing" in player.menu.complaint
    assert player.level == "fs_room"


@pytest.mark.slow
def test_continue_passes_over_saves_that_cannot_be_loaded(player, home, tmp_path):
    player.console.run("give health 41; save good")
    gone, changed = build(name="gone"), build(name="changed")
    (tmp_path / "arena" / "maps").mkdir(parents=True)
    Playtest(gone).command("save gone")
    Playtest(changed).command("save changed")
    Playtest("gone", basedir=gone.parent.parent).command("save of another base game")
    Playtest(game=tmp_path / "arena").command("save of a mod that is not listed")
    gone.unlink()
    build(name="changed", start=(64, 0, 24))
    assert len(save_names()) == 6
    player.console.run("give health 5")
    player.choose("Continue")
    assert health(player) == 41


def look_at(player, *names):
    room = build()
    for name in names:
        player.host.open_map(str(shutil.copy(room, room.with_stem(name))))


@pytest.mark.slow
def test_oldest_autosaves_go_but_never_a_save_that_was_named(launch, monkeypatch):
    monkeypatch.setattr("engine.server.saves.automatic.MOST_IN_SERIES", 2)
    player = launch("fs_hub")
    player.console.run("save mine; save auto-mine; save auto-taken")
    look_at(player, "first", "first", "second", "second", "taken")
    assert set(save_names()) == {
        *("mine", "auto-mine", "auto-taken"),
        *("auto-second", "auto-second-previous", "auto-taken-2"),
    }


@pytest.mark.slow
def test_looking_at_maps_never_drops_the_newest_progress(player, monkeypatch):
    monkeypatch.setattr("engine.server.saves.automatic.MOST_IN_SERIES", 2)
    player.console.run("give health 70; changelevel fs_room")
    look_at(player, "a", "b", "c")
    assert "auto-a" not in save_names()
    player.console.run("load auto-fs_room")
    assert health(player) == 70
    player.console.run("map fs_room; map fs_room; map fs_room; load auto-fs_room-reached")
    assert health(player) == 70


@pytest.mark.slow
def test_maps_of_one_name_have_an_autosave_each(player, tmp_path):
    for x in (100, 200, 300):
        (tmp_path / str(x)).mkdir()
        path = shutil.copy(build(start=(x, 0, 24)), tmp_path / str(x) / "start.bsp")
        player.host.open_map(str(path))
    look_at(player, "замок", "люди")
    places = {}
    for name in (each for each in save_names() if each.startswith("auto-start")):
        player.console.run(f"load {name}")
        places[name] = player.host.client.origin.x
    assert (places["auto-start"], sorted(places.values())) == (300, [100, 200, 300])
    assert {"auto-замок", "auto-люди"} <= set(save_names())


@pytest.mark.slow
def test_save_of_another_base_game_and_a_renamed_mod_switches_by_say_so(player, home, tmp_path):
    (tmp_path / "maps").mkdir()
    shutil.copy(build(), tmp_path / "maps" / "start.bsp")
    mod = write(home / "mods" / "arena", arena="")
    Playtest("start", basedir=tmp_path, game=mod).command("give health 12; save theirs")
    mod.rename(mod.with_name("arena-2"))
    player.choose("Continue")
    assert not player.frontend.is_over
    player.choose("Switch, and load it")
    player.follow_switch()
    assert (player.level, health(player)) == ("start", 12)


@pytest.mark.slow
def test_quakec_mod_is_picked_autosaved_and_continued(player, home):
    (home / "mods" / "classic").mkdir(parents=True)
    shutil.copy(ROOT / "tests" / "released" / "quakec" / "progs.dat", home / "mods" / "classic")
    player.choose("Games and mods", "classic")
    player.follow_switch()
    player.choose("Maps", "fs_room")
    player.console.run("disconnect")
    player.choose("Continue")
    assert save_names().count("auto-fs_room") == 2
    assert (player.level, player.host.server.library.kind) == ("fs_room", "quakec")


@pytest.mark.slow
def test_quakes_own_save_is_in_the_load_menu(launch, tmp_path):
    progs = (ROOT / "tests" / "released" / "quakec" / "progs.dat").read_bytes()
    lay_out(tmp_path, {"id1/progs.dat": progs, "id1/s0.sav": quake_save()})
    player = launch(basedir=tmp_path)
    player.choose("Load")
    assert player.table()["s0"][0] == "The Flat kills: 3/ 9"
    player.choose("s0")
    assert (player.level, health(player)) == ("fs_flat", 42)
