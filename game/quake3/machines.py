"""Brushes that never stop moving, and those that never move."""

import math

from engine.api import ZERO, Entity, Vec3, entity, flag, key
from game.combat import TELEFRAG_DAMAGE, damage
from game.movers.mover import Mover
from game.movers.train import Rotator
from game.movers.walls import Wall
from game.quake3.base import FRAME
from game.quake3.points import Corner


@entity("func_static", game="quake3", brush=True)
class Static(Wall):
    """A wall that can be left out of some kinds of game."""


@entity("func_rotating", game="quake3", brush=True)
class Wheel(Rotator):
    """Turns about its origin brush."""

    def spawn(self) -> None:
        self.reverse = False
        super().use(self)

    def use(self, activator: Entity) -> None:
        """It cannot be stopped."""


@entity("func_train", game="quake3", brush=True)
class Train(Mover):
    """Takes its origin from one `path_corner` to the next."""

    shortest_move = 0.001
    corner: Corner | None = None  # the one that it is at, or is making for

    def spawn(self) -> None:
        self.own_speed = self.speed
        self.think_in(FRAME, self.find_path)

    def find_path(self) -> None:
        if corner := self._after(self):
            self.corner, self.origin = corner, corner.origin
            self.reach_corner()

    def reach_corner(self) -> None:
        if self.corner is not None:
            self.think_in(self.corner.wait, self.go_on)
            self.corner.fire_targets(self)

    def go_on(self) -> None:
        if self.corner is not None and (onward := self._after(self.corner)):
            self.speed, self.corner = max(self.corner.speed or self.own_speed, 1.0), onward
            self.move_to(onward.origin, self.reach_corner)

    def _after(self, last: Entity) -> Corner | None:
        return next((it for it in self.level.named(last.target) if isinstance(it, Corner)), None)


class Swinger(Mover):
    """Follows a sine of the level's clock, and kills what blocks it."""

    phase: float = key(0.0, "how far behind it is, as a share of its period")

    period = 1.0

    def spawn(self) -> None:
        self.home = self.origin
        self.swing()

    def swing(self) -> None:
        """It has just made this tick's move, and heads for the end of the next."""
        tick = self.level.tick_seconds
        turns = (self.level.time + 2 * tick) / self.period - self.phase
        self.head_for(math.sin(math.tau * turns), tick)
        self.think_in(tick, self.swing)

    def head_for(self, share: float, seconds: float) -> None:
        """Be this far out, from -1 to 1, in so many seconds."""

    def blocked(self, other: Entity) -> None:
        damage(other, TELEFRAG_DAMAGE, self)


@entity("func_bobbing", game="quake3", brush=True)
class Bobber(Swinger):
    """Moves up and down."""

    speed: float = key(4.0, "its period, in seconds")
    height: float = key(32.0, "how far it goes each way")
    x_axis: bool = flag(1, "moves along x")
    y_axis: bool = flag(2, "moves along y")

    def spawn(self) -> None:
        self.period = self.speed
        super().spawn()

    def head_for(self, share: float, seconds: float) -> None:
        axis = Vec3(1, 0, 0) if self.x_axis else Vec3(0, 1, 0) if self.y_axis else Vec3(0, 0, 1)
        self.velocity = (self.home + axis * (share * self.height) - self.origin) / seconds


@entity("func_pendulum", game="quake3", brush=True)
class Pendulum(Swinger):
    """Swings from its origin brush, as fast as its length makes it."""

    speed: float = key(30.0, "degrees to each side")

    def spawn(self) -> None:
        length, gravity = max(abs(self.mins.z), 8.0), max(self.level.gravity, 1.0)
        self.period = math.tau * math.sqrt(3 * length / gravity)
        self.angles = Vec3(0, self.direction.yaw, 0)
        super().spawn()

    def head_for(self, share: float, seconds: float) -> None:
        self.angular_velocity = ZERO.with_z((share * self.speed - self.angles.z) / seconds)
