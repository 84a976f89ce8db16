"""Finds the textures that a map names, in WADs and in folders of PNGs."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from engine.formats.bsp import Texture
from engine.formats.files import read_file
from engine.formats.miptex import chequerboard
from engine.formats.search_path import Found
from engine.formats.texture_files import TextureFiles, pngs_in
from engine.formats.wad import read_wad
from engine.map.content import Content
from engine.system.errors import BadFileError, log
from tools.compiler.pictures import in_palette, read_png_texture
from tools.writers import NAME_LENGTH

OWN_WAD = "foreshock.wad"
_FRAMES = "0123456789abcdefghij"  # the second character of an animated texture's name
_NEVER_SEEN = "trigger"

Lookup = Callable[[str], Texture | None]


@functools.lru_cache(maxsize=4096)
def texture_name(written: str) -> str:
    """The name in the BSP, for one in a map or of a PNG file."""
    name = written.lower().rpartition("/")[2]
    # No file name on Windows has a star, so tools write # for it.
    return f"*{name[1:]}" if name.startswith("#") else name


class TextureLibrary:
    """Looks in the map's own files, then our WAD, and last among `spares`."""

    def __init__(
        self, files: TextureFiles, content: Content, map_name: str, spares: Iterable[Texture] = ()
    ) -> None:
        self._content = content
        self._map_name = map_name
        self._lookups: list[Lookup] = []
        self._find = functools.cache(self._search)
        for place in files.places:
            try:
                self._lookups.append(self._open(place))
            except BadFileError as error:
                log.warning("%s: %s", map_name, error)
        if own := content.search_path.find(OWN_WAD):
            self._lookups.append(read_wad(own.read(), OWN_WAD).texture)
        self._lookups.append({each.name: each for each in spares if not _is_stand_in(each)}.get)

    def size_of(self, written: str) -> tuple[int, ...]:
        """The width and height of what a face with this texture will wear."""
        name = texture_name(written)
        return (self._find(name) or _stand_in(name)).pixels.shape[::-1]

    def gather(self, names: Mapping[str, int], *, warn: bool = True) -> list[Texture]:
        """These textures or their stand-ins, and all other frames of the animated ones.

        Each name comes with the line of a brush that wears it.
        """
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
            listed = ", ".join(f"{name} (line {names[name]})" for name in sorted(missing))
            log.warning("%s: textures not found, so stand-ins are used: %s", self._map_name, listed)
        return [texture or _stand_in(name) for name, texture in textures.items()] or [
            chequerboard()
        ]

    def _search(self, name: str) -> Texture | None:
        for lookup in self._lookups:
            try:
                if texture := lookup(name) or lookup(name[:NAME_LENGTH]):
                    return Texture(name, in_palette(texture, self._content.palette))
            except BadFileError as error:
                log.warning("%s", error)
        return None

    def _open(self, place: Path | Found) -> Lookup:
        if isinstance(place, Found):
            return read_wad(place.read(), str(place.path)).texture
        if not place.is_dir():
            return read_wad(read_file(place), str(place)).texture
        files = {texture_name(path.stem): path for path in pngs_in(place)}

        def find(name: str) -> Texture | None:
            if name not in files:
                return None
            return read_png_texture(files[name], name, self._content.palette)

        return find


def _gaps(stem: str, names: Iterable[str]) -> Iterator[str]:
    """The frames that are missing before the last of each cycle, which stop other engines."""
    present = {name[1:2] for name in names if name[:1] == "+" and name[2:] == stem}
    for cycle in (_FRAMES[:10], _FRAMES[10:]):
        last = max((cycle.index(frame) for frame in present if frame in cycle), default=0)
        yield from (f"+{frame}{stem}" for frame in cycle[:last] if frame not in present)


def _stand_in(name: str) -> Texture:
    texture = chequerboard(name)
    if name.startswith("sky"):  # other engines insist on a sky's size
        return Texture(name, texture.pixels.repeat(4, axis=0).repeat(8, axis=1))
    return texture


def _is_stand_in(texture: Texture) -> bool:
    return texture.pixels.tobytes() == _stand_in(texture.name).pixels.tobytes()
