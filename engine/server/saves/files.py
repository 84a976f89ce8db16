"""The files of saves: their names, listing and finding them, and replacing one without loss."""

import contextlib
import json
import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from engine.formats.downloads import installed_copy, is_download
from engine.formats.files import absolute, read_file
from engine.formats.search_path import PACKS, SearchPath
from engine.formats.validation import MALFORMED
from engine.server.library import Json
from engine.server.saves.games import (
    Game,
    code_files,
    is_gone,
    mod_name,
    needed_pack,
    saves_folder,
)
from engine.server.saves.maps import SavedMap
from engine.system.errors import BadFileError, UserError
from engine.system.paths import check_not_device
from engine.system.stored import PREVIOUS, locked, previous_path, store

FORMAT, VERSION, SUFFIX = "foreshock-save", 2, ".sav"
LONGEST_NAME, _LONGEST_DESCRIPTION = 64, 200
_encode, _ITEMS_A_PIECE = json.JSONEncoder(separators=(",", ":")).encode, 32
_HEAD_BYTES, _END_OF_HEAD = 1 << 14, b',"arrival":'


class SaveListing(NamedTuple):
    """What comes before the world in a save's file."""

    path: Path
    saved_as: str  # its name, unless another save has since taken that
    description: str
    saved_at: float  # seconds since 1970
    mod: str | None
    game: Game | None  # version 1 has only the mod's name
    pack: str  # the mission pack that its mod was played with
    code_files: list[str]
    library: str
    map: SavedMap
    is_automatic: bool
    series: str  # of an automatic one: those that may push it out

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def address(self) -> str:
        """As `load` takes it from any game, such as foreshock/quick."""
        return f"{self.path.parent.relative_to(saves_folder()).as_posix()}/{self.name}"

    @property
    def is_previous(self) -> bool:
        """Whether it is what another save has replaced."""
        return self.name.lower().rstrip("0123456789") == self.saved_as.lower() + PREVIOUS

    def is_of_base(self, search_path: SearchPath) -> bool:
        """What has been moved may have been moved to this base game."""
        if self.game is None or self.game.base == Game.of(search_path).base:
            return True
        return is_gone(self.game.base) or is_gone(self.map.path)

    def is_of_mod(self, folder: Path | None, base: Path | None) -> bool:
        """Whether that folder is its mod, perhaps under a new name."""
        if not (folder and self.mod) or self.mod == mod_name(folder):
            return self.mod == mod_name(folder)
        if self.game is None:
            return is_gone(folder.with_name(self.mod)) and not _is_installed(self.mod, base)
        if self.game.mod and is_download(self.game.mod):
            return installed_copy(self.game.mod) == folder
        old, new = set(self.code_files), set(code_files(folder))
        return is_gone(self.game.mod) and bool(old & new or old == new)

    def lacks_pack(self, search_path: SearchPath) -> bool:
        return self.pack not in ("", needed_pack(search_path))

    def is_of(self, search_path: SearchPath) -> bool:
        folders = search_path.mod_folder, search_path.base_folder
        return self.is_of_base(search_path) and self.is_of_mod(*folders)


def _is_installed(mod: str, base: Path | None) -> bool:
    with contextlib.suppress(BadFileError):
        return bool(SearchPath(base, mod).mod_folder)
    return False


def tidy_name(text: str) -> str:
    """The nearest name that a save can have; empty if there is none."""
    name = "".join(filter(_may_be_in_name, unicodedata.normalize("NFC", text)))
    return " ".join(name.lstrip(" .+-")[:LONGEST_NAME].split())


def _may_be_in_name(letter: str) -> bool:
    return letter in " _.+-" or unicodedata.category(letter)[0] in "LMN"


def save_path(game: Game, name: str) -> Path:
    name = name.removesuffix(SUFFIX)
    fits = 0 < len(name.partition(PREVIOUS)[0]) <= LONGEST_NAME
    if not (fits and name[0] not in " .+-" and all(map(_may_be_in_name, name))):
        raise UserError(f'"{name}" cannot name a save: use letters, digits, spaces and dashes')
    check_not_device(path := game.saves_folder / f"{name}{SUFFIX}")
    return path


def list_saves(folder: Path | None = None) -> list[SaveListing]:
    """The saves that can be read, of all games or in one's folder, newest first."""
    listings = filter(None, map(listing_at, (folder or saves_folder()).rglob(f"*{SUFFIX}")))
    return sorted(listings, key=lambda listing: -listing.saved_at)


