"""Which picture stands for each thing that the player holds. The mission packs move the bits."""

from collections.abc import Iterator

from engine.client.state import ClientState
from engine.formats.search_path import HIPNOTIC, ROGUE
from engine.protocol.codes import Item

Icon = tuple[str, int, int]  # a picture, and its place from the corner of the inventory row
_GLINT_SECONDS, _GLINT_FRAMES, _GLINTS_PER_SECOND = 1.0, 5, 10


def _row(first_bit: int, left: int, step: int, names: str) -> dict[int, Icon]:
    return {1 << first_bit + n: (name, left + step * n, 8) for n, name in enumerate(names.split())}


def _by_bit(first_bit: int, names: str) -> dict[int, str]:
    return {1 << bit: name for bit, name in enumerate(names.split(), first_bit)}


_WEAPONS = _row(0, 0, 24, "shotgun sshotgun nailgun snailgun rlaunch srlaunch lightng")
_HIPNOTIC_WEAPONS = _WEAPONS | _row(23, 176, 0, "laser") | _row(7, 200, 0, "mjolnir")
_GRENADES, _MINES = Item.GRENADE_LAUNCHER.value, 1 << 16  # they share a slot
_ROGUE_WEAPONS = _row(12, 48, 24, "r_lava r_superlava r_gren r_multirock r_plasma")
_POWERS = _row(17, 192, 16, "sb_key1 sb_key2 sb_invis sb_invuln sb_suit sb_quad")
_RUNES = _row(28, 288, 8, "sb_sigil1 sb_sigil2 sb_sigil3 sb_sigil4")
_LOW_KEYS = {Item.KEY1.value: ("sb_key1", 209, 27), Item.KEY2.value: ("sb_key2", 209, 36)}
_CARRIED = {
    "": _POWERS | _RUNES,
    HIPNOTIC: _POWERS | _LOW_KEYS | _row(24, 288, 16, "sb_wsuit sb_eshld") | _RUNES,
    ROGUE: _POWERS | _row(29, 288, 16, "r_shield1 r_agrav1"),
}
_AMMO, _ARMOURS = "sb_shells sb_nails sb_rocket sb_cells", "sb_armor1 sb_armor2 sb_armor3"
_QUAKES_AMMO, _QUAKES_ARMOURS = _by_bit(8, _AMMO), _by_bit(13, _ARMOURS)
_STRONGER_AMMO = "r_ammolava r_ammomulti r_ammoplasma"
_ROGUES_AMMO = _by_bit(7, _AMMO) | _by_bit(26, _STRONGER_AMMO)
_ROGUES_ARMOURS = _by_bit(23, _ARMOURS)


def armour_icon(world: ClientState) -> str:
    return _last_held(_ROGUES_ARMOURS if world.pack == ROGUE else _QUAKES_ARMOURS, world)


def ammo_icon(world: ClientState) -> str:
    return _last_held(_ROGUES_AMMO if world.pack == ROGUE else _QUAKES_AMMO, world)


def stock_icons(world: ClientState) -> list[str]:
    """For the counts of shells, nails, rockets and cells."""
    is_stronger = world.pack == ROGUE and world.data.weapon in _ROGUE_WEAPONS
    return (f"sb_shells {_STRONGER_AMMO}" if is_stronger else _AMMO).split()


def inventory_backing(world: ClientState) -> str:
    """It has the ammunition's symbols, of which Rogue's stronger weapons have their own."""
    if world.pack != ROGUE:
        return "ibar"
    return "r_invbar1" if world.data.weapon in _ROGUE_WEAPONS else "r_invbar2"


def glints(world: ClientState) -> dict[int, int]:
    """The frame, from 1, that the icon of each thing just picked up has come to."""
    return {
        item: int(age * _GLINTS_PER_SECOND) % _GLINT_FRAMES + 1
        for item, time in world.picked_up.items()
        if (age := world.time - time) < _GLINT_SECONDS
    }


def weapon_icons(world: ClientState) -> Iterator[Icon]:
    """A later one covers an earlier one in the same place."""
    items, in_hand, glinting = world.data.items, world.data.weapon, glints(world)
    weapons = _HIPNOTIC_WEAPONS if world.pack == HIPNOTIC else _WEAPONS
    if world.pack == HIPNOTIC and items & _MINES:
        weapons = weapons | _row(16, 96, 0, "prox_gren" if items & _GRENADES else "prox")
        weapons |= _row(4, 96, 0, "gren_prox")
        del weapons[_MINES if items & _GRENADES and in_hand == _GRENADES else _GRENADES]
    for item, (name, x, y) in weapons.items():
        if items & item:
            look = "inv2" if in_hand == item else "inv"
            if item in glinting:
                look = f"inva{glinting[item]}"
            yield f"{look}_{name}", x, y
    if world.pack == ROGUE and in_hand in _ROGUE_WEAPONS:
        yield _ROGUE_WEAPONS[in_hand]


def carried_icons(world: ClientState) -> list[Icon]:
    """Keys, powers and runes. Hipnotic's keys are down in the lower row."""
    return [icon for item, icon in _CARRIED[world.pack].items() if world.data.items & item]


def _last_held(pictures: dict[int, str], world: ClientState) -> str:
    return next((name for item, name in reversed(pictures.items()) if world.data.items & item), "")
