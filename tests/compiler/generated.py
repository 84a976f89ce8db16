"""Seeded maps of the kinds that break compilers. Each is sealed, and has its start in the open."""

import itertools

import numpy as np

from tests.compiler.sources import (
    BOX_FACES,
    PRISM_FACES,
    box,
    box_corners,
    entity,
    room,
    rotation,
    solid,
    wall_boxes,
)

CLASSES = ("func_group", "func_group", "func_detail", "func_detail_wall", "func_wall")
TEXTURES = ("brick", "brick", "brick", "stone", "stone", "clip", "*water", "*lava", "hint")


def blocks(random):
    """Boxes and ramps on a coarse grid, so that many faces touch and overlap exactly."""
    parts = []
    for _ in range(40):
        low = random.integers((-4, -8, 0), (8, 8, 7)) * 32
        corners = box_corners(low, low + random.integers(1, 5, 3) * 32)
        texture = random.choice(TEXTURES)
        ramp = solid(corners[[0, 2, 1, 4, 6, 5]], PRISM_FACES, texture)
        brush = ramp if random.random() < 0.3 else solid(corners, BOX_FACES, texture)
        parts.append(entity(random.choice(CLASSES), brush))
    return room(entities=parts)


def rubble(random, sizes=(16, 96)):
    """Boxes and tetrahedra at any angle, with corners off the grid."""
    parts = []
    for _ in range(25):
        size = np.exp(random.uniform(*np.log(sizes), 3))
        corners = box_corners(-size, size) @ rotation(random)
        corners += random.uniform((0, -256, 0), (256, 256, 200))
        texture = random.choice(TEXTURES)
        spike = solid(corners[[0, 3, 5, 6]], list(itertools.combinations(range(4), 3)), texture)
        brush = spike if random.random() < 0.3 else solid(corners, BOX_FACES, texture)
        parts.append(entity(random.choice(CLASSES), brush))
    return room(entities=parts)


def slivers(random):
    """Sheets and needles."""
    return rubble(random, sizes=(0.1, 120))


def terrain(random):
    """A floor of triangles, some of them all but level with their neighbours."""
    roughness = random.choice((1e-4, 1e-2, 0.3, 24), (9, 9))
    heights = 40 + random.uniform(-1, 1, (9, 9)) * roughness
    brushes = []
    for x, y, far in itertools.product(range(8), range(8), range(2)):
        cells = ((x + far, y + far), (x + 1, y), (x, y + 1))
        top = [(i * 64 - 256, j * 64 - 256, heights[i, j]) for i, j in cells]
        brushes.append(solid([*top, *((a, b, 0) for a, b, _ in top)], PRISM_FACES))
    return room(*brushes)


def masonry(random):
    """Blocks with doorways between them, whose corners an editor has rounded this way and that."""
    brushes = []
    for x, y, z in itertools.product((-96, 32, 160), range(-256, 256, 64), (0, 128)):
        if random.random() < 0.7:
            corners = box_corners((x, y, z), (x + 32, y + 64, z + 128))
            corners += random.normal(size=(8, 3)) * 10 ** random.uniform(-6, -1.5)
            brushes.append(solid(corners, BOX_FACES))
    return room(*brushes)


def tumbled(random):
    """A whole room at an angle, with walls that only just meet, saved with few decimals."""
    turn, digits = rotation(random), int(random.choice((3, 4, 6)))
    boxes = list(wall_boxes((-256, -256, -128), (256, 256, 128)))
    lows, highs = boxes.pop(4)
    for x, y in itertools.product(range(4), repeat=2):  # the floor, in tiles
        corner = lows + np.array([x * 136, y * 136, 0])
        boxes.append((corner, (*corner[:2] + 136, highs[2] + 32 * random.integers(3))))
    brushes = [solid(box_corners(*each) @ turn, BOX_FACES, digits=digits) for each in boxes]
    return entity("worldspawn", *brushes) + entity("info_player_start", origin="0 0 0")


def pillar(sides):
    """One round pillar made of many wedges."""
    angles = np.linspace(0, 2 * np.pi, sides + 1)
    rim = np.column_stack([np.cos(angles), np.sin(angles)]) * 150
    wedges = []
    for pair in itertools.pairwise(rim):
        corners = [(*point, z) for z in (0, 128) for point in ((0, 0), *pair)]
        wedges.append(solid(corners, PRISM_FACES))
    return room(*wedges, box((200, 200, 0), (232, 232, 32)))


KINDS = (blocks, rubble, slivers, terrain, masonry, tumbled)
