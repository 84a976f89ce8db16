"""A monster whose table names the animations of a glTF model."""

from engine.api import entity
from game import Animation, Attack, Blow, Death, Monster, Noise, Run, Stand, Walk


@entity("monster_scuttler")
class Scuttler(Monster):
    """A boiler on legs, with shears."""

    model_name, health = "progs/scuttler.glb", 60
    stand, walk, run = Stand("idle"), Walk("walk", 3), Run("run", 12)
    melee = Attack("attack", 4, at={2: Noise("knight/sword1.wav"), 3: Blow(dice=2, each=8)})
    flinch, death = Animation("pain"), Death("death")
    pain_sound, death_sound = "weapons/tink1.wav", "weapons/bounce.wav"
    drops = "rivets", 10
