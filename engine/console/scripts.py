"""Finding and decoding config files. Only the command line can name one by its path."""

import os
from pathlib import Path

from engine.formats.files import read_file, safe_name
from engine.formats.mounts import ArchiveMount, FolderMount
from engine.formats.search_path import Found, Layer, SearchPath
from engine.formats.text import decode_typed_text
from engine.system.errors import BadFileError
from engine.system.paths import config_folder

DEFAULTS = "default.cfg"
STARTUP = "quake.rc"
SAVED = "config.cfg"
AUTOEXEC = "autoexec.cfg"
MAX_SCRIPT_SIZE = 1 << 20


def find_script(search_path: SearchPath | None, name: str) -> str:
    """The text of the file that `exec` means by this name."""
    for file in (name, f"{name}.cfg"):
        text = user_script(file)
        if text is not None or (text := game_script(search_path, file)) is not None:
            return text
    raise BadFileError(name, "no such config file")


def named_script(search_path: SearchPath | None, name: str) -> str:
    """The text of the file that `+exec` means: what `exec` would, or else the one at that path."""
    try:
        return find_script(search_path, name)
    except BadFileError:
        if not os.path.isfile(name):  # noqa: PTH113 (never raises)
            raise
    return script_at(Path(name))


def script_at(path: Path) -> str:
    """The text of a file that the user named by its path."""
    return _decode(read_file(path, size=MAX_SCRIPT_SIZE + 1), path)


def user_script(name: str) -> str | None:
    """The text of a file in the user's config folder."""
    folder, safe = FolderMount(config_folder()), safe_name(name)
    path = folder.locate(safe) if safe else None
    return _decode(folder.read(safe), path) if safe and path else None


def game_script(
    search_path: SearchPath | None, name: str, layer: Layer | None = None
) -> str | None:
    """The text of a file on the search path, or in one layer of it."""
    found = next(filter(_may_run, search_path.find_all(name, layer)), None) if search_path else None
    return _decode(found.read(), found.path) if found else None


def script_names(search_path: SearchPath | None) -> list[str]:
    """What `exec` can be given."""
    own = [name for name in FolderMount(config_folder()).files("") if name.endswith(".cfg")]
    return own + (search_path.names("", ".cfg") if search_path else [])


def _may_run(found: Found) -> bool:
    """A downloaded map has no say in the settings, nor has the base game's start-up."""
    if isinstance(found.mount, ArchiveMount):  # a pk3's are for another game
        return False
    if found.layer == Layer.BASE:
        return found.name not in (DEFAULTS, STARTUP)
    return found.layer != Layer.MAP


def _decode(data: bytes, file: object) -> str:
    if len(data) > MAX_SCRIPT_SIZE:
        raise BadFileError(
            file, f"is too big for a config file ({MAX_SCRIPT_SIZE >> 20} MB at most)"
        )
    return decode_typed_text(data)
