"""The shapes that models are made of. All but `plate` are rings joined into a skin.

A ring is as wide as its first radius (along y, unless the shape itself runs that way) and as
deep as its second. Its `section` is an even number of sides, or the left half of an outline.
"""

import itertools
from collections.abc import Sequence

import numpy as np

from engine.jit import Array
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import Mesh, Part, Shape
from tools.kit.modelling.space import FORWARD, LEFT, UP, Point, across, face_normals, length, unit

Section = int | Sequence[tuple[float, float]]

BOX = ((0, 1), (1, 1), (1, -1), (0, -1))
BEVELLED = ((0, 1), (0.6, 1), (1, 0.6), (1, -0.6), (0.6, -1), (0, -1))
KEEL = ((0, 1), (1, 0.35), (0.7, -0.8), (0, -1))  # ridged on top or in front: skulls, cuirasses
SHELL = ((0, 1), (0.65, 0.7), (1, -0.3), (0, 0.35))  # hollow beneath or behind: capes, carapaces


def loft(material: Material, *stations: Point, section: Section = 6) -> Mesh:
    """A limb or body through stations of (x, y, z, radius) or (x, y, z, width, depth)."""
    rows = np.array([(*station, station[-1])[:5] for station in stations], float)
    steps = unit(np.diff(rows[:, :3], axis=0))
    headings = unit(np.concatenate([steps[:1], steps[:-1] + steps[1:], steps[-1:]]))
    return _skin(material, rows[:, :3], headings, rows[:, 3:], section)


def limb(material: Material, joints: Sequence[Point], *radii: float, section: Section = 6) -> Mesh:
    """A loft through joints, with its radii spread evenly along it and a dome at its start."""
    places = np.linspace(0, len(joints) - 1, len(radii))
    path = [np.interp(places, range(len(joints)), axis) for axis in np.array(joints, float).T[:3]]
    stations = np.column_stack([*path, radii])
    dome = stations[0, :3] + unit(stations[0, :3] - stations[1, :3]) * radii[0] * 0.6
    return loft(material, (*dome, 0), *stations, section=section)


def lathe(
    material: Material, start: Point, end: Point, *profile: Point, section: Section = 8
) -> Mesh:
    """A turned piece. The profile is (fraction of the way, radius), or (fraction, width, depth);
    it may double back to hollow out a bore."""
    rows = np.array([(*step, step[-1])[:3] for step in profile], float)
    axis = np.subtract(end, start)
    headings = np.tile(unit(axis), (len(rows), 1))
    return _skin(material, start + rows[:, :1] * axis, headings, rows[:, 1:], section)


def column(material: Material, *profile: Point, x: float = 0, section: Section = 8) -> Mesh:
    """An upright lathe whose profile is (height, radius), or (height, width, depth)."""
    return lathe(material, (x, 0, 0), (x, 0, 1), *profile, section=section)


def rod(material: Material, start: Point, end: Point, *radii: float, section: Section = 6) -> Mesh:
    """A straight bar, of one radius or of a width and a depth."""
    return lathe(material, start, end, (0, *radii), (1, *radii), section=section)


def spike(material: Material, base: Point, tip: Point, *radii: float, section: Section = 4) -> Mesh:
    """A tooth, claw or thorn."""
    return lathe(material, base, tip, (0, *radii), (1, 0), section=section)


