"""The ogre."""

from engine.api import Channel, entity
from game.monsters.actions import Blow, Noise, Reel, Shot, mutter
from game.monsters.animation import Animation, Attack, Death, Run, Stand, Walk
from game.monsters.monster import LARGE_BOX, Monster
from game.weapons.projectiles import Grenade
from game.weapons.weapon import Ammo


@entity("ogre_grenade", placeable=False)
class OgreGrenade(Grenade):
    """A third as strong as the player's."""

    blast = 40.0


IDLE, DRAG = mutter("ogre/ogidle.wav"), mutter("ogre/ogdrag.wav", chance=0.1)
REV = Noise("ogre/ogsawatk.wav", channel=Channel.WEAPON)
SAW, GOUGE = Blow(dice=3, each=4), Blow(dice=3, each=4, spray=200)
LOB = Shot(OgreGrenade, 600, "weapons/grenade.wav", lob=200)
STUMBLE = {1: -10, 2: -9, 3: -4}


@entity("monster_ogre", "monster_ogre_marksman", box=LARGE_BOX)
class Ogre(Monster):
    """Lobs grenades, saws at what comes close, and drops rockets."""

    model_name, head_model, box = "progs/ogre.mdl", "progs/h_ogre.mdl", LARGE_BOX
    gib_models = ("progs/gib3.mdl",) * 3
    sight_sounds = ("ogre/ogwake.wav",)
    pain_sound, death_sound = "ogre/ogpain1.wav", "ogre/ogdth.wav"
    health, gib_health = 200, -80
    aims_first, missile_chances, missile_pause = True, (1.0, 1.0, 1.0), (1.0, 3.0)
    reckless = ("melee",)
    drops = Ammo.ROCKETS, 2

    stand = Stand(range(9), at={4: IDLE})
    walk = Walk(
        range(9, 25), [3, 2, 2, 2, 2, 5, 3, 2, 3, 1, 2, 3, 3, 3, 3, 4], at={2: IDLE, 5: DRAG}
    )
    run = Run(range(25, 33), [9, 12, 8, 22, 16, 4, 13, 24], at={0: mutter("ogre/ogidle2.wav")})
    melee = (
        Attack(
            range(33, 47),
            [11, 1, 4, 13, 19, 10, 10, 10, 10, 10, 10, 3, 8, 9],
            at={0: REV, (4, 6, 7, 8, 10): SAW, (5, 9): GOUGE},
        ),
        Attack(
            range(47, 61),
            [6, 0, 0, 1, 4, 14, 14, 20, 23, 10, 12, 0, 4, 12],
            at={0: REV, (5, 6, 7, 8, 10): SAW, 9: GOUGE},
        ),
    )
    missile = Attack([61, 62, *range(62, 67)], at={3: LOB})
    flinch = (
        Animation(range(67, 72), weight=2),
        Animation(range(72, 75), weight=2),
        Animation(range(75, 81), weight=2),
        Animation(range(81, 97), STUMBLE, at={0: Reel(2)}),
        Animation(range(97, 112), STUMBLE, at={0: Reel(2)}),
    )
    death = Death(range(112, 126)), Death(range(126, 136), {1: 5, 3: 1, 4: 3, 5: 7, 6: 25})
