"""The gully where the player starts, the yard behind its gate, and the quarry over both."""

from engine.values.vec import Triple
from maps.episode.devices import arrival
from maps.episode.lighting import AMBER, bulkhead
from maps.episode.population import (
    BELLMAN,
    EXPLOSIVES,
    GNASHER,
    GREEN_ARMOUR,
    HARD_ONLY,
    HEALTH,
    NORMAL_UP,
    PITMAN,
    QUARRIER,
    SHELLS,
    monster,
    patrol,
    supply,
)
from maps.episode.secrets import overgrown
from maps.episode.site import Site
from maps.episode.structures import apart, crates, rubble
from maps.episode.styles import MINE, SANDSTONE, WORKS
from tools.kit.brushes.brush import Brush, Placement
from tools.kit.brushes.fittings import sign
from tools.kit.brushes.level import Part
from tools.kit.brushes.looks import Faces, Skin, fit
from tools.kit.brushes.shapes import beam, box, extrude, lathe, prism, rectangle, sweep

HALF = 704  # from the shaft to each building's front
GANTRY, EAVES = 224, 416  # the heights of the upper floors, and of the roofs
YARD = rectangle((-HALF, -HALF), (HALF, HALF), chamfer=288)
GULLY = [(-352, -768), (-512, -1280), (-288, -1792), (224, -1792), (448, -1344), (352, -768)]
QUARRY = rectangle((-1280, -2048), (1280, 1280))
FRONTS = WORKS._replace(wall=Skin("works_concrete", 1.5), floor=Skin("land_dirt", 2))


def quarry(site: Site) -> None:
    """The skyline. The cliffs are low in the south-west, where the sun is."""
    site.sky((*QUARRY[0], EAVES), (*QUARRY[2], 1408), "sky_dusk", Skin("land_dirt", 8))
    for side, top in enumerate((560, 900, 1000, 640)):
        profile = [(260, EAVES), (190, (EAVES + top) / 2), (80, top)]
        site.cliffs([QUARRY[side - 4], QUARRY[side - 3]], profile, Skin("land_cliff", 5), cell=400)
    for x, y, top in ((-900, 330, 960), (-900, 170, 840), (860, -340, 800)):
        stack = [(56, EAVES), (40, EAVES + 96), (30, top), (38, top + 24)]
        site.detail(lathe((x, y), stack, Skin("works_rusty", 2)))


def gully(site: Site) -> None:
    site.air(prism(GULLY, 0, EAVES, FRONTS.air._replace(sides=SANDSTONE, y=FRONTS.wall)))
    site.cliffs(GULLY, [(96, 0), (56, 200), (28, EAVES)], SANDSTONE)
    site.walls([GULLY[-1], GULLY[0]], [0], GANTRY, FRONTS)
    site.air(box((-256, -768, GANTRY), (256, -HALF, EAVES), FRONTS.air))  # the top of the gate
    site.pierce(box((-256, -800, GANTRY + 1), (256, -660, EAVES + 8), FRONTS.wall))
    site.passage([(0, -768, 0), (0, -HALF, 0)], WORKS)
    site.add(nameplate("PITHEAD"), at=(0, -768, 0), yaw=-90)
    site.detail(track([(-96, -1720, 0), (-96, -1300, 0), (0, -1040, 0), (0, -260, 0)]))
    site.add(apart(tub()), at=(-96, -1400, 0), yaw=90)
    site.detail(rubble(SANDSTONE, (250, -1180, 0, 72), (130, -1210, 0, 24), (-310, -1040, 0, 56)))
    site.detail(crates((200, -860, 0, 0), (-200, -850, 0, 20)))
    overgrown(site, (400, -1056, 0), 189, MINE, GREEN_ARMOUR, porch=96)
    site.add(pipe_bridge(), at=(0, -1180, 0))
    site.light((0, -1250, 260), 130, AMBER, wait=0.15)

    site.entity("info_player_start", (40, -1620, 24), angle=92)
    monster(site, PITMAN, (-130, -900, 0), 90)
    monster(site, PITMAN, (150, -736, GANTRY), 90, NORMAL_UP)
    monster(site, GNASHER, (220, -960, 0), 120, HARD_ONLY)
    supply(site, SHELLS, (110, -850, 0))


