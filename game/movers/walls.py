"""Brushes that stay where they are."""

from engine.api import Entity, Mask, MoveType, Solid, entity
from game.world import EVERY_RUNE, OfEpisodes, runes_of


@entity("func_wall", brush=True)
class Wall(Entity):
    """A solid wall that can be removed, or left out of some skills. Using it swaps its textures."""

    move_type = MoveType.PUSH
    solid = Solid.BRUSH

    def use(self, activator: Entity) -> None:
        self.frame = 1 - self.frame


@entity("func_illusionary", brush=True)
class Illusion(Entity):
    """Looks like a wall, but is not there."""

    def spawn(self) -> None:
        self.make_static()


@entity("func_ladder", brush=True)
class Ladder(Entity):
    """An unseen volume in which the player climbs."""

    filling = Mask.LADDER

    def spawn(self) -> None:
        self.hide()


@entity("func_episodegate", brush=True)
class EpisodeGate(Wall, OfEpisodes):
    """A wall that appears once the player has an episode's rune."""

    def spawn(self) -> None:
        if not runes_of(self.level) & self.episodes:
            self.remove()


@entity("func_bossgate", brush=True)
class BossGate(Wall):
    """A wall that is gone once the player has all four runes."""

    def spawn(self) -> None:
        if runes_of(self.level) == EVERY_RUNE:
            self.remove()
