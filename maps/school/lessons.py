"""The seven lessons. Each is a bridge that runs east from the terrace's edge, at x = 0."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from engine.values.vec import Vec3
from maps.courses.furniture import deck_slab
from maps.courses.trail import standing
from tools.kit.brushes.brush import Placement
from tools.kit.brushes.fittings import trigger
from tools.kit.brushes.level import Part
from tools.kit.brushes.looks import Faces, Skin, trim
from tools.kit.brushes.masonry import arch_outline, spandrels
from tools.kit.brushes.shapes import box, lathe, ramp

EDGE = -1024  # where the terrace's edge is in the world
SEA = -768
START, FINISH = 384, 256  # the lengths of each lesson's first and last decks
HALF = 160  # half their width
SLAB, PIER_WIDTH = 48, 96
CHUTE = (456, 496)  # its run and its drop: just too steep to stand on
RAMP_FOOT, RAMP_SIZE = START + 128, (192, 96)
ROCKET_WALL = START + 320

STONE, PIER = Skin("temple_block", 2), Skin("temple_block", 6)
FLOOR = Faces(trim("temple_frieze", scale=2.5), Skin("temple_floor", 2), PIER)
TRACK = FLOOR._replace(top=Skin("grid_sand", 2))
NO_AIR_LIMIT = ("q2", "vq3", "cpm", "q4")
WIDE_STRAFE = (
    "Hop, holding forward and a side key. Look to\nthat side, and further as you speed up."
)


class Lesson(NamedTuple):
    """A course. `build` adds what lies beyond the start, and gives where the last deck begins."""

    name: str
    title: str
    hint: str
    build: Callable[[Part], Vec3]
    par: float
    pass_speed: float = 0
    prespeed: float = 320
    on_foot: bool = False  # a jump counts as a fall
    run_out: float = 2  # from the last deck's edge to the finish, so that a run holds its landing
    drop: float = 0  # how far its way lies below the terrace
    physics: str = ""  # its profile, if that is not the map's
    other_pars: Mapping[str, float] = {}  # in the other profiles in which the technique works
    other_hints: Mapping[str, str] = {}  # in those of them in which it takes other keys


def span(part: Part, west: float, east: float, half: float = HALF, top: float = 0) -> Vec3:
    """A stretch of bridge, on three arches if it is long. Gives its far end."""
    part.detail(box((west, -half, top - SLAB), (east, half, top), TRACK))
    if east - west < 3 * START:
        return Vec3(east, 0, top)
    bay, deep = (east - west) / 3, min(half, 64)
    opening = arch_outline(bay - PIER_WIDTH, -bay / 2, steps=2)[1:-1]
    for number in range(3):
        place = Placement((west + bay * (number + 0.5), 0, top - SLAB), 90)
        part.detail(place(spandrels(opening, -deep, deep, 0, PIER)))
    for x in (west + bay * number for number in range(4)):
        corners = (x - PIER_WIDTH / 2, -deep, SEA - 8), (x + PIER_WIDTH / 2, deep, top - SLAB)
        part.detail(box(*corners, PIER))
    return Vec3(east, 0, top)


def deck(length: float, mark: str, height: float) -> Part:
    """A marked floor that begins at the origin, which is at that height."""
    middle = Part().detail(deck_slab(length, 2 * HALF, SLAB, mark, FLOOR))
    middle.detail(lathe((0, 0), [(64, SEA - 8 - height), (112, -SLAB)], PIER, 4))
    return Part().add(middle, (length / 2, 0, 0))


def hop_timing(part: Part) -> Vec3:
    run, drop = CHUTE
    foot = START + run
    # It begins a little below the deck: in Quake a steep slope's very lip stops a runner dead.
    part.detail(ramp((START, -HALF, -drop), (foot, HALF, -8), 180, Skin("grid_teal", 2)))
    part.entity("info_run_waypoint", standing((foot, 0, -drop)), course="hop", order=2)
    return span(part, START, foot + 1200, top=-drop)


def air_strafing(part: Part) -> Vec3:
    return span(part, START, START + 1536, half=224)


def zig_zag(part: Part) -> Vec3:
    return span(part, START, START + 1536, half=112)


def wall_running(part: Part) -> Vec3:
    end = START + 1536
    part.detail(box((64, 48, 0), (end, 80, 176), STONE))
    band = Faces(trim("temple_frieze", scale=2), STONE, STONE)
    part.detail(box((56, 40, 176), (end + 8, 88, 224), band))
    return span(part, START, end, half=80)


def circle_jump(_: Part) -> Vec3:
    return Vec3(START + 280, 0, 0)


def ramp_jump(part: Part) -> Vec3:
    foot, (run, rise) = RAMP_FOOT, RAMP_SIZE
    span(part, START, foot + run)
    part.detail(ramp((foot, -96, 0), (foot + run, 96, rise), 0, Skin("grid_orange", 2)))
    return ledge(part, foot + run + 96, rise + 52)


def rocket_jump(part: Part) -> Vec3:
    part.entity("weapon_rocketlauncher", (START / 2, 0, 24))
    return ledge(part, span(part, START, ROCKET_WALL).x, 176)


def ledge(part: Part, x: float, height: float) -> Vec3:
    """The wall under a last deck that is high up."""
    part.detail(box((x, -HALF, -SLAB), (x + 32, HALF, height - SLAB), STONE))
    return Vec3(x, 0, height)


def no_jumping(course: str, end: float) -> Part:
    """A zone just over a runner's head."""
    corners = (START + 16, -2 * HALF, 72), (end, 2 * HALF, 512)
    return trigger("trigger_run_reset", *corners, course=course)


