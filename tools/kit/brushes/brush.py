"""The convex solid that maps are made of, and the ways to cut and move it."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from engine.values.vec import ZERO, Triple, Vec3
from tools.kit.brushes.looks import Axis, Look, Skin, skin_for

EPSILON = 0.01  # corners nearer to a plane than this are on it

Polygon = tuple[Vec3, ...]


class Plane(NamedTuple):
    """Keeps the three points that define it, so that a map repeats it exactly on every face."""

    points: tuple[Vec3, Vec3, Vec3]  # anticlockwise from the front
    normal: Vec3
    distance: float

    @staticmethod
    def through(a: Vec3, b: Vec3, c: Vec3) -> Plane:
        """The plane from whose front these points run anticlockwise."""
        normal = (b - a).cross(c - a).normalized()
        return Plane((a, b, c), normal, normal.dot(a))

    def height(self, point: Triple) -> float:
        """How far in front a point lies."""
        return self.normal.dot(point) - self.distance

    def flipped(self) -> Plane:
        """Facing the other way."""
        return Plane(self.points[::-1], -self.normal, -self.distance)

    def pushed(self, distance: float) -> Plane:
        """Moved forwards."""
        a, b, c = (point + self.normal * distance for point in self.points)
        return Plane((a, b, c), self.normal, self.distance + distance)

    def clip(self, polygon: Polygon) -> Polygon:
        """The part of a polygon that lies behind; all of it if it lies in the plane."""
        heights = [self.height(corner) for corner in polygon]
        if not polygon or max(heights) <= EPSILON:
            return polygon
        kept = []
        for index, (corner, height) in enumerate(zip(polygon, heights, strict=True)):
            last, was = polygon[index - 1], heights[index - 1]
            if min(height, was) < -EPSILON and max(height, was) > EPSILON:
                kept.append(last + (corner - last) * (was / (was - height)))
            if height <= EPSILON:
                kept.append(corner)
        return tuple(kept) if len(kept) >= 3 else ()


class Face(NamedTuple):
    """One side of a brush."""

    plane: Plane
    corners: Polygon
    skin: Skin
    axes: tuple[Axis, Axis] | None = None  # None follows the world's grid

    def flipped(self) -> Face:
        """The face of whatever fits against this one."""
        axes = self.axes and (self.axes[0].reversed(), self.axes[1])
        return Face(self.plane.flipped(), self.corners[::-1], self.skin, axes)

    def dressed(self, look: Look, span: Sequence[Vec3] = ()) -> Face:
        """With a look, fitted over the corners `span` or its own."""
        skin = skin_for(look, self.plane.normal)
        if skin is None:
            return self
        return self._replace(
            skin=skin, axes=skin.fixed_axes(self.plane.normal, span or self.corners)
        )


@dataclass(frozen=True)
class Brush:
    """A convex solid."""

    faces: tuple[Face, ...]

    @staticmethod
    def bounded_by(planes: Sequence[Plane], look: Look, reach: float) -> Brush:
        """What is behind all the planes, and within `reach` of the points that define them."""
        faces = []
        for plane in planes:
            corners = _trimmed(plane, [other for other in planes if other is not plane], reach)
            if corners:
                faces.append(Face(plane, corners, Skin("skip")).dressed(look))
        if len(faces) < 4:
            raise ValueError(f"a brush near {planes[0].points[0]} has no volume")
        return Brush(tuple(faces))

    @cached_property
    def corners(self) -> Polygon:
        """Every corner, some of them more than once."""
        return tuple(dict.fromkeys(corner for face in self.faces for corner in face.corners))

    @cached_property
    def bounds(self) -> tuple[Vec3, Vec3]:
        """The least and greatest coordinates."""
        return Vec3(*map(min, *self.corners)), Vec3(*map(max, *self.corners))

    @property
    def size(self) -> float:
        """The diagonal of the bounds."""
        return (self.bounds[1] - self.bounds[0]).length

    def contains(self, point: Triple) -> bool:
        """Whether the point is inside, or on the surface."""
        return all(face.plane.height(point) <= EPSILON for face in self.faces)

    def near(self, other: Brush, margin: float = -EPSILON) -> bool:
        """Whether the bounds overlap, when grown by `margin`."""
        (low, high), (other_low, other_high) = self.bounds, other.bounds
        return all(
            low[i] - margin < other_high[i] and high[i] + margin > other_low[i] for i in range(3)
        )

    def behind(self, cut: Face) -> Brush | None:
        """The part behind a face's plane, closed by a face like it."""
        heights = [cut.plane.height(corner) for corner in self.corners]
        if max(heights) <= EPSILON:
            return self
        if min(heights) >= -EPSILON:
            return None
        reach = self.size + (cut.plane.points[0] - self.corners[0]).length
        cap = _trimmed(cut.plane, [face.plane for face in self.faces], reach)
        faces = [face._replace(corners=cut.plane.clip(face.corners)) for face in self.faces]
        faces = [face for face in (*faces, cut._replace(corners=cap)) if face.corners]
        return Brush(tuple(faces)) if cap and len(faces) >= 4 else None

    def divide(self, cutter: Brush) -> tuple[Brush | None, list[Brush]]:
        """The part inside the cutter, and the pieces outside it."""
        if not self.near(cutter):
            return None, [self]
        inside, outside = self, []
        # Square cuts go first, since they leave the tidiest pieces.
        for face in sorted(cutter.faces, key=lambda face: max(map(abs, face.plane.normal)) < 1):
            piece, rest = inside.behind(face.flipped()), inside.behind(face)
            if rest is None:
                return None, [self]
            inside = rest
            outside += [piece] if piece else []
        return inside, outside

    def dressed(self, look: Look) -> Brush:
        """With another look."""
        return replace(self, faces=tuple(face.dressed(look) for face in self.faces))

    def placed(self, placement: Placement) -> Brush:
        """Moved, with its fixed textures."""
        return replace(self, faces=tuple(map(placement.face, self.faces)))


