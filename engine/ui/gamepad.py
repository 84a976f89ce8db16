"""Gamepads: pyglet finds and reads them, and `Gamepad` gives what they do to a `Screen`."""

import contextlib
import math
import select
import sys
from functools import partial
from pathlib import Path
from typing import Any

import pyglet

from engine.client.sticks import LEVEL, Tilt
from engine.system.errors import log
from engine.ui.screen import Screen

_BUTTONS = {
    **{name: f"{name}button" for name in "abxy"},
    **{"leftshoulder": "lshoulder", "rightshoulder": "rshoulder", "start": "escape"},
    **{"lefttrigger": "ltrigger", "righttrigger": "rtrigger", "back": "tab"},
    **{"leftstick": "lthumb", "rightstick": "rthumb"},
}
_DIRECTIONS = {"dpad_up": (0, 1), "dpad_down": (0, -1), "dpad_left": (-1, 0), "dpad_right": (1, 0)}
_MENU_TILT = 0.6  # at which the left stick counts as the direction pad
_LONGEST_FRAME = 0.25  # seconds; a level's loading is no turn
_LINUX_NEEDS = Path("/dev/input"), Path("/proc/bus/input/devices")
_MOST_READS = 32  # of a device in one frame


class Gamepad:
    """All that are plugged in act as one. The names of the `on_` methods are pyglet's."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._input = screen, screen.client.input
        self._trigger = screen.console.preference(
            "joy_deadzone_trigger", 0.2, "how far a trigger is pulled before it counts", 0, 0.95
        )
        self._tilts: dict[tuple[object, str], Tilt] = {}
        self._held: dict[object, set[str]] = {}  # by each pad; by None, as the stick in a menu

    def on_button_press(self, pad: object, button: str) -> None:
        self._hold(pad, _BUTTONS.get(button), True)

    def on_button_release(self, pad: object, button: str) -> None:
        self._hold(pad, _BUTTONS.get(button), False)

    def on_trigger_motion(self, pad: object, trigger: str, pull: float) -> None:
        self._hold(pad, _BUTTONS[trigger], pull > self._trigger.value)

    def on_dpad_motion(self, pad: object, tilt: Tilt) -> None:
        for key, (x, y) in _DIRECTIONS.items():
            self._hold(pad, key, x * tilt[0] + y * tilt[1] > _MENU_TILT)

    def on_stick_motion(self, pad: object, stick: str, tilt: Tilt) -> None:
        self._tilts[pad, stick] = tilt

    def on_disconnect(self, pad: object) -> None:
        self._tilts[pad, "leftstick"] = self._tilts[pad, "rightstick"] = LEVEL
        for key in _BUTTONS.values() | _DIRECTIONS.keys():
            self._hold(pad, key, False)

    def advance(self, seconds: float) -> None:
        """Let the sticks act for a frame of this length."""
        if not self._tilts:
            return
        screen, sticks = self._screen, self._input.sticks
        left, right = self._tilt("leftstick"), self._tilt("rightstick")
        sticks.left, sticks.right = (left, right) if screen.wants_mouse else (LEVEL, LEVEL)
        self._input.turn_by_stick(min(seconds, _LONGEST_FRAME))
        x, y = left
        in_menu = screen.modal_layer and not screen.modal_layer.takes_every_key
        self.on_dpad_motion(None, ((x, 0) if abs(x) > abs(y) else (0, y)) if in_menu else LEVEL)

    def _tilt(self, stick: str) -> Tilt:
        tilts = (tilt for (_, name), tilt in self._tilts.items() if name == stick)
        return max(tilts, key=lambda tilt: math.hypot(*tilt), default=LEVEL)

    def _hold(self, pad: object, key: str | None, down: bool) -> None:
        """A pad is heard behind other windows too."""
        held, down = self._held.setdefault(pad, set()), down and self._screen.focused
        if key and down != (key in held):
            held ^= {key}
            self._screen.key(key, down)


class Controllers:
    """The devices. They are looked for after the first frame, so that the start does not wait."""

    def __init__(self) -> None:
        self._manager: Any = None
        self._polls = 0
        self._gamepad: Gamepad

    def poll(self, gamepad: Gamepad) -> None:
        """Tell it what has happened since the last call."""
        self._gamepad, self._polls = gamepad, self._polls + 1
        if self._polls == 2 and (sys.platform != "linux" or all(map(Path.exists, _LINUX_NEEDS))):
            try:
                self._manager = pyglet.input.ControllerManager()
                self._manager.push_handlers(self)
                for pad in self._manager.get_controllers():
                    self.on_connect(pad)
            except Exception as error:  # each platform raises its own kinds
                log.warning("gamepads cannot be used: %s", error)
        if self._manager:
            _read_devices()

    def on_connect(self, pad: Any) -> None:
        try:
            pad.open()
        except (pyglet.input.DeviceException, OSError) as error:
            log.warning("the gamepad %s cannot be opened: %s", pad.name, error)
        else:
            pad.set_handlers(**{name: partial(self._relay, name) for name in pad.event_types})

    def on_disconnect(self, pad: Any) -> None:
        self._gamepad.on_disconnect(pad)
        with contextlib.suppress(OSError):
            pad.close()

    def _relay(self, event: str, *arguments: object) -> None:
        """The devices outlast a change of game, which makes another `Gamepad`."""
        getattr(self._gamepad, event)(*arguments)


def _read_devices() -> None:
    loop: Any = pyglet.app.platform_event_loop
    if sys.platform == "darwin":  # `MacWindow` has polled, in a way that `step` does not
        loop.dispatch_posted_events()
        return
    if sys.platform == "win32":
        loop.step(0)
        return
    display = pyglet.display.base.Display
    for _ in range(_MOST_READS):  # `step` would also take the window's events from its display
        devices = [it for it in loop.select_devices if not isinstance(it, display)]
        if not (ready := select.select(devices, (), (), 0)[0]):
            break
        for device in ready:
            if device in loop.select_devices:  # an earlier one may have told of its unplugging
                device.select()
