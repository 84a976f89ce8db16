"""Collects all the lights of a map."""

from dataclasses import replace

import numpy as np

from engine.formats.bsp import Bsp
from engine.map.quake import visibility_of
from engine.map.visibility import Visibility
from engine.system.errors import log
from engine.values.contents import Contents
from engine.values.vec import ZERO, Vec3
from tools.compiler.light.glowing import surface_lights
from tools.compiler.light.keys import Keys
from tools.compiler.light.lights import Falloff, Light, entity_lights, is_light, sky_lights
from tools.compiler.light.settings import Settings
from tools.compiler.light.surfaces import Geometry, textures_named

_NUDGES = [Vec3(*way) * step for way in np.identity(3)[::-1].tolist() for step in (2.0, -2.0)]
_TOUCHING = 0.01  # the share of a nudge within which a light is on a wall


def gather_lights(
    bsp: Bsp, geometry: Geometry, entities: list[Keys], settings: Settings
) -> list[Light]:
    """The suns, then the lights of the entities in their order."""
    targets = {keys.text("targetname"): keys.vector("origin") for keys in reversed(entities)}
    lights = list(sky_lights(entities[0], settings))
    world = visibility_of(bsp)
    for keys in filter(is_light, entities):
        parts = list(entity_lights(keys, targets, settings))
        if parts[0].falloff == Falloff.SUN:
            lights += _through_its_sky(bsp, keys, parts)
        elif keys.text("surface"):
            lights += surface_lights(bsp, geometry, keys, parts)
        else:
            origin = keys.vector("origin")
            nudge = ZERO if keys.switch("nonudge") else _way_off_the_wall(bsp, world, origin)
            lights += [replace(part, origin=part.origin + nudge) for part in parts]
    return lights


def _through_its_sky(bsp: Bsp, keys: Keys, parts: list[Light]) -> list[Light]:
    if not (name := keys.text("suntexture")):
        return parts
    if not (numbers := textures_named(bsp, name)):
        log.warning('%s: no face has its _suntexture, "%s"', keys.describe(), name)
    return [replace(part, sky=number) for number in numbers for part in parts]


def _way_off_the_wall(bsp: Bsp, world: Visibility, origin: Vec3) -> Vec3:
    """Editors put a light exactly on a wall, where it could not light that wall."""

    def is_solid(offset: Vec3) -> bool:
        return bool(bsp.leafs["contents"][world.leaf_at(origin + offset)] == Contents.SOLID)

    if not any(is_solid(nudge * _TOUCHING) for nudge in _NUDGES):
        return ZERO
    return sum((nudge for nudge in _NUDGES if is_solid(-nudge) and not is_solid(nudge)), ZERO)
