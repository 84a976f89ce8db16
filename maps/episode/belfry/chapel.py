"""East of the court: in by the gallery, down to the altar, and out on the quay."""

from maps.episode.belfry.cloister import TERRACE, WALL
from maps.episode.devices import arrival, cupboard, switch
from maps.episode.lighting import AMBER
from maps.episode.population import (
    DEAF,
    HARD_ONLY,
    HEALTH,
    LANTERN,
    MEGAHEALTH,
    NAILGUN,
    NAILS,
    NORMAL_UP,
    QUARRIER,
    SHELLS,
    SHRIKE,
    STOKER,
    monster,
    supply,
)
from maps.episode.secrets import loose_panel
from maps.episode.site import Site
from maps.episode.structures import beacon, carpet, deck, pillar
from maps.episode.styles import TEMPLE
from tools.kit.brushes.brush import Placement
from tools.kit.brushes.fittings import lantern
from tools.kit.brushes.looks import Faces, fit
from tools.kit.brushes.shapes import box, rectangle, stairs

WEST, EAST, SOUTH, NORTH = 1216, 1792, -768, 672
MIDDLE, SPRING = (WEST + EAST) // 2, 480
GALLERY = -576  # its front
SANCTUARY, STEP = 400, 32


def chapel(site: Site) -> None:
    site.nave((MIDDLE, SOUTH, 0), (MIDDLE, NORTH, 0), EAST - WEST, SPRING, TEMPLE, upper=TERRACE)
    site.passage([(588, -588, TERRACE), (672, -672, TERRACE), (WEST, -672, TERRACE)], TEMPLE)
    site.passage([(WEST, -48, 0), (1060, -48, 0), (1012, 0, 0), (WALL, 0, 0)], TEMPLE)
    site.add(carpet(SANCTUARY - 64 - SOUTH), at=(MIDDLE, SOUTH, 0), yaw=90)
    gallery(site)
    sanctuary(site)
    for y in (-420, -110, 200):
        site.add(lantern(554, 400), at=(MIDDLE, y, SPRING + 354))

    monster(site, SHRIKE, (1700, -690, TERRACE), 180, DEAF)
    monster(site, QUARRIER, (1400, -100, 0), -80)
    monster(site, SHRIKE, (1560, 120, 0), -90)
    monster(site, SHRIKE, (1330, 240, 0), -80, NORMAL_UP)
    monster(site, STOKER, (1640, 520, STEP), -100, NORMAL_UP)
    monster(site, LANTERN, (MIDDLE, 200, 400), -90, HARD_ONLY)
    cupboard(site, (WEST, 158, 0), 0, TEMPLE, "crypt", SHRIKE)
    cupboard(site, (EAST, 158, 0), 180, TEMPLE, "crypt", SHRIKE)
    arrival(site, "crypt", STOKER, (MIDDLE, -420, 0), 90)
    supply(site, NAILGUN, (1400, -680, TERRACE))
    supply(site, NAILS, (1560, -720, TERRACE), (1290, 590, STEP), (1720, 590, STEP))
    supply(site, HEALTH, (1290, 500, STEP), (1720, 480, STEP), (1290, -280, 0))
    supply(site, SHELLS, (1290, -350, 0))


def gallery(site: Site) -> None:
    """Over the south end, with stairs down the east wall and a secret beneath."""
    site.detail(deck(rectangle((WEST, SOUTH), (EAST, GALLERY)), TERRACE, TEMPLE, 24))
    parapet = (WEST, GALLERY - 16, TERRACE), (EAST - 144, GALLERY, TERRACE + 32)
    site.detail(box(*parapet, TEMPLE.edged("temple_cornice")))
    site.detail(stairs((EAST - 144, GALLERY, 0), (EAST, -64, TERRACE), -90, TEMPLE.steps))
    for x in (MIDDLE - 120, MIDDLE + 120):
        site.detail(pillar((x, GALLERY - 44, 0), TERRACE - 24, 18, TEMPLE))
    site.light((MIDDLE - 100, -670, TERRACE + 110), 220, AMBER, wait=0.7)
    loose_panel(site, (MIDDLE, SOUTH, 0), 90, TEMPLE, MEGAHEALTH)


def sanctuary(site: Site) -> None:
    site.detail(deck(rectangle((WEST, SANCTUARY), (EAST, NORTH)), STEP, TEMPLE, STEP))
    site.detail(box((WEST, SANCTUARY - 40, 0), (EAST, SANCTUARY, 16), TEMPLE.steps))
    switch(site, (MIDDLE, NORTH - 96, STEP), -90, TEMPLE, "crypt", message="The crypt is open")
    glass = Faces("temple_smooth", y=fit("temple_window"))
    site.detail(box((MIDDLE - 88, NORTH - 8, 300), (MIDDLE + 88, NORTH, 700), glass))
    seal = Faces(TEMPLE.plain, x=fit("temple_panel"))
    reredos = box((0, -80, STEP + 56), (8, 80, STEP + 216), seal)
    site.detail(Placement((MIDDLE, NORTH, 0), -90)(reredos))
    site.pierce(box((MIDDLE - 60, NORTH - 8, 64), (MIDDLE + 60, NORTH, 200), TEMPLE.plain))
    site.light((MIDDLE, NORTH - 120, 500), 300, AMBER, wait=0.6)
    for x in (MIDDLE - 128, MIDDLE + 128):
        site.add(beacon(TEMPLE), at=(x, NORTH - 72, STEP))
