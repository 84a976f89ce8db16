"""The lessons of the other games, each in its own profile. They are laid out as the first seven."""

import math

from engine.values.vec import Vec3
from maps.courses.trail import standing
from maps.school.lessons import (
    HALF,
    PIER,
    SEA,
    SLAB,
    START,
    STONE,
    WIDE_STRAFE,
    Lesson,
    ledge,
    span,
)
from tools.kit.brushes.level import Part
from tools.kit.brushes.looks import Faces, Skin
from tools.kit.brushes.shapes import box, hull, lathe

RUNWAY = 2304
BENDS, BEND, SWAY = 4, 512, 96  # walls; from each to the next; and how far a runner swings out
# Under `cpm` a jump climbs 67, with the step that it takes in the air; a double jump 109.
STAIRS, STEP, STEP_RISE, STAIR_RISE = (START + 320, START + 960), 80, 56, 136
# Under `cs` a jump rises 45, and a duck-jump 63.
LEDGES, TREAD = (50, 54, 58), 320
RIDGE, SURF_LENGTH, SURF_FALL = Vec3(START, 96, 64), 1792, 256
FACE = (240, 304)  # a side's width and height: 52 degrees steep
SURF_DROP = 480


def runway(part: Part) -> Vec3:
    return span(part, START, START + RUNWAY, half=224)


def slalom(x: float) -> float:
    """The y of a good line through the walls."""
    along = min(max(x - START, 0), BENDS * BEND)
    return SWAY * math.sin(math.pi * along / BEND)


def walls(part: Part) -> Vec3:
    """From the right and the left by turns, each to a little past the middle."""
    half = 288
    for number in range(BENDS):
        x, side = START + BEND * (number + 0.5), (-1) ** number
        south, north = sorted((-side * half, side * 24))
        part.detail(box((x - 16, south, 0), (x + 16, north, 128), marked("grid_orange", "x")))
        place = standing((x, slalom(x), 0))
        part.entity("info_run_waypoint", place, course="turn", order=number + 2)
    return span(part, START, START + BENDS * BEND, half=half)


def stairs(part: Part) -> Vec3:
    """Twice, a low step at the foot of a high wall."""
    end = STAIRS[-1] + STEP
    for number, x in enumerate(STAIRS):
        floor = number * STAIR_RISE
        step = (x, -HALF, floor), (x + STEP, HALF, floor + STEP_RISE)
        part.detail(box(*step, Skin("grid_orange", 2)))
    part.detail(box((STAIRS[0] + STEP, -HALF, 0), (end, HALF, STAIR_RISE), marked("grid_sand")))
    return ledge(part, span(part, START, end).x, len(STAIRS) * STAIR_RISE)


def ledges(part: Part) -> Vec3:
    x, height = START + TREAD // 2, 0
    for rise in LEDGES[:-1]:
        height += rise
        part.detail(box((x, -HALF, 0), (x + TREAD, HALF, height), marked("grid_teal")))
        x += TREAD
    return ledge(part, span(part, START, x).x, sum(LEDGES))


def surf_ramp(part: Part) -> Vec3:
    """Its right face lies under the start's middle."""
    (width, height), along = FACE, Vec3(SURF_LENGTH, 0, -SURF_FALL)
    section = [RIDGE, RIDGE + Vec3(0, width, -height), RIDGE + Vec3(0, -width, -height)]
    stripes = Faces(Skin("pad_surf", 3, down=2, along=along), bottom=STONE, x=STONE)
    part.detail(hull([*section, *(corner + along for corner in section)], stripes))
    for share in (0.2, 0.8):
        x, y, z = RIDGE + along * share
        part.detail(lathe((x, y), [(64, SEA - 8), (96, z - height + SLAB)], PIER, 4))
    end = Vec3(START + SURF_LENGTH + 64, 0, -SURF_DROP)
    part.entity("info_run_waypoint", end.with_z(-SURF_FALL), course="surf", order=2)
    return span(part, end.x, end.x + 256, top=end.z)


def marked(texture: str, side: str = "top") -> Faces:
    """Stone, with a grid on top, or across the runner's way."""
    return Faces(STONE, STONE, STONE)._replace(**{side: Skin(texture, 2)})


LESSONS = (
    Lesson(
        "power",
        "Power bunnies",
        "Hop and strafe. At each landing, tap forward\nwith jump, and look further into the turn.",
        runway,
        par=0,
        pass_speed=585,
        prespeed=500,
        physics="nq",
    ),
    Lesson(
        "strafe",
        "Q3 strafing",
        WIDE_STRAFE,
        runway,
        par=5.2,
        pass_speed=600,
        physics="vq3",
    ),
    Lesson(
        "turn",
        "CPM turning",
        "Hop, and steer with the mouse. Hold only the\nside key of the turn, or only forward.",
        walls,
        par=5.2,
        pass_speed=440,
        prespeed=500,
        physics="cpm",
    ),
    Lesson(
        "double",
        "Double jump",
        "Jump at the orange step from close by, then\npress jump again at once, and hold it.",
        stairs,
        par=6.5,
        run_out=128,
        prespeed=500,
        physics="cpm",
    ),
    Lesson(
        "duck",
        "Duck-jump",
        "Jump, then hold crouch in the air to lift\nyour feet. Let go when you are up.",
        ledges,
        par=6,
        run_out=128,
        physics="cs",
    ),
    Lesson(
        "surf",
        "Surfing",
        "Run off the edge and let go of forward.\nHold only left, and look along the ramp.",
        surf_ramp,
        par=5,
        drop=SURF_DROP,
        prespeed=350,
        physics="surf",
    ),
)
