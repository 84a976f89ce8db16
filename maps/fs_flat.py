"""A bare floor, 7,680 units square, for trying movement. The grid's lines are 32 apart."""

from maps.gates import TO_HUB, exit_gate
from tools.kit.brushes.fittings import sign
from tools.kit.brushes.level import Level, Part
from tools.kit.brushes.looks import Faces, Skin, room, trim
from tools.kit.brushes.recipes import map_recipes
from tools.kit.brushes.shapes import box, lathe

HALF = 3840
EDGE = 4064  # the far side of the walls, just within Quake's short coordinates
WALL = 256
MARK = 512  # between numbers
LANE = 128
SCALE = 2

SKY = "sky_dusk"
BLOCKS = Skin("temple_block", 4)


def level() -> Level:
    flat = Level(
        "The Measured Floor",
        _practice=1,
        _sunlight=200,
        _sun_mangle=(30, -50, 0),
        _sunlight2=170,
        _minlight=90,
        fog=(0.008, 0.47, 0.44, 0.56),
    )
    grids = room(BLOCKS, Skin("grid_grey", SCALE), SKY)
    flat.air(box((-HALF, -HALF, 0), (HALF, HALF, WALL), grids))
    flat.air(box((-EDGE, -EDGE, WALL), (EDGE, EDGE, 2048), room(SKY, BLOCKS, SKY)))
    for yaw, name in ((0, "+X"), (90, "+Y"), (180, "-X"), (270, "-Y")):
        flat.add(quarter(name), yaw=yaw)
    flat.pave((-LANE, -LANE), (LANE, LANE), Skin("grid_sand", SCALE))
    flat.add(exit_gate(TO_HUB), at=(-HALF, 0, 0))
    return flat.entity("info_player_start", (0, 0, 24), angle=0)


def quarter(name: str) -> Part:
    """A numbered lane from the middle to the east wall, and that wall's frieze and towers."""
    part = Part().pave((LANE, -LANE), (HALF, LANE), Skin("grid_teal", SCALE))
    for x in range(MARK, HALF, MARK):
        part.add(sign(str(x), 64, flat=True), at=(x + 40, 0, 0), yaw=180)
    for x in range(2 * MARK, HALF, 2 * MARK):
        part.pave((x - 4, -HALF), (x + 4, HALF), Skin("grid_orange", 8))
    frieze = box((HALF - 8, -HALF, WALL - 64), (HALF + 8, HALF, WALL), "skip")
    part.paint(frieze, Faces(x=trim("temple_frieze", scale=SCALE)))
    for y in (-2048, 0, 2048, HALF + 112):
        part.detail(lathe((HALF + 112, y), [(104, WALL), (104, 768)], BLOCKS, 4))
        part.detail(lathe((HALF + 112, y), [(112, 768), (0, 1088)], Skin("temple_roof", 4), 4))
    return part.add(sign(name, 128), at=(HALF + 8, 0, 640), yaw=180)


RECIPES = map_recipes("fs_flat", level, coloured=False)
