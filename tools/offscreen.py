"""OpenGL with no window."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import moderngl

from engine.render.resources import OPENGL_VERSION, Resources
from engine.system.errors import UserError


@contextmanager
def windowless_context() -> Iterator[moderngl.Context]:
    """A context that is current within the block, and takes all its objects with it."""
    linux = sys.platform == "linux"
    options = {"backend": "egl"} if linux else {}
    try:
        ctx = moderngl.create_context(OPENGL_VERSION, standalone=True, **options)  # type: ignore[arg-type]
    except Exception as error:  # glcontext raises nothing more specific
        remedy = (
            "install your graphics driver or Mesa (apt install libegl1 libgl1 libgl1-mesa-dri)"
            if linux
            else "update your graphics driver"
        )
        raise UserError(f"OpenGL 3.3 is not available ({error}): {remedy}.") from error
    try:
        yield ctx
    finally:
        ctx.release()


def offscreen_framebuffer(ctx: moderngl.Context, size: tuple[int, int]) -> moderngl.Framebuffer:
    """A framebuffer with colour and depth that lasts as long as its context."""
    return Resources(ctx).framebuffer(size)
