"""The dog."""

from engine.api import Entity, entity
from game.monsters.actions import Blow, Noise, mutter
from game.monsters.animation import Animation, Attack, Death, Run, Stand, Walk
from game.monsters.leaper import Leaper

BOX = (-32, -32, -24), (32, 32, 40)
IDLE = mutter("dog/idle.wav")


@entity("monster_dog", box=BOX)
class Dog(Leaper):
    """Runs fast, leaps the last stretch, and bites."""

    model_name, head_model, box = "progs/dog.mdl", "progs/h_dog.mdl", BOX
    gib_models = ("progs/gib3.mdl",) * 3
    sight_sounds, pain_sound, death_sound = ("dog/dsight.wav",), "dog/dpain1.wav", "dog/ddeath.wav"
    health, gib_health, composure = 25, -35, 0

    stand = Stand(range(69, 78))
    walk = Walk(range(78, 86), 8, at={0: IDLE})
    run = Run(range(48, 60), [16, 32, 32, 20, 64, 32] * 2, at={0: IDLE})
    melee = Attack(range(8), 10, at={3: (Noise("dog/dattack1.wav"), Blow(dice=3, each=8))})
    missile = Attack([60, 61], at={1: "take_off"}, then="flight")
    flight = Animation([*range(62, 68), *[68] * 30], then="missile")
    flinch = (
        Animation(range(26, 32)),
        Animation(range(32, 48), {2: -4, 3: -12, 4: -12, 5: -2, 7: -4, 9: -10}),
    )
    death = Death(range(8, 17), falls_at=0), Death(range(17, 26), falls_at=0)

    def wants_to_shoot(self, enemy: Entity, distance: float) -> bool:
        return 80 <= self.ground_distance(enemy) <= 150
