"""Ticks of player movement a second, through the batch mover on one core."""

import statistics
import time
from pathlib import Path

import numpy as np

from engine.collision.world import collision_world
from engine.map.map import Map
from engine.movement.batch import move_players
from engine.movement.ladders import ladders_of
from engine.movement.profile import Profile, load_profile
from engine.movement.state import COMMAND, Commands, PlayerStates, new_states
from engine.system.errors import BadFileError
from tools.traces import commands_of, read_rows, start_state
from tools.traces_state import StateColumns

PLAYERS, TICKS = 15, 400
TICKS_PER_WHIM = 40  # how long a generated player keeps to one set of keys
REPEATS = 41


def moves_per_second(
    level: Map, csv_path: Path | None = None, profile: Profile | None = None
) -> float:
    """The median rate over the rows of a trace, each from its own state, or over generated play."""
    profile = profile or load_profile("qw")
    world = collision_world(level), ladders_of(level)
    starts, commands = (
        _recorded(csv_path, level, profile) if csv_path else _generated(level, profile)
    )

    def rate() -> float:
        states = starts.copy()
        started = time.perf_counter()
        move_players(*world, profile, states, commands, threads=1)
        return commands.size / (time.perf_counter() - started)

    return statistics.median(rate() for _ in range(REPEATS))


def _recorded(path: Path, level: Map, profile: Profile) -> tuple[PlayerStates, Commands]:
    rows = read_rows(path, profile)
    states, columns = new_states(len(rows)), StateColumns(profile, level)
    if not (rows and all(columns.apply(row, states[at : at + 1]) for at, row in enumerate(rows))):
        raise BadFileError(path, "must give the player's state in every row")
    return states, commands_of(rows, profile)


def _generated(level: Map, profile: Profile) -> tuple[PlayerStates, Commands]:
    """Players who run, turn and hop at random from the map's start."""
    random = np.random.default_rng(0)

    def whims(*choices: float) -> Commands:
        picks = random.choice(choices, (PLAYERS, TICKS // TICKS_PER_WHIM))
        return np.repeat(picks, TICKS_PER_WHIM, axis=1)

    commands = np.zeros((PLAYERS, TICKS), COMMAND)
    commands["yaw"] = random.uniform(0, 360, (PLAYERS, 1)) + np.cumsum(whims(-2, 0, 2), axis=1)
    commands["forward"] = whims(1, 1, 0) * profile.key_move
    commands["side"] = whims(-1, 0, 1) * profile.key_move
    commands["jump"] = whims(0, 0.5) > random.random((PLAYERS, TICKS))
    return np.repeat(start_state(level), PLAYERS), commands
