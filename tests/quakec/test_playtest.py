"""A modder's tools on a QuakeC game."""

import json

import pytest

from engine.api import Playtest
from tests.quakec.workbench import compile_mod


def test_playtest_spawns_finds_and_aims(mod):
    game = Playtest(game=mod)
    soldier = game.spawn("monster_army", (0, 300, 24), targetname="bob")
    assert game.all("monster_army") == [soldier]
    assert (soldier.targetname, soldier.removed) == ("bob", False)
    soldier.health, soldier.enemy = 500, game.player
    game.aim_at(soldier.centre)
    game.hold("attack")
    game.advance_until(lambda: soldier.health < 500, within=1)
    assert soldier.enemy.classname == "player"
    with pytest.raises(AttributeError, match="did you mean health"):
        soldier.helth = 1
    with pytest.raises(AssertionError, match="no entity class monster_bob"):
        game.spawn("monster_bob", (0, 0, 0))


@pytest.mark.parametrize(
    ("body", "verdict"),
    [("", "yes"), ("warp();", "only until"), ('if (checkextension("W")) warp();', "probably")],
)
def test_inspect_says_whether_it_will_run(fteqcc, foreshock, tmp_path, body, verdict):
    source = "void() warp = #777; float(string name) checkextension = #99;"
    compile_mod(fteqcc, tmp_path, f"{source} void() test = {{ {body} }};")
    facts = json.loads(foreshock("inspect", tmp_path / "progs.dat", "--json").stdout)
    assert facts["runs"].startswith(verdict)
    assert facts["lacks"] == ["builtin warp #777, in test (test.qc)"] * bool(body)
