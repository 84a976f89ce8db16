"""Finds the textures that a map names, in WADs and in folders of PNGs."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PureWindowsPath

from engine.formats.bsp import Texture
from engine.formats.files import read_file
from engine.formats.miptex import NAME_LENGTH, stand_in
from engine.formats.mounts import children_named, list_folder
from engine.formats.wad import read_wad
from engine.map.content import Content
from engine.system.errors import BadFileError, log
from tools.compiler.pictures import in_palette, read_png_texture

OWN_WAD = "foreshock.wad"
PNG_FOLDER = "textures"
_WAD_FOLDERS = ("", "wads", "gfx", "maps", PNG_FOLDER)  # within a game folder, or beside a map
_FRAMES = "0123456789abcdefghij"  # the second character of an animated texture's name
_NEVER_SEEN = "trigger"

RunStore = Callable[[str], Texture | None]


def texture_name(written: str) -> str:
    """The name in the BSP, for one in a map or of a PNG file."""
    name = written.lower().rpartition("/")[2]
    # No file name on Windows has a star, so tools write # for it.
    return f"*{name[1:]}" if name.startswith("#") else name


class TextureLibrary:
    """Looks in what the `wad` key lists, then `textures/` beside the map, then our own WAD."""

    def __init__(self, wad_key: str, folder: Path | None, content: Content, map_name: str) -> None:
        self._folder = folder
        self._content = content
        self._map_name = map_name
        self._shelves: list[RunStore] = []
        for entry in dict.fromkeys(filter(None, map(str.strip, wad_key.split(";")))):
            try:
                self._shelves.append(self._open(_as_file_name(entry)))
            except BadFileError as error:
                log.warning("%s: %s", map_name, error)
        for pictures in children_named(folder, PNG_FOLDER) if folder else ():
            self._shelves.append(self._png_shelf(pictures))
        if own := content.search_path.find(OWN_WAD):
            self._shelves.append(read_wad(own.read(), OWN_WAD).texture)

    def gather(self, names: Iterable[str], *, warn: bool = True) -> list[Texture]:
        """These textures or their stand-ins, and all other frames of the animated ones."""
        textures, missing = {}, []
        for name in names:
            textures[name] = self._find(name)
            if not textures[name] and name != _NEVER_SEEN:
                missing.append(name)
        for stem in dict.fromkeys(name[2:] for name in textures if name.startswith("+")):
            frames = (f"+{frame}{stem}" for frame in _FRAMES)
            textures |= {n: found for n in frames if n not in textures and (found := self._find(n))}
            textures |= dict.fromkeys(_gaps(stem, textures))
        if missing and warn:
            listed = ", ".join(sorted(missing))
            log.warning("%s: textures not found, so stand-ins are used: %s", self._map_name, listed)
        return [texture or _stand_in(name) for name, texture in textures.items()] or [stand_in()]

    def _find(self, name: str) -> Texture | None:
        for shelf in self._shelves:
            try:
                if texture := shelf(name) or shelf(name[:NAME_LENGTH]):
                    return Texture(name, in_palette(texture, self._content.palette))
            except BadFileError as error:
                log.warning("%s", error)
        return None

    def _open(self, entry: str) -> RunStore:
        written = PureWindowsPath(entry)  # which understands both kinds of slash
        names = [written.name] if written.suffix else [written.name, f"{written.name}.wad"]
        for path in self._places(written, names):
            with contextlib.suppress(OSError, ValueError):  # no file can have this name here
                if path.is_dir():
                    return self._png_shelf(path)
                if path.is_file():
                    return read_wad(read_file(path), str(path)).texture
        paths = [written.as_posix(), *(f"{each}/{names[-1]}" for each in _WAD_FOLDERS)]
        for name in paths:
            if found := self._content.search_path.find(name.lstrip("/")):
                return read_wad(found.read(), str(found.path)).texture
        raise BadFileError(entry, "not found beside the map or on the search path")

    def _places(self, written: PureWindowsPath, names: list[str]) -> Iterator[Path]:
        if not written.drive.startswith("\\\\"):  # a map may not make us call another computer
            yield (self._folder or Path()) / written.as_posix()
        if self._folder is None:
            return
        for folder in _WAD_FOLDERS:
            for place in children_named(self._folder, folder) if folder else [self._folder]:
                for name in names:
                    yield from children_named(place, name.lower())

    def _png_shelf(self, folder: Path) -> RunStore:
        entries = list_folder(folder)
        paths = [*(inner for entry in entries for inner in list_folder(entry)), *entries]
        files = {texture_name(path.stem): path for path in paths if path.suffix.lower() == ".png"}

        def find(name: str) -> Texture | None:
            if name not in files:
                return None
            return read_png_texture(files[name], name, self._content.palette)

        return find


def _as_file_name(text: str) -> str:
    """A map's text is kept byte for byte, and editors write paths in UTF-8."""
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text


def _gaps(stem: str, names: Iterable[str]) -> Iterator[str]:
    """The frames that are missing before the last of each cycle, which stop other engines."""
    present = {name[1:2] for name in names if name[:1] == "+" and name[2:] == stem}
    for cycle in (_FRAMES[:10], _FRAMES[10:]):
        last = max((cycle.index(frame) for frame in present if frame in cycle), default=0)
        yield from (f"+{frame}{stem}" for frame in cycle[:last] if frame not in present)


def _stand_in(name: str) -> Texture:
    texture = stand_in(name)
    if name.startswith("sky"):  # other engines insist on a sky's size
        return Texture(name, texture.pixels.repeat(4, axis=0).repeat(8, axis=1))
    return texture
