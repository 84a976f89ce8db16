"""Pictures of palette indices as OpenGL textures, all filtered the same way."""

from typing import NamedTuple

import moderngl
import numpy as np

from engine.formats.lmp import FIRST_FULLBRIGHT, TRANSPARENT
from engine.jit import Array
from engine.render.resources import Resources
from engine.render.settings import TEXTURE_MODES, RenderSettings
from engine.render.shaders import COVERAGE_UNIT, SKIN_UNIT


class Skin(NamedTuple):
    """The two textures of skin.glsl."""

    colours: moderngl.Texture
    coverage: moderngl.Texture | None = None

    def use(self) -> None:
        """Bind them for the next draws."""
        self.colours.use(SKIN_UNIT)
        if self.coverage:
            self.coverage.use(COVERAGE_UNIT)


class Skins:
    """Makes a level's skins, and keeps their filters as the settings say."""

    def __init__(self, resources: Resources, palette: Array, settings: RenderSettings) -> None:
        self.palette = palette
        self._resources, self._settings = resources, settings
        fullbright = np.where(np.arange(256) >= FIRST_FULLBRIGHT, 255, 0)
        self._rgba = np.column_stack([palette, fullbright]).astype(np.uint8)
        self._textures: list[moderngl.Texture] = []
        self._filter = settings.texture_mode, settings.anisotropy

    def make(self, indices: Array, *, holes: bool = False, repeat: bool = True) -> Skin:
        """A skin from an array shaped (height, width)."""
        rgba = self._rgba.take(indices, axis=0)
        if not holes:
            return Skin(self.texture(rgba, repeat))
        solid = indices != TRANSPARENT
        coverage = solid[..., np.newaxis] * np.uint8(255)
        return Skin(self.texture(_bled(rgba, solid), repeat), self.texture(coverage, repeat))

    def texture(self, pixels: Array, repeat: bool = True) -> moderngl.Texture:
        """A filtered texture from an array shaped (height, width, channels)."""
        step = -(-max(pixels.shape[:2]) // self._resources.largest_texture)
        texture = self._resources.texture(pixels[::step, ::step])
        texture.repeat_x = texture.repeat_y = repeat
        self._textures.append(texture)
        self._apply_filter(texture)
        return texture

    def follow_settings(self) -> None:
        """Apply a change of filter to every skin."""
        wanted = self._settings.texture_mode, self._settings.anisotropy
        if wanted != self._filter:
            self._filter = wanted
            for texture in self._textures:
                self._apply_filter(texture)

    def _apply_filter(self, texture: moderngl.Texture) -> None:
        mode, anisotropy = self._filter
        if "MIPMAP" in mode:
            texture.build_mipmaps()
        texture.filter = TEXTURE_MODES[mode]
        if anisotropy != texture.anisotropy:
            texture.anisotropy = anisotropy


def _bled(rgba: Array, solid: Array) -> Array:
    """Fill holes with their neighbours' colours, or filtering would fringe them in pink."""
    bled = rgba.copy()
    if solid.any():
        bled[~solid] = rgba[solid].mean(axis=0)
    for shift in (1, 1), (1, -1), (-1, 1), (-1, -1), (0, 1), (0, -1), (1, 0), (-1, 0):
        beside_solid = np.roll(solid, shift, (0, 1)) & ~solid
        bled[beside_solid] = np.roll(rgba, shift, (0, 1))[beside_solid]
    return bled
