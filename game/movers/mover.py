"""What all moving brushes share."""

from collections.abc import Callable
from enum import Enum

from engine.api import ZERO, Channel, Entity, MoveType, Solid, Vec3, key
from game.combat import Damageable, damage
from game.pacing import Paced

SILENCE = "misc/null.wav"


class Travel(Enum):
    """Where a mover with two ends is."""

    HOME = "home"
    LEAVING = "leaving"
    AWAY = "away"
    RETURNING = "returning"


class Mover(Damageable, Paced):
    """A brush that goes to a place at a steady speed, pushing what is in its way."""

    move_type = MoveType.PUSH
    solid = Solid.BRUSH
    speed: float = key(100.0, "units a second")

    moving_sound = stop_sound = ""
    shortest_move = 0.1  # seconds
    destination = ZERO
    on_arrival = ""

    def move_to(self, destination: Vec3, then: Callable[[], object]) -> None:
        """Travel to a place, and there call one of this entity's own methods."""
        if getattr(then, "__self__", None) is not self:
            raise TypeError("move_to takes a method of the same entity, which a save can name")
        self.destination, self.on_arrival = destination, then.__name__
        seconds = max((destination - self.origin).length / abs(self.speed), self.shortest_move)
        self.velocity = (destination - self.origin) / seconds
        self.think_in(seconds, self.arrive)
        self.sound(self.moving_sound, Channel.VOICE)

    def arrive(self) -> None:
        self.origin, self.velocity = self.destination, ZERO
        self.sound(self.stop_sound, Channel.VOICE)
        getattr(self, self.on_arrival)()

    def remove(self) -> None:
        if self.on_arrival and self.moving_sound:  # which loops, and would outlive it
            self.sound(SILENCE, Channel.VOICE)
        super().remove()

    def set_sounds(self, moving: str, stop: str) -> None:
        self.moving_sound, self.stop_sound = moving, stop
        self.level.precache(moving, stop)

    def extent_along(self, direction: Vec3) -> float:
        """How far it has to go that way to clear the place where it was."""
        return abs(direction.dot(self.size))


class Crusher(Mover):
    """Grinds on against whatever blocks it."""

    dmg: float = key(2.0, "damage to what blocks it, twice a second")

    def blocked(self, other: Entity) -> None:
        if self.every(0.5, "crush"):
            damage(other, self.dmg, self)
