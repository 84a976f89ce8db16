"""Turns posed triangles and their materials, as glTF and OBJ give them, into a `MeshModel`."""

import math
import posixpath
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from engine.formats.animation import Group
from engine.formats.binary import checked_count
from engine.formats.bsp import MAX_COORDINATE
from engine.formats.images import read_image
from engine.formats.md3 import Md3Surface
from engine.formats.mdl import ModelFlags
from engine.formats.meshes.model import MeshModel, Part
from engine.formats.miptex import MAX_TEXTURE_SIDE
from engine.formats.validation import require
from engine.jit import Array
from engine.system.errors import BadFileError, log

UNITS_PER_METRE = 32
OUR_AXES = [2, 0, 1]  # their front is +z, their left +x, and their top +y
LIMITS = {
    "triangles": 1 << 18,
    "frames": 4096,
    "vertices over all frames": 1 << 23,
    "texels": 1 << 28,
    "materials": 256,
    "meshes": 4096,
    "nodes over all frames": 1 << 21,
    "stored numbers": 1 << 26,
}
BRIGHTNESS = 0.6  # Quake lights a model up to twice over, and its own skins are dark to suit
_MOST_TILES = 4
WHITE = np.full((1, 1, 4), 255, np.uint8)

ReadBeside = Callable[[str], bytes | None]  # takes a path from the model's folder


@dataclass(eq=False)
class Paint:
    """A material. Its colours are as the screen shows them, and its alpha is 0 in its holes."""

    rgba: Array
    luma: Array | None = None
    unlit: bool = False
    two_sided: bool = False
    edges: tuple[str, str] = "wrap", "wrap"  # beyond its sides and its top, as np.pad names it


class Piece(NamedTuple):
    """A mesh in metres, with +y up."""

    triangles: Array  # (triangles, 3), anticlockwise
    positions: Array  # (frames, vertices, 3)
    normals: Array | None  # the same; without them each triangle is flat
    texcoords: Array  # (vertices, 2), from the picture's top left
    colours: Array | None  # (vertices, 3), from 0 to 1


