"""At the far end of the hanging bridge: the gold runekey, the Tor, and stairs back to the forge."""

from maps.episode.devices import arrival, portcullis
from maps.episode.fault.forge import BACK_DOOR
from maps.episode.fault.rift import HIGH, SIDE
from maps.episode.lighting import GOLDEN
from maps.episode.population import (
    AUGUR,
    CELLS,
    DEAF,
    GOLD_KEY,
    HARD_ONLY,
    HEALTH,
    LIGHTNING_GUN,
    NAILS,
    NORMAL_UP,
    NOT_HARD,
    SHRIKE,
    STOKER,
    TOR,
    monster,
    supply,
)
from maps.episode.site import Site
from maps.episode.structures import beacon, pillar
from maps.episode.styles import DEEP
from tools.kit.brushes.brush import Placement
from tools.kit.brushes.looks import Skin, room
from tools.kit.brushes.shapes import ngon, prism

X, Y, RADIUS, TOP = 640, -1664, 448, HIGH + 400
SHRINE = DEEP._replace(floor=Skin("deep_floor", 1.5))


def shrine(site: Site) -> None:
    site.hall(ngon((X, Y), RADIUS), [HIGH], TOP, SHRINE)
    site.air(prism(ngon((X, Y), 160), TOP, TOP + 96, room(DEEP.wall, DEEP.floor, "sky_ember")))
    site.passage([(X, -SIDE, HIGH), (X, Y + RADIUS, HIGH)], DEEP, porches=(48, 0))
    for x, y in ngon((X, Y), 190, 4):
        site.detail(pillar((x, y, HIGH), TOP - HIGH, 40, DEEP))
    site.detail(prism(ngon((X, Y), 96), HIGH, HIGH + 16, DEEP.edged("deep_runes")))
    site.light((X, Y, HIGH + 170), 380, GOLDEN, wait=0.7)
    for side in range(45, 360, 90):
        site.add(beacon(DEEP), Placement((X, Y, HIGH), side).point((400, 0, 0)))
    down = [(X - RADIUS, Y, HIGH), (96, Y, HIGH), (-480, Y, 32), (-528, Y, 32)]
    bend = [(BACK_DOOR[0], Y + 96, 32), (BACK_DOOR[0], -1400, 32), (BACK_DOOR[0], -1336, 0)]
    site.passage([*down, *bend, BACK_DOOR], DEEP)
    for at, yaw in ((down[0], 0), (BACK_DOOR, 90)):
        portcullis(site, at, yaw, "gold_taken", "This opens when the runekey is lifted")

    monster(site, AUGUR, (X, Y - 330, HIGH), 90, DEAF)
    monster(site, SHRIKE, (X + 300, Y, HIGH), 120, NORMAL_UP)
    monster(site, STOKER, (X - 300, Y - 60, HIGH), 60, HARD_ONLY)
    arrival(site, "gold_taken", TOR, (X, Y - 340, HIGH), 90)
    monster(site, SHRIKE, (BACK_DOOR[0], -1260, 0), -90, DEAF | NORMAL_UP)
    supply(site, GOLD_KEY, (X, Y, HIGH + 16), target="gold_taken")
    supply(site, LIGHTNING_GUN, (X, Y + 220, HIGH))
    supply(site, CELLS, (X - 70, Y + 300, HIGH), (X + 70, Y + 300, HIGH))
    supply(site, CELLS, (X, Y + 380, HIGH), flags=NOT_HARD)
    supply(site, HEALTH, (X + 380, Y + 60, HIGH), (X + 380, Y - 60, HIGH), (140, Y, HIGH))
    supply(site, HEALTH, (X, -1000, HIGH), (BACK_DOOR[0], -1480, 32))
    supply(site, NAILS, (X, -1100, HIGH))
