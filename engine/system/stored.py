"""What keeps the user's stored files safe: names that stay apart, one lock, and setting aside."""

import contextlib
import hashlib
import itertools
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from engine.system.errors import BadFileError
from engine.system.paths import data_folder, write_atomically

_LONGEST_NAME = 160  # bytes, which leaves room for suffixes
_LOCK_SECONDS = 10.0
_PARTIAL = re.compile(r"\..{1,32}\.[a-z0-9_]{8}")  # as `write_atomically` names its file


def file_name(text: str) -> str:
    """The text as a safe name for a file. Texts that differ in more than case stay apart."""
    from pathvalidate import sanitize_filename

    text = unicodedata.normalize("NFC", text).lower()
    safe = sanitize_filename(text, "_", max_len=_LONGEST_NAME, fs_encoding="utf-8").lstrip(".")
    if safe == text:
        return safe
    return f"{safe}~{hashlib.sha256(text.encode('utf-8', 'surrogatepass')).hexdigest()[:8]}"


@contextlib.contextmanager
def locked() -> Iterator[None]:
    """Keep other Foreshocks from the user's files while one is read, judged and written."""
    from filelock import FileLock

    path = data_folder() / ".lock"
    lock = FileLock(path, timeout=_LOCK_SECONDS, is_singleton=True)  # so that it can be nested
    try:
        lock.acquire()
    except OSError as error:
        raise BadFileError(path, f"cannot be written: {error.strerror or error}") from error
    try:
        yield
    finally:
        lock.release()


def store(path: Path, data: bytes) -> None:
    """Write a file in one of our folders, whole or not at all."""
    with locked():
        write_atomically(path, data)
        # Nobody else is writing, so any partial file was left by a kill.
        for other in path.parent.glob(f".*{path.suffix}.*"):
            if _PARTIAL.fullmatch(other.name):
                with contextlib.suppress(OSError):
                    other.unlink()


def set_aside(path: Path) -> Path:
    """Rename a file that is in the way to NAME.old, or to NAME.old2 and so on, and give that."""
    numbers = itertools.chain([""], itertools.count(2))
    names = (path.with_name(f"{path.name}.old{number}") for number in numbers)
    with locked():
        free = next(name for name in names if not name.exists())
        try:
            return path.rename(free)
        except OSError as error:
            raise BadFileError(path, f"cannot be set aside: {error.strerror}") from error
