"""Draws the faces of water, slime, lava and teleporters."""

import struct

from engine.render.atmosphere import Atmosphere
from engine.render.materials import Material
from engine.render.shaders import Shader, Shaders


class LiquidRenderer:
    """Warped, and as clear as the level or the player wants."""

    def __init__(self, shaders: Shaders, atmosphere: Atmosphere) -> None:
        self._shaders, self._atmosphere = shaders, atmosphere

    def is_clear(self, material: Material) -> bool:
        """Whether it has to be blended over what is behind it."""
        return self._atmosphere.opacity(material.name) < 1

    def prepare(self, material: Material) -> Shader:
        """Bind the liquid, and give the shader for it."""
        material.frames[0].use()
        shader = self._shaders.get(("liquid",) + ("LIGHTMAPPED",) * material.lightmapped)
        shader.set("opacity", struct.pack("f", self._atmosphere.opacity(material.name)))
        return shader
