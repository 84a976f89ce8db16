"""The console's `give`, which in Quake is the engine's and writes straight into the fields."""

from engine.protocol.codes import Item
from engine.quakec.edicts import Edicts
from engine.quakec.memory import truncated
from engine.quakec.system import Field
from engine.system.errors import UserError
from engine.values.entity_numbers import PLAYER

USAGE = "give all | keys | 1-8 | health, armour, shells, nails, rockets or cells [AMOUNT]"
_WEAPONS = {"1": Item.AXE, **{str(key): Item(1 << key - 2) for key in range(2, 9)}}
_COUNTED = ("health", "armour", "armor", "shells", "nails", "rockets", "cells")
_AMMUNITION = {
    "s": (Field.AMMO_SHELLS, 100),
    "n": (Field.AMMO_NAILS, 200),
    "r": (Field.AMMO_ROCKETS, 100),
    "c": (Field.AMMO_CELLS, 100),
}
# The armour for more points than this, and the share of damage that it takes.
_ARMOURS = ((150, Item.ARMOUR3, 0.8), (100, Item.ARMOUR2, 0.6), (-1, Item.ARMOUR1, 0.3))
_ANY_ARMOUR = Item.ARMOUR1 | Item.ARMOUR2 | Item.ARMOUR3


def give(edicts: Edicts, arguments: list[str]) -> None:
    what, amount, *_ = [*map(str.lower, arguments), "", ""]
    is_counted = bool(what) and any(name.startswith(what) for name in _COUNTED)
    if what == "all":
        _add_items(edicts, sum(_WEAPONS.values()) | Item.KEY1 | Item.KEY2)
        for field, most in _AMMUNITION.values():
            edicts.set_number(PLAYER, field, most)
    elif what == "keys":
        _add_items(edicts, Item.KEY1 | Item.KEY2)
    elif what in _WEAPONS:
        _add_items(edicts, _WEAPONS[what])
    elif is_counted and amount[:5] == amount and f"0{amount}".isdecimal():
        _set_count(edicts, what[0], int(amount or 100))
    else:
        raise UserError(f"usage: {USAGE}")


def _set_count(edicts: Edicts, letter: str, amount: int) -> None:
    if letter == "h":
        edicts.set_number(PLAYER, Field.HEALTH, amount)
    elif letter == "a":
        item, share = next((item, share) for least, item, share in _ARMOURS if amount > least)
        _add_items(edicts, item, without=_ANY_ARMOUR)
        edicts.set_number(PLAYER, Field.ARMORTYPE, share)
        edicts.set_number(PLAYER, Field.ARMORVALUE, amount)
    else:
        edicts.set_number(PLAYER, _AMMUNITION[letter][0], amount)


def _add_items(edicts: Edicts, items: int, without: int = 0) -> None:
    held = truncated(edicts.number(PLAYER, Field.ITEMS))
    edicts.set_number(PLAYER, Field.ITEMS, held & ~int(without) | int(items))
