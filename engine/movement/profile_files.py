"""Profiles as TOML files: finding them, and following `extends`.

version = 1
extends = "qw"
sv_airaccelerate = 100
sv_friction = { half_time = 0.2 }
"""

import functools
import math
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from engine.formats.files import read_file
from engine.formats.search_path import Layer, SearchPath
from engine.formats.text import decode_typed_text
from engine.movement.setting_kinds import Number, Value, nearest
from engine.movement.settings import SETTINGS, find_setting, overlay
from engine.system.errors import BadFileError, UserError
from engine.system.paths import OWN_DATA, config_folder

DEFAULT_PROFILE = "qw"
FORMAT_VERSION = 1
MAX_FILE_SIZE = 65_536
MAX_EXTENDS = 16
_FOLDER, _SUFFIX = "profiles", ".toml"
_OWN_PROFILES = OWN_DATA / _FOLDER
_HALF_TIME = Number("half_time", "", "Seconds in which friction halves the speed", 0.001, 1000.0)


class _Source(NamedTuple):
    path: Path
    data: bytes
    folder: Path | None  # where a relative path in `extends` starts, if it may be a path


def friction_from_half_time(half_time: float, tick: float) -> float:
    """Quake's friction number that halves the speed in `half_time` seconds."""
    return (1.0 - math.pow(0.5, tick / half_time)) / tick


def profile_names(search_path: SearchPath | None = None) -> list[str]:
    """The names that `load_profile` knows."""
    names = set(_in_folder(_OWN_PROFILES)) | set(_in_folder(config_folder() / _FOLDER))
    if search_path is not None:
        names |= {Path(name).stem for name in search_path.names(_FOLDER, _SUFFIX)}
    return sorted(names)


def read_profile(name_or_path: str, search_path: SearchPath | None) -> tuple[str, dict[str, Value]]:
    """The profile's name, and a checked value for every setting."""
    values: dict[str, Value] = {}
    half_times: dict[str, float] = {}
    for source, table in reversed(_lineage(name_or_path, search_path)):
        try:
            for key, value in list(table.items()):
                half_times.pop(key.lower(), None)
                if isinstance(value, dict):
                    half_times[key.lower()] = _half_time(key, table.pop(key))
            values = overlay(values, table)
        except UserError as error:
            raise BadFileError(source.path, str(error)) from None
    # Last, so that a half-time holds in a profile that extends it with another tick.
    tick = 1 / float(values["sv_tickrate"])
    values |= {key: friction_from_half_time(time, tick) for key, time in half_times.items()}
    return Path(name_or_path).stem.lower(), values


@functools.cache
def own_profiles() -> dict[str, dict[str, Value]]:
    """The values of each profile that comes with Foreshock, whatever hides it."""
    return dict(read_profile(str(path), None) for path in sorted(_OWN_PROFILES.glob(f"*{_SUFFIX}")))


def _half_time(key: str, table: dict[str, Any]) -> float:
    setting = find_setting(key)
    if setting.field != "friction":
        raise UserError(f"{setting.name} takes a plain value, not a table")
    if list(table) != [_HALF_TIME.name]:
        given = ", ".join(table)[:40]
        raise UserError(f"{setting.name} takes a number or {{ half_time = SECONDS }}, not {given}")
    return _HALF_TIME.parse(table[_HALF_TIME.name])


def _lineage(name: str, search_path: SearchPath | None) -> list[tuple[_Source, dict[str, Any]]]:
    """The file, the one that it extends, and so on down to our default, which sets everything."""
    root = _OWN_PROFILES / f"{DEFAULT_PROFILE}{_SUFFIX}"
    source = _candidates(name, Path(), search_path)[0]
    lineage = []
    for _ in range(MAX_EXTENDS):
        table = _parse(source)
        name = str(table.pop("extends", DEFAULT_PROFILE))
        lineage.append((source, table))
        if source.path == root:
            return lineage
        try:
            candidates = _candidates(name, source.folder, search_path)
        except UserError as error:
            raise BadFileError(source.path, f"extends: {error}") from None
        # A file may extend the one of its own name that it hides. Ours extend only ours.
        used = [each.path for each, _ in lineage]
        unused = [each for each in candidates if each.path not in used]
        if not unused:
            raise BadFileError(source.path, f"extends {name}, which leads back to it")
        source = unused[-1 if source.folder == _OWN_PROFILES else 0]
    raise BadFileError(lineage[0][0].path, f"extends through more than {MAX_EXTENDS} profiles")


def _candidates(name: str, folder: Path | None, search_path: SearchPath | None) -> list[_Source]:
    """The files that a name or a path could mean: the user's, the game's, ours."""
    if name.lower().endswith(_SUFFIX) or "/" in name or "\\" in name:
        if folder is None:
            raise UserError("a game's profile can extend another by name, but not by path")
        return [_read_file(folder / name)]
    name, sources = name.lower(), []
    if path := _in_folder(config_folder() / _FOLDER).get(name):
        sources.append(_read_file(path))
    for found in search_path.find_all(f"{_FOLDER}/{name}{_SUFFIX}") if search_path else ():
        if found.layer is not Layer.OWN:
            sources.append(_Source(found.path, found.read(), None))
    if path := _in_folder(_OWN_PROFILES).get(name):
        sources.append(_read_file(path))
    if not sources:
        names = profile_names(search_path)
        raise UserError(
            f"no physics profile is called {name[:40]}: did you mean {nearest(name, names)}? "
            f"There are {', '.join(names)}"
        )
    return sources


def _in_folder(folder: Path) -> dict[str, Path]:
    try:
        return {
            path.stem.lower(): path for path in folder.iterdir() if path.suffix.lower() == _SUFFIX
        }
    except OSError:
        return {}


def _read_file(path: Path) -> _Source:
    return _Source(path, read_file(path, size=MAX_FILE_SIZE + 1), path.parent)


@functools.lru_cache(maxsize=32)
def _table_in(data: bytes) -> dict[str, Any]:
    """Parsing is most of a profile's cost, and all of them extend the same few files."""
    return tomllib.loads(decode_typed_text(data))


def _parse(source: _Source) -> dict[str, Any]:
    if len(source.data) > MAX_FILE_SIZE:
        raise BadFileError(source.path, f"is larger than a profile may be ({MAX_FILE_SIZE} bytes)")
    try:
        table = dict(_table_in(source.data))
    except (ValueError, RecursionError) as error:
        raise BadFileError(source.path, f"is not TOML: {error}") from None
    version = table.pop("version", FORMAT_VERSION)
    if str(version) != str(FORMAT_VERSION):
        cause = f"has version {repr(version)[:20]}; this Foreshock reads version {FORMAT_VERSION}"
        raise BadFileError(source.path, cause)
    for key in table:
        if key.lower() not in SETTINGS and key != "extends":
            guess = nearest(key, [*SETTINGS, "extends", "version"])
            raise BadFileError(source.path, f"has no setting {key[:40]}: did you mean {guess}?")
    return table
