"""pyglet's window, taught what each platform needs to give keys by place and the mouse in counts.

Importing this connects to the display.
"""

import contextlib
import ctypes
import functools
import importlib
import sys
import time
from typing import TYPE_CHECKING, Any

import pyglet
from pyglet.window import mouse

from engine.ui.keyboard import MAC_SYMBOLS, PC_SYMBOLS
from engine.ui.raw_mouse import RawMouse, Report

if TYPE_CHECKING:
    PygletWindow = Any
else:
    from pyglet.window import Window as PygletWindow

_X_KEYCODE_OFFSET, _X_KEY_PRESS, _X_MOTION = 8, 2, 6
_XDND_HAS_TYPE_LIST, _XDND_VERSION_SHIFT = 1, 24
_RAW_TRUSTED_SECONDS = 0.5  # after a raw event, the pointer's own motion is only its echo
_SCAN_CODE_TO_VIRTUAL_KEY = 1
_COCOA_MIDDLE_BUTTON, _COCOA_TERMINATE_CANCEL = 2, 0


class NativeWindow(PygletWindow):  # type: ignore[misc]
    """Gives each report of the mouse as an `on_mouse_counts` event."""

    mouse_source = "pyglet's relative motion"
    focused, captured = True, False
    key_was_pressed = False
    event_time: float | None = None  # of the key or button that is being handled, in seconds

    def capture_mouse(self, captured: bool) -> None:
        """Hide the pointer and keep it in the window, or let it go."""
        if captured != self.captured:
            self.captured = captured
            self.set_exclusive_mouse(captured)

    def adopt_layout(self) -> None:
        """Called when the keyboard's layout may have changed."""

    def on_activate(self) -> None:
        self.focused = True
        self.adopt_layout()

    def on_deactivate(self) -> None:
        self.focused = False

    def on_mouse_motion(self, _x: float, _y: float, right: float, up: float) -> None:
        self._add_motion(right, up, dragged=False)

    def on_mouse_drag(self, _x: float, _y: float, right: float, up: float, *_: int) -> None:
        self._add_motion(right, up, dragged=True)

    def on_key_press(self, *_: int) -> None:
        """pyglet would close the window on Escape."""
        self.key_was_pressed = True

    def _add_motion(self, right: float, up: float, *, dragged: bool) -> None:
        scale = self._motion_scale(dragged=dragged)
        self._report((right / scale, -up / scale, self.event_time))

    def _report(self, report: Report) -> None:
        self.dispatch_event("on_mouse_counts", *report)

    def _motion_scale(self, *, dragged: bool) -> float:
        """What pyglet has multiplied the counts by."""
        return 1.0


NativeWindow.register_event_type("on_mouse_counts")


