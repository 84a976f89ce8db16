"""Entities that set the player's velocity."""

import math

from engine.api import ZERO, Entity, Vec3, entity, flag, key
from game.quake3.base import pick_target
from game.quake3.player import Effect, Runner
from game.quake3.triggers import Volume

SOUND = "weapons/grenade.wav"


def arc(source: Entity) -> Vec3 | None:
    """The velocity that peaks at an entity's target, if there is one above it."""
    target, gravity = pick_target(source), source.level.gravity
    if target is None or (way := target.origin - source.centre).z * gravity <= 0:
        return None
    seconds = math.sqrt(2 * way.z / gravity)
    return (way / seconds).with_z(gravity * seconds)


def throw(player: Runner, velocity: Vec3) -> None:
    player.velocity = velocity
    if velocity.z > 0:
        player.on_ground = False


@entity("trigger_push", game="quake3", brush=True)
class JumpPad(Volume):
    """Throws the player so that, from its middle, they would peak at its target."""

    left_at = 0.0

    def spawn(self) -> None:
        super().spawn()
        self.level.precache(SOUND)

    def affect(self, player: Runner) -> None:
        level = self.level
        is_new, self.left_at = level.time > self.left_at, level.time + 1.5 * level.tick_seconds
        if (velocity := self.velocity_for(player, is_new=is_new)) is not None:
            throw(player, velocity)
            if is_new:
                player.sound(SOUND, volume=0.5)

    def velocity_for(self, player: Runner, *, is_new: bool) -> Vec3 | None:
        """`is_new` on the first tick of a touch."""
        return arc(self)


@entity("trigger_push_velocity", game="quake3", brush=True)
class Booster(JumpPad):
    """A jump pad that can add to the player's velocity, or follow their direction."""

    speed: float = key(0.0, "units a second along the player's own way")
    count: float = key(0.0, "the same, up or down")
    own_way_flat: bool = flag(1, "pushes along the player's way, not towards its target")
    adds_flat: bool = flag(2, "adds to their horizontal velocity")
    own_way_up: bool = flag(4, "as 1, for up and down")
    adds_up: bool = flag(8, "adds to their vertical velocity")
    two_way_flat: bool = flag(16, "pushes away from its target those who go that way")
    two_way_up: bool = flag(32, "as 16, for up and down")
    stops: bool = flag(64, "what it adds may stop them, but not turn them back")

    def velocity_for(self, player: Runner, *, is_new: bool) -> Vec3 | None:
        aimed, own, result = arc(self) or ZERO, player.velocity, ZERO
        for flat, speed, own_way, adds, two_way in (
            (True, self.speed, self.own_way_flat, self.adds_flat, self.two_way_flat),
            (False, self.count, self.own_way_up, self.adds_up, self.two_way_up),
        ):
            had, push = (it.with_z(0) if flat else ZERO.with_z(it.z) for it in (own, aimed))
            if own_way:
                push = had.normalized() * speed
            elif two_way and push.dot(had) < 0:
                push = -push
            if adds:
                push = had + push * is_new
            result += ZERO if adds and self.stops and push.dot(had) < 0 else push
        return result


@entity("target_push", game="quake3")
class Push(Effect):
    """Throws the player to peak at its target; or, with none, along its angles."""

    speed: float = key(1000.0, "units a second, if it has no target")

    def affect(self, player: Runner) -> None:
        if velocity := arc(self) if self.target else self.direction * self.speed:
            throw(player, velocity)


@entity("target_speed", game="quake3")
class Speed(Effect):
    """Sets the player's speed along the axes that it names."""

    speed: float = key(0.0, "units a second, 100 unless given")
    percent: bool = flag(1, "its speed is a percentage of theirs")
    adds: bool = flag(2, "adds to their speed")
    east: bool = flag(4, "+x")
    west: bool = flag(8, "-x")
    north: bool = flag(16, "+y")
    south: bool = flag(32, "-y")
    up: bool = flag(64, "+z")
    down: bool = flag(128, "-z")
    launcher: bool = flag(256, "pushes the way that is named, even from rest")

    def spawn(self) -> None:
        self.default(speed=100.0)

    def affect(self, player: Runner) -> None:
        pairs = (self.east, self.west), (self.north, self.south), (self.up, self.down)
        had, way = [], []
        for part, (plus, minus) in zip(player.velocity, pairs, strict=True):
            sign = plus - minus
            had.append(part if sign or (plus and not self.launcher) else 0.0)
            way.append(sign if self.launcher else sign * abs(part) or had[-1])
        speed = self.speed * (math.hypot(*had) / 100 if self.percent else 1)
        push = Vec3(*way).normalized() * (speed if self.adds else max(speed, 0))
        throw(player, player.velocity + push - (ZERO if self.adds else Vec3(*had)))
