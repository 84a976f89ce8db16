"""The player mover for scripts: many players' states and commands as numpy arrays."""

from pathlib import Path

import numpy as np

from engine.collision.trace import trace
from engine.collision.world import collision_world
from engine.jit import Array
from engine.map.content import open_content
from engine.map.games import QUAKE3
from engine.movement.batch import move_players
from engine.movement.ladders import ladders_of
from engine.movement.profile import load_profile, suggested_profile
from engine.movement.profile_files import DEFAULT_PROFILE
from engine.movement.state import (
    COMMAND,
    MOVE_REPORT,
    PLAYER_STATE,
    Mode,
    new_states,
)
from engine.values.vec import Vec3

_LARGEST = 1e7  # of any number in a state or a command
_LONGEST_TICK = 1.0
_SETTLING, _FLOOR_CLEARANCE = 2.0, 1 / 8
_QUAKE3_SETTLING = 64.0  # its starts are all in the air
_STEP = np.dtype(
    [(name, MOVE_REPORT[name]) for name in ("origin", "velocity", "on_ground", "jumped")]
)


class BatchMover:
    """Moves players through a map with the game's own mover, on every core.

    They meet walls, water and ladders, but no other entity and not each other. `physics` is a
    profile's name or path; by default it is the one that the map asks for.

        mover = BatchMover("fs_flat", physics="vq3")
        states, commands = mover.states(360), mover.commands(360, ticks=125)
        commands["forward"] = mover.key_move
        commands["yaw"] = np.arange(360)[:, np.newaxis]
        mover.move(states, commands)
        print(states["origin"])
    """

    tick: float
    """The seconds that a command lasts."""
    key_move: float
    """What `forward`, `side` or `up` is while its key is held."""

    def __init__(
        self,
        map: str | Path,
        *,
        physics: str | Path | None = None,
        basedir: str | Path | None = None,
        game: str | Path | None = None,
    ) -> None:
        content = open_content(Path(basedir) if basedir else None, str(game) if game else None)
        level = content.level(map)
        search_path = content.search_path
        wanted = suggested_profile(level.physics, search_path)
        if physics or not wanted:
            wanted = load_profile(physics or DEFAULT_PROFILE, search_path)
        self._profile = wanted
        self.tick, self.key_move = self._profile.tick, self._profile.key_move
        self._world = collision_world(level), ladders_of(level)
        depth = _QUAKE3_SETTLING if level.game == QUAKE3 else _SETTLING
        self._start = self._settled(level.start_origin, depth)

    def states(self, count: int) -> Array:
        """Players at rest at the map's start.

        Read and write the fields `origin`, `velocity` and `on_ground`; the rest are the mover's.
        A copy of an element is a whole snapshot, so `states[best]` branches a search.
        """
        states = new_states(count)
        states["origin"] = states["safe_origin"] = self._start
        return states

    def commands(self, count: int, ticks: int = 1) -> Array:
        """Commands that press nothing, shaped (count, ticks).

        The fields are `pitch` and `yaw` in degrees; `forward`, `side` (to the right) and `up`;
        `jump` and `crouch`; and `dt`, the command's seconds, where 0 is one tick.
        """
        return np.zeros((count, ticks), COMMAND)

    def move(self, states: Array, commands: Array) -> None:
        """Run each player's row of commands, changing `states` in place."""
        self._run(states, commands, every_tick=False)

    def trace(self, states: Array, commands: Array) -> Array:
        """As `move`, and give `origin`, `velocity`, `on_ground` and `jumped` after every tick."""
        reports = self._run(states, commands, every_tick=True)
        return reports[list(_STEP.names or ())].astype(_STEP)

    def _settled(self, origin: Vec3, depth: float) -> Vec3:
        """Just over the floor, as the game starts: in vq3 a drop of one unit bounces for ever."""
        profile, below = self._profile, origin - (0, 0, depth)
        floor = trace(*self._world, origin, profile.mins, profile.maxs, below, profile.mask)
        if floor.start_solid or floor.fraction == 1:
            return origin
        return origin.with_z(min(floor.end[2] + _FLOOR_CLEARANCE, origin.z))

    def _run(self, states: Array, commands: Array, *, every_tick: bool) -> Array:
        _check("states", states, PLAYER_STATE, dimensions=1)
        _check("commands", commands, COMMAND, dimensions=2)
        if len(commands) != len(states):
            raise ValueError(f"{len(states)} states need as many rows of commands: {len(commands)}")
        if not np.isin(states["mode"], list(Mode)).all():
            raise ValueError("the mode of a state is not one of the mover's")
        if not ((commands["dt"] >= 0) & (commands["dt"] <= _LONGEST_TICK)).all():
            raise ValueError(f"the dt of commands must be from 0 to {_LONGEST_TICK:g} seconds")
        moved = states.copy()  # contiguous, even if `states` is a slice
        reports = move_players(*self._world, self._profile, moved, commands, every_tick=every_tick)
        states[:] = moved
        return reports


def _check(name: str, array: Array, dtype: np.dtype[np.void], dimensions: int) -> None:
    if not isinstance(array, np.ndarray) or array.dtype != dtype or array.ndim != dimensions:
        raise TypeError(f"{name} must be an array like those that BatchMover.{name} makes")
    for field in dtype.names or ():
        if dtype[field].base.kind == "f" and not (np.abs(array[field]) <= _LARGEST).all():
            raise ValueError(f"the {field} of {name} must be finite, and within ±{_LARGEST:,.0f}")
