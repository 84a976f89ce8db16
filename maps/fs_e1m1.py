"""The episode's first level.

From the gully into the yard; through the pump house and under the yard to the silver keycard; up
through the winding house and over the yard to the gold one; and out by the cage house.
"""

from maps.episode.lighting import SHARED_SETTINGS
from maps.episode.pithead.cage_house import cage_house
from maps.episode.pithead.headframe import gantry, headframe, shaft
from maps.episode.pithead.pump_house import pump_house
from maps.episode.pithead.stope import adit, lamp_room, stope
from maps.episode.pithead.winding_house import winding_house
from maps.episode.pithead.yard import gully, quarry, yard
from maps.episode.population import BASE_KEYS
from maps.episode.site import Site
from tools.kit.brushes.recipes import map_recipes


def level() -> Site:
    site = Site(
        "The Pithead",
        worldtype=BASE_KEYS,
        _sunlight=330,
        _sunlight_color=(1, 0.8, 0.56),
        _sun_mangle=(68, -44, 0),
        _sunlight2=230,
        _sunlight2_color=(0.58, 0.68, 1),
        fog=(0.014, 0.4, 0.33, 0.38),
        **SHARED_SETTINGS,
    )
    outdoors = quarry, gully, yard, shaft, headframe, gantry
    for place in (*outdoors, pump_house, adit, stope, lamp_room, winding_house, cage_house):
        place(site)
    return site.entity("info_intermission", (-330, -560, 330), mangle=(-14, 58, 0))


RECIPES = map_recipes("fs_e1m1", level)
