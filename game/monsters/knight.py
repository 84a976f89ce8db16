"""The knight."""

from engine.api import Channel, Entity, entity
from game.monsters.actions import Blow, Noise, mutter
from game.monsters.animation import Animation, Attack, Death, Run, Stand, Walk
from game.monsters.monster import SMALL_BOX, Monster

IDLE = mutter("knight/idle.wav")
SWISH = Noise("knight/sword1.wav", "knight/sword2.wav", channel=Channel.WEAPON)
CUT = Blow(dice=3, each=3, reach=60)
STANDING_REACH = 80.0  # from further off, it swings as it runs


class Pass(Animation):
    """An attack that runs by the enemy's side."""

    motion = "run_past"


@entity("monster_knight", box=SMALL_BOX)
class Knight(Monster):
    """Has only a sword, but swings it at a run."""

    model_name, head_model = "progs/knight.mdl", "progs/h_knight.mdl"
    sight_sounds = ("knight/ksight.wav",)
    pain_sound, death_sound = "knight/khurt.wav", "knight/kdeath.wav"
    health = 75

    stand = Stand(range(9))
    walk = Walk(range(53, 67), [3, 2, 3, 4, 3, 3, 3, 4, 3, 3, 2, 3, 4, 3], at={0: IDLE})
    run = Run(range(9, 17), [16, 20, 13, 7, 16, 20, 14, 6], at={0: IDLE})
    melee = Attack(range(43, 53), [0, 7, 4, 0, 3, 4, 1, 3, 1, 5], at={0: SWISH, (5, 6, 7): CUT})
    running_cut = Pass(range(17, 28), [20] * 10 + [10], at={0: SWISH, range(4, 9): CUT})
    flinch = (
        Animation(range(28, 31), weight=85),
        Animation(range(31, 42), [0, 3, 0, 0, 2, 4, 2, 5, 5, 0, 0], weight=15),
    )
    death = Death(range(76, 86)), Death(range(86, 97))

    def choose_attack(self, enemy: Entity) -> str:
        attack = super().choose_attack(enemy)
        return "running_cut" if attack and self.distance_to(enemy) >= STANDING_REACH else attack

    def run_past(self, distance: float) -> None:
        self.face_enemy()
        if self.enemy is not None:
            self.step((self.enemy.origin - self.offset(0, 30, 0)).yaw, distance)
