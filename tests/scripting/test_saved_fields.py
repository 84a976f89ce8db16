"""What scripts keep comes back from a save as it was, or the save is refused."""

import copy
import json
import random

import pytest

from engine.api import Playtest
from engine.server.saves import save_path
from tests.fuzz.damage import damage_json
from tests.scripting.mods import write


@pytest.fixture
def game():
    game = Playtest()
    game.command("changelevel fs_room; ent_spawn monster_ogre")
    game.advance(0.1)
    game.command("save slot")
    return game


def read():
    return json.loads(save_path("slot").read_text())


def load(game, saved, **layout):
    save_path("slot").write_text(json.dumps(saved, **layout))
    return game.command("load slot")


def test_any_damage_to_them_is_refused_and_the_game_goes_on(game):
    whole, level, chance = read(), game.level, random.Random(0)
    for _ in range(40):
        saved = copy.deepcopy(whole)
        parts = saved["world"]["library"]["entities"], saved["arrival"]["carried"]
        damage_json(parts[chance.random() < 0.2], chance)
        if saved != whole:
            assert "slot.sav: is damaged (" in load(game, saved)
    game.tick()
    assert game.level is level


def test_refusal_names_the_entity(game):
    saved = read()
    del saved["world"]["library"]["entities"][-1]["fields"]["animation"]
    assert "the fields of one monster_ogre have changed" in load(game, saved)


def test_save_may_be_laid_out_anew_or_edited_without_its_checksums(game):
    saved = read()
    assert load(game, saved, indent=2, sort_keys=True) == ""
    saved["world"]["library"]["entities"][1]["fields"]["health"] = 77
    del saved["world"]["library"]["checksums"]
    assert (load(game, saved), game.player.health) == ("", 77)


@pytest.mark.parametrize(("carried", "errors"), [("{1: (2,), 'a': 3}", 0), ("{'a': self}", 1)])
def test_whatever_is_carried_over_the_next_level_can_be_saved(tmp_path, carried, errors):
    text = f'@entity("player")\nclass Own(Player):\n    def carry_over(self): return {carried}'
    game = Playtest(game=write(tmp_path, a=text), strict=False)
    game.command("changelevel fs_room")
    assert game.command("save; load") == "Saved as quick"
    assert ["carry_over cannot be saved" in each for each in game.errors] == [True] * errors


@pytest.mark.parametrize("slip", ["self.think_in(0, self.go)", "self.go()"])
def test_entity_that_an_error_had_stopped_goes_on_once_its_script_is_mended(tmp_path, slip):
    text = f"""
    @entity("cart")
    class Cart(Entity):
        move_type, velocity, went = MoveType.NOCLIP, Vec3(100, 0, 0), False
        def spawn(self): {slip}
        def go(self): self.went = 1 / 0
    """
    game = Playtest(game=write(tmp_path, a=text), strict=False)
    game.spawn("cart", (0, 0, 99))
    game.advance(0.1)
    game.command("save")
    game = Playtest(game=write(tmp_path, a=text.replace("1 / 0", "True")))
    game.command("load")
    game.advance(0.1)
    assert [(cart.went, cart.velocity.x) for cart in game.all("cart")] == [(True, 100)]
