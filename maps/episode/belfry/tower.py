"""The landmark: the bell tower, and the bridge to its silver door."""

from engine.values.vec import Vec3
from maps.episode.belfry.cloister import BED, COURT, QUAY, STONE, TERRACE
from maps.episode.devices import arrival, locked_door, platform, switch
from maps.episode.lighting import AMBER, MOONLIGHT
from maps.episode.population import ALWAYS, HARD_ONLY, HEALTH, LANTERN, NAILS, NORMAL_UP, supply
from maps.episode.site import Site
from maps.episode.structures import stone_bridge
from maps.episode.styles import TEMPLE
from tools.kit.brushes.brush import Placement, carve
from tools.kit.brushes.fittings import FIRELIGHT, LAGOON, METAL_DOOR
from tools.kit.brushes.level import Part, Value
from tools.kit.brushes.looks import Faces, Skin, fit
from tools.kit.brushes.masonry import arch_outline, spandrels
from tools.kit.brushes.shapes import box, extrude, lathe, ngon, prism

RADIUS, STAGE, SPIRE = 160, 640, 912  # its width, and the heights of the bell's floor and roof
LOFT = 208  # the radius of that floor
SHELL = Skin("temple_brick", 1.5)


def tower(site: Site) -> None:
    shaft = box((-64, -64, TERRACE - 8), (64, 64, STAGE), TEMPLE.air)
    entry = Placement((0, 0, TERRACE), 90)(extrude(TEMPLE.doorway, 60, RADIUS + 32, TEMPLE.air))
    drum = [
        prism(ngon((0, 0), RADIUS + 24), BED, 32, Skin("temple_mossy", 2)),
        *lathe((0, 0), [(RADIUS + 24, 32), (RADIUS, 80)], "temple_smooth"),
        prism(ngon((0, 0), RADIUS), 80, STAGE - 96, SHELL),
        *lathe((0, 0), [(RADIUS, STAGE - 96), (LOFT, STAGE - 32)], STONE),
        prism(ngon((0, 0), LOFT), STAGE - 32, STAGE, COURT.edged("temple_frieze")),
        prism(ngon((0, 0), RADIUS + 8), TERRACE - 40, TERRACE - 8, COURT.edged("temple_cornice")),
    ]
    site.detail(carve(drum, shaft, entry))
    for side in range(0, 360, 45):
        site.add(face(windowed=side != 90), yaw=side)
    site.add(platform(STAGE - TERRACE, TEMPLE), at=(0, 0, TERRACE))
    site.detail(prism(ngon((0, 0), LOFT), SPIRE, SPIRE + 32, COURT.edged("temple_frieze")))
    roof = [(LOFT + 32, SPIRE + 32), (150, SPIRE + 144), (0, SPIRE + 560)]
    site.detail(lathe((0, 0), roof, Faces(Skin("temple_roof", 2), bottom=Skin("temple_coffer", 2))))
    for x, y in ngon((0, 0), 280, 4):
        site.light((x, y, SPIRE + 260), 260, MOONLIGHT, wait=0.6)
    site.add(bell(), at=(0, 0, SPIRE))
    bridge(site)
    supply(site, HEALTH, (0, 130, STAGE), (100, 100, STAGE))
    switch(site, (0, -150, STAGE), 90, TEMPLE, "bell", message="The west gate answers the bell")
    supply(site, NAILS, (130, 0, STAGE))
    for x, y, flags in ((-420, 260, ALWAYS), (-420, -260, ALWAYS), (440, 0, NORMAL_UP)):
        arrival(site, "bell", LANTERN, (x, y, STAGE + 32), Vec3(-x, -y, 0).yaw, flags)
    arrival(site, "bell", LANTERN, (0, -460, STAGE + 32), 90, HARD_ONLY)


def face(windowed: bool) -> Part:
    """One eighth of the tower, facing east: a window, and an arch of the bell's loft."""
    part, half = Part(), 72
    if windowed:
        glass = Faces("temple_smooth", front=fit("temple_window"))
        part.detail(box((RADIUS, -32, TERRACE + 80), (RADIUS + 4, 32, TERRACE + 240), glass))
    part.light((RADIUS + 80, 0, TERRACE + 130), 190, AMBER)
    part.light((LOFT + 110, 0, STAGE + 40), 170, MOONLIGHT, wait=0.6)
    part.light((RADIUS + 110, 0, 40), 200, LAGOON)
    opening = arch_outline(2 * half, SPIRE - STAGE - 112, point=0.4, steps=2)
    part.detail(Placement((0, 0, STAGE))(spandrels(opening, 180, 196, SPIRE - STAGE, STONE)))
    post = box((190, -14, STAGE), (218, 14, SPIRE), TEMPLE.post)
    return part.detail(Placement(yaw=22.5)(post)).light((136, 0, STAGE + 150), 210, FIRELIGHT)


def bell() -> Part:
    """It hangs from z = 0, and swings out and back when it is rung."""
    bronze = lathe((0, 0), [(76, -144), (52, -104), (44, -48), (20, -24)], "temple_bronze")
    swing: dict[str, Value] = {"angle": 0, "lip": 120, "speed": 60, "wait": 0.2}
    swing |= {"sounds": METAL_DOOR}
    part = Part().entity("func_door", bronze, targetname="bell", _minlight=90, **swing)
    part.detail(box((-176, -12, -24), (176, 12, 0), "works_plain"))
    return part.light((0, 0, -200), 260, FIRELIGHT, wait=0.8)


def bridge(site: Site) -> None:
    site.detail(stone_bridge([(0, QUAY, TERRACE), (0, RADIUS, TERRACE)], COURT))
    middle = (QUAY + RADIUS) / 2 - 24
    curve = arch_outline(QUAY - RADIUS - 48, -16, steps=4)[1:-1]
    site.detail(Placement((0, middle, 0))(spandrels(curve, -24, 24, TERRACE - 48, STONE)))
    site.doorway((0, RADIUS, TERRACE), 90, TEMPLE)
    locked_door(site, (0, RADIUS, TERRACE), 90, TEMPLE, "silver")
