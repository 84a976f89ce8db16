"""East of the yard, behind the silver door: the winding drum, and stairs up to the gantry."""

from maps.episode.devices import cupboard, door, locked_door
from maps.episode.lighting import AMBER, SICKLY
from maps.episode.pithead.headframe import STEEL, Y_AXIS, girder
from maps.episode.pithead.yard import GANTRY, HALF
from maps.episode.population import (
    BELLMAN,
    DEAF,
    GNASHER,
    HARD_ONLY,
    HEALTH,
    NAILGUN,
    NAILS,
    NORMAL_UP,
    PITMAN,
    SHELLS,
    monster,
    supply,
)
from maps.episode.site import Site
from maps.episode.structures import deck, railing
from maps.episode.styles import WORKS
from tools.kit.brushes.brush import Placement
from tools.kit.brushes.fittings import ceiling_lamp
from tools.kit.brushes.level import Part
from tools.kit.brushes.looks import Faces, Skin, fit
from tools.kit.brushes.shapes import beam, box, extrude, rectangle, stairs

WEST, EAST, SIDE, TOP = 768, 1664, 448, 400
HOUSE = WORKS._replace(
    wall=Skin("works_rusty", 1.5), post=Skin("works_concrete", 1.5), glow=(1.0, 0.9, 0.75)
)


def winding_house(site: Site) -> None:
    site.hall(rectangle((WEST, -SIDE), (EAST, SIDE), chamfer=64), [0, GANTRY], TOP, HOUSE)
    for z in (0, GANTRY):
        site.passage([(HALF, 0, z), (WEST, 0, z)], WORKS)
    locked_door(site, (HALF, 0, 0), 180, WORKS, "silver")
    door(site, (HALF, 0, GANTRY), 180, WORKS)
    gallery(site)
    site.add(drum(), at=(1200, 0, 0))
    for y in (-250, 250):
        site.light((1200, y, 130), 170, AMBER, wait=0.6)
    for x in (1000, 1400):
        site.add(ceiling_lamp(brightness=420), at=(x, 0, TOP))
    dials = Faces("works_plain", x=fit("works_console", 3))
    site.detail(box((EAST - 32, -96, 24), (EAST, 96, 88), dials))
    site.detail(box((EAST - 32, -96, 0), (EAST, 96, 24), "works_plain"))
    site.light((EAST - 80, 0, 80), 220, SICKLY).entity("ambient_comp_hum", (EAST - 64, 0, 64))

    monster(site, BELLMAN, (1060, -260, 0), 150)
    monster(site, PITMAN, (980, 220, 0), -140)
    monster(site, PITMAN, (1200, -390, GANTRY), 130)
    monster(site, BELLMAN, (1590, 100, GANTRY), 180, NORMAL_UP)
    monster(site, BELLMAN, (830, -200, GANTRY), -60, DEAF | HARD_ONLY)
    cupboard(site, (1400, -SIDE, 0), 90, HOUSE, "nailgun_taken", GNASHER)
    cupboard(site, (EAST, 256, 0), 180, HOUSE, "nailgun_taken", PITMAN)
    cupboard(site, (EAST, -256, 0), 180, HOUSE, "nailgun_taken", GNASHER, NORMAL_UP)
    supply(site, NAILGUN, (1540, 0, 0), target="nailgun_taken")
    supply(site, NAILS, (1540, 90, 0), (1590, -370, GANTRY))
    supply(site, HEALTH, (1540, -90, 0), (850, 280, 0), (900, -380, GANTRY))
    supply(site, SHELLS, (1590, 370, GANTRY))


def gallery(site: Site) -> None:
    """Up the north wall, and round the other three."""
    site.detail(stairs((1072, 320, 0), (1520, SIDE, GANTRY), 0, WORKS.steps))
    for corners in (
        ((1520, -SIDE), (EAST, SIDE)),
        ((WEST, -SIDE), (1520, -320)),
        ((WEST, -320), (896, 96)),
    ):
        site.detail(deck(rectangle(*corners), GANTRY, STEEL))
    edge = [(1524, 324), (1524, -324), (892, -324), (892, 92), (WEST + 12, 92)]
    site.add(railing((1072, 324, 16), *((x, y, GANTRY) for x, y in edge)))
    for x, y in edge[1:3]:
        site.detail(girder((x, y, 0), (x, y, GANTRY - 16), 20))


def drum() -> Part:
    """It turns inside a guard, so that nothing is caught in it."""
    axle, cable = 128, Skin("works_ribbed", along=(0, 1, 0))
    turning = [beam((0, -96, axle), (0, 96, axle), 144, cable, sides=12)]
    turning += [
        beam((0, y, axle), (0, y + 16, axle), 200, "works_panel", sides=12) for y in (-112, 96)
    ]
    turning.append(box((-8, -8, axle - 8), (8, 8, axle + 8), "origin"))
    part = Part().entity("func_rotating", turning, speed=40, spawnflags=Y_AXIS, _minlight=50)
    part.detail(box((-128, -168, 0), (128, 168, 16), STEEL.steps))
    part.solid(box((-128, -168, 16), (128, 168, 240), "clip"))
    bearing = [(-88, 16), (88, 16), (28, axle + 28), (-28, axle + 28)]
    for y in (-156, 120):
        part.detail(Placement(yaw=90)(extrude(bearing, y, y + 36, "works_concrete")))
    for y in (-50, 50):
        part.decor(beam((-20, y, axle + 72), (-300, y, TOP), 3, "works_plain"))
    return part.light((-190, 0, 110), 200, AMBER).light((190, 0, 110), 200, AMBER)
