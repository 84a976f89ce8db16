"""Saved games: they go on exactly, and nothing that goes wrong harms the game or the files."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

from engine.api import Playtest
from engine.server.saves import list_saves, save_path
from engine.server.snapshot import take_snapshot
from tests.stage import box, build, entity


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


def test_previous_save_is_kept():
    game = Playtest()
    for health in (10, 20):
        game.command(f"give health {health}; save slot")
    game.command("load slot-previous")
    assert game.player.health == 10
    assert {listing.name for listing in list_saves()} == {"slot", "slot-previous"}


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


def test_physics_of_the_save_come_back():
    game = Playtest(physics="vq3")
    game.command("sv_friction 2; save slot")
    other = Playtest()
    other.command("load slot")
    profile = other._host.server.physics.profile
    assert (profile.name, profile["sv_friction"]) == ("vq3", 2)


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


def test_save_of_another_mod_says_how_to_open_it(tmp_path):
    (tmp_path / "arena").mkdir()
    Playtest(game=tmp_path / "arena").command("save slot")
    assert "--game arena" in Playtest().command("load slot")


@pytest.mark.parametrize("name", ["../x", "/etc/x", "a\\b", ".hidden"])
def test_name_cannot_leave_the_saves_folder(name):
    assert "cannot name a save" in Playtest().command(f'save "{name}"')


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
