"""Where the WADs and PNGs of a map's source are."""

import contextlib
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from engine.formats.files import read_file
from engine.formats.mounts import children_named, list_folder
from engine.formats.search_path import Found, Layer, SearchPath
from engine.formats.source_stamp import digest
from engine.formats.text import decode_text_file
from engine.system.errors import BadFileError

PNG_FOLDER = "textures"
_WAD_FOLDERS = ("", "wads", "gfx", "maps", PNG_FOLDER)  # within a game folder, or beside a map


class TextureFiles:
    """What the `wad` key lists, and then `textures/` beside the map."""

    def __init__(
        self, worldspawn: dict[str, str], folder: Path | None, search_path: SearchPath
    ) -> None:
        self._folder, self._search_path = folder, search_path
        self.places: list[Path | Found] = []  # each is a WAD, or a folder of PNGs
        self.missing: list[str] = []
        listed = worldspawn.get("_wad") or worldspawn.get("wad", "")
        listed = listed and decode_text_file(listed.encode("latin-1", "replace"))
        for entry in dict.fromkeys(filter(None, map(str.strip, listed.split(";")))):
            if place := self._find(entry):
                self.places.append(place)
            else:
                self.missing.append(entry)
        self.places += children_named(folder, PNG_FOLDER) if folder else ()

    def digests(self) -> frozenset[bytes]:
        """Of the mapper's own files. The base game's and ours differ from machine to machine."""
        digests = set()
        for place in self.places:
            with contextlib.suppress(BadFileError):  # the compiler reports it
                if isinstance(place, Found):
                    digests |= {digest(place.read())} if place.layer == Layer.MOD else set()
                elif place.is_dir():
                    pngs = pngs_in(place)
                    digests |= {digest(bytes(Path(png.name)) + read_file(png)) for png in pngs}
                else:
                    digests.add(digest(read_file(place)))
        return frozenset(digests)

    def _find(self, entry: str) -> Path | Found | None:
        written = PureWindowsPath(entry)  # which understands both kinds of slash
        names = [written.name] if written.suffix else [written.name, f"{written.name}.wad"]
        for path in self._paths(written, names):
            with contextlib.suppress(OSError, ValueError):  # no file can have this name here
                if path.is_dir() or path.is_file():
                    return path
        paths = [written.as_posix(), *(f"{each}/{names[-1]}" for each in _WAD_FOLDERS)]
        return next(filter(None, (self._search_path.find(it.lstrip("/")) for it in paths)), None)

    def _paths(self, written: PureWindowsPath, names: list[str]) -> Iterator[Path]:
        if not written.drive.startswith("\\\\"):  # a map may not make us call another computer
            yield (self._folder or Path()) / written.as_posix()
        if self._folder is None:
            return
        for folder in _WAD_FOLDERS:
            for place in children_named(self._folder, folder) if folder else [self._folder]:
                for name in names:
                    yield from children_named(place, name.lower())


def pngs_in(folder: Path) -> list[Path]:
    """Those in its subfolders, and then its own."""
    entries = list_folder(folder)
    paths = [*(inner for entry in entries for inner in list_folder(entry)), *entries]
    return [path for path in paths if path.suffix.lower() == ".png"]
