"""All that games, mods and scripts import from the engine.

What is named here keeps working in every later release. Every other module of `engine` is
internal, as is any attribute whose name starts with an underscore.
"""

import importlib
from typing import TYPE_CHECKING

from engine.protocol.codes import Bolt, Burst, Channel, Effect, Item
from engine.scripting.declarations import Setting, command, entity, on
from engine.scripting.entity import Attenuation, Entity
from engine.scripting.keys import flag, key
from engine.scripting.level import Hit, Level, LevelStarted
from engine.scripting.roles import Jumped, PlayerEntity, WorldEntity
from engine.scripting.spawning import Spawned
from engine.server.fields import MoveType, Solid
from engine.server.library import Status
from engine.system.errors import UserError
from engine.values.contents import Contents, Mask
from engine.values.vec import ZERO, Vec3

if TYPE_CHECKING:
    from engine.app.playtest import Playtest
    from engine.movement.batch_mover import BatchMover
else:
    # These load when they are first named: a game's own scripts have no use for the host.
    _LAZY = {"Playtest": "engine.app.playtest", "BatchMover": "engine.movement.batch_mover"}

    def __getattr__(name: str) -> type:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_LAZY[name]), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "ZERO",
    "Attenuation",
    "BatchMover",
    "Bolt",
    "Burst",
    "Channel",
    "Contents",
    "Effect",
    "Entity",
    "Hit",
    "Item",
    "Jumped",
    "Level",
    "LevelStarted",
    "Mask",
    "MoveType",
    "PlayerEntity",
    "Playtest",
    "Setting",
    "Solid",
    "Spawned",
    "Status",
    "UserError",
    "Vec3",
    "WorldEntity",
    "command",
    "entity",
    "flag",
    "key",
    "on",
]
