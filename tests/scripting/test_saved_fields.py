"""What scripts keep comes back from a save as it was, or the save is refused."""

import copy
import json
import random

import pytest

from engine.api import Entity, Playtest
from tests.fuzz.damage import damage_json
from tests.saves import save_path
from tests.scripting.mods import edit, write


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


@pytest.mark.slow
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


@pytest.mark.slow
def test_refusal_names_the_entity(game):
    saved = read()
    del saved["world"]["library"]["entities"][-1]["fields"]["animation"]
    assert "the fields of one monster_ogre have changed" in load(game, saved)


@pytest.mark.slow
def test_save_may_be_laid_out_anew_or_edited_without_its_checksums(game):
    saved = read()
    assert load(game, saved, indent=2, sort_keys=True) == ""
    saved["world"]["library"]["entities"][1]["fields"]["health"] = 77
    del saved["world"]["library"]["checksums"]
    assert (load(game, saved), game.player.health) == ("", 77)


@pytest.mark.slow
@pytest.mark.parametrize(("carried", "errors"), [("{1: (2,), 'a': 3}", 0), ("{'a': self}", 1)])
def test_whatever_is_carried_over_the_next_level_can_be_saved(tmp_path, carried, errors):
    text = f'@entity("player")\nclass Own(Player):\n    def carry_over(self): return {carried}'
    game = Playtest(game=write(tmp_path, a=text), strict=False)
    game.command("changelevel fs_room")
    assert game.command("save; load") == "Saved as quick"
    assert ["carry_over cannot be saved" in each for each in game.errors] == [True] * errors


@pytest.mark.slow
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


LAMP = """
class Mood(Enum):
    CALM = auto()
    ANGRY = auto()

@entity("lamp")
class Lamp(Entity):
    gravity, flickers = 0.5, 0
    def spawn(self):
        self.mood = Mood.ANGRY
        self.think_in(1, self.flicker)
    def flicker(self):
        self.flickers += 1
"""


@pytest.fixture
def lamp(tmp_path):
    """Saves a game with a lamp in it, and gives a function that edits the mod and loads that."""
    game = Playtest(game=write(tmp_path, a=LAMP))
    game.spawn("lamp", (0, 0, 99), watts=60)
    game.command("save slot")

    def after(*edits):
        for old, new in edits:
            edit(tmp_path / "a.py", old, new)
        game = Playtest(game=tmp_path)
        game.command("load slot")
        game.advance(1.1)
        return next((each for each in game.level.all(Entity) if each.classname == "lamp"), None)

    return after


@pytest.mark.slow
@pytest.mark.parametrize("is_outlined", [True, False])
def test_field_added_in_spawn_is_given_to_a_saved_entity(lamp, is_outlined):
    if not is_outlined:  # as version 1 wrote it
        saved = read()
        del saved["world"]["library"]["classes"], saved["world"]["library"]["enums"]
        save_path("slot").write_text(json.dumps(saved))
    edits = ("self.mood =", "self.step_size = 5; self.mood ="), ("+= 1", "+= self.step_size")
    assert lamp(*edits).flickers == 5


@pytest.mark.slow
def test_new_key_is_read_from_the_map_and_a_new_default_is_taken(lamp):
    loaded = lamp(("gravity, flickers = 0.5, 0", "gravity, flickers, watts = 2, 0, key(1, '')"))
    assert (loaded.watts, loaded.gravity) == (60, 2)


@pytest.mark.slow
def test_renamed_think_and_renumbered_enum_are_followed(lamp, caplog):
    loaded = lamp(("flicker)", "blink)"), ("flicker(", "blink("), ("CALM", "NEW = 9; CALM"))
    assert (loaded.flickers, loaded.mood.name) == (1, "ANGRY")
    assert not caplog.records


@pytest.mark.slow
def test_member_that_is_gone_does_not_become_another(lamp, caplog):
    loaded = lamp(("CALM = auto()\n    ANGRY", "NEW = auto()\n    CALM"))
    assert (loaded.flickers, hasattr(loaded, "mood")) == (1, False)
    assert "lamp has lost its mood" in caplog.text


@pytest.mark.slow
def test_entity_whose_class_is_gone_is_left_out(lamp, caplog):
    assert lamp(('"lamp"', '"torch"')) is None
    assert "lamp is gone from the game" in caplog.text
