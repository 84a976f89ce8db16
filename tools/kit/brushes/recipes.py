"""From a map's script to its `.map` text, and from that to the `.bsp` and `.lit`."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from engine.formats.wad import read_wad
from tools.build import ROOT, Recipe
from tools.kit.brushes.level import Level
from tools.kit.brushes.map_text import WAD, map_text


def map_recipes(name: str, level: Callable[[], Level], coloured: bool = True) -> tuple[Recipe]:
    """A map that is not `coloured` goes without its `.lit`, which is three times its grey light."""

    def source() -> str:
        return source_of(level())

    return (Recipe(name, lambda: _compiled(name, source(), coloured), ("textures",), map=source),)


def source_of(level: Level) -> str:
    """The text of a level's `.map`, with our textures."""
    wad = read_wad((ROOT / "maps" / WAD).read_bytes(), WAD)
    textures = filter(None, map(wad.texture, wad.texture_names()))
    return map_text(level, {texture.name: texture.pixels.shape[::-1] for texture in textures})


def _compiled(name: str, text: str, coloured: bool) -> dict[str, bytes]:
    from tools.compiler.pipeline import compile_map  # slow to import, and seldom needed

    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / f"{name}.map"
        source.write_text(text, "utf-8")
        bsp = compile_map(source)
        made = [bsp, bsp.with_suffix(".lit")] if coloured else [bsp]
        return {f"maps/{path.name}": path.read_bytes() for path in made}
