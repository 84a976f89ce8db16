"""North of the yard, behind the gold door: the last fight, and the way down."""

from maps.episode.devices import arrival, locked_door, portcullis, tripwire, way_out
from maps.episode.lighting import SICKLY
from maps.episode.pithead.yard import HALF
from maps.episode.population import (
    BELLMAN,
    HARD_ONLY,
    HEALTH,
    NAILS,
    NORMAL_UP,
    NOT_HARD,
    PITMAN,
    QUARRIER,
    SHELLS,
    monster,
    supply,
)
from maps.episode.site import Site
from maps.episode.structures import deck, lining, pillar, pool
from maps.episode.styles import TEMPLE, WORKS
from tools.kit.brushes.fittings import ceiling_lamp
from tools.kit.brushes.shapes import ngon, prism, rectangle, stairs

CENTRE, RADIUS, TOP = 1344, 448, 400
NORTH, DAIS = CENTRE + RADIUS, 48


def cage_house(site: Site) -> None:
    site.hall(ngon((0, CENTRE), RADIUS), [0, 208], TOP, WORKS)
    site.passage([(0, HALF, 0), (0, CENTRE - RADIUS, 0)], WORKS)
    locked_door(site, (0, HALF, 0), -90, WORKS, "gold")
    sump = ngon((0, CENTRE), 128)
    site.add(pool(sump, -96, -24, "*slime", lining(WORKS))).air(prism(sump, -24, 0, WORKS.air))
    site.detail(prism(sump, -4, 0, "{works_grate")).light((0, CENTRE, -20), 420, SICKLY, wait=0.7)
    for x in (-208, 208):
        for y in (CENTRE - 176, CENTRE + 176):
            site.detail(pillar((x, y, 0), TOP, 28, WORKS))
        site.add(ceiling_lamp("light_amber", 420), at=(x, CENTRE, TOP))

    # What the miners struck: the door of something far older.
    site.detail(deck(rectangle((-184, NORTH - 96), (184, NORTH)), DAIS, WORKS, DAIS))
    site.detail(stairs((-128, NORTH - 192, 0), (128, NORTH - 96, DAIS), 90, WORKS.steps))
    relic = WORKS._replace(doorway=TEMPLE.doorway, frame="temple_frieze")
    way_out(site, (0, NORTH, DAIS), -90, relic, "fs_e1m2")
    portcullis(site, (0, NORTH, DAIS), -90, "way_out", "The Quarriers keep this door")
    site.entity("trigger_counter", (0, CENTRE, 64), targetname="keepers", target="way_out")

    monster(site, QUARRIER, (0, NORTH - 56, DAIS), -90, target="keepers")
    tripwire(site, (0, CENTRE + 40, 0), 300, "cage")
    arrival(site, "cage", QUARRIER, (-340, CENTRE + 60, 0), -40, target="keepers")
    arrival(site, "cage", PITMAN, (340, CENTRE + 60, 0), -140, NORMAL_UP)
    arrival(site, "cage", BELLMAN, (110, CENTRE + 200, 0), -100, HARD_ONLY)
    supply(site, NAILS, (-110, CENTRE - 370, 0))
    supply(site, SHELLS, (110, CENTRE - 370, 0))
    supply(site, HEALTH, (-380, CENTRE - 90, 0), (380, CENTRE - 90, 0))
    supply(site, HEALTH, (0, CENTRE - 340, 0), flags=NOT_HARD)
