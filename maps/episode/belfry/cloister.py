"""The eight-sided court: its lake, its arcade and the terrace on that, whole or fallen."""

from engine.values.vec import Vec3
from maps.episode.population import (
    ALWAYS,
    DEAF,
    GULPER,
    HARD_ONLY,
    HEALTH,
    NAILS,
    NORMAL_UP,
    QUARRIER,
    SHELLS,
    SHRIKE,
    YELLOW_ARMOUR,
    monster,
    supply,
)
from maps.episode.secrets import overgrown
from maps.episode.site import Site
from maps.episode.structures import pool, rubble
from maps.episode.styles import CRYPT, TEMPLE
from tools.kit.brushes.brush import Placement
from tools.kit.brushes.fittings import CREEPERS, LAGOON, lantern
from tools.kit.brushes.level import Part
from tools.kit.brushes.looks import Faces, Skin, room, trim
from tools.kit.brushes.masonry import arch_outline, spandrels
from tools.kit.brushes.shapes import beam, box, hull, lathe, ngon, prism, rectangle, stairs

WALL, QUAY = 832, 640  # from the tower to the outer wall, and to the water's edge
TERRACE, EAVES, BED = 256, 480, -224
SPRING = 136  # of the arcade's arches
HALF_SIDE = 265  # of the lake
# Each side of the court, by the yaw at which it lies from the tower.
EAST, NORTH_EAST, NORTH, NORTH_WEST, WEST, SOUTH_WEST, SOUTH, SOUTH_EAST = range(0, 360, 45)
STANDING = (SOUTH, SOUTH_EAST, EAST, NORTH, NORTH_WEST)
COURT = TEMPLE._replace(floor=Skin("temple_paving", 1.5))
STONE = Skin("temple_block", 1.5)


def on_side(side: float, out: float, along: float = 0, z: float = 0) -> Vec3:
    """A point `out` from the tower towards a side, and `along` it anticlockwise."""
    return Vec3(*map(round, Placement(yaw=side).point((out, along, z))))


def mountains(site: Site) -> None:
    corners = rectangle((-1152, -1152), (1152, 1152))
    site.sky((*corners[0], EAVES), (*corners[2], 1536), "sky_night", Skin("land_basalt", 8))
    for side, top in enumerate((620, 720, 980, 860)):
        profile = [(200, EAVES), (150, (EAVES + top) / 2), (70, top)]
        site.cliffs([corners[side - 4], corners[side - 3]], profile, Skin("land_basalt", 5), 400)


def cloister(site: Site) -> None:
    outline = ngon((0, 0), WALL)
    site.air(prism(outline, 0, EAVES, COURT.air))
    site.walls([*outline, outline[0]], [0, TERRACE], EAVES, COURT)
    for x, y in ngon((0, 0), WALL + 8):
        site.detail(lathe((x, y), [(36, EAVES - 48), (36, EAVES + 48)], STONE, 4))
        site.detail(lathe((x, y), [(46, EAVES + 48), (0, EAVES + 176)], "temple_roof", 4))
    for side in range(0, 360, 45):
        site.add(arcade(side) if side in STANDING else ruin(), yaw=side)
    lake(site)
    garrison(site)


def arcade(side: float) -> Part:
    """Three arches at the water's edge, under a terrace with a parapet."""
    reach = WALL * HALF_SIDE / QUAY
    walk = [(QUAY, -HALF_SIDE), (WALL, -round(reach)), (WALL, round(reach)), (QUAY, HALF_SIDE)]
    slab = Faces(trim("temple_frieze"), Skin("temple_floor", 1.5), Skin("temple_coffer", 1.5))
    part = Part().detail(prism(walk, TERRACE - 32, TERRACE, slab))
    opening = arch_outline(144, SPRING)
    for y in (-176, 0, 176):
        place = Placement((QUAY, y, 0))
        part.detail(place(spandrels(opening, 4, 28, TERRACE - 32, STONE)))
    for y in (-264, -88, 88, 264):
        part.detail(box((QUAY, y - 16, 0), (QUAY + 32, y + 16, TERRACE - 32), TEMPLE.post))
    part.add(lantern(12, 260), at=(QUAY + 96, 0, TERRACE - 32))
    gap = 76 if side == NORTH else 0  # for the bridge
    for y in (-1, 1):
        ends = (QUAY, gap * y, TERRACE), (QUAY + 16, HALF_SIDE * y, TERRACE + 24)
        part.detail(box(*ends, COURT.edged("temple_cornice")))
    y = 60 if side % 90 else -210
    return part.decor(box((QUAY - 2, y, TERRACE - 128), (QUAY - 1, y + 128, TERRACE), CREEPERS))


