"""Lifts, trains and fans."""

from engine.api import ZERO, Entity, Solid, entity, flag, key
from game.halflife.doors import Hinged
from game.halflife.player import harm
from game.halflife.walls import Brush
from game.halflife.wiring import Wired
from game.movers import lift
from game.movers.mover import Mover
from game.targets import first_named


class Grinder(Brush, Mover):
    """Goes on against whatever blocks it."""

    dmg: float = key(0.0, "damage to what blocks it, twice a second; below 0, it heals")

    def blocked(self, other: Entity) -> None:
        if self.every(0.5, "crush"):
            harm(other, self.dmg, self)


@entity("func_plat", game="halflife", brush=True)
class Lift(lift.Lift):
    """Built at the top, it waits at the bottom and rises when the player steps on."""


@entity("func_rotating", game="halflife", brush=True)
class Fan(Grinder, Hinged):
    """Using it stops or starts it."""

    speed: float = key(0.0, "degrees a second")
    start_on: bool = flag(1, "turns from the start")
    rolls: bool = flag(4, "turns about the x axis")
    pitches: bool = flag(8, "turns about the y axis")
    passable: bool = flag(64, "is not solid")

    def spawn(self) -> None:
        self.solid, self.angles = Solid.NOT if self.passable else Solid.BRUSH, self.built_angles
        if self.start_on:
            self.use(self)

    def use(self, activator: Entity) -> None:
        spin = self.axis(rolls=self.rolls, pitches=self.pitches) * self.speed
        self.angular_velocity = ZERO if self.angular_velocity else spin


@entity("path_corner", game="halflife")
class Corner(Wired):
    """A point on a train's route. Its target is the next, and its message is fired on arrival."""

    speed: float = key(0.0, "the train's speed from here on, if not its own")
    wait: float = key(0.0, "seconds that the train stops here; -1 until it is used")
    holds: bool = flag(1, "the train stops here until it is used")
    teleports: bool = flag(2, "the train comes here at once")


@entity("func_train", game="halflife", brush=True)
class Train(Grinder):
    """Takes its middle from one corner to the next. With a name, using it starts or stops it."""

    passable: bool = flag(8, "is not solid")

    shortest_move = 0.001
    corner: Corner | None = None  # the one that it is at, or is making for
    is_on = False

    def spawn(self) -> None:
        super().spawn()
        self.think_in(0.05, self.find_path)

    def find_path(self) -> None:
        if self._next_corner():
            assert self.corner is not None
            self.origin += self.corner.origin - self.centre
            if not self.targetname:
                self.use(self)

    def use(self, activator: Entity) -> None:
        if not self.is_on:
            self.go_on()
            return
        if self.velocity and self.corner:
            self.target = self.corner.targetname
        self.is_on, self.velocity = False, ZERO
        self.cancel_think()

    def go_on(self) -> None:
        self.speed = (self.corner and self.corner.speed) or self.speed
        self.is_on = self._next_corner()
        if self.is_on and self.corner:
            destination = self.origin + self.corner.origin - self.centre
            if self.corner.teleports:
                self.origin = destination
            self.move_to(destination, self.reach_corner)

    def reach_corner(self) -> None:
        assert self.corner is not None
        self.is_on = not self.corner.holds and self.corner.wait >= 0
        if self.is_on:
            self.think_in(max(self.corner.wait, self.shortest_move), self.go_on)
        self.fire(self.corner.message, self)

    def _next_corner(self) -> bool:
        corner = first_named(self.level, self.target)
        if isinstance(corner, Corner):
            self.corner, self.target = corner, corner.target
        return isinstance(corner, Corner)