class X11Window(NativeWindow):
    """Prefers XInput2's counts to the pointer's pixels, which the desktop accelerates."""

    mouse_source = "pointer motion, which the desktop may accelerate"
    _raw: RawMouse | None = None
    _raw_trusted_until = 0.0

    def __init__(self, **options: Any) -> None:
        self._pointer: list[Report] = []
        super().__init__(**options)
        with contextlib.suppress(OSError):
            self._raw = RawMouse()
            self.mouse_source = "raw XInput2 motion"

    def adopt_layout(self) -> None:
        # pyglet ignores a key that it believes is down, and it missed the releases.
        self.pressed_keys: set[int] = set()

    def dispatch_events(self) -> None:
        if _xlib().XPending(self._x_display):  # each of pyglet's searches would ask the server
            super().dispatch_events()
            self._take_leftovers()
        self.dispatch_pending_events()
        self._allow_dispatch_event = True  # or pyglet would keep them for the next frame
        for report in self._take_reports():
            super()._report(report)
        self._allow_dispatch_event = False

    def _take_leftovers(self) -> None:
        """pyglet fetches a dropped file's name only in a loop of its own, and keymaps never."""
        xlib = _xlib()
        event, source = xlib.XEvent(), (self._x_display, self._window, xlib.SelectionNotify)
        while xlib.XCheckTypedWindowEvent(*source, ctypes.byref(event)):
            self.dispatch_platform_event(event)
            if event.xselection.selection == self._xdnd_atoms["XdndSelection"]:
                self._finish_drop()
        while xlib.XCheckTypedEvent(self._x_display, xlib.KeymapNotify, ctypes.byref(event)):
            pass

    def dispatch_platform_event(self, event: Any) -> None:
        self.event_time = _time_of(event)
        super().dispatch_platform_event(event)

    def dispatch_platform_event_view(self, event: Any) -> None:
        self.event_time = _time_of(event)
        # pyglet would warp the pointer for each of a fast mouse's 8,000 events a second.
        echo = event.type == _X_MOTION and self._applied_mouse_exclusive
        if not (echo and time.monotonic() < self._raw_trusted_until):
            super().dispatch_platform_event_view(event)

    def close(self) -> None:
        if self._raw:
            self._raw.close()
            self._raw = None
        super().close()

    def _report(self, report: Report) -> None:
        self._pointer.append(report)

    def _take_reports(self) -> list[Report]:
        pointer, self._pointer, now = self._pointer, [], time.monotonic()
        # The two come over separate connections, so the pointer's may have overtaken the raw.
        if self._raw and (raw := self._raw.poll(wait_for_server=bool(pointer))):
            self._raw_trusted_until = now + _RAW_TRUSTED_SECONDS
            return raw
        return pointer if now > self._raw_trusted_until else []

    def _event_drag_enter(self, event: Any) -> None:
        """pyglet crashes if the types on offer are few enough to be listed in the event."""
        source, flags, *types = event.xclient.data.l
        if flags & _XDND_HAS_TYPE_LIST:
            super()._event_drag_enter(event)
            return
        wanted = self._xdnd_atoms["text/uri-list"]
        self._xdnd_source, self._xdnd_version = source, flags >> _XDND_VERSION_SHIFT
        self._xdnd_format = wanted if wanted in types else None

    def _finish_drop(self) -> None:
        """pyglet tells the root window, and leaves the file manager waiting."""
        xlib, atoms = _xlib(), self._xdnd_atoms
        event = xlib.XEvent()
        message = event.xclient
        message.type, message.window = xlib.ClientMessage, self._xdnd_source
        message.message_type, message.format = atoms["XdndFinished"], 32
        message.data.l[:3] = self._window, True, atoms["XdndActionCopy"]
        xlib.XSendEvent(self._x_display, message.window, False, 0, ctypes.byref(event))
        xlib.XFlush(self._x_display)

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        text, _ = super()._event_text_symbol(event)
        place = PC_SYMBOLS.get(event.xkey.keycode - _X_KEYCODE_OFFSET)
        # The other keys go by their meaning without Shift, which may change between down and up.
        return text, place or _xlib().XKeycodeToKeysym(self._x_display, event.xkey.keycode, 0)


def _time_of(event: Any) -> float | None:
    """Keys, buttons and motion hold it in the same place. One that a program sent may have 0."""
    is_timed = _X_KEY_PRESS <= event.type <= _X_MOTION and event.xkey.time
    return event.xkey.time / 1000 if is_timed else None


@functools.cache
def _xlib() -> Any:
    return importlib.import_module("pyglet.libs.x11.xlib")


