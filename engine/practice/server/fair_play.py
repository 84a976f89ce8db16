"""Whether a run may be a record, or is only practice."""

import math

from engine.console.variable import Variable
from engine.formats.entities import atof
from engine.map.map import Map
from engine.server.world import SETTLING_SECONDS, SETTLING_TICKS, START_TIME, World

_JUST_ENTERED = START_TIME + (SETTLING_TICKS + 0.01) * SETTLING_SECONDS
_CHEAT_IMPULSES = (9, 255)  # all weapons and quad damage, in id's game and most that follow it
_HASTE = 1.3  # Quake III's


class FairPlay:
    """A reason stays until the next `reset`, for speed that was gained unfairly stays too."""

    def __init__(
        self,
        world: World,
        timescale: Variable[float],
        *,
        is_level: bool = False,
        is_jump: bool = False,
    ) -> None:
        self._world, self._timescale, self._is_level = world, timescale, is_level
        self._level_values = world.physics.level_values
        self._as_entered = {k: v for k, v in self._level_values.items() if k == "sv_gravity"}
        self._scales = [(world.player.state[name], fair) for name, fair in _fair_scales(world.map)]
        self._was_loaded = world.time > _JUST_ENTERED and not is_jump  # which is as hard as ever
        self._profile = world.physics.profile
        self.reason = ""

    def watch(self) -> None:
        """Look at the tick that has just run."""
        world = self._world
        if world.library.kind == "quakec" and world.player.move.impulse in _CHEAT_IMPULSES:
            world.cheats += 1
        if self._is_level and world.physics.level_values != self._level_values:  # the game's doing
            self._profile, self._level_values = world.physics.profile, world.physics.level_values
        self.reason = self.reason or self._present_reason()
        self._profile = self._world.physics.profile

    def reset(self) -> None:
        """The player is at the start with no advantage, unless a reason still holds."""
        self._profile = self._world.physics.profile
        self.reason = self._present_reason()

    def _present_reason(self) -> str:
        world = self._world
        profile, dt = world.physics.profile, world.player.move.dt
        if world.cheats:
            return "cheats"
        if self._was_loaded:
            return "loaded game"
        if world.physics.modified or profile is not self._profile or self._is_scripted():
            return "changed physics"
        if dt and not math.isclose(dt, profile.tick):
            return "changed tick"
        if self._timescale.value != 1:
            return "slow motion" if self._timescale.value < 1 else "fast motion"
        return ""

    def _is_scripted(self) -> bool:
        """Whether a Python mod has changed how the player moves. A progs.dat's doings are rules."""
        return self._world.library.kind == "python" and (
            self._world.physics.level_values != self._as_entered
            or any(scale.item() not in fair for scale, fair in self._scales)
        )


def _fair_scales(level: Map) -> list[tuple[str, set[float]]]:
    """The mover's factors, with the values that our own rules can give each on this map."""
    speeds, gravities = {0.0, 1.0}, {0.0, 1.0}
    for keys in level.entities:
        if (classname := keys.get("classname")) == "item_haste":
            speeds.add(_HASTE)
        elif classname == "trigger_gravity":
            gravities.add(atof(keys.get("gravity", "")))
    return [("speed_scale", speeds), ("gravity_scale", gravities)]
