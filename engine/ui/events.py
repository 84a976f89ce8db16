"""Turns pyglet's events into what a `Screen` takes. The methods' names are pyglet's."""

from pathlib import Path

from pyglet.window import key

from engine.console.console import Console
from engine.ui.keyboard import BUTTON_NAMES, KEY_NAMES, typable
from engine.ui.platforms import NativeWindow
from engine.ui.screen import Screen

_MOST_NOTCHES = 8  # of the wheel in one event


class Events:
    """Push this on the window's handlers."""

    def __init__(self, window: NativeWindow, screen: Screen, console: Console) -> None:
        self._window, self._screen, self._console = window, screen, console
        self._last_key = ""
        self._wheel = 0.0  # a touchpad scrolls in fractions of a notch

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._last_key = name = KEY_NAMES.get(symbol, "")
        if name == "enter" and modifiers & key.MOD_ALT:
            self._console.execute("toggle vid_fullscreen")
        elif name:
            self._key(name, down=True)
        if name == "v" and modifiers & key.MOD_ACCEL and self._screen.modal_layer:
            pasted = ";".join(self._window.get_clipboard_text().splitlines())
            self._screen.type_text(typable(pasted, ""))

    def on_key_release(self, symbol: int, _modifiers: int) -> None:
        if symbol in KEY_NAMES:
            self._key(KEY_NAMES[symbol], down=False)

    def on_text(self, text: str) -> None:
        self._screen.type_text(typable(text, self._last_key))

    def on_mouse_press(self, x: float, y: float, button: int, _modifiers: int) -> None:
        self.on_mouse_motion(x, y)
        if button in BUTTON_NAMES:
            self._key(BUTTON_NAMES[button], down=True)

    def on_mouse_release(self, _x: float, _y: float, button: int, _modifiers: int) -> None:
        if button in BUTTON_NAMES:
            self._key(BUTTON_NAMES[button], down=False)

    def on_mouse_motion(self, x: float, y: float, *_: float) -> None:
        self._screen.point(x, self._window.get_framebuffer_size()[1] - 1 - y)

    on_mouse_drag = on_mouse_motion

    def on_mouse_counts(self, right: float, down: float, stamp: float | None) -> None:
        if self._window.captured:
            self._screen.move_mouse(right, down, stamp)

    def on_mouse_scroll(self, _x: float, _y: float, _sideways: float, up: float) -> None:
        self._wheel += up
        notches = int(self._wheel)
        self._wheel -= notches
        for _ in range(min(abs(notches), _MOST_NOTCHES)):
            for down in (True, False):
                self._key("mwheelup" if notches > 0 else "mwheeldown", down)

    def on_activate(self) -> None:
        self._screen.focus(True)

    def on_deactivate(self) -> None:
        self._screen.focus(False)

    def on_file_drop(self, _x: float, _y: float, paths: list[str]) -> None:
        self._screen.on_drop([Path(path) for path in paths])

    def _key(self, name: str, down: bool) -> None:
        self._screen.key(name, down, self._window.event_time)
