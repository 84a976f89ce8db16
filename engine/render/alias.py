"""Draws MDL, MD3, glTF and OBJ models. All poses are in a texture: a frame uploads nothing."""

import math
from typing import NamedTuple

import numpy as np

from engine.formats.md3 import Md3Surface
from engine.formats.mdl import Mdl, ModelFlags
from engine.formats.mdl_normals import NORMALS
from engine.formats.meshes.model import MeshModel
from engine.jit import Array
from engine.map.materials import Picture
from engine.render.graphics import Graphics
from engine.render.placement import ALIAS, Batch
from engine.render.shaders import LOOKUP_UNIT, Mesh
from engine.render.skins import Wrap
from engine.system.errors import BadFileError
from engine.values.vec import Vec3

LOOKUP_WIDTH = 1024  # as in alias.glsl


class PosedMesh(NamedTuple):
    """An MDL, or one surface of an MD3."""

    poses: Array  # float32 (poses, vertices, 4): a position, and its normal as three bytes
    corners: Array  # float32: a vertex's number, and its place on the skin
    indices: Array  # int32, of corners
    pictures: list[Picture]  # one for each of the MDL's
    wrap: Wrap


def mdl_mesh(model: Mdl, pictures: list[Picture]) -> PosedMesh:
    normals = _packed(np.asarray(NORMALS))[model.poses[..., 3]]
    poses = np.dstack([model.positions(), normals])
    return PosedMesh(poses, *_shared_corners(model), pictures, Wrap.REPEATED)


def md3_mesh(surface: Md3Surface, pictures: list[Picture]) -> PosedMesh:
    poses = np.dstack([surface.positions, _packed(surface.normals)])
    corners = np.column_stack([np.arange(poses.shape[1], dtype=np.float32), surface.texcoords])
    return PosedMesh(poses, corners, surface.triangles.ravel(), pictures, Wrap.TILED)


class AliasRenderer:
    """One model, for any number of entities. The MDL says what their frames and skins mean."""

    kind = ALIAS

    def __init__(self, graphics: Graphics, model: Mdl | MeshModel, meshes: list[PosedMesh]) -> None:
        resources, holey = graphics.resources, bool(model.flags & ModelFlags.HOLEY)
        # numpy is slow along a short last axis
        points = np.concatenate([each.poses.reshape(-1, 4) for each in meshes]).T[:3].copy()
        self.bounds = Vec3(*points.min(axis=1).tolist()), Vec3(*points.max(axis=1).tolist())
        self.model, self._shaders = model, graphics.shaders
        self.pictures = model.skins if isinstance(model, Mdl) else [model.skin(0)]
        self._parts = []
        for poses, corners, indices, pictures, wrap in meshes:
            lookup = resources.texture(_in_rows(poses, resources.largest_texture, model.name), "f4")
            vertices = resources.buffer(np.insert(corners, 1, poses.shape[1], axis=1))
            layout = "2f 2f", "vertex", "coordinates"
            mesh = Mesh(resources, vertices, layout, resources.buffer(indices))
            skins = {it: graphics.skins.make(it, wrap, holes=holey) for it in set(pictures)}
            looks = [(skins[it], ("alias", *skins[it].defines)) for it in pictures]
            self._parts.append((mesh, len(indices), lookup, looks))

    def draw(self, batch: Batch, _time: float) -> None:
        """Draw a batch of entities."""
        for mesh, index_count, lookup, looks in self._parts:
            skin, variant = looks[batch.picture]
            shader = self._shaders.get(variant)
            shader.place_at(batch.row)
            skin.use()
            lookup.use(LOOKUP_UNIT)
            mesh.draw(shader, index_count, 0, batch.instances)


def _packed(normals: Array) -> Array:
    packed: Array = np.rint((normals + 1) * 127.5) @ (1, 1 << 8, 1 << 16)
    return packed.astype(np.float32)


def _in_rows(poses: Array, most_rows: int, name: str) -> Array:
    """A texel for each vertex of each pose."""
    count = poses[..., 0].size
    rows = math.ceil(count / LOOKUP_WIDTH)
    if rows > min(most_rows, 2**24 // LOOKUP_WIDTH):  # a float32 counts no further
        raise BadFileError(name, f"has too many poses to draw: {count:,} vertices in all")
    return np.resize(poses, (rows, LOOKUP_WIDTH, 4))


def _shared_corners(model: Mdl) -> tuple[Array, Array]:
    """Vertices and indices. Only a vertex on the skin's seam may have to be there twice."""
    numbers = model.triangles[:, 1:]
    behind_seam = (model.texcoords[numbers, 0] != 0) & (model.triangles[:, :1] == 0)
    keys = (2 * numbers + behind_seam).ravel()
    _, firsts, indices = np.unique(keys, return_index=True, return_inverse=True)
    corners = np.column_stack([numbers.ravel(), model.corner_uvs().reshape(-1, 2)])
    return corners[firsts].astype(np.float32), indices.astype(np.int32)
