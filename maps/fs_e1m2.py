"""The episode's second level.

Along the terrace and down through the chapel; round the quay to the crypt, and under water to the
silver key; up to the bridge and the tower, to ring the bell; and a dive to the gate that it opens.
"""

from maps.episode.belfry.breach import breach
from maps.episode.belfry.chapel import chapel
from maps.episode.belfry.cloister import cloister, mountains
from maps.episode.belfry.crypt import baptistery, crypt, sump
from maps.episode.belfry.porch import porch
from maps.episode.belfry.tower import tower
from maps.episode.lighting import SHARED_SETTINGS
from maps.episode.population import MEDIEVAL_KEYS
from maps.episode.site import Site
from tools.kit.brushes.recipes import map_recipes


def level() -> Site:
    site = Site(
        "The Drowned Belfry",
        worldtype=MEDIEVAL_KEYS,
        _sunlight=260,
        _sunlight_color=(0.6, 0.72, 1),
        _sun_mangle=(125, -48, 0),
        _sunlight2=230,
        _sunlight2_color=(0.42, 0.52, 1),
        fog=(0.018, 0.1, 0.14, 0.24),
        **SHARED_SETTINGS,
    )
    for place in (mountains, cloister, tower, porch, chapel, crypt, sump, baptistery, breach):
        place(site)
    return site.entity("info_intermission", (-520, -520, 330), mangle=(-17, 48, 0))


RECIPES = map_recipes("fs_e1m2", level)
