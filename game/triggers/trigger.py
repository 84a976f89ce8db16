"""Triggers that fire their targets."""

from engine.api import Channel, Entity, Solid, entity, flag, key
from game.combat import Damageable, Shootable
from game.player.player import Player
from game.targets import Targeter

SOUNDS = {1: "misc/secret.wav", 2: "misc/talk.wav", 3: "misc/trigger1.wav"}


class Trigger(Damageable):
    """An unseen volume, which is touched by whatever moves inside it."""

    solid = Solid.TRIGGER

    def spawn(self) -> None:
        self.hide()


@entity("trigger_multiple", brush=True)
class Repeating(Trigger, Shootable):
    """Fires its targets when a player is in it, or when it is used."""

    wait: float = key(0.2, "seconds before it can fire again; -1 for never")
    health: float = key(0.0, "if set, it is solid, and is fired by this much damage")
    angle: float = key(0.0, "if set, the player has to face this way; 360 for east")
    sounds: int = key(0, "0 none, 1 secret, 2 beep, 3 large switch")
    no_touch: bool = flag(1, "is fired only by other entities")

    def spawn(self) -> None:
        super().spawn()
        self.level.precache(SOUNDS.get(self.sounds, ""))
        self.rearm()

    def rearm(self) -> None:
        self.mend()
        self.solid = Solid.BOX if self.health else Solid.NOT if self.no_touch else Solid.TRIGGER

    def touch(self, other: Entity) -> None:
        if not isinstance(other, Player) or self.full_health:
            return
        if not self.angle or other.angles.axes()[0].dot(self.direction) >= 0:
            self.use(other)

    def use(self, activator: Entity) -> None:
        if self.thinking:
            return
        self.takes_damage = False
        self.think_in(max(self.wait, 0), self.rearm if self.wait > 0 else self.remove)
        self.sound(SOUNDS.get(self.sounds, ""), Channel.VOICE)
        self.fire(activator)

    def fire(self, activator: Entity) -> None:
        self.fire_targets(activator, silent=self.sounds in SOUNDS)


@entity("trigger_once", brush=True)
class Once(Repeating):
    """Fires its targets the first time that a player is in it, or that it is used."""

    def spawn(self) -> None:
        super().spawn()
        self.wait = -1


@entity("trigger_secret", brush=True)
class Secret(Once):
    """Counts as one of the level's secrets."""

    message: str = key("You have found a secret", "text for the player who finds it")
    sounds: int = key(1, "1 secret, 2 beep")

    def spawn(self) -> None:
        super().spawn()
        self.level.totals.secrets += 1

    def use(self, activator: Entity) -> None:
        if isinstance(activator, Player):
            super().use(activator)

    def fire(self, activator: Entity) -> None:
        self.level.totals.found += 1
        super().fire(activator)


@entity("trigger_relay")
class Relay(Targeter):
    """Fires its targets when it is used: a place for a delay, a message or a killtarget."""

    def spawn(self) -> None:
        self.hide()  # some maps make theirs of brushes

    def use(self, activator: Entity) -> None:
        self.fire_targets(activator)


@entity("trigger_counter")
class Counter(Relay):
    """Fires its targets once it has been used a number of times."""

    count: int = key(2, "how many uses it takes")
    quiet: bool = flag(1, "does not tell the player how many are left")

    def use(self, activator: Entity) -> None:
        self.count -= 1
        if self.count >= 0 and isinstance(activator, Player) and not self.quiet:
            activator.centre_print(
                f"{self.count} more to go" if self.count else "That was the last"
            )
        if self.count == 0:
            self.fire_targets(activator)
            self.remove()


@entity("trigger_onlyregistered", brush=True)
class OnlyRegistered(Trigger):
    """In Quake, a gate for those who had paid. Here it always fires."""

    def touch(self, other: Entity) -> None:
        if isinstance(other, Player):
            self.message = ""
            self.fire_targets(other)
            self.remove()
