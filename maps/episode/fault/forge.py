"""South of the rift: a long vault with a furnace at its end, and the rocket launcher."""

from maps.episode.devices import arrival, cupboard
from maps.episode.fault.lookout import CENTRE, RADIUS
from maps.episode.fault.rift import LOOKOUT, SIDE
from maps.episode.lighting import LAVA_LIGHT
from maps.episode.population import (
    DEAF,
    HARD_ONLY,
    HARROW,
    HEALTH,
    NAILS,
    NORMAL_UP,
    QUARRIER,
    RED_ARMOUR,
    ROCKET_LAUNCHER,
    ROCKETS,
    SHRIKE,
    STOKER,
    monster,
    supply,
)
from maps.episode.secrets import shot_open
from maps.episode.site import Site
from maps.episode.styles import DEEP
from tools.kit.brushes.brush import Placement
from tools.kit.brushes.fittings import FIRELIGHT
from tools.kit.brushes.level import Part
from tools.kit.brushes.looks import Faces, Skin
from tools.kit.brushes.masonry import arch, arch_outline
from tools.kit.brushes.shapes import box, extrude, lathe, ngon

WEST, EAST, MIDDLE, HALF = -1144, 312, -896, 256
BACK_DOOR = (-624, MIDDLE - HALF, 0)


def forge(site: Site) -> None:
    site.nave((WEST, MIDDLE, 0), (EAST, MIDDLE, 0), 2 * HALF, 240, DEEP)
    down = [(CENTRE, -RADIUS, LOOKOUT), (CENTRE, -400, LOOKOUT), (CENTRE, -656, 0)]
    bend = [(CENTRE, -752, 0), (CENTRE + 144, MIDDLE, 0), (WEST, MIDDLE, 0)]
    site.passage([*down, *bend], DEEP)
    site.passage([(0, MIDDLE + HALF, 0), (0, -SIDE, 0)], DEEP, porches=(0, 56))
    for x in (-832, -416):
        site.add(crucible(), at=(x, MIDDLE, 0))
    site.add(furnace(), at=(EAST, MIDDLE, 0), yaw=180)
    mark = Placement((WEST, MIDDLE, 300), 0)
    shot_open(site, (-624, MIDDLE + HALF, 0), -90, DEEP, RED_ARMOUR, mark)

    monster(site, SHRIKE, (CENTRE + 200, MIDDLE, 0), 180, DEAF)
    monster(site, STOKER, (-620, MIDDLE + 120, 0), 180)
    monster(site, SHRIKE, (-700, MIDDLE - 160, 0), 180, NORMAL_UP)
    monster(site, QUARRIER, (-200, MIDDLE - 140, 0), 170)
    monster(site, STOKER, (-100, MIDDLE + 130, 0), 180, HARD_ONLY)
    cupboard(site, (-208, MIDDLE - HALF, 0), 90, DEEP, "launcher_taken", SHRIKE)
    cupboard(site, (-208, MIDDLE + HALF, 0), -90, DEEP, "launcher_taken", SHRIKE, NORMAL_UP)
    arrival(site, "launcher_taken", STOKER, (-620, MIDDLE - 100, 0), 0)
    arrival(site, "gold_taken", QUARRIER, (60, MIDDLE + 60, 0), 180)
    arrival(site, "gold_taken", HARROW, (-1000, MIDDLE, 0), 0, HARD_ONLY)
    supply(site, ROCKET_LAUNCHER, (EAST - 170, MIDDLE, 0), target="launcher_taken")
    supply(site, ROCKETS, (EAST - 170, MIDDLE - 100, 0), (EAST - 170, MIDDLE + 100, 0))
    supply(site, HEALTH, (-1050, MIDDLE - 190, 0), (60, MIDDLE - 190, 0), (0, MIDDLE - 190, 0))
    supply(site, NAILS, (-1050, MIDDLE + 190, 0), (-420, MIDDLE - 190, 0))


def crucible() -> Part:
    """A pot of embers under a hood, which is cover from both ends of the hall."""
    iron = Faces("deep_iron", top="deep_embers")
    part = Part().detail(lathe((0, 0), [(36, 0), (64, 40), (56, 72)], iron))
    part.detail(lathe((0, 0), [(72, 200), (24, 280), (24, 560)], Skin("deep_iron", 1.5)))
    part.entity("light_flame_large_yellow", (0, 0, 88), light=120, _color=LAVA_LIGHT)
    for x, y in ngon((0, 0), 80, 4):
        part.light((x, y, 60), 190, LAVA_LIGHT)
    return part.light((0, 0, 140), 400, FIRELIGHT, wait=0.8)


def furnace() -> Part:
    """Lava pours down behind bars."""
    mouth = arch_outline(160, 160, point=0.6)
    part = Part().detail(arch(mouth, 0, 64, 32, "deep_runes"))
    part.detail(extrude(mouth, 0, 24, "deep_embers"))
    part.solid(box((24, -48, 0), (36, 48, 216), "*lava"))
    part.detail(extrude(mouth, 52, 56, "{deep_bars"))
    return part.light((130, 0, 110), 440, FIRELIGHT, wait=0.7)
