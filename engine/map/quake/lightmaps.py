"""Gives each face a chart in one atlas, so that a pixel needs one fetch for its light."""

import math

import numpy as np

from engine.formats.bsp import LUXEL_SIZE, MAX_LIGHTMAP_SIDE, NO_STYLE, Bsp
from engine.formats.surfaces import Polygons, lightmap_extents
from engine.jit import Array
from engine.map.light import CHART, OWN_COLOUR
from engine.system.errors import BadFileError

MAX_LUXELS = 1 << 25  # sixty times the biggest of Quake's maps
_LARGEST_DARK_CHART = 64 * 64
_NEIGHBOURS = 512  # faces this close in number are close in the map, and so change together
# The atlas starts with a luxel for all that is fully lit, and one for all that has no chart.
_BRIGHT_LUXEL, _DARK_LUXEL = (0, 0), (1, 0)


def lay_out(
    bsp: Bsp, polygons: Polygons, faces: Array, shaded: Array
) -> tuple[Array, Array, Array]:
    """The charts, an atlas with room for them, and the luxel at which each face's light starts."""
    charts = _charts(bsp, polygons, faces, shaded)
    width, height = _pack(charts, bsp.name)
    luxels = np.zeros((height, width, 4), np.uint8)
    luxels[_BRIGHT_LUXEL[::-1]] = OWN_COLOUR
    corners = np.column_stack([charts["x"], charts["y"]])
    corners[charts["width"] == 0] = _DARK_LUXEL
    corners[~shaded] = _BRIGHT_LUXEL
    return charts, luxels, corners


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


def _pack(charts: Array, name: str) -> tuple[int, int]:
    """Place the charts in rows, and return the size of the atlas."""
    area = int((charts["width"].astype(np.int64) * charts["height"]).sum())
    width = max(2 ** math.ceil(math.log2(area + 1) / 2), MAX_LIGHTMAP_SIDE)
    steady = np.isin(charts["styles"], (0, NO_STYLE)).all(axis=1)  # flickering ones go together
    order = np.lexsort((-charts["height"], np.arange(len(charts)) // _NEIGHBOURS, steady))
    edges, first, bottom = np.append(0, np.cumsum(charts["width"][order])), 0, 1
    while first < len(order):
        last = np.searchsorted(edges, edges[first] + width, "right") - 1
        row = order[first:last]
        charts["x"][row], charts["y"][row] = edges[first:last] - edges[first], bottom
        first, bottom = int(last), bottom + int(charts["height"][row].max())
    if width * bottom > MAX_LUXELS:
        raise BadFileError(name, f"has too much light to draw: {area:,} samples")
    return width, bottom
