"""The physics that a save was made with."""

import json

from engine.formats.files import read_file
from engine.formats.search_path import SearchPath
from engine.movement.profile import Profile, load_profile, profile_names, stored_profile
from engine.movement.profile_files import DEFAULT_PROFILE, own_profiles
from engine.movement.setting_kinds import Value
from engine.movement.settings import overlay
from engine.server.library import Json
from engine.server.physics_settings import PhysicsSettings
from engine.system.paths import OWN_DATA

_VERSION_1_PROFILES = OWN_DATA / "version1_profiles.json"  # qw, and where the others differed


def save_physics(physics: PhysicsSettings) -> Json:
    values, level = physics.values_without_level(), physics.level_values
    return {"profile": physics.profile.name, "values": values, "level": level}


def saved_physics(saved: Json, search_path: SearchPath) -> tuple[Profile, dict[str, Value]]:
    """The profile, and those of its values that the level had set."""
    name = str(saved["profile"])
    if "changes" in saved:
        saved = {"values": _version_1_values(name, search_path), "level": saved["changes"]}
    return stored_profile(name, saved["values"]), overlay({}, saved["level"])


def _version_1_values(name: str, search_path: SearchPath) -> dict[str, Value]:
    """Version 1 kept only the changes to a profile's file, or to the default's."""
    name = name if name in profile_names(search_path) else DEFAULT_PROFILE
    today = dict(load_profile(name, search_path).values)
    released: dict[str, dict[str, Value]] = json.loads(read_file(_VERSION_1_PROFILES))
    is_ours = name in released and today == own_profiles()[name]
    return released[DEFAULT_PROFILE] | released[name] if is_ours else today
