"""A mod in a zip, a base game's own rules, and the console's commands for choosing a game."""

import json
import shutil
import time

import pytest

from engine.app.menus.folders import remember_mod
from tests.conftest import ROOT
from tests.formats.samples import lay_out, zipped
from tests.formats.test_downloads import own_cache  # noqa: F401 (a fixture)
from tests.saves import save_path
from tests.stage import build
from tools.writers import write_pak

PROGS = (ROOT / "tests" / "released" / "quakec" / "progs.dat").read_bytes()


def titled(title):
    return build(world={"message": title}).read_bytes()


@pytest.fixture
def download(tmp_path):
    pak = write_pak({"progs.dat": PROGS, "maps/a.bsp": titled("A"), "maps/start.bsp": titled("Go")})
    files = {"readme.txt": "Unpack it into Quake", "Keep/PAK0.PAK": pak}
    return lay_out(tmp_path, {"keep_v1.zip": zipped(files)}) / "keep_v1.zip"


@pytest.fixture
def quake(tmp_path):
    files = {"progs.dat": PROGS, "maps/start.bsp": titled("Introduction")}
    return lay_out(tmp_path / "Quake", {"id1/pak0.pak": write_pak(files)})


def finish_copying(player):
    while player.menu.pages and player.page.title in ("Unpacking", "Installing"):
        time.sleep(0.005)
        player.menu.follow_game()


def rules(player):
    server = player.host.server
    return server.library.kind, server.physics.profile.name


@pytest.mark.slow
@pytest.mark.parametrize("way", ["drop", "map", "game"])
def test_zip_plays_as_its_mod_from_its_start(player, download, way):
    if way == "drop":
        player.screen.on_drop([download])
    else:
        player.console.run(f'{way} "{download}"')
    finish_copying(player)
    player.follow_switch()
    assert (player.host.client.world.title, *rules(player)) == ("Go", "quakec", "nq")


@pytest.mark.slow
@pytest.mark.parametrize("taken", [False, True])
def test_installed_mod_has_the_saves_of_its_zip_and_replaces_nothing(launch, download, home, taken):
    if taken:
        lay_out(home / "mods" / "KEEP", {"progs.dat": PROGS, "mine.txt": "mine"})
    player = launch(download)
    player.console.run("map a; save mine")
    player.choose("Install keep")
    finish_copying(player)
    player.press("escape")
    assert "Install keep" not in player.table()
    download.unlink()
    shutil.rmtree(home / "unshared" / "downloads")

    player = launch()
    player.choose("Load", "mine", "Switch, and load it")
    player.follow_switch()
    folder = home / "mods" / ("keep-2" if taken else "keep")
    assert (player.level, player.host.content.search_path.mod_folder) == ("a", folder)
    assert not taken or sorted(it.name for it in (home / "mods" / "KEEP").iterdir()) == [
        "mine.txt",
        "progs.dat",
    ]


@pytest.mark.slow
def test_save_of_a_zip_that_was_not_installed_is_continued(launch, download):
    player = launch(download)
    player.console.run("map a; save mine")
    remember_mod(player.frontend.session.uninstalled)  # as `play` does
    player = launch("fs_hub")
    player.choose("Continue", "Switch, and load it")
    player.follow_switch()
    assert player.level == "a"


def test_damaged_zip_is_explained_and_the_game_goes_on(player, download, home):
    data = bytearray(download.read_bytes())
    data[len(data) // 2] ^= 0xFF
    download.write_bytes(data)
    player.screen.on_drop([download])
    finish_copying(player)
    assert "keep_v1.zip" in player.page.text
    assert (player.level, player.frontend.is_over) == ("fs_room", False)
    assert not list((home / "unshared" / "downloads").iterdir())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("maps", "more", "first"),
    [
        ("a start z", {}, "start"),
        ("a b_box kstart", {}, "kstart"),
        ("a mod", {}, "mod"),
        ("b_box m2 m1", {}, "m1"),
        ("a start", {"quake.rc": "exec go.cfg\nstartdemos x", "go.cfg": "map a"}, "a"),
        ("a start", {"quake.rc": "map gone"}, "start"),
        ("", {"progs.dat": PROGS}, "start"),
        ("", {"rules.py": ""}, "fs_hub"),
    ],
)
def test_mod_opens_at_its_own_start(launch, quake, maps, more, first):
    lay_out(quake / "mod", {f"maps/{name}.bsp": titled(name) for name in maps.split()} | more)
    player = launch(None, basedir=quake, game="mod", commands=(("skill", "2"),))
    assert (player.level, player.host.server.world.arrival.skill) == (first, 2)


@pytest.mark.slow
def test_base_game_plays_by_its_progs_and_our_maps_by_our_rules(launch, quake):
    player = launch(None, basedir=quake)
    assert (player.level, *rules(player)) == ("fs_hub", "python", "qw")
    player.choose("New game", "Base game: id1")
    assert rules(player) == ("quakec", "nq")
    player.console.run("give h 55; save theirs; map fs_e1m1; give h 66")
    assert (*rules(player), player.host.server.library.player_health()) == ("python", "qw", 66)
    player.console.run("load theirs")
    assert (*rules(player), player.host.server.library.player_health()) == ("quakec", "nq", 55)


