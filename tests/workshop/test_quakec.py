"""The same commands and overlays, with a progs.dat as the game."""

import pytest

from tests.quakec.workbench import compile_mod
from tests.stage import stage
from tests.workshop.test_entity_commands import DOOR, TRIGGER


@pytest.fixture
def game(program, tmp_path):
    return stage(DOOR, TRIGGER, game=compile_mod(program("fteqcc"), tmp_path / "mod"))


@pytest.mark.slow
def test_entities_are_listed_shown_changed_and_used(game):
    assert "func_door (gate) at 308 0 64" in game.command("ent_list")
    game.command("ent_set . speed 50; ent_use gate")
    assert "  velocity '0 0 50'" in game.command("ent_show gate velocity")
    assert "a number" in game.command("ent_set gate speed fast")
    assert "did you mean speed" in game.command("ent_set gate sped 1")


@pytest.mark.slow
def test_entity_is_spawned_and_removed(game):
    number, classname = game.command("ent_spawn monster_army").split()
    assert classname == "monster_army"
    game.tick()
    assert f"removed {number} monster_army" == game.command("ent_remove")
    assert "monster_army" not in game.command("ent_list")


@pytest.mark.slow
def test_links_are_drawn_and_callbacks_timed(game):
    game.command("show_links 1; ent_profile")
    game.tick()
    assert game._host.client.world.lines[0]["end"].tolist() == [308, 0, 64]
    assert "player.pre_think" in game.command("ent_profile")
