"""Where the WADs, PNGs and external maps of a map's source are."""

import contextlib
import functools
import re
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from engine.formats.files import read_file
from engine.formats.mounts import children_named, list_folder
from engine.formats.search_path import Found, Layer, SearchPath
from engine.formats.source_stamp import digest, source_digest
from engine.formats.text import as_entity_text, decode_text_file
from engine.system.errors import BadFileError

PNG_FOLDER = "textures"
_WAD_FOLDERS = ("", "wads", "gfx", "maps", PNG_FOLDER)  # within a game folder, or beside a map
_EXTERNAL_MAP = re.compile(r'_external_map"?[ \t]+"?([^"\r\n]+)')


class TextureFiles:
    """What the `wad` key lists, or else the WAD named like the map; then `textures/` beside it."""

    def __init__(
        self, worldspawn: dict[str, str], source: Path | None, search_path: SearchPath
    ) -> None:
        folder = source and source.parent
        self._folder, self._search_path = folder, search_path
        self.places: list[Path | Found] = []  # each is a WAD, or a folder of PNGs
        self.missing: list[str] = []
        listed = worldspawn.get("_wad") or worldspawn.get("wad", "")
        for entry in dict.fromkeys(filter(None, (it.strip(" \t") for it in listed.split(";")))):
            if place := self._find(entry):
                self.places.append(place)
            else:
                self.missing.append(_decoded(entry))
        if source and not self.places:
            self.places += children_named(source.parent, f"{source.stem}.wad".lower())
        self.places += children_named(folder, PNG_FOLDER) if folder else ()

    def digests(self, source: bytes) -> frozenset[bytes]:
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
        for entry in set(_EXTERNAL_MAP.findall(as_entity_text(source))):
            with contextlib.suppress(BadFileError):
                digests.add(source_digest(self.external_map(entry)))
        return frozenset(digests)

    def external_map(self, entry: str) -> bytes:
        """The source that a key names."""
        entry = entry.strip(" \t")
        if not (place := self._find(entry if entry.lower().endswith(".map") else f"{entry}.map")):
            raise BadFileError(_decoded(entry), "not found beside the map or on the search path")
        return place.read() if isinstance(place, Found) else read_file(place)

    def _find(self, entry: str) -> Path | Found | None:
        written = PureWindowsPath(_decoded(entry))  # which understands both kinds of slash
        names = [written.name] if written.suffix else [written.name, f"{written.name}.wad"]
        paths = [written.as_posix(), *(f"{each}/{names[-1]}" for each in _WAD_FOLDERS)]
        found = filter(None, (self._search_path.find(it.lstrip("/")) for it in paths))
        # QuArK gives paths from the folder that it runs in, which is above the map's.
        above = [Path(), self._folder / ".."] if self._folder and not written.anchor else []
        return (
            _first_there(self._paths(written, names))
            or next(found, None)
            or _first_there(folder / written.as_posix() for folder in above)
        )

    def _paths(self, written: PureWindowsPath, names: list[str]) -> Iterator[Path]:
        if not written.drive.startswith("\\\\"):  # a map may not make us call another computer
            yield (self._folder or Path()) / written.as_posix()
        if self._folder is None:
            return
        if not written.anchor:
            yield functools.reduce(_child_in_any_case, written.parts, self._folder)
        for folder in _WAD_FOLDERS:
            for place in children_named(self._folder, folder) if folder else [self._folder]:
                for name in names:
                    yield from children_named(place, name.lower())


def _decoded(entry: str) -> str:
    return decode_text_file(entry.encode("latin-1", "replace"))


def _child_in_any_case(folder: Path, name: str) -> Path:
    return next(children_named(folder, name.lower()), folder / name)


def _first_there(paths: Iterator[Path]) -> Path | None:
    for path in paths:
        with contextlib.suppress(OSError, ValueError):  # no file can have this name here
            if path.is_dir() or path.is_file():
                return path
    return None


def pngs_in(folder: Path) -> list[Path]:
    """Those in its subfolders, and then its own."""
    entries = list_folder(folder)
    paths = [*(inner for entry in entries for inner in list_folder(entry)), *entries]
    return [path for path in paths if path.suffix.lower() == ".png"]
