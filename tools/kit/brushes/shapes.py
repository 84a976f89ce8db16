"""Plain solids. An outline is a list of 2D points round a convex figure, in either order."""

import itertools
import math
from collections.abc import Iterable, Sequence

from engine.values.vec import Triple, Vec3
from tools.kit.brushes.brush import EPSILON, Brush, Placement, Plane
from tools.kit.brushes.looks import Look

Point = tuple[float, float]
Outline = Sequence[Point]

STEP = 16  # a little less than a player can walk up


def box(corner: Triple, opposite: Triple, look: Look) -> Brush:
    """A block between any two opposite corners."""
    return prism(rectangle(corner[:2], opposite[:2]), corner[2], opposite[2], look)


def prism(outline: Outline, bottom: float, top: float, look: Look) -> Brush:
    """An outline in x and y, drawn up from `bottom` to `top`."""
    return _swept([Vec3(x, y, bottom) for x, y in outline], Vec3(0, 0, top - bottom), look)


def extrude(profile: Outline, back: float, front: float, look: Look) -> Brush:
    """An outline in y and z, drawn along x. `Placement` turns it to run another way."""
    return _swept([Vec3(back, y, z) for y, z in profile], Vec3(front - back, 0, 0), look)


def sweep(profile: Outline, path: Sequence[Triple], look: Look) -> list[Brush]:
    """An upright outline in (left, z) drawn along a path that may turn and climb.

    The stretches are mitred to one another. As air it makes a tunnel; as detail, a road or a ridge.
    """
    points = [Vec3(*point) for point in path]
    lefts = [Vec3(0, 0, 1).cross(b - a).normalized() for a, b in itertools.pairwise(points)]
    joints = zip(points, [lefts[0], *lefts], [*lefts, lefts[-1]], strict=True)
    rings = [
        [
            Vec3(*map(round, at + (a + b) * (left / (1 + a.dot(b))) + (0, 0, z)))
            for left, z in profile
        ]
        for at, a, b in joints
    ]
    return [hull([*near, *far], look) for near, far in itertools.pairwise(rings)]


def _swept(base: Sequence[Vec3], run: Vec3, look: Look) -> Brush:
    far = [corner + run for corner in base]
    cap = max(itertools.combinations(base, 3), key=_area, default=None)
    if cap is None:
        raise ValueError(f"the outline at {base[0]} is flat")
    sides = [(base[i - 1], base[i], far[i]) for i in range(len(base))]
    planes = _outer_planes([cap, [corner + run for corner in cap], *sides], [*base, *far])
    if not all(_lies_in(side, planes) for side in sides):
        raise ValueError(f"the outline at {base[0]} is not convex")
    return Brush.bounded_by(planes, look, _span([*base, *far]))


def hull(points: Iterable[Triple], look: Look) -> Brush:
    """The least convex solid round the points. Quick for up to about twenty."""
    corners = list(dict.fromkeys(Vec3(*point) for point in points))
    triangles = sorted(itertools.combinations(corners, 3), key=_area, reverse=True)
    return Brush.bounded_by(_outer_planes(triangles, corners), look, _span(corners))


def _area(triangle: Sequence[Vec3]) -> float:
    a, b, c = triangle
    return round((b - a).cross(c - a).length / 2, 6)


def _span(corners: Sequence[Vec3]) -> float:
    return (Vec3(*map(max, *corners)) - Vec3(*map(min, *corners))).length


def _lies_in(triangle: Sequence[Vec3], planes: Sequence[Plane]) -> bool:
    return any(all(abs(plane.height(point)) < EPSILON for point in triangle) for plane in planes)


def _outer_planes(triangles: Iterable[Sequence[Vec3]], corners: Sequence[Vec3]) -> list[Plane]:
    """The distinct planes of those triangles that have every corner to one side, facing out."""
    planes: list[Plane] = []
    for triangle in triangles:
        if _area(triangle) < EPSILON or _lies_in(triangle, planes):
            continue
        plane = Plane.through(*triangle)
        for facing in (plane, plane.flipped()):
            if all(facing.height(corner) < EPSILON for corner in corners):
                planes.append(facing)
                break
    if len(planes) < 4:
        raise ValueError(f"the solid at {corners[0]} is flat, or not convex")
    return planes