def yard(site: Site) -> None:
    site.air(prism(YARD, 0, EAVES, FRONTS.air))
    for side in range(0, 8, 2):
        site.walls(YARD[side : side + 2], [0, GANTRY], EAVES, FRONTS)
        corner = [YARD[side + 1], YARD[(side + 2) % 8]]
        site.cliffs(corner, [(84, 0), (60, 220), (36, EAVES + 24)], SANDSTONE, cell=150)
    for yaw, name in ((0, "PUMPS"), (180, "WINDER"), (-90, "CAGE")):
        front = Part().add(nameplate(name)).add(gable(), at=(0, 0, EAVES))
        site.add(front, Placement(yaw=yaw).point((-HALF, 0, 0)), yaw)
    site.detail(crates((-470, 400, 0, 0), (-400, 440, 0, 30), (-450, 410, 64, 15)))
    site.detail(crates((440, 330, 0, 45), (-420, -380, 0, 10), (-490, -330, 0, 0)))
    site.detail(rubble(SANDSTONE, (480, 470, 0, 80), (380, 540, 0, 40), (-470, -500, 0, 64)))
    for x, y in ((-400, 0), (400, 0), (0, 420), (0, -420)):
        site.light((x, y, 160), 130, AMBER, wait=0.3)

    patrol(site, PITMAN, (330, 240, 0), (330, -260, 0))
    monster(site, PITMAN, (-590, 150, 0), -50)
    monster(site, PITMAN, (200, 560, 0), -100, NORMAL_UP)
    monster(site, GNASHER, (-300, 330, 0), -70)
    monster(site, GNASHER, (560, 190, 0), -130, NORMAL_UP)
    monster(site, BELLMAN, (-220, 580, 0), -80, HARD_ONLY)
    supply(site, EXPLOSIVES, (-630, 230, 0), (280, 610, 0))
    supply(site, HEALTH, (-630, -170, 0), (630, -190, 0), (-170, 630, 0))
    supply(site, SHELLS, (-630, -230, 0), (170, 630, 0))
    # They meet a player who comes down with the gold keycard.
    arrival(site, "gold_taken", BELLMAN, (-120, 520, 0), -120)
    arrival(site, "gold_taken", GNASHER, (-300, -400, 0), 120)
    arrival(site, "gold_taken", PITMAN, (300, 420, 0), -150, NORMAL_UP)
    arrival(site, "gold_taken", QUARRIER, (160, -400, 0), 150, HARD_ONLY)


def pipe_bridge() -> Part:
    """A main that crosses the gully on two posts, with a lamp on each."""
    part = Part().detail(beam((-540, 0, 360), (480, 0, 360), 48, Skin("works_panel", 2), sides=8))
    for x in (-250, 190):
        part.detail(box((x - 10, -10, 0), (x + 10, 10, 332), WORKS.post))
        part.detail(box((x - 14, -32, 328), (x + 14, 32, 392), WORKS.edged("works_hazard")))
        part.add(bulkhead(), at=(x, -10, 120), yaw=-90)
    return part


def nameplate(name: str) -> Part:
    """Lettering over a doorway."""
    part = Part().decor(box((0, -80, 164), (14, 80, 192), "works_plain"))
    return part.add(sign(name, 24), at=(14, 0, 178))


def gable() -> Part:
    """The end of a roof, with a fan in it."""
    roof = Skin("works_rusty", 2)
    part = Part().detail(
        extrude([(-400, 0), (400, 0), (0, 176)], -400, 0, Skin("works_panel", 1.5))
    )
    for y in (-432, 432):
        part.detail(extrude([(y, -14), (y, 10), (0, 200), (0, 176)], -400, 24, roof))
    return part.detail(box((0, -48, 24), (8, 48, 120), Faces("works_plain", x=fit("works_vent"))))


def track(path: list[Triple]) -> list[Brush]:
    """Rails on a bed of planks."""
    brushes = sweep([(-40, 0), (40, 0), (40, 2), (-40, 2)], path, "temple_planks")
    for left in (-26, 22):
        brushes += sweep([(left, 2), (left + 4, 2), (left + 4, 5), (left, 5)], path, "works_plain")
    return brushes


def tub() -> Part:
    """A wagon of ore, to stand on a track."""
    body = [(-22, 16), (22, 16), (32, 60), (-32, 60)]
    part = Part().detail(extrude(body, -44, 44, Faces("works_rusty", top=SANDSTONE)))
    for x in (-26, 26):
        part.detail(beam((x, -28, 14), (x, 28, 14), 20, "works_plain", sides=8))
    return part.detail(rubble(SANDSTONE, (0, 0, 58, 22)))
