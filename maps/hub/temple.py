"""The temple: its front, and the hall within, where the episode's skill is chosen over the lava.

Both are drawn facing east, from the wall that they stand against.
"""

import itertools

from maps.gates import Gate, exit_gate
from maps.hub.plan import CORNICE, COURT, FRIEZE, PLINTH, PODIUM, STEPS, STONE
from tools.kit.brushes.brush import BOTH_SIDES
from tools.kit.brushes.fittings import (
    FIRELIGHT,
    ICE,
    PULSE,
    banner,
    brazier,
    double_door,
    sign,
    torch,
    trigger,
)
from tools.kit.brushes.level import Part
from tools.kit.brushes.looks import Faces, Skin, fit, room, trim
from tools.kit.brushes.masonry import arch, arch_outline, band, column, moulding, spandrels
from tools.kit.brushes.shapes import box, extrude, lathe, ngon, prism, rectangle, stairs

FRONT = 64  # how far the temple stands out from the court's north wall
HALF = 256
GABLE = 736
PASSAGE = 352
HALL = 832  # long
HALL_HALF = 352
NEAR_BANK, FAR_BANK, MOAT_DEPTH = 144, 496, 96  # the banks' distances from the gates
RUNES = Faces("deep_smooth", front=trim("deep_runes"))
ENTRANCE = arch_outline(192, 224, 0.4)
LAVA_LIGHT = (1.0, 0.4, 0.12)
SKILLS = ("EASY", "NORMAL", "HARD")


def temple(first_level: str) -> Part:
    part = Part().add(approach()).add(porch(), at=(0, 0, PODIUM)).add(upper_front())
    for y in (-HALF - 72, HALF + 72):
        part.add(tower(), at=(24, y, 0))
    inner = room("deep_brick", "deep_floor", "deep_brick")
    part.air(extrude(ENTRANCE, -PASSAGE, -32, inner))
    part.detail(box((-112, -96, 0), (-32, 96, PODIUM), "temple_floor"))
    part.detail(
        stairs((-304, -96, 0), (-112, 96, PODIUM), 0, Faces(trim("works_trim"), "deep_smooth"))
    )
    for y, yaw in ((-96, 90), (96, -90)):
        part.add(torch(300), at=(-240, y, 128), yaw=yaw)
    return part.add(hall(first_level), at=(-PASSAGE - HALL, 0, 0))


def approach() -> Part:
    part = Part().detail(
        box((0, -COURT, 0), (208, COURT, PODIUM), Faces("temple_block", "temple_floor"))
    )
    part.detail(stairs((208, -160, 0), (368, 160, PODIUM), 180, STEPS))
    for side in BOTH_SIDES:
        part.detail(side(box((208, 160, 0), (368, 224, 32), PLINTH)))
        part.detail(side(box((208, 164, 32), (300, 220, PODIUM), Faces("temple_block"))))
        part.detail(side(box((204, 160, PODIUM), (304, 224, PODIUM + 16), STEPS)))
        part.detail(side(box((208, 224, PODIUM - 32), (212, COURT, PODIUM), FRIEZE)))
        part.light(side.point((280, 304, 64)), 170, FIRELIGHT)
        part.add(brazier(), at=side.point((272, 192, PODIUM + 16)))
    return part


def porch() -> Part:
    """The doors, under arches set one within another."""
    part, top = Part(), 416 - PODIUM
    part.air(box((-32, -96, 0), (0, 96, 192), room(STONE, "temple_floor", STONE)))
    part.add(double_door(width=192, height=192, speed=160), at=(-16, 0, 0))
    inner, outer = (arch_outline(width, 160, 0.3, steps=4) for width in (192, 240))
    part.detail(arch(inner, 0, FRONT - 24, 24, "temple_step"))
    part.detail(arch(outer, 0, FRONT - 16, 24, "temple_step"))
    part.detail(arch(outer, FRONT - 16, FRONT + 8, 24, "temple_frieze"))
    part.detail(spandrels(arch_outline(272, 160, 0.3, 4), 0, FRONT, top + 32, "temple_block"))
    part.detail(box((0, -96, 192), (4, 96, 288), Faces(STONE, x="temple_mosaic")))
    wing = Part().detail(box((0, 136, 0), (FRONT, HALF, top + 32), "temple_block"))
    wing.detail(box((FRONT, 144, 0), (FRONT + 8, HALF, 32), PLINTH))
    wing.add(banner(1.4), at=(FRONT, 196, 290))
    part.add(wing).add(wing, mirror=True)
    part.add(sign("EPISODE", 28, "sign_ice"), at=(4, 0, 210))
    return part.light((72, 0, 200), 240, FIRELIGHT)


