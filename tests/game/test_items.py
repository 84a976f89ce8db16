"""Things to pick up, against Quake's amounts."""

import pytest

from engine.api import Item, Playtest
from game import Ammo, Power, damage
from game.items.supplies import drop_backpack
from tests.stage import entity, first, stage


def take(game, classname, **keys):
    """Put an item at the player's feet; give whether it was taken."""
    item = game.spawn(classname, (0, 0, 24), **keys)
    game.advance(0.3)
    taken = item.removed
    item.remove()
    return taken


@pytest.mark.slow
@pytest.mark.parametrize(
    ("health", "flags", "after"),
    [(50, 0, 75), (90, 0, 100), (50, 1, 65), (90, 2, 190), (200, 2, 250)],
)
def test_health(health, flags, after):
    game = Playtest()
    game.player.health, game.player.drains_at = health, 99
    assert take(game, "item_health", spawnflags=flags)
    assert game.player.health == after


def test_health_is_left_for_later_when_unhurt():
    assert not take(Playtest(), "item_health")


def test_surplus_health_drains_after_five_seconds():
    game = Playtest()
    take(game, "item_health", spawnflags=2)
    game.advance(4.5)
    assert game.player.health == 200
    game.advance(10)
    assert game.player.health == 190


@pytest.mark.parametrize(
    ("classname", "armour", "health"),
    [("item_armor1", 85, 65), ("item_armor2", 120, 80), ("item_armorInv", 160, 90)],
)
def test_armour_takes_its_share_of_a_hit(classname, armour, health):
    game = Playtest()
    take(game, classname)
    damage(game.player, 50, game.level.world)
    assert (game.player.armour, game.player.health) == (armour, health)


def test_weaker_armour_is_left_until_the_stronger_is_worn():
    game = Playtest()
    take(game, "item_armor2")
    assert not take(game, "item_armor1")
    game.player.armour = 49
    assert take(game, "item_armor1")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("classname", "flags", "ammo", "amount"),
    [("item_shells", 0, Ammo.SHELLS, 20), ("item_shells", 1, Ammo.SHELLS, 40),
     ("item_spikes", 0, Ammo.NAILS, 25), ("item_spikes", 1, Ammo.NAILS, 50),
     ("item_rockets", 0, Ammo.ROCKETS, 5), ("item_cells", 1, Ammo.CELLS, 12),
     ("item_weapon", 1, Ammo.SHELLS, 20), ("item_weapon", 12, Ammo.NAILS, 40),
     ("weapon_supershotgun", 0, Ammo.SHELLS, 5), ("weapon_nailgun", 0, Ammo.NAILS, 30),
     ("weapon_supernailgun", 0, Ammo.NAILS, 30), ("weapon_grenadelauncher", 0, Ammo.ROCKETS, 5),
     ("weapon_rocketlauncher", 0, Ammo.ROCKETS, 5), ("weapon_lightning", 0, Ammo.CELLS, 15)],
)  # fmt: skip
def test_ammunition(classname, flags, ammo, amount):
    game = Playtest()
    had = game.player.ammo[ammo]
    assert take(game, classname, spawnflags=flags)
    assert game.player.ammo[ammo] - had == amount


def test_ammunition_stops_at_what_can_be_carried():
    game = Playtest()
    game.command("give shells 95")
    assert take(game, "item_shells")
    assert game.player.ammo[Ammo.SHELLS] == 100
    assert not take(game, "item_shells")


def test_new_weapon_goes_to_hand_and_fires_its_target():
    game = Playtest()
    doomed = game.spawn("info_notnull", (0, 0, 0), targetname="doomed")
    take(game, "weapon_nailgun", killtarget="doomed")
    assert game.player.status().weapon == Item.NAILGUN
    assert game.messages == ["You got the nailgun"]
    assert doomed.removed


def test_backpack_gives_what_was_dropped():
    game = Playtest()
    drop_backpack(game.player, Ammo.ROCKETS, 2)
    game.advance(0.1)
    assert game.player.ammo[Ammo.ROCKETS] == 2


@pytest.mark.slow
@pytest.mark.parametrize(("worldtype", "model"), [(0, "w_g_key"), (1, "m_g_key"), (2, "b_g_key")])
def test_key_follows_the_world_type(worldtype, model):
    game = stage(entity("item_key2", origin=(100, 0, 40)), world={"worldtype": worldtype})
    assert first(game, "item_key2").model == f"progs/{model}.mdl"
    game.hold("forward")
    game.advance(1)
    assert game.player.status().items & (Item.KEY1 | Item.KEY2) == Item.KEY2


def test_rune_shows_on_the_status_bar():
    game = Playtest()
    take(game, "item_sigil", spawnflags=4)
    assert game.player.status().items >> 28 == 4


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "bit"),
    [("super_damage", Item.QUAD), ("invulnerability", Item.INVULNERABILITY),
     ("invisibility", Item.INVISIBILITY), ("envirosuit", Item.SUIT)],
)  # fmt: skip
def test_power_up_lasts_thirty_seconds_and_warns_once(name, bit):
    game = Playtest()
    take(game, f"item_artifact_{name}")
    lasted = game.advance_until(lambda: not game.player.status().items & bit, within=31)
    assert lasted == pytest.approx(29.85, abs=0.05)
    assert len(game.messages) == 2


def test_protection_spares_health_but_not_armour():
    game = Playtest()
    take(game, "item_armor1")
    game.player.give_power(Power.PROTECTION)
    damage(game.player, 100, game.level.world)
    assert (game.player.health, game.player.armour) == (100, 70)


def test_item_in_the_air_drops_to_the_floor():
    game = stage(entity("item_armor1", origin=(300, 0, 200)))
    assert first(game, "item_armor1").origin.z == pytest.approx(0, abs=0.1)
