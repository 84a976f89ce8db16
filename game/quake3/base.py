"""What Quake III's entities share."""

import math

from engine.api import Entity, Level, Vec3
from game.targets import Targeter

FRAME = 0.05  # seconds between the frames of Quake III's server


class Linked(Targeter):
    """An entity that fires its targets as Quake III does: with no delay, message or killtarget."""

    def fire_targets(self, activator: Entity, *, silent: bool = False) -> None:
        for target in self.level.named(self.target):
            if target is not self and not target.removed:
                self.level.guarded(target.use, activator)

    def reset(self) -> None:
        """Called when the player starts again, so that one run leaves nothing to the next."""

    def default(self, **values: float) -> None:
        """Fill in the keys that the map leaves out, where a 0 in the map means 0."""
        for name, value in values.items():
            if name not in self.map_keys and not getattr(self, name):
                setattr(self, name, value)


def pick_target(entity: Entity) -> Entity | None:
    """One of an entity's targets, by chance."""
    targets = entity.level.named(entity.target)
    return entity.level.random.choice(targets) if targets else None


def varied(level: Level, seconds: float, spread: float) -> float:
    """A wait, give or take an entity's `random`."""
    return max(seconds + level.random.uniform(-spread, spread), 0.0)


def truncated(vector: Vec3) -> Vec3:
    """Whole numbers, as Quake III sends them."""
    return Vec3(*(math.modf(part)[1] for part in vector))
