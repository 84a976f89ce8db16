"""The shalrath."""

from engine.api import Entity, Vec3, entity
from game.combat import damage, radius_damage
from game.debris import Explosion
from game.monsters.actions import Noise, Shot, mutter
from game.monsters.animation import Animation, Attack, Death, Run, Stand, Walk
from game.monsters.brain import NIGHTMARE
from game.monsters.monster import LARGE_BOX, Monster
from game.monsters.senses import is_alive
from game.monsters.zombie import Zombie
from game.weapons.projectiles import Projectile

CHEST = Vec3(0, 0, 10)


@entity("seeker", placeable=False)
class Seeker(Projectile):
    """A bomb that flies straight for most of the way, and then follows its owner's enemy."""

    model_name, angular_velocity = "progs/v_spike.mdl", Vec3(300, 300, 300)
    blast = 40.0
    quarry: Entity

    def spawn(self) -> None:
        super().spawn()
        if isinstance(self.owner, Monster) and self.owner.enemy is not None:
            self.quarry = self.owner.enemy
            self.think_in(max((self.quarry.origin - self.origin).length / 500, 0.1), self.steer)

    def steer(self) -> None:
        if not is_alive(self.quarry):
            self.remove()
            return
        speed = 350 if self.level.skill == NIGHTMARE else 250
        self.velocity = (self.quarry.origin + CHEST - self.origin).normalized() * speed
        self.think_in(0.2, self.steer)

    def strike(self, other: Entity) -> None:
        if isinstance(other, Zombie):  # or a quarrel between the two would never end
            damage(other, 110, self)
        radius_damage(self, self.blast)
        self.level.spawn(Explosion, self.origin)
        self.remove()


IDLE = mutter("shalrath/idle.wav")
CAST = Shot(Seeker, 400, "shalrath/attack2.wav", muzzle=CHEST, parallel=True)
GAIT, STRIDES = [*range(24, 35), 23], [6, 4, 0, 0, 0, 0, 5, 6, 5, 0, 4, 5]


@entity("monster_shalrath", box=LARGE_BOX)
class Shalrath(Monster):
    """Creeps along, and sends out bombs that follow their target."""

    model_name, head_model, box = "progs/shalrath.mdl", "progs/h_shal.mdl", LARGE_BOX
    sight_sounds = ("shalrath/sight.wav",)
    pain_sound, death_sound = "shalrath/pain.wav", "shalrath/death.wav"
    health, gib_health, composure = 400, -90, 3

    stand = Stand([23])
    walk = Walk(GAIT, STRIDES, at={0: IDLE})
    run = Run(GAIT, STRIDES, at={0: IDLE})
    missile = Attack(range(11), at={0: Noise("shalrath/attack.wav"), 8: CAST})
    flinch = Animation(range(11, 16))
    death = Death(range(16, 23), falls_at=0)
