"""The tarbaby."""

from engine.api import Burst, Channel, Entity, MoveType, Vec3, entity
from game.combat import radius_damage
from game.debris import Explosion
from game.monsters.actions import Noise
from game.monsters.animation import Animation, Attack, Death, Run, Stand, Walk
from game.monsters.leaper import Leaper
from game.monsters.monster import SMALL_BOX
from game.monsters.senses import is_alive

HIT_SOUND, LANDING_SOUND = "blob/hit1.wav", "blob/land1.wav"
CRAWL = [0] * 10 + [2] * 15
BLAST = 120.0


@entity("monster_tarbaby", box=SMALL_BOX)
class Tarbaby(Leaper):
    """Bounces about without rest once it is woken, and explodes when it dies."""

    model_name, sight_sounds = "progs/tarbaby.mdl", ("blob/sight1.wav",)
    needs = HIT_SOUND, LANDING_SOUND
    health = 80
    aims_first, reckless, missile_chances = False, (), (0.9, 0.2, 0.05)
    leap_speed, harmful_speed = 600, 400

    stand = Stand([0])
    walk = Walk(range(25), CRAWL)
    run = Run(range(25, 50), CRAWL)
    melee = missile = Attack(range(50, 55), at={4: "take_off"}, then="flight")
    flight = Animation([55, *[56, 57, 58, 59] * 4], then="missile")
    death = Death([60, 60], at={1: (Noise("blob/death1.wav"), "explode")}, falls_at=1)

    def hunt(self, distance: float) -> None:
        if distance:
            super().hunt(distance)
        else:  # the second in which it can be shot from close by
            self.face_enemy()

    def take_off(self) -> None:
        super().take_off()
        self.move_type = MoveType.BOUNCE
        self.velocity += Vec3(0, 0, self.level.random.uniform(0, 150))

    def strike(self, victim: Entity) -> None:
        if victim.classname != self.classname:
            self.sound(HIT_SOUND, Channel.WEAPON)
            super().strike(victim)

    def land(self) -> None:
        self.sound(LANDING_SOUND, Channel.BODY)
        if self.enemy is not None and is_alive(self.enemy):
            self.play_next("missile")
        else:
            self.move_type = MoveType.STEP
            super().land()

    def explode(self) -> None:
        radius_damage(self, BLAST)
        self.level.spawn(Explosion, self.origin, burst=Burst.TAR_EXPLOSION)
        self.remove()
