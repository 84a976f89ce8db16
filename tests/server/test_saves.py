"""Saved games: they go on exactly, and nothing that goes wrong harms the game or the files."""

import json
import random
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from engine.api import Playtest
from engine.formats.bsp_reader import read_bsp
from engine.server.snapshot import take_snapshot
from tests.conftest import ROOT
from tests.saves import save_names, save_path
from tests.scripting.mods import write
from tests.stage import box, build, entity
from tools.compiler.bsp_writer import write_bsp


def arena():
    return build(
        entity("func_door", box((100, -64, 0), (116, 64, 128)), angle=-1, speed=40),
        entity("misc_fireball", origin=(-300, 0, 8)),
        entity("light_torch_small_walltorch", origin=(0, 300, 64)),
        *(entity("monster_ogre", origin=(600, y, 30), angle=180) for y in (-200, 200)),
        entity("monster_army", origin=(300, 300, 30), angle=225),
    )


FIGHT = "give all; give health 900; impulse 7; +forward; +attack; +left"


def snapshot(game):
    return json.loads(json.dumps(take_snapshot(game._host.server.world)))


@pytest.mark.slow
def test_fight_goes_on_exactly_in_a_new_process(tmp_path):
    game = Playtest(arena())
    game.command(FIGHT)
    game.advance(1.7)
    assert game.level.all(game.level.class_named("rocket"))
    assert game.level.all(game.level.class_named("func_door"))[0].velocity
    game.command("save middle")
    game.advance(400 * 0.013)
    script = "+load middle ++forward ++attack ++left +wait 400 +save end"
    command = [sys.executable, "-m", "tools", "sim", "--seconds", "6", *script.split()]
    subprocess.run(command, check=True, capture_output=True)
    assert json.loads(save_path("end").read_text())["world"] == snapshot(game)


@pytest.mark.slow
def test_previous_save_is_kept():
    game = Playtest()
    for health in (10, 20):
        game.command(f"give health {health}; save slot")
    game.command("load slot-previous")
    assert game.player.health == 10
    assert save_names() == ["slot", "slot-previous"]


@pytest.mark.slow
@pytest.mark.parametrize("step", range(4))
def test_kill_at_any_step_of_a_save_leaves_one_that_loads(monkeypatch, step):
    game = Playtest()
    game.command("give health 10; save slot; give health 20")
    steps = iter(range(4))

    def dying(real):
        def wrapper(*arguments):
            if next(steps) == step:
                raise KeyboardInterrupt
            return real(*arguments)

        return wrapper

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("os.fsync", dying(lambda _: None))
        patch.setattr(Path, "replace", dying(Path.replace))
        game.command("save slot")
    assert game.command("load slot") == ""
    assert game.player.health == 10


@pytest.mark.slow
def test_physics_of_the_save_come_back():
    game = Playtest(physics="vq3")
    game.command("sv_friction 2; save slot")
    other = Playtest()
    other.command("load slot")
    profile = other._host.server.physics.profile
    assert (profile.name, profile["sv_friction"]) == ("vq3", 2)


@pytest.mark.slow
@pytest.mark.parametrize("change", ["has changed", "is missing"])
def test_save_whose_map_is_not_the_same_says_so_and_harms_nothing(change):
    path = build()
    Playtest(path).command("save slot")
    if change == "is missing":
        path.unlink()
    else:
        build(brushes=box((100, 100, 0), (200, 200, 64)))
    game = Playtest()
    level = game.level
    assert change in game.command("load slot")
    game.advance(0.1)
    assert game.level is level


@pytest.mark.slow
def test_save_of_another_mod_says_how_to_open_it(tmp_path):
    (tmp_path / "arena").mkdir()
    Playtest(game=tmp_path / "arena").command("save slot")
    assert "--game arena" in Playtest().command("load slot")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["../x", "/etc/x", "a\\b", ".hidden"])
def test_name_cannot_leave_the_saves_folder(name):
    assert "cannot name a save" in Playtest().command(f'save "{name}"')


@pytest.mark.slow
def test_field_that_is_not_data_is_named():
    game = Playtest()
    game.player.callback = lambda: None
    assert "player.callback cannot be saved" in game.command("save slot")
    assert not save_path("slot").exists()


def spoil(node, chance):
    """Replace or drop one value somewhere in a tree of JSON."""
    while True:
        key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key] and chance.random() < 0.9):
            break
        node = node[key]
    if chance.random() < 0.2:
        del node[key]
    else:
        node[key] = chance.choice([None, -7, 1e300, 2**70, 40_000, "x", [], {}, float("nan"), True])


