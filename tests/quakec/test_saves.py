"""Saved QuakeC games go on exactly, and a wrong one harms nothing."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine.server.snapshot import take_snapshot
from tests.quakec.workbench import QuakeCGame, compile_mod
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


@pytest.mark.slow
def test_fight_goes_on_exactly_in_a_new_process(mod):
    game = fight(mod, arena())
    game.run(400 / 72)
    script = ["+load", "middle", *(f"+{key}" for key in KEYS), "+wait", "400", "+save", "end"]
    command = [sys.executable, "-m", "tools", "sim", "--game", mod, "--seconds", "6", *script]
    subprocess.run(command, check=True, capture_output=True)
    assert json.loads(save_path("end").read_text())["world"] == snapshot(game)
    assert any("rocket hit" in line for line in game.said)


@pytest.mark.slow
def test_fight_goes_on_alike_in_a_progs_that_is_laid_out_anew(mod, program, tmp_path):
    fight(mod, arena())
    changed = shutil.copytree(mod, tmp_path / mod.name)
    sources = (changed / "progs.src").read_text().replace("defs.qc", "defs.qc\nnew.qc")
    (changed / "progs.src").write_text(sources)
    (changed / "new.qc").write_text('float tally; .vector home; void() greet = { dprint("hi"); };')
    subprocess.run([program("fteqcc"), "-O2"], cwd=changed, check=True, capture_output=True)
    assert (changed / "progs.dat").read_bytes() != (mod / "progs.dat").read_bytes()
    outcomes = []
    for game in (QuakeCGame(mod), QuakeCGame(changed)):
        game.command("load middle")
        game.run(3)
        outcomes.append((game.said, game.errors, game.world.entities["origin"].tolist()))
    assert outcomes[0] == outcomes[1]
    assert any("rocket hit" in line for line in game.said)


def test_think_whose_function_is_gone_is_dropped(program, tmp_path, caplog):
    source = """void() ring = {};
    void() test = { self = spawn(); self.think = ring; self.nextthink = 2; };"""
    game = QuakeCGame(compile_mod(program("fteqcc"), tmp_path, source))
    game.run(0.1)
    game.command("save")
    game = QuakeCGame(compile_mod(program("fteqcc"), tmp_path, "void() test = {};"))
    game.command("load")
    game.run(1)
    assert "no longer has ring" in caplog.text
    assert game.world.time > 2 and game.errors == []


def test_save_of_version_1_needs_its_own_progs_and_harms_nothing(home, tmp_path):
    (home / "saves").mkdir()
    shutil.copy(RELEASED / "middle.sav", home / "saves")
    changed = shutil.copytree(RELEASED, tmp_path / RELEASED.name)
    with (changed / "progs.dat").open("ab") as file:
        file.write(b"\0")
    game = QuakeCGame(changed)
    assert "progs.dat, has changed" in game.command("load middle")
    game.tick(20, forward=1)
    assert game.world.name == "fs_room" and game.origin.x > 30


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage",
    [
        {"globals": [[10**6], [1]]},
        {"globals": [[1], [2**40]]},
        {"entities": []},
        {"strings": "short"},
        {"strings": 5},
        {"heap": [["x"], [], []]},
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