def ball(material: Material, centre: Point, radius: float | Point, sides: int = 8) -> Mesh:
    """A sphere, or an egg of three radii, with its poles at the bottom and the top."""
    depth, width, height = np.broadcast_to(radius, 3)
    angles = np.linspace(0, np.pi, sides // 2 + 1)
    profile = [((1 - np.cos(a)) / 2, width * np.sin(a), depth * np.sin(a)) for a in angles]
    poles = np.add(centre, [(0, 0, -height), (0, 0, height)])
    return lathe(material, poles[0], poles[1], *profile, section=sides)


def hoop(
    material: Material, centre: Point, axis: Point, radius: float, thickness: float, sides: int = 10
) -> Mesh:
    """A ring round `axis`, of diamond section."""
    profile = [(0, -1), (-1, 0), (0, 1), (1, 0), (0, -1)]
    centres = np.array([centre + unit(axis) * thickness * ahead for ahead, _ in profile])
    radii = np.array([[radius + thickness * outward] * 2 for _, outward in profile])
    return _skin(material, centres, np.tile(unit(axis), (5, 1)), radii, sides, capped=False)


def plate(material: Material, *outline: Point, thickness: float = 0.5) -> Mesh:
    """A blade or fin. Its first point is the hub, where it is thickest; the others go round it."""
    hub, rim = np.array(outline[0], float), np.array(outline[1:], float)
    normal = unit(np.cross(rim - hub, np.roll(rim, -1, axis=0) - hub).sum(axis=0))
    points = np.vstack([rim, hub + normal * thickness, hub - normal * thickness])
    lengthwise = across(rim[length(rim - hub).round(6).argmax()] - hub, normal)
    flat = (points - hub) @ np.array([np.cross(normal, lengthwise), lengthwise]).T
    count = len(rim)
    front = [(count, index, (index + 1) % count) for index in range(count)]
    back = [(count + 1, second, first) for _, first, second in front]
    fractions = (flat - flat.min(axis=0)) / np.ptp(flat, axis=0)
    fractions[:, 0] = [1] * count + [0, 0]  # `around` runs from the hub to the rim
    return _mesh(Shape(material, points, flat, fractions, np.array(front + back)))


def _half_outline(section: Section) -> Array:
    if not isinstance(section, int):
        return np.array(section, float)
    if section < 4 or section % 2:
        raise ValueError(f"a section needs an even number of sides, at least 4, not {section}")
    angles = np.linspace(0, np.pi, section // 2 + 1)
    return np.stack([np.sin(angles), np.cos(angles)], axis=1).round(12)


def _rings(centres: Array, headings: Array, radii: Array, outline: Array) -> tuple[Array, Array]:
    """The left and right halves of each ring. The sideways axis is carried on without twist."""
    side = LEFT if abs(headings[0] @ LEFT) < 0.75 else FORWARD
    upwards = FORWARD if abs(headings[0] @ UP) > 0.7 else UP
    handedness = np.sign(np.cross(headings[0], side) @ upwards)
    lefts, rights = [], []
    for centre, heading, (width, depth) in zip(centres, headings, radii, strict=True):
        side = across(side, heading)
        top = np.cross(heading, side) * handedness
        spine, sideways = centre + outline[:, 1:] * depth * top, outline[:, :1] * width * side
        lefts.append(spine + sideways)
        rights.append(spine - sideways)
    return np.array(lefts), np.array(rights)


def _skin(
    material: Material,
    centres: Array,
    headings: Array,
    radii: Array,
    section: Section,
    capped: bool = True,
) -> Mesh:
    left, right = _rings(centres, headings, radii.round(9), _half_outline(section))
    if capped:  # a ring of no size at each end
        ends = [np.broadcast_to(left[end][[0, -1]].mean(axis=0), left[:1].shape) for end in (0, -1)]
        left, right = (np.concatenate([ends[0], half, ends[1]]) for half in (left, right))
    down = np.cumsum([0, *length(np.diff(left, axis=0)).mean(axis=1)])[:, None]
    round_ = np.cumsum(length(np.diff(left, axis=1, prepend=left[:, :1])), axis=1)
    girth = round_[:, -1:]
    flat = np.stack(np.broadcast_arrays(round_ - girth / 2, down), axis=-1)
    first, last = (down[1], down[-2]) if capped else (down[0], down[-1])
    around = np.where(girth > 1e-6, round_ / np.maximum(girth, 1e-6), 0.5)
    fractions = np.stack(np.broadcast_arrays(around, (down - first) / (last - first)), axis=-1)
    halves = np.concatenate([np.dstack([half, flat, fractions]) for half in (left, right)])
    return _mesh(_welded(material, halves.reshape(-1, 7), _quads(*left.shape[:2])))


def _quads(rings: int, columns: int) -> Array:
    """The triangles of the left half's grid, then those of the right's."""
    left = np.array(
        [
            np.add(corners, ring * columns + column)
            for ring, column in itertools.product(range(rings - 1), range(columns - 1))
            for corners in ((0, 1, columns + 1), (0, columns + 1, columns))
        ]
    )
    return np.concatenate([left, left[:, ::-1] + rings * columns])


def _welded(material: Material, vertices: Array, triangles: Array) -> Shape:
    """Joins the halves, turns rings of no size into points, and faces the skin outwards."""
    vertices, renumbered = np.unique(vertices.round(5) + 0.0, axis=0, return_inverse=True)
    triangles = renumbered.ravel()[triangles]
    triangles = triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)]
    points = vertices[:, :3]
    volume = (face_normals(points, triangles) * points[triangles[:, 0]]).sum()
    triangles = triangles if volume > 0 else triangles[:, ::-1]
    return Shape(material, points, vertices[:, 3:5], vertices[:, 5:], triangles)


def _mesh(shape: Shape) -> Mesh:
    return Mesh((Part(shape, shape.points, shape.triangles),))
