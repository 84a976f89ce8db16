"""Turns light entities and worldspawn's sun keys into one table of lights."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Annotated

import numpy as np

from engine.formats.bsp import NO_STYLE
from engine.jit import Array, array_of
from engine.system.errors import log
from engine.values.vec import ZERO, Vec3
from tools.compiler.light.directions import cone_of, dome, sphere
from tools.compiler.light.keys import WHITE, Keys
from tools.compiler.light.settings import MAX_DEVIANCE_PARTS, Dirt, Settings

ANY_SKY = -1
DOWN = Vec3(0.0, 0.0, -1.0)

_DEFAULT_BRIGHTNESS = 300.0
_DEFAULT_CONE = 40.0
_UPPER_DOME, _LOWER_DOME = 2, 3  # as in the keys `_sunlight2` and `_sunlight3`
_DOME_PARTS = 96
_PENUMBRA_PARTS = 32
_DEVIANCE_PARTS = 16
_DELAY_NAMES = ["linear", "inverse", "inverse2", "infinite", "localmin", "inverse2a"]
_NO_CONE = -2.0  # below every cosine


class Falloff(IntEnum):
    """How light fades with distance. All but `SUN` are values of the `delay` key."""

    SUN = -1
    LINEAR = 0
    INVERSE = 1
    INVERSE_SQUARE = 2
    NONE = 3
    MINIMUM = 4
    GENTLE_INVERSE_SQUARE = 5


@dataclass(frozen=True)
class Light:
    """One light. The fields are those of `LIGHT`."""

    brightness: float
    colour: Vec3 = WHITE
    origin: Vec3 = ZERO
    way: Vec3 = DOWN  # where a spotlight or a sun shines
    falloff: int = Falloff.SUN
    fade: float = 1.0  # multiplies distances
    outer_cone: float = _NO_CONE  # cosines
    inner_cone: float = _NO_CONE
    angle_scale: float = 0.5
    dirt: Dirt = Dirt()  # noqa: RUF009 (it is immutable)
    style: int = 0
    part: int = -1  # its number among the many that make up a soft light
    sky: int = ANY_SKY  # the texture that a sun shines through
    bleeds: bool = False  # whether it lights faces from behind too
    bounce: float = 1.0  # multiplies what it gives to bounced light
    dirt_range: tuple[float, float] = (0.0, 0.0)  # the distances over which its dirt sets in


LIGHT = np.dtype(
    [
        ("brightness", "f8"),
        ("colour", "f8", 3),
        ("origin", "f8", 3),
        ("way", "f8", 3),
        ("falloff", "i8"),
        ("fade", "f8"),
        ("outer_cone", "f8"),
        ("inner_cone", "f8"),
        ("angle_scale", "f8"),
        ("dirt", [("scale", "f8"), ("gain", "f8")]),
        ("style", "i8"),
        ("part", "i8"),
        ("sky", "i8"),
        ("bleeds", "?"),
        ("bounce", "f8"),
        ("dirt_range", "f8", 2),
    ],
    align=True,
)
Lights = Annotated[Array, array_of(LIGHT)]


def light_table(lights: list[Light]) -> Array:
    """The lights as kernels take them."""
    return np.array([tuple(vars(light).values()) for light in lights], LIGHT)


def is_light(keys: Keys) -> bool:
    """Whether the entity casts light."""
    is_dark = keys.switch("nostaticlight") or keys.text("switchableshadow_target")
    return keys.text("classname").startswith("light") and not is_dark


def sky_lights(world: Keys, settings: Settings) -> Iterator[Light]:
    """The suns and the two domes that worldspawn asks for."""
    base = Light(0.0, angle_scale=settings.angle_scale)
    sun_dirt = settings.dirt_for(world, "sunlight_dirt")
    for names, colours, ways in (
        (
            ("sunlight", "sun_light"),
            ("sunlight_color", "sun_color"),
            ("sunlight_mangle", "sun_mangle", "sun_angle"),
        ),
        (("sun2",), ("sun2_color",), ("sun2_mangle",)),
    ):
        if brightness := world.number(*names):
            sun = replace(base, brightness=brightness, colour=world.colour(*colours), dirt=sun_dirt)
            sun = replace(sun, way=world.direction(*ways) or DOWN)
            yield from _with_penumbra(sun, world.number("sunlight_penumbra"))
    for number in (_UPPER_DOME, _LOWER_DOME):
        if brightness := world.number(f"sunlight{number}"):
            colour = world.colour(f"sunlight{number}_color", f"sunlight_color{number}")
            dirt = settings.dirt_for(world, "sunlight2_dirt")
            yield from _dome(replace(base, brightness=brightness, colour=colour, dirt=dirt), number)


def entity_lights(keys: Keys, targets: dict[str, Vec3], settings: Settings) -> Iterator[Light]:
    """The light, or the many parts of the light, that one entity stands for."""
    offset = _offset_of_target(keys, targets)
    way = keys.direction("mangle") if offset is None else offset.normalized()
    words = keys.text("light").split()  # Half-Life's form has a colour before the brightness
    brightness = Keys({"light": " ".join(words[3:] if len(words) > 2 else words)}).number("light")
    light = Light(
        brightness=brightness or _DEFAULT_BRIGHTNESS,
        colour=keys.colour("color", default=keys.colour("light")),
        origin=keys.vector("origin"),
        way=way or DOWN,
        angle_scale=settings.angle_scale_for(keys),
        dirt=settings.dirt_for(keys, "dirt"),
        style=_style(keys),
        bleeds=keys.switch("bleed"),
        bounce=max(keys.number("bouncescale", default=1.0), 0.0),
    )
    if keys.switch("sun"):
        yield from _with_penumbra(light, keys.number("deviance"))
    elif keys.switch("sunlight2") or keys.switch("sunlight3"):
        yield from _dome(light, _UPPER_DOME if keys.switch("sunlight2") else _LOWER_DOME)
    else:
        light = _with_falloff(light, keys, settings)
        if keys.text("dirt_off_radius") and keys.text("dirt_on_radius"):
            radii = keys.number("dirt_off_radius"), keys.number("dirt_on_radius")
            light = replace(light, dirt_range=radii)
        if way or keys.switch("surface_spotlight"):
            light = _with_cone(light, keys)
        if offset and settings.world.switch("spotlightautofalloff") and not keys.number("falloff"):
            light = _fading_past(light, offset.length)
        yield from _with_deviance(light, keys)


def _offset_of_target(keys: Keys, targets: dict[str, Vec3]) -> Vec3 | None:
    if name := keys.text("target"):
        if name in targets:
            return targets[name] - keys.vector("origin")
        log.warning('%s: nothing is called "%s", its target', keys.describe(), name)
    return None


def _style(keys: Keys) -> int:
    style = int(keys.number("style"))
    if 0 <= style < NO_STYLE:
        return style
    log.warning("%s: there is no style %d; it is steady", keys.describe(), style)
    return 0


def _with_falloff(light: Light, keys: Keys, settings: Settings) -> Light:
    text = keys.text("delay").lower()
    delay = _DELAY_NAMES.index(text) if text in _DELAY_NAMES else int(keys.number("delay"))
    if not Falloff.LINEAR <= delay <= max(Falloff) or (text.isalpha() and text not in _DELAY_NAMES):
        log.warning("%s: delay %.40s is not from 0 to 5; it fades linearly", keys.describe(), text)
        delay = Falloff.LINEAR
    if delay == Falloff.MINIMUM and settings.adds_minimum:
        light, delay = replace(light, angle_scale=0.0), Falloff.NONE
    wait, reach = keys.number("wait"), keys.number("falloff")
    if delay == Falloff.LINEAR and reach > 0:
        return replace(light, falloff=delay, fade=abs(light.brightness) / reach)
    return replace(light, falloff=delay, fade=settings.fade * (wait if wait > 0 else 1.0))


def _with_cone(light: Light, keys: Keys) -> Light:
    width = 2 * keys.number("cone") or keys.number("angle")
    width = min(width, 360.0) if width > 0 else _DEFAULT_CONE
    soft_width = keys.number("softangle")
    outer, inner = (
        math.cos(math.radians(angle / 2))
        for angle in (width, soft_width if 0 < soft_width < width else width)
    )
    return replace(light, outer_cone=outer, inner_cone=inner)


def _fading_past(spot: Light, distance: float) -> Light:
    """A linear spotlight that runs out as far beyond its target as its pool's radius."""
    if spot.falloff != Falloff.LINEAR or spot.outer_cone <= 0:
        return spot
    radius = distance * math.tan(math.acos(spot.outer_cone))
    return replace(spot, fade=abs(spot.brightness) / (distance + radius))


