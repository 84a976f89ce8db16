"""How brushes are textured. Wherever a `Look` is asked for, a texture's name will do."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.values.vec import Triple, Vec3

_LEVEL = 0.7  # a face whose normal has more z than this is a floor or a ceiling


class Axis(NamedTuple):
    """One texture coordinate: `direction . point + offset`, in texels or in whole repeats."""

    direction: Vec3
    offset: float = 0.0
    in_repeats: bool = False

    def reversed(self) -> "Axis":
        """The coordinate as it runs when the face is seen from behind."""
        return Axis(-self.direction, -self.offset, self.in_repeats)


class Skin(NamedTuple):
    """A texture and its alignment.

    A plain skin follows the world's grid wherever its brush is placed, so neighbours match. With
    `across`, `down` or `along`, it is fixed to the brush as that is made, and moves with it.
    """

    texture: str
    scale: float = 1.0  # units per texel
    across: float = 0.0  # repeats over the brush's width, or 0 to go by `scale`
    down: float = 0.0  # repeats over its height
    along: Triple | None = None  # the direction in which the texture's rows run
    start: tuple[float, float] = (0.0, 0.0)  # the repeat at the left and at the top, if fitted

    def fixed_axes(self, normal: Vec3, corners: Sequence[Vec3]) -> tuple[Axis, Axis] | None:
        """The coordinates for a face that spans these corners; None for a plain skin."""
        if not (self.across or self.down or self.along):
            return None
        along = Vec3(*self.along or (0, 0, 0))
        right = along - normal * along.dot(normal)
        if right.length < 0.01:
            right = Vec3(1, 0, 0) if abs(normal.z) > 0.999 else Vec3(-normal.y, normal.x, 0)
        right = right.normalized()
        return (
            self._axis(right, self.across, self.start[0], corners),
            self._axis(right.cross(normal), self.down, self.start[1], corners),
        )

    def grid_axes(self, normal: Vec3) -> tuple[Axis, Axis]:
        """The coordinates that follow the world's grid."""
        right, down = Vec3(-normal.y, normal.x, 0), Vec3(0, 0, -1)
        if abs(normal.z) > _LEVEL:
            right, down = Vec3(1, 0, 0), Vec3(0, -1, 0)
        elif abs(normal.z) > 0.001:  # facets of rock share a projection, which hides their seams
            right = Vec3(1, 0, 0) if abs(right.x) > abs(right.y) else Vec3(0, 1, 0)
        return Axis(right.normalized() / self.scale), Axis(down / self.scale)

    def _axis(self, way: Vec3, repeats: float, start: float, corners: Sequence[Vec3]) -> Axis:
        if not repeats:
            return Axis(way / self.scale)
        reach = [way.dot(corner) for corner in corners]
        rate = repeats / (max(reach) - min(reach))
        return Axis(way * rate, start - min(reach) * rate, in_repeats=True)


class Faces(NamedTuple):
    """Skins by the way that a face points.

    `front` faces +x; `x` and `y` are both the sides that face along those axes. A face with no skin
    of its own takes `sides`; in `Part.paint` it is left as it is.
    """

    sides: Skin | str | None = None
    top: Skin | str | None = None
    bottom: Skin | str | None = None
    front: Skin | str | None = None
    x: Skin | str | None = None
    y: Skin | str | None = None


Look = Faces | Skin | str


def skin_for(look: Look, normal: Vec3) -> Skin | None:
    """What a look puts on a face with this normal."""
    chosen: Look | None = look
    if isinstance(look, Faces):
        ways = (normal.z, -normal.z, normal.x - 0.2, abs(normal.x) - 0.2, abs(normal.y) - 0.2)
        special = (skin for skin, way in zip(look[1:], ways, strict=True) if skin and way > _LEVEL)
        chosen = next(special, None) or look.sides
    if isinstance(chosen, str):
        return Skin(chosen)
    return chosen if isinstance(chosen, Skin) else None


def room(walls: Skin | str, floor: Skin | str, ceiling: Skin | str) -> Faces:
    """The look of a volume of air."""
    return Faces(walls, top=ceiling, bottom=floor)


def fit(texture: str, across: float = 1, down: float = 1, along: Triple | None = None) -> Skin:
    """A texture stretched to cover each face exactly, so many times."""
    return Skin(texture, across=across, down=down, along=along)


def trim(texture: str, along: Triple | None = None, scale: float = 1) -> Skin:
    """A texture that fits a face's height and repeats along it. For posts, `along=(0, 0, 1)`."""
    return Skin(texture, scale, down=1, along=along)
