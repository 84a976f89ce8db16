"""Draws sprites."""

import math
import struct

import numpy as np

from engine.formats.spr import Sprite, SpritePicture
from engine.map.materials import Picture
from engine.render.graphics import Graphics
from engine.render.placement import SPRITE, Batch
from engine.render.shaders import Mesh
from engine.render.skins import Wrap
from engine.values.vec import Vec3

_CORNERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)], np.float32)
_INDICES = np.array([0, 1, 2, 2, 1, 3, 0, 2, 1, 2, 3, 1], np.int32)  # both sides


class SpriteRenderer:
    """One sprite, for any number of entities."""

    kind = SPRITE

    def __init__(self, graphics: Graphics, sprite: Sprite, pictures: list[Picture]) -> None:
        resources, skins = graphics.resources, graphics.skins
        edges = [_edges(picture) for picture in sprite.pictures]
        reach = math.sqrt(2) * max(abs(edge) for each in edges for edge in each)
        self.bounds = Vec3(-reach, -reach, -reach), Vec3(reach, reach, reach)
        self.model, self.pictures, self._shaders = sprite, sprite.frames, graphics.shaders
        self._variant = "sprite", sprite.orientation.name
        self._edges = [struct.pack("4f", *each) for each in edges]
        self._skins = [skins.make(picture, Wrap.CLAMPED, holes=True) for picture in pictures]
        corners, indices = resources.buffer(_CORNERS), resources.buffer(_INDICES)
        self._mesh = Mesh(resources, corners, ("2f", "corner"), indices)

    def draw(self, batch: Batch, _time: float) -> None:
        """Draw a batch of entities."""
        skin = self._skins[batch.picture]
        shader = self._shaders.get(self._variant + skin.defines)
        shader.place_at(batch.row)
        shader.set("edges", self._edges[batch.picture])
        skin.use()
        self._mesh.draw(shader, len(_INDICES), 0, batch.instances)


def _edges(picture: SpritePicture) -> tuple[int, int, int, int]:
    height, width = picture.pixels.shape[:2]
    return picture.left, picture.top, picture.left + width, picture.top - height
