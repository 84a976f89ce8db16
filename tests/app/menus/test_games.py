"""Choosing what to play: episodes, maps, courses, demos, base games and mods."""

import json
import shutil
import subprocess

import pytest

from engine.app.host import Options
from engine.app.play import with_chosen_base
from engine.formats.bsp_reader import read_bsp
from engine.formats.search_path import SearchPath
from engine.formats.worldspawn import map_title
from engine.practice.courses import courses_of
from engine.practice.runs import time_text
from tests.conftest import ROOT
from tests.formats.quake3.samples import ibsp
from tests.formats.samples import lay_out, zipped
from tests.practice.track import Game, track
from tests.stage import build
from tools.compiler.bsp_writer import write_bsp
from tools.writers import write_pak


def titled(title):
    return build(world={"message": title}).read_bytes()


@pytest.fixture
def quake(user_folder):
    """Installed by Steam, with a mod beside it."""
    folder = user_folder / ".steam" / "steam" / "steamapps" / "common" / "Quake"
    maps = {"maps/start.bsp": titled("Introduction"), "maps/dm9.bsp": titled("The Cold Keep")}
    (folder / "Id1").mkdir(parents=True)
    (folder / "Id1" / "PAK0.PAK").write_bytes(write_pak(maps))
    (folder / "tour" / "maps").mkdir(parents=True)
    (folder / "tour" / "maps" / "start.bsp").write_bytes(titled("The Tour"))
    (folder / "manual").mkdir()
    return folder


@pytest.mark.slow
def test_new_game_starts_the_base_game_or_the_mod_at_the_chosen_skill(launch, quake):
    player = launch(basedir=quake)
    player.choose("New game", "Skill", "Base game: Id1")
    assert (player.level, player.host.server.world.arrival.skill) == ("start", 2)
    assert not player.menu.pages
    player = launch(basedir=quake, game="tour")
    player.choose("New game")
    player.press("enter")
    assert player.host.client.world.title == "The Tour"


@pytest.mark.slow
def test_maps_are_searched_by_name_and_title(launch, quake):
    (quake / "Id1" / "maps").mkdir()
    (quake / "Id1" / "maps" / "broken.bsp").write_bytes(b"\x1d\0\0\0" + b"\xff" * 200)
    player = launch(basedir=quake)
    player.choose("Maps", "broken")
    assert "broken.bsp" in player.menu.complaint
    assert player.level == "fs_room"
    player.type("KEEP cold")
    assert player.table() == {"The base game's": (), "dm9": ("The Cold Keep",)}
    player.press("enter")
    assert player.level == "dm9"


@pytest.mark.slow
def test_maps_in_a_pk3_get_their_titles_without_colour_codes(launch, tmp_path):
    entities = '{"classname" "worldspawn" "message" "^1Red ^7Run"}'
    lay_out(tmp_path, {"q3/baseq3/a.pk3": zipped({"maps/df1.bsp": ibsp(entities=entities)})})
    player = launch(basedir=tmp_path / "q3")
    player.choose("Maps")
    player.frame()
    player.type("red run")
    assert player.table() == {"The base game's": (), "df1": ("Red Run",)}
    player.press("enter")
    assert player.host.client.world.title == "Red Run"


def test_title_is_plain_and_needs_only_the_start_of_the_entities(tmp_path):
    bsp = read_bsp(titled("x"), "x")
    bsp.entity_text = '{ "message" "\xc7old {1}\\nTwo" "classname" "worldspawn" } { damaged'
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "x.bsp").write_bytes(write_bsp(bsp))
    assert map_title(SearchPath(tmp_path).find("maps/x.bsp")) == "Gold {1} Two"


def test_map_file_is_opened_through_the_browser(player, user_folder):
    (user_folder / "Downloads" / "new maps").mkdir(parents=True)
    (user_folder / "Downloads" / "new maps" / "Tower.BSP").write_bytes(titled("Tower"))
    (user_folder / "Downloads" / "new maps" / "readme.txt").touch()
    player.choose("Maps", "Open a file...", "new maps")
    assert list(player.table()) == ["..", "Tower.BSP"]
    player.choose("Tower.BSP")
    assert player.level == "tower"


@pytest.mark.slow
def test_course_starts_in_the_chosen_profile_which_stays_out_of_the_game(player):
    player.choose("Practice")
    while player.table()["Physics"] != ("cpm",):
        player.press("rightarrow")
    assert player.table()["Zig-zag"][:2] == ("cpm", "-")
    player.choose("Zig-zag")
    assert player.host.practice.referee.course.title == "Zig-zag"
    player.console.run("restart")
    assert player.host.server.physics.profile.name == "cpm"
    player.console.run("map fs_room")
    assert player.host.server.physics.profile.name != "cpm"


@pytest.mark.slow
def test_course_shows_the_record_that_was_set_under_a_progs_dat(launch):
    mod = track(title="Straight").parent.parent
    shutil.copy(ROOT / "tests" / "released" / "quakec" / "progs.dat", mod)
    run = Game("track", game=str(mod)).walk()
    player = launch(game=str(mod))
    player.choose("Practice")
    assert player.table()["Straight"][:2] == ("nq", time_text(run.time))


