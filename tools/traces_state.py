"""The columns of a trace that hold a player's state, and how they map to `PLAYER_STATE`."""

from typing import NamedTuple

from engine.movement.profile import Profile
from engine.movement.state import PlayerStates
from tools.traces_csv import Row


class _Column(NamedTuple):
    """The cell is `offset + factor * state[field][axis]`."""

    field: str
    axis: int | None = None
    factor: float = 1.0
    offset: float = 0.0


def _vector(field: str, *names: str) -> dict[str, _Column]:
    return {name: _Column(field, axis) for axis, name in enumerate(names)}


_COLUMNS = {
    **_vector("origin", "x", "y", "z"),
    **_vector("velocity", "vx", "vy", "vz"),
    **_vector("water_jump_push", "waterjump_dir_x", "waterjump_dir_y"),
    **_vector("body_angles", "body_pitch", "body_yaw", "body_roll"),
    **_vector("safe_origin", "safe_x", "safe_y", "safe_z"),
    "time": _Column("time"),
    "onground": _Column("on_ground"),
    "ducked": _Column("ducked"),
    "jump_held": _Column("jump_held"),
    "jump_released": _Column("jump_held", factor=-1.0, offset=1.0),
    "land_timer": _Column("skim_time", factor=1000.0),
    "waterjump": _Column("water_jumping"),
    "waterjump_time": _Column("water_jump_time"),
    "waterjump_until": _Column("water_jump_until"),
    "waterlevel": _Column("water_level"),
    "watertype": _Column("water_type"),
}
_COMMON = ("x", "y", "z", "vx", "vy", "vz", "onground")
_BY_FOOTING = {
    "snap": ("jump_held", "waterjump_time", "waterlevel"),
    "slope": ("jump_held", "ducked", "land_timer"),
    "contact": (
        *("time", "jump_released", "waterlevel", "watertype"),
        *("waterjump", "waterjump_until", "waterjump_dir_x", "waterjump_dir_y"),
        *("body_pitch", "body_yaw", "body_roll", "safe_x", "safe_y", "safe_z"),
    ),
}
_DIGITS = 9  # of a converted cell, to hide the conversion's own rounding


def state_columns(profile: Profile) -> tuple[str, ...]:
    """Those of `qw`, `nq` or `vq3`, whichever the profile is built like."""
    return _COMMON + _BY_FOOTING[str(profile["sv_footing"])]


def apply_state(row: Row, states: PlayerStates) -> bool:
    """Put the player in the state that the row gives, as far as it does. False if it gives none."""
    names = row.keys() & _COLUMNS.keys()
    for name in names:
        field, axis, factor, offset = _COLUMNS[name]
        states[field][0 if axis is None else (0, axis)] = (row[name] - offset) / factor
    if "waterjump_time" in row:
        states["water_jumping"] = row["waterjump_time"] != 0
    return bool(names)


def state_cells(states: PlayerStates, names: tuple[str, ...]) -> Row:
    """The player's state as those columns."""
    cells = {}
    for name in names:
        field, axis, factor, offset = _COLUMNS[name]
        value = float(states[field][0 if axis is None else (0, axis)])
        cells[name] = value if factor == 1.0 else round(offset + factor * value, _DIGITS)
    return cells
