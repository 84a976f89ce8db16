"""How loud water, wind and lava are in each leaf."""

from collections.abc import Sequence

import numpy as np

from engine.formats.bsp import Bsp
from engine.jit import Array

_CHANNEL_COUNT = 4
_WATER, _SKY, _SLIME, _LAVA = range(_CHANNEL_COUNT)
# The first prefix that fits a texture's name decides. Engines have a sound for water and for sky
# only, so slime borrows water's.
_CHANNELS = (
    ("sky", (_SKY,)),
    ("*lava", (_LAVA,)),
    ("*slime", (_WATER, _SLIME)),
    ("*tele", ()),
    ("*", (_WATER,)),
)
_FULL_VOLUME_WITHIN = 256.0
_SILENT_BEYOND = 1280.0


def add_ambient_sound(
    bsp: Bsp, leaf_clusters: Array, visible: Array, silent: Sequence[int]
) -> None:
    """A leaf hears the nearest leaf in sight that shows sky or a liquid."""
    open_leafs = np.flatnonzero(leaf_clusters >= 0)
    leafs, clusters = bsp.leafs[open_leafs], leaf_clusters[open_leafs]
    face_sounds = _texture_sounds(bsp)[bsp.texinfo["texture"][bsp.faces["texinfo"]]]
    face_sounds[np.isin(bsp.faces["texinfo"], silent)] = False
    sounds_so_far = np.insert(np.cumsum(face_sounds[bsp.marks], axis=0), 0, 0, axis=0)
    firsts = leafs["first_mark"]
    sounds = sounds_so_far[firsts + leafs["mark_count"]] > sounds_so_far[firsts]
    mins, maxs = leafs["mins"].copy(), leafs["maxs"].copy()
    nearest = np.full((len(leafs), _CHANNEL_COUNT), _SILENT_BEYOND)
    for source in np.flatnonzero(sounds.any(axis=1)):
        hearers = np.flatnonzero(visible[clusters[source]][clusters])
        gaps = np.maximum(mins[hearers] - maxs[source], mins[source] - maxs[hearers])
        distances = np.linalg.norm(gaps.clip(min=0), axis=1)
        for channel in np.flatnonzero(sounds[source]):
            nearest[hearers, channel] = np.minimum(nearest[hearers, channel], distances)
    volumes = np.interp(nearest, (_FULL_VOLUME_WITHIN, _SILENT_BEYOND), (255, 0))
    bsp.leafs["ambient"][open_leafs] = volumes.round()


def _texture_sounds(bsp: Bsp) -> Array:
    sounds = np.zeros((len(bsp.textures), _CHANNEL_COUNT), bool)
    for row, texture in zip(sounds, bsp.textures, strict=True):
        name = texture.name.lower()
        row[list(next((found for start, found in _CHANNELS if name.startswith(start)), ()))] = True
    return sounds
