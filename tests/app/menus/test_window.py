"""The real window under Xvfb, with no console. A letter selects the row that starts with it.

Menus act on each key as it comes, so keys need no pauses between them.
"""

import json
import shutil
import zipfile

import pytest

from engine.map.content import open_content
from engine.practice.courses import courses_of
from tests.compiler.blocks import entity, room
from tests.conftest import ROOT
from tests.desktop import FIRST_START, running_game
from tests.stage import build

LIGHT_WORK = "+host_maxfps", 20, "+r_scale", 4
PROBE = "+bind", "f8", "viewpos"  # only to see where the menus have led


@pytest.fixture
def launch(display, program, opengl):
    return lambda: running_game(display, program("xdotool"), *LIGHT_WORK, *PROBE)


def press(game, keys):
    game.xdotool("key", *keys.split())


def quick_save(game, home, key="F6"):
    """What is being played, as a save tells it."""
    press(game, key)
    game.await_line("Saved as quick")
    return json.loads(next((home / "saves").rglob("quick.sav")).read_text())


@pytest.mark.slow
def test_menus_alone_lead_through_a_game_a_save_a_bind_and_a_course(launch, home):
    with launch() as game:
        press(game, "Escape n Return s Right f Return")
        press(game, "Escape s Return m i n e Return")
        game.await_line("Saved as mine")
        press(game, "Escape q Return F12")
        game.await_line("wrote")  # so the page has been drawn, and can be clicked
        game.xdotool("mousemove", 300, 222, "mousemove", 320, 245, "click", 1)
        assert game.process.wait(60) == 0
    mine = json.loads((home / "saves" / "foreshock" / "mine.sav").read_text())
    assert (mine["map"]["name"], mine["arrival"]["skill"]) == ("maps/fs_e1m1.bsp", 2)

    with launch() as game:
        press(game, "Escape l Return m i n e Return")
        press(game, "Escape o Return k Return q Return k Escape Escape Escape")
        loaded = quick_save(game, home, "k")
        assert (loaded["map"], loaded["arrival"]) == (mine["map"], mine["arrival"])
        press(game, "Escape p Return z Return")
        assert quick_save(game, home, "k")["map"]["name"] == "maps/fs_school.bsp"
        press(game, "F8")
        place = [float(word) for word in game.await_line("viewpos").split()[1:3]]
        start = courses_of(open_content().level("fs_school"))["zigzag"].start.origin
        assert place == pytest.approx(start[:2], abs=1)
        game.until(lambda: 'bind k "save quick"' in (home / "config.cfg").read_text())


@pytest.mark.slow
def test_mod_is_switched_to_in_the_running_window(launch, home):
    with launch() as game:
        press(game, "Escape g Return w Return")
        game.until((home / "folders.json").exists)
        assert quick_save(game, home)["mod"] == "waves"


@pytest.mark.slow
def test_dropped_files_open(launch, home, tmp_path):
    folder = tmp_path / 'My "maps"; é'
    folder.mkdir()
    shutil.copy(build(), folder / "Loose.BSP")
    with zipfile.ZipFile(folder / "pack.zip", "w") as archive:
        archive.write(build(), "maps/zipped.bsp")
    walls = entity("worldspawn", room((-64, -64, 0), (64, 64, 128)))
    (folder / "source.map").write_text(walls + entity("info_player_start", origin=(0, 0, 24)))
    with launch() as game:
        game.drop(folder / "notes.txt")
        game.await_line("Drop one of these")
        for file, level in (
            ("Loose.BSP", "loose"),
            ("pack.zip", "zipped"),
            ("source.map", "source"),
        ):
            game.drop(folder / file)
            game.until((home / "saves" / "foreshock" / f"auto-{level}.sav").exists, FIRST_START)
        game.drop(ROOT / "tests" / "released" / "version1.dem")
        game.type_command("demo_seek 99; viewpos")
        assert game.await_line("viewpos").startswith("viewpos -71.6")


@pytest.mark.slow
def test_dropped_mod_plays_is_installed_and_has_its_save_after_a_restart(launch, home, tmp_path):
    path = tmp_path / "keep_v1.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("README.TXT", "Unpack it into Quake")
        archive.write(ROOT / "tests" / "released" / "quakec" / "progs.dat", "Keep/PROGS.DAT")
        archive.write(build(), "Keep/Maps/Start.bsp")
    with launch() as game:
        game.drop(path)
        game.await_line("To keep keep", FIRST_START)
        game.type_command("setpos 100 200 25; save mine")
        game.await_line("Saved as mine")
        press(game, "Escape i Return")
        game.await_line("Installed keep")
    path.unlink()
    with launch() as game:
        press(game, "Escape l Return m i n e Return Return")
        game.until(lambda: str(home / "mods") in (home / "folders.json").read_text(), FIRST_START)
        press(game, "F8")
        assert game.await_line("viewpos").split()[1:3] == ["100", "200"]
        saved = quick_save(game, home)
    assert (saved["library"], saved["map"]["name"]) == ("quakec", "maps/start.bsp")
    assert saved["game"]["mod"] == str(home / "mods" / "keep")


@pytest.mark.slow
def test_the_window_answers_while_the_consoles_map_compiles(launch, tmp_path):
    lamps = entity("light", origin=(0, 0, 99), delay=3, _deviance=64, _samples=256) * 200
    world = entity("worldspawn", room((-4096, -4096, 0), (4096, 4096, 256)))
    (tmp_path / "slow.map").write_text(world + lamps)  # minutes of work
    with launch() as game:
        game.type_command(f'echo began; map "{tmp_path / "slow.map"}"; echo after')
        game.await_line("began")
        press(game, "Escape")
        game.await_line("slow.map: the compile was cancelled")
        game.await_line("after")
    assert not (tmp_path / "slow.bsp").exists()
