"""Where Foreshock's own content and the user's files live, and how the latter are written."""

import contextlib
import os
import tempfile
from pathlib import Path

import platformdirs

from engine.errors import BadFileError

_ENGINE = Path(__file__).resolve().parent
# A wheel carries the content inside the package; a checkout has it beside the package.
_CONTENT = _ENGINE / "_data" if (_ENGINE / "_data").is_dir() else _ENGINE.parent
OWN_DATA = _CONTENT / "assets" / "data"
OWN_MAPS = _CONTENT / "maps"


def config_folder() -> Path:
    """Settings and the user's own physics profiles."""
    return _home() or platformdirs.user_config_path("foreshock", appauthor=False)


def data_folder() -> Path:
    """Saves, records, demos and screenshots, each in a subfolder."""
    return _home() or platformdirs.user_data_path("foreshock", appauthor=False)


def cache_folder() -> Path:
    """What can be made again."""
    home = _home()
    return home / "cache" if home else platformdirs.user_cache_path("foreshock", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("FORESHOCK_HOME")
    return Path(home) if home else None


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` with `data`, or leave it as it was, even if the process is killed."""
    partial = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, partial = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        Path(partial).chmod(path.stat().st_mode if path.exists() else 0o644)
        Path(partial).replace(path)
    except OSError as error:
        if partial:
            with contextlib.suppress(OSError):
                Path(partial).unlink()
        raise BadFileError(path, f"cannot be written: {error.strerror}") from error
