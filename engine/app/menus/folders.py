"""The game folders that the user has picked, kept in `folders.json` beside the config.

They are not in the config, because the game folders are needed before any config can run.
"""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from engine.formats.files import read_file
from engine.formats.mounts import list_folder
from engine.formats.search_path import BASE_GAMES, EXAMPLE_MODS, SearchPath
from engine.system.errors import BadFileError, log
from engine.system.paths import config_folder, data_folder, write_atomically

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
    def read(cls) -> Self:
        """A damaged file is one warning, and counts as none."""
        path = config_folder() / FILE
        if not path.exists():
            return cls()
        try:
            kept = json.loads(read_file(path))
            base = Path(kept["base"]) if kept["base"] else None
            return cls(base, bool(kept["has_chosen"]), [Path(each) for each in kept["mods"]])
        except (BadFileError, ValueError, LookupError, TypeError, RecursionError):
            log.warning("%s: is damaged; choose your game again in the menu", path)
            return cls()

    def choose_base(self, base: Path | None) -> None:
        self.base, self.has_chosen = base, True
        self._write()

    def add_mod(self, mod: Path) -> None:
        if mod not in self.mods:
            self.mods = [mod, *self.mods][:_MOST_MODS]
            self._write()

    def _write(self) -> None:
        kept = {"version": VERSION, **vars(self)}
        try:
            write_atomically(config_folder() / FILE, json.dumps(kept, default=str).encode())
        except BadFileError as error:
            log.warning("the choice of game will be forgotten: %s", error)


def find_mods(search_path: SearchPath) -> dict[Path, str]:
    """Each mod's folder, and where it was found."""
    base = search_path.base_folder
    shelves = {
        "beside the game": list_folder(base.parent) if base else [],
        "yours": list_folder(data_folder() / "mods"),
        "example": list_folder(EXAMPLE_MODS),
        "picked": [*filter(None, [search_path.mod_folder]), *Folders.read().mods],
    }
    mods: dict[Path, str] = {}
    for shelf, folders in shelves.items():
        for folder in folders:
            is_base = folder == base or folder.name.lower() in BASE_GAMES
            if not is_base and not folder.name.startswith((".", "_")) and _holds_a_mod(folder):
                mods.setdefault(folder, shelf)
    return mods


def holds_python(folder: Path) -> bool:
    return any(
        path.suffix == ".py" or os.path.isfile(path / "__init__.py")  # noqa: PTH113 (never raises)
        for path in list_folder(folder)
    )


def _holds_a_mod(folder: Path) -> bool:
    names = (path.name.lower() for path in list_folder(folder))
    holds_data = any(name in _MOD_FILES or name.endswith(".pak") for name in names)
    return holds_data or holds_python(folder)