@pytest.mark.slow
def test_list_of_courses_reads_a_map_again_only_when_it_has_changed(launch, monkeypatch):
    player = launch("track", game=str(track(title="Before").parent.parent))
    player.choose("Practice")
    read = []
    monkeypatch.setattr(
        "engine.practice.listing.courses_of",
        lambda level, *rest, **named: read.append(level.name) or courses_of(level, *rest, **named),
    )
    player.console.run("zone course mine; zone start; setpos 0 0 24; zone finish; menu_practice")
    assert "mine" in player.table()
    track(title="After")
    player.console.run("menu_practice")
    assert "After" in player.table()
    player.press("rightarrow")
    assert read == ["maps/track.bsp"] * 2


def test_demo_is_recorded_watched_and_left(player):
    player.choose("Demos", "Record from here")
    for _ in range(20):
        player.host.tick()
    player.choose("Demos", "Stop recording")
    player.choose(*player.host.client.demos.names())
    player.frame()
    assert player.host.client.demos.playing
    assert not player.menu.pages
    player.choose("Demos", "Stop watching")
    assert "New game" in player.table()


@pytest.mark.slow
def test_installed_quake_is_offered_once_and_remembered_but_basedir_wins(launch, quake, lq1):
    player = launch()
    player.choose("Use your Quake", "Use it from now on")
    player.follow_switch()
    assert "dm9" in player.host.content.level_names()
    assert launch("dm9").level == "dm9"
    assert with_chosen_base(Options(basedir=lq1)).basedir == lq1
    player.choose("Games and mods", "Foreshock alone")
    player = launch()
    player.press("escape")
    assert player.host.content.search_path.base_folder is None
    assert "Use your Quake" not in player.table()


def test_sim_ignores_the_chosen_base(player, quake, foreshock):
    player.choose("Use your Quake", "Use it from now on")
    assert "no such map" in foreshock("sim", "dm9").stderr


@pytest.mark.parametrize(
    "kept", ["{", "[]", json.dumps({"base": "/gone", "has_chosen": 1, "mods": []})]
)
def test_damaged_or_stale_choice_is_a_warning(home, kept, caplog):
    (home / "folders.json").write_text(kept)
    assert with_chosen_base(Options()).basedir is None
    assert len(caplog.records) == 1


def test_folder_that_holds_no_game_is_refused(player):
    player.choose("Games and mods", "Another folder...", "Use this folder")
    assert "holds no Quake game" in player.menu.complaint
    assert not player.frontend.is_over


@pytest.mark.slow
def test_mods_are_listed_and_switching_keeps_the_command_lines_settings(launch, quake, home):
    (home / "mods" / "mine").mkdir(parents=True)
    (home / "mods" / "mine" / "rules.py").touch()
    player = launch(basedir=quake, commands=(("fov", "100"), ("bind", "k", "god"), ("noclip",)))
    player.choose("Games and mods")
    table = player.table()
    places = [table[name][0] for name in ("tour", "mine", "grapple")]
    assert places == ["beside the game", "yours", "example"]
    assert not {"manual", "Id1"} & table.keys()
    player.choose("tour")
    player.follow_switch()
    assert player.host.content.search_path.mod_folder == quake / "tour"
    assert player.host.options.commands == (("fov", "100"), ("bind", "k", "god"))


def test_python_runs_only_after_a_yes_and_a_broken_mod_ends_nothing(player, home):
    (home / "mods" / "mine").mkdir(parents=True)
    script = f"open({str(home / 'ran')!r}, 'w').close()\nundefined\n"
    (home / "mods" / "mine" / "rules.py").write_text(script)
    player.choose("Games and mods", "mine", "Cancel", "mine")
    assert not (home / "ran").exists()
    player.choose("Run mine")
    assert (home / "ran").exists()
    assert "rules.py:2" in player.menu.complaint
    assert not player.frontend.is_over


def test_map_of_the_list_is_the_search_paths_whatever_the_working_folder_holds(
    player, tmp_path, monkeypatch
):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "fs_flat.bsp").write_bytes(titled("Impostor"))
    monkeypatch.chdir(tmp_path)
    player.choose("Maps", "fs_flat")
    assert player.level == "fs_flat"
    assert player.host.client.world.title != "Impostor"


@pytest.mark.slow
def test_map_that_cannot_be_drawn_leads_to_the_menu_and_the_game_goes_on(player, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("engine.map.quake.lightmaps.MAX_LUXELS", 1)
        assert player.frame().any()
    assert "fs_room.bsp: has too much light to draw" in player.page.text
    assert player.host.server.world is None
    player.choose("OK", "Continue")
    player.frame()
    assert (player.level, player.menu.pages) == ("fs_room", [])


def test_dropped_file_that_does_not_open_is_explained_over_the_menu(player, tmp_path):
    (tmp_path / "cut.bsp").write_bytes(b"\x1d\0\0\0")
    player.choose("Options")
    player.screen.on_drop([tmp_path / "notes.txt", tmp_path / "cut.bsp"])
    assert "cut.bsp" in player.page.text
    assert player.level == "fs_room"


@pytest.mark.slow
def test_source_compiles_while_frames_are_drawn_and_escape_stops_it(player, tmp_path, monkeypatch):
    (source := tmp_path / "broken.map").write_text('{ "classname" "worldspawn" { ( 0 0')
    started, start = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)) or started[-1]
    )
    player.screen.on_drop([source])
    assert (player.page.title, started[0].poll()) == ("Compiling", None)
    player.press("escape")
    assert started[0].poll() is not None

    player.screen.on_drop([source])
    player.frame()
    started[1].wait()
    player.frame()
    assert "broken.map" in player.page.text
    player.choose("OK", "Resume")
    assert player.level == "fs_room"
