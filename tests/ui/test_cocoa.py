"""Our Mac window over pyglet's real view and event loop, with Cocoa itself simulated."""

import importlib.util
import sys
from collections import deque
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock, Mock

import pyglet
import pytest

from tests.conftest import ROOT

SHIFT = 1 << 17
TERMINATE_CANCEL = 0


class Subclass:
    """cocoapy's ObjCSubclass: a table of the methods that Cocoa can call."""

    def __init__(self, *_):
        self.methods = {}

    def method(self, _encoding):
        return lambda function: self.methods.setdefault(function.__name__, function)


class PlainWindow(pyglet.event.EventDispatcher):
    has_exit = False

    def dispatch_pending_events(self):
        pass


for name in ("on_mouse_press", "on_mouse_release", "on_mouse_scroll"):
    PlainWindow.register_event_type(name)


def load(monkeypatch, name, path):
    spec = importlib.util.spec_from_file_location(name, path)
    monkeypatch.setitem(sys.modules, name, module := importlib.util.module_from_spec(spec))
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(pyglet.options, "shadow_window", False)
    windows, apps = map(importlib.import_module, ("pyglet.window", "pyglet.app"))
    from engine.ui.events import Events

    cocoa, source = MagicMock(ObjCSubclass=Subclass, NSShiftKeyMask=SHIFT), Path(pyglet.__path__[0])
    cocoa.cocoapy = cocoa
    cocoa.AutoReleasePool.return_value.__exit__.return_value = False
    for name in ("libs.darwin", "libs.darwin.cocoapy", "libs.darwin.quartzkey"):
        monkeypatch.setitem(sys.modules, f"pyglet.{name}", cocoa)
    monkeypatch.setitem(sys.modules, "pyglet.window.cocoa.pyglet_textview", cocoa)
    views = load(monkeypatch, "pyglet.window.cocoa.view", source / "window/cocoa/pyglet_view.py")
    loops = load(monkeypatch, "pyglet.app.cocoa", source / "app/cocoa.py")
    app, waiting = loops.NSApplication.sharedApplication(), deque()
    app.isRunning.return_value = False
    monkeypatch.setattr(loops, "signal", Mock())
    monkeypatch.setattr(apps, "platform_event_loop", loops.CocoaPlatformEventLoop())
    monkeypatch.setitem(vars(windows), "Window", PlainWindow)
    window = load(monkeypatch, "mac_platforms", ROOT / "engine/ui/platforms.py").MacWindow()
    window.get_framebuffer_size = lambda: (640, 480)
    monkeypatch.setattr(apps, "windows", [window])

    def send_message(_app, selector, *arguments, argtypes):
        assert len(argtypes) == len(arguments)  # or the call fails on ARM
        if selector != "sendEvent:":
            return waiting.popleft() if waiting else None
        app.currentEvent.return_value = event = arguments[0]
        return getattr(views.PygletView_Implementation, event.kind)(
            MagicMock(_window=window), event
        )

    def keys_from(*events):
        screen.key.reset_mock()
        waiting.extend(events)
        window.dispatch_events()
        return [call.args[:2] for call in screen.key.call_args_list]

    cocoa.send_message, screen = send_message, Mock()
    window.push_handlers(handlers := Events(window, screen, Mock()))
    delegate = loops._AppDelegate_Implementation._AppDelegate.methods
    return SimpleNamespace(
        app=app, window=window, delegate=delegate, keys_from=keys_from, handlers=handlers
    )


def event(kind, **answers):
    usual = {"deltaX": 0, "deltaY": 0, "modifierFlags": 0, "hasPreciseScrollingDeltas": False}
    return Mock(kind=kind, **{f"{it}.return_value": said for it, said in (usual | answers).items()})


def presses(keys):
    return [name for name, down in keys if down]


def test_the_application_finishes_launching_and_comes_to_the_front(mac):
    mac.app.finishLaunching.assert_called_once()
    mac.app.activateIgnoringOtherApps_.assert_called_once_with(True)


def test_each_notch_of_a_wheel_is_one_press_however_slow_or_fast(mac):
    keys = mac.keys_from(*(event("scrollWheel_", deltaY=up) for up in (0.1, 0.1, 6.4, -0.1)))
    assert presses(keys) == ["mwheelup"] * 3 + ["mwheeldown"]


def test_the_wheel_still_jumps_while_shift_turns_it_sideways(mac):
    shifted = event("scrollWheel_", deltaX=-0.1, modifierFlags=SHIFT)
    assert presses(mac.keys_from(shifted, event("scrollWheel_", deltaX=1))) == ["mwheeldown"]


def test_a_touchpads_fractions_add_up(mac):
    stroke = [event("scrollWheel_", deltaY=0.25, hasPreciseScrollingDeltas=True)] * 9
    assert presses(mac.keys_from(*stroke)) == ["mwheelup"] * 2


@pytest.mark.parametrize(("number", "name"), [(2, "mouse3"), (3, "mouse4"), (4, "mouse5")])
def test_the_side_buttons_are_not_the_middle_one(mac, number, name):
    click = (event(kind, buttonNumber=number) for kind in ("otherMouseDown_", "otherMouseUp_"))
    assert mac.keys_from(*click) == [(name, True), (name, False)]


def test_a_sixth_button_is_none_of_the_five(mac):
    assert mac.keys_from(event("otherMouseDown_", buttonNumber=5)) == []


def test_command_q_lets_the_game_end_in_its_own_way(mac):
    assert mac.delegate["applicationShouldTerminate_"](Mock(), mac.app) == TERMINATE_CANCEL
    assert mac.window.has_exit