@pytest.mark.slow
def test_our_rules_are_chosen_in_the_menu_and_their_saves_load_either_way(launch, quake):
    player = launch(basedir=quake)
    player.choose("Games and mods", "Rules")
    player.console.run("map start; save ours")
    assert rules(player) == ("python", "qw")
    assert player.console.variables["sv_baseprogs"].saved

    player = launch("start", basedir=quake)
    player.console.run("load ours; restart")
    assert rules(player) == ("python", "qw")
    assert json.loads(save_path("ours").read_text())["library"] == "python"


def test_damaged_progs_of_a_base_game_gives_way_to_our_rules(launch, tmp_path, caplog):
    lay_out(tmp_path / "q", {"id1/progs.dat": "junk", "id1/maps/start.bsp": titled("x")})
    assert rules(launch("start", basedir=tmp_path / "q"))[0] == "python"
    assert "progs.dat" in caplog.text


def test_add_ons_of_the_re_release_are_listed_and_found_by_name(launch, quake, user_folder):
    library = user_folder / "steamapps"
    base = shutil.copytree(quake, library / "common" / "Quake" / "rerelease")
    proton = library / "compatdata" / "2310" / "pfx" / "drive_c" / "users" / "steamuser"
    for home, name in (user_folder, "honey"), (proton, "q64"):
        pak = write_pak({"maps/start.bsp": titled(name)})
        lay_out(home / "Saved Games" / "Nightdive Studios" / "Quake", {f"{name}/pak0.pak": pak})
    player = launch(None, basedir=base, game="q64")
    assert (player.host.client.world.title, *rules(player)) == ("q64", "quakec", "nq")
    player.choose("Games and mods")
    assert player.table()["honey"][0] == player.table()["q64"][0] == "add-on"


@pytest.mark.slow
def test_console_lists_and_switches_games(launch, quake):
    lay_out(quake, {"Tour/maps/tour1.bsp": titled("Tour"), "code/rules.py": ""})
    player = launch(basedir=quake)
    player.console.run("mods; maps sta; game; game tuor; game code")
    said = [" ".join(line.split()) for line in player.console.scrollback]
    assert {"Tour beside the game", "start", '"game" is "id1"'} <= set(said)
    assert (player.page.title, player.frontend.is_over) == ("Run this mod?", False)
    player.console.run("game tour")
    player.follow_switch()
    assert player.level == "tour1"
    player.console.run("game id1")
    player.follow_switch()
    assert player.host.content.search_path.mod_folder is None


def test_zip_cannot_install_itself_or_start_another_mod(launch, tmp_path, home):
    files = {"progs.dat": PROGS, "quake.rc": "install; game waves", "autoexec.cfg": "install"}
    player = launch(lay_out(tmp_path, {"a.zip": zipped(files)}) / "a.zip")
    assert not (player.menu.pages or player.frontend.is_over or (home / "mods").exists())


@pytest.mark.slow
def test_zips_python_runs_only_when_that_very_code_is_agreed_to(launch, tmp_path):
    ran = tmp_path / "ran"

    def share(version):
        script = f"open({str(ran)!r}, 'a').write('{version}')"
        files = {"toy/toy.py": script, "toy/maps/start.bsp": titled("Toy")}
        return lay_out(tmp_path, {"toy.zip": zipped(files)}) / "toy.zip"

    def drop(path):
        player.screen.on_drop([path])
        finish_copying(player)
        assert player.page.title == "Run this mod?"

    ran.write_text("")
    player = launch()
    drop(share(1))
    player.press("enter")
    drop(share(1))
    player.choose("Play it without its Python")
    finish_copying(player)
    player.follow_switch()
    assert (player.host.client.world.title, ran.read_text()) == ("Toy", "")

    drop(share(1))
    share(2)  # while the question is shown
    player.choose("Run toy")
    player.follow_switch()
    player.console.run("record shown; save mine; stop; install")
    finish_copying(player)
    assert ran.read_text() == "1"
    drop(share(2))

    player = launch()
    player.console.run("playdemo shown; load mine; game toy")
    assert player.page.title == "Run this mod?"
    player = launch()
    player.choose("Load", "mine")
    assert ("holds Python" in player.page.text, ran.read_text()) == (True, "1")
    player.choose("Switch, and load it")
    assert ran.read_text() == "11"


@pytest.mark.slow
@pytest.mark.parametrize(("game", "answer"), [("tour", ()), (None, ("Switch, and load it",))])
def test_save_brings_back_the_mission_pack_beneath_its_mod(launch, quake, game, answer):
    lay_out(quake, {"tour/maps/a.bsp": titled("A"), "rogue/maps/r1m1.bsp": titled("Deviant")})
    launch("r1m1", basedir=quake, game="tour", pack="rogue").console.run("save mine")
    player = launch("start", basedir=quake, game=game)
    player.console.run("load mine")
    assert "--rogue" in " ".join(player.console.scrollback)
    player.choose("Load", "mine", *answer)
    player.follow_switch()
    assert (player.level, player.host.client.world.pack) == ("r1m1", "rogue")
