"""The columns of a trace that hold a player's state, and how they map to `PLAYER_STATE`."""

from typing import NamedTuple

from engine.collision.box import fit_box
from engine.collision.world import CollisionWorld, collision_world
from engine.jit import kernel
from engine.map.map import Map
from engine.movement.profile import Profile
from engine.movement.state import FEET_LEVEL, PlayerStates
from engine.values.vec import Triple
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
    "knockback": _Column("knockback"),
    "land_count": _Column("skim_time", factor=125.0),
    "waterjump_count": _Column("water_jump_time", factor=125.0),
    "crouch_held": _Column("crouch_was_down"),
    "ducking": _Column("ducking"),
    "duck_timer": _Column("duck_time", factor=1000.0),
    "eye": _Column("eye"),
    "stamina": _Column("stamina_time", factor=1000.0),
    "onladder": _Column("on_ladder"),
}
_HALF_LIFE_COLUMNS = {"waterjump_time": _Column("water_jump_time", factor=1000.0)}
_COMMON = ("x", "y", "z", "vx", "vy", "vz", "onground")
_BY_FOOTING = {
    "snap": ("jump_held", "waterjump_time", "waterlevel"),
    "slope": ("jump_held", "ducked", "land_timer", "knockback", "waterjump", "waterlevel"),
    "quake2": ("jump_held", "ducked", "land_count", "waterjump_count", "waterlevel"),
    "halflife": (
        *("jump_held", "crouch_held", "ducked", "ducking", "duck_timer", "eye", "stamina"),
        *("waterjump_time", "waterjump_dir_x", "waterjump_dir_y", "waterlevel", "onladder"),
    ),
    "contact": (
        *("time", "jump_released", "waterlevel", "watertype"),
        *("waterjump", "waterjump_until", "waterjump_dir_x", "waterjump_dir_y"),
        *("body_pitch", "body_yaw", "body_roll", "safe_x", "safe_y", "safe_z"),
    ),
}
_DIGITS = 9  # of a converted cell, to hide the conversion's own rounding


class StateColumns:
    """Those of the profile's family, in the conventions of the map's game."""

    def __init__(self, profile: Profile, level: Map | None = None) -> None:
        family = str(profile["sv_footing"])
        self.names = _COMMON + _BY_FOOTING[family]
        self._columns = _COLUMNS | (_HALF_LIFE_COLUMNS if family == "halflife" else {})
        self._centres = [0.0, 0.0]  # how far `z` is above our origin, standing and ducked
        if level and level.game == "halflife":
            world, boxes = collision_world(level), (profile.maxs, profile.crouched_maxs)
            tops = (_fitted_top(world, profile.mins, maxs, profile.mask) for maxs in boxes)
            self._centres = [(FEET_LEVEL + top) / 2 for top in tops]

    def apply(self, row: Row, states: PlayerStates) -> bool:
        """Put the player in as much of a state as the row gives. False if it gives none."""
        names = row.keys() & self._columns.keys()
        for name in names:
            field, axis, factor, offset = self._columns[name]
            states[field][0 if axis is None else (0, axis)] = (row[name] - offset) / factor
        if "z" in row:
            states["origin"][0, 2] -= self._centre(states)
        if "eye" in row:
            states["eye"] += self._centre(states)
        if "waterjump_time" in row or "waterjump_count" in row:
            states["water_jumping"] = states["water_jump_time"] != 0
        return bool(names)

    def cells(self, states: PlayerStates) -> Row:
        """The player's state as these columns."""
        cells = {}
        for name in self.names:
            field, axis, factor, offset = self._columns[name]
            value = float(states[field][0 if axis is None else (0, axis)])
            cells[name] = value if factor == 1.0 else round(offset + factor * value, _DIGITS)
        cells["z"] += self._centre(states)
        if "eye" in cells:
            cells["eye"] -= self._centre(states)
        return cells

    def _centre(self, states: PlayerStates) -> float:
        return self._centres[bool(states["ducked"][0])]


@kernel
def _fitted_top(world: CollisionWorld, mins: Triple, maxs: Triple, mask: int) -> float:
    """The top of a box as the world sees it."""
    return fit_box(world, mins, maxs, mask).top