def upper_front() -> Part:
    """The name, three lit windows and the gable."""
    outline = rectangle((-256, -HALF), (FRONT, HALF))[::-1]
    part = Part().detail(box((-256, -HALF, 448), (FRONT, HALF, GABLE), "temple_block"))
    part.detail(box((FRONT, -HALF, 432), (FRONT + 12, HALF, 512), "temple_bronze"))
    part.add(sign(" FORESHOCK ", 60), at=(FRONT + 12, 0, 472))
    part.detail(moulding(outline, band(12, 512, 536, splay=12), CORNICE))
    part.detail(moulding(outline, band(4, GABLE - 32, GABLE, splay=20), CORNICE))
    for y in (-144, 0, 144):
        glass = Faces(STONE, x=fit("temple_window"))
        part.detail(box((FRONT, y - 42, 536), (FRONT + 4, y + 42, GABLE - 32), glass))
        part.light((FRONT + 40, y, 600), 130, FIRELIGHT)
    for y in (-216, -72, 72, 216):
        part.detail(box((FRONT, y - 16, 536), (FRONT + 16, y + 16, GABLE - 32), "temple_column"))
    peak = GABLE + 192
    part.detail(extrude([(-HALF, GABLE), (HALF, GABLE), (0, peak)], -256, FRONT, "temple_brick"))
    for side in (-HALF - 24, HALF + 24):
        slope = [(side, GABLE - 16), (side, GABLE + 16), (0, peak + 32), (0, peak)]
        rake = trim("temple_cornice", along=(0, abs(side), (GABLE - 16 - peak) * side / abs(side)))
        part.detail(extrude(slope, -256, FRONT + 28, Faces(STONE, "temple_roof", x=rake)))
    seal = ngon((0, GABLE + 84), 64)
    return part.detail(extrude(seal, FRONT, FRONT + 8, Faces(STONE, x=fit("temple_panel"))))


def tower() -> Part:
    """Eight-sided, with a fire in its open belfry."""
    part, belfry = Part(), 720
    part.detail(lathe((0, 0), [(88, PODIUM), (88, PODIUM + 32)], PLINTH))
    part.detail(
        lathe((0, 0), [(80, PODIUM + 32), (80, 416), (72, 432), (72, belfry)], "temple_brick")
    )
    for z in (384, 600):
        part.detail(lathe((0, 0), [(84, z), (84, z + 32)], FRIEZE))
    part.detail(lathe((0, 0), [(76, belfry - 32), (92, belfry)], CORNICE))
    for z in (200, 456):
        part.detail(box((64, -28, z), (84, 28, z + 112), Faces(STONE, x=fit("temple_niche"))))
    for x, y in ngon((0, 0), 64):
        part.detail(box((x - 8, y - 8, belfry), (x + 8, y + 8, belfry + 112), "temple_column"))
    part.detail(lathe((0, 0), [(76, belfry + 112), (96, belfry + 136)], CORNICE))
    spire = [(100, belfry + 136), (52, belfry + 188), (0, belfry + 300)]
    part.detail(lathe((0, 0), spire, Faces(Skin("temple_roof", 1.5), bottom=STONE)))
    part.entity("light_flame_large_yellow", (0, 0, belfry + 48), light=330, _color=FIRELIGHT)
    return part


