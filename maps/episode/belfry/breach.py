"""West of the court, behind the gate that the bell opens: a hall that the deep has broken into."""

from maps.episode.belfry.cloister import WALL
from maps.episode.devices import arrival, portcullis, tripwire, way_out
from maps.episode.lighting import LAVA_LIGHT
from maps.episode.population import (
    HARD_ONLY,
    HARROW,
    HEALTH,
    NAILS,
    NORMAL_UP,
    NOT_HARD,
    QUARRIER,
    SHRIKE,
    STOKER,
    YELLOW_ARMOUR,
    monster,
    supply,
)
from maps.episode.site import Site
from maps.episode.structures import beacon, pillar, pool, rubble
from maps.episode.styles import BASALT, DEEP, TEMPLE
from tools.kit.brushes.looks import room
from tools.kit.brushes.shapes import prism

WEST, EAST, HALF = -2240, -1216, 320


def breach(site: Site) -> None:
    site.nave((EAST, 0, 0), (WEST, 0, 0), 2 * HALF, 256, TEMPLE)
    site.passage([(-WALL, 0, 0), (EAST, 0, 0)], TEMPLE)
    portcullis(site, (-WALL, 0, 0), 0, "bell", "This gate answers to the bell")
    site.cliffs([(WEST, HALF), (WEST, -HALF)], [(80, 0), (56, 240), (130, 660)], BASALT, cell=160)
    older = DEEP._replace(plain=BASALT, floor=BASALT)
    way_out(site, (WEST + 112, 0, 0), 0, older, "fs_e1m3")
    site.doorway((WEST, 0, 0), 0, older, porch=96)
    portcullis(site, (WEST + 112, 0, 0), 0, "way_out", "The Harrows keep this door")
    site.entity("trigger_counter", (-1700, 0, 64), targetname="keepers", target="way_out")
    for side in (-1, 1):
        crack = [(-2130, 130), (-1900, 150), (-1700, 230), (-1930, 262), (-2130, 250)]
        lava = [(x, y * side) for x, y in crack]
        site.add(pool(lava, -16, 0, "*lava", room("deep_embers", "deep_embers", "deep_embers")))
        site.solid(prism(lava, -12, -2, "*lava"))
        site.light((-2080, 150 * side, 260), 260, LAVA_LIGHT, wait=0.7)
        site.light((-1980, 200 * side, 56), 320, LAVA_LIGHT, wait=0.7)
        site.detail(pillar((-1560, 170 * side, 0), 120, 28, TEMPLE))
        site.add(beacon(TEMPLE, 24), at=(-1560, 170 * side, 120))
    site.detail(rubble(BASALT, (-1690, 270, 0, 44), (-1680, -280, 0, 36)))

    monster(site, STOKER, (-1900, 0, 0), 0)
    monster(site, SHRIKE, (-1720, 90, 0), 0, NORMAL_UP)
    monster(site, QUARRIER, (-1730, -90, 0), 0, HARD_ONLY)
    tripwire(site, (-1900, 0, 0), 320, "breach")
    arrival(site, "breach", HARROW, (-2040, 0, 0), 0, target="keepers")
    site.entity("trigger_relay", (-1700, 0, 96), targetname="breach", target="second", delay=5)
    arrival(site, "second", HARROW, (-2040, 0, 0), 0, target="keepers")
    supply(site, YELLOW_ARMOUR, (-1120, 0, 0))
    supply(site, NAILS, (-1290, 150, 0), (-1290, -150, 0))
    supply(site, HEALTH, (-1290, 240, 0), (-1290, -240, 0))
    supply(site, HEALTH, (-1400, 250, 0), flags=NOT_HARD)
