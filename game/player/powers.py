"""The four power-ups."""

from enum import Enum
from typing import NamedTuple

from engine.api import Item

POWER_SECONDS = 30.0
WARNING_SECONDS = 3
QUAD_FACTOR = 4.0


class Power(Enum):
    """A power-up that lasts a while."""

    QUAD = "quad"
    PROTECTION = "protection"
    INVISIBILITY = "invisibility"
    SUIT = "suit"


class PowerSigns(NamedTuple):
    """How a power shows."""

    item: int
    glows: bool
    warning: str
    warning_sound: str


SIGNS = {
    Power.QUAD: PowerSigns(Item.QUAD.value, True, "Your strength is fading", "items/damage2.wav"),
    Power.PROTECTION: PowerSigns(
        Item.INVULNERABILITY.value, True, "Your protection is fading", "items/protect2.wav"
    ),
    Power.INVISIBILITY: PowerSigns(
        Item.INVISIBILITY.value, False, "You are coming back into view", "items/inv2.wav"
    ),
    Power.SUIT: PowerSigns(Item.SUIT.value, False, "Your suit is low on air", "items/suit2.wav"),
}
