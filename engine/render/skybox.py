"""The skybox that the level or the player names, which takes the place of the map's own sky."""

import moderngl

from engine.formats.search_path import SearchPath
from engine.map.pictures import PictureFinder
from engine.render.atmosphere import Atmosphere
from engine.render.graphics import Graphics
from engine.render.resources import Resources
from engine.render.shaders import SKIN_UNIT, Shader
from engine.system.errors import log


class SkyboxRenderer:
    """Loads a skybox when its name changes. One that cannot be loaded leaves the map's own sky."""

    def __init__(self, graphics: Graphics, atmosphere: Atmosphere, files: SearchPath) -> None:
        self._resources = graphics.resources.own(Resources(graphics.resources.ctx))
        self._shaders, self._atmosphere, self._files = graphics.shaders, atmosphere, files
        self._name = ""
        self._box: moderngl.TextureCube | None = None
        self._follow_name()

    def bind(self) -> Shader | None:
        """If there is a skybox, bind it and give its shader."""
        self._follow_name()
        if not self._box:
            return None
        self._box.use(SKIN_UNIT)
        return self._shaders.get(("sky", "SKYBOX"))

    def _follow_name(self) -> None:
        if self._atmosphere.skybox == self._name:
            return
        self._resources.release()
        self._name, self._box = self._atmosphere.skybox, None
        if not self._name:
            return
        pictures = PictureFinder(self._files)
        box = pictures.find_box(f"gfx/env/{self._name}")
        if box:
            self._box = self._resources.cube(box.rgba)
        else:
            log.warning("%s; showing the map's own sky", pictures.missing[0])
