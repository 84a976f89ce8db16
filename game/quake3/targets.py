"""Entities that do something when they are fired."""

import re

from engine.api import Entity, entity, flag, key
from game.quake3.base import FRAME, Linked, pick_target, varied
from game.quake3.items import Item
from game.quake3.player import FRESH_HEALTH, Effect, Runner

_COLOUR_CODE = re.compile(r"\^[^^]")


@entity("target_relay", game="quake3")
class Relay(Linked):
    """Fires its targets."""

    for_a_team: bool = flag(1 | 2, "only for the red or the blue team, so never")
    one: bool = flag(4, "fires one of them, by chance")

    def use(self, activator: Entity) -> None:
        if self.for_a_team:
            return
        if not self.one:
            self.fire_targets(activator)
        elif target := pick_target(self):
            self.level.guarded(target.use, activator)


@entity("target_delay", game="quake3")
class Delay(Linked):
    """Fires its targets a while after it was last used."""

    wait: float = key(1.0, "seconds, unless it has a delay")
    random: float = key(0.0, "seconds more or less, by chance")

    activator: Entity

    def use(self, activator: Entity) -> None:
        self.activator = activator
        self.think_in(varied(self.level, self.delay or self.wait, self.random), self.fire)

    def fire(self) -> None:
        self.fire_targets(self.activator)

    def reset(self) -> None:
        if self.thinking and isinstance(self.activator, Runner):
            self.cancel_think()


@entity("func_timer", game="quake3")
class Clock(Linked):
    """Fires its targets again and again. Using it stops or starts it."""

    wait: float = key(1.0, "seconds between firings")
    random: float = key(0.0, "seconds more or less, by chance; 1 unless given")
    start_on: bool = flag(1, "runs from the start")

    def spawn(self) -> None:
        self.default(random=1.0)
        self.activator: Entity = self
        if self.start_on:
            self.think_in(2 * FRAME, self.fire)

    def use(self, activator: Entity) -> None:
        self.activator = activator
        if self.thinking:
            self.cancel_think()
        else:
            self.fire()

    def fire(self) -> None:
        wait = varied(self.level, self.wait, min(self.random, self.wait))
        self.think_in(max(wait, FRAME), self.fire)
        self.fire_targets(self.activator)


@entity("target_print", "target_smallprint", game="quake3")
class Print(Linked):
    """Shows its message."""

    def use(self, activator: Entity) -> None:
        self.level.player.centre_print(_COLOUR_CODE.sub("", self.message).replace("\\n", "\n"))


@entity("target_kill", game="quake3")
class Kill(Effect):
    """Sends the player back to the start."""

    def affect(self, player: Runner) -> None:
        player.kill()


@entity("target_give", game="quake3")
class Give(Effect):
    """Gives the items that it targets."""

    def affect(self, player: Runner) -> None:
        for item in self.level.named(self.target):
            if isinstance(item, Item):
                item.hand_over(player)


@entity("target_remove_powerups", game="quake3")
class RemovePowers(Effect):
    """Ends the player's power-ups."""

    def affect(self, player: Runner) -> None:
        player.drop_powers()


@entity("target_init", game="quake3")
class Init(Effect):
    """Leaves the player with what they started with, and fires its targets."""

    keep_armour: bool = flag(1, "leaves their armour")
    keep_health: bool = flag(2, "leaves their health")
    keep_weapons: bool = flag(4, "leaves their weapons and ammunition")
    keep_powers: bool = flag(8, "leaves their power-ups")
    no_machine_gun: bool = flag(32, "takes the machine gun too")

    def affect(self, player: Runner) -> None:
        if not self.keep_armour:
            player.armour = 0
        if not self.keep_health:
            player.health = FRESH_HEALTH
        if not self.keep_weapons:
            player.drop_weapons(machine_gun=not self.no_machine_gun)
        if not self.keep_powers:
            player.drop_powers()
        self.fire_targets(player)


@entity("target_score", game="quake3")
class Score(Effect):
    """Adds to the player's score."""

    count: int = key(1, "points")

    def affect(self, player: Runner) -> None:
        player.score += self.count


@entity("target_fragsfilter", game="quake3")
class ScoreFilter(Effect):
    """Fires its targets if the player's score is high enough."""

    frags: int = key(1, "the least score")
    spends: bool = flag(1, "takes that much off the score")
    clears: bool = flag(8, "takes the whole score")
    exact: bool = flag(16, "a higher score will not do")

    def affect(self, player: Runner) -> None:
        if player.score == self.frags or (player.score > self.frags and not self.exact):
            player.score -= player.score if self.clears else self.frags * self.spends
            self.fire_targets(player)
