"""A school: a terrace over the sea, and from it a bridge for each technique."""

import itertools
from collections.abc import Sequence

from engine.values.vec import Vec3
from maps.courses.furniture import expanse, hub_door, legend
from maps.courses.trail import standing, waypoints
from maps.school.lessons import (
    EDGE,
    FINISH,
    FLOOR,
    HALF,
    PIER,
    SEA,
    SLAB,
    START,
    STONE,
    Lesson,
    deck,
    no_jumping,
)
from tools.kit.brushes.brush import Placement
from tools.kit.brushes.fittings import banner, portal, trigger
from tools.kit.brushes.land import boulder
from tools.kit.brushes.level import Level, Part, Value
from tools.kit.brushes.looks import Faces, Skin, fit, trim
from tools.kit.brushes.shapes import box, extrude, lathe, ngon, prism

PITCH = 704  # from bridge to bridge
BACK = -320  # of the terrace
LOST = -128  # the depth of a fall
ROOF, ROCK = Skin("temple_roof", 3), Skin("land_cliff", 10)


def campus(school: Level, lessons: Sequence[Lesson], sky: str) -> Level:
    """The lessons' bridges lie side by side, the first to the north."""
    reach = PITCH * len(lessons) // 2
    first = reach - PITCH // 2
    school.add(expanse(4064, SEA, 1536, "*water", sky, "land_cliff"))
    for number, lesson in enumerate(lessons):
        following = lessons[(number + 1) % len(lessons)]
        school.add(bridge(number, lesson, following), (EDGE, first - PITCH * number, 0))
    school.add(terrace(reach, first), (EDGE, 0, 0))
    south = -reach
    for drop, alike in itertools.groupby(lesson.drop for lesson in reversed(lessons)):
        north, depth = south + PITCH * len(list(alike)), LOST - drop
        net = trigger("trigger_run_reset", (0, south, depth - 64), (3072, north, depth))
        school.add(net, (EDGE, 0, 0))
        south = north
    for number, (x, y) in enumerate(ngon((0, 0), 3300, 10)):
        height = 1100 + number * 410 % 900
        school.detail(boulder((x, y, SEA - 8), 640, height, ROCK, number))
    return school.entity("info_player_start", standing((EDGE - 264, first, 0)), angle=0)


def terrace(reach: int, first: int) -> Part:
    """A covered walk to y = ±`reach`, with towers behind it and the way out at y = `first`."""
    wall, eaves = BACK - 80, 224
    part = Part().detail(box((wall, -reach, 0), (wall + 16, reach, eaves), Skin("temple_block", 3)))
    part.add(hub_door(STONE, "temple_frieze", 0), (BACK, first, 0))
    for y in range(16 - reach, reach, (2 * reach - 32) // 14):
        if abs(y - first) > 128:
            part.detail(prism(ngon((BACK + 16, y), 16, 6), 0, eaves, Skin("temple_column", 2)))
    part.detail(box((wall, -reach, -SLAB), (0, reach, 0), FLOOR))
    footing = (wall + 16, 16 - reach, SEA - 8), (-32, reach - 16, -SLAB)
    part.detail(box(*footing, PIER._replace(scale=12)))
    roof = extrude([(0, eaves), (128, eaves), (0, eaves + 96)], -reach, reach, ROOF)
    part.detail(Placement((wall, 0, 0), -90)(roof))
    for y in (-reach + 256, 0, reach - 256):
        part.add(tower(), (BACK - 300, y, 0))
    return part


def tower() -> Part:
    part = Part().detail(prism(ngon((0, 0), 220), SEA - 8, 560, PIER))
    frieze = FLOOR._replace(sides=trim("temple_frieze", scale=3))
    part.detail(prism(ngon((0, 0), 252), 560, 640, frieze))
    for yaw in (-45, 0, 45):
        window = box((220, -48, 320), (224, 48, 512), Faces(STONE, x=fit("temple_window")))
        part.decor(Placement(yaw=yaw)(window))
    return part.detail(lathe((0, 0), [(236, 640), (170, 820), (0, 1080)], Skin("temple_roof", 5)))


def bridge(number: int, lesson: Lesson, following: Lesson) -> Part:
    """A lesson with its zones, its porch, and at its end a portal to the next."""
    part = deck(START, "pad_start", 0)
    end = lesson.build(part)
    part.add(deck(FINISH, "pad_finish", end.z), end)
    part.add(porch(f"{number + 1} {lesson.title}", 2 * HALF, 176))
    for y in (16 - HALF, HALF - 16):
        part.add(banner(0.6), (-15, y, 168), 180)
    part.entity("info_teleport_destination", (-256, 0, 0), targetname=lesson.name, angle=0)
    onward = portal("trigger_teleport", 128, 128, target=following.name)
    part.add(porch("", 192, 128).add(onward, yaw=180), end + Vec3(FINISH - 16, 0, 0))

    keys: dict[str, Value] = {"course": lesson.name, "title": lesson.title, "hint": lesson.hint}
    keys |= {"par": lesson.par, "pass_speed": lesson.pass_speed, "prespeed": lesson.prespeed}
    keys |= {"physics": lesson.physics} if lesson.physics else {}
    for profile, par in lesson.other_pars.items():
        hint = lesson.other_hints.get(profile, lesson.hint)
        keys |= {f"hint_{profile}": hint, f"par_{profile}": par}
    part.add(trigger("trigger_run_start", (0, -HALF, 0), (START, HALF, 256), angle=0, **keys))
    part.add(waypoints([(START, 0, 0)], course=lesson.name))
    finish = end + Vec3(lesson.run_out, 2 - HALF, 0), end + Vec3(FINISH, HALF - 2, 320)
    part.add(trigger("trigger_run_finish", *finish, course=lesson.name))
    return part.add(no_jumping(lesson.name, end.x)) if lesson.on_foot else part


def porch(title: str, width: float, height: float) -> Part:
    """Two posts, a lintel and a gable, across x = 0."""
    half, eaves = width / 2, height + 40
    part = Part().detail(box((-16, -half, height), (16, half, eaves), FLOOR._replace(top=STONE)))
    for y in (-half, half - 32):
        part.detail(box((-16, y, 0), (16, y + 32, height), STONE))
    gable = [(-half - 24, eaves), (half + 24, eaves), (0, eaves + half / 2)]
    part.detail(extrude(gable, -28, 28, ROOF))
    return part.add(legend(title, 28), (-16, 0, height + 20))
