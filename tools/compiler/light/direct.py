"""Light that comes straight from lamps and suns."""

import math
from typing import Annotated

import numpy as np

from engine.jit import Array, Ints, Record, array_of, kernel, routine
from engine.jit.vectors import dot, length, scale, sub, triple
from engine.values.vec import Triple
from tools.compiler.light.lights import ANY_SKY, Falloff, Lights
from tools.compiler.light.rays import ENDLESS, NOTHING, Scene, distance_to, trace
from tools.compiler.light.samples import LIFT, Batch
from tools.compiler.light.surfaces import EVERY_MODEL

_UNIT_DISTANCE = 128.0  # at which inverse falloffs give a light's own brightness
_TOO_DIM = 0.05  # a tenth of what could change a lightmap's byte, so that many may add up
_BLINDING = 1e9  # keeps sums within a float32
_GRAZING = 1e-6  # a cosine: a sun that is straight overhead lights all four walls
_SHADED = -1.0  # less than any reach
_CLEARANCE = 0.125  # a ray stops this short of its end, which may be on a wall


@kernel
def shine(
    scene: Scene,
    batch: Batch,
    lights: Lights,
    layer_of_style: Ints,
    layers: Annotated[Array, array_of(np.float32, 3)],
) -> None:
    """Add the lights, in their order, to `layers`: colours by layer and sample."""
    for number in range(len(batch.faces)):
        surface = scene.surfaces[batch.faces[number]]
        if surface.ignores_lights:
            continue
        for index in range(len(lights)):
            light = lights[index]
            if _may_reach(light, surface):
                _shine_on(scene, batch, number, light, layer_of_style, layers)


@routine
def _left_by_dirt(light: Record, sample: Record) -> float:
    """`Dirt.left`, for one sample."""
    dirt, (near, far) = light.dirt, (light.dirt_range[0], light.dirt_range[1])
    if dirt.scale == 0 or sample.occlusion == 0:
        return 1.0
    lost: float = min(dirt.scale * sample.occlusion**dirt.gain, 1.0)
    distance = length(sub(light.origin, sample.point))
    if distance < near:
        return 1.0
    return 1 - lost * ((distance - near) / (far - near) if distance < far else 1.0)


@routine(forceinline=True)
def _may_reach(light: Record, surface: Record) -> bool:
    from_behind = bool(surface.is_smooth or surface.is_two_sided or light.bleeds)
    if light.falloff == Falloff.SUN:
        return from_behind or dot(light.way, surface.normal) < _GRAZING
    if dot(light.origin, surface.normal) <= surface.dist and not from_behind:
        return False
    nearest = length(sub(light.origin, surface.centre)) - surface.sample_radius
    return _strength(light, max(nearest, 1.0)) > _TOO_DIM


@routine
def _shine_on(
    scene: Scene, batch: Batch, number: int, light: Record, layer_of_style: Array, layers: Array
) -> None:
    """Light the samples of one face. What a switched shadow stops goes to that shadow's style."""
    surface = scene.surfaces[batch.faces[number]]
    two_sided, model = bool(surface.is_two_sided or light.bleeds), surface.model
    is_plain = light.style == 0 and light.brightness > 0 and light.falloff != Falloff.MINIMUM
    may_switch = is_plain and len(scene.switched) > 0
    first_spot, end_spot = 0, batch.spots.shape[1]
    if light.part >= 0:  # the parts of a soft light take turns, so oversampling costs them nothing
        first_spot = light.part % end_spot
        end_spot = first_spot + 1
    blocker = NOTHING
    for index in range(batch.starts[number], batch.starts[number + 1]):
        sample = batch.samples[index]
        if sample.stand_in != index:
            continue
        total = 0.0
        for spot in range(first_spot, end_spot):
            point = triple(batch.spots[index, spot])
            amount, way, distance = _unshadowed(light, point, triple(sample.normal), two_sided)
            if amount <= _TOO_DIM:
                continue
            reach, blocker = _clear_reach(scene, model, light.sky, point, way, distance, blocker)
            if reach == _SHADED:
                continue
            caster = NOTHING
            if may_switch:
                caster, _ = trace(scene, scene.switched, EVERY_MODEL, point, way, reach, True)
            if caster == NOTHING:
                total += amount
            else:
                layer = layer_of_style[scene.surfaces[caster].shadow_style]
                _deposit(light, sample, amount, end_spot - first_spot, layers[layer, index])
        if total > 0:
            layer = layer_of_style[light.style]
            _deposit(light, sample, total, end_spot - first_spot, layers[layer, index])


