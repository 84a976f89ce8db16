"""Teleporters."""

from engine.api import Burst, Entity, Level, Solid, Vec3, entity, flag
from game.combat import telefrag
from game.player.player import Player
from game.scenery.markers import TeleportDestination
from game.targets import first_named
from game.triggers.trigger import Trigger

SOUNDS = tuple(f"misc/r_tele{number}.wav" for number in range(1, 6))
EXIT_SPEED = 300.0
OPEN_SECONDS = 0.2  # after a named teleporter is used
REACH = Vec3(1, 1, 1)  # a trigger is touched from this far outside its box


def flash(level: Level, origin: Vec3) -> None:
    """The sparkle and sound of something coming or going."""
    level.effects.burst(Burst.TELEPORT, origin)
    level.effects.sound(level.random.choice(SOUNDS), origin)


def teleport(traveller: Entity, origin: Vec3, angles: Vec3) -> None:
    """Move something at once, killing whatever is in its place."""
    level, forward = traveller.level, angles.axes()[0]
    flash(level, traveller.origin)
    flash(level, origin + forward * 32)
    traveller.origin, traveller.angles, traveller.on_ground = origin, Vec3(0, angles.y, 0), False
    if isinstance(traveller, Player):
        traveller.arrive(origin, angles)
        traveller.velocity = forward * EXIT_SPEED
    telefrag(traveller)


@entity("trigger_teleport", brush=True)
class Teleporter(Trigger):
    """Sends living things to its target. With a name, it works only at the moment of its use."""

    player_only: bool = flag(1, "leaves monsters where they are")
    silent: bool = flag(2, "does not hum")

    open_until = 0.0

    def spawn(self) -> None:
        super().spawn()
        self.level.precache(*SOUNDS)
        if not self.silent:
            self.level.effects.ambient_sound("ambience/hum1.wav", self.centre, 0.5)

    def use(self, activator: Entity) -> None:
        self.open_until = self.level.time + OPEN_SECONDS
        self.think_in(0, self.take_occupants)

    def take_occupants(self) -> None:
        """A monster that waits in a cupboard does not move, so it would never touch this."""
        low, high = self.origin + self.mins - REACH, self.origin + self.maxs + REACH
        for other in self.level.in_box(low, high):
            self.touch(other)

    def touch(self, other: Entity) -> None:
        if self.targetname and self.level.time > self.open_until:
            return
        if other.solid != Solid.CREATURE or other.health <= 0:
            return
        if self.player_only and not isinstance(other, Player):
            return
        self.fire_targets(other)
        destination = first_named(self.level, self.target)
        if isinstance(destination, TeleportDestination):
            teleport(other, destination.origin, destination.angles)
        elif destination is not None:  # such as a train, whose angles spin
            teleport(other, destination.origin, Vec3(0, destination.direction.yaw, 0))
