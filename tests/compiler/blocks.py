"""Map text made of upright blocks, for the tests of light and visibility."""

import numpy as np

from tests.compiler import sources
from tests.compiler.sources import box, solid, wall_boxes


def prism(corners, bottom, top, texture="wall"):
    count = len(corners)
    sides = [(corner, (corner + 1) % count, corner + count) for corner in range(count)]
    points = [(*corner, z) for z in (bottom, top) for corner in corners]
    return solid(points, [*sides, (0, 1, 2), (count, count + 1, count + 2)], texture)


def room(low, high, ceiling="wall"):
    """Six walls around a box of air."""
    *walls, (start, end) = wall_boxes(low, high)
    start[:2], end[:2] = low[:2], high[:2]
    return "".join(box(*wall) for wall in walls) + box(start, end, ceiling)


def entity(classname, brushes="", **keys):
    """An entity whose keys may be vectors."""
    texts = {key: " ".join(map(str, np.atleast_1d(value))) for key, value in keys.items()}
    return sources.entity(classname, brushes, **texts)
