"""What all things to pick up share."""

from dataclasses import dataclass

from engine.api import Channel, Entity, MoveType, Solid, Vec3
from game.player.player import Player
from game.targets import Targeter

# Boxes, by where the model's origin is.
CORNER_BOX = (0, 0, 0), (32, 32, 56)
FOOT_BOX = (-16, -16, 0), (16, 16, 56)
MIDDLE_BOX = (-16, -16, -24), (16, 16, 32)


class Pickup(Targeter):
    """Lies on the floor until a player who has a use for it walks over it."""

    is_item = True
    title = ""
    """Completes "You got ..."."""
    model_name = ""
    pickup_sound = "weapons/lock4.wav"
    box = FOOT_BOX

    def give(self, player: Player) -> bool:
        """Hand it over; false to leave it lying there."""
        return True

    def spawn(self) -> None:
        self.set_model(self.model_name)
        self.set_size(*self.box)
        self.level.precache(self.pickup_sound)
        self.think_in(0.15, self.settle)  # by then any lift under it is in place

    def settle(self) -> None:
        self.solid, self.move_type = Solid.TRIGGER, MoveType.TOSS
        self.origin += Vec3(0, 0, 6)
        if not self.drop_to_floor() and self.stuck_in():
            self.on_ground = True  # set into a wall by the mapper, but perhaps within reach

    def touch(self, other: Entity) -> None:
        if not isinstance(other, Player) or other.health <= 0 or not self.give(other):
            return
        other.print(f"You got {self.title}")
        other.sound(self.pickup_sound, Channel.ITEM)
        other.flash_pickup()
        self.level.emit(PickedUp(self, other))
        self.fire_targets(other)
        self.remove()


@dataclass(frozen=True)
class PickedUp:
    """The player has taken something, which is about to be removed."""

    item: Pickup
    player: Player
