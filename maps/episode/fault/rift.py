"""The landmark: ribs that arch over a river of lava, an island under them, and the bridges."""

import itertools
import math

from engine.values.vec import Vec3
from maps.episode.devices import arrival, tripwire
from maps.episode.lighting import COLD, IVORY, LAVA_LIGHT
from maps.episode.population import (
    AUGUR,
    DEAF,
    HARD_ONLY,
    HEALTH,
    LANTERN,
    NAILS,
    NORMAL_UP,
    QUARRIER,
    SHELLS,
    SHRIKE,
    STOKER,
    monster,
    supply,
)
from maps.episode.site import Site
from maps.episode.structures import apart, beacon, stone_bridge
from maps.episode.styles import BASALT, DEEP
from tools.kit.brushes.land import boulder
from tools.kit.brushes.level import Part
from tools.kit.brushes.looks import Faces, Skin, trim
from tools.kit.brushes.masonry import band, moulding
from tools.kit.brushes.shapes import beam, hull, lathe, ngon, prism

WEST, EAST, SIDE = -1280, 1088, 512
LAVA, BED, BRINK = -160, -224, 640
LOOKOUT, HIGH = 128, 320  # the heights of the start, and of the hanging bridge
ISLAND = 224
PLAN = [(WEST, -256), (-992, -SIDE), (832, -SIDE), (EAST, -320)]
PLAN += [(x, -y) for x, y in PLAN[::-1]]
HANGING_BRIDGE = [(-640, SIDE), (-640, 400), (-240, 0), (240, 0), (640, -400), (640, -SIDE)]
RIBS = range(-840, 900, 336)
BONE = Skin("temple_smooth", 3)
FRONT = DEEP._replace(wall=Skin("deep_block", 2))


def rift(site: Site) -> None:
    site.air(prism(PLAN, BED, BRINK, FRONT.air)).solid(prism(PLAN, BED, LAVA, Skin("*lava", 3)))
    site.sky(
        (WEST - 128, -768, BRINK), (EAST + 128, 768, 1408), "sky_ember", Skin("land_basalt", 8)
    )
    profile = [(84, BED), (44, 40), (56, 340), (24, BRINK + 40)]
    site.cliffs(PLAN[:4], profile, Skin("land_basalt", 4), cell=280)
    site.cliffs(PLAN[4:], profile, Skin("land_basalt", 4), cell=280)
    for ends, floors in (((PLAN[3], PLAN[4]), [0, HIGH]), ((PLAN[7], PLAN[0]), [LOOKOUT])):
        site.walls(ends, floors, BRINK, FRONT)
    for x, y in itertools.product(range(WEST + 200, EAST, 340), (-290, 290)):
        site.light((x, y, LAVA + 56), 380, LAVA_LIGHT, wait=0.7)
    for seed, (x, y, size) in enumerate(((-760, -220, 90), (-480, 260, 60), (560, 250, 80))):
        site.detail(boulder((x, y, BED), size, size * 3.2, BASALT, seed))
    for x, y in ((-600, -120), (420, 280), (760, -240)):
        site.entity("misc_fireball", (x, y, LAVA - 8), speed=450)
    site.entity("ambient_drone", (0, 0, 64))


def ribs(site: Site) -> None:
    apex = 1000
    for x in RIBS:
        for side in (-1, 1):
            site.add(apart(rib(apex)), at=(x, 0, 0), mirror=side < 0)
        site.detail(lathe((x, 0), [(40, apex - 110), (84, apex - 30), (60, apex + 40)], BONE, 6))
        root = [(x + d, y, apex + 40) for d in (-40, 40) for y in (-20, 20)]
        site.detail(hull([*root, (x - 90, 0, apex + 220)], BONE))  # a spur on the vertebra
        site.light((x + 150, 0, 620), 230, IVORY, wait=0.42)
    site.detail(beam((RIBS[0] - 260, 0, apex - 60), (RIBS[0], 0, apex), 44, BONE, sides=6))
    site.detail(beam((RIBS[0], 0, apex), (EAST + 100, 0, apex), 60, BONE, sides=6))


