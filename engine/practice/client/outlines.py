"""Zones as lines in the world."""

from itertools import combinations, product

import numpy as np

from engine.client.scene import LINE
from engine.jit import Array
from engine.practice.race import Kind

COLOURS = {
    Kind.START: (110, 240, 130, 220),
    Kind.CHECKPOINT: (255, 200, 80, 220),
    Kind.FINISH: (255, 110, 200, 220),
    Kind.RESET: (255, 80, 60, 140),
}
_CORNERS = list(product((False, True), repeat=3))
_EDGES = np.array([pair for pair in combinations(_CORNERS, 2) if sum(np.not_equal(*pair)) == 1])
_INSET = 0.75  # or floors and walls would hide the edges that lie in them


def outline_lines(outlines: Array) -> Array:
    """The twelve edges of each OUTLINE."""
    lines = np.zeros((len(outlines), len(_EDGES)), LINE)
    low, high = outlines["low"][:, None] + _INSET, outlines["high"][:, None] - _INSET
    lines["start"] = np.where(_EDGES[:, 0], high, low)
    lines["end"] = np.where(_EDGES[:, 1], high, low)
    lines["rgba"] = np.array([COLOURS[kind] for kind in Kind])[outlines["kind"]][:, None]
    return lines.ravel()
