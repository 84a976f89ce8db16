"""Finding a file by its Quake name in a map opened by path, the mod, the base game or our own."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from engine.formats.downloads import is_zip, unpacked
from engine.formats.files import absolute, safe_name
from engine.formats.mounts import (
    HALF_LIFE_GAMES,
    ArchiveMount,
    FolderMount,
    HalfLifeMount,
    Mount,
    children_named,
    list_folder,
)
from engine.formats.pak import Pak
from engine.system.errors import BadFileError, log
from engine.system.paths import OWN_DATA, OWN_MAPS, data_folder

BASE_GAMES = ("id1", "lq1", "baseq3", "baseoa")  # of Quake, LibreQuake, Quake III and OpenArena
HIPNOTIC, ROGUE = "hipnotic", "rogue"
PACKS = {HIPNOTIC: HIPNOTIC, ROGUE: ROGUE, "quoth": HIPNOTIC}  # and whose status bar each has
EXAMPLE_MODS = OWN_MAPS.with_name("mods")
_PROTON_HOME = "compatdata/2310/pfx/drive_c/users/steamuser"
_PAK = re.compile(r"pak(\d+)\.pak", re.IGNORECASE)
_GAME_DATA = re.compile(r"pak\d+\.pak|.*\.pk3|maps|progs|sound|gfx|.*\.(wad|cfg)", re.IGNORECASE)


class Layer(IntEnum):
    """Where a file comes from. A higher layer hides a lower one."""

    OWN = 0
    BASE = 1
    MOD = 2
    MAP = 3  # a .bsp, .zip or .pk3 opened by path


@dataclass(frozen=True)
class Found:
    """A file on the search path."""

    name: str
    layer: Layer
    path: Path  # a file in an archive has a path below the archive's
    mount: Mount

    @property
    def stem(self) -> str:
        return self.name.rpartition("/")[2].rpartition(".")[0]

    def read(self) -> bytes:
        """Its bytes."""
        return self.mount.read(self.name)


class SearchPath:
    """Game folders and their paks, in Quake's order. No name leads outside them."""

    def __init__(
        self, basedir: str | Path | None = None, game: str | Path | None = None, pack: str = ""
    ) -> None:
        """`pack` is one of PACKS, which a mod needs beneath it."""
        self.base_folder = _base_folder(Path(basedir)) if basedir else None
        self.mod_folder = _mod_folder(str(game), self.base_folder) if game else None
        if self.mod_folder == self.base_folder:
            self.mod_folder = None
        own_name = self.mod_folder.name.lower() if self.mod_folder else ""
        self.pack = PACKS.get(pack or own_name, "")
        beneath = _pack_folder(pack, self.base_folder) if pack not in ("", own_name) else None
        self.folders = self.mod_folder, beneath, self.base_folder
        self.map_mount: Mount | None = None
        self.open_archives()

    def open_archives(self) -> None:
        """Find the paks and pk3s, and read what they hold."""
        layers = zip((Layer.MOD, Layer.MOD, Layer.BASE), self.folders, strict=True)
        self._mounts: list[tuple[Layer, Mount]] = [
            *((layer, mount) for layer, folder in layers for mount in _game_mounts(folder)),
            (Layer.OWN, FolderMount(OWN_DATA)),
            (Layer.OWN, FolderMount(OWN_MAPS, prefix="maps/")),
        ]

    def find_all(self, name: str, layer: Layer | None = None) -> Iterator[Found]:
        """Every file of that name, or every one in one layer, starting with the one that counts."""
        if safe := safe_name(name):
            for mount_layer, mount in self._searched(layer):
                if path := mount.locate(safe):
                    yield Found(safe, mount_layer, path, mount)

    def find(self, name: str, layer: Layer | None = None) -> Found | None:
        """The file of that name that counts, if there is one."""
        found = next(self.find_all(name, layer), None)
        return found if found or layer is not None else self._opened_map_spelt(name)

    def read(self, name: str, layer: Layer | None = None) -> bytes | None:
        """The bytes of the file that `find` gives."""
        found = self.find(name, layer)
        return found.read() if found else None

    def files(self, folder: str = "", suffix: str = "", layer: Layer | None = None) -> list[Found]:
        """What `find` gives for each name that is directly in a folder, in order."""
        if folder and not (folder := safe_name(folder) or ""):
            return []
        found = {
            name: Found(name, mount_layer, path, mount)
            for mount_layer, mount in reversed(self._searched(layer))
            for name, path in mount.files(folder and f"{folder}/").items()
            if name.endswith(suffix)
        }
        return [found[name] for name in sorted(found)]

    def names(self, folder: str = "", suffix: str = "", layer: Layer | None = None) -> list[str]:
        """Of the `files`, such as `maps/e1m1.bsp`."""
        return [found.name for found in self.files(folder, suffix, layer)]

    def _opened_map_spelt(self, name: str) -> Found | None:
        """Saves and demos of version 1 have underscores for all that is not ASCII in its name."""
        for own in self.names("maps", ".bsp", Layer.MAP) if name.endswith(".bsp") else ():
            if re.sub("[^ -~]", "_", own) == name:
                return self.find(own, Layer.MAP)
        return None

    def _searched(self, layer: Layer | None) -> list[tuple[Layer, Mount]]:
        opened = [(Layer.MAP, self.map_mount)] if self.map_mount else []
        return [entry for entry in opened + self._mounts if layer in (None, entry[0])]


