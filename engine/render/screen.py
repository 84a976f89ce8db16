"""What is done to the whole view at once: scale, antialiasing, palette, tint and gamma."""

import struct

import moderngl
import numpy as np

from engine.jit import Array
from engine.map.content import Content
from engine.render.resources import Resources
from engine.render.settings import RenderSettings
from engine.render.shaders import LOOKUP_UNIT, SKIN_UNIT, Mesh, Shaders

SHADES = 64  # of red, green and blue that the palette look tells apart
_DITHERS = 0.0, 4.0, 2.0, 0.0  # for each `palette_look`, in 255ths


def blend_over(ctx: moderngl.Context) -> None:
    """Make blending lay a colour over the picture, whose own alpha stays opaque."""
    colour = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA
    alpha = moderngl.ZERO, moderngl.ONE
    ctx.blend_func = colour + alpha  # type: ignore[assignment]


def begin_pass(ctx: moderngl.Context, *, blended: bool) -> None:
    """Set OpenGL up for what hides the things behind it, or for what is blended over them."""
    if blended:
        blend_over(ctx)
    solid = moderngl.DEPTH_TEST | moderngl.CULL_FACE | moderngl.PROGRAM_POINT_SIZE
    ctx.enable_only(solid | moderngl.BLEND * blended)
    ctx.depth_func, ctx.fbo.depth_mask = "<", not blended


class ScreenPass:
    """With no effect but a tint, the view is drawn straight into the caller's framebuffer."""

    def __init__(
        self, resources: Resources, shaders: Shaders, settings: RenderSettings, content: Content
    ) -> None:
        self._ctx, self._shaders, self._settings = resources.ctx, shaders, settings
        self._content, self._most_samples = content, resources.ctx.max_samples
        self._spare_resources = resources.own(Resources(resources.ctx))
        self._made_for: object = None
        self._spares: list[moderngl.Framebuffer] = []  # drawn into the first, read from the last
        self._palette_resources = resources.own(Resources(resources.ctx))
        self._palette: Array | None = None
        corners = resources.buffer(np.array([0, 0, 2, 0, 0, 2], np.float32))
        self._triangle = Mesh(resources, corners, ("2f", "corner"))

    @property
    def is_sampled(self) -> bool:
        """Whether the view is antialiased."""
        return min(self._settings.antialiasing, self._most_samples) > 1

    def target(self, framebuffer: moderngl.Framebuffer) -> moderngl.Framebuffer:
        """Where to draw the view that is to end up in `framebuffer`."""
        settings = self._settings
        is_plain = settings.scale == settings.gamma == settings.contrast == 1
        if is_plain and not (settings.palette_look or self.is_sampled):
            return framebuffer
        width, height = (max(round(side / settings.scale), 1) for side in framebuffer.viewport[2:])
        if (wanted := (width, height, settings.antialiasing)) != self._made_for:
            self._made_for = None
            self._spare_resources.release()
            samples = 1 << min(settings.antialiasing, self._most_samples).bit_length() >> 1
            self._spares = [
                self._spare_resources.framebuffer((width, height), count)
                for count in [samples] * self.is_sampled + [0]
            ]
            self._made_for = wanted
        return self._spares[0]

    def present(
        self,
        target: moderngl.Framebuffer,
        framebuffer: moderngl.Framebuffer,
        tint: tuple[float, float, float, float],
    ) -> None:
        """Finish the view that was drawn in `target`, and leave `framebuffer` in use."""
        if target is not framebuffer:
            if target is not self._spares[-1]:
                self._ctx.copy_framebuffer(self._spares[-1], target)
            framebuffer.use()
            self._copy(self._spares[-1], tint)
        elif tint[3] > 0:
            self._ctx.enable_only(moderngl.BLEND)
            blend_over(self._ctx)
            self._cover(("screen",), tint)

    def _copy(self, source: moderngl.Framebuffer, tint: tuple[float, ...]) -> None:
        settings = self._settings
        # Whole multiples keep their crisp pixels; any other scale would show uneven ones.
        smoothing = moderngl.LINEAR if settings.scale % 1 else moderngl.NEAREST
        view = source.color_attachments[0]
        assert isinstance(view, moderngl.Texture)
        view.filter = smoothing, smoothing
        view.use(SKIN_UNIT)
        variant = ("screen", "COPY") + ("GAMMA",) * (settings.gamma != 1)
        if settings.palette_look:
            self._use_palette(self._content.palette)
            variant += ("PALETTE",)
        self._ctx.enable_only(moderngl.NOTHING)
        self._cover(variant, tint)

    def _use_palette(self, palette: Array) -> None:
        if palette is not self._palette:
            self._palette_resources.release()
            self._palette, self._nearest = (
                palette,
                self._palette_resources.texture(_nearest(palette)),
            )
        self._nearest.use(LOOKUP_UNIT)

    def _cover(self, variant: tuple[str, ...], tint: tuple[float, ...]) -> None:
        settings, shader = self._settings, self._shaders.get(variant)
        grading = settings.gamma, settings.contrast, _DITHERS[settings.palette_look]
        shader.set("tint", struct.pack("4f", *tint))
        shader.set("grading", struct.pack("3f", *grading))
        self._triangle.draw(shader, 3)


def _nearest(palette: Array) -> Array:
    """The `lookup` of screen.glsl."""
    from PIL import Image

    shades = np.indices((SHADES,) * 3, np.uint8).reshape(3, SHADES, -1) * (256 // SHADES)
    colours = Image.new("P", (1, 1))
    colours.putpalette(palette.tobytes())
    every = Image.fromarray(np.dstack(list(shades)))
    return np.asarray(every.quantize(palette=colours, dither=Image.Dither.NONE).convert("RGBA"))
