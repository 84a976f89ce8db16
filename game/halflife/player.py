"""The player on a Half-Life map, and the places where they arrive."""

from typing import Any

from engine.api import Entity, Vec3, entity
from game.combat import damage
from game.player.player import Player
from game.scenery.markers import PlayerStart

FEET_BELOW_START, FEET_BELOW_ORIGIN = 36, 24


@entity("player", game="halflife", placeable=False)
class Climber(Player):
    """As on a KZ server, a fall does no harm."""

    fall_damage = 0

    def restart_run(self) -> None:
        self.gravity = 1.0

    def carry_over(self) -> dict[str, Any]:
        return {}


@entity("info_player_start", "info_player_deathmatch", "info_player_coop", game="halflife")
class Start(PlayerStart):
    """Where the middle of the player enters."""

    def spawn(self) -> None:
        self.origin -= Vec3(0, 0, FEET_BELOW_START - FEET_BELOW_ORIGIN)


@entity("info_teleport_destination", "info_target", "info_landmark", game="halflife")
class Destination(Entity):
    """Where a teleporter's travellers put their feet, and which way they face."""


def harm(victim: Entity, amount: float, source: Entity) -> None:
    """Damage that heals if it is negative, which is how KZ maps make their healers."""
    if amount > 0:
        damage(victim, amount, source.level.world)  # so it knocks nobody back
    elif amount and isinstance(victim, Player):
        victim.heal(-amount)
