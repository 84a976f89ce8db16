"""Writes the text of small maps for tests."""

import itertools

import numpy as np

STANDARD = "0 0 0 1 1"


def face(a, b, c, texture="wall", placement=STANDARD, digits=9):
    points = (" ".join(f"{round(float(x), digits):.15g}" for x in point) for point in (a, b, c))
    return "".join(f"( {point} ) " for point in points) + f"{texture} {placement}\n"


def solid(corners, triples, texture="wall", placement=STANDARD, digits=9):
    """A brush whose faces each pass through three of its corners, in any order."""
    corners = np.array(corners, float)
    textures = [texture] * len(triples) if isinstance(texture, str) else texture
    faces = []
    for triple, name in zip(triples, textures, strict=True):
        a, b, c = corners[list(triple)]
        if np.cross(a - b, c - b) @ (corners.mean(axis=0) - b) > 0:
            a, c = c, a
        faces.append(face(a, b, c, name, placement, digits))
    return "{\n" + "".join(faces) + "}\n"


def round_solid(centre, normals, radius, texture="wall"):
    """The brush whose faces touch a ball."""
    faces = []
    for normal in normals / np.linalg.norm(normals, axis=1, keepdims=True):
        across = np.cross(normal, np.identity(3)[abs(normal).argmin()])
        point = centre + normal * radius
        faces.append(face(point + across, point, point + np.cross(normal, across), texture))
    return "{\n" + "".join(faces) + "}\n"


# West, east, south, north, bottom and top, of the corners as `box_corners` lists them.
BOX_FACES = ((0, 1, 2), (4, 5, 6), (0, 1, 4), (2, 3, 6), (0, 2, 4), (1, 3, 5))
PRISM_FACES = ((0, 1, 2), (3, 4, 5), (0, 1, 3), (1, 2, 4), (0, 2, 3))


def box_corners(low, high):
    return np.array(list(itertools.product(*zip(low, high, strict=True))), float)


def box(low, high, texture="wall", placement=STANDARD):
    return solid(box_corners(low, high), BOX_FACES, texture, placement)


def wall_boxes(low, high, thickness=16):
    """The lows and highs of six walls round a space, in the order of `BOX_FACES`."""
    for axis, far in itertools.product(range(3), (False, True)):
        lows, highs = np.subtract(low, thickness), np.add(high, thickness)
        lows[axis] = high[axis] if far else low[axis] - thickness
        highs[axis] = lows[axis] + thickness
        yield lows, highs


def walls(low=(-256, -256, 0), high=(256, 256, 256), texture="wall", placement=STANDARD):
    return [box(*corners, texture, placement) for corners in wall_boxes(low, high)]


def entity(classname, *brushes, **keys):
    pairs = "".join(f'"{key}" "{value}"\n' for key, value in keys.items())
    return f'{{\n"classname" "{classname}"\n{pairs}{"".join(brushes)}}}\n'


def start(x=-200, y=-200, z=200):
    return entity("info_player_start", origin=f"{x} {y} {z}")


def room(*brushes, entities=(), **keys):
    """A sealed room 512 units square and 256 high, with its floor at z = 0."""
    return entity("worldspawn", *walls(), *brushes, **keys) + start() + "".join(entities)


def rotation(random):
    matrix, _ = np.linalg.qr(random.normal(size=(3, 3)))
    return matrix
