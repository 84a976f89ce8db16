"""Builds the walls round a map's air. They enclose all of it, so the map cannot leak."""

from collections.abc import Iterator, Sequence

from engine.values.vec import Vec3
from tools.kit.brushes.brush import EPSILON, Brush, Face, Placement, Polygon, carve
from tools.kit.brushes.looks import Look
from tools.kit.brushes.shapes import box

WALL = 16


def shell(air: Sequence[Brush]) -> list[Brush]:
    """Brushes that do not overlap, whose faces have the textures of the air that they bound."""
    padding = Vec3(WALL, WALL, WALL)
    blocks = [_block(volume, padding) for volume in air]
    walls = [wall for n, block in enumerate(blocks) for wall in carve(block, blocks[:n], air)]
    return [
        piece
        for wall in walls
        for piece in _lined(wall, [volume for volume in air[::-1] if volume.near(wall, 1)])
    ]


def _block(volume: Brush, padding: Vec3) -> Brush:
    low, high = (Vec3(*map(round, corner)) for corner in volume.bounds)
    return box(low - padding, high + padding, "skip")


def _lined(wall: Brush, air: Sequence[Brush]) -> Iterator[Brush]:
    """Textures a wall, cutting it where one face meets unlike air. Earlier air prevails."""
    seen: dict[int, Face] = {}
    for number, face in enumerate(wall.faces):
        claims = [(volume, lining) for volume in air if (lining := _lining(face, volume))]
        if not claims:
            continue
        volume, lining = claims[0]
        if any((other.skin, other.axes) != (lining.skin, lining.axes) for _, other in claims):
            for edge in volume.faces:
                halves = wall.behind(edge), wall.behind(edge.flipped())
                if edge.plane.clip(face.corners) != face.corners and all(halves):
                    yield from (piece for half in halves if half for piece in _lined(half, air))
                    return
        seen[number] = face._replace(skin=lining.skin, axes=lining.axes)
    yield from _finished(wall, seen)


def _lining(face: Face, volume: Brush) -> Face | None:
    """The side of the air that lies against some of a wall's face, turned to face the air."""
    for side in volume.faces:
        opposed = side.plane.normal.dot(face.plane.normal) < -0.9999
        if opposed and abs(side.plane.height(face.corners[0])) < 2 * EPSILON:
            shared: Polygon = face.corners
            for other in volume.faces:
                shared = shared if other is side else other.plane.clip(shared)
            return side.flipped() if shared else None
    return None


def _finished(wall: Brush, seen: dict[int, Face]) -> Iterator[Brush]:
    """Textures the hidden faces too. A brush is all sky or not sky at all."""
    skies = [face for face in seen.values() if is_sky(face)]
    stone = {number: face for number, face in seen.items() if not is_sky(face)}
    if skies and not stone:
        yield wall.dressed(skies[0].skin.texture)
        return
    hidden = wall.dressed(next((face.skin.texture for face in stone.values()), "land_basalt"))
    rest = Brush(tuple(stone.get(number, face) for number, face in enumerate(hidden.faces)))
    for sky in skies:
        cut = hidden.faces[0]._replace(plane=sky.plane.pushed(-1))
        veneer = rest.behind(cut.flipped())
        yield from [veneer.dressed(sky.skin.texture)] if veneer else []
        if not (remainder := rest.behind(cut)):
            return
        rest = remainder
    yield rest


def is_sky(face: Face) -> bool:
    """Whether the face shows the sky."""
    return face.skin.texture.startswith("sky")


def painted(walls: Sequence[Brush], volume: Brush, look: Look, placement: Placement) -> list[Brush]:
    """The walls, with what is inside the placed volume cut out and given a look fitted to it."""
    cutter, back = volume.placed(placement), placement.undone()
    result = []
    for wall in walls:
        inside, outside = (None, [wall]) if is_sky(wall.faces[0]) else wall.divide(cutter)
        result += outside
        if inside:
            # The look is meant in the volume's own frame, but the wall's planes must not drift.
            coats = [
                placement.face(back.face(f).dressed(look, volume.corners)) for f in inside.faces
            ]
            pairs = zip(inside.faces, coats, strict=True)
            result.append(Brush(tuple(f._replace(skin=c.skin, axes=c.axes) for f, c in pairs)))
    return result
