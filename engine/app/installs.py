"""Finds an installed Quake: through Steam's libraries, GOG, Epic, or the usual folders."""

import contextlib
import json
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from engine.formats.mounts import children_named
from engine.formats.search_path import BASE_GAMES
from engine.formats.validation import MALFORMED

_STEAM_IN_HOME = (
    ".steam/steam",
    ".local/share/Steam",
    ".var/app/com.valvesoftware.Steam/.local/share/Steam",
    "snap/steam/common/.local/share/Steam",
    "Library/Application Support/Steam",
)
_PARENTS_IN_HOME = (
    "",
    "Games",
    "GOG Games",
    "Games/Heroic",
    ".local/share",
    "Library/Application Support",
)
_FOLDER_NAMES = ("Quake", "Quake Enhanced", "Quake The Offering", "LibreQuake", ".quakespasm")
_STEAM_LIBRARY = re.compile(r'"path"\s+"([^"]+)"')
_EPIC_LISTING = "Epic/UnrealEngineLauncher/LauncherInstalled.dat"
_GOG_GAMES = ("1435828198", "1739637082")  # The Offering, and the 2021 release


def find_quakes() -> list[Path]:
    """Each folder that holds a base game with a pak0.pak; the original before the re-release."""
    found: dict[Path, None] = {}
    for folder in _candidates():
        for root in (folder, *children_named(folder, "rerelease")):
            games = (game for name in BASE_GAMES for game in children_named(root, name))
            if any(pak.is_file() for game in games for pak in children_named(game, "pak0.pak")):
                found[root.resolve()] = None
    return list(found)


def _candidates() -> Iterator[Path]:
    home = Path.home()
    programs = [
        Path(os.environ[name])
        for name in ("ProgramFiles(x86)", "ProgramFiles")
        if name in os.environ
    ]
    steams = [home / name for name in _STEAM_IN_HOME] + [each / "Steam" for each in programs]
    steams += _registered(r"SOFTWARE\WOW6432Node\Valve\Steam", "InstallPath")
    parents = [
        library / "steamapps" / "common" for steam in steams for library in _libraries(steam)
    ]
    parents += [home / name for name in _PARENTS_IN_HOME]
    parents += [each / "GOG Galaxy" / "Games" for each in programs]
    if sys.platform == "win32":
        parents += [Path("C:/GOG Games"), Path("C:/Games"), Path("C:/")]
    else:
        parents += [Path("/usr/share/games"), Path("/usr/local/share/games"), Path("/Applications")]
    yield from (
        child
        for parent in parents
        for name in _FOLDER_NAMES
        for child in children_named(parent, name)
    )
    for game in _GOG_GAMES:
        yield from _registered(rf"SOFTWARE\WOW6432Node\GOG.com\Games\{game}", "path")
    yield from _epic_games()


def _epic_games() -> list[Path]:
    """All that Epic's launcher has installed."""
    with contextlib.suppress(OSError, *MALFORMED):
        listing = json.loads(Path(os.environ["PROGRAMDATA"], _EPIC_LISTING).read_bytes())
        return [Path(game["InstallLocation"]) for game in listing["InstallationList"]]
    return []


def _libraries(steam: Path) -> list[Path]:
    try:
        text = (steam / "steamapps" / "libraryfolders.vdf").read_text("utf-8", "replace")
    except OSError:
        text = ""
    return [steam, *(Path(path.replace("\\\\", "\\")) for path in _STEAM_LIBRARY.findall(text))]


def _registered(key: str, value: str) -> list[Path]:
    if sys.platform == "win32":
        import winreg

        with contextlib.suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, key) as opened:
            return [Path(winreg.QueryValueEx(opened, value)[0])]
    return []