def save_names(search_path: SearchPath) -> list[str]:
    """Those of one game."""
    return sorted({save.name for save in list_saves() if save.is_of(search_path)})


def find_save(search_path: SearchPath, name: str) -> Path:
    """This game's save of that name. Failing that another's, so that loading it can say whose."""
    if "/" in name and (found := [it for it in list_saves() if it.address == name]):
        return found[0].path
    path = save_path(Game.of(search_path), name)
    if os.path.exists(path):  # noqa: PTH110 (never raises)
        return path
    if named := [save for save in list_saves() if save.name == path.stem]:
        return max(named, key=lambda save: save.is_of(search_path)).path
    flat = saves_folder() / path.name
    return flat if os.path.exists(flat) else path  # noqa: PTH110


def predecessor_of(search_path: SearchPath, path: Path) -> Path | None:
    """The file that a save at this path takes the place of: the one there, or version 1's."""
    if os.path.isfile(path):  # noqa: PTH113 (never raises)
        return path
    flat = listing_at(saves_folder() / path.name)
    return flat.path if flat and flat.mod == mod_name(search_path.mod_folder) else None


def save_in_pieces(path: Path, saved: Json) -> Iterator[str]:
    """The file's text, in pieces that are each quick to make."""
    return _pieces({"format": FORMAT, "version": VERSION, "name": path.stem} | saved)


def _pieces(value: object) -> Iterator[str]:
    """`iterencode` is slow, and takes a vector of zeros for an empty list."""
    if type(value) is dict and value:
        for index, (key, item) in enumerate(value.items()):
            yield ("," if index else "{") + _encode(str(key)) + ":"
            yield from _pieces(item)
        yield "}"
    elif type(value) is list and value:
        for start in range(0, len(value), _ITEMS_A_PIECE):
            yield ("," if start else "[") + _encode(value[start : start + _ITEMS_A_PIECE])[1:-1]
        yield "]"
    else:
        yield _encode(value)


def write_save(search_path: SearchPath, path: Path, text: str) -> None:
    """Keep what the name held before as NAME-previous, unless the player gave a save that name."""

    def is_free(other: Path) -> bool:
        taken = predecessor_of(search_path, other)
        return taken is None or bool((save := listing_at(taken)) and save.is_previous)

    with locked():
        if replaced := predecessor_of(search_path, path):
            store(previous_path(path, is_free), read_file(replaced))
        store(path, text.encode())


def delete_save(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadFileError(path, f"cannot be deleted: {error.strerror}") from error


def read_save(path: Path) -> Json:
    return _checked(path, read_file(path))


def listing_at(path: Path) -> SaveListing | None:
    """It reads no more than the head, so that listing many large saves is quick."""
    with contextlib.suppress(UserError, *MALFORMED):
        head, found, _ = read_file(path, 0, _HEAD_BYTES).partition(_END_OF_HEAD)
        return listing_of(path, _checked(path, head + b"}") if found else read_save(path))
    return None


def listing_of(path: Path, head: Json) -> SaveListing:
    """What is damaged raises one of `MALFORMED`."""
    level, game = head["map"], head.get("game")
    # Version 1 did not write a save's name into it.
    original = path.with_name(f"{path.stem.removesuffix(PREVIOUS)}{SUFFIX}")
    return SaveListing(
        path,
        saved_as=str(head.get("name", path.stem if is_gone(original) else original.stem)),
        description=str(head["description"])[:_LONGEST_DESCRIPTION],
        saved_at=float(head["saved_at"]),
        mod=str(head["mod"]) if head["mod"] else None,
        game=Game(_path(game["base"]), _path(game["mod"])) if game else None,
        pack=game["pack"] if game and game.get("pack") in PACKS else "",
        code_files=[str(each) for each in game["code_files"]] if game else [],
        library=str(head["library"]),
        map=SavedMap(
            name=str(level["name"]),
            path=_path(level["path"]),
            fingerprint=str(level.get("identity", level["checksum"])),
            checksum=str(level["checksum"]),
        ),
        is_automatic=bool(head.get("automatic", path.stem.startswith("auto-"))),
        series=str(head.get("series", "")),
    )


def _path(text: str | None) -> Path | None:
    return absolute(text) if text else None


def _checked(path: Path, data: bytes) -> Json:
    try:
        saved: Json = json.loads(data)
        known, version = saved["format"] == FORMAT, int(saved["version"])
    except MALFORMED:
        known = False
    if not known:
        raise BadFileError(path, "is not a Foreshock save, or is cut short")
    if version > VERSION:
        raise BadFileError(path, f"was saved by a newer Foreshock (save version {version})")
    return saved
