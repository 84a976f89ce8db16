"""The console's `give`."""

from engine.api import UserError, command
from game.player.inventory import BOTH_KEYS
from game.player.player import Player
from game.player.powers import Power
from game.weapons.weapon import Ammo, AmmoKind, Weapon, ammo_name

USAGE = (
    "give all | keys | 1-8 | a weapon's name | "
    "health, armour, shells, nails, rockets, cells or a mod's ammunition [AMOUNT] | "
    + " | ".join(power.value for power in Power)
)


@command("give", USAGE, cheat=True)
def give(player: Player, arguments: list[str]) -> None:
    what, amount, *_ = [*map(str.lower, arguments), "", ""]
    counted = _counted(player, what)
    if what in [power.value for power in Power]:
        player.give_power(Power(what))
    elif what == "all":
        player.give_everything()
    elif what == "keys":
        player.keys = BOTH_KEYS
    elif counted is not None and (not amount or (amount.isdecimal() and len(amount) < 5)):
        _set_count(player, counted, int(amount or 100))
    elif weapons := _weapons_called(player, " ".join(arguments).lower()):
        for kind in weapons:
            player.give_weapon(kind)
    else:
        raise UserError(f"usage: {USAGE}")


def _weapons_called(player: Player, name: str) -> list[type[Weapon]]:
    """By impulse, by title, or by the name of the weapon or its pickup."""
    level, bare = player.level, name.removeprefix("held_").removeprefix("weapon_")
    pickup = level.class_named(f"weapon_{bare}")
    named = level.class_named(name), level.class_named(f"held_{bare}"), getattr(pickup, "weapon", 0)
    kinds = level.classes(Weapon)
    return [it for it in kinds if it in named or name in (str(it.impulse), str(it.title).lower())]


def _counted(player: Player, word: str) -> AmmoKind | None:
    """Its first letters will do, as in Quake's `give h 200`."""
    kinds: dict[str, AmmoKind] = {"health": "health", "armour": "armour", "armor": "armour"}
    kinds |= {ammo_name(kind).lower(): kind for kind in (*Ammo, *player.ammo_limits())}
    if word in kinds or not word or _weapons_called(player, word):
        return kinds.get(word)
    return next((kind for name, kind in kinds.items() if name.startswith(word)), None)


def _set_count(player: Player, kind: AmmoKind, amount: int) -> None:
    if kind == "health":
        player.health = max(amount, 1) if player.health > 0 else player.health
    elif kind == "armour":
        player.armour = amount
        player.armour_share = 0.8 if amount > 150 else 0.6 if amount > 100 else 0.3
    else:
        player.ammo[kind] = amount
