"""A profile: one value for every setting, and the record that the mover reads them from."""

import hashlib
import json
import math
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType

import numpy as np

from engine.formats.search_path import SearchPath
from engine.movement.profile_files import DEFAULT_PROFILE, own_profiles, profile_names, read_profile
from engine.movement.setting_kinds import Choice, Number, Value
from engine.movement.settings import (
    INHERITED_FIELDS,
    PROFILE,
    SETTINGS,
    Family,
    ProfileRecord,
    overlay,
)
from engine.movement.state import FEET_LEVEL, Context
from engine.system.errors import UserError, log
from engine.values.contents import Mask
from engine.values.vec import Vec3

__all__ = ["PROFILE", "Profile", "ProfileRecord", "load_profile", "profile_names"]

_QUAKES = Family.QUAKEWORLD, Family.QUAKE


class Profile:
    """A style of movement. It never changes; `profile["sv_friction"]` is one of its values."""

    def __init__(self, name: str, values: Mapping[str, Value]) -> None:
        self.name = name
        self.values: Mapping[str, Value] = MappingProxyType({key: values[key] for key in SETTINGS})
        self.record: ProfileRecord = _pack(self.values)
        self.tick = float(self.record["tick"][0])
        self.key_move = float(self.record["key_move"][0])  # the move of a held key
        half, height = float(values["sv_boxwidth"]) / 2, float(values["sv_boxheight"])
        self.mins, self.maxs = Vec3(-half, -half, FEET_LEVEL), Vec3(half, half, FEET_LEVEL + height)
        self.crouched_maxs = self.maxs.with_z(FEET_LEVEL + float(values["sv_crouchheight"]))
        self.mask = int(self.record["mask"][0])  # for tracing these boxes

    def __getitem__(self, name: str) -> Value:
        return self.values[name]

    def __repr__(self) -> str:
        return f"<Profile {self.name} {self.checksum}>"

    @property
    def checksum(self) -> str:
        """Equal for profiles with equal values, whatever their names."""
        text = json.dumps(dict(self.values), sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    @property
    def rules(self) -> int:
        """The revision of the mover's code for this profile. Times under another do not compare.

        It goes up whenever the same values and commands come to move the player differently.
        """
        return 1 if self.record["family"][0] in _QUAKES else 2

    def with_overrides(self, overrides: Mapping[str, object]) -> "Profile":
        """A copy with other values, by console name. A wrong one raises `UserError`."""
        return Profile(self.name, overlay(self.values, overrides))


def load_profile(name_or_path: str | Path, search_path: SearchPath | None = None) -> Profile:
    """A profile of the mod, the user or ours, by name; or a TOML file, by path."""
    return Profile(*read_profile(str(name_or_path), search_path))


def suggested_profile(name: str | None, search_path: SearchPath | None) -> Profile | None:
    """The profile that a level asks for, if there is such a one."""
    try:
        if name and name.lower() not in profile_names(search_path):
            raise UserError(f"no physics profile is called {name[:40]}")  # nor is it a path
        return load_profile(name, search_path) if name else None
    except UserError as error:
        log.warning("the level's physics is ignored: %s", error)
        return None


def stored_profile(name: str, values: Mapping[str, Value]) -> Profile:
    """The profile that had these values when they were stored.

    A setting that is newer than they are has the default's value, with which it does nothing.
    """
    known = {key: value for key, value in values.items() if key in SETTINGS}
    return Profile(name, overlay(own_profiles()[DEFAULT_PROFILE], known))


def _pack(values: Mapping[str, Value]) -> ProfileRecord:
    record = np.zeros(1, PROFILE)
    for name, setting in SETTINGS.items():
        if isinstance(setting, Choice):
            record[setting.field] = setting.choices.index(str(values[name]))
        elif isinstance(setting, Number) and setting.context is not None:
            record[setting.field][0, setting.context] = values[name]
        else:
            record[setting.field] = values[name]
    for field in INHERITED_FIELDS:
        by_context = record[field][0]
        by_context[by_context < 0] = by_context[Context.GROUND]
    if not values["sv_stickmove"]:
        record["key_move"] = max(record["key_move"][0], record["max_speed"].max())
    has_quakes_box = (values["sv_boxwidth"], values["sv_boxheight"]) == (32, 56)
    keeps_to_hulls = has_quakes_box and record["family"][0] in _QUAKES
    record["mask"] = Mask.STOPS_PLAYERS | (0 if keeps_to_hulls else Mask.TRUE_BOX)
    record["tick"] = 1 / record["tick_rate"]
    height, gravity = record["jump_height"][0], record["gravity"][0]
    if height > 0:
        record["jump_speed"] = math.sqrt(2 * abs(gravity) * height)
    return record
