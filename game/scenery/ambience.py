"""Background sounds and bubbles."""

from engine.api import Entity, entity
from game.debris import Bubble

LOOPS = {  # the sound and its volume
    "ambient_comp_hum": ("ambience/comp1.wav", 1.0),
    "ambient_drip": ("ambience/drip1.wav", 0.5),
    "ambient_drone": ("ambience/drone6.wav", 0.5),
    "ambient_flouro_buzz": ("ambience/buzz1.wav", 1.0),
    "ambient_light_buzz": ("ambience/fl_hum1.wav", 0.5),
    "ambient_suck_wind": ("ambience/suck1.wav", 1.0),
    "ambient_swamp1": ("ambience/swamp1.wav", 0.5),
    "ambient_swamp2": ("ambience/swamp2.wav", 0.5),
    "ambient_thunder": ("ambience/thunder1.wav", 0.5),
}


@entity(*LOOPS)
class Ambience(Entity):
    """A sound that loops for the whole level."""

    def spawn(self) -> None:
        sound, volume = LOOPS[self.classname]
        self.level.effects.ambient_sound(sound, self.origin, volume)
        self.remove()


@entity("air_bubbles")
class BubbleSource(Entity):
    """Lets off a bubble every second or so."""

    def spawn(self) -> None:
        self.think_in(1, self.bubble)

    def bubble(self) -> None:
        self.level.spawn(Bubble, self.origin)
        self.think_in(self.level.random.uniform(0.5, 1.5), self.bubble)


@entity("misc_noisemaker", placeable=False)
class Noisemaker(Entity):
    """Plays many sounds at once, to load a mixer."""

    def spawn(self) -> None:
        for name in ("enfire", "enfstop", "sight1", "sight2", "sight3", "sight4", "pain1"):
            self.sound(f"enforcer/{name}.wav")
        self.think_in(0.5, self.spawn)