@pytest.mark.slow
def test_damaged_save_is_refused_or_plays():
    game = Playtest(arena(), strict=False)
    game.command(FIGHT)
    game.advance(1)
    game.command("save slot")
    whole, chance, refused = save_path("slot").read_text(), random.Random(1), 0
    for _ in range(120):
        saved = json.loads(whole)
        spoil(saved["world"] if chance.random() < 0.8 else saved, chance)
        save_path("slot").write_text(json.dumps(saved))
        refused += "slot.sav" in game.command("load slot")
        game.advance(0.05)
    assert 20 < refused < 120


def health_after(name, **game):
    game = Playtest(**game)
    assert "sav:" not in game.command(f"load {name}")
    return game.player.health


def quake_folder(path, start):
    """A Quake whose start.bsp has the player start there."""
    (path / "id1" / "maps").mkdir(parents=True)
    shutil.copy(build(start=start), path / "id1" / "maps" / "start.bsp")
    return path


@pytest.mark.slow
def test_each_game_has_its_own_saves(tmp_path):
    games = [{}, {"game": "starter"}]
    games += [{"game": write(tmp_path / each / "mod", a="")} for each in "ab"]
    games += [{"basedir": quake_folder(tmp_path / str(x), (x, 0, 24))} for x in (0, 64)]
    for health, game in enumerate(games, 1):
        Playtest(**game).command(f"give health {health}; save")
    assert [health_after("quick", **game) for game in games] == [1, 2, 3, 4, 5, 6]
    assert save_names() == ["quick"] * 6


@pytest.mark.slow
def test_save_of_another_base_game_says_how_to_open_it_until_that_has_moved(tmp_path):
    quake = quake_folder(tmp_path / "quake", (0, 0, 24))
    Playtest("start", basedir=quake).command("give health 9; save")
    assert f"--basedir {quake / 'id1'}" in Playtest().command("load")
    assert health_after("quick", basedir=quake.rename(tmp_path / "moved")) == 9


@pytest.mark.slow
def test_save_follows_its_renamed_mod_but_goes_to_no_other(tmp_path):
    mod, other = write(tmp_path / "arena", arena=""), write(tmp_path / "other", other="")
    Playtest(game=mod).command("give health 9; save")
    copy = shutil.copytree(mod, tmp_path / "copy")
    assert "belongs to another game" in Playtest(game=copy).command("load")
    assert health_after("quick", game=mod.rename(tmp_path / "arena-2")) == 9
    for game in (other, None):
        assert "belongs to another game" in Playtest(game=game).command("load")


@pytest.mark.slow
def test_save_of_version_1_follows_its_renamed_mod(home, tmp_path):
    shutil.copytree(ROOT / "tests/released/home/saves", home / "saves")
    mod = shutil.copytree(ROOT / "mods" / "grapple", tmp_path / "rope")
    assert "--game grapple" in Playtest(game=mod).command("load swing")  # which is still there
    save_path("swing").write_text(save_path("swing").read_text().replace('"grapple"', '"cord"'))
    game = Playtest(game=mod)
    assert game.command("load swing") == "swing was saved when the mod was called cord"
    assert game.all("grapple_hook")


@pytest.mark.slow
def test_save_of_version_1_is_never_written_over(home):
    shutil.copytree(ROOT / "tests/released/home/saves", home / "saves")
    released = (home / "saves" / "quick.sav").read_bytes()
    Playtest(game="starter").command("save; save; save")
    game = Playtest()
    game.command("load quick")
    assert game.level.name == "fs_e1m1"
    game.command("map fs_room; save; load quick-previous")
    assert game.level.name == "fs_e1m1"
    assert (home / "saves" / "quick.sav").read_bytes() == released


@pytest.mark.slow
def test_save_named_like_a_backup_stays():
    game = Playtest()
    for health, name in enumerate(["boss-previous", "boss", "boss", "boss"], 1):
        game.command(f"give health {health}; save {name}")
    assert [health_after(f"boss{end}") for end in ("-previous", "-previous2", "")] == [1, 3, 4]


@pytest.mark.slow
def test_save_from_a_later_version_is_kept():
    game = Playtest()
    game.command("save boss")
    later = save_path("boss").read_text().replace('"version":2', '"version":99')
    save_path("boss").write_text(later)
    game.command("save boss; save boss; save boss")
    assert save_path("boss-previous").read_text() == later


@pytest.mark.slow
def test_names_in_any_script_stay_apart():
    names, game = ["замок", "люди", "किला", "城"], Playtest()
    for health, name in enumerate(names, 1):
        game.command(f"give health {health}; save {name}")
    assert [health_after(name) for name in names] == [1, 2, 3, 4]


