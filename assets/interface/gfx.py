"""Gathers the interface's art into `gfx.wad` and `gfx/`."""

from assets.interface import font, status_bar, titles
from tools.build import Recipe
from tools.writers import write_picture, write_wad


def files() -> dict[str, bytes]:
    lumps = {"conchars": font.conchars(), **status_bar.pictures()}
    loose = {f"gfx/{name}.lmp": write_picture(pixels) for name, pixels in titles.pictures().items()}
    made = {"gfx.wad": write_wad(pictures=lumps), **loose}
    return {f"assets/data/{name}": data for name, data in made.items()}


RECIPES = (Recipe("interface", files, reads=("assets/interface/font.txt",)),)
