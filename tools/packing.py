"""Which of a folder's files are for others, and archives of them, written a piece at a time."""

import contextlib
import os
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import BinaryIO

from engine.formats.files import check_size, file_size, read_file, safe_name
from engine.formats.mounts import list_folder
from engine.system.errors import BadFileError, log
from engine.system.paths import move_patiently
from tools.writers import pak_ends

_CLUTTER = re.compile(
    r"\..*|__pycache__|__macosx|node_modules|thumbs\.db|desktop\.ini"
    r"|.*(~|\.(pyc|bak|orig|swp|tmp|blend\d+))"
)
_SECRET_NAME = re.compile(
    r"id_(rsa|dsa|ecdsa|ed25519)|.*\.(pem|key|p12|pfx|ppk|kdbx|keystore|env)"
    r"|(.*[-_.])?(secrets?|credentials?|passwords?|tokens?|api_?keys?)"
    r"(\.(txt|json|toml|ya?ml|ini))?"
)
_SECRET_TEXT = re.compile(rb"-----BEGIN [A-Z ]*PRIVATE KEY")
_SNIFFED = 1 << 16


def files_to_pack(folder: Path, without: tuple[str, ...]) -> dict[str, Path]:
    """By their names in the folder. Names that end in one of `without` are left out."""
    files: dict[str, Path] = {}
    for path in _files_below(folder, folder.resolve(), without):
        name = safe_name(path.relative_to(folder).as_posix())
        if name is None or name in files:
            cause = "another file differs from it only in case" if name else "rename it"
            raise BadFileError(path, f"cannot be packed: {cause}")
        check_size(path, file_size(path))
        files[name] = path
    if not files:
        raise BadFileError(folder, "holds nothing to pack")
    return files


def _files_below(folder: Path, root: Path, without: tuple[str, ...]) -> Iterator[Path]:
    for path in list_folder(folder):
        name = path.name.lower()
        if _CLUTTER.fullmatch(name) or name.endswith(without) or (path / "pyvenv.cfg").exists():
            continue
        if path.is_symlink() and not (path.is_file() and _is_shown_in(path.resolve(), root)):
            log.warning("%s is left out: it is a link", path)
        elif path.is_dir():
            yield from _files_below(path, root, without)
        elif path.is_file() and _is_secret(path):
            log.warning("%s is left out: it looks like a secret", path)
        elif path.is_file():
            yield path


def _is_shown_in(path: Path, root: Path) -> bool:
    return root in path.parents and not any(map(_CLUTTER.fullmatch, path.relative_to(root).parts))


def _is_secret(path: Path) -> bool:
    is_named_so = _SECRET_NAME.fullmatch(path.resolve().name.lower())
    return bool(is_named_so or _SECRET_TEXT.search(read_file(path, size=_SNIFFED)))


def stream_pak(target: Path, files: Mapping[str, Path]) -> None:
    sizes = {name: file_size(path) for name, path in files.items()}
    header, directory = pak_ends(sizes)
    with _replacing(target) as archive:
        archive.write(header)
        for name, path in files.items():
            with path.open("rb") as source:
                shutil.copyfileobj(source, archive)
                if source.tell() != sizes[name]:
                    raise BadFileError(path, "has changed while it was being packed")
        archive.write(directory)


def stream_zip(target: Path, files: Mapping[str, Path]) -> None:
    with (
        _replacing(target) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        for name, path in files.items():
            archive.write(path, name)


@contextlib.contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    """A file that takes the target's place only once it is whole."""
    try:
        place = Path(os.path.realpath(target))
        if place.exists() and not place.is_file():
            raise BadFileError(target, "cannot be written: it is not an ordinary file")
        place.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=place.parent) as hidden:
            with (partial := Path(hidden, "partial")).open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            move_patiently(partial.replace, place)
    except (OSError, ValueError) as error:
        raise BadFileError(target, f"cannot be written: {error}") from error