def hall(first_level: str) -> Part:
    """A vaulted nave. The gates are in the wall at x = 0, and the lava lies before them."""
    part = Part().add(nave()).add(moat()).add(entrance(), at=(HALL, 0, 0), yaw=180)
    for skill, y in enumerate((-208, 0, 208)):
        lane = Part().add(exit_gate(Gate(first_level, SKILLS[skill], "THE EPISODE"), "deep_runes"))
        lane.add(trigger("trigger_setskill", (-8, -56, 0), (64, 56, 128), message=str(skill)))
        lane.add(crossing(skill), at=(NEAR_BANK, 0, 0)).light((88, 0, 120), 200, FIRELIGHT)
        part.add(lane, at=(0, y, 0))
    part.detail(box((0, -HALL_HALF, 208), (8, HALL_HALF, 240), RUNES))
    glass = Faces("deep_smooth", front=fit("temple_window"))
    part.detail(box((0, y - 48, 288), (4, y + 48, 480), glass) for y in (-112, 0, 112))
    return part.light((112, 0, 400), 380, ICE, style=PULSE)


def nave() -> Part:
    vault = arch_outline(2 * HALL_HALF, 256, 0.15, steps=5)
    part = Part().air(extrude(vault, 0, HALL, room("deep_block", "deep_honeycomb", "deep_brick")))
    rib = arch_outline(2 * HALL_HALF - 56, 256, 0.15, steps=5)[1:-1]
    for x in range(16, HALL, 200):
        part.detail(arch(rib, x - 16, x + 16, 36, "deep_trim"))
        foot = -MOAT_DEPTH if NEAR_BANK < x < FAR_BANK else 0
        for y in (-HALL_HALF + 16, HALL_HALF - 16):
            part.detail(column((x, y), foot, 256, 24, "deep_column", "works_trim", "deep_smooth"))
    for x in range(116, HALL, 200):
        for y, yaw in ((-HALL_HALF, 90), (HALL_HALF, -90)):
            part.add(wall_bay(), at=(x, y, 0), yaw=yaw)
    return part.light((420, 0, 420), 420, (0.6, 0.65, 1), wait=0.7)


def moat() -> Part:
    deepest = (NEAR_BANK, -HALL_HALF, -MOAT_DEPTH)
    part = Part().air(box(deepest, (FAR_BANK, HALL_HALF, 0), "deep_embers"))
    part.solid(box(deepest, (FAR_BANK, HALL_HALF, -24), "*lava"))
    for x, y in itertools.product((230, 410), (-300, -104, 104, 300)):
        part.light((x, y, 8), 280, LAVA_LIGHT)
    return part


def entrance() -> Part:
    """The hall's other end, seen from within."""
    part = Part().detail(arch(ENTRANCE, 0, 16, 32, "deep_runes"))
    for y in (-224, 224):
        bones = Faces("deep_smooth", front=fit("deep_bones", down=3))
        part.detail(box((0, y - 32, 32), (6, y + 32, 224), bones))
        part.add(brazier(), at=(168, y * 0.75, 0))
    return part.light((96, 0, 96), 220, FIRELIGHT)


def wall_bay() -> Part:
    part = Part().detail(
        box((0, -64, 64), (4, 64, 192), Faces("deep_smooth", x=fit("deep_arcade", 2)))
    )
    part.detail(box((0, -100, 208), (8, 100, 240), RUNES))
    return part.light((56, 0, 200), 170, LAVA_LIGHT)


def crossing(skill: int) -> Part:
    """A broad bridge, a narrow one, or stepping stones."""
    part, look = Part(), Faces(trim("deep_runes"), "deep_floor", "deep_smooth")
    if SKILLS[skill] == "HARD":
        stone = Faces("deep_column", "deep_smooth")
        places = ((72, -16), (176, 24), (280, -16))
        return part.detail(prism(ngon(place, 26, 6), -MOAT_DEPTH, 0, stone) for place in places)
    half = (64, 32)[skill]
    part.detail(box((0, -half, -24), (FAR_BANK - NEAR_BANK, half, 0), look))
    return part.detail(box((152, 8 - half, -MOAT_DEPTH), (200, half - 8, -24), "deep_column"))
