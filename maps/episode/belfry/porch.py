"""Where the player starts, level with the terrace and looking out at the tower."""

from maps.episode.belfry.cloister import TERRACE, WALL
from maps.episode.population import (
    DOUBLE_SHOTGUN,
    GREEN_ARMOUR,
    LANTERN,
    NORMAL_UP,
    SHELLS,
    SHRIKE,
    monster,
    supply,
)
from maps.episode.site import Site
from maps.episode.structures import beacon, carpet
from maps.episode.styles import TEMPLE
from tools.kit.brushes.fittings import banner

SOUTH, NORTH, HALF = -1792, -1184, 176


def porch(site: Site) -> None:
    site.nave((0, SOUTH, TERRACE), (0, NORTH, TERRACE), 2 * HALF, 208, TEMPLE)
    site.passage([(0, NORTH, TERRACE), (0, -WALL, TERRACE)], TEMPLE)
    site.add(carpet(NORTH - SOUTH), at=(0, SOUTH, TERRACE), yaw=90)
    site.add(banner(1.25), at=(0, NORTH, TERRACE + 384), yaw=-90)
    for x in (-120, 120):
        site.add(beacon(TEMPLE), at=(x, NORTH - 56, TERRACE))
    site.entity("info_player_start", (0, SOUTH + 96, TERRACE + 24), angle=90)
    supply(site, DOUBLE_SHOTGUN, (0, SOUTH + 300, TERRACE))
    supply(site, SHELLS, (-110, SOUTH + 300, TERRACE), (110, SOUTH + 300, TERRACE))
    supply(site, GREEN_ARMOUR, (0, NORTH - 120, TERRACE))
    monster(site, SHRIKE, (0, -740, TERRACE), 90)
    monster(site, LANTERN, (-300, -300, TERRACE + 120), -70, NORMAL_UP)
