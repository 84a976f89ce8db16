"""Under the north-west: the flooded crypt, the sump that leads from it, and the baptistery."""

from maps.episode.belfry.cloister import NORTH_WEST, SOUTH_EAST, TERRACE, WALL, on_side
from maps.episode.devices import DOOR_HEIGHT, arrival, cupboard, lift, portcullis
from maps.episode.lighting import AMBER, COLD, cresset
from maps.episode.population import (
    ALWAYS,
    DEAF,
    GRENADE_LAUNCHER,
    GULPER,
    HARD_ONLY,
    HARROW,
    HEALTH,
    HUSK,
    LANTERN,
    NAILS,
    NORMAL_UP,
    QUAD,
    QUARRIER,
    ROCKETS,
    SHRIKE,
    SILVER_KEY,
    STOKER,
    SUPER_NAILGUN,
    monster,
    supply,
)
from maps.episode.secrets import shot_open
from maps.episode.site import Site
from maps.episode.structures import beacon, deck
from maps.episode.styles import CRYPT, TEMPLE
from tools.kit.brushes.brush import Placement, carve
from tools.kit.brushes.fittings import LAGOON
from tools.kit.brushes.level import Part
from tools.kit.brushes.looks import Faces, Skin, fit, room, trim
from tools.kit.brushes.masonry import arch_outline, spandrels
from tools.kit.brushes.shapes import box, extrude, lathe, ngon, prism, rectangle, stairs, sweep

LEVEL = -128  # of the thresholds; the water stands a little below it
FLOOR, ROOF, SUMP = -144, 112, -352
CRYPT_PLAN = rectangle((-1760, 864), (-864, 1760), chamfer=128)
WELL, FONT = (-1312, 1312), (0, 1600)


def crypt(site: Site) -> None:
    gate = on_side(NORTH_WEST, WALL)
    site.passage([gate, (-640, 640, 0), (-864, 864, LEVEL), (-928, 928, LEVEL)], CRYPT)
    portcullis(site, gate, SOUTH_EAST, "crypt", "This is opened from the chapel's altar")
    site.hall(CRYPT_PLAN, [FLOOR], ROOF, CRYPT)
    site.solid(prism(CRYPT_PLAN, FLOOR, LEVEL - 8, "*water"))
    for yaw in range(0, 360, 90):
        site.add(quarter(), at=(*WELL, FLOOR), yaw=yaw)
    site.detail(deck(ngon((-990, 990), 88), LEVEL, CRYPT, LEVEL - FLOOR))
    site.light((-1000, 1000, 0), 260, AMBER).entity("ambient_drip", (*WELL, 0))
    site.detail(box((-1764, 1256, FLOOR), (-1756, 1368, FLOOR + 12), CRYPT.steps))  # a sill
    mark = Placement((WELL[0], 1757, 8), -90)
    shot_open(site, (-1760, WELL[1], FLOOR), 0, CRYPT, QUAD, mark)

    supply(site, GRENADE_LAUNCHER, (-960, 960, LEVEL))
    supply(site, ROCKETS, (-1030, 970, LEVEL), (-970, 1030, LEVEL), (-1660, 1600, FLOOR))
    supply(site, HEALTH, (-1640, 1000, FLOOR), (-1000, 1640, FLOOR))
    for x, y, flags in (
        (-1312, 1600, ALWAYS),
        (-1600, 1312, ALWAYS),
        (-1400, 1010, ALWAYS),
        (-1010, 1400, NORMAL_UP),
        (-1410, 1620, NORMAL_UP),
        (-1600, 1420, HARD_ONLY),
        (-1600, 1210, HARD_ONLY),
    ):
        monster(site, HUSK, (x, y, FLOOR), -45, flags)


def quarter() -> Part:
    """A pier, the arch from it to the next, and a tomb."""
    height = ROOF - FLOOR
    part = Part().detail(box((168, 168, 0), (216, 216, height), CRYPT.post))
    vault = arch_outline(336, height - 184, steps=4)
    part.detail(spandrels(vault[1:-1], 176, 208, height, CRYPT.wall))
    tomb = Faces(trim("temple_frieze"), fit("temple_niche"))
    part.detail(box((370, 120, 0), (426, 240, 36), tomb))
    part.light((320, 320, 110), 150, LAGOON, wait=0.5)
    return part.add(cresset(), at=(168, 168, 100), yaw=225)


