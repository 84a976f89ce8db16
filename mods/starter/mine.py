"""An entity of your own. Change a number and save, with the game running."""

from engine.api import Entity, Solid, entity, key
from game import Explosion, radius_damage

BOX = (-12, -12, -6), (12, 12, 6)


@entity("trap_mine", box=BOX)
class Mine(Entity):
    """Explodes shortly after something alive steps on it."""

    damage: float = key(120, "damage at the centre")
    fuse: float = key(0.5, "seconds from the click to the blast")

    model_name = "progs/v_spike.mdl"

    def spawn(self) -> None:
        self.set_model(self.model_name)
        self.set_size(*BOX)
        self.solid = Solid.TRIGGER
        self.drop_to_floor()

    def touch(self, other: Entity) -> None:
        if other.health > 0:
            self.solid = Solid.NOT
            self.sound("weapons/bounce.wav")
            self.think_in(self.fuse, self.explode)

    def explode(self) -> None:
        radius_damage(self, self.damage)
        self.level.spawn(Explosion, self.origin)
        self.remove()