def rib(apex: float) -> Part:
    """From the spine down to a point in the lava, thinning as it goes."""
    rings = []
    for step in range(7):
        angle, thick = math.radians(step * 22), 52 - 7 * step
        y, z = 420 * math.sin(angle), apex - 690 + 690 * math.cos(angle)
        out = Vec3(0, math.sin(angle), math.cos(angle)) * thick
        ways = out, Vec3(thick, 0, 0), -out, Vec3(-thick, 0, 0)
        rings.append([Vec3(*map(round, way + Vec3(0, y, z))) for way in ways])
    return Part().detail(hull([*a, *b], BONE) for a, b in itertools.pairwise(rings))


def island(site: Site) -> None:
    """Three bridges meet on it: from the forge, to the ossuary, and to the gold door."""
    site.detail(lathe((0, 0), [(150, BED), (110, -110), (ISLAND, -32)], FRONT.wall))
    paving = Faces(trim("deep_runes"), Skin("deep_floor", 1.5), "deep_smooth")
    site.detail(prism(ngon((0, 0), ISLAND), -32, 0, paving))
    for x, y in ((0, -SIDE), (0, SIDE), (EAST, 0)):
        near = Vec3(x, y, 0).normalized() * ISLAND
        site.detail(stone_bridge([near, (x, y, 0)], DEEP))
    for x in (500, 800):
        site.detail(lathe((x, 0), [(56, BED), (28, -120), (96, -40), (96, -8)], FRONT.wall, 4))
        for y in (-78, 78):
            site.add(beacon(DEEP, 56, 220), at=(x, y, -8))
    rim = ngon((0, 0), ISLAND)
    for stretch in (rim[:2], rim[2:6], rim[6:]):
        site.detail(moulding(stretch, band(16, 0, 24), DEEP.edged("deep_trim"), closed=False))
    for x, y in itertools.product((-150, 150), repeat=2):
        site.add(beacon(DEEP, 72, 280), at=(x, y, 0))

    monster(site, STOKER, (0, 60, 0), -90, DEAF)
    monster(site, LANTERN, (480, 200, 120), -150, DEAF)
    monster(site, LANTERN, (-420, -200, 140), -40, DEAF | NORMAL_UP)
    supply(site, HEALTH, (-170, 40, 0), (-170, -40, 0))
    supply(site, NAILS, (-110, 0, 0))
    arrival(site, "gold_taken", STOKER, (700, 0, 0), 180)
    arrival(site, "gold_taken", AUGUR, (980, 0, 0), 180, HARD_ONLY)
    arrival(site, "gold_taken", LANTERN, (380, 220, 160), -140, NORMAL_UP)


def hanging_bridge(site: Site) -> None:
    """Back over the island, on chains from the spine."""
    site.detail(stone_bridge([(x, y, HIGH) for x, y in HANGING_BRIDGE], DEEP))
    for x, y in itertools.product(RIBS[2:4], (-66, 66)):
        site.decor(beam((x, y, HIGH + 24), (x, y / 4, 940), 6, "deep_iron"))
    for x, y in HANGING_BRIDGE[1:-1]:
        site.light((x, y, HIGH + 110), 170, COLD, wait=0.7)
    monster(site, QUARRIER, (420, -180, HIGH), 135, DEAF)
    arrival(site, "aloft", LANTERN, (-100, -240, HIGH + 140), 130)
    arrival(site, "aloft", LANTERN, (60, 240, HIGH + 140), 170, NORMAL_UP)
    tripwire(site, (-600, 360, HIGH), 64, "aloft")
    monster(site, STOKER, (640, -620, HIGH), 90, DEAF | NORMAL_UP)
    monster(site, SHRIKE, (-120, 0, HIGH), 180, DEAF)
    supply(site, HEALTH, (0, 0, HIGH))
    supply(site, SHELLS, (100, 0, HIGH))
