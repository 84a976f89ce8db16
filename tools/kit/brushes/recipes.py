"""The two steps that build a map: script to `.map`, and `.map` to `.bsp` and `.lit`."""

import re
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.formats.wad import Wad, read_wad
from tools.build import ROOT, Recipe
from tools.kit.brushes.level import Level
from tools.kit.brushes.map_text import WAD, map_text

_MAPS = ROOT / "maps"
_TEXTURE_NAME = re.compile(r"\) (\S+) \[")


def map_recipes(
    name: str, level: Callable[[], Level], coloured: bool = True
) -> tuple[Recipe, Recipe]:
    """`NAME.map` writes the source, and `NAME` compiles it.

    Compiling is slow, so it waits for a change in the source or in a texture that the map uses.
    A map that is not `coloured` goes without its `.lit`, which is three times its grey light.
    """
    source = f"{name}.map"
    return (
        Recipe(source, lambda: {f"maps/{source}": source_of(level()).encode()}, ("textures",)),
        Recipe(
            name,
            partial(_compiled, name, coloured),
            (source,),
            inputs=partial(_ingredients, name, coloured),
        ),
    )


def source_of(level: Level) -> str:
    """The text of a level's `.map`, with our textures."""
    wad = _our_wad()
    textures = filter(None, map(wad.texture, wad.texture_names()))
    return map_text(level, {texture.name: texture.pixels.shape[::-1] for texture in textures})


def _our_wad() -> Wad:
    return read_wad((_MAPS / WAD).read_bytes(), WAD)


def _ingredients(name: str, coloured: bool) -> bytes:
    text = (_MAPS / f"{name}.map").read_text("utf-8")
    used = set(map(_animation, _TEXTURE_NAME.findall(text)))
    lumps = [lump.data for key, lump in _our_wad().lumps.items() if _animation(key) in used]
    return b"".join([text.encode(), bytes([coloured]), *lumps])


def _animation(texture: str) -> str:
    """The same for all the frames of an animated texture."""
    return f"+{texture[2:]}" if texture.startswith("+") else texture


def _compiled(name: str, coloured: bool) -> dict[str, bytes]:
    from tools.compiler.pipeline import compile_map  # slow to import, and seldom needed

    with tempfile.TemporaryDirectory() as folder:
        bsp = compile_map(_MAPS / f"{name}.map", Path(folder) / f"{name}.bsp")
        made = [bsp, bsp.with_suffix(".lit")] if coloured else [bsp]
        return {f"maps/{path.name}": path.read_bytes() for path in made}
