"""The places that the search path looks in: folders, zips, pk3s, and maps opened by path."""

import contextlib
import hashlib
import io
import os
import re
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import Protocol

from engine.formats.bsp_layout import VERSIONS
from engine.formats.files import check_size, directly_in, file_size, read_file, safe_name
from engine.system.errors import BadFileError
from engine.system.paths import cache_folder

MAP_SUFFIXES = (".bsp", ".lit", ".ent")
ZIP_SUFFIXES = (".zip", ".pk3")
HALF_LIFE_GAMES = ("cstrike", "cstrike_downloads", "valve", "valve_downloads")
MAX_ZIP_RATIO = 1100  # a little over the most that deflate can shrink anything
ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others unpack without a bound
_HALF_LIFE_FILE = re.compile(r"maps/[^/]+\.(bsp|ent|wad)|[^/]+\.wad|gfx/env/.+")
_LOCAL_HEADER = struct.Struct("<26x2H")  # ends with the lengths of two fields that follow it
_ZIP_ERRORS = (
    struct.error,
    zipfile.BadZipFile,
    zlib.error,
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    OverflowError,
)

Listing = dict[str, Path]  # what `locate` gives for each name


class Mount(Protocol):
    """A set of files. The names that go in and come out are all `safe_name`s."""

    def locate(self, name: str) -> Path | None:
        """Where the file is, if it is here. A file in an archive has a path below the archive's."""

    def read(self, name: str) -> bytes:
        """The bytes of a file that is here."""

    def files(self, folder: str) -> Listing:
        """Those that are directly in a folder, which is "" or ends with a slash."""


class FolderMount:
    """A folder on disk, whatever the letter case of its files. Nothing about it is cached."""

    def __init__(self, root: Path, prefix: str = "") -> None:
        self._root = root
        self._prefix = prefix  # the folder that it appears as

    def locate(self, name: str) -> Path | None:
        return next(filter(os.path.isfile, self._spellings(name)), None)

    def read(self, name: str) -> bytes:
        return read_file(self.locate(name) or self._root / name)

    def files(self, folder: str) -> Listing:
        return {
            name: entry
            for found in reversed(self._spellings(folder))
            for entry in list_folder(found)
            if os.path.isfile(entry) and (name := safe_name(folder + entry.name))  # noqa: PTH113
        }

    def _spellings(self, name: str) -> list[Path]:
        """Unpacking two archives can leave both `Maps` and `maps`, so follow every match."""
        if not name.startswith(self._prefix):
            return []
        paths = [self._root]
        for part in filter(None, name.removeprefix(self._prefix).split("/")):
            paths = [child for path in paths for child in children_named(path, part)]
        return paths


class HalfLifeMount:
    """The maps, WADs and skies in some folders, and in Half-Life's game folders beside the last.

    That game's other files have the names of ours, but not the formats.
    """

    def __init__(self, *folders: Path) -> None:
        games = (children_named(folders[-1].parent, name) for name in HALF_LIFE_GAMES)
        self._folders = [FolderMount(folder) for folder in dict.fromkeys(chain(folders, *games))]

    def locate(self, name: str) -> Path | None:
        paths = (folder.locate(name) for folder in self._folders)
        return next(filter(None, paths), None) if _HALF_LIFE_FILE.fullmatch(name) else None

    def read(self, name: str) -> bytes:
        return read_file(self.locate(name) or Path(name))

    def files(self, folder: str) -> Listing:
        every = (file for each in reversed(self._folders) for file in each.files(folder).items())
        return {name: path for name, path in every if _HALF_LIFE_FILE.fullmatch(name)}


class MapMount:
    """A .bsp anywhere on disk, with its .lit and .ent but nothing else from its folder.

    The path of a .map stands for its `cached_bsp`, with the .ent that is beside the source.
    A Half-Life map also brings the WADs and skies of its folder, and of the one that holds `maps`.
    """

    def __init__(self, path: Path) -> None:
        self._opened = path
        self._path = cached_bsp(path) if path.suffix.lower() == ".map" else path
        if self._path != path and not self._path.is_file():
            raise BadFileError(path, "is not in the cache any more; play it once to compile it")
        self.level = _map_name(path.stem + ".bsp")
        self._art = None
        if read_file(self._path, size=4) == VERSIONS["BSP30"]:
            self._art = HalfLifeMount(*path.parents[: 1 + (path.parent.name.lower() == "maps")])

    def locate(self, name: str) -> Path | None:
        if name == self.level:
            return self._path
        if self._art and not name.endswith(MAP_SUFFIXES):
            return self._art.locate(name)
        stem, suffix = self.level.removesuffix(".bsp"), PurePosixPath(name).suffix
        if suffix not in MAP_SUFFIXES or name != stem + suffix:
            return None
        folder = self._opened.parent if suffix == ".ent" else self._path.parent
        return next(children_named(folder, self._path.stem + suffix), None)

    def read(self, name: str) -> bytes:
        return read_file(self.locate(name) or self._path)

    def files(self, folder: str) -> Listing:
        return dict.fromkeys(directly_in(folder, [self.level]), self._path)


