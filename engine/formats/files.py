"""Reading from the disk, with every failure turned into a message."""

import os
import stat
from pathlib import Path

from engine.system.errors import BadFileError

MAX_FILE_SIZE = 1 << 30


def absolute(path: str | Path) -> Path:
    """A path that the user typed, with `~` and `..` worked out but links left as they are."""
    return Path(os.path.abspath(os.path.expanduser(path)))  # noqa: PTH100, PTH111 (never raise)


def file_size(path: Path) -> int:
    """The size of an ordinary file. Anything else, such as a pipe, could block for ever."""
    try:
        status = path.stat()
    except FileNotFoundError:
        raise BadFileError(path, "no such file") from None
    except (OSError, ValueError) as error:
        raise _unreadable(path, error) from error
    if not stat.S_ISREG(status.st_mode):
        raise BadFileError(path, "is a folder" if stat.S_ISDIR(status.st_mode) else "is not a file")
    return status.st_size


def read_file(path: Path, offset: int = 0, size: int | None = None) -> bytes:
    """A whole file, or a part of one."""
    available = file_size(path) - offset
    size = available if size is None else min(size, available)
    check_size(path, size)
    try:
        with path.open("rb") as file:
            file.seek(offset)
            return file.read(max(size, 0))
    except OSError as error:
        raise _unreadable(path, error) from error


def check_size(name: object, size: int) -> None:
    """Refuse a file that is too big to hold in memory."""
    if size > MAX_FILE_SIZE:
        raise BadFileError(name, f"is larger than the limit of {MAX_FILE_SIZE >> 20} MB")


def _unreadable(path: Path, error: Exception) -> BadFileError:
    return BadFileError(path, f"cannot be read: {getattr(error, 'strerror', error)}")