def ruin() -> Part:
    """A side whose arcade the tremors have thrown into the lake."""
    part = Part()
    for y, height in ((-88, 56), (88, 120)):
        corners = [(x, y + d, 0) for x in (QUAY, QUAY + 32) for d in (-16, 16)]
        broken = [(x, y, height + (x - QUAY) + (y % 3) * 4) for x, y, _ in corners]
        part.detail(hull([*corners, *broken], "temple_column"))
    high, low = Vec3(QUAY + 10, -200, 14), Vec3(QUAY - 190, -130, -70)
    part.detail(beam(high, low, 32, trim("temple_step", along=high - low)))
    return part.detail(rubble(STONE, (QUAY + 14, 200, 0, 26), (QUAY - 70, 170, BED, 90)))


def lake(site: Site) -> None:
    bed = room(Skin("temple_mossy", 2), Skin("temple_mosaic", 3), STONE)
    site.add(pool(ngon((0, 0), QUAY), BED, 0, "*water", bed))
    site.detail(stairs((-QUAY, -72, -96), (-QUAY + 144, 72, 0), 180, COURT.steps))
    for side in range(0, 360, 45):
        site.light(on_side(side + 22, 400, z=-110), 220, LAGOON, wait=0.6)
        site.light(on_side(side, 500, z=72), 150, LAGOON, wait=0.45)
    site.entity("ambient_swamp1", (-400, -400, 32)).entity("ambient_swamp2", (400, 400, 32))
    for side, flags in ((EAST, ALWAYS), (SOUTH_WEST, NORMAL_UP), (NORTH_WEST, HARD_ONLY)):
        monster(site, GULPER, on_side(side, 400, z=-150), side + 90, flags)


def garrison(site: Site) -> None:
    monster(site, SHRIKE, on_side(SOUTH_EAST, 740, -60, TERRACE), 200, DEAF)
    monster(site, SHRIKE, on_side(EAST, 740, -150, TERRACE), -100, NORMAL_UP)
    monster(site, QUARRIER, on_side(EAST, 740, 140, TERRACE), -90, HARD_ONLY)
    supply(site, SHELLS, on_side(EAST, 760, 60, TERRACE), on_side(SOUTH, 780, -200, TERRACE))
    supply(site, HEALTH, on_side(EAST, 700, 60, TERRACE))

    monster(site, SHRIKE, on_side(NORTH, 740, -100), -20, DEAF)
    monster(site, SHRIKE, on_side(NORTH, 740, 120), 0, DEAF | NORMAL_UP)
    monster(site, QUARRIER, on_side(NORTH_WEST, 740, 180), 45, DEAF)
    supply(site, HEALTH, on_side(NORTH_EAST, 780, 180), on_side(NORTH, 780, 0))
    supply(site, NAILS, on_side(NORTH, 780, 190))
    overgrown(site, on_side(SOUTH_WEST, WALL), NORTH_EAST, CRYPT, YELLOW_ARMOUR)

    supply(site, HEALTH, on_side(NORTH_WEST, 760, -100, TERRACE), on_side(WEST, 780, 190))
    supply(site, SHELLS, on_side(NORTH_WEST, 760, -40, TERRACE), on_side(WEST, 780, -190))
