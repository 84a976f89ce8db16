"""Lays a mesh's shapes out on one picture, and paints it."""

from collections.abc import Mapping, Sequence

import numpy as np

from engine.jit import Array
from tools.kit.modelling.daylight import sky_light
from tools.kit.modelling.material import Ramp, paint
from tools.kit.modelling.mesh import Mesh, Part, Shape
from tools.kit.modelling.patterns import Texels
from tools.kit.modelling.space import face_normals, nearest_on_segments, unit

MAX_HEIGHT = 480  # Quake's limit
_MARGIN = 1  # texels round each patch, so that filtering does not reach its neighbour
_SMALLEST_PATCH = 3
_SHARP = 0.4  # the cosine between two faces of a hard material that meet in an edge


def paint_skins(
    mesh: Mesh,
    shade: Mesh,
    density: float,
    recolours: Sequence[Mapping[Ramp, Ramp]],
    exposure: float,
) -> tuple[Array, Array]:
    """A skin for each recolouring, at `density` texels a unit, and each point's place on them.

    A shape is painted where its first copy stands, in the shadow of the mesh `shade`.
    """
    parts = list({part.shape: part for part in reversed(mesh.parts)}.values())
    patches = [_patch(part, density) for part in parts]
    sizes = [patch.max(axis=0) + _MARGIN + 1 for patch in patches]
    corners, width, height = _pack(sizes)
    surveys = [_survey(*each) for each in zip(parts, patches, sizes, strict=True)]
    spots = np.concatenate([spot for spot, _ in surveys])
    normals = np.concatenate([texels.normal for _, texels in surveys])
    light = exposure * sky_light(spots, normals, shade.points, shade.triangles)
    lights = np.split(light, np.cumsum([size.prod() for size in sizes])[:-1])
    skins = np.zeros((len(recolours), height, width), np.uint8)
    places: dict[Shape, Array] = {}
    for index, part in enumerate(parts):
        (left, top), (across, down) = corners[index], sizes[index]
        places[part.shape] = patches[index] + corners[index]
        for skin, swaps in zip(skins, recolours, strict=True):
            entries = paint(part.shape.material, surveys[index][1], lights[index], swaps)
            skin[top : top + down, left : left + across] = entries.reshape(down, across)
    skins[:, 0, 0] = 0  # GLQuake floods whatever matches the first texel, unless that is black
    return skins, np.concatenate([places[part.shape] for part in mesh.parts])


def _patch(part: Part, density: float) -> Array:
    """The texel of each point, within the shape's own patch."""
    flat = part.shape.flat - part.shape.flat.min(axis=0)
    scale = np.maximum(density * part.detail, _SMALLEST_PATCH / flat.max(axis=0))
    return np.asarray(np.floor(flat * scale + 0.501).astype(np.intp) + _MARGIN)


def _pack(sizes: list[Array]) -> tuple[list[Array], int, int]:
    """Each patch's corner, and the width and height of the smallest skin found to hold them."""
    side = sum(int(size.prod()) for size in sizes) ** 0.5
    narrowest = -(-max(int(side * 0.8), *(int(size[0]) for size in sizes)) // 8) * 8
    layouts = (_stack(sizes, width) for width in range(narrowest, 2 * narrowest + 1, 8))
    fitting = [layout for layout in layouts if layout[2] <= MAX_HEIGHT]
    if not fitting:
        raise ValueError(f"the skin would be over {MAX_HEIGHT} texels high; lower its density")
    return min(fitting, key=lambda layout: layout[1] * layout[2])


def _stack(sizes: list[Array], width: int) -> tuple[list[Array], int, int]:
    """Drops the patches, tallest first, into the lowest place that each fits."""
    skyline = np.zeros(width, np.intp)
    corners = list(sizes)
    for index in sorted(range(len(sizes)), key=lambda index: -sizes[index][1]):
        across, down = sizes[index]
        floors = np.lib.stride_tricks.sliding_window_view(skyline, across).max(axis=1)
        left = floors.argmin()
        corners[index] = np.array([left, floors[left]])
        skyline[left : left + across] = floors[left] + down
    return corners, width, -(-int(skyline.max()) // 4) * 4


def _survey(part: Part, patch: Array, size: Array) -> tuple[Array, Texels]:
    """Where each texel of a patch lies on the part, and what the painter may know of it."""
    shape = part.shape
    painted = part.triangles[: len(part.triangles) // 2]
    owners, shares = _rasterise(patch[painted], size)

    def blend(values: Array) -> Array:
        # Rounded, so that a texel on a region's very edge falls the same way on every machine.
        return np.asarray((values[owners] * shares[..., None]).sum(axis=1).round(7))

    sharp = _SHARP if shape.material.hard else -1.0
    points, fractions = blend(shape.points[painted]), blend(shape.fractions[painted])
    normals = unit(blend(_corner_normals(part, sharp)[: len(painted)]))
    edges = shape.points[_sharp_edges(part, sharp)]
    distance = nearest_on_segments(points, edges[:, 0], edges[:, 1])[0].min(axis=1, initial=99)
    breadth, run = np.ptp(shape.flat, axis=0) / np.ptp(shape.fractions, axis=0)
    texels = Texels(points, normals, fractions[:, 1], fractions[:, 0], distance, (breadth, run))
    return blend(part.points[painted]), texels


def _rasterise(corners: Array, size: Array) -> tuple[Array, Array]:
    """Each texel's triangle, and its corners' shares. Texels outside take the nearest one's rim."""
    rows, columns = np.divmod(np.arange(size.prod()), size[0])
    ahead, behind = np.roll(corners, -1, axis=1), np.roll(corners, -2, axis=1)
    side = behind - ahead
    areas = side[..., 0] * (rows[:, None, None] - ahead[..., 1])
    areas -= side[..., 1] * (columns[:, None, None] - ahead[..., 0])
    whole = areas[0].sum(axis=1)
    inside = areas * np.sign(whole)[:, None] / np.maximum(np.hypot(side[..., 0], side[..., 1]), 1)
    owners = np.where(whole != 0, inside.min(axis=2), -np.inf).argmax(axis=1)
    shares = np.maximum(areas[np.arange(len(owners)), owners] / whole[owners, None], 0)
    return owners, shares / shares.sum(axis=1, keepdims=True)


def _corner_normals(part: Part, sharp: float) -> Array:
    """At each triangle's corners, the mean of the faces there that meet it smoothly."""
    faces = unit(face_normals(part.points, part.triangles))
    touches = (part.triangles[:, :, None, None] == part.triangles).any(axis=3)
    return unit((touches & (faces @ faces.T >= sharp - 1e-6)[:, None]) @ faces)


def _sharp_edges(part: Part, sharp: float) -> Array:
    faces = unit(face_normals(part.points, part.triangles))
    face_of = {
        (int(corners[i - 1]), int(corners[i])): face
        for corners, face in zip(part.triangles, faces, strict=True)
        for i in range(3)
    }
    edges = [
        (start, end)
        for (start, end), face in face_of.items()
        if start < end and face @ face_of.get((end, start), face) < sharp - 1e-6
    ]
    return np.array(edges, np.intp).reshape(-1, 2)
