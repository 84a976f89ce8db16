"""What a map's texture names mean: `sky`, `*liquid`, `{fence`, `+0animated` and `+aswitched`."""

from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum

from engine.formats.bsp import Texture
from engine.render.skins import Skin

FRAMES_PER_SECOND = 5


class Kind(IntEnum):
    """In drawing order: the dearer a pixel is, the more should already be in front of it."""

    WALL = 0
    FENCE = 1
    LIQUID = 2
    SKY = 3


@dataclass(frozen=True, eq=False, slots=True)
class Material:
    """How a set of faces is drawn."""

    name: str  # in lower case
    kind: Kind
    lightmapped: bool
    frames: list[Skin]
    switched_frames: list[Skin]  # shown by an entity whose frame is not 0

    def skin(self, time: float, switched: bool) -> Skin:
        """The frame to show."""
        frames = self.switched_frames if switched else self.frames
        return frames[int(time * FRAMES_PER_SECOND) % len(frames)]


def kind_of(texture: Texture) -> Kind:
    """The kind that a texture's name asks for."""
    name = texture.name.lower()
    if name.startswith("sky"):
        return Kind.SKY
    return {"*": Kind.LIQUID, "{": Kind.FENCE}.get(name[:1], Kind.WALL)


def animations(textures: list[Texture]) -> list[tuple[list[int], list[int]]]:
    """For each texture, the numbers of those that it cycles through: as built, and switched.

    A cycle simply lacks any frame that the map lacks.
    """
    cycles: defaultdict[tuple[str, bool], dict[str, int]] = defaultdict(dict)
    places = [_place_in_cycle(texture.name.lower()) for texture in textures]
    for number, place in enumerate(places):
        if place:
            stem, frame = place
            cycles[stem, frame.isdigit()][frame] = number

    def in_order(stem: str, digits: bool) -> list[int]:
        return [number for _, number in sorted(cycles[stem, digits].items())]

    result = []
    for number, place in enumerate(places):
        own = in_order(place[0], place[1].isdigit()) if place else [number]
        other = in_order(place[0], not place[1].isdigit()) if place else []
        result.append((own, other or own))
    return result


def _place_in_cycle(name: str) -> tuple[str, str] | None:
    animated = len(name) > 1 and name[0] == "+" and name[1] in "0123456789abcdefghij"
    return (name[2:], name[1]) if animated else None
