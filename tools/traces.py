"""`sim`'s files: a row of input for each tick, and the trace of what the player did."""

import functools
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from engine.collision.world import collision_world
from engine.map.map import Map
from engine.movement.ladders import ladders_of
from engine.movement.mover import ALL, move_player
from engine.movement.profile import Profile
from engine.movement.state import COMMAND, MOVE_REPORT, Commands, PlayerStates, new_states
from tools.traces_csv import Row, read_table, write_table
from tools.traces_state import StateColumns

__all__ = ["Row", "TraceLog", "commands_of", "read_rows", "simulate_world_only"]

_BUTTONS = ("jump", "crouch", "attack", "use")
_COMMAND_COLUMNS = ("pitch", "yaw", "forward", "side", "up", *_BUTTONS, "impulse")
_INPUT_COLUMNS = (*_COMMAND_COLUMNS, "msec")
_LABELS = "out_.*|run|tick|time|patch"
_LIMITS = {"msec": (0, 1000), "impulse": (0, 255), "waterlevel": (0, 3)}


def read_rows(path: Path, profile: Profile) -> list[Row]:
    """The commands in a .csv or .csv.gz, and the states that it gives for this profile."""
    return read_table(path, (*_INPUT_COLUMNS, *StateColumns(profile).names), _LIMITS, _LABELS)


def commands_of(rows: list[Row], profile: Profile) -> Commands:
    """A `COMMAND` for each row."""
    commands = np.zeros(len(rows), COMMAND)
    for name in _COMMAND_COLUMNS:
        commands[name] = [row.get(name, 0.0) for row in rows]
    seconds = np.array([row.get("msec", 0.0) / 1000 for row in rows])
    is_tick = (seconds == 0) | np.isclose(seconds, profile.tick, rtol=1e-9, atol=0)
    commands["dt"] = np.where(is_tick, profile.tick, seconds)
    return commands


class TraceLog:
    """A row for each tick: its time, its input, and the state after it as `out_*`.

    State that the input gave is repeated, so a trace is itself an input that replays the run.
    """

    def __init__(self, profile: Profile) -> None:
        self.rows: list[Row] = []
        self._profile = profile
        self.columns = functools.lru_cache(maxsize=1)(functools.partial(StateColumns, profile))
        self._state_columns = tuple(name for name in self.columns().names if name != "time")
        self._time = 0.0

    def add(self, row: Row, after: PlayerStates, level: Map, tick: float = 0.0) -> None:
        """Note a tick that ran with this row of input. `tick` is the usual length now."""
        msec = row.get("msec") or round((tick or self._profile.tick) * 1000, 12)
        time = row.get("time", self._time)
        cells = dict.fromkeys(_COMMAND_COLUMNS, 0.0) | row
        cells |= {"tick": len(self.rows), "time": time, "msec": msec}
        for name, value in self.columns(level).cells(after).items():
            if name != "time":
                cells[f"out_{name}"] = value
        self.rows.append(cells)
        self._time = time + msec / 1000

    def write(self, path: Path) -> None:
        """Save as CSV."""
        given = [name for name in self._state_columns if any(name in row for row in self.rows)]
        results = [f"out_{name}" for name in self._state_columns]
        write_table(path, ["tick", "time", *_INPUT_COLUMNS, *given, *results], self.rows)


def simulate_world_only(level: Map, profile: Profile, rows: Iterable[Row]) -> TraceLog:
    """Run the mover alone against the world and its ladders, from the map's player start."""
    rows = list(rows)
    world, states, log = collision_world(level), start_state(level), TraceLog(profile)
    ladders, reports = ladders_of(level), np.zeros(1, MOVE_REPORT)
    commands = commands_of(rows, profile)
    for index, row in enumerate(rows):
        log.columns(level).apply(row, states)
        command = commands[index : index + 1]
        move_player(world, ladders, profile.record, states, command, reports, ALL)
        log.add(row, states, level)
    return log


def start_state(level: Map) -> PlayerStates:
    """A player at rest at the map's start, or at the origin if it has none."""
    states = new_states()
    states["origin"] = states["safe_origin"] = level.start_origin
    return states
