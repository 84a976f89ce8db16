"""The adapter for Half-Life's BSP, which is Quake's but for how it looks."""

from dataclasses import replace

from engine.formats.bsp import Bsp
from engine.formats.search_path import SearchPath
from engine.map.games import HALF_LIFE
from engine.map.halflife.materials import surfaces_of
from engine.map.map import Map
from engine.map.quake import quake_map


def half_life_map(bsp: Bsp, files: SearchPath) -> Map:
    """Its WADs and its sky are looked for when it is first drawn."""
    level = replace(quake_map(bsp), game=HALF_LIFE)
    level.triangulate = lambda: surfaces_of(bsp, level, files)
    return level
