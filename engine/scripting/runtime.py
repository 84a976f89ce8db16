"""What lasts from level to level: the loaded scripts, their settings, and their failures."""

from collections.abc import Callable
from typing import Any

from engine.console.console import Console
from engine.console.variable import Variable
from engine.scripting.chain import Chain
from engine.scripting.declarations import Scripts
from engine.scripting.edict import Halt, edict_of
from engine.scripting.entity import Entity
from engine.scripting.faults import place_and_cause, script_frames
from engine.scripting.slips import Slips
from engine.scripting.spawning import run_spawn
from engine.server.world import World
from engine.values.entity_numbers import PLAYER, WORLD
from engine.values.vec import ZERO


class Runtime:
    """The library fills it, and each `Level` runs by it."""

    def __init__(self, console: Console) -> None:
        self.console, self.scripts, self.chain = console, Scripts(()), Chain("")
        self.variables: dict[str, Variable[Any]] = {}
        self.slips = Slips(lambda: self.chain.depth > 0)
        self.has_failed = False  # until it has, no callback needs looking at
        # These two last until the next reload.
        self.first_error: BaseException | None = None  # a failing test shows its traceback
        self.endless: list[object] = []  # callbacks that did not return, and are left out

    def blame(self, world: World, error: BaseException, callback: object = None) -> None:
        """Report a script's exception, and stop the entity whose method raised it."""
        self.has_failed = True
        if not world.script_errors:
            self.first_error = error
        world.note_script_error(*place_and_cause(error, callback))
        calls = [(frame.f_locals.get("self"), frame.f_code) for frame, _ in script_frames(error)]
        culprit = next((each for each, _ in reversed(calls) if isinstance(each, Entity)), None)
        if culprit is not None:
            halt(culprit, next(code.co_name for each, code in calls if each is culprit))

    def ban(self, callback: Callable[..., object]) -> None:
        """It did not return, and each call would hang the game anew."""
        self.endless.append(_identity(callback))

    def refuses(self, callback: Callable[..., object]) -> bool:
        """Whether it is banned, which halts its entity, or its entity is halted already."""
        callee, is_banned = getattr(callback, "__self__", None), _identity(callback) in self.endless
        if not isinstance(callee, Entity):
            return is_banned
        if is_banned:
            halt(callee, callback.__name__)
        return is_banned or edict_of(callee).halt is not None


def _identity(callback: Callable[..., object]) -> object:
    """What the same callback of all entities of one class has in common."""
    return type(getattr(callback, "__self__", None)), getattr(callback, "__func__", callback)


def halt(entity: Entity, failed_method: str) -> None:
    """An entity whose script has failed stands still, and is called no more until a reload."""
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
