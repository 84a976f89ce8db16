"""Foreshock's folder among TrenchBroom's games."""

import json
import re
import shutil
import sys
from pathlib import Path
from typing import Any

import platformdirs

from engine.formats.files import read_file
from engine.formats.search_path import SearchPath
from engine.map.content import PALETTE
from engine.scripting.loader import ScriptLoader
from engine.system.errors import BadFileError
from engine.system.launcher import FORESHOCK
from engine.system.paths import OWN_DATA, data_folder, write_atomically
from tools.editor.fgd import model_of, write_fgd
from tools.editor.first_map import first_map
from tools.editor.folder import EditorFolder

GAME_NAME, WAD = "Foreshock", "foreshock.wad"
MAPS_ONLY_MOD = "my_maps"  # where compiled maps go when there is no mod
_FIRST_MAPS = {"Valve": "first_valve.map", "Standard": "first_standard.map"}
_SAVED_MAP = '"${MAP_DIR_PATH}/${MAP_FULL_NAME}"'
_NO_PROFILES = '{"version": 1, "profiles": []}'
_UNQUOTABLE = r'["\\]'
Json = dict[str, Any]


def user_folder() -> Path:
    """Where TrenchBroom looks for the games that a user adds."""
    if sys.platform in ("win32", "darwin"):
        home = platformdirs.user_data_path("TrenchBroom", appauthor=False, roaming=True)
    else:
        home = Path.home() / ".TrenchBroom"
    return home / "games" / GAME_NAME


def set_up(path: Path, search_path: SearchPath) -> None:
    """Write all of it. What the user has edited or added stays, as do other mods' definitions."""
    mod, folder = search_path.mod_folder, EditorFolder(path)
    classes = ScriptLoader(mod).load().classes
    fgd = re.sub(r"[^\w-]+", "_", f"{GAME_NAME}-{mod.name}" if mod else GAME_NAME) + ".fgd"
    folder.write(fgd, _encoded(write_fgd(classes)))
    others = sorted(file.name for file in path.glob("*.fgd") if file.name != fgd)
    folder.write("GameConfig.cfg", _json(_game_config([fgd, *others])))
    folder.write(WAD, read_file(OWN_DATA / WAD))
    for format, name in _FIRST_MAPS.items():
        folder.write(name, _encoded(first_map(path / WAD, valve=format == "Valve")))
    # TrenchBroom reads a game's `assets` folder, so the user need not give it a game path.
    for found in filter(None, map(search_path.find, {PALETTE, *map(model_of, classes.values())})):
        folder.write(f"assets/{found.name}", found.read())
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


def _maps_only_mod() -> Path:
    folder = data_folder() / "mods" / MAPS_ONLY_MOD
    try:
        (folder / "maps").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadFileError(folder, f"cannot be made: {error.strerror}") from error
    return folder


def _add_tool_profiles(folder: EditorFolder, mod: Path, basedir: Path | None) -> None:
    """A launch profile is told only the map's name, so compiling fills the mod's `maps`."""
    script = shutil.which("foreshock", path=Path(sys.executable).parent)
    executable, *flags = [script] if script else FORESHOCK
    program, start = Path(executable).as_posix(), "".join(f"{flag} " for flag in flags)
    game = f"--game {_argument(mod)}" + (f" --basedir {_argument(basedir)}" if basedir else "")
    build = f"compile {_SAVED_MAP} -o {_argument(mod / 'maps', '/${MAP_BASE_NAME}.bsp')}"
    runs = {"Compile": build, "Compile quickly": f"{build} --fast", "Play": f"play {_SAVED_MAP}"}
    compile_profiles = [
        {
            "name": f"{name} ({mod.name})",
            "workdir": "${MAP_DIR_PATH}",
            "tasks": [
                {"type": "tool", "tool": _literal(program), "parameters": f"{start}{words} {game}"}
            ],
        }
        for name, words in runs.items()
    ]
    _add_profiles(folder, "CompilationProfiles.cfg", compile_profiles)
    words = f'{start}play "${{MAP_BASE_NAME}}" {game}'
    launch = {"name": f"{GAME_NAME} ({mod.name})", "path": program, "parameters": words}
    _add_profiles(folder, "GameEngineProfiles.cfg", [launch])


def _argument(path: Path, ending: str = "") -> str:
    """One word of a profile's parameters. `ending` may use TrenchBroom's variables."""
    text = path.as_posix()
    # TrenchBroom splits at quotes and heeds backslashes, but never takes a backslash out again.
    return f'"{path.as_uri() if re.search(_UNQUOTABLE, text) else _literal(text)}{ending}"'


def _literal(text: str) -> str:
    """TrenchBroom evaluates ${...}, and has no escape for it but an expression that gives a $."""
    return text.replace("${", "${'$'}{")


def _add_profiles(folder: EditorFolder, name: str, ours: list[Json]) -> None:
    """One of ours that has been changed stays too, under another name."""
    path = folder.path / name
    try:
        config = json.loads(read_file(path) if path.exists() else _NO_PROFILES)
        profiles = {each["name"]: each for each in config["profiles"]}
    except (ValueError, LookupError, TypeError, RecursionError):
        folder.write(name, _json({"version": 1, "profiles": ours}))
        return
    new = [each for each in ours if not any(_includes(it, each) for it in config["profiles"])]
    for profile in new:
        if existing := profiles.get(profile["name"]):
            existing["name"] += " (earlier)"
    if new:
        config["profiles"] += new
        write_atomically(path, _json(config))


def _includes(existing: Any, ours: Any) -> bool:
    """TrenchBroom adds its own defaults when it saves a profile."""
    if isinstance(ours, dict) and isinstance(existing, dict):
        return all(_includes(existing.get(key), value) for key, value in ours.items())
    if isinstance(ours, list) and isinstance(existing, list) and len(ours) == len(existing):
        return all(map(_includes, existing, ours))
    return bool(existing == ours)


def _json(data: Json) -> bytes:
    return _encoded(json.dumps(data, indent=4, ensure_ascii=False) + "\n")


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "replace")
