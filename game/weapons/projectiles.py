"""Things that are thrown or fired. Monsters and traps use them too."""

from typing import ClassVar, Self

from engine.api import (
    Attenuation,
    Burst,
    Channel,
    Contents,
    Effect,
    Entity,
    MoveType,
    Solid,
    Vec3,
    entity,
)
from game.combat import Damageable, can_be_hurt, damage, radius_damage
from game.debris import Explosion, bleed


class Projectile(Entity):
    """Flies straight until it hits something, or its time is up."""

    move_type = MoveType.MISSILE
    solid = Solid.BOX
    model_name = ""
    needs: ClassVar[tuple[str, ...]] = ()
    """The sounds that it makes, for whatever fires it to load with the level."""
    lifetime = 6.0
    """In seconds."""

    @classmethod
    def launch(cls, owner: Entity, origin: Vec3, velocity: Vec3) -> Self:
        """Send one on its way. It passes through its owner, who gets the blame for it."""
        return owner.level.spawn(
            cls, origin, owner=owner, velocity=velocity, angles=velocity.to_angles()
        )

    def spawn(self) -> None:
        self.set_model(self.model_name)
        self.think_in(self.lifetime, self.expire)

    def touch(self, other: Entity) -> None:
        if self.level.contents_at(self.origin) == Contents.SKY:
            self.remove()
        else:
            self.strike(other)

    def strike(self, other: Entity) -> None:
        """Called when it hits anything but the sky."""
        self.remove()

    def expire(self) -> None:
        """Called when its `lifetime` is over."""
        self.remove()


@entity("nail", placeable=False)
class Nail(Projectile):
    """Draws blood, or sparks off a wall."""

    model_name = "progs/spike.mdl"
    damage = 9.0
    burst = Burst.SPIKE

    def strike(self, other: Entity) -> None:
        if can_be_hurt(other):
            bleed(self.level, self.origin, self.damage, self.velocity.normalized() * -40)
            damage(other, self.damage, self)
        else:
            self.level.effects.burst(self.burst, self.origin)
        self.remove()


@entity("super_nail", placeable=False)
class SuperNail(Nail):
    """Two nails' worth in one."""

    model_name = "progs/s_spike.mdl"
    damage = 18.0
    burst = Burst.SUPER_SPIKE


@entity("laser", placeable=False)
class Laser(Nail):
    """A glowing bolt."""

    move_type = MoveType.FLY
    effects = Effect.DIM_LIGHT
    model_name, needs = "progs/laser.mdl", ("enforcer/enfstop.wav",)
    lifetime = 5.0
    damage = 15.0
    burst = Burst.GUNSHOT

    def strike(self, other: Entity) -> None:
        self.sound("enforcer/enfstop.wav", Channel.WEAPON, attenuation=Attenuation.STATIC)
        super().strike(other)


@entity("rocket", placeable=False)
class Rocket(Projectile):
    """Hurts what it hits, and everything else with its blast."""

    model_name = "progs/missile.mdl"
    lifetime = 5.0
    damage = 100.0
    extra_damage = 20.0
    """Up to this much more, by chance."""
    blast = 120.0

    def strike(self, other: Entity) -> None:
        if isinstance(other, Damageable):
            amount = self.damage + self.level.random.random() * self.extra_damage
            damage(other, amount * other.blast_factor, self)
        radius_damage(self, self.blast, spare=other)
        self.level.spawn(Explosion, self.origin - self.velocity.normalized() * 8)
        self.remove()


@entity("grenade", placeable=False)
class Grenade(Projectile):
    """Bounces until it meets a creature, or its fuse burns down."""

    move_type = MoveType.BOUNCE
    angular_velocity = Vec3(300, 300, 300)
    model_name, needs = "progs/grenade.mdl", ("weapons/bounce.wav",)
    lifetime = 2.5
    blast = 120.0

    def touch(self, other: Entity) -> None:
        if isinstance(other, Damageable) and other.bursts_grenades and other.takes_damage:
            self.expire()
        else:
            self.sound("weapons/bounce.wav", Channel.WEAPON)

    def expire(self) -> None:
        radius_damage(self, self.blast)
        self.level.spawn(Explosion, self.origin)
        self.remove()
