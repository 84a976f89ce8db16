"""Unseen volumes. Unlike Quake's they have the shape of their brushes."""

from engine.api import ZERO, Entity, Solid, Vec3, entity, flag, key
from game.halflife.player import FEET_BELOW_ORIGIN, harm
from game.halflife.wiring import Switch, Wired
from game.pacing import Paced
from game.player.player import Player
from game.targets import first_named, tell

HURT_SECONDS = 0.5


class Volume(Wired, Paced):
    """Acts on a living player who is in it."""

    solid = Solid.TRIGGER
    no_clients: bool = flag(2, "ignores the player")

    def spawn(self) -> None:
        self.hide()

    def touch(self, other: Entity) -> None:
        is_heeded = other.health > 0 and not self.no_clients
        if is_heeded and isinstance(other, Player) and other.overlaps(self):
            self.affect(other)

    def affect(self, player: Player) -> None:
        """What it does to them, on every tick."""


class Field(Volume, Switch):
    """A volume that using turns off and on."""

    no_clients: bool = flag(8, "ignores the player")
    starts_off: bool = flag(2, "starts off")

    def spawn(self) -> None:
        super().spawn()
        self.switch(on=not self.starts_off)

    def signal(self, activator: Entity, caller: Entity, state: int) -> None:
        self.use(activator)


@entity("trigger_multiple", game="halflife", brush=True)
class Repeating(Volume):
    """Fires its targets when the player is in it."""

    wait: float = key(0.2, "seconds before it can fire again; -1 for never")

    def affect(self, player: Player) -> None:
        if self.is_unlocked and self.every(self.wait, "fire"):
            self.fire_targets(player)
            if self.message:
                tell(player, self.message, silent=True)
            if self.wait < 0:
                self.remove()


@entity("trigger_once", game="halflife", brush=True)
class Once(Repeating):
    """Fires its targets the first time that the player is in it."""

    def spawn(self) -> None:
        super().spawn()
        self.wait = -1


@entity("trigger_teleport", game="halflife", brush=True)
class Teleporter(Volume):
    """Stands the player at rest on its target, which may be any entity."""

    def affect(self, player: Player) -> None:
        if self.is_unlocked and (destination := first_named(self.level, self.target)):
            origin = destination.origin + Vec3(0, 0, FEET_BELOW_ORIGIN + 1)
            player.arrive(origin, destination.angles)
            player.velocity, player.on_ground = ZERO, False


@entity("trigger_push", game="halflife", brush=True)
class Wind(Field):
    """Carries the player along its angles, who keeps that speed on leaving."""

    speed: float = key(100.0, "units a second; upwards, what is added each second")
    once: bool = flag(1, "adds its speed to the player's, and is gone")

    def switch(self, *, on: bool) -> None:
        super().switch(on=on)
        self.conveyor_velocity = self.direction * (self.speed * (on and not self.once))

    def affect(self, player: Player) -> None:
        if self.once and self.is_on:
            player.velocity += self.direction * self.speed
            player.on_ground = player.on_ground and player.velocity.z <= 0
            self.remove()


@entity("trigger_hurt", game="halflife", brush=True)
class Hurt(Field):
    """Hurts the player twice a second, and fires its targets."""

    dmg: float = key(0.0, "damage in a second; below 0, it heals")
    fires_once: bool = flag(1, "fires its targets only the first time")

    def affect(self, player: Player) -> None:
        if self.is_on and self.every(HURT_SECONDS, "hurt"):
            harm(player, self.dmg * HURT_SECONDS, self)
            self.fire_targets(player)
            if self.fires_once:
                self.target = ""


@entity("trigger_gravity", game="halflife", brush=True)
class Gravity(Volume):
    """Changes the player's gravity, until another does."""

    factor: float = key(1.0, "the share of the level's gravity", name="gravity")

    def affect(self, player: Player) -> None:
        player.gravity = self.factor
