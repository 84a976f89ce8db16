"""An entity whose script has failed stands still, and is called no more until a reload."""

from engine.scripting.edict import Halt, edict_of
from engine.scripting.entity import Entity
from engine.scripting.spawning import run_spawn
from engine.values.entity_numbers import PLAYER, WORLD
from engine.values.vec import ZERO


def halt(entity: Entity, failed_method: str) -> None:
    edict = edict_of(entity)
    # There is no game without the player and the world, so those two go on being called.
    if edict.halt or edict.number in (WORLD, PLAYER):
        return
    again = 0.0 if failed_method == edict.think else None
    wait = edict.seconds_to_think() if entity.thinking else again
    edict.halt = Halt(failed_method == "spawn", wait, entity.velocity, entity.angular_velocity)
    entity.velocity = entity.angular_velocity = ZERO


def resume(entity: Entity) -> None:
    """Go on from where `halt` left it, trying again the spawn or the think that failed."""
    edict = edict_of(entity)
    halted, edict.halt = edict.halt, None
    if halted is None or entity.removed:
        return
    entity.velocity, entity.angular_velocity = halted.velocity, halted.angular_velocity
    if halted.in_spawn:
        run_spawn(entity)
    elif halted.wait is not None and edict.think:
        edict.schedule(halted.wait)
