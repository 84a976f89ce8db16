"""Whether a `.map` needs compiling before it is played, and where its BSP may go."""

import os
from collections.abc import Callable
from pathlib import Path

from engine.formats.files import file_size, read_file
from engine.formats.mounts import cached_bsp, children_named
from engine.formats.search_path import Layer, SearchPath
from engine.formats.source_stamp import digest, read_stamp, source_digest
from engine.formats.texture_files import TextureFiles
from engine.formats.worldspawn import read_worldspawn
from engine.map.content import Content
from engine.system.errors import log


class Build:
    """A source and its BSP, which lies beside it unless that would replace another's work."""

    def __init__(self, source: Path, search_path: SearchPath) -> None:
        self.source, self._search_path = source, search_path
        self._text = read_file(source)
        self.neighbour = self.bsp = _beside(source, ".bsp")
        self.is_fresh = self._is_fresh(self.bsp)
        self.is_in_the_way = not self.is_fresh and not _is_ours(self.bsp)
        if self.is_in_the_way or not (self.is_fresh or os.access(source.parent, os.W_OK)):
            self.bsp = cached_bsp(source)
            self.is_fresh = self._is_fresh(self.bsp)

    @property
    def place(self) -> Path:
        """What to open. The source's own path stands for its BSP in the cache."""
        return self.bsp if self.bsp == self.neighbour else self.source

    def advice(self) -> str:
        return (
            f"{self.neighbour} or its .lit was made elsewhere, and is left as it is;"
            f" `foreshock compile {self.source.name}` replaces it"
        )

    def _is_fresh(self, bsp: Path) -> bool:
        """A WAD that has gone is no change: mods often ship their sources without them."""
        data = read_file(bsp) if bsp.is_file() else b""
        stamp = read_stamp(data)
        if stamp is None or stamp.source != source_digest(self._text):
            return False
        worldspawn = read_worldspawn(lambda offset, size: data[offset : offset + size])
        textures = TextureFiles(worldspawn, self.source, self._search_path)
        return textures.digests(self._text) <= stamp.textures


def playable_map(content: Content, name: str, compile_map: Callable[[Build], object]) -> str | Path:
    """A map that the user named, as `Content.level` takes it, compiled first if need be."""
    search_path, by_path = content.search_path, name.lower().endswith(".map")
    if by_path:
        source = Path(name)
    elif (found := search_path.find(f"maps/{name}.map", Layer.MOD)) and found.path.is_file():
        source = found.path
    else:
        return name
    file_size(source)
    shipped = None if by_path else search_path.find(f"maps/{name}.bsp", Layer.MOD)
    if shipped and not shipped.path.is_file():  # it is in a pak
        return name
    build = Build(source, search_path)
    if shipped and (build.is_in_the_way or shipped.path != build.neighbour):
        if source.stat().st_mtime > shipped.path.stat().st_mtime:  # enough for a hint, and no more
            log.warning("%s", build.advice())
        return shipped.path if content.level_path == source else name
    if not build.is_fresh:
        compile_map(build)
    return name if not by_path and build.place != source else build.place


def _beside(path: Path, suffix: str) -> Path:
    """In whatever letter case it has."""
    wanted = path.with_suffix(suffix)
    return wanted if wanted.exists() else next(children_named(path.parent, wanted.name), wanted)


def _is_ours(bsp: Path) -> bool:
    """Whether this BSP and its .lit are each either absent, or as our compiler wrote them."""
    lit = _beside(bsp, ".lit")
    if not bsp.is_file():
        return not (os.path.lexists(bsp) or os.path.lexists(lit))
    stamp = read_stamp(read_file(bsp))
    return stamp is not None and (not lit.is_file() or digest(read_file(lit)) == stamp.lit)
