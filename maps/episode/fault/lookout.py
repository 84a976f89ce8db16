"""Where the player starts, with the length of the rift before them."""

from maps.episode.fault.rift import LOOKOUT, WEST
from maps.episode.population import (
    DOUBLE_SHOTGUN,
    GREEN_ARMOUR,
    MEGAHEALTH,
    NAILS,
    SHELLS,
    SUPER_NAILGUN,
    supply,
)
from maps.episode.secrets import loose_panel
from maps.episode.site import Site
from maps.episode.structures import beacon
from maps.episode.styles import DEEP
from tools.kit.brushes.looks import Faces
from tools.kit.brushes.masonry import band, moulding
from tools.kit.brushes.shapes import hull, ngon

CENTRE, RADIUS = -1568, 224


def lookout(site: Site) -> None:
    site.hall(ngon((CENTRE, 0), RADIUS), [LOOKOUT], LOOKOUT + 304, DEEP)
    site.passage([(CENTRE + RADIUS, 0, LOOKOUT), (WEST, 0, LOOKOUT)], DEEP)
    balcony = [(WEST, -144), (WEST + 112, -144), (WEST + 192, -64)]
    balcony += [(x, -y) for x, y in balcony[::-1]]
    corbel = [(x, y, LOOKOUT) for x, y in balcony] + [(WEST, y, -40) for y in (-48, 48)]
    site.detail(hull(corbel, Faces(DEEP.wall, DEEP.floor)))
    parapet = band(16, LOOKOUT, LOOKOUT + 24)
    site.detail(moulding(balcony, parapet, DEEP.edged("deep_runes"), closed=False))
    for y in (-128, 128):
        site.add(beacon(DEEP), at=(CENTRE + 128, y, LOOKOUT))
    loose_panel(site, (CENTRE, RADIUS, LOOKOUT), -90, DEEP, MEGAHEALTH)

    site.entity("info_player_start", (CENTRE - 96, 0, LOOKOUT + 24), angle=0)
    supply(site, DOUBLE_SHOTGUN, (CENTRE + 32, 0, LOOKOUT))
    supply(site, SUPER_NAILGUN, (WEST + 112, 0, LOOKOUT))
    supply(site, NAILS, (WEST + 64, 80, LOOKOUT), (WEST + 64, -80, LOOKOUT))
    supply(site, SHELLS, (CENTRE - 110, 110, LOOKOUT), (CENTRE - 110, -110, LOOKOUT))
    supply(site, GREEN_ARMOUR, (CENTRE, -300, LOOKOUT))
