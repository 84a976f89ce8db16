"""What a monster can see and hear."""

import math

from engine.api import Entity, PlayerEntity, Vec3
from game.monsters.animation import Animated
from game.player.player import Player
from game.player.powers import Power

# The three ranges, from eye to eye. Beyond the last, a monster notices nothing.
CLOSE, NEAR, FAR = 120.0, 500.0, 1000.0
FIELD_OF_VIEW = 0.3  # the cosine of the widest angle off its heading


def eye_of(creature: Entity) -> Vec3:
    return creature.eye if isinstance(creature, (PlayerEntity, Senses)) else creature.centre


def is_alive(creature: Entity) -> bool:
    return creature.health > 0 and not creature.removed


def is_prey(entity: Entity) -> bool:
    """Whether it is a living player whom monsters are allowed to notice."""
    if not isinstance(entity, Player) or entity.health <= 0 or entity.resting:
        return False
    return not entity.no_target and Power.INVISIBILITY not in entity.powers


class Senses(Animated):
    """The layer of `Monster` that looks about, and turns to its enemy."""

    yaw_speed = 20.0
    eye_height = 25.0
    enemy: Entity | None = None
    """Whom it is after."""

    @property
    def eye(self) -> Vec3:
        """Where it looks from."""
        origin = self.origin
        return origin.with_z(origin.z + self.eye_height)

    def distance_to(self, other: Entity) -> float:
        """From eye to eye."""
        return math.dist(eye_of(other), self.eye)

    def has_in_front(self, other: Entity) -> bool:
        """Whether it is within the field of view, walls or no walls."""
        way = (other.origin - self.origin).normalized()
        return way.dot(self.angles.axes()[0]) > FIELD_OF_VIEW

    def sees(self, other: Entity) -> bool:
        """Whether no wall, and no surface of a liquid, lies between the two."""
        hit = self.level.trace(self.eye, eye_of(other), ignore=self, brushes_only=True)
        return hit.fraction == 1 and not hit.crossed_liquid

    def has_clear_shot(self, other: Entity) -> bool:
        """Whether it sees the other with no third creature in the way."""
        hit = self.level.trace(self.eye, eye_of(other), ignore=self)
        return hit.entity is other and self.sees(other)

    def notices(self, other: Entity, *, noisy: bool) -> bool:
        """What is close, or near and noisy, is noticed even behind its back."""
        distance = self.distance_to(other)
        if distance >= FAR:
            return False
        heard = distance < (NEAR if noisy else CLOSE)
        return (heard or self.has_in_front(other)) and self.sees(other)

    def offset(self, forward: float, right: float, up: float) -> Vec3:
        """The point that is this far from its origin, as it faces now."""
        ahead, aside, _ = Vec3(0, self.angles.y, 0).axes()
        return self.origin + ahead * forward + aside * right + (0, 0, up)

    def face_enemy(self) -> None:
        """Turn as far towards the enemy as one frame allows."""
        if self.enemy is not None:
            self.ideal_yaw = (self.enemy.origin - self.origin).yaw
            self.turn()

    def close_in(self, distance: float) -> None:
        """Turn to the enemy, and step towards it."""
        self.face_enemy()
        if distance and self.enemy is not None and not self.enemy.removed:
            self.chase(self.enemy, distance, self.enemy)
