"""Where Foreshock's own content and the user's files live, and how the latter are written."""

import contextlib
import os
import re
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import platformdirs

from engine.system.errors import BadFileError

_ENGINE = Path(__file__).resolve().parents[1]
# A wheel carries the content and the tools inside the package; a checkout has them beside it.
_CONTENT = _ENGINE / "_data" if (_ENGINE / "_data").is_dir() else _ENGINE.parent
OWN_DATA = _CONTENT / "assets" / "data"
OWN_MAPS = _CONTENT / "maps"
PACKAGES = {"engine": _ENGINE, "game": _ENGINE.parent / "game", "tools": _CONTENT / "tools"}
_STREAM_FOLDERS = Path("/dev"), Path("/dev/fd")  # whose names may stand for a redirected file
_DEVICE_WITH_SUFFIX = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *\.", re.IGNORECASE)
_IN_USE = 5, 32  # Windows' codes for a target and for a source that another program has open
_MOVE_TRIES, _MOVE_PAUSE = 50, 0.02


def config_folder() -> Path:
    """Settings and the user's own physics profiles."""
    return _home() or platformdirs.user_config_path("foreshock", appauthor=False)


def data_folder() -> Path:
    """Saves, records, demos and screenshots, each in a subfolder."""
    return _home() or platformdirs.user_data_path("foreshock", appauthor=False)


def cache_folder() -> Path:
    """What can be made again."""
    if named := os.environ.get("FORESHOCK_CACHE"):
        return Path(named)
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path("foreshock", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("FORESHOCK_HOME")
    return Path(home) if home else None


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` with `data`, or leave it as it was, even if the process is killed.

    A link stays a link, and a pipe or a device such as /dev/stdout is written to, never replaced.
    """
    check_not_device(path)
    try:
        if path.exists() and (not path.is_file() or path.parent in _STREAM_FOLDERS):
            with path.open("ab") as stream:
                stream.write(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise BadFileError(path, f"cannot be written: {cause}") from error


def check_not_device(path: Path) -> None:
    """On Windows, nul.sav is in every folder, and what is written to it is lost."""
    if sys.platform == "win32" and (found := _DEVICE_WITH_SUFFIX.match(path.name)):
        raise BadFileError(path, f"Windows keeps the name {found[1]} for a device: choose another")


def move_patiently(move: Callable[[Path], Path], target: Path) -> Path:
    """Call a path's `rename` or `replace`, which Windows refuses while a virus scanner reads."""
    for _ in range(_MOVE_TRIES):
        try:
            return move(target)
        except OSError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        time.sleep(_MOVE_PAUSE)
    return move(target)


def _replace(path: Path, data: bytes) -> None:
    if not path.parent.exists():  # if it is a file, mkstemp's complaint is the clearer
        path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name[:32]}.")
    partial = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        if sys.platform != "win32":  # where a read-only file could not be deleted below
            partial.chmod(path.stat().st_mode if path.exists() else 0o644)
        move_patiently(partial.replace, path)
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
