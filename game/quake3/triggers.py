"""Volumes that fire targets, hurt and teleport."""

from engine.api import Entity, Solid, Vec3, entity, flag, key
from game.combat import damage
from game.quake3.base import FRAME, Linked, pick_target, varied
from game.quake3.player import Effect, Runner
from game.triggers.teleport import SOUNDS

EXIT_HEIGHT, EXIT_SPEED, EXIT_KNOCKBACK = Vec3(0, 0, 1), 400.0, 0.16


class Volume(Linked):
    """An unseen trigger that has the shape of its brushes, and notices only the player."""

    solid = Solid.TRIGGER

    def spawn(self) -> None:
        self.hide()

    def touch(self, other: Entity) -> None:
        if isinstance(other, Runner) and other.health > 0 and other.overlaps(self):
            self.affect(other)

    def affect(self, player: Runner) -> None:
        """Called after each of the player's moves that ends inside it."""


@entity("trigger_multiple", game="quake3", brush=True)
class Multiple(Volume):
    """Fires its targets when the player is in it, or when it is used."""

    wait: float = key(0.0, "seconds before it can fire again, 0.5 unless given; -1: once a run")
    random: float = key(0.0, "seconds more or less, by chance")
    for_a_team: bool = flag(1 | 2, "only for the red or the blue team, so never")

    armed = True

    def spawn(self) -> None:
        super().spawn()
        self.default(wait=0.5)

    def affect(self, player: Runner) -> None:
        self.use(player)

    def use(self, activator: Entity) -> None:
        if self.armed and not self.for_a_team:
            self.armed = False
            if self.wait >= 0:
                self.think_in(varied(self.level, self.wait, self.random), self.reset)
            self.fire_targets(activator)

    def reset(self) -> None:
        self.armed = True
        self.cancel_think()


@entity("trigger_always", game="quake3")
class Always(Linked):
    """Fires its targets as the level begins."""

    def spawn(self) -> None:
        self.think_in(0.3, self.fire)

    def fire(self) -> None:
        self.fire_targets(self)


@entity("trigger_hurt", game="quake3", brush=True)
class Hurt(Volume):
    """Hurts the player ten times a second. Using it turns it off or on."""

    dmg: float = key(5.0, "damage each time")
    start_off: bool = flag(1, "is off until it is used")
    no_protection: bool = flag(8, "the battle suit does not help")
    slow: bool = flag(16, "hurts once a second")

    def spawn(self) -> None:
        super().spawn()
        if self.start_off:
            self.use(self)

    def use(self, activator: Entity) -> None:
        self.solid = Solid.NOT if self.solid == Solid.TRIGGER else Solid.TRIGGER

    def affect(self, player: Runner) -> None:
        if not self.thinking:
            self.think_in(1.0 if self.slow else 2 * FRAME, self.cancel_think)
            damage(player, self.dmg, self)


def teleport(player: Runner, destination: Entity | None) -> None:
    """Put the player at an entity, moving the way that it faces."""
    if destination is not None:
        player.arrive(destination.origin + EXIT_HEIGHT, destination.angles)
        player.velocity, player.on_ground = destination.angles.axes()[0] * EXIT_SPEED, False
        player.knock(EXIT_KNOCKBACK)
        player.sound(SOUNDS[0], volume=0.5)


@entity("target_teleporter", game="quake3")
class Teleporter(Effect):
    """Sends the player to its target."""

    def affect(self, player: Runner) -> None:
        teleport(player, pick_target(self))


@entity("trigger_teleport", game="quake3", brush=True)
class TeleportVolume(Volume):
    """Sends a player who enters it to its target."""

    for_spectators: bool = flag(1, "leaves players alone")

    def spawn(self) -> None:
        super().spawn()
        self.level.precache(SOUNDS[0])

    def affect(self, player: Runner) -> None:
        if not self.for_spectators:
            teleport(player, pick_target(self))
