"""Sliding doors."""

from __future__ import annotations

from engine.api import Channel, Entity, Item, Solid, Vec3, entity, flag, key
from game.combat import Shootable, damage
from game.items.treasures import METALS, key_style
from game.movers.mover import Mover, Travel
from game.movers.teams import Box, bounds, teams
from game.pacing import Paced
from game.player.player import Player
from game.targets import tell

CRUSH_RATE = 72  # hits a second, as in Quake, whatever our tick is

SOUNDS = {  # moving, stopping
    1: ("doors/doormv1.wav", "doors/drclos4.wav"),
    2: ("doors/hydro1.wav", "doors/hydro2.wav"),
    3: ("doors/stndr1.wav", "doors/stndr2.wav"),
    4: ("doors/ddoor1.wav", "doors/ddoor2.wav"),
}
SENSOR_REACH = Vec3(60, 60, 8)


@entity("func_door", brush=True)
class Door(Mover, Shootable):
    """Slides along its angle by its own size. Doors that touch open as one.

    It opens when something comes near, unless it has a name, a key or health. Its message is
    shown to a player who touches it before it has been opened.
    """

    wait: float = key(3.0, "seconds before it closes; -1 for never")
    lip: float = key(8.0, "units that stay showing")
    dmg: float = key(2.0, "damage to what blocks it, each tick")
    health: float = key(0.0, "if set, it is opened by this much damage")
    sounds: int = key(0, "0 none, 1 stone, 2 machine, 3 chain, 4 metal")
    start_open: bool = flag(1, "starts open, and closes when used")
    alone: bool = flag(4, "does not link to the doors that it touches; set it on all of them")
    gold_key: bool = flag(8, "needs the gold key")
    silver_key: bool = flag(16, "needs the silver key")
    toggle: bool = flag(32, "waits at each end until it is used again")

    travel = Travel.HOME
    leader: Door | None = None
    needed_key = 0

    def spawn(self) -> None:
        self.set_sounds(*SOUNDS.get(self.sounds, ("", "")))
        self.home = self.origin
        self.away = self.home + self.direction * (self.extent_along(self.direction) - self.lip)
        if self.start_open:
            self.home, self.away = self.away, self.home
            self.origin = self.home
        self.mend()
        if self.gold_key or self.silver_key:
            self.needed_key = (Item.KEY2 if self.gold_key else Item.KEY1).value
            self.wait = -1
        self.team = [self]
        self.hint, self.message = self.message, ""
        self.think_in(0.05, self.gather_team)

    def gather_team(self) -> None:
        """The first door to get here gathers every team."""
        if self.leader is not None:
            return
        doors = [door for door in self.level.all(Door) if door.leader is None]
        for team in teams([door.built_box for door in doors], [door.alone for door in doors]):
            leader, *followers = (doors[number] for number in team)
            leader.leader = leader
            for door in followers:
                leader.enlist(door)
            if not leader.alone:
                leader.add_sensor()

    def enlist(self, door: Door) -> None:
        door.leader = self
        self.team.append(door)
        self.hint, self.targetname = door.hint or self.hint, door.targetname or self.targetname
        self.full_health = door.full_health or self.full_health

    def add_sensor(self) -> None:
        if not (self.targetname or self.needed_key or self.full_health):
            box = bounds([(*door.mins, *door.maxs) for door in self.team])
            sensor = self.level.spawn(DoorSensor, self.built_at, door=self)
            sensor.set_size(Vec3(*box[:3]) - SENSOR_REACH, Vec3(*box[3:]) + SENSOR_REACH)

    @property
    def built_at(self) -> Vec3:
        return self.away if self.start_open else self.home

    @property
    def built_box(self) -> Box:
        return (*(self.built_at + self.mins), *(self.built_at + self.maxs))

    def use(self, activator: Entity) -> None:
        leader = self.leader or self
        leader.hint = ""
        if leader.needed_key:
            leader.sound(f"doors/{key_style(self.level).sound}use.wav", Channel.ITEM)
        closing = leader.toggle and leader.travel in (Travel.LEAVING, Travel.AWAY)
        for door in leader.team:
            if door.removed:
                continue
            if closing:
                door.close()
            else:
                door.open(activator)

    def touch(self, other: Entity) -> None:
        leader = self.leader or self
        if not isinstance(other, Player) or not leader.every(2, "touch"):
            return
        if leader.hint:
            tell(other, leader.hint)
        if self.needed_key and self.travel is Travel.HOME:
            self._try_key(other)

    def _try_key(self, player: Player) -> None:
        if player.keys & self.needed_key:
            player.keys &= ~self.needed_key
            self.use(player)
        else:
            word, _, sound = key_style(self.level)
            player.centre_print(f"This needs the {METALS[self.needed_key]} {word}")
            self.sound(f"doors/{sound}try.wav", Channel.VOICE)

    def blocked(self, other: Entity) -> None:
        if self.wait < 0:  # one that never comes back must get through, so it crushes
            now, tick = self.level.time, self.level.tick_seconds
            for _ in range(int(now * CRUSH_RATE) - int((now - tick) * CRUSH_RATE)):
                damage(other, self.dmg, self)
            return
        damage(other, self.dmg, self)
        if self.travel is Travel.RETURNING:
            self.open(other)
        else:
            self.close()

    def open(self, activator: Entity) -> None:
        if self.travel is Travel.AWAY:
            self.opened()
        elif self.travel is not Travel.LEAVING:
            self.travel = Travel.LEAVING
            self.move_to(self.away, self.opened)
            self.fire_targets(activator)

    def opened(self) -> None:
        self.travel = Travel.AWAY
        if self.wait >= 0 and not self.toggle:
            self.think_in(self.wait, self.close)

    def close(self) -> None:
        self.travel = Travel.RETURNING
        self.mend()
        self.move_to(self.home, self.closed)

    def closed(self) -> None:
        self.travel = Travel.HOME


@entity("door_sensor", placeable=False)
class DoorSensor(Paced):
    """The space around a door in which anything alive opens it."""

    solid = Solid.TRIGGER
    door: Door | None = None

    def touch(self, other: Entity) -> None:
        if self.door and other.health > 0 and self.every(1, "touch"):
            self.door.use(other)
