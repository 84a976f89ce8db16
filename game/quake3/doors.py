"""Brushes that move between two ends: doors, lifts and buttons."""

from __future__ import annotations

from engine.api import Channel, Entity, Solid, Vec3, entity, flag, key
from game.combat import Damaged, damage
from game.movers import button, door, lift
from game.movers.mover import Mover, Travel
from game.movers.teams import bounds
from game.quake3.base import FRAME, Linked
from game.quake3.player import Runner

DOOR_REACH = 120.0  # across its thinnest side
LIFT_RIM, LIFT_REACH = 33.0, 8.0


class Slider(Linked, Mover):
    """Goes away when it is used, fires its targets there, and comes home after a wait."""

    wait: float = key(1.0, "seconds before it comes back; -1 for at once")
    lip: float = key(0.0, "units that stay showing")
    dmg: float = key(0.0, "damage to what blocks it, 20 times a second; 2 unless given")
    health: float = key(0.0, "if set, it is used by being shot")
    team: str = key("", "those with the same team move as one")

    shortest_move = 0.001
    travel = Travel.HOME
    crusher = False
    activator: Entity

    def set_ends(self, way: Vec3) -> None:
        self.default(dmg=2.0)
        self.home, self.away = self.origin, self.origin + way
        self.takes_damage = self.health > 0

    def slide(self) -> Vec3:
        """Along its angle, by its own size less the lip."""
        return self.direction * (Vec3(*map(abs, self.direction)).dot(self.size) - self.lip)

    @property
    def members(self) -> list[Slider]:
        """Its team. The first leads."""
        return (
            [it for it in self.level.all(Slider) if it.team == self.team] if self.team else [self]
        )

    def use(self, activator: Entity) -> None:
        members = self.members
        travel = members[0].travel
        for member in members:
            member.activator = activator
            if travel is Travel.LEAVING:
                member.go_home()
            elif travel is not Travel.AWAY:
                member.leave()
            elif member.travel is Travel.AWAY:
                member.think_in(member.wait, member.go_home)

    def absorb(self, hit: Damaged) -> float:
        if self.travel is Travel.HOME:
            self.use(hit.attacker)
        return 0

    def blocked(self, other: Entity) -> None:
        if self.every(FRAME, "crush"):
            damage(other, self.dmg, self)
            if not self.crusher:
                self.use(other)

    def leave(self) -> None:
        self.travel = Travel.LEAVING
        self.move_to(self.away, self.stay)

    def stay(self) -> None:
        self.travel = Travel.AWAY
        self.think_in(self.wait, self.go_home)
        self.fire_targets(self.activator)

    def go_home(self) -> None:
        self.travel = Travel.RETURNING
        self.move_to(self.home, self.rest)

    def rest(self) -> None:
        self.travel = Travel.HOME

    def sense(self, player: Runner) -> None:
        """The player is in its sensor, or presses it."""
        if self.travel is Travel.HOME:
            self.use(player)


@entity("quake3_sensor", game="quake3", placeable=False)
class Sensor(Entity):
    """The space in which a door or a lift notices the player."""

    solid = Solid.TRIGGER
    slider: Slider

    def touch(self, other: Entity) -> None:
        if isinstance(other, Runner) and other.health > 0 and not self.slider.removed:
            self.slider.sense(other)


@entity("func_door", game="quake3", brush=True)
class Door(Slider):
    """Opens when the player comes near, unless it has a name or health."""

    speed: float = key(400.0, "units a second")
    wait: float = key(2.0, "seconds before it closes; -1 for at once")
    start_open: bool = flag(1, "starts open, and closes when used")
    crusher: bool = flag(4, "does not turn back when it is blocked")

    def spawn(self) -> None:
        self.default(lip=8.0)
        self.set_sounds(*door.SOUNDS[2])
        way = self.slide()
        if self.start_open:
            self.origin, way = self.origin + way, -way
        self.set_ends(way)
        self.think_in(FRAME, self.add_sensor)

    def add_sensor(self) -> None:
        team = self.members
        if team[0] is self and not any(it.targetname or it.takes_damage for it in team):
            box = bounds([(*(it.origin + it.mins), *(it.origin + it.maxs)) for it in team])
            low, high = Vec3(*box[:3]), Vec3(*box[3:])
            thinnest = (high - low).index(min(high - low))
            reach = Vec3(*(DOOR_REACH * (axis == thinnest) for axis in range(3)))
            self.level.spawn(Sensor, slider=self).set_size(low - reach, high + reach)

    def sense(self, player: Runner) -> None:
        if self.travel is not Travel.LEAVING:
            self.use(player)


@entity("func_plat", game="quake3", brush=True)
class Lift(Slider):
    """Built at the top, it waits at the bottom. With no name, it rises when it is stepped on."""

    speed: float = key(200.0, "units a second")
    height: float = key(0.0, "how far it travels, if not its own height less the lip")

    def spawn(self) -> None:
        self.default(lip=8.0)
        self.set_sounds(*lift.SOUNDS[1])
        way = Vec3(0, 0, self.height or self.size.z - self.lip)
        self.origin, self.health = self.origin - way, 0
        self.set_ends(way)
        if not self.targetname:
            rim = Vec3(*(min(LIFT_RIM, side / 2) for side in self.size[:2]))
            sensor = self.level.spawn(Sensor, self.origin, slider=self)
            sensor.set_size(self.mins + rim, self.maxs - rim + (0, 0, LIFT_REACH))

    def go_home(self) -> None:
        if self.travel is Travel.AWAY and self.level.player.ground is self:
            self.think_in(1.0, self.go_home)
        else:
            super().go_home()


@entity("func_button", game="quake3", brush=True)
class Button(Slider):
    """Sinks along its angle when it is touched, and then fires its targets."""

    speed: float = key(40.0, "units a second")

    def spawn(self) -> None:
        self.default(lip=4.0)
        self.set_ends(self.slide())
        self.level.precache(button.SOUNDS[1])

    def touch(self, other: Entity) -> None:
        if isinstance(other, Runner) and not self.takes_damage:
            self.sense(other)

    def leave(self) -> None:
        super().leave()
        self.sound(button.SOUNDS[1], Channel.VOICE)
