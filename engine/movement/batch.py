"""Many players, or many ticks, in one call: for replays, bots and searches."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np

from engine.collision.trace import Bodies
from engine.collision.world import CollisionWorld
from engine.jit import Array
from engine.movement.mover import ALL, move_player
from engine.movement.profile import Profile
from engine.movement.state import COMMAND, MOVE_REPORT, PLAYER_STATE, PlayerStates

_MOVES_PER_THREAD = 4000  # fewer are done before a thread would have started


def move_players(
    world: CollisionWorld,
    bodies: Bodies,
    profile: Profile,
    states: PlayerStates,
    commands: Array,
    *,
    every_tick: bool = False,
    threads: int | None = None,
) -> Array:
    """Advance `states` in place. The players do not meet each other.

    `commands` is shaped (players,) or (players, ticks). Returns each player's last
    `MOVE_REPORT`, or with `every_tick` one for each command. By default it uses every core.
    """
    if states.dtype != PLAYER_STATE or states.ndim != 1 or not states.flags.carray:
        raise ValueError("states must be a contiguous, writable array of PLAYER_STATE")
    if commands.dtype != COMMAND or commands.shape[:1] != states.shape or commands.ndim > 2:
        raise ValueError("commands must be COMMANDs shaped (players,) or (players, ticks)")
    commands = np.ascontiguousarray(commands)
    reports = np.zeros(commands.shape if every_tick else len(states), MOVE_REPORT)

    def run(share: slice) -> None:
        orders, results = commands[share].reshape(-1), reports[share].reshape(-1)
        move_player(world, bodies, profile.record, states[share], orders, results, ALL)

    threads = min(threads or os.cpu_count() or 1, len(states), commands.size // _MOVES_PER_THREAD)
    in_shares(run, len(states), threads)
    return reports


def in_shares(work: Callable[[slice], object], count: int, threads: int) -> None:
    """Give each thread an equal share of so many players."""
    if threads <= 1:
        work(slice(None))
        return
    edges = [count * part // threads for part in range(threads + 1)]
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(work, [slice(*pair) for pair in pairwise(edges)]))
