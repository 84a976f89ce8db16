"""Brushes that follow a path, or turn."""

from engine.api import ZERO, Channel, Entity, Solid, Vec3, entity, flag, key
from game.movers.mover import Crusher
from game.scenery.markers import PathCorner
from game.targets import first_named

MOVING_SOUND, STOP_SOUND = "plats/train1.wav", "plats/train2.wav"


@entity("func_train", brush=True)
class Train(Crusher):
    """Takes its low corner from one `path_corner` to the next. With a name, it waits to be used."""

    sounds: int = key(0, "0 none, 1 ratchet")

    corner: Entity | None = None  # the one that it is at, or is making for
    started = False

    def spawn(self) -> None:
        if self.sounds:
            self.moving_sound = MOVING_SOUND
            self.level.precache(MOVING_SOUND, STOP_SOUND)
        self.think_in(0.05, self.find_path)

    def find_path(self) -> None:
        self.corner = first_named(self.level, self.target)
        if self.corner is not None:
            self.origin = self.corner.origin - self.mins
            if not self.targetname:
                self.think_in(0.15, self.set_off)

    def use(self, activator: Entity) -> None:
        self.set_off()

    def set_off(self) -> None:
        """The first corner's wait counts only when it comes back there."""
        if not self.started and self.corner is not None:
            self.started = True
            self.go_on()

    def go_on(self) -> None:
        self.corner = self.corner and first_named(self.level, self.corner.target)
        if self.corner is None:
            self._fall_silent()
        else:
            self.move_to(self.corner.origin - self.mins, self.reach_corner)

    def reach_corner(self) -> None:
        wait = self.corner.wait if isinstance(self.corner, PathCorner) else 0.0
        if wait:
            self._fall_silent()
        if wait >= 0:
            self.think_in(wait or 0.1, self.go_on)

    def _fall_silent(self) -> None:
        self.sound(STOP_SOUND if self.sounds else "", Channel.VOICE)


@entity("misc_teleporttrain")
class TeleportTrain(Train):
    """A spiked ball that follows a path, as a teleporter's moving destination."""

    solid = Solid.NOT
    angular_velocity = Vec3(100, 200, 300)

    def spawn(self) -> None:
        self.set_model("progs/teleport.mdl")
        self.set_size((-16, -16, -16), (16, 16, 16))
        super().spawn()


@entity("func_rotating", brush=True)
class Rotator(Crusher):
    """Turns about its origin brush, carrying what stands on it. Using it stops or starts it."""

    speed: float = key(100.0, "degrees a second")
    start_on: bool = flag(1, "turns from the start even if it has a name")
    reverse: bool = flag(2, "turns the other way")
    x_axis: bool = flag(4, "turns about the x axis")
    y_axis: bool = flag(8, "turns about the y axis")

    def spawn(self) -> None:
        if self.start_on or not self.targetname:
            self.use(self)

    def use(self, activator: Entity) -> None:
        axis = Vec3(0, 0, 1) if self.x_axis else Vec3(1, 0, 0) if self.y_axis else Vec3(0, 1, 0)
        speed = -self.speed if self.reverse else self.speed
        self.angular_velocity = ZERO if self.angular_velocity else axis * speed
