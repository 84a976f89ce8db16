"""The soldier."""

from engine.api import Channel, entity
from game.monsters.actions import Noise, Reel, mutter
from game.monsters.animation import Animation, Attack, Death, Run, Stand, Walk
from game.monsters.monster import SMALL_BOX, Monster
from game.weapons.shots import fire_pellets
from game.weapons.weapon import Ammo

IDLE = mutter("soldier/idle.wav")
GRUNT, GROAN = Noise("soldier/pain1.wav"), Noise("soldier/pain2.wav")
GUNSHOT = Noise("soldier/sattck1.wav", channel=Channel.WEAPON)
AIM_LAG = 0.2  # seconds; it shoots at where its enemy was, so that running is a defence


@entity("monster_army", box=SMALL_BOX)
class Soldier(Monster):
    """Fires a shotgun, and drops shells."""

    model_name, head_model = "progs/soldier.mdl", "progs/h_guard.mdl"
    sight_sounds, death_sound = ("soldier/sight1.wav",), "soldier/death1.wav"
    health, gib_health, composure = 30, -35, 1.1
    missile_chances, missile_pause = (0.9, 0.4, 0.05), (1.0, 2.0)
    fights_own_kind = True
    drops = Ammo.SHELLS, 5

    stand = Stand(range(8))
    walk = Walk(
        range(90, 114),
        [1, 1, 1, 1, 2, 3, 4, 4, 2, 2, 2, 1, 0, 1, 1, 1, 3, 3, 3, 3, 2, 1, 1, 1],
        at={0: IDLE},
    )
    run = Run(range(73, 81), [11, 15, 10, 10, 8, 15, 10, 8], at={0: IDLE})
    missile = Attack(range(81, 90), at={4: (GUNSHOT, "fire"), 6: "refire"})
    flinch = (
        Animation(range(40, 46), {5: -1}, at={0: (GRUNT, Reel(0.6))}),
        Animation(range(46, 60), {1: 13, 2: 9, 11: -2}, at={0: GROAN}, weight=2),
        Animation(
            range(60, 73), [0, -1, 0, 0, 1, 1, 0, -1, 4, 3, 6, 8, 0], at={0: GROAN}, weight=2
        ),
    )
    death = Death(range(8, 18)), Death(range(18, 29), {1: -5, 2: -4, 3: -13, 4: -3, 5: -4})

    def fire(self) -> None:
        if self.enemy is not None:
            aim = self.enemy.origin - self.enemy.velocity * AIM_LAG - self.origin
            self.flash_muzzle()
            fire_pellets(self, 4, aim, (0.1, 0.1))
