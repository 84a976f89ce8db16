"""What a sample learns by looking around: how hemmed in it is, and what light bounces to it."""

from typing import NamedTuple

import numpy as np

from engine.formats.bsp import Bsp
from engine.jit import Array, Floats, kernel, routine
from engine.jit.vectors import advance, cross, dot, normalize, scale, triple
from engine.map.content import open_content
from engine.values.vec import Triple
from tools.compiler.arrays import Table
from tools.compiler.light.rays import NOTHING, Scene, trace
from tools.compiler.light.samples import Batch
from tools.compiler.light.settings import Settings

_GREY_REFLECTANCE = 0.5


class Views(NamedTuple):
    """For each sample, means over its rays."""

    glow: Table  # the red, green and blue of what they meet, layer after layer
    occlusion: Floats  # the share of their reach that is cut off


def reflectances(bsp: Bsp, settings: Settings) -> Array:
    """The share of red, green and blue that each face reflects."""
    shares = np.full((len(bsp.textures), 3), _GREY_REFLECTANCE)
    if settings.bounce_tint:
        palette = open_content().palette / 255
        colours = [palette[texture.pixels.ravel()].mean(axis=0) for texture in bsp.textures]
        shares += (colours - shares) * settings.bounce_tint
    by_face: Array = shares[bsp.texinfo["texture"][bsp.faces["texinfo"]]] * settings.bounce_scale
    return by_face


def look_around(scene: Scene, batch: Batch, ways: Array, reach: float, glows: Array) -> Views:
    """Send rays from each sample, along `ways` with +z turned to its face's normal.

    `glows` has a row of colours for each surface. All samples send the same rays, which leaves
    neither noise nor seams.
    """
    views = Views(np.zeros((len(batch.samples), glows.shape[1])), np.zeros(len(batch.samples)))
    _look_around(scene, batch, ways, reach, glows, views)
    return views


@kernel
def _look_around(
    scene: Scene, batch: Batch, ways: Table, reach: float, glows: Table, views: Views
) -> None:
    weight = 1 / len(ways)
    for number in range(len(batch.faces)):
        surface = scene.surfaces[batch.faces[number]]
        up = triple(surface.normal)
        right = normalize(cross(up, (0.0, 0.0, 1.0) if abs(up[2]) < 0.99 else (1.0, 0.0, 0.0)))
        for ray in range(len(ways)):
            way = _turned(triple(ways[ray]), right, up)
            for index in range(batch.starts[number], batch.starts[number + 1]):
                sample = batch.samples[index]
                if sample.stand_in != index:
                    continue
                point = triple(sample.point)
                met, distance = trace(scene, scene.casters, surface.model, point, way, reach, True)
                if met == NOTHING or scene.surfaces[met].is_sky:
                    continue
                views.occlusion[index] += weight * (1 - distance / reach)
                if dot(scene.surfaces[met].normal, way) < 0:
                    for channel in range(glows.shape[1]):
                        views.glow[index, channel] += weight * glows[met, channel]


@routine
def _turned(way: Triple, right: Triple, up: Triple) -> Triple:
    return advance(advance(scale(right, way[0]), cross(up, right), way[1]), up, way[2])