class ArchiveMount:
    """A zip or pk3, with its files under their own names. One inside another comes as `data`."""

    def __init__(self, path: Path, data: bytes | None = None) -> None:
        self._path, self._data = path, data
        self._size = file_size(path) if data is None else len(data)
        try:
            with zipfile.ZipFile(path if data is None else io.BytesIO(data)) as archive:
                files = [member for member in archive.infolist() if member.filename[-1:] != "/"]
        except _ZIP_ERRORS as error:
            raise BadFileError(path, f"is not a readable zip: {error}") from error
        self.members = {name: member for member in files if (name := safe_name(member.filename))}

    def locate(self, name: str) -> Path | None:
        return self._path / self.members[name].filename if name in self.members else None

    def read(self, name: str) -> bytes:
        size = self.members[name].file_size
        check_size(self.locate(name), size)
        with self.opened(name) as file:
            return file.read(size)

    @contextlib.contextmanager
    def opened(self, name: str) -> Iterator[zipfile.ZipExtFile]:
        """A file that is here, to be read in pieces."""
        member, where = self.members[name], self.locate(name)
        if member.flag_bits & 1:
            raise BadFileError(where, "cannot be unpacked: it needs a password")
        if member.compress_type not in ZIP_METHODS:
            raise BadFileError(where, "is compressed in an unusual way; unpack the zip first")
        if member.file_size > MAX_ZIP_RATIO * self._size:
            raise BadFileError(where, "claims to be far larger than the zip could hold")
        try:  # ZipFile would read the whole directory again for each of a map's textures
            with self._path.open("rb") if self._data is None else io.BytesIO(self._data) as file:
                file.seek(member.header_offset)
                file.seek(sum(_LOCAL_HEADER.unpack(file.read(_LOCAL_HEADER.size))), os.SEEK_CUR)
                yield zipfile.ZipExtFile(file, "r", member)
        except _ZIP_ERRORS as error:
            raise BadFileError(where, f"cannot be unpacked: {error}") from error

    def files(self, folder: str) -> Listing:
        names = directly_in(folder, self.members)
        return {name: self._path / self.members[name].filename for name in names}


class ZipMount(ArchiveMount):
    """A downloaded map. The folder that holds its `maps`, or its .bsp, counts as a game folder."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        pk3s = _ending_in(".pk3", self.members)
        if pk3s and not _ending_in(".bsp", self.members):  # as Quake III maps are handed out
            super().__init__(path / self.members[pk3s[0]].filename, self.read(pk3s[0]))
        members, self.members = self.members, {}
        main_map = self._main_map(members)
        root = re.sub(r"((?<![^/])maps/)?[^/]*$", "", main_map, count=1)
        self.level = _map_name(main_map)
        for name, member in members.items():
            beside_map = PurePosixPath(name).parent == PurePosixPath(main_map).parent
            if beside_map and name.endswith(MAP_SUFFIXES):
                self.members[_map_name(name)] = member
            elif name.startswith(root):
                self.members.setdefault(name.removeprefix(root), member)

    def _main_map(self, names: Iterable[str]) -> str:
        """The one named like the zip, else a start map, else the first that is no item box."""

        def rank(name: str) -> tuple[bool, bool, bool, int, str]:
            stem = PurePosixPath(name).stem
            named_alike, is_box = stem == self._path.stem.lower(), stem.startswith("b_")
            return not named_alike, "start" not in stem, is_box, name.count("/"), name

        if not (maps := _ending_in(".bsp", names)):
            raise BadFileError(self._path, "holds no .bsp map; if it is a mod, give it as --game")
        return min(maps, key=rank)


def cached_bsp(source: Path) -> Path:
    """Where a .map is compiled to when its BSP cannot lie beside it."""
    folder = hashlib.sha256(os.fsencode(os.path.realpath(source.parent))).hexdigest()[:16]
    return cache_folder() / "maps" / folder / f"{source.stem}.bsp"


def list_folder(folder: Path) -> list[Path]:
    """What is in a folder, in order; nothing if it is not a readable folder."""
    return [folder / name for name in sorted(_listing(folder))]


def children_named(folder: Path, name: str) -> Iterator[Path]:
    """The entries of a folder that have this name in any letter case, lower case first."""
    wanted = name.lower()
    found = [entry for entry in _listing(folder) if entry.lower() == wanted]
    return (folder / entry for entry in sorted(found, reverse=True))


def _listing(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208 (a Path for each entry is slow)
    except (OSError, ValueError):
        return []


def _ending_in(suffix: str, names: Iterable[str]) -> list[str]:
    """macOS adds a `._` twin of every file, which does not count."""
    return [name for name in names if name.endswith(suffix) and "/._" not in f"/{name}"]


def _map_name(file: str) -> str:
    """A name on the search path for a map's file, without what is no letter or not safe."""
    return "maps/" + re.sub(r"[\0-\x1f:\\\ud800-\udfff]", "_", PurePosixPath(file).name.lower())
