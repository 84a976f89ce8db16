"""Under the yard: the cavern where the silver keycard lies, and the lift back to daylight."""

from maps.episode.devices import STAYS_OPEN, arrival, door, lift, tripwire
from maps.episode.lighting import AMBER, COLD, SICKLY, bulkhead
from maps.episode.pithead.headframe import STEEL
from maps.episode.pithead.pump_house import SLUICE, SUMP
from maps.episode.pithead.yard import track
from maps.episode.population import (
    BELLMAN,
    DEAF,
    EXPLOSIVES,
    GNASHER,
    GREEN_ARMOUR,
    HARD_ONLY,
    HEALTH,
    NORMAL_UP,
    PITMAN,
    QUAD,
    SHELLS,
    SILVER_KEY,
    monster,
    supply,
)
from maps.episode.secrets import loose_panel
from maps.episode.site import Site
from maps.episode.structures import crates, deck, lining, pool, rubble
from maps.episode.styles import MINE, WORKS
from tools.kit.brushes.fittings import POWERED_LIFT
from tools.kit.brushes.level import Part
from tools.kit.brushes.looks import Skin
from tools.kit.brushes.shapes import beam, box, lathe, ngon, prism, rectangle

FLOOR, ROOF = -352, -96
CAVERN = [(-704, -928), (-384, -1248), (320, -1248), (640, -928)]
CAVERN += [(640, -560), (384, -288), (-384, -288), (-704, -560)]
KEY = (-176, -496)


def adit(site: Site) -> None:
    """From the pump house's sluice, down to the cavern."""
    path = [SLUICE, (-1392, -608, SUMP), (-1248, -752, SUMP), (-1152, -752, SUMP)]
    site.passage([*path, (-832, -752, FLOOR), (-704, -752, FLOOR)], MINE, porches=(0, 64))
    monster(site, PITMAN, (-1240, -740, SUMP), 135, DEAF)
    monster(site, GNASHER, (-770, -752, FLOOR), 180, DEAF | HARD_ONLY)


def stope(site: Site) -> None:
    site.air(prism(CAVERN, FLOOR, ROOF, MINE.air))
    profile = [(56, FLOOR), (28, FLOOR + 130), (110, ROOF + 40)]
    site.cliffs([*CAVERN, CAVERN[0]], profile, MINE.wall, cell=190)
    for x, y in ((-340, -930), (130, -600), (250, -940)):
        waist = [(72, FLOOR), (36, FLOOR + 100), (44, ROOF - 80), (110, ROOF)]
        site.detail(lathe((x, y), waist, MINE.wall, sides=6))
    seep = [(-220, -1020), (-120, -1150), (90, -1150), (140, -1030), (30, -900), (-130, -900)]
    site.add(pool(seep, FLOOR - 28, FLOOR, "*slime", lining(MINE)))
    site.light((-40, -1030, FLOOR + 48), 280, SICKLY, wait=0.6)
    site.detail(track([(-640, -752, FLOOR), (560, -752, FLOOR)]))
    for x in (-440, -40, 400):
        site.add(timbering(), at=(x, -752, FLOOR))
    site.detail(rubble(MINE.wall, (-520, -560, FLOOR, 48), (430, -480, FLOOR, 60)))
    site.entity("ambient_drip", (0, -900, FLOOR + 100))
    skylight(site)

    monster(site, PITMAN, (-150, -680, FLOOR), 180)
    monster(site, PITMAN, (-280, -1080, FLOOR), 120, NORMAL_UP)
    monster(site, BELLMAN, (300, -700, FLOOR), 180)
    monster(site, GNASHER, (200, -430, FLOOR), 200, NORMAL_UP)
    arrival(site, "silver_taken", PITMAN, (-500, -830, FLOOR), 40)
    arrival(site, "silver_taken", GNASHER, (100, -820, FLOOR), 130)
    arrival(site, "silver_taken", BELLMAN, (490, -680, FLOOR), 160, NORMAL_UP)
    arrival(site, "silver_taken", BELLMAN, (-200, -840, FLOOR), 90, HARD_ONLY)
    supply(site, EXPLOSIVES, (350, -620, FLOOR))
    supply(site, HEALTH, (-300, -440, FLOOR), (-50, -440, FLOOR))
    supply(site, SHELLS, (-380, -660, FLOOR))


def skylight(site: Site) -> None:
    """A grating in the yard, through which light falls on the keycard."""
    x, y = KEY
    site.air(box((x - 64, y - 64, ROOF), (x + 64, y + 64, 0), WORKS.air))
    site.detail(box((x - 64, y - 64, -4), (x + 64, y + 64, 0), "{works_grate"))
    site.detail(deck(ngon(KEY, 72), FLOOR + 16, STEEL))
    site.light((x, y, -40), 640, COLD, mangle=(0, -90, 0), angle=60, _softangle=30)
    site.light((x, y, FLOOR + 120), 290, COLD, wait=0.6)
    supply(site, SILVER_KEY, (x, y, FLOOR + 16), target="silver_taken")


def timbering() -> Part:
    """Props and a cap across the track, with lamps."""
    height, wood = ROOF - FLOOR, Skin("temple_planks", 1.5)
    part = Part().detail(box((-12, -170, height - 24), (12, 170, height), wood))
    for side in (-1, 1):
        part.detail(beam((0, 128 * side, 0), (0, 112 * side, height - 24), 20, wood))
        part.detail(beam((0, 114 * side, height - 96), (0, 40 * side, height - 20), 12, wood))
        part.add(bulkhead(), at=(0, 110 * side, 120), yaw=-90 * side)
    return part.light((60, 0, 170), 130, AMBER, wait=0.25)


def lamp_room(site: Site) -> None:
    """At the top of the lift. Its door to the yard opens only from within."""
    drift = [(640, -752), (800, -752), (912, -864), (1216, -864)]
    site.passage([(x, y, FLOOR) for x, y in drift], MINE, porches=(64, 0))
    lift(site, (1280, -864, FLOOR), -FLOOR, WORKS, sounds=POWERED_LIFT)
    room = WORKS._replace(wall=Skin("works_rusty", 1.5), post=Skin("works_ribbed", 1.5))
    site.hall(rectangle((704, -1152), (1216, -640), chamfer=128), [0], 256, room)
    site.pierce(box((1180, -928, 0), (1220, -800, 176), "works_plain"))
    site.passage([(768, -704, 0), (592, -528, 0)], WORKS, porches=(0, 72))
    barred = "It is barred"
    door(site, (620, -556, 0), 135, WORKS, targetname="lamp_room", wait=STAYS_OPEN, message=barred)
    tripwire(site, (768, -704, 0), 48, "lamp_room")
    site.detail(crates((1090, -1050, 0, 45), (790, -1010, 0, 0), (850, -1080, 0, 20)))
    loose_panel(site, (960, -1152, 0), 90, room, QUAD)
    site.add(bulkhead("light_ice"), at=(960, -640, 150), yaw=-90)

    monster(site, PITMAN, (1100, -864, FLOOR), 180, DEAF | NORMAL_UP)
    monster(site, PITMAN, (800, -880, 0), 0, DEAF)
    monster(site, BELLMAN, (900, -720, 0), -20, DEAF | NORMAL_UP)
    supply(site, GREEN_ARMOUR, (960, -880, 0))
    supply(site, HEALTH, (1060, -710, 0))
    supply(site, SHELLS, (1000, -700, 0))