@routine(forceinline=True)
def _unshadowed(
    light: Record, point: Triple, normal: Triple, two_sided: bool
) -> tuple[float, Triple, float]:
    """How much of the light would fall on a point; the way to the light; how far it is."""
    if light.falloff == Falloff.SUN:
        way, distance = scale(light.way, -1.0), ENDLESS
    else:
        offset = sub(light.origin, point)
        distance = max(length(offset), LIFT)
        way = scale(offset, 1 / distance)
    amount = _strength(light, distance)
    centred = -dot(way, light.way)
    if centred <= light.outer_cone:
        amount = 0.0
    elif centred < light.inner_cone:
        amount *= (centred - light.outer_cone) / (light.inner_cone - light.outer_cone)
    facing = abs(dot(way, normal)) if two_sided else dot(way, normal)
    if light.falloff != Falloff.MINIMUM:
        amount *= 1 - light.angle_scale * (1 - facing) if facing > -_GRAZING else 0.0
    return amount, way, distance


@routine(forceinline=True)
def _strength(light: Record, distance: float) -> float:
    """The size of the light's brightness at a distance; negative where a linear one has run out."""
    brightness: float = abs(light.brightness)
    faded: float = distance * light.fade
    if light.falloff == Falloff.LINEAR:
        return brightness - faded
    if light.falloff == Falloff.INVERSE:
        return brightness * _UNIT_DISTANCE / faded
    if light.falloff == Falloff.INVERSE_SQUARE:
        return brightness * (_UNIT_DISTANCE / faded) ** 2
    if light.falloff == Falloff.GENTLE_INVERSE_SQUARE:
        return brightness * (_UNIT_DISTANCE / (faded + _UNIT_DISTANCE)) ** 2
    return brightness


@routine(forceinline=True)
def _clear_reach(
    scene: Scene,
    model: int,
    texture: int,
    point: Triple,
    way: Triple,
    distance: float,
    blocker: int,
) -> tuple[float, int]:
    """How far it is to a light with nothing in the way, or `_SHADED`.

    A sun's `distance` is ENDLESS, and it is where the sky is, if that has the right `texture`.

    What shaded the last sample probably shades this one, so that `blocker` is tried first. The
    one to try next time is returned too.
    """
    if distance == ENDLESS:
        sky, distance = trace(scene, scene.sky, model, point, way, ENDLESS, True)
        if sky == NOTHING or (texture != ANY_SKY and scene.surfaces[sky].texture != texture):
            return _SHADED, blocker
    reach = distance - _CLEARANCE
    if blocker != NOTHING and distance_to(scene, blocker, model, point, way, reach) < reach:
        return _SHADED, blocker
    blocker, _ = trace(scene, scene.casters, model, point, way, reach, False)
    return reach if blocker == NOTHING else _SHADED, blocker


@routine(forceinline=True)
def _deposit(light: Record, sample: Record, total: float, spots: int, colour: Array) -> None:
    mean = total * (_left_by_dirt(light, sample) / spots)
    amount = math.copysign(min(mean, _BLINDING), light.brightness)
    for channel in range(3):
        share = amount * light.colour[channel]
        if light.falloff == Falloff.MINIMUM and amount > 0:
            colour[channel] = max(colour[channel], share)
        else:
            colour[channel] = max(colour[channel] + share, 0.0)