def _with_deviance(light: Light, keys: Keys) -> list[Light]:
    if (radius := keys.number("deviance")) <= 0 or light.falloff == Falloff.MINIMUM:
        return [light]
    count = min(max(int(keys.number("samples", default=_DEVIANCE_PARTS)), 1), MAX_DEVIANCE_PARTS)
    return _shared_among(light, [(light.origin + way * radius, light.way) for way in sphere(count)])


def _with_penumbra(sun: Light, degrees: float) -> list[Light]:
    if degrees <= 0:
        return [sun]
    ways = cone_of(sun.way, min(degrees, 90.0), _PENUMBRA_PARTS)
    return _shared_among(sun, [(ZERO, way) for way in ways])


def _dome(light: Light, number: int) -> list[Light]:
    """Light from all over one half of the sky."""
    ways = [-way if number == _UPPER_DOME else way for way in dome(90.0, _DOME_PARTS)]
    return _shared_among(light, [(ZERO, way) for way in ways])


def _shared_among(light: Light, places: list[tuple[Vec3, Vec3]]) -> list[Light]:
    colour = light.colour / len(places)  # dividing the brightness would shorten a linear light
    return [
        replace(light, origin=origin, way=way, colour=colour, part=part)
        for part, (origin, way) in enumerate(places)
    ]
