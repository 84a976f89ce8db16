"""What keeps the user's stored files safe: names that stay apart, one lock, and setting aside."""

import contextlib
import hashlib
import itertools
import math
import os
import re
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from engine.system.errors import BadFileError, log
from engine.system.paths import (
    cache_folder,
    config_folder,
    data_folder,
    move_patiently,
    write_atomically,
)

Contents = TypeVar("Contents")

PREVIOUS = "-previous"
_LONGEST_NAME = 160  # bytes, which leaves room for suffixes
_LOCK_SECONDS = 10.0
_WRITE_SECONDS = 60.0  # a partial file that is older is not being written any more
# As `write_atomically` names its file: a dot, up to 32 letters of the real name, and 8 random ones.
_PARTIAL = re.compile(r"\.(.+\.(cfg|json|sav|run|png|bsp|lit|kernel)|.{32})\.[a-z0-9_]{8}")
_TYPED_SUFFIX = re.compile(r"\.[a-z_]*\d*")  # such as .original, .backup01 or a date


def file_name(text: str) -> str:
    """The text as a safe name for a file. Texts that differ in more than case stay apart."""
    from pathvalidate import sanitize_filename

    text = unicodedata.normalize("NFC", text).lower()
    data = text.encode("utf-8", "backslashreplace")  # a path may hold bytes that are no letters
    safe = sanitize_filename(data.decode(), "_", max_len=_LONGEST_NAME, fs_encoding="utf-8")
    safe = safe.lstrip(".")
    return safe if safe == text else f"{safe}~{hashlib.sha256(data).hexdigest()[:8]}"


@contextlib.contextmanager
def locked() -> Iterator[None]:
    """Keep other Foreshocks from the user's files while one is read, judged and written."""
    from filelock import FileLock, Timeout

    path = data_folder() / ".lock"
    with contextlib.ExitStack() as held:
        try:  # as a singleton it can be nested
            held.enter_context(FileLock(path, timeout=_LOCK_SECONDS, is_singleton=True))
        except Timeout:
            raise BadFileError(path, "is held by another Foreshock that does not answer") from None
        except OSError:
            pass  # the folder cannot be written, which the write itself will report
        yield


def store(path: Path, data: bytes) -> None:
    """Write a file in one of our folders, whole or not at all."""
    with locked():
        write_atomically(path, data)
        _remove_partial(path.parent.glob(".*"))


def read_or_set_aside(path: Path, read: Callable[[Path], Contents]) -> Contents | None:
    """Read a file that is about to be replaced. One that `read` refuses is renamed, and is none."""
    try:
        return read(path) if os.path.exists(path) else None  # noqa: PTH110 (never raises)
    except BadFileError as error:
        log.warning("%s; it is kept as %s", error, set_aside(path).name)
        return None


def previous_path(path: Path, is_free: Callable[[Path], bool]) -> Path:
    """Where to keep a file that is being replaced: NAME-previous, or else NAME-previous2 and on."""
    return next(filter(is_free, map(path.with_stem, _numbered(path.stem + PREVIOUS))))


def set_aside(path: Path) -> Path:
    """Rename a file that is in the way to NAME.old, or to NAME.old2 and so on, and give that."""
    names = map(path.with_name, _numbered(f"{path.name}.old"))
    with locked():
        try:
            return move_patiently(path.rename, next(it for it in names if not os.path.lexists(it)))
        except OSError as error:
            raise BadFileError(path, f"cannot be set aside: {error.strerror}") from error


def _numbered(name: str) -> Iterator[str]:
    return itertools.chain([name], (f"{name}{number}" for number in itertools.count(2)))


def remove_partial_files() -> None:
    """Clear our folders of the files that were being written when Foreshock was killed."""
    _remove_partial(config_folder().glob(".*"))
    for name in ("saves", "records"):
        _remove_partial((data_folder() / name).rglob(".*"))
    _remove_partial((data_folder() / "screenshots").glob(".*"), _WRITE_SECONDS)  # has no lock


def remove_partial_cache_files() -> None:
    """The same for the cache, which is too large to be searched at every start."""
    _remove_partial(cache_folder().rglob(".*"), _WRITE_SECONDS)


def _is_partial(path: Path) -> bool:
    """A user's hidden backup can have such a name, but is not private as a temporary file is."""
    if not _PARTIAL.fullmatch(path.name):
        return False
    return not (_TYPED_SUFFIX.fullmatch(path.suffix) and path.stat().st_mode & 0o077)


def _remove_partial(paths: Iterable[Path], seconds_old: float = -math.inf) -> None:
    with contextlib.suppress(OSError, BadFileError):
        for path in paths:
            if _is_partial(path) and time.time() - path.stat().st_mtime > seconds_old:
                with locked():
                    path.unlink(missing_ok=True)
