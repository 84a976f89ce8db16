"""A `sim` trace as ticks. It holds no wishes, so the mover steers each of its rows again."""

from pathlib import Path

import numpy as np

from engine.collision.trace import NO_BODIES
from engine.jit import Array
from engine.movement.mover import PREPARE, move_player
from engine.movement.profile import Profile, load_profile
from engine.movement.profile_files import DEFAULT_PROFILE, own_profiles
from engine.movement.state import MOVE_REPORT, Commands, PlayerStates, new_states
from engine.practice.ticks import TICK, move_of, tick_of
from engine.practice.trials import empty_world
from engine.system.errors import BadFileError
from tools.traces import commands_of
from tools.traces_csv import Row, read_table
from tools.traces_state import StateColumns

_STATE = ("x", "y", "z", "vx", "vy", "vz", "onground", "waterlevel")
_RESULTS = tuple(f"out_{name}" for name in _STATE)
_INPUTS = ("pitch", "yaw", "forward", "side", "up", "jump", "crouch", "attack", "msec")
_COLLISION = 5.0  # units a second; a larger change that steering does not explain counts as this
# With these, the mover's first phase steers without looking at a world.
_STEERING_ALONE = {"sv_hopfriction": True, "sv_footing": "contact", "sv_edgefriction": 1}


def read_trace(path: Path, profile: Profile | None) -> tuple[Array, Profile]:
    """Its TICK records, and the profile: the given one, or else the one that explains it best."""
    rows = read_table(path, (*_RESULTS, *_INPUTS, *_STATE), {"msec": (0, 1000)})
    for name in _RESULTS[:-1]:
        if not rows or any(name not in row for row in rows):
            raise BadFileError(path, f"is not a trace from `sim -o`: each row needs {name}")
    states = _states(rows, StateColumns(load_profile(DEFAULT_PROFILE)))
    if profile is None:
        likely = _likely_profiles(rows[0].get("msec", 0.0) / 1000)
        profile = min(likely, key=lambda each: _misfit(_reports(rows, *states, each)))
    moves, reports = map(move_of, commands_of(rows, profile)), _reports(rows, *states, profile)
    ticks = [tick_of(move, move.dt, report) for move, report in zip(moves, reports, strict=True)]
    return np.array(ticks, TICK), profile


def _likely_profiles(tick: float) -> list[Profile]:
    """Of ours, those that have this tick, or else all. The default is first, to win a tie."""
    profiles = [load_profile(name) for name in dict.fromkeys([DEFAULT_PROFILE, *own_profiles()])]
    return [profile for profile in profiles if abs(profile.tick - tick) < 1e-5] or profiles


def _reports(rows: list[Row], before: PlayerStates, after: PlayerStates, profile: Profile) -> Array:
    """What steering did in each row under this profile, with the row's own result."""
    commands, before = commands_of(rows, profile), before.copy()
    jumped = _find_jumps(before, after, commands, profile)
    if not profile["sv_hopfriction"]:
        before["on_ground"] &= ~jumped
    reports = _steer(before, commands, profile)
    for name in ("origin", "velocity", "on_ground"):
        reports[name] = after[name]
    reports["jumped"], reports["ground_ticks"] = jumped, before["ground_ticks"] * jumped
    return reports


def _misfit(reports: Array) -> float:
    speeds = np.hypot(reports["velocity"][:, 0], reports["velocity"][:, 1])
    errors = np.minimum(np.abs(reports["speed_after_acceleration"] - speeds), _COLLISION)
    return round(float(errors.mean()), 6)


def _states(rows: list[Row], columns: StateColumns) -> tuple[PlayerStates, PlayerStates]:
    """Before each row, and after it."""
    before, after, waited = new_states(len(rows)), new_states(len(rows)), -1
    for index, row in enumerate(rows):
        results = {name: row[f"out_{name}"] for name in _STATE if f"out_{name}" in row}
        columns.apply(results, after[index : index + 1])
        waited = waited + 1 if row["out_onground"] else -1
        after["ground_ticks"][index] = max(waited, 0)
        after["body_angles"][index, 1] = row.get("yaw", 0.0)
    before[1:] = after[:-1]
    before["on_ground"][0] = True
    for index, row in enumerate(rows):
        columns.apply(row, before[index : index + 1])
    return before, after


def _find_jumps(
    before: PlayerStates, after: PlayerStates, commands: Commands, profile: Profile
) -> Array:
    kick = after["velocity"][:, 2] - np.minimum(before["velocity"][:, 2], 0.0)
    pressed = commands["jump"] | (commands["up"] > 0)
    took_off = before["on_ground"] & ~after["on_ground"]
    jumped: Array = pressed & took_off & (kick > profile.record["jump_speed"][0] / 2)
    return jumped


def _steer(states: PlayerStates, commands: Commands, profile: Profile) -> Array:
    reports = np.zeros(len(states), MOVE_REPORT)
    record = profile.with_overrides(_STEERING_ALONE).record
    move_player(empty_world(), NO_BODIES, record, states.copy(), commands, reports, PREPARE)
    return reports
