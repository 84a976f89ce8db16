"""Naming, finding and reading files on the disk, with every failure turned into a message."""

import contextlib
import os
import re
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from engine.system.errors import BadFileError

MAX_NAME_LENGTH = 512
_FORBIDDEN = re.compile(r"[\0-\x1f:]")  # a colon names a drive or a stream on Windows

MAX_FILE_SIZE = 1 << 30

_outputs: list[set[object]] = []  # for each open `kept_from_inputs`, the names of its outputs


class _OutputIsInput(BaseException):
    """No `Exception`, so that a reader that does without a bad file cannot swallow it."""


@contextlib.contextmanager
def kept_from_inputs(*outputs: Path | None) -> Iterator[None]:
    """Stop the block with `BadFileError` if it goes to read one of the files that it will write."""
    _outputs.append({name for path in outputs if path for name in _true_names(path)})
    try:
        yield
    except _OutputIsInput as clash:
        raise BadFileError(clash, "is an input, so the output may not replace it") from None
    finally:
        _outputs.pop()


def check_not_output(path: Path) -> None:
    """To be called before a file is read. `file_size` and `read_file` do."""
    if any(names.intersection(_true_names(path)) for names in _outputs):
        raise _OutputIsInput(path)


def _true_names(path: Path) -> Iterator[object]:
    """What all spellings of a file and links to it share, whether or not it exists yet."""
    with contextlib.suppress(OSError, ValueError):
        yield os.path.realpath(path)
        status = path.stat()
        if status.st_ino:  # some network drives do not number their files
            yield status.st_dev, status.st_ino


def absolute(path: str | Path) -> Path:
    """A path that the user typed, with `~` and `..` worked out but links left as they are."""
    if os.fspath(path).startswith("file:/"):  # for a program that cannot pass on every character
        path = unquote(os.fspath(path).removeprefix("file:"), errors="surrogateescape")
        path = re.sub(r"^/+(?=[A-Za-z]:/)", "", path)  # as in file:///C:/Quake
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
    check_not_output(path)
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


def safe_name(name: str) -> str | None:
    """The name in lower case with forward slashes; None if it could lead out of its folder."""
    name = name.replace("\\", "/").lower()
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if name.startswith("/") or len(name) > MAX_NAME_LENGTH or _FORBIDDEN.search(name):
        return None
    if not parts or not all(part.strip(". ") for part in parts):  # Windows reads ".. " as ".."
        return None
    return "/".join(parts)


def directly_in(folder: str, names: Iterable[str]) -> Iterator[str]:
    return (name for name in names if name.startswith(folder) and "/" not in name[len(folder) :])
