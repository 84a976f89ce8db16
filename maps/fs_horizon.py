"""A straight road across a desert, 102,400 units from start to finish. It needs long coordinates.

Textures are scaled up with their distance from the runner, which keeps the lightmaps small.
"""

from maps.gates import TO_HUB, exit_gate
from tools.kit.brushes.brush import BOTH_SIDES, carve
from tools.kit.brushes.fittings import sign, trigger
from tools.kit.brushes.land import boulder
from tools.kit.brushes.level import Level, Part, Value
from tools.kit.brushes.looks import Faces, Skin, room, trim
from tools.kit.brushes.masonry import arch_outline, spandrels
from tools.kit.brushes.recipes import map_recipes
from tools.kit.brushes.shapes import box, lathe

LENGTH = 102_400
START, FINISH = -LENGTH // 2, LENGTH // 2
RUN_OFF = 2048  # beyond each of them
ROAD, DESERT = 384, 5120  # half their widths
CEILING = 4096
PAR = 100  # seconds; in qw the bot takes 65, or 83 with half the best gain
MILESTONE, STAGE = 2560, 12_800
WEST, EAST = START - RUN_OFF, FINISH + RUN_OFF

SKY = "sky_dusk"
BLOCKS = Skin("temple_block", 3)
CORNICE = Faces(trim("temple_cornice", scale=3), BLOCKS, BLOCKS)


def level() -> Level:
    course = Level(
        "The Road to the Horizon",
        _practice=1,
        _sunlight=230,
        _sun_mangle=(50, -28, 0),
        _sunlight2=160,
        _minlight=80,
        fog=(0.0045, 0.47, 0.42, 0.54),
    )
    desert = room(SKY, Skin("land_sand", 16), SKY)
    course.air(box((WEST, -DESERT, 0), (EAST, DESERT, CEILING), desert))
    lay_road(course, WEST, EAST, Skin("grid_teal", 2))
    lay_road(course, START - 256, START, Skin("pad_start", 2, along=(0, -1, 0)))
    lay_road(course, FINISH, FINISH + 256, Skin("pad_finish", 4))

    course.add(triumphal_arch("START"), at=(START, 0, 0))
    behind = (WEST, -DESERT, 0), (START, DESERT, CEILING)
    course.add(trigger("trigger_run_start", *behind, title="The Horizon", par=PAR))
    for order, x in enumerate(range(START + STAGE, FINISH, STAGE), 1):
        course.add(triumphal_arch(f"{x - START:,}"), at=(x, 0, 0))
        course.add(line_across("trigger_run_checkpoint", order=order), at=(x, 0, 0))
        lay_road(course, x, x + 128, Skin("pad_checkpoint", 2))
    course.add(triumphal_arch("FINISH"), at=(FINISH, 0, 0))
    course.add(line_across("trigger_run_finish"), at=(FINISH, 0, 0))

    for number, x in enumerate(range(START, FINISH, MILESTONE)):
        course.add(scenery(number), at=(x, 0, 0), mirror=number % 2 == 1)
        if (x - START) % STAGE:
            course.add(milestone(x - START), at=(x, 0, 0))
    course.add(gatehouse(), at=(WEST, 0, 0)).add(gatehouse(), at=(EAST, 0, 0), yaw=180)
    return course.entity("info_player_start", (START - 1152, 0, 24), angle=0)


def lay_road(course: Level, west: float, east: float, skin: Skin) -> None:
    """Paving that is flush with the sand, so that nothing trips the runner."""
    course.paint(box((west, -ROAD, -32), (east, ROAD, 8), "skip"), Faces(top=skin))


def line_across(classname: str, **keys: Value) -> Part:
    """A zone from side to side and up to the sky, which nobody can miss."""
    return trigger(classname, (0, -DESERT, 0), (128, DESERT, CEILING), **keys)


def triumphal_arch(text: str) -> Part:
    part, span = Part(), ROAD + 64
    part.detail(spandrels(arch_outline(2 * span, 256, steps=4), -64, 64, 928, BLOCKS))
    for side in BOTH_SIDES:
        part.detail(side(box((-96, span, 0), (96, span + 192, 928), BLOCKS)))
        frieze = Faces(trim("temple_frieze", scale=3), BLOCKS, BLOCKS)
        part.detail(side(box((-104, span - 8, 160), (104, span + 200, 256), frieze)))
        part.detail(side(lathe((0, span + 96), [(96, 1024), (0, 1344)], Skin("temple_roof", 4), 4)))
    part.detail(box((-128, -span - 224, 928), (128, span + 224, 1024), CORNICE))
    return part.add(sign(text, 160), at=(-64, 0, 820), yaw=180)


def milestone(distance: int) -> Part:
    """An obelisk to the left of the road, on a base that bears the distance run."""
    part = Part().detail(lathe((0, ROAD + 192), [(48, 128), (32, 512), (0, 576)], BLOCKS, 4))
    part.detail(box((-56, ROAD + 32, 0), (56, ROAD + 352, 128), BLOCKS))
    return part.add(sign(f"{distance:,}", 64), at=(-56, ROAD + 192, 76), yaw=180)


def scenery(number: int) -> Part:
    """A mesa or now and then a pyramid, well back from the road."""
    x = MILESTONE // 2
    if number % 7 == 3:
        profile = [(1200, 0), (300, 1350), (0, 1800)]
        pyramid = Part().detail(lathe((x, 2800), profile[:2], Skin("temple_block", 10), 4))
        return pyramid.detail(lathe((x, 2800), profile[1:], Skin("temple_roof", 10), 4))
    foot = (x, 2600 + number * 290 % 900, 0)
    radius, height = 1100 + number * 370 % 500, 500 + number * 530 % 1300
    return Part().detail(boulder(foot, radius, height, Skin("land_cliff", 10), seed=number))


def gatehouse() -> Part:
    """The way back to the hub, in a wall that closes the road."""
    part = Part().detail(box((0, -ROAD, 288), (112, ROAD, 384), CORNICE))
    gate = Part().add(exit_gate(TO_HUB), at=(96, 0, 0))
    wall = box((0, -ROAD, 0), (96, ROAD, 288), Skin("temple_block", 2))
    return part.detail(carve(wall, gate.volumes)).add(gate)


RECIPES = map_recipes("fs_horizon", level, coloured=False)
