"""One texture with a chart of light for every face, so that a pixel needs one fetch.

Light styles and dynamic lights are summed into it by `relight`, only where they change.
"""

import math
from typing import Annotated

import moderngl
import numpy as np

from engine.client.scene import LIGHT
from engine.formats.bsp import LUXEL_SIZE, MAX_LIGHTMAP_SIDE, NO_STYLE, Bsp
from engine.formats.surfaces import Polygons, lightmap_extents
from engine.jit import Array, array_of
from engine.render.brush_mesh import BrushMesh, projected
from engine.render.resources import Resources
from engine.system.errors import BadFileError

OWN_COLOUR = 128  # the luxel that leaves a texel as it is; above it is overbright
BAND_ROWS = 16  # changes are uploaded in bands of this many rows
MAX_LUXELS = 1 << 25  # sixty times the biggest of Quake's maps
_LARGEST_DARK_CHART = 64 * 64
_NEIGHBOURS = 512  # faces this close in number are close in the map, and so share bands
# The atlas starts with a luxel for all that is fully lit, and one for all that has no chart.
_BRIGHT_LUXEL, _DARK_LUXEL = (0, 0), (1, 0)

CHART = np.dtype(
    [
        ("width", "i4"),  # 0: the face has no chart
        ("height", "i4"),
        ("styles", "u1", 4),
        ("was_flashed", "?"),  # by a dynamic light, when it was last summed
        ("summed_with", "f4", 4),  # the styles' scales then
        ("x", "i4"),
        ("y", "i4"),
        ("first_sample", "i4"),
        ("axes", "f8", (2, 4)),  # from a point to its column and row
        ("origin", "f8", 3),  # from column and row to a point
        ("steps", "f8", (2, 3)),
    ],
    align=True,
)
Charts = Annotated[Array, array_of(CHART)]
Samples = Annotated[Array, array_of(np.uint8, 2)]
Styles = Annotated[Array, array_of(np.float32, readonly=True)]
Lights = Annotated[Array, array_of(LIGHT, readonly=True)]


class Lightmaps:
    """The atlas of a BSP. `coordinates` has every corner's place in it."""

    def __init__(self, resources: Resources, bsp: Bsp, polygons: Polygons, mesh: BrushMesh) -> None:
        lit_materials = np.array([lit for _, lit in mesh.materials], bool)
        shaded = lit_materials[mesh.faces["material"]] & (len(bsp.light) > 0)
        self.charts = charts = _charts(bsp, polygons, mesh.faces, shaded)
        width, height = _pack(charts, bsp.name, resources.largest_texture)
        self.luxels = np.zeros((height, width, 4), np.uint8)
        self.luxels[_BRIGHT_LUXEL[::-1]] = OWN_COLOUR
        self.changed_bands = np.ones(height // BAND_ROWS, np.uint8)
        self.texture = resources.texture(self.luxels)
        self.texture.filter = moderngl.LINEAR, moderngl.LINEAR
        self.texture.repeat_x = self.texture.repeat_y = False

        corners = np.column_stack([charts["x"], charts["y"]])
        corners[charts["width"] == 0] = _DARK_LUXEL
        corners[~shaded] = _BRIGHT_LUXEL
        luxels = projected(polygons, charts["axes"]) + corners.take(polygons.faces, axis=0)
        self.coordinates = (luxels + 0.5) / (width, height)

    def upload(self) -> None:
        """Send the bands that have changed to the texture."""
        for top in (self.changed_bands.nonzero()[0] * BAND_ROWS).tolist():
            band = self.luxels[top : top + BAND_ROWS]
            self.texture.write(band, (0, top, band.shape[1], BAND_ROWS))
        self.changed_bands.fill(0)


def _charts(bsp: Bsp, polygons: Polygons, faces: Array, shaded: Array) -> Array:
    mins, sizes = lightmap_extents(bsp, polygons)
    has_samples = bsp.faces["light_offset"] >= 0
    # A face that no light reaches has no samples, but a rocket may yet fly past it.
    charted = shaded & (has_samples | (sizes.prod(axis=1) <= _LARGEST_DARK_CHART))
    axes = bsp.texinfo["axes"][bsp.faces["texinfo"]].astype(np.float64)
    axes[..., 3] -= mins
    charts = np.zeros(len(faces), CHART)
    charts["width"], charts["height"] = sizes.T * charted
    charts["styles"] = np.where(has_samples[:, None], bsp.faces["styles"], NO_STYLE)
    charts["summed_with"] = np.nan
    charts["first_sample"] = bsp.faces["light_offset"]
    charts["axes"] = axes * (charted[:, None, None] / LUXEL_SIZE)
    _invert_axes(charts, faces)
    return charts


def _invert_axes(charts: Array, faces: Array) -> None:
    """Find where on its face's plane each chart's luxels lie."""
    s, t, normal = charts["axes"][:, 0], charts["axes"][:, 1], faces["normal"].astype(np.float64)
    duals = np.cross(t[:, :3], normal), np.cross(normal, s[:, :3]), np.cross(s[:, :3], t[:, :3])
    volume = (duals[2] * normal).sum(axis=1, keepdims=True)
    volume[np.abs(volume) < 1e-12] = np.inf  # a texture projected edge-on has no such places
    across, down, out = (dual / volume for dual in duals)
    charts["steps"][:, 0], charts["steps"][:, 1] = across, down
    charts["origin"] = out * faces["dist"][:, None] - across * s[:, 3:] - down * t[:, 3:]


def _pack(charts: Array, name: str, largest_side: int) -> tuple[int, int]:
    """Place the charts in rows, and return the size of the atlas."""
    area = int((charts["width"].astype(np.int64) * charts["height"]).sum())
    width = max(2 ** math.ceil(math.log2(area + 1) / 2), MAX_LIGHTMAP_SIDE)
    steady = np.isin(charts["styles"], (0, NO_STYLE)).all(axis=1)  # flickering ones go together
    order = np.lexsort((-charts["height"], np.arange(len(charts)) // _NEIGHBOURS, steady))
    left, top, bottom, xs, ys = 0, 1, 1, [], []
    widths, heights = charts["width"][order].tolist(), charts["height"][order].tolist()
    for across, down in zip(widths, heights, strict=True):
        if left + across > width:
            left, top = 0, bottom
        xs.append(left)
        ys.append(top)
        left, bottom = left + across, max(bottom, top + down)
    charts["x"][order], charts["y"][order] = xs, ys
    height = math.ceil(bottom / BAND_ROWS) * BAND_ROWS
    if width * height > MAX_LUXELS or max(width, height) > largest_side:
        raise BadFileError(name, f"has too much light to draw: {area:,} samples")
    return width, height
