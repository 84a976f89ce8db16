"""Draws a `Scene`. This is the renderer's front door, and the order of a frame's passes."""

import math

import moderngl

from engine.client.scene import Scene
from engine.map.content import Content
from engine.map.map import Map
from engine.render.graphics import Graphics
from engine.render.level import Draw, DrawLists, LevelRenderer
from engine.render.line import LineRenderer
from engine.render.resources import Resources
from engine.render.screen import ScreenPass, begin_pass
from engine.render.settings import RenderSettings
from engine.render.shaders import Shaders
from engine.render.view import FRAME_BYTES, Projection, RenderView
from engine.system.heap import return_holes

_FLOAT32_RANGE = 1e38
_VOID = 0.0, 0.0, 0.0


class Renderer:
    """One for the life of an OpenGL context."""

    def __init__(self, ctx: moderngl.Context, content: Content, settings: RenderSettings) -> None:
        self.settings = settings
        self._ctx, self._content = ctx, content
        self._resources = resources = Resources(ctx)
        self._shaders = resources.own(Shaders(ctx))
        self._frame_block = resources.own(ctx.buffer(reserve=FRAME_BYTES, dynamic=True))
        self._screen = ScreenPass(resources, self._shaders, settings, content)
        self._lines = LineRenderer(resources, self._shaders)
        self._level_resources = resources.own(Resources(ctx))
        self._level: LevelRenderer | None = None

    def load_level(self, level: Map, model_names: list[str]) -> None:
        """Free the last level and load this one. Names added to the list later are loaded too.

        The list is the protocol's: entry 0 is unused, 1 is the world, and "*N" is an inline model.
        """
        self._level = None
        self._level_resources.release()
        graphics = Graphics(self._level_resources, self._shaders, self.settings)
        self._level = LevelRenderer(graphics, self._content, level, model_names)
        return_holes()

    def draw(self, scene: Scene, framebuffer: moderngl.Framebuffer) -> None:
        """Fill the framebuffer's viewport, and leave the framebuffer in use."""
        if not all(framebuffer.viewport[2:]):  # a minimised window
            return
        target = self._screen.target(framebuffer)
        target.use()
        if self._level and _can_be_seen(scene):
            self._draw_level(self._level, scene, target)
        else:
            target.clear(*_VOID, 1.0)
        self._screen.present(target, framebuffer, scene.tint)

    def reload_shaders(self) -> None:
        """Compile the .glsl files again. If one is broken, raise and keep the last good ones."""
        self._shaders.reload()

    def release(self) -> None:
        """Free every OpenGL object."""
        self._level = None
        self._resources.release()

    def _draw_level(self, level: LevelRenderer, scene: Scene, target: moderngl.Framebuffer) -> None:
        warped = self.settings.water_warp and scene.submerged
        view = RenderView(scene.camera, target.viewport[2:], scene.time, warped)
        plan = level.plan(scene, view)  # it uploads textures, so before anything waits on them
        fog = level.atmosphere.fog
        self._shaders.common = ("FOG",) * (fog[3] > 0) + ("SAMPLED",) * self._screen.is_sampled
        self._ctx.front_face = "cw"
        self._frame_block.bind_to_uniform_block(0)

        def project(projection: Projection) -> None:
            self._frame_block.orphan()
            self._frame_block.write(view.frame_block(projection, fog, level.atmosphere.sky_cover))

        target.clear(*(fog[:3] if fog[3] else _VOID), 1.0)
        for nearer, projection in enumerate(view.projections(*level.bounds)):
            if nearer:
                _clear_depth(target)
            project(projection)
            self._draw_slice(level, plan, scene, target)
        if plan.weapon:
            project(view.weapon_projection())
            begin_pass(self._ctx, blended=True)
            target.depth_mask = True
            self._run(plan.weapon, scene.time)

    def _draw_slice(
        self, level: LevelRenderer, plan: DrawLists, scene: Scene, target: moderngl.Framebuffer
    ) -> None:
        begin_pass(self._ctx, blended=False)
        self._run(plan.opaque, scene.time)
        level.particles.draw(scene.particles, scene.camera.origin, self.settings.particles)
        if plan.blended:
            begin_pass(self._ctx, blended=True)
            self._run(plan.blended, scene.time)
            target.depth_mask = True
        self._lines.draw(scene.lines, scene.camera.origin)

    def _run(self, draws: list[Draw], time: float) -> None:
        for draw, what in draws:
            draw(what, time)


def _can_be_seen(scene: Scene) -> bool:
    """A script or a demo may put the camera at infinity, or at no number at all."""
    return math.hypot(*scene.camera.origin, *scene.camera.angles, scene.time) < _FLOAT32_RANGE


def _clear_depth(framebuffer: moderngl.Framebuffer) -> None:
    framebuffer.color_mask = False, False, False, False
    framebuffer.clear()
    framebuffer.color_mask = True, True, True, True
    framebuffer.use()  # moderngl applies the mask only here
