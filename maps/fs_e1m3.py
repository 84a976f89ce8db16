"""The episode's last level.

Through the forge and across the rift to the ossuary; back over it, high up, to the gold runekey in
the shrine; down through the forge again, and along the rift to the pit.
"""

from maps.episode.fault.forge import forge
from maps.episode.fault.lookout import lookout
from maps.episode.fault.ossuary import ossuary
from maps.episode.fault.pit import pit
from maps.episode.fault.rift import hanging_bridge, island, ribs, rift
from maps.episode.fault.shrine import shrine
from maps.episode.lighting import SHARED_SETTINGS
from maps.episode.population import RUNIC_KEYS
from maps.episode.site import Site
from tools.kit.brushes.recipes import map_recipes


def level() -> Site:
    site = Site(
        "The Fault",
        worldtype=RUNIC_KEYS,
        _sunlight=200,
        _sunlight_color=(1, 0.86, 0.72),
        _sun_mangle=(25, -62, 0),
        _sunlight2=330,
        _sunlight2_color=(0.66, 0.7, 1),
        fog=(0.016, 0.3, 0.1, 0.06),
        **SHARED_SETTINGS,
    )
    for place in (rift, ribs, island, hanging_bridge, lookout, forge, ossuary, shrine, pit):
        place(site)
    return site.entity("info_intermission", (-1000, -160, 260), mangle=(-6, 10, 0))


RECIPES = map_recipes("fs_e1m3", level)
