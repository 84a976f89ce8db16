"""A mod's menus, keys, weapons and ammunition."""

import pytest

from engine.api import Playtest, Vec3
from tests.scripting.mods import write

MOD = """
class Fuel(Enum):
    OIL = auto()

@entity("held_torch")
class Torch(Weapon):
    title, impulse, ammo, most_ammo = "blow torch", 8, Fuel.OIL, 40
    second_cost, second_refire, stays_behind = 10, 0.25, ("heat",)
    def fire(self):
        now = self.level.time
        self.cooldown = now + 99
        self.shots = 1
    def second_fire(self): self.player.print("whoosh")

@entity("item_oil")
class Oil(AmmoBox):
    ammo, amount = Fuel.OIL, 30

@entity("clerk")
class Clerk(Targeter):
    by_hand = True
    def use(self, player): player.show_menu("Well?", [*"abcdefghij"], self.hear)
    def hear(self, place): self.level.player.print(f"chose {place}")

@on(Impulse)
def keep_the_axe_away(impulse):
    impulse.handled = impulse.number == 1

@on(UseKey)
def no_ducking(use):
    use.handled = use.player.god
"""


@pytest.fixture
def game(tmp_path):
    return Playtest(game=write(tmp_path, a=MOD))


def press(game, *keys):
    for key in keys:
        game.command(f"impulse {key}") if isinstance(key, int) else game.press(key)
        game.advance(0.05)


@pytest.mark.parametrize(
    ("keys", "heard"),
    [
        ((3,), ["chose 2"]),
        ((12, "attack"), ["chose 9"]),
        ((9, "use", 3), []),
        ((2, 2), ["chose 1"]),
    ],
)
def test_menu_takes_the_keys_and_outlasts_a_save(game, keys, heard):
    game.spawn("clerk", (40, 0, 46))
    press(game, "use")
    game.command("save a; restart; load a")
    game.reload()
    assert any(">1 a\n 2 b" in str(each) for each in game.hud.values())
    press(game, *keys)
    assert (game.messages, game.hud, len(game.player.weapons)) == (heard, {}, 2)
    assert "weapons/guncock.wav" not in game.sounds


def test_handled_keys_do_not_reach_the_game(game):
    game.spawn("clerk", (40, 0, 46))
    game.command("god")
    press(game, "use", 1)
    assert (game.hud, game.player.weapon.title) == ({}, "shotgun")


def test_second_fire_has_its_own_cost_and_pace(game):
    press(game, "attack2")
    assert "weapons/guncock.wav" not in game.sounds
    game.command("give blow torch; give oil 35")
    press(game, 8)
    game.hold("attack2")
    game.advance(0.3)
    assert game.messages == ["whoosh"] * 2
    game.advance(1)
    assert game.player.ammo[game.player.weapon.ammo] == 5


@pytest.mark.parametrize("cheat", ["impulse 9", "give all", "give 8", "give torch"])
def test_cheats_know_a_mods_weapon(game, cheat):
    game.command(cheat)
    game.tick()
    assert "blow torch" in [each.title for each in game.player.weapons]


def test_own_ammunition_and_fields_go_to_the_next_level(game):
    game.command("give torch")
    for _ in range(2):
        game.spawn("item_oil", (0, 0, 0))
        game.advance(0.3)
    (torch,) = game.all("held_torch")
    torch.marks, torch.last = {torch.ammo: Vec3(1, 2, 3)}, game.player
    torch.fire()
    torch.heat = torch.hot_until = 9
    game.command("changelevel fs_room; save a; load a; restart")
    (torch,) = game.all("held_torch")
    assert (game.player.ammo[torch.ammo], torch.marks[torch.ammo].z) == (40, 3)
    assert {"last", "heat", "hot_until", "cooldown", "shots"} & vars(torch).keys() == {"shots"}
    with pytest.raises(ValueError, match="no weapon fires 'oyl'"):
        game.player.give_ammo("oyl", 1)