class WindowsWindow(NativeWindow):
    """pyglet reads raw input here, but names keys by the layout's virtual codes.

    A message's time goes in steps of 16 ms, longer than a tick, so their order tells more.
    """

    mouse_source = "raw input"

    def __init__(self, **options: Any) -> None:
        # Only a context can give WGL's call for a core one. Without this, pyglet makes a legacy
        # context, in which NVIDIA's points have no gl_PointCoord.
        if not pyglet.gl._shadow_window:
            pyglet.options.shadow_window = True
            pyglet.gl._create_shadow_window()
        super().__init__(**options)

    def set_vsync(self, vsync: bool) -> None:
        """pyglet leaves a window's to the desktop, which does not make a frame wait."""
        super().set_vsync(vsync)
        self.context.set_vsync(vsync)

    def adopt_layout(self) -> None:
        keymap = importlib.import_module("pyglet.libs.win32.winkey").keymap
        to_virtual_key = vars(ctypes)["windll"].user32.MapVirtualKeyW
        for scan_code, symbol in PC_SYMBOLS.items():
            keymap[to_virtual_key(scan_code, _SCAN_CODE_TO_VIRTUAL_KEY)] = symbol

    def _motion_scale(self, *, dragged: bool) -> float:
        return float(self.scale) if dragged else 1.0


class MacWindow(NativeWindow):
    """pyglet expects to own the loop here, and passes on too little of the mouse's events."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._app = _launched_app()

    def dispatch_events(self) -> None:
        """Polls by bare pointers, as C programs do: pyglet's own polling loses events on an M1."""
        cocoa, pointer = _cocoa(), ctypes.c_void_p
        take = functools.partial(
            cocoa.send_message,
            self._app,
            "nextEventMatchingMask:untilDate:inMode:dequeue:",
            argtypes=[ctypes.c_uint64, pointer, pointer, ctypes.c_bool],
        )
        self._allow_dispatch_event = True
        self.dispatch_pending_events()
        with cocoa.AutoReleasePool():
            while event := take(cocoa.NSAnyEventMask, None, cocoa.NSDefaultRunLoopMode, True):
                cocoa.send_message(self._app, "sendEvent:", event, argtypes=[pointer])
        self._allow_dispatch_event = False

    def dispatch_event(self, name: str, *values: Any) -> None:
        if name == "on_mouse_scroll":
            values = *values[:3], _notches(self._app.currentEvent())
        elif name in ("on_mouse_press", "on_mouse_release") and values[2] == mouse.MIDDLE:
            number = self._app.currentEvent().buttonNumber()  # pyglet calls all others the middle
            if number != _COCOA_MIDDLE_BUTTON:
                values = *values[:2], 1 << number, *values[3:]
        super().dispatch_event(name, *values)

    def adopt_layout(self) -> None:
        # pyglet asks the layout about any key code that its own table lacks.
        importlib.import_module("pyglet.libs.darwin.quartzkey").keymap.update(MAC_SYMBOLS)

    def _motion_scale(self, *, dragged: bool) -> float:
        return 1.0 if dragged else float(self._nswindow.backingScaleFactor())


def _notches(event: Any) -> float:
    """Upward. A wheel gives an event for each notch, however far the system would scroll for it."""
    up: float = event.deltaY()
    if event.hasPreciseScrollingDeltas():  # a touchpad
        return up
    if not up and event.modifierFlags() & _cocoa().NSShiftKeyMask:  # which turns it sideways
        up = event.deltaX()
    return (up > 0) - (up < 0)


@functools.cache
def _launched_app() -> Any:
    """Cocoa's application, in front. Cmd-Q closes the window, where it would end the process."""

    def applicationShouldTerminate_(*_: object) -> int:  # noqa: N802
        for window in pyglet.app.windows:
            window.has_exit = True
        return _COCOA_TERMINATE_CANCEL

    delegate = importlib.import_module("pyglet.app.cocoa")._AppDelegate_Implementation._AppDelegate
    delegate.method("Q@")(applicationShouldTerminate_)
    loop: Any = pyglet.app.platform_event_loop
    loop.start()
    return loop.NSApp


def _cocoa() -> Any:
    return importlib.import_module("pyglet.libs.darwin.cocoapy")


def window_class() -> type[NativeWindow]:
    """The one for this machine."""
    return {"win32": WindowsWindow, "darwin": MacWindow}.get(sys.platform, X11Window)
