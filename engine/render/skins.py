"""Pictures as OpenGL textures."""

from enum import Enum, auto
from typing import NamedTuple

import moderngl
import numpy as np

from engine.jit import Array
from engine.map.materials import Picture
from engine.render.resources import Resources
from engine.render.settings import TEXTURE_MODES, RenderSettings
from engine.render.shaders import COVERAGE_UNIT, SKIN_UNIT


class Wrap(Enum):
    """How a picture is laid on its surface."""

    TILED = auto()  # the only kind with mipmaps, which would mix a model's skin with its margin
    REPEATED = auto()
    CLAMPED = auto()


class Skin(NamedTuple):
    """The two textures of skin.glsl."""

    colours: moderngl.Texture
    coverage: moderngl.Texture | None = None
    defines: tuple[str, ...] = ()  # that a shader needs for it

    def use(self) -> None:
        """Bind them for the next draws."""
        self.colours.use(SKIN_UNIT)
        if self.coverage:
            self.coverage.use(COVERAGE_UNIT)


class Skins:
    """Makes a level's skins, and keeps their filters as the settings say."""

    def __init__(self, resources: Resources, settings: RenderSettings) -> None:
        self._resources, self._settings = resources, settings
        self._textures: list[tuple[moderngl.Texture, Wrap, bool]] = []
        self._smooth: dict[tuple[Picture, Wrap], moderngl.Texture | moderngl.TextureCube] = {}
        self._filter = settings.texture_mode, settings.anisotropy

    def make(self, picture: Picture, wrap: Wrap, *, holes: bool = False) -> Skin:
        rgba = picture.rgba.copy()
        rgba[..., 3] = picture.glow * np.uint8(255)
        defines = ("HOLES",) * holes + ("LUMA",) * (picture.luma is not None)
        if not defines:
            return Skin(self.texture(rgba, wrap))
        solid = picture.rgba[..., 3] > 127
        coverage = np.zeros_like(rgba) if picture.luma is None else _fitted(picture.luma, rgba)
        coverage[..., 3] = solid * np.uint8(255)
        colours = _bled(rgba, solid) if holes else rgba
        return Skin(self.texture(colours, wrap), self.texture(coverage, wrap), defines)

    def smooth(self, picture: Picture, wrap: Wrap) -> moderngl.Texture | moderngl.TextureCube:
        """For art that was not drawn texel by texel: it is trilinear, whatever the setting."""
        if (picture, wrap) not in self._smooth:
            is_box = picture.rgba.ndim == 4
            made = (
                self._resources.cube(picture.rgba)
                if is_box
                else self.texture(picture.rgba, wrap, smooth=True)
            )
            self._smooth[picture, wrap] = made
        return self._smooth[picture, wrap]

    def texture(self, rgba: Array, wrap: Wrap, *, smooth: bool = False) -> moderngl.Texture:
        """A filtered texture from an array shaped (height, width, 4)."""
        step = -(-max(rgba.shape[:2]) // self._resources.largest_texture)
        texture = self._resources.texture(rgba[::step, ::step])
        texture.repeat_x = texture.repeat_y = wrap != Wrap.CLAMPED
        self._textures.append((texture, wrap, smooth))
        self._apply_filter(texture, wrap, smooth)
        return texture

    def follow_settings(self) -> None:
        """Apply a change of filter to every skin."""
        wanted = self._settings.texture_mode, self._settings.anisotropy
        if wanted != self._filter:
            self._filter = wanted
            for texture, wrap, smooth in self._textures:
                self._apply_filter(texture, wrap, smooth)

    def _apply_filter(self, texture: moderngl.Texture, wrap: Wrap, smooth: bool) -> None:
        mode, anisotropy = self._filter
        shrinking, enlarging = TEXTURE_MODES["GL_LINEAR_MIPMAP_LINEAR" if smooth else mode]
        if wrap != Wrap.TILED and not smooth:
            shrinking, anisotropy = enlarging, 1.0
        if shrinking != enlarging:
            texture.build_mipmaps()
        texture.filter = shrinking, enlarging
        if anisotropy != texture.anisotropy:
            texture.anisotropy = anisotropy


def _fitted(luma: Array, rgba: Array) -> Array:
    from PIL import Image

    return np.array(Image.fromarray(luma).resize((rgba.shape[1], rgba.shape[0])))


def _bled(rgba: Array, solid: Array) -> Array:
    """Fill holes with their neighbours' colours, or filtering would fringe them in pink."""
    bled = rgba.copy()
    if solid.any():
        bled[~solid] = rgba[solid].mean(axis=0)
    texels, colours = (each.view(np.uint32)[..., 0] for each in (bled, rgba))
    for shift in (1, 1), (1, -1), (-1, 1), (-1, -1), (0, 1), (0, -1), (1, 0), (-1, 0):
        beside_solid = np.roll(solid, shift, (0, 1)) & ~solid
        np.copyto(texels, np.roll(colours, shift, (0, 1)), where=beside_solid)
    return bled
