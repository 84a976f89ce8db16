"""The demon."""

from engine.api import Entity, entity
from game.combat import Damaged
from game.monsters.actions import Blow, Noise, mutter
from game.monsters.animation import Animation, Attack, Death, Run, Stand, Walk
from game.monsters.leaper import Leaper
from game.monsters.monster import LARGE_BOX

IDLE = mutter("demon/idle1.wav")
SHORTEST_LEAP, SURE_LEAP, LONG_LEAP_CHANCE = 100, 200, 0.1


def claw(spray: float) -> Blow:
    return Blow(dice=1, each=5, least=10, sound="demon/dhit2.wav", spray=spray)


@entity("monster_demon1", box=LARGE_BOX)
class Demon(Leaper):
    """Leaps a long way, and claws."""

    model_name, head_model, box = "progs/demon.mdl", "progs/h_demon.mdl", LARGE_BOX
    gib_models = ("progs/gib1.mdl",) * 3
    sight_sounds = ("demon/sight2.wav",)
    pain_sound, death_sound = "demon/dpain1.wav", "demon/ddeath.wav"
    health, gib_health, toughness = 300, -80, 200
    leap_speed, leap_rise, leap_damage, harmful_speed = 600, 250, 40, 400

    stand = Stand(range(13))
    walk = Walk(range(13, 21), [8, 6, 6, 7, 4, 6, 10, 10], at={0: IDLE})
    run = Run(range(21, 27), [20, 15, 36] * 2, at={0: IDLE})
    melee = Attack(
        range(54, 69),
        [4, 0, 0, 1, 14, 1, 6, 8, 4, 2, 12, 5, 8, 4, 4],
        at={4: claw(200), 10: claw(-200)},
    )
    missile = Attack(range(27, 31), at={0: Noise("demon/djump.wav"), 3: "take_off"}, then="flight")
    flight = Animation([*range(31, 36), *[36] * 30], then="missile")
    landing = Animation([37, 38])
    flinch = Animation(range(39, 45))
    death = Death(range(45, 54), falls_at=5)

    def wants_to_shoot(self, enemy: Entity, distance: float) -> bool:
        leap = self.ground_distance(enemy)
        if leap > SURE_LEAP:
            return self.level.random.random() < LONG_LEAP_CHANCE
        return leap >= SHORTEST_LEAP

    def land(self) -> None:
        self.play_next("landing")

    def feels_pain(self) -> bool:
        return not self.leaping and super().feels_pain()

    def is_shaken_by(self, hit: Damaged) -> bool:
        self.keep_composure(self.composure)  # even if it shrugs this one off
        return super().is_shaken_by(hit)
