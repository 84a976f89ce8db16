"""The fish."""

from engine.api import entity
from game.monsters.actions import Blow, Noise
from game.monsters.animation import Animation, Attack, Death, Run, Stand, Walk
from game.monsters.monster import Monster

BOX = (-16, -16, -24), (16, 16, 24)
BITE = Blow(dice=2, each=3, reach=60, sound="fish/bite.wav")


@entity("monster_fish", box=BOX)
class Fish(Monster):
    """Nibbles at swimmers, and never leaves the water."""

    model_name, death_sound, box = "progs/fish.mdl", "fish/death.wav", BOX
    health, composure = 25, 0
    swims, yaw_speed, eye_height = True, 10, 10

    stand = Stand(range(39, 57))
    walk = Walk(range(39, 57), 8)
    run = Run(range(39, 57, 2), 12, at={0: Noise("fish/idle.wav", chance=0.5)})
    melee = Attack(range(18), [10, 10, 0, 10, 10, 10] * 3, at={(2, 8, 14): BITE})
    flinch = Animation(range(57, 66), [0] + [-6] * 8)
    death = Death(range(18, 39), falls_at=20)
