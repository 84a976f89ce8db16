"""Triggers that act on what is inside them."""

from engine.api import Entity, Solid, Vec3, entity, flag, key
from game.combat import can_be_hurt, damage
from game.player.player import Player
from game.triggers.trigger import Trigger
from game.weapons.projectiles import Grenade

# Maps count on Quake's limit along each axis, which not every physics profile has.
FASTEST_PUSH = 2000.0
WIND_SOUND = "ambience/windfly.wav"


@entity("trigger_push", brush=True)
class Wind(Trigger):
    """Blows players, monsters and grenades along its angle."""

    speed: float = key(1000.0, "a tenth of the speed that it gives")
    once: bool = flag(1, "is gone after one push")

    def spawn(self) -> None:
        super().spawn()
        self.level.precache(WIND_SOUND)

    def touch(self, other: Entity) -> None:
        if other.health <= 0 and not isinstance(other, Grenade):
            return
        push = self.direction * (self.speed * 10)
        other.velocity = Vec3(*(min(max(part, -FASTEST_PUSH), FASTEST_PUSH) for part in push))
        if isinstance(other, Player) and other.every(1.5, "wind"):
            other.sound(WIND_SOUND)
        if self.once:
            self.remove()


@entity("trigger_hurt", brush=True)
class Hurt(Trigger):
    """Hurts whatever is in it, once a second."""

    dmg: float = key(5.0, "damage each time")

    def touch(self, other: Entity) -> None:
        if can_be_hurt(other):
            self.solid = Solid.NOT
            self.think_in(1, self.rearm)
            damage(other, self.dmg, self)

    def rearm(self) -> None:
        self.solid = Solid.TRIGGER


@entity("trigger_monsterjump", brush=True)
class MonsterJump(Trigger):
    """Throws walking monsters along its angle."""

    speed: float = key(200.0, "the speed forwards")
    height: float = key(200.0, "the speed upwards")

    def touch(self, other: Entity) -> None:
        if other.is_monster and not (other.flies or other.swims):
            # Forwards even in the air, so that it clears the lip that it may have hit.
            rise = self.height if other.on_ground else other.velocity.z
            other.velocity, other.on_ground = (self.direction * self.speed).with_z(rise), False
