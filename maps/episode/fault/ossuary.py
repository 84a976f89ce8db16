"""North of the rift: walls of bones round a cold spring, and the lift to the hanging bridge."""

from maps.episode.devices import arrival, cupboard, lift, portcullis, switch
from maps.episode.fault.rift import HIGH, SIDE
from maps.episode.lighting import COLD, cresset
from maps.episode.population import (
    DEAF,
    FIREDAMP,
    HARD_ONLY,
    HARROW,
    HEALTH,
    HUSK,
    NAILS,
    NORMAL_UP,
    PROTECTION,
    ROCKETS,
    YELLOW_ARMOUR,
    monster,
    supply,
)
from maps.episode.secrets import secret
from maps.episode.site import Site
from maps.episode.structures import lining, pillar, pool
from maps.episode.styles import DEEP
from tools.kit.brushes.looks import Skin
from tools.kit.brushes.masonry import band, moulding
from tools.kit.brushes.shapes import box, ngon

Y, RADIUS, TOP, BED = 1216, 448, 448, -208
BONES = DEEP._replace(
    floor=Skin("deep_floor", 1.5),
    panels=("deep_bones", "deep_bones"),
    panel_size=(88, 128),
    glow=COLD,
)
LIFT = (-640, Y, 0)


def ossuary(site: Site) -> None:
    site.hall(ngon((0, Y), RADIUS), [0, 224], TOP, BONES)
    site.passage([(0, SIDE, 0), (0, Y - RADIUS, 0)], DEEP, porches=(56, 0))
    spring(site)
    for x in (-216, 216):
        for y in (Y - 216, Y + 216):
            site.detail(pillar((x, y, 0), TOP, 32, DEEP))
            site.add(cresset(), at=(x * 0.85, y, 110), yaw=0 if x < 0 else 180)
    switch(site, (0, Y + RADIUS - 40, 0), -90, DEEP, "bones", message="The way to the lift is open")
    site.passage([(-RADIUS, Y, 0), (LIFT[0] + 64, Y, 0)], DEEP)
    portcullis(site, (-RADIUS, Y, 0), 0, "bones", "This is opened from beyond the spring")
    lift(site, LIFT, HIGH, DEEP)
    site.passage([(LIFT[0], Y - 64, HIGH), (LIFT[0], SIDE, HIGH)], DEEP, porches=(0, 48))

    monster(site, HUSK, (-300, Y + 90, 0), -70)
    monster(site, HUSK, (300, Y + 90, 0), -110)
    monster(site, HUSK, (90, Y + 300, 0), -90, NORMAL_UP)
    monster(site, HUSK, (-90, Y + 300, 0), -90, HARD_ONLY)
    cupboard(site, (RADIUS, Y, 0), 180, BONES, "bones", HARROW)
    arrival(site, "bones", FIREDAMP, (0, Y - 340, 0), 90, NORMAL_UP)
    monster(site, FIREDAMP, (LIFT[0], 680, HIGH), 90, DEAF)
    supply(site, ROCKETS, (110, Y - 380, 0), (LIFT[0], Y - 140, HIGH))
    supply(site, HEALTH, (-110, Y + 380, 0), (110, Y + 380, 0), (-380, Y - 120, 0))
    supply(site, NAILS, (-110, Y - 380, 0), (-380, Y + 120, 0))
    supply(site, YELLOW_ARMOUR, (-520, Y, 0))


def spring(site: Site) -> None:
    """Its bubbles come from a secret."""
    basin = ngon((0, Y), 128)
    site.add(pool(basin, BED, 0, "*water_deep", lining(DEEP)))
    site.detail(moulding(basin, band(-20, -8, 4), DEEP.steps))
    site.light((0, Y, -60), 380, COLD, wait=0.7).light((0, Y, 80), 240, COLD, wait=0.5)
    drift = (-48, Y + 128, BED), (48, Y + 300, BED + 96)
    site.air(box(*drift, lining(DEEP))).solid(box(*drift, "*water_deep"))
    site.entity("air_bubbles", (0, Y + 110, BED + 16)).entity("ambient_drip", (0, Y, 64))
    secret(site, (0, Y + 250, BED), PROTECTION)
