"""Sources that parse, but whose brushes and lights no mapper would make."""

import itertools

import numpy as np

from tests.compiler.sources import (
    BOX_FACES,
    box_corners,
    entity,
    face,
    rotation,
    round_solid,
    solid,
    walls,
)
from tests.fuzz.damage import NUMBER_WORDS

TEXTURES = (
    *("wall",) * 6,
    *("sky", "*water", "*lava", "{fence", "+1a", "clip", "hint", "skip", "origin", "trigger"),
)
CLASSES = (
    *("func_group",) * 4,
    *("func_detail", "func_detail_wall", "func_detail_fence", "func_detail_illusionary"),
    *("func_wall", "func_door", "rotate_object"),
)
GROUP_KEYS = ("_phong", "_phong_angle", "_shadow", "_minlight", "_mirrorinside", "origin")
WORLD_KEYS = (
    *("_sunlight", "_sunlight2", "_sunlight_penumbra", "_sunlight_mangle", "_minlight", "_dist"),
    *("_range", "_gamma", "_oversample", "_dirt", "_dirtdepth", "_dirtscale", "_dirtgain"),
    *("_dirtangle", "_bounce", "_bouncescale", "_bouncecolorscale", "_anglescale"),
)
LIGHT_KEYS = (
    *("light", "wait", "delay", "style", "_color", "mangle", "angle", "_softangle", "_falloff"),
    *("_deviance", "_sun", "_dirt", "_surface_offset", "origin"),
)
SCALES = (1, 1, 1, -1, 0, 0.25, 1e-9, 64, 1e6, 9e8)
# Nothing between 2 and 1,000, where a block would honestly need millions of luxels.
AXES = (*"01" * 6, "-1", "0.5", "0.001", "1e-9", "1e-320", "1e6", "-9e8")
FINITE = [word for word in NUMBER_WORDS if abs(float(word)) < 1e9]


def odd_map(random):
    """A room, which may leak or lie far out, with a few odd things in it."""
    middle = random.choice((0, 0, 0, 0, 32_700, 1_048_300)) * random.choice((-1, 0, 1), 3)
    room = walls(middle - 128, middle + 128, random.choice(("wall", "wall", "sky")))
    room = room[: random.choice((6, 6, 6, 6, 5, 0))]
    parts = [entity("worldspawn", *room, **_odd_keys(random, WORLD_KEYS))]
    for _ in range(random.choice((1, 2, 5))):
        brushes = random.choice(SHAPES)(random, middle + random.integers(-8, 9, 3) * 16)
        keys = _odd_keys(random, GROUP_KEYS)
        parts.append(entity(random.choice(CLASSES), *brushes, target="lamp", **keys))
    for classname in ("info_player_start", "light", "light"):
        keys = {"origin": " ".join(map(str, middle + random.integers(-4, 5, 3) * 32))}
        if classname == "light":
            keys |= _odd_keys(random, LIGHT_KEYS)
            key = random.choice(("targetname", "target", "_surface", "message", "message"))
            keys[key] = "*lava" if key == "_surface" else "lamp"
        parts.append(entity(classname, **keys))
    return "".join(parts)


def _odd_keys(random, names):
    return {
        name: " ".join(random.choice((*NUMBER_WORDS, *"1" * 8), 3))
        for name in random.choice(names, random.choice((0, 1, 2, 5)))
    }


def _placement(random):
    scales = random.choice(SCALES, 2)
    if random.random() < 0.7:
        return f"{' '.join(random.choice(FINITE, 3))} {scales[0]} {scales[1]}"
    s, t = (" ".join(random.choice(AXES, 4)) for _ in range(2))
    return f"[ {s} ] [ {t} ] 0 {scales[0]} {scales[1]}"


def _block(random, corners, digits=9):
    placement = _placement(random) if random.random() < 0.3 else "0 0 0 1 1"
    textures = random.choice(TEXTURES, 6) if random.random() < 0.2 else random.choice(TEXTURES)
    return solid(corners, BOX_FACES, textures, placement, digits)


def slivers(random, place):
    """Sheets, needles and specks, about as thin as the compiler's tolerances."""
    sizes = random.choice((0, 1e-5, 1e-4, 1e-3, 0.01, 0.02, 0.05, 1, 100, 100, 100), (6, 3))
    turns = [rotation(random) if random.random() < 0.6 else np.identity(3) for _ in sizes]
    return [
        _block(random, box_corners(-size, size) @ turn + place)
        for size, turn in zip(sizes, turns, strict=True)
    ]


def giant(random, place):
    """Up to the edge of the world and past it, with textures to match."""
    size = random.choice((1, 64, 4e4, 1e6, 2**20, 1e8), 3)
    turn = rotation(random) if random.random() < 0.5 else np.identity(3)
    corners = box_corners(-size, size) @ turn + place * random.integers(2)
    scale = max(size.max() / 500, 1)
    return [solid(corners, BOX_FACES, random.choice(TEXTURES), f"0 0 0 {scale} {scale}")]


def many_sided(random, place):
    """A ball, a cylinder, or a cone whose sides all meet in one point."""
    count, radius = random.choice((4, 33, 70, 200, 510)), random.choice((0.01, 1, 60))
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    slope = np.full(count, random.choice((0, 1e-4, 1, 100)))
    normals = np.column_stack([np.cos(angles), np.sin(angles), slope])
    if random.random() < 0.3:
        normals = random.normal(size=(count, 3))
    normals = np.vstack([normals, (0, 0, 1), (0, 0, -1)])
    return [round_solid(place, normals, radius, random.choice(TEXTURES))]


def scribbles(random, place):
    """Planes through any three points: open, inside out, repeated or no planes at all."""
    brushes = []
    for _ in range(6):
        points = place + random.integers(-1, 2, (random.choice((0, 1, 4, 6, 12)), 3, 3)) * 64
        faces = [face(*each, random.choice(TEXTURES)) for each in points]
        extra = "".join(faces[: random.choice((1, 3))])
        whole = _block(random, box_corners(place - 64, place + 64))
        brushes += ["{\n" + "".join(faces) + "}\n", whole.replace("}\n", extra + "}\n")]
    return brushes


def near_twins(random, place):
    """One brush many times over, each a hair's breadth from the last."""
    corners = box_corners((-40, -40, -40), (40, 40, 40))
    corners = corners @ rotation(random) if random.random() < 0.5 else corners
    error, digits = random.choice((0, 1e-6, 1e-4, 1e-3, 0.02, 0.1)), random.choice((2, 4, 9))
    return [
        _block(random, place + corners + random.normal(size=(8, 3)) * error, digits)
        for _ in range(random.choice((2, 5, 20)))
    ]


def crowd(random, place):
    """Hundreds of little blocks, in a row or in a heap."""
    counts = random.permutation(((300, 1, 1), (17, 17, 1), (6, 6, 6))[random.integers(3)])
    step, texture = 200 / counts.max(), random.choice(TEXTURES)
    size = step * random.choice((0.5, 1, 1.5))
    lows = place - 100 + np.array(list(itertools.product(*map(range, counts)))) * step
    return [solid(box_corners(low, low + size), BOX_FACES, texture) for low in lows]


SHAPES = (slivers, slivers, giant, many_sided, scribbles, near_twins, crowd)
