"""What the monsters that jump at their enemy share."""

from engine.api import ZERO, Entity, Vec3
from game.combat import can_be_hurt, damage
from game.monsters.monster import Monster

EXTRA_DAMAGE = 10.0  # at most, by chance


class Leaper(Monster):
    """Its `missile` is itself: give that animation the action "take_off"."""

    aims_first = True
    reckless: tuple[str, ...] = "melee", "missile"
    leap_speed, leap_rise = 300.0, 200.0
    leap_damage = 10.0
    harmful_speed = 300.0
    """Slower than this, it only bumps."""

    leaping = False
    has_struck = False

    def ground_distance(self, enemy: Entity) -> float:
        """How far a leap would have to go; 0 if the enemy is too high or too low for one."""
        way = enemy.origin - self.origin
        feet, height = way.z + enemy.mins.z, enemy.size.z
        is_level = self.mins.z <= feet + 0.75 * height and self.maxs.z >= feet + 0.25 * height
        return way.with_z(0).length if is_level else 0.0

    def play_next(self, name: str) -> None:
        self.leaping &= name == "flight"  # whatever else it turns to, the leap is over
        super().play_next(name)

    def take_off(self) -> None:
        self.leaping, self.has_struck, self.on_ground = True, False, False
        self.origin += Vec3(0, 0, 1)
        self.velocity = self.offset(self.leap_speed, 0, self.leap_rise) - self.origin

    def touch(self, other: Entity) -> None:
        if not self.leaping:
            return
        if can_be_hurt(other) and not self.has_struck and self.velocity.length > self.harmful_speed:
            self.has_struck = True
            self.strike(other)
        if not self.leaping:  # what it struck has blown up
            return
        if self.has_footing():
            self.land()
        elif self.on_ground:  # on an edge, from which it could not walk
            self.play_next("missile")
        if self.on_ground:
            self.velocity = ZERO

    def strike(self, victim: Entity) -> None:
        """Called on running into something that can be hurt, once in a leap."""
        damage(victim, self.leap_damage + self.level.random.uniform(0, EXTRA_DAMAGE), self, self)

    def land(self) -> None:
        """Called when a leap is over."""
        self.play_next("run")