def sump(site: Site) -> None:
    """Down the well, and a held breath along to the font."""
    path = [(*WELL, SUMP), (-640, WELL[1], SUMP), (-352, FONT[1], SUMP), (*FONT, SUMP)]
    bore = [(64, 0), (64, 96), (32, 128), (-32, 128), (-64, 96), (-64, 0)]
    look = room(Skin("temple_mossy", 2), Skin("temple_mosaic", 2), Skin("temple_mossy", 2))
    site.air(sweep(bore, path, look)).solid(sweep(bore, path, "*water"))
    for centre, rim in ((WELL, FLOOR), (FONT, LEVEL)):
        well = ngon(centre, 104)
        site.air(prism(well, SUMP, rim, look)).solid(prism(well, SUMP, LEVEL - 8, "*water"))
        site.light((*centre, SUMP + 130), 330, LAGOON).entity("air_bubbles", (*centre, SUMP + 16))
    for x, y in ((-1000, WELL[1]), (-640, WELL[1]), (-352, FONT[1])):
        site.light((x, y, SUMP + 64), 230, LAGOON, wait=0.7)
    monster(site, GULPER, (-760, WELL[1], SUMP + 32), 180)
    monster(site, GULPER, (-300, FONT[1], SUMP + 32), 180, NORMAL_UP)


def baptistery(site: Site) -> None:
    """The silver key lies under its dome. Taking it calls down the lift to the north terrace."""
    x, y = FONT
    site.hall(ngon(FONT, 384), [LEVEL, 128], 400, TEMPLE._replace(floor=Skin("temple_mosaic", 2)))
    site.air(lathe(FONT, [(300, 400), (220, 520), (96, 580)], Skin("temple_coffer", 2)))
    site.light((x, y, 0), 200, LAGOON, wait=0.6).light((x, y, 440), 300, AMBER, wait=0.7)
    site.detail(stairs((x - 48, y + 40, LEVEL - 64), (x + 48, y + 104, LEVEL), 90, TEMPLE.steps))
    site.detail(deck(ngon((x, y + 296), 64), LEVEL + 16, TEMPLE))
    site.light((x, y + 280, LEVEL + 110), 240, COLD)
    for side in (-1, 1):
        site.add(beacon(TEMPLE), at=(x + 116 * side, y + 320, LEVEL))
    lift(site, (x, y - 448, LEVEL), TERRACE - LEVEL, TEMPLE, targetname="silver_taken")
    site.add(shaft_front(TERRACE - LEVEL + DOOR_HEIGHT), (x, y - 384, LEVEL), 90)
    site.doorway((x, y - 384, LEVEL), 90, TEMPLE)
    site.passage([(x, y - 512, TERRACE), (x, WALL, TERRACE)], TEMPLE)

    supply(site, SILVER_KEY, (x, y + 296, LEVEL + 16), target="silver_taken")
    supply(site, SUPER_NAILGUN, (x, y + 170, LEVEL))
    supply(site, NAILS, (x - 150, y + 200, LEVEL), (x + 150, y + 200, LEVEL))
    supply(site, HEALTH, (x - 230, y + 170, LEVEL), (x + 230, y + 170, LEVEL))
    cupboard(site, (x + 384, y, LEVEL), 180, TEMPLE, "silver_taken", HARROW)
    cupboard(site, (x - 384, y, LEVEL), 0, TEMPLE, "silver_taken", SHRIKE, NORMAL_UP)
    arrival(site, "silver_taken", LANTERN, (x, y - 160, 200), 90, NORMAL_UP)
    monster(site, QUARRIER, on_side(NORTH_WEST, 740, 100, TERRACE), 45, DEAF | HARD_ONLY)
    monster(site, STOKER, (0, 300, TERRACE), 90, DEAF)


def shaft_front(height: float) -> Part:
    """A wall with a doorway, without which the lift's shaft would be open to the hall."""
    wall = box((-1, -64, 0), (0, 64, height), TEMPLE.wall)
    return Part().detail(carve(wall, extrude(TEMPLE.doorway, -1, 0, TEMPLE.wall)))
