"""The events that the engine itself emits. A game adds its own with `Level.emit`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.scripting.entity import Entity
from engine.scripting.roles import PlayerEntity

if TYPE_CHECKING:
    from engine.scripting.level import Level


@dataclass(frozen=True)
class Spawned:
    """An entity's `spawn` has run, and it is still there."""

    entity: Entity


@dataclass(frozen=True)
class LevelStarted:
    """The map's entities have spawned and the player has been put in the level."""

    level: Level


@dataclass(frozen=True)
class Jumped:
    """The player has jumped off the ground."""

    player: PlayerEntity
