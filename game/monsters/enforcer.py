"""The enforcer."""

from engine.api import entity
from game.monsters.actions import Noise, Reel, Shot, mutter
from game.monsters.animation import Animation, Attack, Death, Run, Stand, Walk
from game.monsters.monster import SMALL_BOX, Monster
from game.weapons.projectiles import Laser
from game.weapons.weapon import Ammo

IDLE = mutter("enforcer/idle1.wav")
GRUNT, GROAN = Noise("enforcer/pain1.wav"), Noise("enforcer/pain2.wav")
LASER = Shot(Laser, 600, "enforcer/enfire.wav", muzzle=(30, 8.5, 16), parallel=True)


@entity("monster_enforcer", box=SMALL_BOX)
class Enforcer(Monster):
    """Fires lasers in pairs, and drops cells."""

    model_name, head_model = "progs/enforcer.mdl", "progs/h_mega.mdl"
    sight_sounds = tuple(f"enforcer/sight{number}.wav" for number in range(1, 5))
    death_sound = "enforcer/death1.wav"
    health, gib_health = 80, -35
    drops = Ammo.CELLS, 5

    stand = Stand(range(7))
    walk = Walk(range(7, 23), [2, 4, 4, 3, 1, 2, 2, 1, 2, 4, 4, 1, 2, 3, 4, 2], at={0: IDLE})
    run = Run(range(23, 31), [18, 14, 7, 12, 14, 14, 7, 11], at={0: IDLE})
    missile = Attack([*range(31, 39), *range(35, 41)], at={(5, 9): LASER, 13: "refire"})
    flinch = (
        Animation(range(66, 70), at={0: GRUNT}, weight=2),
        Animation(range(70, 75), at={0: GRUNT}, weight=2),
        Animation(range(75, 83), at={0: GROAN}, weight=3),
        Animation(
            range(83, 102),
            {3: 2, 4: 1, 10: 1, 11: 1, 12: 1, 15: -1, 16: -1},
            at={0: (GROAN, Reel(2))},
            weight=3,
        ),
    )
    death = Death(range(41, 55), {3: 14, 4: 2, 8: 3, 9: 5, 10: 5, 11: 5}), Death(range(55, 66))
