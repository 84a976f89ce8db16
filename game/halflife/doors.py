"""Brushes that move between two ends: doors, and so bhop blocks and water; and buttons."""

from engine.api import ZERO, Channel, Entity, Vec3, entity, flag, key
from game.combat import Damaged
from game.halflife.logic import Master
from game.halflife.player import harm
from game.halflife.walls import Brush
from game.halflife.wiring import TOGGLE
from game.movers import button, door
from game.movers.mover import Mover, Travel
from game.player.player import Player

MARGIN = Vec3(2, 2, 2)  # by which a brush's box is larger than the brush


class Slider(Brush, Mover):
    """Goes from `home` to `away`, and comes back after a wait, or else when it is next used."""

    lip: float = key(0.0, "units that stay showing")
    wait: float = key(0.0, "seconds before it comes back; 0 or -1 for never")
    toggle: bool = flag(32, "waits at each end until it is used again")

    shortest_move = 0.001
    travel = Travel.HOME
    activator: Entity

    def spawn(self) -> None:
        super().spawn()
        extent = Vec3(*map(abs, self.direction)).dot(self.size - MARGIN)
        self.home, self.away = self.origin, self.origin + self.direction * (extent - self.lip)

    def use(self, activator: Entity) -> None:
        if not self.is_unlocked:
            return
        if self.travel is Travel.HOME:
            self.activator = activator
            self.leave()
        elif self.travel is Travel.AWAY and self.toggle:
            self.activator = activator
            self.go_home()

    def leave(self) -> None:
        self.travel = Travel.LEAVING
        self.move_to(self.away, self.stay)

    def stay(self) -> None:
        self.travel = Travel.AWAY
        if self.wait > 0 and not self.toggle:
            self.think_in(self.wait, self.go_home)
        self.fire_targets(self.activator)

    def go_home(self) -> None:
        self.travel = Travel.RETURNING
        self.move_to(self.home, self.rest)

    def rest(self) -> None:
        self.travel = Travel.HOME


@entity("func_door", "func_water", game="halflife", brush=True)
class Door(Slider):
    """Slides along its angles when it is touched, unless it has a name. It fires at each end."""

    dmg: float = key(0.0, "damage to what blocks it; below 0, it heals")
    movesnd: int = key(0, "0 for silence")
    netname: str = key("", "the name of entities to fire when it has closed")
    start_open: bool = flag(1, "starts open, and closes when used")
    passable: bool = flag(8, "is not solid")
    by_hand: bool = flag(256, "is opened by the use key, and not by a touch")

    def spawn(self) -> None:
        super().spawn()
        if self.movesnd:
            self.set_sounds(*door.SOUNDS[2])
        self.set_ends()

    def set_ends(self) -> None:
        if self.start_open:
            self.home, self.away = self.away, self.home
            self.origin = self.home

    def touch(self, other: Entity) -> None:
        if isinstance(other, Player) and not (self.targetname or self.by_hand):
            self.use(other)

    def stay(self) -> None:
        super().stay()
        if self.start_open:
            self.fire(self.netname, self.activator)

    def rest(self) -> None:
        super().rest()
        self.fire_targets(self.activator)
        if not self.start_open:
            self.fire(self.netname, self.activator)

    def blocked(self, other: Entity) -> None:
        harm(other, self.dmg, self)
        if self.wait >= 0 and self.travel is Travel.RETURNING:
            self.leave()
        elif self.wait >= 0:
            self.go_home()


class Hinged(Entity):
    """A brush that turns about its origin brush, from the angles that the map gives it."""

    built_angles: Vec3 = key(ZERO, "pitch, yaw and roll", name="angles")
    reverse: bool = flag(2, "turns the other way")

    def axis(self, *, rolls: bool, pitches: bool) -> Vec3:
        axis = Vec3(0, 0, 1) if rolls else Vec3(1, 0, 0) if pitches else Vec3(0, 1, 0)
        return -axis if self.reverse else axis


@entity("func_door_rotating", game="halflife", brush=True)
class SwingDoor(Door, Hinged):
    """Swings away from the player. Its `home` and `away` are angles."""

    speed: float = key(100.0, "degrees a second")
    distance: float = key(0.0, "the degrees that it turns")
    one_way: bool = flag(16, "always swings the same way")
    rolls: bool = flag(64, "turns about the x axis")
    pitches: bool = flag(128, "turns about the y axis")

    def set_ends(self) -> None:
        self.swing = self.axis(rolls=self.rolls, pitches=self.pitches) * self.distance
        self.home = self.built_angles
        if self.start_open:
            self.home, self.swing = self.home + self.swing, -self.swing
        self.angles = self.home

    def leave(self) -> None:
        either_way = self.swing.y and not (self.one_way or self.start_open)
        if self.travel is Travel.HOME:
            arm, facing = self.activator.origin - self.origin, self.activator.angles.axes()[0]
            is_clockwise = either_way and arm.cross(facing).z < 0
            self.away = self.home + (-self.swing if is_clockwise else self.swing)
        self.travel = Travel.LEAVING
        self.turn_to(self.away, self.stay.__name__)

    def go_home(self) -> None:
        self.travel = Travel.RETURNING
        self.turn_to(self.home, self.rest.__name__)

    def turn_to(self, angles: Vec3, then: str) -> None:
        seconds = max((angles - self.angles).length / abs(self.speed), self.shortest_move)
        self.angular_velocity = (angles - self.angles) / seconds
        self.destination, self.on_arrival = self.origin, then
        self.think_in(seconds, self.arrive)
        self.sound(self.moving_sound, Channel.VOICE)

    def arrive(self) -> None:
        self.angles = self.away if self.travel is Travel.LEAVING else self.home
        self.angular_velocity = ZERO
        super().arrive()


@entity("func_button", game="halflife", brush=True)
class Button(Slider):
    """Sinks along its angles at the use key, then fires its targets and lights up."""

    speed: float = key(40.0, "units a second")
    wait: float = key(1.0, "seconds before it comes back; -1 for never")
    lip: float = key(4.0, "units that stay showing")
    health: float = key(0.0, "if set, it is pressed by being shot")
    sounds: int = key(0, "0 for silence")
    stays_put: bool = flag(1, "does not move")
    by_touch: bool = flag(256, "is pressed by a touch")

    def spawn(self) -> None:
        self.contents = 0
        super().spawn()
        self.takes_damage = self.health > 0
        self.by_hand = not (self.by_touch or self.takes_damage)
        self.click = button.SOUNDS[1] if self.sounds else ""
        self.level.precache(self.click)
        if self.stays_put:
            self.away = self.home

    def touch(self, other: Entity) -> None:
        if self.by_touch and isinstance(other, Player):
            self.use(other)

    def absorb(self, hit: Damaged) -> float:
        self.use(hit.attacker)
        return 0

    def leave(self) -> None:
        super().leave()
        self.sound(self.click, Channel.ITEM)

    def stay(self) -> None:
        self.frame = 1
        super().stay()

    def go_home(self) -> None:
        self.frame = 0
        super().go_home()

    def rest(self) -> None:
        """A master is on only while its button is in."""
        super().rest()
        if self.toggle:
            self.fire_targets(self.activator)
            return
        for target in self.level.named(self.target):
            if isinstance(target, Master):
                self.level.guarded(target.signal, self.activator, self, TOGGLE)
