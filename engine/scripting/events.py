"""The events that the engine itself emits about entities. A game adds its own with `Level.emit`."""

from dataclasses import dataclass

from engine.scripting.entity import Entity
from engine.scripting.roles import PlayerEntity


@dataclass(frozen=True)
class Spawned:
    """An entity's `spawn` has run, and it is still there."""

    entity: Entity


@dataclass(frozen=True)
class Jumped:
    """The player has jumped off the ground."""

    player: PlayerEntity
