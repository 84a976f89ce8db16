"""A mod in a zip. It is unpacked into the cache, plays from there, and is installed from there.

Its Python is unpacked only on request, into a folder of its own that is named for that very code.
Whoever makes that request must have the user's word before they make the folder the game.
"""

import contextlib
import hashlib
import itertools
import os
import re
import shutil
import tempfile
import time
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from engine.formats.files import absolute
from engine.formats.mounts import (
    MAP_SUFFIXES,
    MAX_ZIP_RATIO,
    ZIP_SUFFIXES,
    ArchiveMount,
    children_named,
    list_folder,
)
from engine.system.errors import BadFileError
from engine.system.paths import cache_folder, data_folder, move_patiently
from engine.system.stored import file_name

MAX_FILES, MAX_UNPACKED_SIZE = 65536, 8 << 30
MOST_CACHED, _IN_USE_SECONDS = 4, 86400  # another window may be playing one
_STAMP = ".download"  # a file by which an installed copy is known
_GAME_FILE = re.compile(r"(.*/)?(progs\.dat|pak\d+\.pak)")
_MAP_FILE = re.compile(r"(.*?/)??(maps/)?(?!\._)[^/]*\.bsp")
_ASSET = re.compile(r"(.*?/)??(maps|progs|sound|gfx|music|textures|profiles)/.+")
_SCRIPT = re.compile(r"(.*?/)??(?!\.)[^/]+\.py")


def is_zip(name: str | Path) -> bool:
    path = absolute(name)
    return path.suffix.lower() in ZIP_SUFFIXES and os.path.isfile(path)  # noqa: PTH113 (never raises)


def is_zipped_mod(name: str | Path) -> bool:
    """Whether it is the path of a zip with code, paks or only art, and so other than a map."""
    names = ArchiveMount(absolute(name)).members if is_zip(name) else {}
    if (root := _root(names)) is None:
        return False
    has_maps = any(each.endswith((".bsp", ".pk3")) for each in names)
    return not has_maps or _game_folder(names) is not None or _has_scripts(names, root)


def is_python_mod(path: Path) -> bool:
    """Whether this zip has scripts that would run."""
    names = ArchiveMount(path).members
    return _has_scripts(names, _root(names) or "")


def is_download(folder: Path | None) -> bool:
    """Whether `unpacked` has made this folder."""
    return bool(folder) and Path(os.path.realpath(folder or "")).parent.parent == _downloads()


def unpacked(path: Path, *, with_python: bool = False) -> Path:
    """The game folder of a zip. The same files give the same folder, wherever the zip is."""
    archive = ArchiveMount(path)
    if (root := _root(archive.members)) is None:
        raise BadFileError(path, "holds no progs.dat, paks, scripts, maps or art")
    with_python = with_python and _has_scripts(archive.members, root)
    inner = Path(root).name
    name = file_name((path.stem if inner in ("", "id1") else inner).lstrip("._") or "mod")
    listing: list[object] = [(it, file.CRC, file.file_size) for it, file in archive.members.items()]
    for script in filter(_is_python, archive.members) if with_python else ():
        listing.append(hashlib.sha256(archive.read(script)).hexdigest())  # a CRC can be forged
    home = _downloads() / hashlib.sha256(ascii((name, listing)).encode()).hexdigest()[:16]
    try:
        if not (home / name / _STAMP).exists():
            shutil.rmtree(home, ignore_errors=True)  # what a cleaner of caches has left of it
            with _appearing_whole(home) as partial:
                _unpack(path, archive, root, partial / name, with_python)
                (partial / name / _STAMP).write_text(home.name)
        os.utime(home)
        for old in sorted(list_folder(home.parent), key=os.path.getmtime)[:-MOST_CACHED]:
            if time.time() - old.stat().st_mtime > _IN_USE_SECONDS:
                shutil.rmtree(old, ignore_errors=True)
    except OSError as error:
        raise BadFileError(path, f"cannot be unpacked: {error}") from error
    return home / name


