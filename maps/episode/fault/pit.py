"""Behind the gold door: the pit where the Fault sleeps, and the machine that can kill it.

Two buttons lower an electrode each, for a time. While both are down, a third strikes between them.
"""

from maps.episode.devices import locked_door, portcullis, switch, way_out
from maps.episode.fault.rift import BONE, EAST, FRONT
from maps.episode.lighting import COLD, IVORY, LAVA_LIGHT
from maps.episode.population import HEALTH, RUNE, YELLOW_ARMOUR, supply
from maps.episode.site import Site
from maps.episode.structures import apart, pool
from maps.episode.styles import BASALT, DEEP
from tools.kit.brushes.brush import Placement
from tools.kit.brushes.fittings import CHAIN_DOOR
from tools.kit.brushes.level import DOWN, Part, Value
from tools.kit.brushes.looks import Skin, room, trim
from tools.kit.brushes.masonry import band, moulding
from tools.kit.brushes.shapes import beam, box, hull, lathe, ngon, prism

X, RADIUS, CRATER = 2176, 640, 288
BRINK, BED = 576, -24  # the Fault stands on the bed, and only its picture rises through it
ELECTRODE, RAISED, LOWERED = 200, 400, 168  # from the middle; and the heights of its tip
SECONDS_DOWN = 25
STORY = """The Fault sinks back into its bed,
and for the first time in a year
the needles lie still.

Then, far under your feet,
something larger turns over.

That was only the foreshock."""


def pit(site: Site) -> None:
    site.passage([(EAST, 0, 0), (X - RADIUS, 0, 0)], DEEP)
    locked_door(site, (EAST, 0, 0), 180, DEEP, "gold")
    outline = ngon((X, 0), RADIUS)
    site.air(prism(outline, 0, BRINK, FRONT.air._replace(bottom=Skin("deep_honeycomb", 2))))
    site.walls([*outline, outline[0]], [0, 288], BRINK, FRONT)
    site.sky((X - 832, -832, BRINK), (X + 832, 832, 1152), "sky_ember", Skin("land_basalt", 8))
    crater = ngon((X, 0), CRATER)
    site.add(pool(crater, BED, 0, Skin("*lava", 3), room(BASALT, BASALT, BASALT)))
    site.solid(prism(crater, -12, 20, Skin("*lava", 3)))  # up to the brim of its kerb
    site.detail(moulding(crater, band(-24, -16, 24), DEEP.edged("deep_runes")))
    for side in range(0, 360, 45):
        site.add(apart(horn()), (X, 0, 0), side + 22.5)
    for side, name in ((90, "north"), (270, "south")):
        electrode(site, Placement((X, 0, 0), side), name)
    boss(site)
    supply(site, YELLOW_ARMOUR, (EAST + 200, 0, 0))
    supply(site, HEALTH, (EAST + 280, 0, 0), (EAST + 340, 0, 0))
    for side in range(45, 360, 90):
        supply(site, HEALTH, Placement((X, 0, 0), side).point((560, 0, 0)))


def horn() -> Part:
    """It grows from a corner of the wall, and curls in over the pit."""
    rings = [
        [(out + x * thick, y * thick, z) for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))]
        for out, z, thick in ((730, 330, 80), (690, 640, 68), (590, 830, 44), (400, 960, 4))
    ]
    part = Part().detail(hull([*rings[n], *rings[n + 1]], BONE) for n in range(3))
    part.light((480, 0, 680), 220, IVORY, wait=0.6)
    return part.light((230, 0, 110), 330, LAVA_LIGHT, wait=0.6)


def electrode(site: Site, place: Placement, name: str) -> None:
    """The electrode in its sleeve, the arm that holds that, and the button on the wall behind."""
    at, top = (ELECTRODE, 0), RAISED + 272
    rod = lathe(at, [(4, RAISED), (28, RAISED + 40)], "temple_bronze")
    rod += lathe(at, [(20, RAISED + 40), (20, top)], trim("strip_ice", along=(0, 0, 1)), 4)
    keys: dict[str, Value] = {"targetname": name, "target": "lightning", "wait": SECONDS_DOWN}
    keys |= {"speed": 200, "sounds": CHAIN_DOOR, "_minlight": 120}
    lip = top - RAISED - (RAISED - LOWERED)
    part = Part().entity("func_door", rod, angle=DOWN, lip=lip, **keys)
    part.detail(lathe(at, [(48, RAISED + 40), (36, RAISED + 80), (36, top + 16)], "deep_iron"))
    part.detail(box((ELECTRODE, -24, BRINK - 32), (RADIUS, 24, BRINK), DEEP.edged("deep_runes")))
    part.detail(beam((RADIUS, 0, 330), (380, 0, BRINK - 24), 24, "deep_iron"))
    site.add(part.light((ELECTRODE - 110, 0, RAISED + 90), 260, COLD), place.at, place.yaw)
    spot = place.point((RADIUS - 32, 0, 0))
    switch(
        site, spot, place.yaw + 180, DEEP, name, wait=2, message=f"The {name} electrode descends"
    )


def boss(site: Site) -> None:
    advice = "Lower both electrodes,\nthen strike from here"
    supply(site, RUNE, (X - RADIUS + 96, 0, 0), target="awakening")
    site.entity("trigger_relay", (X, 0, 300), targetname="awakening", message=advice)
    site.entity(
        "monster_boss", (X, 0, BED + 25), angle=180, targetname="awakening", target="way_out"
    )
    switch(site, (X - CRATER - 48, 0, 0), 180, DEEP, "strike", wait=1)
    site.entity("event_lightning", (X, 0, 200), targetname="strike")
    way_out(site, (X + RADIUS, 0, 0), 180, DEEP, "fs_hub", _story=STORY)
    portcullis(site, (X + RADIUS, 0, 0), 180, "way_out", "Not while the Fault lives")
