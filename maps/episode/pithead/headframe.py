"""The landmark: the headframe, the flooded shaft under it, and the gantry that crosses it."""

import itertools

from engine.values.vec import Triple, Vec3
from maps.episode.lighting import AMBER, GOLDEN, bulkhead
from maps.episode.pithead.yard import GANTRY, HALF
from maps.episode.population import GOLD_KEY, HEALTH, MEGAHEALTH, NAILS, supply
from maps.episode.secrets import secret
from maps.episode.site import Site
from maps.episode.structures import apart, deck, lining, pool, railing
from maps.episode.styles import WORKS
from tools.kit.brushes.brush import Brush
from tools.kit.brushes.fittings import LAGOON
from tools.kit.brushes.level import Part
from tools.kit.brushes.looks import Faces, Skin, trim
from tools.kit.brushes.masonry import moulding
from tools.kit.brushes.shapes import beam, box, ngon, rectangle

SHAFT, SUMP = ngon((0, 0), 176), -288
HEAD, AXLE, WHEEL = 720, 850, 120
STEEL = WORKS._replace(floor=Skin("works_tread", 1.25), step="works_hazard")
Y_AXIS = 8  # a spawnflag of func_rotating


def girder(start: Triple, end: Triple, width: float) -> Brush:
    return beam(start, end, width, trim("works_beam", along=Vec3(*end) - start, scale=1.5))


def shaft(site: Site) -> None:
    """Bubbles rise from a lit drift at the bottom, which hides a secret."""
    site.add(pool(SHAFT, SUMP, 0, "*water", lining(WORKS)))
    kerb = [(0, -8), (0, 4), (-24, 4), (-24, -8)]
    site.detail(moulding(SHAFT, kerb, Faces("works_plain", top="works_hazard")))
    drift = (-56, 176, SUMP), (56, 420, SUMP + 112)
    site.air(box(*drift, WORKS.air)).solid(box(*drift, "*water"))
    site.entity("air_bubbles", (0, 150, SUMP + 16)).light((0, 130, SUMP + 64), 260, AMBER)
    site.light((0, 0, -100), 240, LAGOON, wait=0.7)
    secret(site, (0, 370, SUMP), MEGAHEALTH)


def headframe(site: Site) -> None:
    for yaw in range(0, 360, 90):
        site.add(apart(trestle()), yaw=yaw)
    site.detail(deck(rectangle((-128, -128), (128, 128)), HEAD + 16, STEEL))
    for y in (-72, 72):
        site.detail(girder((760, y * 4, 416), (100, y * 1.3, HEAD), 28))  # the backstays
        site.detail(girder((-80, y / 4, HEAD), (0, y / 4, AXLE), 16))
        site.detail(girder((80, y / 4, HEAD), (0, y / 4, AXLE), 16))
        site.decor(beam((30, y * 0.7, AXLE + WHEEL - 6), (820, y * 0.7, 540), 3, "works_plain"))
        site.add(wheel(), at=(0, y * 0.7, AXLE))
        site.light((0, y * 2.6, AXLE - 40), 260, AMBER, wait=0.7)


def trestle() -> Part:
    """One leg, and the bracing between it and the next."""

    def leg(z: float, side: int) -> Vec3:
        spread = round(208 - 112 * z / HEAD)
        return Vec3(spread, spread * side, z)

    part = Part().detail(girder(leg(0, 1), leg(HEAD, 1), 28))
    part.detail(box((180, 180, 0), (236, 236, 40), WORKS.edged("works_hazard")))
    part.detail(girder(leg(GANTRY - 28, -1), leg(GANTRY - 28, 1), 20))
    for low, high in itertools.pairwise((380, 560, HEAD - 8)):
        part.detail(girder(leg(low, -1), leg(low, 1), 16))
        part.detail(girder(leg(low, side), leg(high, -side), 10 + side) for side in (-1, 1))
    return part.add(bulkhead("light_red"), at=leg(560, 0) + Vec3(8, 0, 0))


def wheel() -> Part:
    rim = [(x, 0, z) for x, z in ngon((0, 0), WHEEL - 8, 12)]
    brushes = [beam(rim[n - 1], rim[n], 12, "works_rusty") for n in range(12)]
    brushes += [beam(rim[n], rim[n + 6], 6, "works_plain") for n in range(0, 6, 2)]
    brushes.append(box((-8, -8, -8), (8, 8, 8), "origin"))
    return Part().entity("func_rotating", brushes, speed=30, spawnflags=Y_AXIS, _minlight=60)


def gantry(site: Site) -> None:
    """From the winding house, by the gold keycard, to the loft of the pump house."""
    site.detail(deck(rectangle((-176, -176), (176, 176), chamfer=48), GANTRY, STEEL))
    span = Part().detail(deck(rectangle((176, -64), (HALF, 64)), GANTRY, STEEL))
    for y in (-60, 60):
        span.add(railing((176, y, GANTRY), (HALF - 12, y, GANTRY)))
        span.detail(girder((HALF, y * 1.6, 130), (HALF - 180, y, GANTRY - 16), 12))
    span.add(railing((-120, 168, GANTRY), (120, 168, GANTRY)))
    site.add(span).add(span, yaw=180)
    site.detail(deck(ngon((0, 0), 48), GANTRY + 12, STEEL, 12))
    site.light((0, 0, GANTRY + 96), 260, GOLDEN)
    supply(site, GOLD_KEY, (0, 0, GANTRY + 12), target="gold_taken")
    supply(site, HEALTH, (0, 120, GANTRY))
    supply(site, NAILS, (0, -120, GANTRY))
