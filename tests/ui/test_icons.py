"""The bits are those of the packs' own QuakeC."""

from types import SimpleNamespace

import pytest

from engine.protocol.client_data import ClientData
from engine.ui import icons


def holding(pack, weapon, *bits):
    data = ClientData(items=sum(1 << bit for bit in bits), weapon=1 << weapon)
    return SimpleNamespace(pack=pack, data=data, time=9.0, picked_up={})


def test_hipnotic_has_two_more_weapons_and_its_keys_are_lower():
    world = holding("hipnotic", 23, 7, 23, 17, 24)
    assert list(icons.weapon_icons(world)) == [("inv2_laser", 176, 8), ("inv_mjolnir", 200, 8)]
    assert icons.carried_icons(world) == [("sb_key1", 209, 27), ("sb_wsuit", 288, 8)]


@pytest.mark.parametrize(
    ("weapon", "bits", "picture"),
    [
        (0, [4], "inv_rlaunch"),
        (0, [16], "inv_prox"),
        (0, [4, 16], "inv_prox_gren"),
        (4, [4, 16], "inv2_gren_prox"),
        (16, [4, 16], "inv2_prox_gren"),
    ],
)
def test_hipnotics_mines_share_the_grenades_slot(weapon, bits, picture):
    assert list(icons.weapon_icons(holding("hipnotic", weapon, *bits))) == [(picture, 96, 8)]


def test_rogues_bits_are_not_taken_for_quakes():
    world = holding("rogue", 13, 3, 13, 24, 26, 29)
    assert list(icons.weapon_icons(world)) == [("inv_snailgun", 72, 8), ("r_superlava", 72, 8)]
    assert (icons.armour_icon(world), icons.ammo_icon(world)) == ("sb_armor2", "r_ammolava")
    assert icons.carried_icons(world) == [("r_shield1", 288, 8)]
    assert icons.inventory_backing(world) == "r_invbar1"
