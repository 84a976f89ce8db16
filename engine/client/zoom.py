"""Zooming the view in."""

import math

from engine.client.scene import Camera
from engine.console.console import Console

# Aliases, not commands, so that a config with a zoom of its own can replace them.
_ALIASES = {"+zoom": "zoom_active 1", "-zoom": "zoom_active 0", "togglezoom": "toggle zoom_active"}
_ALIASES |= dict.fromkeys(("zoom_in", "zoom_out"), "togglezoom")  # what Quake's F11 is bound to


class Zoom:
    """`narrowing` is the share of the view's width that is left."""

    def __init__(self, console: Console) -> None:
        self._active = console.variable("zoom_active", False, "what +zoom and togglezoom set")
        self._fov = console.preference("zoom_fov", 30.0, "fov when zoomed in", 10, 170)
        self._speed = console.preference("zoom_speed", 8.0, "zooms a second; 0 is at once", 0)
        for name, text in _ALIASES.items():
            console.alias(name, text, lasting=False)
        self._progress, self.narrowing = 0.0, 1.0

    def apply(self, camera: Camera, fov: float, seconds: float) -> None:
        """Narrow the camera in a frame that took so many seconds. `fov` is the variable's."""
        if not (self._progress or self._active.value):
            return
        step = self._speed.value * seconds if self._speed.value else 1.0
        self._progress += min(max(self._active.value - self._progress, -step), step)
        self.narrowing = _width(fov + (self._fov.value - fov) * self._progress) / _width(fov)
        if self._progress:
            camera.fov_x = 2 * math.degrees(math.atan(_width(camera.fov_x) * self.narrowing))


def _width(fov: float) -> float:
    return math.tan(math.radians(fov / 2))