def rerelease_folders(base_folder: Path | None) -> list[Path]:
    """Where the 2021 release keeps its add-ons and saves: on Windows, and under Steam's Proton."""
    if base_folder is None:
        return []
    libraries = (each for each in base_folder.parents if each.name.lower() == "steamapps")
    homes = Path(os.path.expanduser("~")), *(each / _PROTON_HOME for each in libraries)  # noqa: PTH111 (never raises)
    return [home / "Saved Games" / "Nightdive Studios" / "Quake" for home in homes]


def _base_folder(basedir: Path) -> Path:
    """The game folder within a Quake folder, or the folder itself."""
    folder = absolute(basedir)
    if not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise BadFileError(basedir, "is not a folder; --basedir takes a Quake or game folder")
    for name in (*BASE_GAMES, *HALF_LIFE_GAMES):
        for game in filter(os.path.isdir, children_named(folder, name)):
            return game
    if not any(_GAME_DATA.fullmatch(entry.name) for entry in list_folder(folder)):
        log.warning("%s holds no id1 folder, paks or other game data", basedir)
    return folder


def _mod_folder(game: str, base_folder: Path | None) -> Path:
    """A bare name is looked for beside and in the base game, here, in the user's mods and ours."""
    quake_folders = (base_folder.parent, base_folder) if base_folder else ()
    near_base = [child for folder in quake_folders for child in children_named(folder, game)]
    places = data_folder() / "mods", *rerelease_folders(base_folder), EXAMPLE_MODS
    installed = [child for folder in places for child in children_named(folder, game)]
    for folder in filter(os.path.isdir, [*near_base, absolute(game), *installed]):
        return folder
    if is_zip(game):
        return unpacked(absolute(game), with_python=True)
    where = f"in {base_folder.parent} or here" if base_folder else "here"
    raise BadFileError(game, f"there is no such mod folder {where}")


def _pack_folder(pack: str, base_folder: Path | None) -> Path | None:
    """Some mods ask for a pack only to have its status bar."""
    try:
        return _mod_folder(pack, base_folder)
    except BadFileError as error:
        log.warning("%s", error)
        return None


def _game_mounts(folder: Path | None) -> list[Mount]:
    """Later paks or pk3s hide earlier ones, and any of them hides the loose files.

    Pk3s that lie beside Quake's paks were made for other engines, in formats that we do not read.
    """
    if folder is None:
        return []
    if folder.name.lower() in HALF_LIFE_GAMES or any(children_named(folder, "liblist.gam")):
        return [HalfLifeMount(folder)]
    matches = ((_PAK.fullmatch(path.name), path) for path in list_folder(folder))
    paks = sorted(((int(match[1]), path) for match, path in matches if match), reverse=True)
    archives = [Pak(path) for _, path in paks if path.is_file()]
    return [*(archives or _pk3_mounts(folder)), FolderMount(folder)]


def _pk3_mounts(folder: Path) -> Iterator[Mount]:
    """A game's folder collects downloads, so one that is damaged must not stop the rest."""
    for path in sorted(list_folder(folder), key=lambda each: each.name.lower(), reverse=True):
        if path.suffix.lower() == ".pk3" and not path.name.startswith("._"):
            try:
                yield ArchiveMount(path)
            except BadFileError as error:
                log.warning("%s", error)
