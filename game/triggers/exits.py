"""Triggers that decide what comes after this level."""

from engine.api import Entity, Solid, entity, flag, key
from game.intermission import end_level
from game.player.player import OUR_HUB, Player
from game.triggers.trigger import Trigger


@entity("trigger_changelevel", brush=True)
class Exit(Trigger):
    """Ends the level when the player walks in, or when it is used."""

    map: str = key(OUR_HUB, "the name of the next map")
    story: str = key("", "text to show after the totals", name="_story")
    no_intermission: bool = flag(1, "goes straight there")

    def touch(self, other: Entity) -> None:
        if isinstance(other, Player):
            self.use(other)

    def use(self, activator: Entity) -> None:
        if self.solid == Solid.NOT or self.level.player.health <= 0:
            return
        self.solid = Solid.NOT
        self.fire_targets(activator)
        if self.no_intermission:
            self.level.change_level(self.map)
        else:
            end_level(self.level, self.map, self.story.replace("\\n", "\n"))


@entity("trigger_setskill", brush=True)
class SetSkill(Trigger):
    """Chooses the skill for the levels that follow."""

    skill: int = key(0, "0 easy, 1 normal, 2 hard, 3 nightmare", name="message")

    def touch(self, other: Entity) -> None:
        if isinstance(other, Player):
            self.level.set_next_skill(self.skill)
