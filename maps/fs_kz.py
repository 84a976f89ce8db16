"""The KZ course: a causeway that winds up round a lake to a tower, with one skill on each side."""

from collections.abc import Callable
from typing import NamedTuple

from engine.values.vec import Vec3
from maps.courses.furniture import FORWARDS, deck_slab, expanse, hub_door, legend
from maps.courses.trail import standing
from tools.kit.brushes.brush import BOTH_SIDES, Placement, carve
from tools.kit.brushes.fittings import FIRELIGHT, ICE, banner, brazier, sign, trigger
from tools.kit.brushes.land import boulder
from tools.kit.brushes.level import DOWN, Level, Part
from tools.kit.brushes.looks import Faces, Skin, fit, trim
from tools.kit.brushes.recipes import map_recipes
from tools.kit.brushes.shapes import box, lathe, ngon, prism

TITLE = "The Spiral Stair"
START = Vec3(-832, -896, 0)
DECK, HALF = 384, 128  # a deck's side; half the causeway's width
WATER = -64
# Under `cs` a jump rises 45 and a duck-jump 63. The last gap takes a little strafing.
LEDGES, TREAD = (42, 52, 56, 58), 192
TUNNEL_HEIGHT, TUNNEL_LENGTH = 48, 256
GAPS, RUNWAY = (176, 192, 208), 320
BLOCKS, BLOCK, BLOCK_PITCH = 5, 96, 144  # a hop at full speed is about 145 long
CHANNEL = (BLOCKS + 1) * BLOCK_PITCH - BLOCK
ALONE = 4  # a spawnflag of func_door

BRICK, STONE, MOSSY = Skin("temple_brick", 2), Skin("temple_block", 2), Skin("temple_mossy", 3)
PAVING = Faces(trim("temple_cornice"), Skin("temple_floor"), STONE)
ROCK = Faces(Skin("land_cliff", 8), top=Skin("land_grass", 8))


class Leg(NamedTuple):
    """What lies between two decks. It is built along +x from the edge of the first."""

    build: Callable[[float], Part]  # given the depth down to the water
    length: float
    rise: float
    lesson: tuple[str, str, str]  # a title and two lines


def level() -> Level:
    lake = Level(
        TITLE,
        _physics="cs",
        _practice=1,
        _sunlight=300,
        _sunlight_color=(1, 0.86, 0.64),
        _sun_mangle=(35, -42, 0),
        _sunlight2=290,
        _sunlight2_color=(0.66, 0.8, 1),
        _minlight=80,
        _oversample=2,
        wateralpha=1,
        fog=(0.014, 0.5, 0.47, 0.54),
    )
    lake.add(expanse(3584, WATER, 2048, "*water", "sky_dusk", "land_cliff"))
    for number, (x, y) in enumerate(ngon((0, 0), 2800, 12)):
        lake.detail(boulder((x, y, WATER - 8), 640, 800 + number * 370 % 700, ROCK, number))
    lake.add(start(), START)
    at = START
    for order, leg in enumerate(LEGS):
        place, depth = Placement(at, 90 * order), at.z - WATER
        lake.add(deck(depth, order, leg.lesson), at, place.yaw)
        lake.add(leg.build(depth), place.point((DECK / 2, 0, 0)), place.yaw)
        at = place.point((DECK + leg.length, 0, leg.rise))
    return lake.add(tower(at.z - WATER), at)


def pier(west: float, east: float, top: float, depth: float, half: float = HALF) -> Part:
    """A stretch of the causeway, on masonry that stands in the lake."""
    part = Part().detail(box((west, -half, top - 32), (east, half, top), PAVING))
    return part.detail(box((west, 8 - half, -depth), (east, half - 8, top - 32), BRICK))


def deck(depth: float, order: int, lesson: tuple[str, ...]) -> Part:
    """Each but the first gives a split, and is where a fall into the lake comes back to."""
    half = DECK // 2
    mark = "pad_checkpoint" if order else "pad_start"
    part = Part().detail(deck_slab(DECK, DECK, 32, mark, PAVING))
    part.detail(box((8 - half, 8 - half, -depth), (half - 8, half - 8, -32), STONE))
    part.add(gateway(), (half, 0, 0))
    if not order:
        return part.add(notice(*lesson), (half - 48, 0, 136))
    corners = (-half, -half, 0), (half, half, 160)
    part.add(trigger("trigger_run_checkpoint", *corners, order=order, angle=0))
    part.add(legend(lesson[0], 48), (half - 48, 0, 176)).add(brazier(), (32 - half, half - 32, 0))
    # The runner comes in from the left, and so faces this wall.
    part.detail(box((-half, -half, 0), (half - 48, 24 - half, 136), BRICK))
    part.detail(box((-half - 8, -half - 8, 136), (half - 48, 32 - half, 160), PAVING))
    return part.add(notice(*lesson), (-24, 24 - half, 24), -90)


