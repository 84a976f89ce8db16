"""The bare room that `Playtest` uses: a floor at z = 0, with the player in the middle."""

from tools.kit.brushes.level import Level
from tools.kit.brushes.looks import Skin, room
from tools.kit.brushes.recipes import map_recipes
from tools.kit.brushes.shapes import box

HALF = 1024
HEIGHT = 1024


def level() -> Level:
    bare = Level("The Bare Room", _minlight=110)
    walls = Skin("grid_grey", 2)
    bare.air(
        box((-HALF, -HALF, 0), (HALF, HALF, HEIGHT), room(Skin("grid_slate", 2), walls, walls))
    )
    return bare.entity("info_player_start", (0, 0, 24), angle=0)


RECIPES = map_recipes("fs_room", level, coloured=False)
