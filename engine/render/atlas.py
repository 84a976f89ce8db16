"""The one texture that holds every 2D picture in use."""

from collections.abc import Callable

import numpy as np

from engine.map.content import Content
from engine.render.resources import Resources
from engine.system.errors import log

ATLAS_SIZE = 2048

Box = tuple[int, int, int, int]  # left, top, right and bottom, in texels


class Atlas:
    """Pictures are added in rows as they are asked for. When it is full it starts again."""

    WHITE: Box = (0, 0, 1, 1)

    def __init__(
        self, resources: Resources, content: Content, before_clearing: Callable[[], None]
    ) -> None:
        self.texture = resources.texture(np.zeros((ATLAS_SIZE, ATLAS_SIZE, 4), np.uint8))
        self.texture.write(b"\xff" * 4, self.WHITE)
        self._content = content
        self._before_clearing = before_clearing
        self.epoch = 0  # counts the times that it has started again
        self._clear()

    def find(self, name: str) -> Box | None:
        """Where a picture is, or None if the content has none that fits."""
        if self._version != self._content.version:
            self._before_clearing()
            self._clear()
        if name not in self._boxes:
            box = self._add(name)
            self._boxes[name] = box
        return self._boxes[name]

    def _clear(self) -> None:
        self._version, self.epoch = self._content.version, self.epoch + 1
        self._boxes: dict[str, Box | None] = {}
        self._left = self._top = self._bottom = 1  # of the row being filled

    def _add(self, name: str) -> Box | None:
        pixels = self._content.picture(name)
        if pixels is None:
            return None
        height, width = pixels.shape[:2]
        if max(width, height) >= ATLAS_SIZE:
            log.warning("%s: a picture must be less than %d pixels each way", name, ATLAS_SIZE)
            return None
        if self._left + width > ATLAS_SIZE:
            self._left, self._top = 0, self._bottom
        if self._top + height > ATLAS_SIZE:
            self._before_clearing()
            self._clear()
        left, top = self._left, self._top
        self.texture.write(pixels, (left, top, width, height))
        self._left, self._bottom = left + width, max(self._bottom, top + height)
        return left, top, left + width, top + height
