"""The open court: its pool, its arcades and terraces, and the canyon round it."""

from engine.values.vec import Vec3
from maps.gates import gateway
from maps.hub.plan import (
    BACK_WALL,
    BAY,
    BAYS,
    CORNICE,
    COURT,
    EAVES,
    FRIEZE,
    NORTH,
    PLINTH,
    SKY,
    SOUTH,
    STEPS,
    STONE,
    TERRACE,
)
from tools.kit.brushes.brush import Placement
from tools.kit.brushes.fittings import CREEPERS, LAGOON, LARGE_BOX, banner, brazier, lantern, torch
from tools.kit.brushes.land import boulder, cliff
from tools.kit.brushes.level import Part
from tools.kit.brushes.looks import Faces, Skin, fit, room, trim
from tools.kit.brushes.masonry import arch, arch_outline, band, column, moulding, spandrels
from tools.kit.brushes.shapes import beam, box, lathe, ngon, prism, rectangle, stairs

CEILING = 240  # of the arcades
CANYON = 1088
LANDING = 48
POOL = rectangle((-240, -320), (240, 288), chamfer=64)


def court() -> Part:
    part = Part().add(canyon())
    stone = room("temple_block", "temple_paving", STONE)
    part.air(box((-COURT, SOUTH, 0), (COURT, NORTH, TERRACE), stone))
    brick = room("temple_brick", "temple_floor", STONE)
    part.air(box((-BACK_WALL, SOUTH, TERRACE), (BACK_WALL, NORTH, EAVES), brick))
    for yaw in (0, 180):
        part.add(west_side(), yaw=yaw, mirror=yaw > 0)
    return part.add(pool()).add(landing(), at=(0, SOUTH, 0), yaw=90).add(ruin())


def canyon() -> Part:
    """The sky, and cliffs that are low on the side of the sun."""
    open_air = room(SKY, Skin("land_sand", 4), SKY)
    part = Part().air(box((-CANYON, -896, EAVES), (CANYON, CANYON, 1536), open_air))
    corners = rectangle((-CANYON, -896), (CANYON, CANYON))
    for side, top in enumerate((680, 1040, 820, 800)):
        rise = top - EAVES
        profile = [(170, EAVES), (130, EAVES + rise * 0.55), (60, top)]
        ends = corners[side], corners[(side + 1) % 4]
        part.detail(cliff(*ends, profile, Skin("land_cliff", 3), seed=side + 3, cell=240))
    return part


def west_side() -> Part:
    """An arcade, the terrace on it and the wall behind that. The east side is its mirror image."""
    part = Part()
    first, last = BAYS[0] - BAY // 2, BAYS[-1] + BAY // 2
    walk = room("temple_brick", "temple_floor", "temple_coffer")
    part.air(box((-BACK_WALL, first, 0), (-COURT, last, CEILING), walk))
    for y in BAYS:
        part.add(bay(), at=(-COURT, y, 0))
    for y in range(first, last + 1, BAY):
        part.add(pier(), at=(-COURT, y, 0))
    for y in (SOUTH + 72, 584, 696):
        part.add(banner(), at=(-COURT, y, 220))

    front = [(-COURT, NORTH), (-COURT, SOUTH)]
    part.detail(moulding(front, band(4, 224, 256), FRIEZE, closed=False))
    part.detail(moulding(front, band(8, 256, TERRACE, splay=16), CORNICE, closed=False))
    for stretch in ([(-COURT, NORTH), (-COURT, last)], [(-COURT, first), (-COURT, SOUTH)]):
        part.detail(moulding(stretch, band(8, 0, 32), PLINTH, closed=False))
    return part.add(clerestory(), at=(-BACK_WALL, 0, TERRACE))


def bay() -> Part:
    opening = arch_outline(BAY - 64, 136, steps=4)
    part = Part().detail(arch(opening[1:-1], -36, 4, 16, "temple_step"))
    outer = arch_outline(BAY - 32, 136, steps=4)
    part.detail(spandrels(outer, -32, 0, CEILING, "temple_block"))
    part.pave((-224, -32), (-32, 32), "temple_mosaic")
    return part.add(lantern(8, 290), at=(-112, 0, CEILING))


def pier() -> Part:
    """What stands between two bays, from the pavement to the terrace's parapet."""
    part = Part().detail(column((-16, 0), 0, 136, 24))
    part.detail(box((-32, -16, 136), (0, 16, CEILING), "temple_block"))
    part.detail(box((-224, -16, CEILING - 16), (-32, 16, CEILING), STEPS))
    part.detail(box((-224, -12, 0), (-212, 12, CEILING - 16), Faces("temple_column")))
    part.detail(box((-20, -16, TERRACE), (12, 16, TERRACE + 32), CORNICE))
    return part.detail(lathe((-4, 0), [(12, TERRACE + 32), (0, TERRACE + 88)], "temple_roof", 4))