def notice(title: str, *lines: str) -> Part:
    """A board 96 high and 288 wide, on a surface at x = 0 and standing on z = 0."""
    part = Part().decor(box((-4, -144, 0), (0, 144, 96), Faces("temple_bronze")))
    part.add(legend(title.center(12), 30), (-4, 0, 73))
    for row, line in enumerate(lines):
        part.add(sign(line.center(20), 18, "sign_ice"), (-4, 0, 42 - 22 * row), 180)
    return part


def gateway() -> Part:
    """It stands behind x = 0, at a deck's far edge."""
    frieze = Faces(trim("temple_frieze"), STONE, STONE)
    part = Part().detail(box((-48, -192, 136), (0, 192, 232), STONE))
    for side in BOTH_SIDES:
        part.detail(side(box((-48, 144, 0), (0, 192, 136), "temple_column")))
        part.detail(side(lathe((-24, 168), [(24, 264), (0, 328)], "temple_roof", 4)))
    return part.detail(box((-56, -200, 232), (8, 200, 264), frieze))


def timer_button(name: str, target: str, **keys: str) -> Part:
    """On a post at x = 0, for a runner who faces +x."""
    part = Part().detail(box((0, -28, 0), (24, 28, 96), Faces("temple_smooth")))
    part.detail(lathe((12, 0), [(30, 96), (0, 128)], "temple_roof", 4))
    plate = box((-6, -16, 36), (0, 16, 68), Faces("temple_bronze", x=fit("+0button")))
    part.entity("func_button", plate, angle=0, lip=2, sounds=2, target=target, _use=1, **keys)
    return part.add(legend(name, 14), (0, 0, 82)).light((-40, 0, 72), 120, FIRELIGHT)


def start() -> Part:
    hint = "Use the button to start the clock.\nA run with no teleport is a pro run."
    part = Part().add(timer_button("START", "counter_start", title=TITLE, hint=hint), (56, 100, 0))
    part.add(hub_door(STONE, "temple_frieze", -WATER), (-DECK / 2, 0, 0))
    part.add(brazier(), (72, -112, 0))
    return part.entity("info_player_start", standing((-136, 0, 0)), angle=0)


def ledges(depth: float) -> Part:
    """Steps that grow past a plain jump, and then a wall with a tunnel through it."""
    part, x, z = pier(0, 128, 0, depth), 128, 0
    for height in LEDGES:
        part.add(legend(str(height), 24), (x, 0, z + height - 18))
        z += height
        part.add(pier(x, x + TREAD, z, depth))
        x += TREAD
    return part.add(gatehouse(depth + z), (x, 0, z))


def gatehouse(depth: float) -> Part:
    length, half = TUNNEL_LENGTH, 224
    bore = box((-8, -48, 0), (length + 8, 48, TUNNEL_HEIGHT), "temple_mosaic")
    part = pier(length, length + 128, 0, depth)
    part.detail(carve(box((0, -half, -depth), (length, half, 256), STONE), bore))
    frieze = Faces(trim("temple_frieze"), STONE, STONE)
    part.detail(box((-8, -half - 8, 256), (length + 8, half + 8, 288), frieze))
    for y in (-112, 112):
        part.detail(lathe((length / 2, y), [(112, 288), (0, 448)], Skin("temple_roof", 2), 4))
        part.add(banner(), (0, y * 1.65, 224), 180)
    for x in range(32, length, 64):
        part.light((x, 0, TUNNEL_HEIGHT / 2), 110, ICE)
    return part.add(notice("TUNNEL", "HOLD CROUCH", "AND WALK THROUGH"), (0, 0, 64))


def ladders(depth: float) -> Part:
    """The second has to be caught from a jump."""
    part = pier(0, 256, 0, depth).add(pier(256, 576, 192, depth)).add(pier(704, 1344, 352, depth))
    return part.add(ladder(192), (256, 0, 0)).add(ladder(224), (704, 0, 128))


def ladder(height: int) -> Part:
    """Against a wall at x = 0."""
    part = Part().add(trigger("func_ladder", (-4, -32, 0), (0, 32, height)))
    part.decor(box((-1, -40, 0), (0, 40, height), Faces("skip", x="temple_planks")))
    for side in BOTH_SIDES:
        part.decor(side(box((-6, 28, 0), (-1, 34, height), "temple_roof")))
    rungs = (box((-5, -28, z), (-1, 28, z + 4), "temple_smooth") for z in range(12, height, 16))
    return part.decor(rungs).light((-48, 0, height / 2), 140, FIRELIGHT)


