"""Saved QuakeC games go on exactly, and a wrong one harms nothing."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine.server.snapshot import take_snapshot
from tests.quakec.workbench import QuakeCGame
from tests.saves import save_path
from tests.stage import box, build, entity

RELEASED = Path(__file__).parents[1] / "released" / "quakec"
KEYS = ("+forward", "+attack", "+left")


def arena():
    return build(
        entity("func_door", box((20, -64, 0), (36, 64, 128)), angle=-1, speed=40),
        *(entity("monster_army", origin=(-600, y, 30)) for y in (-400, 0, 400)),
        name="arena",
    )


def fight(mod, path):
    """A game that has been saved as `middle`, with rockets flying and the door moving."""
    game = QuakeCGame(mod, path, ("temp1", "3"))
    game.command(";".join(["give health 900", *KEYS]))
    game.run(1.7)
    assert game.all("rocket") and game.world.store.rows[game.all("func_door")[0]].velocity[2]
    assert game.command("save middle") == "Saved as middle"
    return game


def snapshot(game):
    return json.loads(json.dumps(take_snapshot(game.world)))


def test_fight_goes_on_exactly_in_a_new_process(mod):
    game = fight(mod, arena())
    game.run(400 / 72)
    script = ["+load", "middle", *(f"+{key}" for key in KEYS), "+wait", "400", "+save", "end"]
    command = [sys.executable, "-m", "tools", "sim", "--game", mod, "--seconds", "6", *script]
    subprocess.run(command, check=True, capture_output=True)
    assert json.loads(save_path("end").read_text())["world"] == snapshot(game)
    assert any("rocket hit" in line for line in game.said)


def test_save_of_another_progs_says_so_and_harms_nothing(mod, tmp_path):
    fight(mod, arena())
    changed = shutil.copytree(mod, tmp_path / mod.name)
    with (changed / "progs.dat").open("ab") as file:
        file.write(b"\0")
    game = QuakeCGame(changed)
    assert "progs.dat, has changed" in game.command("load middle")
    game.tick(20, forward=1)
    assert game.world.name == "fs_room" and game.origin.x > 30


@pytest.mark.parametrize(
    "damage",
    [
        {"globals": [[10**6], [1]]},
        {"globals": [[1], [2**40]]},
        {"entities": []},
        {"strings": "short"},
        {"strings": 5},
        {"parms": [1]},
        {"variables": {"temp1": "x"}},
    ],
)
def test_damaged_save_is_refused(mod, damage):
    game = QuakeCGame(mod)
    game.command("save slot")
    saved = json.loads(save_path("slot").read_text())
    saved["world"]["library"] |= damage
    save_path("slot").write_text(json.dumps(saved))
    running = game.world
    assert "is damaged" in game.command("load slot")
    assert game.host.server.library.level.world is game.world is running


def test_save_of_the_first_release_still_loads(home):
    """The folder holds the mod as it was then: its sources, its progs.dat and its map."""
    (home / "saves").mkdir()
    shutil.copy(RELEASED / "middle.sav", home / "saves" / "old.sav")
    game = QuakeCGame(RELEASED)
    assert game.command("load old") == "> left player"
    assert (game.world.name, game.view.data.ammo, len(game.all("monster_army"))) == ("arena", 7, 3)
    game.run(3)
    assert "door at ' 0.0 0.0 120.0'" in game.said and game.errors == []
