"""Lights. The map compiler does the shining; what is left is switches, flames and hum."""

from engine.api import Entity, Vec3, entity, flag, key

SWITCHED_STYLES = range(32, 255)  # the compiler gives one to each named light


@entity("light")
class Light(Entity):
    """An unseen light. With a name, using it turns it off and on."""

    light: float = key(300.0, "brightness")
    colour: Vec3 = key(Vec3(1, 1, 1), "red, green and blue", name="_color")
    style: int = key(0, "0 steady; 1 to 11 flicker, pulse or strobe")
    off: bool = flag(1, "starts off")

    model_name = hum = ""

    def spawn(self) -> None:
        if self.hum:
            self.level.effects.ambient_sound(self.hum, self.origin, 0.5)
        self.set_model(self.model_name)
        if self.targetname and self.style in SWITCHED_STYLES:
            self.show()
        else:
            self.make_static()

    def use(self, activator: Entity) -> None:
        self.off = not self.off
        self.show()

    def show(self) -> None:
        self.level.effects.light_style(self.style, "a" if self.off else "m")


@entity("light_fluoro")
class Tube(Light):
    """A light that hums."""

    hum = "ambience/fl_hum1.wav"


@entity("light_fluorospark")
class FailingTube(Light):
    """A light that buzzes. Give it style 10."""

    hum = "ambience/buzz1.wav"


@entity("light_globe")
class Globe(Light):
    """A glowing ball."""

    model_name = "progs/s_light.spr"


@entity("light_torch_small_walltorch", box=((-10, -10, -20), (10, 10, 20)))
class Torch(Light):
    """A torch for a wall."""

    model_name, hum = "progs/flame.mdl", "ambience/fire1.wav"


@entity("light_flame_small_yellow", "light_flame_small_white")
class Flame(Torch):
    """A small flame."""

    model_name = "progs/flame2.mdl"


@entity("light_flame_large_yellow", box=((-10, -10, -12), (12, 12, 18)))
class LargeFlame(Flame):
    """A large flame."""

    frame = 1