def long_jumps(depth: float) -> Part:
    part, x = Part(), 0
    edge = Faces("skip", top=trim("works_hazard", along=FORWARDS))
    for gap in GAPS:
        part.add(sign(str(gap), 32, flat=True), (x - 48, 0, 0), 180)
        part.decor(box((x - 16, -HALF, 0), (x, HALF, 1), edge))
        x += gap
        if gap != GAPS[-1]:
            part.add(pier(x, x + RUNWAY, 0, depth))
            x += RUNWAY
    return part


def bhop_blocks(depth: float) -> Part:
    """Blocks in a raised channel. Whoever stays on one goes down with it."""
    part = Part().detail(box((0, -HALF, -depth), (CHANNEL, HALF, -64), MOSSY))
    for side in BOTH_SIDES:
        part.detail(side(box((0, HALF - 16, -64), (CHANNEL, HALF, -16), PAVING)))
    part.solid(box((0, 16 - HALF, -64), (CHANNEL, HALF - 16, -20), Skin("*water", 2)))
    part.add(trigger("trigger_run_reset", (0, -HALF, -64), (CHANNEL, HALF, -12)))
    for number in range(1, BLOCKS + 1):
        east, half, name = number * BLOCK_PITCH, BLOCK / 2, f"block{number}"
        look = Faces("temple_smooth", fit("pad_hop"))
        block = box((east - BLOCK, -half, -32), (east, half, 0), look)
        keys = {"angle": DOWN, "speed": 40, "lip": 4, "wait": 0.1, "spawnflags": ALONE}
        part.entity("func_door", block, targetname=name, **keys)
        corners = (east - BLOCK, -half, -2), (east, half, 0)
        part.add(trigger("trigger_multiple", *corners, target=name))
    return part


def pillars(depth: float) -> Part:
    part = Part()
    for step, y in enumerate((0, 48, -24), 1):
        centre, top = (144 * step - 40, y), 32 * step
        part.detail(prism(ngon(centre, 28, 6), -depth, top - 24, Skin("temple_column", 2)))
        cap = Faces(trim("temple_step"), fit("temple_mosaic"), STONE)
        part.detail(prism(ngon(centre, 40, 4), top - 24, top, cap))
    return part


def tower(depth: float) -> Part:
    """The stop button, under a dome."""
    half, eaves = DECK // 2, 208
    part = Part().detail(deck_slab(DECK, DECK, 32, "pad_finish", PAVING))
    part.detail(prism(ngon((0, 0), half - 16), -depth, -32, BRICK))
    part.detail(boulder((0, 0, -depth - 8), 330, 170, ROCK, 3))
    frieze = Faces(trim("temple_frieze", scale=2), STONE, STONE)
    part.detail(prism(ngon((0, 0), half - 8), z, z + 48, frieze) for z in (-400, -200))
    for corner in ngon((0, 0), half - 32, 4):
        part.detail(prism(ngon(corner, 18, 6), 0, eaves, "temple_column"))
    part.detail(prism(ngon((0, 0), half, 4), eaves, eaves + 64, frieze))
    dome = [(176, eaves + 64), (152, eaves + 160), (88, eaves + 232), (0, eaves + 272)]
    part.detail(lathe((0, 0), dome, Skin("temple_roof", 2)))
    part.add(legend("FINISH", 48), (-half, 0, eaves + 32)).light((0, 0, 150), 300, FIRELIGHT)
    return part.add(timer_button("STOP", "counter_off"), (64, 0, 0))


LEGS = (
    Leg(ledges, 1280, sum(LEDGES), ("DUCK-JUMP", "JUMP, THEN CROUCH.", "REST BETWEEN JUMPS")),
    Leg(ladders, 1344, 352, ("LADDERS", "LOOK UP, AND HOLD", "FORWARD TO CLIMB")),
    Leg(
        long_jumps,
        sum(GAPS) + 2 * RUNWAY,
        0,
        ("LONG JUMP", "STRAFE IN THE AIR.", "CROUCH AS YOU LAND"),
    ),
    Leg(bhop_blocks, CHANNEL, 0, ("BHOP", "THE BLOCKS SINK.", "JUMP AS YOU LAND")),
    Leg(pillars, 496, 128, ("CLIMB", "SET A CHECKPOINT.", "TELEPORT IF YOU FALL")),
)

RECIPES = map_recipes("fs_kz", level)
