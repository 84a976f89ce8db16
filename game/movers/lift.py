"""Lifts."""

from engine.api import Entity, Solid, Vec3, entity, flag, key
from game.combat import damage
from game.movers.mover import Mover, Travel
from game.player.player import Player

SOUNDS = {
    1: ("plats/plat1.wav", "plats/plat2.wav"),
    2: ("plats/medplat1.wav", "plats/medplat2.wav"),
}
RIM = 25.0  # a player has to be this far onto it
SENSOR_HEIGHT = 8.0


@entity("func_plat", brush=True)
class Lift(Mover):
    """Built at the top, it waits at the bottom and rises when a player steps on.

    With a name, it stays at the top until it is first used.
    """

    speed: float = key(150.0, "units a second")
    height: float = key(0.0, "how far it travels, if not its own height less 8")
    sounds: int = key(2, "1 base, 2 chain")
    low_trigger: bool = flag(1, "senses a player only at the bottom")

    travel = Travel.HOME
    locked = False

    def spawn(self) -> None:
        self.set_sounds(*SOUNDS.get(self.sounds, SOUNDS[2]))
        height = self.height or self.size.z - 8
        self.top, self.bottom = self.origin, self.origin - (0, 0, height)
        self._add_sensor(height)
        self.locked = bool(self.targetname)
        if not self.locked:
            self.origin = self.bottom

    def _add_sensor(self, height: float) -> None:
        rim = Vec3(*(min(RIM, side / 2) for side in self.size[:2]))
        floor = self.maxs.z - height
        ceiling = (floor if self.low_trigger else self.maxs.z) + SENSOR_HEIGHT
        sensor = self.level.spawn(LiftSensor, self.top, lift=self)
        sensor.set_size((self.mins + rim).with_z(floor), (self.maxs - rim).with_z(ceiling))

    def use(self, activator: Entity) -> None:
        if self.locked:
            self.locked = False
            self.lower()

    def carry(self) -> None:
        """A player is on it, or in its shaft."""
        if self.travel is Travel.HOME and not self.locked:
            self.rise()
        elif self.travel is Travel.AWAY:
            self.think_in(1, self.lower)

    def blocked(self, other: Entity) -> None:
        damage(other, 1, self)
        if self.travel is Travel.LEAVING:
            self.lower()
        else:
            self.rise()

    def rise(self) -> None:
        self.travel = Travel.LEAVING
        self.move_to(self.top, self.risen)

    def risen(self) -> None:
        self.travel = Travel.AWAY
        self.think_in(3, self.lower)

    def lower(self) -> None:
        self.travel = Travel.RETURNING
        self.move_to(self.bottom, self.lowered)

    def lowered(self) -> None:
        self.travel = Travel.HOME


@entity("lift_sensor", placeable=False)
class LiftSensor(Entity):
    """The shaft above a lift."""

    solid = Solid.TRIGGER
    lift: Lift | None = None

    def touch(self, other: Entity) -> None:
        if isinstance(other, Player) and other.health > 0 and self.lift and not self.lift.removed:
            self.lift.carry()
