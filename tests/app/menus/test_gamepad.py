"""A simulated pad: pyglet's own Controller, over a device whose controls the tests move."""

import os
import sys
from collections import deque
from unittest.mock import MagicMock

import pyglet
import pytest

from engine.system.paths import config_folder
from engine.ui import gamepad, window

pyglet.options.shadow_window = False  # or importing what follows would need a display
from pyglet.input.base import AbsoluteAxis, Button, Controller, ControllerManager, Device  # noqa: E402
from pyglet.input.controller import Relation  # noqa: E402

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it is read as a Linux device is")
BUTTONS = "a b x y start back leftshoulder rightshoulder dpup dpdown dpleft dpright".split()  # noqa: SIM905
AXES = "leftx", "lefty", "rightx", "righty", "righttrigger"


class Pad(Device):
    """Its reports wait behind a pipe, for the game to read. As on Linux, down is positive."""

    def __init__(self):
        super().__init__(None, "simulated")
        axes = {name: AbsoluteAxis(name, 0 if "trigger" in name else -100, 100) for name in AXES}
        self.controls = {name: Button(name) for name in BUTTONS} | axes
        self.reports, (self.reader, self.writer) = deque(), os.pipe()
        mapping = {name: Relation("button", index) for index, name in enumerate(BUTTONS)}
        mapping |= {name: Relation("axis", index) for index, name in enumerate(AXES)}
        self.controller = Controller(self, mapping)

    def get_controls(self):
        return list(self.controls.values())

    def open(self, *_):
        pyglet.app.platform_event_loop.select_devices.add(self)

    def close(self):
        pyglet.app.platform_event_loop.select_devices.discard(self)

    def fileno(self):
        return self.reader

    def select(self):
        os.read(self.reader, 1)
        name, value = self.reports.popleft()
        self.controls[name].value = value


class Couch:
    def __init__(self, player, manager):
        self.player, self.manager = player, manager
        self.pad, self.controllers = Pad(), gamepad.Controllers()
        self.wait(2)
        manager.dispatch_event("on_connect", self.pad.controller)

    def wait(self, frames):
        for _ in range(frames):
            self.controllers.poll(self.player.frontend.gamepad)
            self.player.frame((64, 48), 0.1)

    def hold(self, frames=1, **values):
        self.pad.reports.extend(values.items())
        os.write(self.pad.writer, bytes(len(values)))
        self.wait(frames)

    def tap(self, names):
        for name in names.split():
            self.hold(0, **{name: True})
            self.hold(**{name: False})

    def choose(self, *labels):
        for label in labels:
            for _ in self.player.page.rows:
                if self.player.page.selected.label != label:
                    self.tap("dpdown")
            assert self.player.page.selected.label == label
            self.tap("a")


@pytest.fixture
def couch(launch, monkeypatch):
    manager = ControllerManager()
    manager.get_controllers = list
    monkeypatch.setattr(pyglet.input, "ControllerManager", lambda: manager)
    monkeypatch.setattr(gamepad, "_LINUX_NEEDS", ())
    config_folder().mkdir(parents=True, exist_ok=True)
    (config_folder() / "autoexec.cfg").write_text("unbindall\nbind w +forward\n")
    couch = Couch(launch("fs_flat"), manager)
    yield couch
    couch.pad.close()
    os.close(couch.pad.reader)
    os.close(couch.pad.writer)


@pytest.mark.slow
def test_pad_plays(couch):
    client, console = couch.player.host.client, couch.player.console
    couch.hold(5, leftx=10, lefty=-10, rightx=15)  # within the dead zones
    yaw = client.input.view.y
    assert client.velocity.length == 0
    couch.hold(8, leftx=0, lefty=-100)
    assert client.velocity == pytest.approx(client.input.view.axes()[0] * 320, abs=1)
    couch.hold(8, lefty=-58)  # half way from the dead zone to the rim, so a quarter
    assert 20 < client.velocity.length < 160
    couch.hold(5, lefty=0, rightx=100)
    assert (yaw - client.input.view.y) % 360 == pytest.approx(240 * 0.5)
    console.run("joy_invert 1; joy_swapmovelook 1")
    couch.hold(2, rightx=0, lefty=-100)
    assert client.input.view.x == pytest.approx(130 * 0.2)
    couch.hold(lefty=0, a=True)
    assert client.velocity.z > 100
    shells = client.world.data.shells
    couch.hold(2, a=False, righttrigger=10)
    assert client.world.data.shells == shells
    couch.hold(2, righttrigger=100, righty=-100)
    assert client.world.data.shells == shells - 1
    couch.manager.dispatch_event("on_disconnect", couch.pad.controller)
    couch.wait(20)
    assert (client.world.data.shells, client.velocity.length) == (shells - 1, 0)


@pytest.mark.slow
def test_pad_works_the_menus(couch):
    player = couch.player
    couch.tap("b")
    assert not player.menu.pages
    couch.tap("start")
    couch.choose("Options", "Gamepad")
    couch.tap("dpright")
    assert player.console.variables["joy_sensitivity_yaw"].value == 250
    couch.hold(lefty=100)
    couch.hold(lefty=0)
    assert player.page.selected.label == "Up and down"
    couch.tap("b")
    couch.choose("Keys", "Forwards")
    couch.tap("b")
    assert player.table()["Forwards"] == ("Pad B, W",)
    couch.tap("y")
    assert player.table()["Forwards"] == ("-",)
    couch.tap("b b")
    couch.choose("Save", "Save as fs_flat 1")
    assert not player.menu.pages
    player.console.run("map fs_room")
    couch.tap("start")
    couch.choose("Load", "fs_flat 1")
    assert player.level == "fs_flat"


@pytest.mark.slow
@pytest.mark.parametrize(("button", "waits"), [("b", False), ("start", False), ("a", True)])
def test_pad_cancels_the_wait_for_a_compile(couch, monkeypatch, button, waits):
    player, native = couch.player, MagicMock(has_exit=False, focused=True)
    native.get_framebuffer_size.return_value = 64, 48
    monkeypatch.setattr(window, "_open", lambda *_, **__: (native, MagicMock()))
    monkeypatch.setattr(window, "Controllers", lambda: couch.controllers)
    monkeypatch.setattr(window.Window, "_show_notice", lambda *_: None)
    monkeypatch.setitem(sys.modules, "engine.ui.events", MagicMock())  # it needs a display
    shown = window.Window(player.console)
    shown.attach(player.screen, player.frontend.gamepad)
    couch.hold(0, **{button: True})
    assert shown.wait_for(iter([False, False, True]).__next__, "Compiling") is waits
    couch.wait(1)
    assert (player.menu.pages, player.host.client.velocity.length) == ([], 0)


def test_machine_whose_devices_cannot_be_listed_goes_on_without(monkeypatch, caplog):
    monkeypatch.setattr(pyglet.input, "ControllerManager", lambda: os.listdir("/no/such/folder"))  # noqa: PTH208
    monkeypatch.setattr(gamepad, "_LINUX_NEEDS", ())
    controllers = gamepad.Controllers()
    for _ in range(4):
        controllers.poll(None)
    assert caplog.text.count("gamepads cannot be used") == 1