class Baker:
    """Gathers one model's pieces, and refuses it as soon as it passes a limit."""

    def __init__(self, name: str, read_beside: ReadBeside) -> None:
        self.name, self._read_beside = name, read_beside
        self._counts, self._side_files = dict.fromkeys(LIMITS, 0), set[str]()
        self._pieces: dict[tuple[Paint, bool], list[Piece]] = {}

    def count(self, what: str, more: int) -> None:
        """To be called before so many more are made."""
        self._counts[what] += checked_count(more, 1 << 62, self.name, f"count of {what}", least=0)
        checked_count(self._counts[what], LIMITS[what], self.name, f"count of {what}", least=0)

    def side_file(self, path: str) -> bytes:
        """Tools write the paths of their own computer, so the bare name is tried too."""
        path = path.replace("\\", "/")
        bare = posixpath.basename(path)
        self._side_files.add(bare.lower())
        for place in path, bare, f"textures/{bare}":
            if (data := self._read_beside(place)) is not None:
                return data
        raise BadFileError(self.name, f"needs {path:.200}, which is not beside it")

    def picture(self, load: Callable[[], bytes]) -> Array:
        """A model whose picture is missing or damaged is still shown."""
        try:
            rgba = read_image(load(), f"{self.name}: a texture")
        except BadFileError as error:
            log.warning("%s; it is drawn without it", error)
            return WHITE
        self.count("texels", rgba[..., 0].size)
        return rgba

    def tinted(self, rgba: Array, colour: Array) -> Array:
        self.count("texels", rgba[..., 0].size)
        factors = np.rint(np.append(np.clip(colour, 0, 1), 1) * 255).astype(np.uint16)
        return np.asarray(rgba * factors // 255, np.uint8)

    def add(self, piece: Piece, paint: Paint) -> None:
        triangles, positions, normals, texcoords, colours = piece
        self.count("triangles", len(triangles))
        vertices = positions.shape[1]
        require(((triangles >= 0) & (triangles < vertices)).all(), "a triangle's vertex")
        require(np.abs(positions).max() <= MAX_COORDINATE / UNITS_PER_METRE, "a position")
        require(texcoords.shape == (vertices, 2), "the count of texture coordinates")
        if is_coloured := colours is not None and bool((colours < 0.99).any()):
            require(np.shape(colours) == (vertices, 3), "the count of colours")
        if normals is None or is_coloured:
            self.count(
                "vertices over all frames", len(positions) * max(triangles.size - vertices, 0)
            )
            piece = _unwelded(piece)
        self._pieces.setdefault((paint, is_coloured), []).append(piece)

    def finish(self, frame_names: list[str]) -> MeshModel:
        if not self._pieces:
            raise BadFileError(self.name, "has no triangles")
        self.count("materials", len(self._pieces))
        parts = [self._part(*key, pieces) for key, pieces in self._pieces.items()]
        flags = ModelFlags.HOLEY * any(part.rgba[..., 3].min() < 255 for part in parts)
        frames = [Group(number, name=name) for number, name in enumerate(frame_names)]
        return MeshModel(self.name, frames, parts, flags, self._side_files)

    def _part(self, paint: Paint, is_coloured: bool, pieces: list[Piece]) -> Part:
        triangles, positions, normals, texcoords, colours = zip(*pieces, strict=True)
        firsts = np.cumsum([0, *map(len, texcoords)])
        faces = np.concatenate([each + firsts[n] for n, each in enumerate(triangles)])
        places, rgba, luma = np.nan_to_num(np.concatenate(texcoords)), paint.rgba, paint.luma
        if paint.edges != ("wrap", "wrap") and np.abs(places - 0.5).max() > 0.51:
            luma = None if luma is None else unrolled(luma, places, paint.edges)[0]
            rgba, places = unrolled(rgba, places, paint.edges)
        if is_coloured:
            paint = replace(paint, rgba=rgba, luma=luma)
            places, rgba, luma = self._with_vertex_colours(paint, places, np.concatenate(colours))
        facing = np.concatenate(normals, axis=1, dtype=np.float32)[..., OUR_AXES]
        surface = Md3Surface(
            "",
            "",
            np.concatenate([faces[:, ::-1], *[faces] * paint.two_sided], dtype=np.int32),
            places.astype(np.float32),
            np.concatenate(positions, axis=1, dtype=np.float32)[..., OUR_AXES] * UNITS_PER_METRE,
            np.nan_to_num(facing / np.linalg.norm(facing, axis=-1, keepdims=True)).clip(-1, 1),
        )
        rgba = self.tinted(rgba, np.full(3, 1 if paint.unlit else BRIGHTNESS))
        return Part(surface, rgba, luma, paint.unlit)

    def _with_vertex_colours(
        self, paint: Paint, texcoords: Array, colours: Array
    ) -> tuple[Array, Array, Array | None]:
        """Each triangle is painted into a square of its own, so that no shader needs colours."""
        across = math.ceil(math.sqrt(len(colours) / 3))
        side = min(max(1024 >> (across - 1).bit_length(), 4), max(16, *paint.rgba.shape))
        self.count("texels", 8 * (across * side) ** 2)  # they are floats for a while
        down, right = np.mgrid[:side, :side] / (side - 1)
        shares = np.stack([1 - right - down, right, down], axis=-1, dtype=np.float32)

        def spread(values: Array) -> Array:
            corners = np.resize(values.astype(np.float32), (across, across, 3, values.shape[1]))
            texels = np.einsum("yxc,YXcv->YyXxv", shares, corners, optimize=True)
            return np.asarray(texels.reshape(across * side, across * side, -1))

        def sampled(picture: Array) -> Array:
            size = picture.shape[1::-1]
            at = np.floor(spread(texcoords) * size).astype(int) % size
            return np.asarray(picture[at[..., 1], at[..., 0]])

        rgba = sampled(paint.rgba)
        rgba[..., :3] = rgba[..., :3] * spread(colours).clip(0, 1)
        rows, columns = np.divmod(np.arange(len(colours) // 3), across)
        corners = np.array([(0, 0), (1, 0), (0, 1)]) * (side - 1) + 0.5
        places = (np.column_stack([columns, rows])[:, None] * side + corners) / (across * side)
        return places.reshape(-1, 2), rgba, None if paint.luma is None else sampled(paint.luma)


def unrolled(picture: Array, places: Array, edges: tuple[Any, Any]) -> tuple[Array, Array]:
    """The picture continued as far as the places reach, and where they are on that."""
    low = np.floor(places.min(axis=0) + 0.01).clip(-_MOST_TILES, 0).astype(int)
    high = np.ceil(places.max(axis=0) - 0.01).clip(1, _MOST_TILES).astype(int)
    columns, rows = (
        np.pad(np.arange(side), (-low[n] * side, (high[n] - 1) * side), edges[n])
        for n, side in enumerate(picture.shape[1::-1])
    )
    step = -(-max(len(rows), len(columns)) // MAX_TEXTURE_SIDE)
    return picture[np.ix_(rows[::step], columns[::step])], (places - low) / (high - low)


def _unwelded(piece: Piece) -> Piece:
    """With three vertices for each triangle alone."""
    corners = piece.triangles.ravel()
    at = piece.positions[:, corners]
    if piece.normals is None:
        normals = np.cross(at[:, 1::3] - at[:, ::3], at[:, 2::3] - at[:, ::3]).repeat(3, axis=1)
    else:
        normals = piece.normals[:, corners]
    colours = None if piece.colours is None else piece.colours[corners]
    triangles = np.arange(len(corners)).reshape(-1, 3)
    return Piece(triangles, at, normals, piece.texcoords[corners], colours)
