"""The pickups that Quake makes of brushes: ammunition, health and explosive boxes."""

from functools import partial

from tools.kit.brushes.level import Level
from tools.kit.brushes.looks import Faces, fit
from tools.kit.brushes.recipes import map_recipes
from tools.kit.brushes.shapes import box

BOXES = {
    "b_shell0": ("box_shells", (24, 24, 24)),
    "b_shell1": ("box_shells", (32, 32, 28)),
    "b_nail0": ("box_nails", (24, 24, 24)),
    "b_nail1": ("box_nails", (32, 32, 28)),
    "b_rock0": ("box_rockets", (16, 16, 28)),
    "b_rock1": ("box_rockets", (32, 16, 28)),
    "b_batt0": ("box_cells", (24, 24, 24)),
    "b_batt1": ("box_cells", (32, 32, 28)),
    "b_bh10": ("box_health", (24, 24, 12)),
    "b_bh25": ("box_health", (32, 32, 16)),
    "b_bh100": ("box_mega", (32, 32, 32)),
    "b_explob": ("box_explosive", (32, 32, 64)),
    "b_exbox2": ("box_explosive", (32, 32, 32)),
}


def model(texture: str, size: tuple[int, int, int]) -> Level:
    """A box with a corner on the origin. It holds no entity, so it has no outside to fill."""
    length, width, height = size
    # The picture repeats along a long side, and a low box shows it on the lid too.
    x, y = (fit(texture, across=side // min(size)) for side in (width, length))
    lid = fit(texture if height <= 16 else "box_lid")
    level = Level(texture, _minlight=110)
    return level.solid(box((0, 0, 0), size, Faces(fit("box_lid"), top=lid, x=x, y=y)))


RECIPES = tuple(
    recipe
    for name, look in BOXES.items()
    for recipe in map_recipes(name, partial(model, *look), coloured=False)
)
