"""West of the yard: a catwalk between two pumps, over a flooded floor and the way underground."""

from maps.episode.devices import STAYS_OPEN, arrival, cupboard, door, portcullis, switch
from maps.episode.pithead.headframe import STEEL
from maps.episode.pithead.yard import GANTRY, HALF
from maps.episode.population import (
    BELLMAN,
    DEAF,
    DOUBLE_SHOTGUN,
    GNASHER,
    HARD_ONLY,
    HEALTH,
    NORMAL_UP,
    PITMAN,
    SHELLS,
    YELLOW_ARMOUR,
    monster,
    supply,
)
from maps.episode.secrets import shot_open
from maps.episode.site import Site
from maps.episode.structures import deck, railing
from maps.episode.styles import WORKS
from tools.kit.brushes.brush import Placement
from tools.kit.brushes.fittings import LAGOON, ceiling_lamp
from tools.kit.brushes.level import Part
from tools.kit.brushes.looks import Faces, Skin, trim
from tools.kit.brushes.shapes import beam, box, lathe, prism, rectangle, stairs

WEST, EAST, SIDE = -1600, -768, 384
SUMP, TOP = -160, 400
PLAN = rectangle((WEST, -SIDE), (EAST, SIDE), chamfer=96)
SLUICE, STORE = (-1392, -SIDE, SUMP), (-1184, SIDE, SUMP)


def pump_house(site: Site) -> None:
    site.hall(PLAN, [SUMP, 16, GANTRY], TOP, WORKS._replace(wall=Skin("works_ribbed", 1.5)))
    site.solid(prism(PLAN, SUMP, SUMP + 10, "*water"))
    for z in (0, GANTRY):
        site.passage([(-HALF, 0, z), (EAST, 0, z)], WORKS)
    door(site, (-HALF, 0, 0), 0, WORKS)
    door(site, (-HALF, 0, GANTRY), 0, WORKS, targetname="gold_taken", wait=STAYS_OPEN)
    for x, y, _ in (SLUICE, STORE):  # sills, which hold the water back
        site.detail(box((x - 64, y - 4, SUMP), (x + 64, y + 4, SUMP + 12), WORKS.steps))
    floors(site)
    for y in (-176, 176):
        site.add(pump(), at=(-1184, y, 0))
        site.light((-1400, y, SUMP + 40), 190, LAGOON, wait=0.6)
    for x in (-1000, -1380):
        site.add(ceiling_lamp(brightness=400), at=(x, 0, TOP))
    switch(site, (WEST + 32, 0, 0), 0, WORKS, "sluice", message="The sluice is open, down below")
    portcullis(site, SLUICE, 90, "sluice", "This is worked from the catwalk")
    shot_open(site, STORE, -90, WORKS, YELLOW_ARMOUR, Placement((-1184, 120, 300), -90))
    crew(site)


def floors(site: Site) -> None:
    landing = Faces("works_concrete", top="works_tread")
    site.detail(box((-928, -SIDE, SUMP), (EAST, SIDE, 0), landing))
    site.detail(stairs((-1216, -SIDE, SUMP), (-928, -272, 0), 0, WORKS.steps))
    site.detail(deck(rectangle((-1440, -64), (-928, 64)), 0, STEEL))
    site.detail(deck(rectangle((WEST, -288), (-1440, 288)), 0, STEEL))
    site.detail(deck(rectangle((-896, -288), (EAST, 288)), GANTRY, STEEL))
    site.add(railing((-1180, -276, SUMP + 24), (-932, -276, 0)))
    for side, end in ((-1, 268), (1, 370)):
        corners = [(-932, end), (-932, 60), (-1444, 60), (-1444, 284)]
        site.add(railing(*((x, y * side, 0) for x, y in corners)))
        site.add(railing((-892, 72 * side, GANTRY), (-892, 284 * side, GANTRY)))
        cupboard(site, (WEST, 208 * side, 0), 0, WORKS, "sluice", PITMAN)


def pump() -> Part:
    """A cylinder from the sump to the roof, with its mains."""
    part = Part().detail(lathe((0, 0), [(80, SUMP), (80, -96), (56, -64)], "works_concrete"))
    part.detail(lathe((0, 0), [(56, -64), (56, 64)], "works_panel"))
    part.detail(lathe((0, 0), [(64, 64), (64, 80)], STEEL.steps))
    part.detail(lathe((0, 0), [(48, 80), (48, 112)], Faces(trim("strip_ice", scale=1))))
    part.detail(lathe((0, 0), [(64, 112), (64, 128)], STEEL.steps))
    part.detail(
        lathe((0, 0), [(56, 128), (28, 176), (28, 256), (56, 280), (56, TOP)], "works_rusty")
    )
    part.detail(beam((0, 0, 340), (WEST + 1184, 0, 340), 48, "works_rusty", sides=8))
    for x in (-96, 96):
        part.light((x, 0, 96), 190, (0.5, 0.8, 1.0))
    return part


def crew(site: Site) -> None:
    monster(site, PITMAN, (-1300, 0, 0), 0)
    monster(site, PITMAN, (-850, 260, 0), -90, DEAF)
    monster(site, PITMAN, (-1520, -120, 0), 10, NORMAL_UP)
    monster(site, BELLMAN, (-1520, 130, 0), -10, HARD_ONLY)
    monster(site, GNASHER, (-1450, -200, SUMP), 0)
    monster(site, GNASHER, (-1400, 250, SUMP), -60, NORMAL_UP)
    arrival(site, "gold_taken", BELLMAN, (-1380, 0, 0), 0, NORMAL_UP)
    supply(site, DOUBLE_SHOTGUN, (-1184, 0, 0))
    supply(site, SHELLS, (-1490, -70, 0), (-830, -200, GANTRY))
    supply(site, HEALTH, (-1490, 70, 0), (-830, -230, 0), (-830, 200, GANTRY))
