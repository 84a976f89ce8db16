"""The game folders that the user has picked, kept in `folders.json` beside the config.

They are not in the config, because the game folders are needed before any config can run.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from engine.formats.downloads import installed_copy, is_download
from engine.formats.files import read_file
from engine.formats.mounts import list_folder
from engine.formats.search_path import BASE_GAMES, EXAMPLE_MODS, SearchPath, rerelease_folders
from engine.formats.validation import MALFORMED
from engine.scripting.loader import holds_python
from engine.system.errors import BadFileError, log
from engine.system.paths import config_folder, data_folder
from engine.system.stored import locked, read_or_set_aside, store

FILE, VERSION = "folders.json", 1
_MOST_MODS = 32
_MOD_FILES = frozenset({"progs.dat", "maps", "progs", "sound", "gfx", "profiles"})


@dataclass
class Folders:
    """`base` is where `play` starts. The `mods` are only listed: none runs until it is picked."""

    base: Path | None = None
    has_chosen: bool = False  # a base game, or none; until then an installed Quake is offered
    mods: list[Path] = field(default_factory=list)

    @classmethod
    def read(cls) -> "Folders":
        """A file that cannot be read is one warning, and counts as none."""
        path = config_folder() / FILE
        try:
            return _read_folders(path) if path.exists() else cls()
        except BadFileError as error:
            log.warning("%s; choose your game again in the menu", error)
            return cls()


def choose_base(base: Path | None) -> None:
    _change(lambda stored: Folders(base, True, stored.mods))


def remember_mod(mod: Path) -> None:
    if mod not in Folders.read().mods:
        _change(lambda stored: replace(stored, mods=[mod, *stored.mods][:_MOST_MODS]))


def _read_folders(path: Path) -> Folders:
    try:
        kept = json.loads(read_file(path))
        if kept.get("version", VERSION) > VERSION:
            raise BadFileError(path, "was written by a newer Foreshock")
        base = Path(kept["base"]) if kept["base"] else None
        return Folders(base, bool(kept["has_chosen"]), [Path(each) for each in kept["mods"]])
    except MALFORMED as error:
        raise BadFileError(path, "is damaged") from error


def _change(edit: Callable[[Folders], Folders]) -> None:
    """Edit the file as it is now, which another window may have written."""
    path = config_folder() / FILE
    try:
        with locked():
            folders = edit(read_or_set_aside(path, _read_folders) or Folders())
            store(path, json.dumps({"version": VERSION, **vars(folders)}, default=str).encode())
    except BadFileError as error:
        log.warning("the choice of game will be forgotten: %s", error)


def find_mods(search_path: SearchPath) -> dict[Path, str]:
    """Each mod's folder, and where it was found."""
    base = search_path.base_folder
    picked = [*filter(None, [search_path.mod_folder]), *Folders.read().mods]
    places = {
        "beside the game": list_folder(base.parent) if base else [],
        "yours": list_folder(data_folder() / "mods"),
        "add-on": [each for folder in rerelease_folders(base) for each in list_folder(folder)],
        "example": list_folder(EXAMPLE_MODS),
        "picked": [each for each in picked if not is_download(each)],
        "not installed": [it for it in picked if is_download(it) and not installed_copy(it)],
    }
    mods: dict[Path, str] = {}
    for place, folders in places.items():
        for folder in folders:
            is_base = folder == base or folder.name.lower() in BASE_GAMES
            if not is_base and not folder.name.startswith((".", "_")) and _holds_a_mod(folder):
                mods.setdefault(folder, place)
    return mods


def _holds_a_mod(folder: Path) -> bool:
    names = (path.name.lower() for path in list_folder(folder))
    holds_data = any(name in _MOD_FILES or name.endswith(".pak") for name in names)
    return holds_data or holds_python(folder)
