"""The window and its OpenGL context. The host owns the loop: `pump_events`, draw, `present`."""

from __future__ import annotations

import contextlib
import itertools
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import moderngl
import pyglet

from engine.console.console import Console
from engine.map.content import open_content
from engine.render.canvas import GLYPH_SIZE, Canvas
from engine.render.painter import AMBER, LINE_HEIGHT, Painter, wrapped
from engine.render.resources import OPENGL_VERSION
from engine.render.screen_layer import ScreenLayer
from engine.render.screenshots import read_picture, save_picture
from engine.system.errors import BadFileError, UserError
from engine.system.paths import data_folder
from engine.ui.gamepad import Controllers, Gamepad
from engine.ui.screen import Screen, hud_scale
from engine.ui.video import SMALLEST, VideoSettings

if TYPE_CHECKING:
    from engine.ui.platforms import NativeWindow

TITLE = "Foreshock"
_PROGRESS_BAR, _MOST_COLUMNS = (280, 4), 64
_NOTICE_FRAME = 0.05  # seconds
_CANCELLING = frozenset({"escape", "bbutton"})  # a gamepad's Start is also escape


class Window:
    """Raises `UserError` where there is no display or no OpenGL 3.3."""

    def __init__(self, console: Console) -> None:
        self._console, self._settings = console, VideoSettings(console)
        self._mode = self._settings.size
        self._native, self.ctx = _open(*self._mode, vsync=self._settings.vsync.value)
        self.framebuffer: moderngl.Framebuffer = self.ctx.screen
        self._controllers = Controllers()
        self._gamepad: Gamepad | None = None
        self._screen: Screen | None = None
        self._progress_canvas: Canvas | None = None
        self._follow_settings()

    @property
    def size(self) -> tuple[int, int]:
        """In the framebuffer's pixels, of which a high-DPI screen has more than the window."""
        width, height = self._native.get_framebuffer_size()
        return max(int(width), 1), max(int(height), 1)

    @property
    def closed(self) -> bool:
        """Whether the user has asked to close it."""
        return bool(self._native.has_exit)

    @property
    def mouse_source(self) -> str:
        """Where the mouse's counts come from, in words."""
        return self._native.mouse_source

    def attach(self, screen: Screen, gamepad: Gamepad | None = None) -> None:
        """From now on, give keys, mouse and gamepads to this screen, and obey its console."""
        from engine.ui.events import Events

        self._screen, self._gamepad, self._console = screen, gamepad, screen.console
        self._settings = VideoSettings(screen.console)
        screen.focus(self._native.focused)
        self._events = Events(self._native, screen, self._console)  # pyglet's hold on it is weak
        self._native.push_handlers(self._events)

    def detach(self) -> None:
        """Undo `attach`."""
        self._native.remove_handlers(self._events)
        self._screen = self._gamepad = None

    def pump_events(self) -> None:
        """Deliver what has happened since the last call, and follow the video settings."""
        if self._gamepad:
            self._controllers.poll(self._gamepad)
        self._native.dispatch_events()
        self._native.capture_mouse(self._screen is not None and self._screen.wants_mouse)
        self._follow_settings()

    def present(self) -> None:
        """Show what has been drawn."""
        if self._settings.screenshot_wanted:
            self._settings.screenshot_wanted = False
            self._save_screenshot()
        self._native.flip()

    def show_progress(self, fraction: float, text: str) -> None:
        """A frame that needs no kernel, for while they compile. Closing the window then exits."""
        self.pump_events()
        if self.closed:
            raise SystemExit
        self._show_notice(text, fraction)

    def show_failure(self, text: str, seconds: float) -> None:
        """Show why the game cannot go on, for so long or until a key is pressed."""
        self.pump_events()
        self._native.key_was_pressed, end = False, time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if self.closed or self._native.key_was_pressed:
                return
            self._show_notice(f"{text}\n\nPress a key to quit.", left / seconds)
            time.sleep(_NOTICE_FRAME)
            self.pump_events()

    def wait_for(self, is_done: Callable[[], bool], text: str) -> bool:
        """Show a notice with a clock until then. False if the user gave up first."""
        assert self._screen is not None
        began = time.monotonic()
        with _blocked(self._screen) as pressed:
            while not is_done():
                self._show_notice(f"{text}\n\n{time.monotonic() - began:.0f} s. Escape cancels.")
                time.sleep(_NOTICE_FRAME)
                self.pump_events()
                if self.closed or pressed & _CANCELLING:
                    return False
        return True

    def close(self) -> None:
        self._native.close()

    def _show_notice(self, text: str, fraction: float | None = None) -> None:
        """A frame with the logo, this text and perhaps a bar. It handles no events."""
        if self._progress_canvas is None:
            self._progress_canvas = Canvas(self.ctx, open_content())
        self.framebuffer.use()
        self.framebuffer.clear(0.04, 0.035, 0.03, 1.0)
        self._progress_canvas.begin(*self.size)
        _draw_progress(Painter(self._progress_canvas, hud_scale(*self.size)), fraction, text)
        self._progress_canvas.flush()
        self.present()

    def _follow_settings(self) -> None:
        native, settings, mode = self._native, self._settings, self._settings.size
        if native.fullscreen != settings.fullscreen.value:
            native.capture_mouse(False)  # the grab belongs to a window that is replaced
            native.set_fullscreen(settings.fullscreen.value)
        if mode != self._mode and not native.fullscreen:
            self._mode = mode
            native.set_size(*mode)
        timing = self._screen is not None and self._screen.client.demos.timing
        if bool(native.vsync) != (settings.vsync.value and not timing):
            native.set_vsync(not native.vsync)
        self.framebuffer.viewport = 0, 0, *self.size

    def _save_screenshot(self) -> None:
        folder = data_folder() / "screenshots"
        paths = (folder / f"foreshock{number:04}.png" for number in itertools.count())
        try:
            path = next(path for path in paths if not path.exists())
            save_picture(path, read_picture(self.framebuffer))
            self._console.print(f"wrote {path}")
        except (BadFileError, OSError) as error:
            self._console.print(str(error))