def install(download: Path) -> Path:
    """Copy it among the user's mods: as NAME, or as NAME-2 and so on if that is taken."""
    if installed := installed_copy(download):
        return installed
    mods = data_folder() / "mods"
    names = itertools.chain([download.name], (f"{download.name}-{n}" for n in itertools.count(2)))
    folder = mods / next(name for name in names if not any(children_named(mods, name)))
    try:
        with _appearing_whole(folder) as partial:
            shutil.copytree(download, partial, dirs_exist_ok=True)
    except OSError as error:
        raise BadFileError(folder, f"cannot be written: {error}") from error
    return folder


def installed_copy(download: Path) -> Path | None:
    for folder in list_folder(data_folder() / "mods"):
        with contextlib.suppress(OSError, ValueError):
            if folder.name[0] != "." and (folder / _STAMP).read_text() == download.parent.name:
                return folder
    return None


def _downloads() -> Path:
    return Path(os.path.realpath(cache_folder() / "downloads"))


def _root(names: Collection[str]) -> str | None:
    """The folder in a zip that is the mod."""
    if (folder := _game_folder(names)) is not None:
        return folder
    sign = _MAP_FILE if any(map(_MAP_FILE.fullmatch, names)) else _SCRIPT
    folders = (_shallowest(pattern, names) for pattern in (sign, _ASSET))
    return min((each for each in folders if each is not None), key=len, default=None)


def _has_scripts(names: Collection[str], root: str) -> bool:
    script = re.compile(re.escape(root) + r"(?!\.)[^/]+(/__init__)?\.py")
    return f"{root}progs.dat" not in names and any(map(script.fullmatch, names))


def _is_python(name: str) -> bool:
    return name.rstrip(". ").endswith(".py")  # as Windows reads it


def _game_folder(names: Iterable[str]) -> str | None:
    """The folder with the progs.dat or paks. One that is only among a map's sources is none."""
    maps = list(filter(_MAP_FILE.fullmatch, names))

    def counts(name: str) -> bool:
        folder = name.removesuffix("progs.dat")
        return not maps or name.endswith(".pak") or any(it.startswith(folder) for it in maps)

    return _shallowest(_GAME_FILE, filter(counts, filter(_GAME_FILE.fullmatch, names)))


def _shallowest(pattern: re.Pattern[str], names: Iterable[str]) -> str | None:
    """Of the folders that the pattern's first group finds. A base game beside a mod comes last."""
    folders = {match[1] or "" for match in map(pattern.fullmatch, names) if match}
    return min(folders, key=lambda it: (it.count("/"), it.endswith("id1/"), it), default=None)


def _unpack(path: Path, archive: ArchiveMount, root: str, folder: Path, with_python: bool) -> None:
    from pathvalidate import is_valid_filepath

    names = [name for name in archive.members if name.startswith(root)]
    size = sum(archive.members[name].file_size for name in names)
    if len(names) > MAX_FILES or size > min(MAX_UNPACKED_SIZE, MAX_ZIP_RATIO * path.stat().st_size):
        raise BadFileError(path, "holds more than can be unpacked")
    if size > shutil.disk_usage(folder.parent).free:
        raise BadFileError(path, f"needs {size >> 20} MB free in {cache_folder()}")
    folder.mkdir()
    for name in names:
        place = name.removeprefix(root)
        spelt = archive.members[name].filename.replace("\\", "/")[-len(place) :]
        place = spelt if with_python and spelt.lower() == place else place  # imports mind the case
        place = f"maps/{place}" if "/" not in place and place.endswith(MAP_SUFFIXES) else place
        if (with_python or not _is_python(name)) and is_valid_filepath(place, platform="auto"):
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            with archive.opened(name) as source, (folder / place).open("wb") as target:
                shutil.copyfileobj(source, target)


@contextlib.contextmanager
def _appearing_whole(folder: Path) -> Iterator[Path]:
    """A hidden folder to fill, which is then renamed. That fails rather than replace any file."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as hidden:
        (partial := Path(hidden) / "partial").mkdir()
        yield partial
        move_patiently(partial.rename, folder)
