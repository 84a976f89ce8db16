"""Flickering, pulsing and switched lights."""

import numpy as np

from engine.client.scene import LIGHT_STYLES, NORMAL_LIGHT
from engine.jit import Array

_LETTERS_PER_SECOND = 10
_LETTER_STEP = NORMAL_LIGHT / (ord("m") - ord("a"))


class LightStyles:
    """A pattern of letters for each style, and the brightness that they give now."""

    def __init__(self) -> None:
        self._patterns: dict[int, str] = {}
        self._scales = np.full(LIGHT_STYLES, NORMAL_LIGHT, np.float32)
        self._step: int | None = None

    def set(self, style: int, pattern: str) -> None:
        """An empty pattern is normal light."""
        self._patterns[style] = pattern or "m"
        self._step = None

    def at(self, time: float) -> Array:
        """Each style's scale."""
        step = int(time * _LETTERS_PER_SECOND)
        if step != self._step:
            self._step = step
            self._scales = self._scales.copy()  # earlier scenes keep theirs
            self._scales[list(self._patterns)] = [
                max(ord(pattern[step % len(pattern)]) - ord("a"), 0) * _LETTER_STEP
                for pattern in self._patterns.values()
            ]
        return self._scales
