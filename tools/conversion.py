"""A glTF or OBJ model as an MDL: one skin in a palette, and 256 steps along each axis."""

import math
from pathlib import Path

import numpy as np
from PIL import Image

from engine.formats.animation import Group
from engine.formats.files import absolute, read_file, safe_name
from engine.formats.lmp import FIRST_FULLBRIGHT, TRANSPARENT
from engine.formats.mdl import Mdl
from engine.formats.meshes import read_mesh_model
from engine.formats.meshes.baking import unrolled
from engine.formats.meshes.model import MeshModel, Part
from engine.formats.mounts import FolderMount
from engine.jit import Array
from engine.values.vec import Vec3
from tools.writers import nearest_normals

SKIN_SIDE = 472  # with its top margin, the most that GLQuake takes
MOST_VERTICES, MOST_TRIANGLES = 2000, 4096  # QuakeSpasm's
_FRAME_NAME = 15
_GLOWS_FROM = 96


def read_model_file(path: Path) -> MeshModel:
    """Its side files may be in its folder or the one above, as in a mod's `progs`."""
    folder = absolute(path).parent

    def read_beside(name: str) -> bytes | None:
        root, name = (folder.parent, name[3:]) if name.startswith("../") else (folder, name)
        found = (safe := safe_name(name)) and FolderMount(root).locate(safe)
        return read_file(found) if found else None

    return read_mesh_model(read_file(path), str(path), read_beside)


def to_mdl(model: MeshModel, palette: Array) -> Mdl:
    skin, texels = _one_skin(model.parts, palette)
    surfaces = [part.surface for part in model.parts]
    points = np.concatenate([each.positions for each in surfaces], axis=1)
    origin, scale = points.min(axis=(0, 1)), np.maximum(np.ptp(points, axis=(0, 1)), 0.01) / 255
    facing = np.concatenate([each.normals for each in surfaces], axis=1)
    normals = np.array([nearest_normals(frame) for frame in facing])
    poses = np.dstack([np.rint((points - origin) / scale), normals]).astype(np.uint8)
    firsts = np.cumsum([0, *(len(each.texcoords) for each in surfaces)])
    triangles = np.concatenate([_outsides(it) + firsts[n] for n, it in enumerate(model.parts)])
    for channels in 4, 3:  # sharp edges are given up only to fit
        keys = np.hstack([texels, poses[..., :channels].swapaxes(0, 1).reshape(len(texels), -1)])
        _, kept, numbers = np.unique(keys, axis=0, return_index=True, return_inverse=True)
        if len(kept) <= MOST_VERTICES:
            break
    return Mdl(
        model.name,
        [Group(frame.first, name=_short_name(frame.name)) for frame in model.frames],
        poses=poses[:, kept],
        skins=[Group(0)],
        pictures=skin[None],
        texcoords=np.insert(texels[kept], 0, 0, axis=1),
        triangles=np.insert(numbers.ravel()[triangles], 0, 1, axis=1),
        scale=Vec3(*scale.tolist()),
        origin=Vec3(*origin.tolist()),
        flags=model.flags,
    )


def _short_name(name: str) -> str:
    animation, bar, step = name.rpartition("_")
    return animation[: _FRAME_NAME - 5] + bar + step if len(name) > _FRAME_NAME else name


def _outsides(part: Part) -> Array:
    """Blender makes every material two-sided, which a closed shape does not need."""
    triangles = part.surface.triangles
    fronts, backs = np.array_split(triangles, 2)
    if not np.array_equal(fronts, backs[:, ::-1]) or part.rgba[..., 3].min() < 255:
        return triangles
    points = np.unique(part.surface.positions[0], axis=0, return_inverse=True)[1].ravel()[fronts]
    edges = np.sort(np.dstack([points, np.roll(points, 1, axis=1)]).reshape(-1, 2))
    return triangles if (np.unique(edges, axis=0, return_counts=True)[1] % 2).any() else fronts


def _one_skin(parts: list[Part], palette: Array) -> tuple[Array, Array]:
    """The parts' pictures side by side, and each vertex's texel."""
    across = math.ceil(math.sqrt(len(parts)))
    tiles, texels = [], []
    for part in parts:
        rgba, places = unrolled(part.rgba, part.surface.texcoords, ("wrap", "wrap"))
        size = np.minimum(rgba.shape[1::-1], SKIN_SIDE // across // 8 * 8)
        luma = np.zeros_like(part.rgba) if part.luma is None else part.luma
        luma = part.rgba if part.unlit else luma
        luma = unrolled(luma, part.surface.texcoords, ("wrap", "wrap"))[0]
        tiles.append(_indices(_shrunk(rgba, size), _shrunk(luma, size), palette))
        texels.append((places * size).astype(np.int32).clip(0, size - 1))
    height, width = -(-np.max([tile.shape for tile in tiles], axis=0) // 8) * 8
    skin = np.zeros((math.ceil(len(parts) / across) * height, across * width), np.uint8)
    for number, tile in enumerate(tiles):
        y, x = number // across * height, number % across * width
        margins = (0, height - len(tile)), (0, width - tile.shape[1])
        skin[y : y + height, x : x + width] = np.pad(tile, margins, "edge")
        texels[number] += (x, y)
    # GLQuake takes the first texel's colour for background, and floods it with its neighbours'.
    skin = np.pad(skin, ((8, 0), (0, 0)), constant_values=TRANSPARENT)
    return skin, np.add(np.vstack(texels), (0, 8))


def _shrunk(rgba: Array, size: Array) -> Array:
    image = Image.fromarray(np.ascontiguousarray(rgba))
    return np.asarray(image.resize((int(size[0]), int(size[1])), Image.Resampling.BOX))


def _indices(rgba: Array, luma: Array, palette: Array) -> Array:
    def nearest(pixels: Array, first: int, end: int) -> Array:
        colours = palette[first:end].astype(np.float32)
        distances = (colours**2).sum(axis=1) - 2 * (pixels[..., :3] @ colours.T)
        return np.asarray(first + distances.argmin(axis=-1))

    glows = luma[..., :3].max(axis=-1) >= _GLOWS_FROM
    lit, glowing = nearest(rgba, 0, FIRST_FULLBRIGHT), nearest(luma, FIRST_FULLBRIGHT, TRANSPARENT)
    return np.where(rgba[..., 3] < 128, TRANSPARENT, np.where(glows, glowing, lit))
