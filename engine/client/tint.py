"""The colour laid over the view: liquids, pain, pickups and power-ups."""

from collections.abc import Sequence

from engine.client.state import NEVER
from engine.console.variable import Variable
from engine.protocol.codes import Item
from engine.protocol.messages import Damage
from engine.values.contents import Contents

Shift = tuple[float, float, float, float]  # red, green, blue and strength, each 0 to 255

CLEAR: Shift = (0, 0, 0, 0)
KINDS = {"contents": "liquids", "damage": "pain", "bonus": "pickups", "powerup": "power-ups"}
_LIQUIDS: dict[int, Shift] = {
    Contents.WATER: (130, 80, 50, 128),
    Contents.SLIME: (0, 25, 5, 150),
    Contents.LAVA: (255, 80, 0, 150),
}
_POWER_UPS: dict[int, Shift] = {  # only the first that is held shows
    Item.QUAD.value: (0, 0, 255, 30),
    Item.SUIT.value: (0, 255, 0, 20),
    Item.INVISIBILITY.value: (100, 100, 100, 100),
    Item.INVULNERABILITY.value: (255, 255, 0, 30),
}
_MOSTLY_ARMOUR, _SOME_ARMOUR, _BLOOD = (200, 100, 100), (220, 50, 50), (255, 0, 0)
_PAIN_PER_POINT, _MOST_PAIN, _PAIN_FADE = 3, 150, 150  # the last is per second
_GOLD, _BONUS, _BONUS_FADE = (215, 186, 69), 50, 100
_LEAST_SEVERITY = 10


def severity(damage: Damage) -> float:
    """How hard a hit feels."""
    return max((damage.armour + damage.blood) / 2, _LEAST_SEVERITY)


class Tint:
    """Flashes fade on the server's clock."""

    def __init__(self, percentages: Sequence[Variable[float]]) -> None:
        self._percentages = percentages  # of each of KINDS
        self.in_air = CLEAR  # a game may colour the air
        self._pain_colour = _BLOOD
        self._pain_ends = self._bonus_ends = NEVER

    def hurt(self, damage: Damage, time: float) -> None:
        """Flash red, and paler the more the armour took."""
        pain = max(self._pain_ends - time, 0) * _PAIN_FADE + _PAIN_PER_POINT * severity(damage)
        self._pain_ends = time + min(pain, _MOST_PAIN) / _PAIN_FADE
        self._pain_colour = _SOME_ARMOUR if damage.armour else _BLOOD
        if damage.armour > damage.blood:
            self._pain_colour = _MOSTLY_ARMOUR

    def reward(self, time: float) -> None:
        """Flash gold."""
        self._bonus_ends = time + _BONUS / _BONUS_FADE

    def at(self, time: float, contents: int, items: int, flashes: float) -> Shift:
        """RGBA from 0 to 1. `flashes` scales pain and pickups."""
        layers = (
            _LIQUIDS.get(contents, self.in_air),
            (*self._pain_colour, (self._pain_ends - time) * _PAIN_FADE * flashes),
            (*_GOLD, (self._bonus_ends - time) * _BONUS_FADE * flashes),
            next((shift for item, shift in _POWER_UPS.items() if items & item), CLEAR),
        )
        red = green = blue = cover = 0.0
        for (r, g, b, strength), percentage in zip(layers, self._percentages, strict=True):
            if strength > 0 and (alpha := min(strength / 255, 1.0) * percentage.value / 100):
                cover += alpha * (1 - cover)
                share = alpha / cover
                red += (r / 255 - red) * share
                green += (g / 255 - green) * share
                blue += (b / 255 - blue) * share
        return red, green, blue, cover
