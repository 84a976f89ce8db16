"""What each of a level's renderers is made with."""

from engine.render.resources import Resources
from engine.render.settings import RenderSettings
from engine.render.shaders import Shaders
from engine.render.skins import Skins


class Graphics:
    """`resources` frees all that is made for the level."""

    def __init__(self, resources: Resources, shaders: Shaders, settings: RenderSettings) -> None:
        self.resources, self.shaders, self.settings = resources, shaders, settings
        self.skins = Skins(resources, settings)
