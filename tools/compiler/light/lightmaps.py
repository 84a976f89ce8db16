"""Turns measured light into the bytes and styles that a BSP holds."""

import math
from typing import NamedTuple

import numpy as np

from engine.formats.binary import MAX_SHARING
from engine.formats.bsp import MAX_LIGHTMAP_SIDE, NO_STYLE, Bsp
from engine.jit import Array
from engine.system.errors import log
from engine.values.vec import Vec3
from tools.compiler.arrays import runs
from tools.compiler.light.samples import Batch
from tools.compiler.light.settings import Settings

_STYLES_PER_FACE = 4
_FAINTEST_STYLE = 1.5  # in bytes: a style that is nowhere brighter on a face is left off it
_MISSED_STYLE = 8.0  # dropping a style that is brighter than this deserves a warning


class Lightmaps(NamedTuple):
    """The finished light of some faces."""

    faces: Array
    styles: Array  # uint8 (faces, 4)
    sizes: Array  # each face's number of samples, over all of its styles
    colours: Array  # uint8 (samples, 3)
    crowded: Array  # the faces that lost a style that will be missed


def develop(
    batch: Batch, layers: Array, styles: Array, always_lit: Array, settings: Settings
) -> Lightmaps:
    """Keep each face's four brightest layers. Layer i has `styles[i]`; the first is steady."""
    firsts, luxels = batch.starts[:-1], np.diff(batch.starts)
    peaks = np.maximum.reduceat(layers.reshape(len(layers), -1), 3 * firsts, axis=1).T
    peaks *= settings.range
    peaks[(peaks[:, 0] > 0) | always_lit, 0] = np.inf
    ranks = np.argsort(np.argsort(-peaks, axis=1, kind="stable"), axis=1)
    kept = (ranks < _STYLES_PER_FACE) & (peaks >= _FAINTEST_STYLE)
    crowded = (~kept & (peaks > _MISSED_STYLE)).any(axis=1)

    face, layer = np.nonzero(kept)
    face_styles = np.full((len(firsts), _STYLES_PER_FACE), NO_STYLE, np.uint8)
    face_styles[face, (np.cumsum(kept, axis=1) - 1)[kept]] = styles[layer]
    samples = batch.samples["stand_in"][runs(firsts[face], luxels[face])]
    colours = _to_bytes(layers[np.repeat(layer, luxels[face]), samples], settings)
    sizes = luxels * kept.sum(axis=1)
    return Lightmaps(batch.faces, face_styles, sizes, colours, batch.faces[crowded])


def capped(colours: Array, limit: float) -> Array:
    """Colours dimmed to a limit. Unlike clipping, that keeps the hue of a strong light."""
    brightest = np.maximum(np.maximum(colours[:, 0], colours[:, 1]), colours[:, 2])
    dimmed: Array = colours * (limit / np.maximum(brightest, limit))[:, None]
    return dimmed


def _to_bytes(colours: Array, settings: Settings) -> Array:
    levels = capped(colours * settings.range, 255.0)
    if settings.gamma != 1:
        levels = 255 * (levels / 255) ** (1 / settings.gamma)
    return levels.round().astype(np.uint8)


def store_lightmaps(bsp: Bsp, parts: list[Lightmaps], centres: Array) -> None:
    """Put the lightmaps in the map."""
    faces, styles, sizes, samples, crowded = map(np.concatenate, zip(*parts, strict=True))
    bsp.faces["styles"][faces] = styles
    distinct, bsp.faces["light_offset"][faces] = _without_repeats(samples, sizes)
    bsp.light = _padded(distinct, len(samples))
    if len(crowded):
        log.warning(
            "%d faces are lit by more than %d light styles and lose the dimmest; one is at (%s)",
            len(crowded),
            _STYLES_PER_FACE,
            Vec3(*centres[crowded[0]].round()),
        )


def _without_repeats(samples: Array, sizes: Array) -> tuple[Array, list[int]]:
    """The samples, and each face's offset in them. Faces that are lit alike share theirs."""
    data, places, offsets = samples.tobytes(), {b"": -1}, []
    start = stored = 0
    for size in sizes.tolist():
        block = data[3 * start : 3 * (start + size)]
        if block not in places:
            places[block] = stored
            stored += size
        offsets.append(places[block])
        start += size
    return np.frombuffer(b"".join(places), np.uint8).reshape(-1, 3), offsets


def _padded(light: Array, uses: int) -> Array:
    """The reader refuses a small file that unfolds hugely, as a vast and evenly lit map would."""
    if uses <= MAX_SHARING * max(len(light), MAX_LIGHTMAP_SIDE**2):
        return light.copy()
    return np.pad(light, ((0, math.ceil(uses / MAX_SHARING) - len(light)), (0, 0)))