@pytest.mark.slow
def test_maps_in_any_script_stay_apart_in_one_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "pack.zip", "w") as pack:
        for name, x in (("замок", 64), ("завод", 128)):
            pack.write(build(start=(x, 0, 24)), f"maps/{name}.bsp")
    Playtest(tmp_path / "pack.zip").command("save first; changelevel замок; save second")
    game = Playtest()
    for save, name, x in (("first", "завод", 128), ("second", "замок", 64)):
        assert game.command(f"load {save}; viewpos").startswith(f"viewpos {x} ")
        assert game.level.name == name


@pytest.mark.slow
def test_save_of_version_1_opens_the_map_that_it_spelt_with_underscores(home, tmp_path):
    path = shutil.copy(ROOT / "tests/released/maps/fight.bsp", tmp_path / "бой.bsp")
    text = (ROOT / "tests/released/version1.sav").read_text().replace("fight.bsp", "___.bsp")
    saved = json.loads(text)
    saved["map"]["path"] = str(path)
    (home / "saves").mkdir()
    (home / "saves" / "kept.sav").write_text(json.dumps(saved))
    assert health_after("kept") == 852


@pytest.mark.slow
def test_two_processes_saving_under_one_name_leave_both_saves():
    command = [
        sys.executable,
        "-m",
        "tools",
        "sim",
        "fs_room",
        "--seconds",
        "0.1",
        "+give",
        "health",
    ]
    games = [
        subprocess.Popen([*command, each, "+save"], stdout=subprocess.DEVNULL) for each in "12"
    ]
    assert [game.wait() for game in games] == [0, 0]
    assert {health_after("quick"), health_after("quick-previous")} == {1, 2}


@pytest.mark.slow
def test_save_outlives_a_changed_texel():
    path = build()
    Playtest(path).command("give health 9; save")
    bsp = read_bsp(path.read_bytes(), "")
    bsp.textures[0].pixels[0, 0] ^= 1
    path.write_bytes(write_bsp(bsp))
    assert health_after("quick") == 9


@pytest.mark.slow
def test_save_of_version_1_outlives_a_relight_once_its_map_has_been_seen(home, tmp_path):
    (home / "saves").mkdir()
    shutil.copy(ROOT / "tests/released/version1.sav", home / "saves" / "kept.sav")
    path = shutil.copytree(ROOT / "tests/released/maps", tmp_path / "maps") / "fight.bsp"
    Playtest("fight", basedir=tmp_path)
    bsp = read_bsp(path.read_bytes(), "")
    bsp.light = bsp.light // 2
    bsp.entity_text += '{"classname" "light"}'
    path.write_bytes(write_bsp(bsp))
    assert health_after("kept", basedir=tmp_path) == 852


@pytest.mark.slow
@pytest.mark.parametrize("name", ["stage.bsp", "renamed.bsp"])
@pytest.mark.parametrize("way", ["is open", "was opened once", "is on the search path"])
def test_moved_map_is_found_by_its_identity(tmp_path, name, way):
    path = build(world={"message": "The Stage"})
    Playtest(path).command("give health 9; save")
    (tmp_path / "maps").mkdir()
    moved = path.rename(tmp_path / "maps" / name)
    game = Playtest(basedir=tmp_path) if way == "is on the search path" else Playtest(moved)
    game = Playtest() if way == "was opened once" else game
    assert game.command("load") == ""
    assert (game.level.name, game.player.health) == (moved.stem, 9)
    game.advance(0.1)
    assert game.command("restart") == ""


@pytest.mark.slow
def test_save_keeps_its_values_when_the_profile_changes_or_another_is_chosen(home):
    (home / "profiles").mkdir()
    (home / "profiles" / "mine.toml").write_text("sv_accelerate = 3")
    game = Playtest(physics="mine")
    game.level.gravity = 100
    game.command("save")
    (home / "profiles" / "mine.toml").write_text("sv_accelerate = 30")
    game = Playtest(physics="vq3")
    game.command("load")
    physics = game._host.server.physics
    assert (physics.profile.name, physics.profile["sv_accelerate"]) == ("mine", 3)
    game.command("physics mine")
    assert (physics.profile["sv_accelerate"], physics.profile["sv_gravity"]) == (30, 100)


@pytest.mark.slow
def test_save_loads_without_fields_that_are_newer_than_it():
    game = Playtest()
    game.command("give health 9; save")
    saved = json.loads(save_path("quick").read_text())
    world = saved["world"]
    del world["totals"]["found"], world["entities"]["alpha"], world["player"]["slide_time"]
    del saved["arrival"]["seed"], saved["physics"]["values"]["sv_friction"]
    save_path("quick").write_text(json.dumps(saved))
    assert health_after("quick") == 9
