"""Map text made of boxes, for the tests of light and visibility."""

import numpy as np

WALL = 16


def box(low, high, texture="wall"):
    (x, y, z), (a, b, c) = low, high
    sides = [
        ((x, y, z), (x, b, z), (x, y, c)),
        ((x, y, z), (x, y, c), (a, y, z)),
        ((x, y, z), (a, y, z), (x, b, z)),
        ((a, b, c), (a, b, z), (a, y, c)),
        ((a, b, c), (x, b, c), (a, b, z)),
        ((a, b, c), (a, y, c), (x, b, c)),
    ]
    return brush(sides, texture)


def prism(corners, bottom, top, texture="wall"):
    """An upright prism on counter-clockwise corners."""
    ends = zip(corners, [*corners[1:], corners[0]], strict=True)
    sides = [((*a, bottom), (*a, top), (*b, bottom)) for a, b in ends]
    sides += [((0, 0, bottom), (1, 0, bottom), (0, 1, bottom))]
    sides += [((0, 0, top), (0, 1, top), (1, 0, top))]
    return brush(sides, texture)


def brush(sides, texture):
    lines = [" ".join(f"( {x} {y} {z} )" for x, y, z in side) for side in sides]
    return "{\n" + "".join(f"{line} {texture} 0 0 0 1 1\n" for line in lines) + "}\n"


def room(low, high, ceiling="wall"):
    """Six walls around a box of air."""
    walls = []
    for axis in range(3):
        for near, far in ((low[axis] - WALL, low[axis]), (high[axis], high[axis] + WALL)):
            start, end = np.subtract(low, WALL), np.add(high, WALL)
            start[:axis], end[:axis] = low[:axis], high[:axis]
            start[axis], end[axis] = near, far
            walls.append(box(start, end, ceiling if (axis, near) == (2, high[2]) else "wall"))
    return "".join(walls)


def entity(classname, brushes="", **keys):
    values = {
        key: value if np.isscalar(value) else " ".join(map(str, value))
        for key, value in {"classname": classname, **keys}.items()
    }
    return "{\n" + "".join(f'"{key}" "{text}"\n' for key, text in values.items()) + brushes + "}\n"