def _trimmed(plane: Plane, others: Iterable[Plane], reach: float) -> Polygon:
    """The part of a plane that is behind all the others."""
    origin = plane.points[0]
    right = (plane.points[1] - origin).normalized() * (2 * reach)
    up = plane.normal.cross(right)
    polygon: Polygon = (origin + right, origin + up, origin - right, origin - up)
    for other in others:
        polygon = other.clip(polygon)
    return polygon


Brushes = Brush | Iterable["Brushes"]


def each(brushes: Brushes) -> Iterator[Brush]:
    """The brushes in any nest of lists."""
    if isinstance(brushes, Brush):
        yield brushes
    else:
        for item in brushes:
            yield from each(item)


def carve(brushes: Brushes, *cutters: Brushes) -> list[Brush]:
    """What is left without the cutters. The cuts take the cutters' textures."""
    pieces = list(each(brushes))
    for cutter in each(cutters):
        pieces = [rest for piece in pieces for rest in piece.divide(cutter)[1]]
    return pieces


class Placement(NamedTuple):
    """First y is mirrored, if asked; then a turn about z; then a move. Call it on brushes."""

    at: Triple = ZERO
    yaw: float = 0.0
    mirror: bool = False

    def __call__(self, *brushes: Brushes) -> list[Brush]:
        return [brush.placed(self) for brush in each(brushes)]

    def after(self, first: Placement) -> Placement:
        """The placement that does `first` and then this."""
        return Placement(self.point(first.at), self.heading(first.yaw), self.mirror != first.mirror)

    def undone(self) -> Placement:
        """The placement that puts things back."""
        back = Placement(ZERO, self.yaw if self.mirror else -self.yaw, self.mirror)
        return back._replace(at=-back.direction(self.at))

    def direction(self, vector: Triple) -> Vec3:
        """A direction, mirrored and turned."""
        x, y = vector[0], -vector[1] if self.mirror else vector[1]
        # Rounded, so that quarter turns keep whole numbers whole.
        cos, sin = (round(part(math.radians(self.yaw)), 12) for part in (math.cos, math.sin))
        return Vec3(x * cos - y * sin, x * sin + y * cos, vector[2])

    def point(self, point: Triple) -> Vec3:
        """Where a point goes."""
        return self.direction(point) + self.at

    def heading(self, yaw: float) -> float:
        """What a yaw becomes."""
        return ((-yaw if self.mirror else yaw) + self.yaw) % 360

    def face(self, face: Face) -> Face:
        """Where a face goes."""
        order = -1 if self.mirror else 1
        plane = Plane.through(*map(self.point, face.plane.points[::order]))
        axes = face.axes and (self._axis(face.axes[0]), self._axis(face.axes[1]))
        return Face(plane, tuple(map(self.point, face.corners[::order])), face.skin, axes)

    def _axis(self, axis: Axis) -> Axis:
        direction = self.direction(axis.direction)
        return Axis(direction, axis.offset - direction.dot(self.at), axis.in_repeats)


BOTH_SIDES = (Placement(), Placement(mirror=True))  # of the x axis
