"""What is done to the whole view at once: render scale, tint and gamma."""

import struct

import moderngl
import numpy as np

from engine.render.resources import Resources
from engine.render.settings import RenderSettings
from engine.render.shaders import SKIN_UNIT, Mesh, Shaders


def blend_over(ctx: moderngl.Context) -> None:
    """Make blending lay a colour over the picture, whose own alpha stays opaque."""
    colour = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA
    alpha = moderngl.ZERO, moderngl.ONE
    ctx.blend_func = colour + alpha  # type: ignore[assignment]


def begin_pass(ctx: moderngl.Context, *, blended: bool) -> None:
    """Set OpenGL up for what hides the things behind it, or for what is blended over them."""
    blend_over(ctx)
    solid = moderngl.DEPTH_TEST | moderngl.CULL_FACE | moderngl.PROGRAM_POINT_SIZE
    ctx.enable_only(solid | moderngl.BLEND * blended)
    ctx.depth_func, ctx.fbo.depth_mask = "<", not blended


class ScreenPass:
    """With gamma and scale at 1 the view is drawn straight into the caller's framebuffer."""

    def __init__(self, resources: Resources, shaders: Shaders, settings: RenderSettings) -> None:
        self._ctx, self._shaders, self._settings = resources.ctx, shaders, settings
        self._spare_resources = resources.own(Resources(resources.ctx))
        self._spare: moderngl.Framebuffer | None = None
        corners = resources.buffer(np.array([0, 0, 2, 0, 0, 2], np.float32))
        self._triangle = Mesh(resources, corners, ("2f", "corner"))

    def target(self, framebuffer: moderngl.Framebuffer) -> moderngl.Framebuffer:
        """Where to draw the view that is to end up in `framebuffer`."""
        scale = self._settings.scale
        if scale == 1 and self._settings.gamma == 1:
            return framebuffer
        width, height = (max(round(side / scale), 1) for side in framebuffer.viewport[2:])
        if self._spare is None or self._spare.size != (width, height):
            self._spare_resources.release()
            self._spare = self._spare_resources.framebuffer((width, height))
        return self._spare

    def present(
        self,
        target: moderngl.Framebuffer,
        framebuffer: moderngl.Framebuffer,
        tint: tuple[float, float, float, float],
    ) -> None:
        """Finish the view that was drawn in `target`, and leave `framebuffer` in use."""
        if target is not framebuffer:
            framebuffer.use()
            self._copy(target, tint)
        elif tint[3] > 0:
            self._ctx.enable_only(moderngl.BLEND)
            self._cover(("screen",), tint)

    def _copy(self, source: moderngl.Framebuffer, tint: tuple[float, ...]) -> None:
        # Whole multiples keep their crisp pixels; any other scale would show uneven ones.
        smoothing = moderngl.LINEAR if self._settings.scale % 1 else moderngl.NEAREST
        view = source.color_attachments[0]
        assert isinstance(view, moderngl.Texture)
        view.filter = smoothing, smoothing
        view.use(SKIN_UNIT)
        self._ctx.enable_only(moderngl.NOTHING)
        self._cover(("screen", "COPY") + ("GAMMA",) * (self._settings.gamma != 1), tint)

    def _cover(self, variant: tuple[str, ...], tint: tuple[float, ...]) -> None:
        shader = self._shaders.get(variant)
        shader.set("tint", struct.pack("4f", *tint))
        shader.set("gamma", struct.pack("f", self._settings.gamma))
        self._triangle.draw(shader, 3)
