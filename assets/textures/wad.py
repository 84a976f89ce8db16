"""Gathers the textures into `foreshock.wad`."""

from collections.abc import Callable

from assets.textures import boxes, deep, fittings, nature, practice, temple, works
from engine.formats.bsp import Texture
from tools.build import Recipe
from tools.kit.paint.relief import Relief
from tools.writers import write_wad

TEXTURES: dict[str, Callable[[], Relief]] = {
    name: paint
    for theme in (temple, works, deep, nature, fittings, practice, boxes)
    for name, paint in theme.TEXTURES.items()
}


def texture(name: str) -> Texture:
    art = TEXTURES[name]()
    pixels = art.finish()
    if name.startswith("sky"):
        pixels[~art.solid] = 0  # in a sky it is black, not 255, that is see-through
    return Texture(name, pixels)


def files() -> dict[str, bytes]:
    return {"assets/data/foreshock.wad": write_wad(map(texture, TEXTURES))}


RECIPES = (Recipe("textures", files),)
