"""Missiles that fly and push as Quake III's do. Every rounding here changes a jump's height."""

import math
from typing import Self

from engine.api import ZERO, Burst, Channel, Entity, Hit, MoveType, Vec3, entity
from game.combat import can_be_hurt, damage
from game.debris import Explosion
from game.quake3.base import FRAME, Linked, truncated

BOUNCE, RESTING_SPEED, RESTING_SLOPE = 0.65, 40.0, 0.2
_PEEKS = ZERO, Vec3(15, 15, 0), Vec3(15, -15, 0), Vec3(-15, 15, 0), Vec3(-15, -15, 0)


class Missile(Linked):
    """A point that moves on each of Quake III's frames. Between them only its picture drifts."""

    move_type = MoveType.NOCLIP
    model_name = ""
    speed = 0.0
    lift = 0.0
    """Added to the height of its direction."""
    fall = 0.0
    """Its own gravity."""
    impact, splash, radius = 100, 100, 120.0
    frames_left = 200
    factor = 1
    """On its damage, and so on its push."""

    @classmethod
    def launch(cls, owner: Entity, origin: Vec3, aim: Vec3, factor: int = 1) -> Self:
        """Send one on its way. It passes through its owner."""
        velocity = truncated((aim + Vec3(0, 0, cls.lift)).normalized() * cls.speed)
        return owner.level.spawn(cls, origin, owner=owner, velocity=velocity, factor=factor)

    def spawn(self) -> None:
        self.set_model(self.model_name)
        self.angles = self.velocity.to_angles()
        self.place = self.base = self.origin
        self.first_velocity = self.velocity
        self.flown = FRAME  # it counts as launched a frame before the last
        now = self.level.time
        self.think_in((math.floor(now / FRAME + 1e-6) + 1) * FRAME - now, self.fly)

    def reset(self) -> None:
        self.remove()

    def fly(self) -> None:
        time = self.flown = self.flown + FRAME
        self.frames_left -= 1
        if self.first_velocity:
            goal = self.base + self.first_velocity * time - (0, 0, self.fall * time * time / 2)
            hit = self.level.trace(self.place, goal, ignore=self)
            self.origin = self.place = self.place if hit.start_solid else hit.end
            self.velocity = self.velocity_at(time)
            if hit.sky:
                self.remove()
            elif hit.entity is not None:
                self.strike(hit)
        if self.frames_left <= 0 and not self.removed:
            self.explode(truncated(self.place))
        if not self.removed:
            self.think_in(FRAME, self.fly)

    def velocity_at(self, time: float) -> Vec3:
        return self.first_velocity - (0, 0, self.fall * time)

    def strike(self, hit: Hit) -> None:
        """Called when it hits anything but the sky."""
        if hit.entity is not None:
            damage(hit.entity, self.impact * self.factor, self)
        back = Vec3(*(start > end for start, end in zip(self.base, self.place, strict=True)))
        self.explode(truncated(self.place) + back, spare=hit.entity)

    def explode(self, origin: Vec3, spare: Entity | None = None) -> None:
        self.origin, reach = origin, Vec3(1, 1, 1) * (self.radius + 1)
        for victim in self.level.in_box(origin - reach, origin + reach):
            if victim is not spare and can_be_hurt(victim) and (points := self._points(victim)):
                damage(victim, points, self)
        self.show_blast()
        self.remove()

    def show_blast(self) -> None:
        self.level.spawn(Explosion, self.origin - self.velocity.normalized() * 8)

    def _points(self, victim: Entity) -> int:
        """The splash falls off with the distance to the victim's box."""
        at = truncated(victim.origin)
        low, high = at + victim.mins - (1, 1, 1), at + victim.maxs + (1, 1, 1)
        gaps = (max(a - x, x - b, 0) for x, a, b in zip(self.origin, low, high, strict=True))
        share = max(1 - math.hypot(*gaps) / self.radius, 0)
        ends = ((low + high) / 2 + peek for peek in _PEEKS)
        lines = (self.level.trace(self.origin, end, brushes_only=True) for end in ends)
        is_exposed = any(line.fraction == 1 or line.entity is victim for line in lines)
        return int(self.splash * self.factor * share) if is_exposed else 0


@entity("quake3_rocket", game="quake3", placeable=False)
class Rocket(Missile):
    """At point-blank range it adds 500 units a second."""

    model_name, speed, frames_left = "progs/missile.mdl", 900.0, 300


@entity("quake3_bfg_ball", game="quake3", placeable=False)
class BfgBall(Missile):
    """A fast rocket."""

    model_name, speed = "progs/v_spike.mdl", 2000.0


@entity("quake3_plasma", game="quake3", placeable=False)
class Plasma(Missile):
    """Its small blast, ten times a second, lets a player climb a wall."""

    model_name, speed = "progs/laser.mdl", 2000.0
    impact, splash, radius = 20, 15, 20.0

    def show_blast(self) -> None:
        self.level.effects.burst(Burst.KNIGHT_SPIKE, self.origin)


@entity("quake3_grenade", game="quake3", placeable=False)
class Grenade(Missile):
    """Bounces for two and a half seconds, unless it meets what can be hurt."""

    angular_velocity = Vec3(300, 300, 300)
    model_name, speed, lift, fall = "progs/grenade.mdl", 700.0, 0.2, 800.0
    radius, frames_left = 150.0, 50

    def strike(self, hit: Hit) -> None:
        if can_be_hurt(hit.entity):
            super().strike(hit)
            return
        velocity = self.velocity_at(self.flown - FRAME * (1 - hit.fraction))
        velocity = (velocity - hit.normal * (2 * velocity.dot(hit.normal))) * BOUNCE
        if hit.start_solid or (hit.normal.z > RESTING_SLOPE and velocity.length < RESTING_SPEED):
            velocity = self.angular_velocity = ZERO
        else:
            self.origin = self.place = self.place + hit.normal
        self.base, self.flown = self.place, 0.0
        self.first_velocity = self.velocity = velocity
        self.sound("weapons/bounce.wav", Channel.WEAPON)