def rectangle(corner: Point, opposite: Point, chamfer: float = 0) -> list[Point]:
    """An anticlockwise outline, perhaps with its corners cut off."""
    (x0, x1), (y0, y1) = (sorted(pair) for pair in zip(corner, opposite, strict=True))
    c = chamfer
    points = [(x0 + c, y0), (x1 - c, y0), (x1, y0 + c), (x1, y1 - c)]
    points += [(x1 - c, y1), (x0 + c, y1), (x0, y1 - c), (x0, y0 + c)]
    return list(dict.fromkeys(points))


def ngon(centre: Point, radius: float, sides: int = 8) -> list[Point]:
    """An anticlockwise regular outline on whole units, with a side `radius` to the east."""
    reach = radius / math.cos(math.pi / sides)
    angles = [(2 * side + 1) * math.pi / sides for side in range(sides)]
    x, y = centre
    return [(x + round(reach * math.cos(a)), y + round(reach * math.sin(a))) for a in angles]


def lathe(centre: Point, profile: Outline, look: Look, sides: int = 8) -> list[Brush]:
    """A turned shape, such as a bowl or a spire, from (radius, z) pairs going up."""
    brushes = []
    for (low_radius, low), (high_radius, high) in itertools.pairwise(profile):
        if high <= low:
            continue
        wide, narrow = max(low_radius, high_radius), min(low_radius, high_radius)
        wide_z, narrow_z = (low, high) if low_radius == wide else (high, low)
        rim = [Vec3(x, y, wide_z) for x, y in ngon((0, 0), wide, sides)]
        # The same figure shrunk, not rounded anew, so that each side stays one flat face.
        neck = [(corner * (narrow / wide)).with_z(narrow_z) for corner in rim]
        caps = [ring[:: sides // 3][:3] for ring in (rim, [p.with_z(narrow_z) for p in rim])]
        walls = [(rim[i - 1], rim[i], neck[i]) for i in range(sides)]
        planes = _outer_planes([*caps, *walls], [*rim, *neck])
        brushes.append(Brush.bounded_by(planes, look, _span([*rim, *neck])))
    return Placement((*centre, 0))(brushes)


def beam(start: Triple, end: Triple, width: float, look: Look, sides: int = 4) -> Brush:
    """A strut, or with more sides a pipe, in any direction."""
    run = Vec3(*end) - start
    right = (run.cross((0, 0, 1)) or Vec3(1, 0, 0)).normalized()
    up = right.cross(run).normalized()
    return _swept(
        [right * x + up * y + start for x, y in ngon((0, 0), width / 2, sides)], run, look
    )


def _climb(corner: Triple, opposite: Triple, yaw: float) -> tuple[Vec3, Vec3]:
    """A block's least and greatest corners, as seen by someone who faces `yaw`."""
    if yaw % 90:
        raise ValueError("ramps and stairs climb along an axis; turn them with a Placement")
    a, b = map(Placement(yaw=-yaw).point, (corner, opposite))
    return Vec3(*map(min, a, b)), Vec3(*map(max, a, b))


def ramp(corner: Triple, opposite: Triple, yaw: float, look: Look) -> Brush:
    """A wedge in that block, rising towards `yaw`."""
    low, high = _climb(corner, opposite, yaw)
    side = [low, Vec3(high.x, low.y, low.z), Vec3(high.x, low.y, high.z)]
    return _swept(side, Vec3(0, high.y - low.y, 0), look).placed(Placement(yaw=yaw))


def stairs(corner: Triple, opposite: Triple, yaw: float, look: Look) -> list[Brush]:
    """Steps that fill that block, climbing towards `yaw`, none higher than `STEP`."""
    low, high = _climb(corner, opposite, yaw)
    count = math.ceil((high.z - low.z) / STEP)
    tread, riser = (high.x - low.x) / count, (high.z - low.z) / count
    steps = [
        box(
            (low.x + n * tread, low.y, low.z + n * riser),
            high.with_z(low.z + (n + 1) * riser),
            look,
        )
        for n in range(count)
    ]
    return Placement(yaw=yaw)(steps)
