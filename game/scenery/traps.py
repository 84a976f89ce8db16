"""Parts of a level that do harm."""

from engine.api import Channel, Entity, MoveType, Solid, Vec3, entity, flag, key
from game.combat import Damageable, Damaged, damage, radius_damage
from game.debris import Explosion, spread
from game.weapons.projectiles import Laser, Nail, Projectile, SuperNail


@entity("trap_spikeshooter")
class Shooter(Entity):
    """Fires along its angle when it is used."""

    super_nails: bool = flag(1, "fires nails that do twice the damage")
    lasers: bool = flag(2, "fires lasers")

    laser_speed = 600.0

    def load(self) -> tuple[type[Nail], float, str]:
        """What it fires, how fast, and with what sound."""
        if self.lasers:
            return Laser, self.laser_speed, "enforcer/enfire.wav"
        return SuperNail if self.super_nails else Nail, 500, "weapons/spike2.wav"

    def spawn(self) -> None:
        kind, _, sound = self.load()
        self.level.precache(kind.model_name, *kind.needs, sound)

    def use(self, activator: Entity) -> None:
        kind, speed, sound = self.load()
        self.sound(sound, Channel.VOICE)
        kind.launch(self, self.origin, self.direction * speed)


@entity("trap_shooter")
class RepeatingShooter(Shooter):
    """Fires along its angle, again and again."""

    wait: float = key(1.0, "seconds between shots; -1 to fire only when used")
    nextthink: float = key(0.0, "seconds more before the first, to stagger a row of them")

    laser_speed = 500.0

    def spawn(self) -> None:
        super().spawn()
        if self.nextthink + self.wait > 0:
            self.think_in(self.nextthink + self.wait, self.repeat)

    def repeat(self) -> None:
        self.use(self)
        if self.wait > 0:
            self.think_in(self.wait, self.repeat)


@entity("lava_ball", placeable=False)
class LavaBall(Projectile):
    """Burns what it lands on."""

    move_type = MoveType.TOSS
    solid = Solid.TRIGGER
    model_name = "progs/lavaball.mdl"
    lifetime = 5.0

    def strike(self, other: Entity) -> None:
        damage(other, 20, self)
        self.remove()


@entity("misc_fireball")
class LavaSpout(Entity):
    """Throws up a ball of lava every few seconds."""

    speed: float = key(0.0, "the least speed upwards; chance adds up to 200")

    def spawn(self) -> None:
        self.level.precache(LavaBall.model_name)
        self.think_in(self.level.random.uniform(0, 5), self.spit)

    def spit(self) -> None:
        level = self.level
        rise = self.speed + level.random.uniform(0, 200)
        LavaBall.launch(self, self.origin, Vec3(50 * spread(level), 50 * spread(level), rise))
        self.think_in(level.random.uniform(3, 8), self.spit)


@entity("misc_explobox", box=((0, 0, 0), (32, 32, 64)))
class ExplosiveBox(Damageable):
    """Blows up when it is shot."""

    solid = Solid.BOX
    health, takes_damage, bursts_grenades = 20, True, True
    model_name, height = "maps/b_explob.bsp", 64
    blast = 160.0

    def spawn(self) -> None:
        self.set_model(self.model_name)
        self.set_size((0, 0, 0), (32, 32, self.height))
        self.origin += Vec3(0, 0, 2)
        self.drop_to_floor()

    def die(self, hit: Damaged) -> None:
        radius_damage(self, self.blast)
        self.level.spawn(Explosion, self.centre)
        self.fire_targets(hit.attacker)
        self.remove()


@entity("misc_explobox2", box=((0, 0, 0), (32, 32, 32)))
class SmallExplosiveBox(ExplosiveBox):
    """Blows up when it is shot, with the same force as the large one."""

    model_name, height = "maps/b_exbox2.bsp", 32
