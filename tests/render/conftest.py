"""A renderer whose pictures are easy to predict."""

import numpy as np
import pytest

from engine.client.scene import Camera, Scene
from engine.map.content import open_content
from engine.map.quake import quake_map
from engine.render.renderer import Renderer
from engine.render.screenshots import read_picture
from engine.render.settings import RenderSettings
from engine.values.vec import Vec3
from tests.render.rooms import PALETTE
from tools.offscreen import offscreen_framebuffer, windowless_context

SIDE = 128  # at 90 degrees, a unit that is 64 away is one pixel across


class Stage:
    """By default the eye is at the origin and looks along +x, so +y is to the left."""

    def __init__(self, ctx, folder):
        self.ctx, self.folder = ctx, folder
        self.settings = RenderSettings(texture_mode="GL_NEAREST", water_warp=False)
        self.framebuffer = offscreen_framebuffer(ctx, (SIDE, SIDE))
        self.renderer = None
        self.write("gfx/palette.lmp", PALETTE.tobytes())

    def write(self, name, data):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(data)

    def open(self, name, *models):
        """A map that has been written to the folder."""
        content = open_content(self.folder)
        self.renderer = Renderer(self.ctx, content, self.settings)
        self.renderer.load_level(content.level(name), ["", name, *models])

    def load(self, bsp, *models):
        """The first of `models` is model 2."""
        self.renderer = self.renderer or Renderer(
            self.ctx, open_content(self.folder), self.settings
        )
        self.names = ["", bsp.name, *models]
        self.renderer.load_level(
            quake_map(bsp, lambda: open_content(self.folder).palette), self.names
        )

    def picture(self, eye=(0, 0, 0), angles=(0, 0, 0), time=0.0, fov=90.0, **parts):
        camera = Camera(Vec3(*map(float, eye)), Vec3(*angles), fov)
        self.renderer.draw(Scene(camera, time, **parts), self.framebuffer)
        assert self.ctx.error == "GL_NO_ERROR"
        return read_picture(self.framebuffer).astype(int)

    def centre(self, **scene):
        """The colour in the middle, equal to any within rounding of it."""
        return pytest.approx(tuple(self.picture(**scene)[SIDE // 2, SIDE // 2]), abs=2)

    def box(self, colour, **scene):
        """Left, top, right and bottom of the pixels of that palette colour, from the middle."""
        near = np.abs(self.picture(**scene) - PALETTE[colour]).max(axis=2) <= 12
        rows, columns = np.array(near.nonzero()) - SIDE // 2
        if not len(rows):
            return None
        return pytest.approx((columns.min(), rows.min(), columns.max() + 1, rows.max() + 1), abs=1)


@pytest.fixture
def stage(opengl, tmp_path):
    with windowless_context() as ctx:
        yield Stage(ctx, tmp_path)
