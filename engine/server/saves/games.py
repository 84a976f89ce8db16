"""Which game a save belongs to: a base game and a mod, whose folders may since have moved."""

import hashlib
import os
from pathlib import Path
from typing import NamedTuple, Self

from engine.formats.mounts import list_folder
from engine.formats.search_path import PACKS, SearchPath
from engine.system.paths import data_folder
from engine.system.stored import file_name

_MOST_CODE_FILES = 32


class Game(NamedTuple):
    """A save's own is only ever compared with the user's, so a save cannot choose code to run."""

    base: Path | None
    mod: Path | None

    @classmethod
    def of(cls, search_path: SearchPath) -> Self:
        folders = search_path.base_folder, search_path.mod_folder
        return cls(*(folder and Path(os.path.realpath(folder)) for folder in folders))

    @property
    def saves_folder(self) -> Path:
        """Many games are called id1, so their paths go into its name."""
        folders = [folder for folder in self if folder]
        if not folders:
            return saves_folder() / "foreshock"
        key = hashlib.sha256(b"\0".join(os.fsencode(folder or "") for folder in self)).hexdigest()
        return saves_folder() / file_name("-".join([*(it.name for it in folders), key[:6]]))


def saves_folder() -> Path:
    """It holds a folder for each game, and the saves of version 1, which are only read."""
    return data_folder() / "saves"


def mod_name(folder: Path | None) -> str | None:
    return folder.name.lower() if folder else None


def needed_pack(search_path: SearchPath) -> str:
    """The mission pack that was asked for with the mod, as `SearchPath` takes it."""
    mod, beneath, _ = map(mod_name, search_path.folders)
    return beneath or ("" if mod in PACKS else search_path.pack)


def code_files(folder: Path | None) -> list[str]:
    """What a mod is known by under another name. All compiled games have the same files' names."""
    files = [path for path in list_folder(folder) if os.path.isfile(path)] if folder else []  # noqa: PTH113
    scripts = [path.name for path in files if path.suffix == ".py"]
    compiled = [path for path in files if path.suffix.lower() in (".dat", ".pak")]
    return [*(f"{it.name} {it.stat().st_size}" for it in compiled), *scripts][:_MOST_CODE_FILES]


def is_gone(path: Path | None) -> bool:
    return path is not None and not os.path.exists(path)  # noqa: PTH110 (never raises)