class _Blocker(ScreenLayer):
    """It takes every press. The game still hears releases, so that no key sticks."""

    modal = takes_every_key = True

    def __init__(self) -> None:
        self.pressed: set[str] = set()

    def press(self, key: str) -> bool:
        self.pressed.add(key)
        return True


@contextlib.contextmanager
def _blocked(screen: Screen) -> Iterator[set[str]]:
    """Keep keys, buttons, text and dropped files from a screen, and give what is pressed."""
    screen.layers.append(blocker := _Blocker())
    on_drop, screen.on_drop = screen.on_drop, lambda _: None
    try:
        yield blocker.pressed
    finally:
        screen.layers.remove(blocker)
        screen.on_drop = on_drop


def _draw_progress(painter: Painter, fraction: float | None, text: str) -> None:
    lines = wrapped(text, min(int(painter.width) // GLYPH_SIZE - 2, _MOST_COLUMNS))
    x, y = painter.place((0.5, 0.55), _PROGRESS_BAR)
    lowest = painter.height - LINE_HEIGHT * (len(lines) + 2)  # the text matters more than the logo
    y = max(min(y, lowest), 0)
    painter.centred_picture("gfx/logo.lmp", y - 24 - painter.canvas.picture_size("gfx/logo.lmp")[1])
    if fraction is not None:
        painter.rectangle(x, y, *_PROGRESS_BAR, (0.4, 0.35, 0.3, 1.0))
        painter.bar((x, y), _PROGRESS_BAR, fraction, AMBER)
    for row, line in enumerate(lines):
        painter.text(line, painter.width / 2, y + 14 + LINE_HEIGHT * row, align=0.5)


def _open(width: int, height: int, *, vsync: bool) -> tuple[NativeWindow, moderngl.Context]:
    pyglet.options.debug_gl = False  # it would check for errors after every call
    pyglet.options.shadow_window = False
    # pyglet and glcontext raise many kinds of exception here, some only on some platforms.
    try:
        pyglet.display.get_display()
    except Exception as error:
        raise UserError(
            "there is no display to open a window on: start from a desktop, "
            "or use `foreshock shot` or `foreshock sim`, which need none."
        ) from error
    try:
        from engine.ui.platforms import window_class

        config = pyglet.gl.Config(  # type: ignore[abstract]
            major_version=3,
            minor_version=3,
            forward_compatible=True,
            double_buffer=True,
            depth_size=24,
        )
        native = window_class()(
            width=width,
            height=height,
            caption=TITLE,
            resizable=True,
            vsync=vsync,
            config=config,
            file_drops=True,
        )
        ctx = moderngl.create_context(OPENGL_VERSION)
    except Exception as error:
        raise UserError(
            f"OpenGL 3.3 is not available ({str(error) or type(error).__name__}): update your "
            "graphics driver, or on Linux install Mesa (apt install libgl1 libgl1-mesa-dri)."
        ) from error
    native.set_minimum_size(*SMALLEST)
    native.adopt_layout()
    return native, ctx
