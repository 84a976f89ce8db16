"""The console's `give`."""

from engine.api import UserError, command
from game.player.inventory import BOTH_KEYS
from game.player.player import Player
from game.player.powers import Power
from game.weapons.arsenal import ARSENAL
from game.weapons.weapon import Ammo

USAGE = (
    "give all | keys | 1-8 | health, armour, shells, nails, rockets or cells [AMOUNT] | "
    + " | ".join(power.value for power in Power)
)
# Quake knows each by its first letter.
COUNTED = {name[0]: name for name in ("health", "armour", *(kind.value for kind in Ammo))}


@command("give", USAGE, cheat=True)
def give(player: Player, arguments: list[str]) -> None:
    what, amount, *_ = [*map(str.lower, arguments), "", ""]
    if what in [power.value for power in Power]:
        player.give_power(Power(what))
    elif what == "all":
        player.give_everything()
    elif what == "keys":
        player.keys = BOTH_KEYS
    elif what in [str(kind.impulse) for kind in ARSENAL]:
        player.give_weapon(ARSENAL[int(what) - 1])
    elif _is_counted(what) and (not amount or (amount.isdecimal() and len(amount) < 5)):
        _set_count(player, COUNTED[what[0]], int(amount or 100))
    else:
        raise UserError(f"usage: {USAGE}")


def _is_counted(word: str) -> bool:
    """Its first letters will do, as in Quake's `give h 200`."""
    return bool(word) and any(name.startswith(word) for name in ("armor", *COUNTED.values()))


def _set_count(player: Player, name: str, amount: int) -> None:
    if name == "health":
        player.health = max(amount, 1) if player.health > 0 else player.health
    elif name == "armour":
        player.armour = amount
        player.armour_share = 0.8 if amount > 150 else 0.6 if amount > 100 else 0.3
    else:
        player.ammo[Ammo(name)] = amount
