"""A level's entities as the engine's records show them, whichever library runs the game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

import numpy as np

from engine.console.syntax import suggestion
from engine.jit import Array
from engine.server import space
from engine.server.space import Obstacles
from engine.server.world import World
from engine.system.errors import UserError
from engine.values.entity_numbers import PLAYER, WORLD
from engine.values.vec import ZERO, Vec3

REACH = 8192.0  # of the crosshair
POINT_SIZE = 8.0  # an entity with no size is picked and drawn as a box this far round it


class Inspector(ABC):
    """A subclass adds what its library knows: names, the game's own fields, and spawning."""

    def __init__(self, world: World) -> None:
        self.world = world

    def numbers(self) -> list[int]:
        return [int(number) for number in np.flatnonzero(self.world.entities["in_use"])]

    @abstractmethod
    def text(self, number: int, field: str) -> str:
        """A field such as "classname" or "target"; empty if the entity has none."""

    @abstractmethod
    def class_names(self) -> Iterable[str]:
        """What can be spawned."""

    @abstractmethod
    def fields(self, number: int) -> dict[str, object]:
        """By name."""

    @abstractmethod
    def set(self, number: int, name: str, text: str) -> None:
        """Give a field the value that was typed, or raise `UserError`."""

    @abstractmethod
    def spawn(self, keys: dict[str, str]) -> int | None:
        """Make an entity as a map would. None means that it removed itself."""

    @abstractmethod
    def remove(self, number: int) -> None:
        """Take it out of the level."""

    @abstractmethod
    def use(self, number: int) -> None:
        """As a trigger that the player set off would."""

    def no_such_field(self, number: int, name: str, known: Iterable[str]) -> UserError:
        return UserError(f"{self.title(number)} has no field {name}{suggestion(name, list(known))}")

    def title(self, number: int) -> str:
        return f"{number} {self.text(number, 'classname')}".strip()

    def boxes(self) -> Array:
        """Each record's low and high corners in the level: (records, 2, 3)."""
        entities = self.world.entities
        sides = np.stack([entities["mins"], entities["maxs"]], axis=1)
        sides[(sides[:, 0] == sides[:, 1]).all(axis=1)] = [[-POINT_SIZE], [POINT_SIZE]]
        return np.asarray(sides + entities["origin"][:, None])

    def placed(self) -> Array:
        """Those that are somewhere: not the world, the player, or a weapon in their pocket."""
        entities = self.world.entities
        has_place = entities["origin"].any(axis=1) | entities["maxs"].any(axis=1)
        is_placed = entities["in_use"] & (has_place | (entities["model_index"] != 0))
        is_placed[[WORLD, PLAYER]] = False
        return np.flatnonzero(is_placed)

    def clear_distance(self, forward: Vec3) -> float:
        """From the player's eye to the first wall or door."""
        eye, brushes = self.world.player.eye, Obstacles.BRUSHES.value
        end = eye + forward * REACH
        return REACH * space.sweep(self.world.space, eye, ZERO, ZERO, end, PLAYER, brushes).fraction

    def aimed_at(self, forward: Vec3) -> int | None:
        """The nearest along the line of sight, but one that is drawn before one that is not."""
        numbers = self.placed()
        sides = self.boxes()[numbers]
        crossings = (sides - self.world.player.eye) / [each or 1e-12 for each in forward]
        enters, leaves = crossings.min(axis=1).max(axis=1), crossings.max(axis=1).min(axis=1)
        met = (enters > 0) & (enters <= leaves) & (enters <= self.clear_distance(forward) + 1)
        unseen = self.world.entities["model_index"][numbers] == 0
        return int(numbers[met][np.argmin((enters + unseen * REACH)[met])]) if met.any() else None