LESSONS = (
    Lesson(
        "hop",
        "Hop timing",
        "Run off the edge. To keep the slide's speed,\npress jump just before each landing.",
        hop_timing,
        par=4.2,
        pass_speed=450,
        drop=CHUTE[1],
        other_pars=dict.fromkeys(("nq", "tf", "bhop", "surf", *NO_AIR_LIMIT), 4.2),
        other_hints=dict.fromkeys(
            ("bhop", "surf"), "Run off the edge, and hold jump\nto keep the slide's speed."
        ),
    ),
    Lesson(
        "strafe",
        "Air strafing",
        "Hop, and let go of forward. Hold left and turn\nleft, then hold right and turn right.",
        air_strafing,
        par=4.4,
        pass_speed=440,
        other_pars={"nq": 4.45, "tf": 4.4, "hl": 4.4, "bhop": 4.6, "surf": 4.8}
        | dict.fromkeys(NO_AIR_LIMIT, 3.7),
        other_hints=dict.fromkeys(NO_AIR_LIMIT, WIDE_STRAFE),
    ),
    Lesson(
        "zigzag",
        "Zig-zag",
        "No jumping. Hold forward, and tap left and\nright by turns, as fast as you can.",
        zig_zag,
        par=4.4,
        on_foot=True,
        other_pars={"nq": 4.4, "tf": 4.55, "q2": 4.9, "vq3": 4.5, "cpm": 4.4, "q4": 4.55},
    ),
    Lesson(
        "wall",
        "Wall-running",
        "No jumping. Hold forward and left against\nthe wall, and look along it.",
        wall_running,
        par=3.7,
        on_foot=True,
        other_pars={"nq": 3.7, "tf": 4.2, "q2": 4.5, "vq3": 4.3, "cpm": 3.7, "q4": 3.85},
    ),
    Lesson(
        "circle",
        "Circle jump",
        "Run towards the left corner, then hold right too,\nswing round to the gap, and jump.",
        circle_jump,
        par=1.5,
        other_pars=dict.fromkeys(("tf", "hl", *NO_AIR_LIMIT), 1.5),
        run_out=128,
        prespeed=500,
    ),
    Lesson(
        "ramp",
        "Ramp jump",
        "Run up the ramp and jump while still on it.\nIts climb is added to your jump.",
        ramp_jump,
        par=2.5,
        other_pars=dict.fromkeys(("nq", "tf", "q2", "cpm"), 2.5),
        run_out=128,
        prespeed=500,
    ),
    Lesson(
        "rocket",
        "Rocket jump",
        "Run at the wall, looking straight down.\nWell short of it, jump and fire at once.",
        rocket_jump,
        par=3.0,
        other_pars=dict.fromkeys(("nq", "tf", "hl", "cs", "bhop", "surf", *NO_AIR_LIMIT), 3.0),
    ),
)
