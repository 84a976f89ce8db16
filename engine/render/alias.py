"""Draws MDL models. All the poses are in a texture, so a frame uploads nothing."""

import math
import struct

import numpy as np

from engine.formats.mdl import Mdl, ModelFlags
from engine.formats.mdl_normals import NORMALS
from engine.jit import Array
from engine.map.materials import Picture
from engine.render.graphics import Graphics
from engine.render.placement import ALIAS, Placed
from engine.render.shaders import LOOKUP_UNIT, Mesh
from engine.render.skins import Wrap
from engine.system.errors import BadFileError

LOOKUP_WIDTH = 1024  # as in alias.glsl
_POSES = struct.Struct("3f")


class AliasRenderer:
    """One model, for any number of entities."""

    kind = ALIAS

    def __init__(self, graphics: Graphics, model: Mdl, pictures: list[Picture]) -> None:
        resources, skins = graphics.resources, graphics.skins
        self.bounds = model.bounds()
        self._model, self._shaders = model, graphics.shaders
        holey = bool(model.flags & ModelFlags.HOLEY)
        self._variant = ("alias",) + ("HOLES",) * holey
        self._skins = [skins.make(picture, Wrap.REPEATED, holes=holey) for picture in pictures]
        self._vertex_count = model.poses.shape[1]
        self._poses = resources.texture(_pose_lookup(model, resources.largest_texture), "f4")
        vertices, indices = _shared_corners(model)
        self._index_count = len(indices)
        layout = "1f 2f", "vertex", "coordinates"
        self._mesh = Mesh(resources, resources.buffer(vertices), layout, resources.buffer(indices))

    def draw(self, entity: Placed, time: float) -> None:
        """Draw an entity on its way from one frame to the next, or along its frame's own loop."""
        model, clock = self._model, time + entity.phase
        frame = model.frame(entity.frame)
        if entity.blend < 1 and entity.previous_frame != entity.frame:
            old = model.frame(entity.previous_frame).at(clock)
            new, blend = frame.at(clock), entity.blend
        else:
            old, new, blend = frame.between(clock)
        shader = self._shaders.get(self._variant)
        shader.set("placement", entity.uniform)
        shader.set("poses", _POSES.pack(old * self._vertex_count, new * self._vertex_count, blend))
        self._skins[model.skin(entity.skin).at(clock)].use()
        self._poses.use(LOOKUP_UNIT)
        self._mesh.draw(shader, self._index_count)


def _pose_lookup(model: Mdl, most_rows: int) -> Array:
    """A texel for each vertex of each pose: its position, and its normal as three bytes."""
    count = model.poses[..., 0].size
    rows = math.ceil(count / LOOKUP_WIDTH)
    if rows > min(most_rows, 2**24 // LOOKUP_WIDTH):  # a float32 counts no further
        raise BadFileError(model.name, f"has too many poses to draw: {count:,} vertices in all")
    packed_normals = np.rint((np.asarray(NORMALS) + 1) * 127.5) @ (1, 1 << 8, 1 << 16)
    texels = np.zeros((rows * LOOKUP_WIDTH, 4), np.float32)
    texels[:count, :3] = model.positions().reshape(-1, 3)
    texels[:count, 3] = packed_normals[model.poses[..., 3].ravel()]
    return texels.reshape(rows, LOOKUP_WIDTH, 4)


def _shared_corners(model: Mdl) -> tuple[Array, Array]:
    """Vertices and indices. Only a vertex on the skin's seam may have to be there twice."""
    numbers = model.triangles[:, 1:]
    behind_seam = (model.texcoords[numbers, 0] != 0) & (model.triangles[:, :1] == 0)
    keys = (2 * numbers + behind_seam).ravel()
    _, firsts, indices = np.unique(keys, return_index=True, return_inverse=True)
    corners = np.column_stack([numbers.ravel(), model.corner_uvs().reshape(-1, 2)])
    return corners[firsts].astype(np.float32), indices.astype(np.int32)
