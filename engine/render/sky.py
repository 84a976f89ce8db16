"""Draws sky faces: Quake's two scrolling layers, or the skybox that the level names."""

import io

import moderngl
import numpy as np

from engine.formats.search_path import Found, SearchPath
from engine.jit import Array
from engine.render.atmosphere import Atmosphere
from engine.render.resources import Resources
from engine.render.shaders import SKIN_UNIT, Shader, Shaders
from engine.system.errors import BadFileError, log

MAX_SKYBOX_SIDE = 4096
_SIDES = "ft", "bk", "up", "dn", "rt", "lf"  # in a cube map's order, as sky.glsl turns the axes
_FORMATS = {"tga": "TGA", "png": "PNG", "jpg": "JPEG"}
_SEAMLESS_CUBE_MAPS = 0x884F


class SkyRenderer:
    """Loads a skybox when its name changes. One that cannot be loaded leaves the map's own sky."""

    def __init__(
        self, resources: Resources, shaders: Shaders, atmosphere: Atmosphere, files: SearchPath
    ) -> None:
        self._resources = resources.own(Resources(resources.ctx))
        self._shaders, self._atmosphere, self._files = shaders, atmosphere, files
        self._name = ""
        self._box: moderngl.TextureCube | None = None
        self._follow_name()

    def prepare(self) -> Shader:
        """Bind the skybox, if there is one, in place of the layers. Gives the shader."""
        self._follow_name()
        if self._box:
            self._box.use(SKIN_UNIT)
            return self._shaders.get(("sky", "SKYBOX"))
        return self._shaders.get(("sky",))

    def _follow_name(self) -> None:
        if self._atmosphere.skybox == self._name:
            return
        self._resources.release()
        self._name, self._box = self._atmosphere.skybox, None
        if not self._name:
            return
        try:
            sides = _read_skybox(self._files, self._name)
        except BadFileError as error:
            log.warning("%s; showing the map's own sky", error)
            return
        ctx = self._resources.ctx
        self._box = self._resources.own(ctx.texture_cube(sides.shape[1:3], 4, sides))
        ctx.enable_direct(_SEAMLESS_CUBE_MAPS)


def _read_skybox(files: SearchPath, name: str) -> Array:
    """RGBA shaped (6, side, side, 4). Many sets have a tiny bottom, or none, as it never shows."""
    from PIL import Image

    found = [_find_side(files, f"gfx/env/{name}{side}") for side in _SIDES]
    pictures = [_read_side(each) if each else np.zeros((1, 1, 4), np.uint8) for each in found]
    if not any(found):
        raise BadFileError(f"gfx/env/{name}rt.tga", "not found")
    side = max(max(picture.shape[:2]) for picture in pictures)
    return np.array([Image.fromarray(picture).resize((side, side)) for picture in pictures])


def _find_side(files: SearchPath, stem: str) -> Found | None:
    return next(filter(None, (files.find(f"{stem}.{suffix}") for suffix in _FORMATS)), None)


def _read_side(found: Found) -> Array:
    from PIL import Image

    try:
        with Image.open(io.BytesIO(found.read()), formats=list(_FORMATS.values())) as picture:
            if max(picture.size) > MAX_SKYBOX_SIDE:
                raise BadFileError(
                    found.path, f"is more than {MAX_SKYBOX_SIDE} pixels wide or high"
                )
            return np.asarray(picture.convert("RGB").convert("RGBA"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise BadFileError(
            found.path, "is not a TGA, PNG or JPEG picture, or is damaged"
        ) from error