def clerestory() -> Part:
    """The terrace's back wall: pilasters and niches under a roof of green tiles."""
    part, top = Part(), EAVES - TERRACE
    for y in range(BAYS[0] - BAY, NORTH - BAY // 2, BAY):
        part.detail(box((0, y - 32, 40), (4, y + 32, 168), Faces(STONE, x=fit("temple_niche"))))
        part.detail(box((0, y + 80, 0), (16, y + 112, top - 32), "temple_column"))
    for y in BAYS[::2]:
        part.add(torch(200), at=(16, y + 96, 104))
    wall = [(0, NORTH), (0, SOUTH)]
    part.detail(moulding(wall, band(8, 0, 32), PLINTH, closed=False))
    part.detail(moulding(wall, band(16, top - 32, top, splay=16), CORNICE, closed=False))
    tiles = Faces(Skin("temple_roof", 1.5), bottom="temple_planks", y=STONE)
    roof = [(56, top), (56, top + 8), (-72, top + 144), (-200, top)]
    return part.detail(moulding(wall, roof, tiles, closed=False))


def pool() -> Part:
    """Water on both sides of a causeway, with the rocket launcher on the island."""
    part = Part().air(prism(POOL, -96, 0, room("temple_mossy", "temple_mosaic", STONE)))
    part.solid(prism(POOL, -96, -12, "*water"))
    kerb = [(4, -8), (4, 8), (-20, 8), (-20, -8)]
    for turn in (Placement(), Placement(yaw=180, mirror=True)):
        rim = [(64, -320), *POOL[1:5], (64, 288)]
        part.detail(turn(moulding(rim, kerb, STEPS, closed=False)))
        part.detail(turn(box((48, -340, -16), (64, 308, 8), STEPS)))
        for y in (-200, 176):
            part.light(turn.point((150, y, -40)), 240, LAGOON)
    part.detail(box((-48, -340, -16), (48, 308, 4), Faces(STONE, top=Skin("temple_mosaic", 0.75))))
    for y in (-208, 176):
        part.detail(box((-56, y - 24, -96), (56, y + 24, -16), "temple_mossy"))
    part.detail(prism(ngon((0, -16), 96), -96, -4, "temple_mossy"))
    part.detail(prism(ngon((0, -16), 112), -4, 12, STEPS))
    part.detail(prism(ngon((0, -16), 64), 12, 24, STEPS._replace(top=fit("temple_panel"))))
    part.entity("weapon_rocketlauncher", (0, -16, 28))
    return part.light((0, -16, 96), 150, (1, 0.85, 0.6))


def landing() -> Part:
    """Where the player starts, facing east from the wall, with a teleporter behind."""
    part = Part().detail(
        box((0, -192, 0), (160, 192, LANDING), Faces("temple_block", "temple_floor"))
    )
    part.detail(stairs((160, -192, 0), (256, 192, LANDING), 180, STEPS))
    for y in (-160, 160):
        part.add(brazier(300), at=(344, y * 1.4, 0))
        part.add(torch(320), at=(0, y * 0.75, LANDING + 96))
        part.entity("item_rockets", (32, y - 16, LANDING), spawnflags=LARGE_BOX)
    part.entity("info_player_start", (128, 0, LANDING + 24), angle=0)
    part.light((232, 0, 72), 170, (1, 0.8, 0.6))
    up = gateway(
        "TERRACE", "THE QUICK WAY UP", "temple_frieze", "trigger_teleport", target="terrace"
    )
    part.add(up, at=(0, 0, LANDING))
    part.entity("info_teleport_destination", (96, 480, TERRACE), angle=-20, targetname="terrace")
    front = [(0, COURT), (0, -COURT)]
    part.detail(moulding(front, band(4, 240, 272), FRIEZE, closed=False))
    part.detail(moulding(front, band(8, EAVES - 32, EAVES, splay=16), CORNICE, closed=False))
    for y in (-288, 288):
        part.detail(box((0, y - 64, 64), (4, y + 64, 192), Faces(STONE, x=fit("temple_panel"))))
    for y in (-192, 0, 192):
        part.add(banner(1.25), at=(0, y, EAVES - 48))
    return part


def ruin() -> Part:
    """Columns by the pool, one of them brought down by the first tremor; and creepers."""
    part = Part()
    for x, y in ((-280, 344), (280, 344)):
        part.detail(column((x, y), 0, 208, 18)).add(brazier(260), at=(x, y, 208))
    plinth, *_ = column((296, -16), 0, 208, 18)
    part.detail(plinth, lathe((296, -16), [(18, 16), (18, 56)], "temple_column"))
    high, low = Vec3(268, -60, 34), Vec3(150, -170, -44)
    part.detail(beam(high, low, 36, trim("temple_step", along=high - low), sides=8))
    for seed, (x, y, size) in enumerate(((318, -78, 20), (290, 50, 14), (338, -110, 11))):
        part.detail(boulder((x, y, 0), size, size, STONE, seed))
    for x, y in ((-COURT + 26, -100), (-COURT + 26, 290), (COURT - 27, 90)):
        part.decor(box((x, y - 64, TERRACE - 128), (x + 1, y + 64, TERRACE), CREEPERS))
    return part
