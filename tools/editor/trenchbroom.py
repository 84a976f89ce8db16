"""Foreshock's folder among TrenchBroom's games."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import platformdirs

from engine.formats.files import read_file
from engine.formats.search_path import SearchPath
from engine.map.content import PALETTE
from engine.scripting.loader import ScriptLoader
from engine.system.errors import BadFileError, log
from engine.system.launcher import FORESHOCK
from engine.system.paths import OWN_DATA, data_folder, write_atomically
from tools.editor.fgd import model_of, write_fgd
from tools.editor.first_map import first_map

GAME_NAME, WAD = "Foreshock", "foreshock.wad"
MAPS_ONLY_MOD = "my_maps"  # where compiled maps go when there is no mod
_FIRST_MAPS = {"Valve": "first_valve.map", "Standard": "first_standard.map"}
_SAVED_MAP = '"${MAP_DIR_PATH}/${MAP_FULL_NAME}"'
_NO_PROFILES = '{"version": 1, "profiles": []}'
Json = dict[str, Any]


def user_folder() -> Path:
    """Where TrenchBroom looks for the games that a user adds."""
    if sys.platform in ("win32", "darwin"):
        home = platformdirs.user_data_path("TrenchBroom", appauthor=False, roaming=True)
    else:
        home = Path.home() / ".TrenchBroom"
    return home / "games" / GAME_NAME


def set_up(folder: Path, search_path: SearchPath) -> None:
    """Write all of it. Other mods' definitions, and every profile that is there, stay."""
    mod = search_path.mod_folder
    classes = ScriptLoader(mod).load().classes
    fgd = re.sub(r"[^\w-]+", "_", f"{GAME_NAME}-{mod.name}" if mod else GAME_NAME) + ".fgd"
    _write_text(folder / fgd, write_fgd(classes))
    others = sorted(path.name for path in folder.glob("*.fgd") if path.name != fgd)
    _write_json(folder / "GameConfig.cfg", _game_config([fgd, *others]))
    write_atomically(folder / WAD, read_file(OWN_DATA / WAD))
    for format, name in _FIRST_MAPS.items():
        _write_text(folder / name, first_map(folder / WAD, valve=format == "Valve"))
    _copy_assets(folder / "assets", search_path, {PALETTE, *map(model_of, classes.values())})
    _add_tool_profiles(folder, mod or _maps_only_mod(), search_path.base_folder)


def _game_config(definitions: list[str]) -> Json:
    def tag(name: str, match: str, pattern: str, *attribs: str, **more: str) -> Json:
        return {"name": name, "attribs": attribs, "match": match, "pattern": pattern, **more}

    faces = {"Clip": "clip", "Skip": "*skip", "Hint": "hint*", "Liquid": "\\**"}
    return {
        "version": 9,
        "name": GAME_NAME,
        "fileformats": [{"format": each, "initialmap": name} for each, name in _FIRST_MAPS.items()],
        "filesystem": {
            "searchpath": "id1",
            "packageformat": {"extension": ".pak", "format": "idpak"},
        },
        "materials": {
            "root": "textures",
            "extensions": [".D"],
            "palette": PALETTE,
            "attribute": "wad",
        },
        "entities": {"definitions": definitions, "defaultcolor": "0.6 0.6 0.6 1.0"},
        "tags": {
            "brush": [
                tag("Detail", "classname", "func_detail*"),
                tag("Trigger", "classname", "trigger*", "transparent", material="trigger"),
            ],
            "brushface": [
                tag(name, "material", each, "transparent") for name, each in faces.items()
            ],
        },
    }


def _copy_assets(folder: Path, search_path: SearchPath, names: Iterable[str]) -> None:
    """TrenchBroom reads a game's `assets` folder, so the user need not give it a game path."""
    for found in filter(None, map(search_path.find, names)):
        write_atomically(folder / found.name, found.read())


def _maps_only_mod() -> Path:
    folder = data_folder() / "mods" / MAPS_ONLY_MOD
    try:
        (folder / "maps").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadFileError(folder, f"cannot be made: {error.strerror}") from error
    return folder


def _add_tool_profiles(folder: Path, mod: Path, basedir: Path | None) -> None:
    """A launch profile is told only the map's name, so compiling fills the mod's `maps`."""
    script = shutil.which("foreshock", path=Path(sys.executable).parent)
    executable, *flags = [script] if script else FORESHOCK
    program, start = Path(executable).as_posix(), "".join(f"{flag} " for flag in flags)
    game = f"--game {_argument(mod)}" + (f" --basedir {_argument(basedir)}" if basedir else "")
    build = f'compile {_SAVED_MAP} -o "{mod.as_posix()}/maps/${{MAP_BASE_NAME}}.bsp"'
    runs = {"Compile": build, "Compile quickly": f"{build} --fast", "Play": f"play {_SAVED_MAP}"}
    compile_profiles = [
        {
            "name": f"{name} ({mod.name})",
            "workdir": "${MAP_DIR_PATH}",
            "tasks": [{"type": "tool", "tool": program, "parameters": f"{start}{words} {game}"}],
        }
        for name, words in runs.items()
    ]
    _add_profiles(folder / "CompilationProfiles.cfg", compile_profiles)
    words = f"{start}play ${{MAP_BASE_NAME}} {game}"
    launch = {"name": f"{GAME_NAME} ({mod.name})", "path": program, "parameters": words}
    _add_profiles(folder / "GameEngineProfiles.cfg", [launch])


def _argument(path: Path) -> str:
    return f'"{path.as_posix()}"' if " " in os.fspath(path) else path.as_posix()


def _add_profiles(path: Path, ours: list[Json]) -> None:
    """One of ours that has been changed stays too, under another name."""
    try:
        config = json.loads(read_file(path) if path.exists() else _NO_PROFILES)
        profiles = {each["name"]: each for each in config["profiles"]}
    except (ValueError, LookupError, TypeError, RecursionError):
        aside = path.with_suffix(".new")
        log.warning("%s is not plain JSON, so it is left as it is; ours are in %s", path, aside)
        _write_json(aside, {"version": 1, "profiles": ours})
        return
    for profile in ours:
        existing = profiles.get(profile["name"])
        if existing and _includes(existing, profile):
            continue
        if existing:
            existing["name"] += " (earlier)"
        config["profiles"].append(profile)
    _write_json(path, config)


def _includes(existing: Any, ours: Any) -> bool:
    """TrenchBroom adds its own defaults when it saves a profile."""
    if isinstance(ours, dict) and isinstance(existing, dict):
        return all(_includes(existing.get(key), value) for key, value in ours.items())
    if isinstance(ours, list) and isinstance(existing, list) and len(ours) == len(existing):
        return all(map(_includes, existing, ours))
    return bool(existing == ours)


def _write_json(path: Path, data: Json) -> None:
    _write_text(path, json.dumps(data, indent=4, ensure_ascii=False) + "\n")


def _write_text(path: Path, text: str) -> None:
    write_atomically(path, text.encode("utf-8", "replace"))
