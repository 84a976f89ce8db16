import numpy as np
import pytest

from engine.console.config import load_settings
from engine.protocol import messages, own
from engine.protocol.client_data import ClientData
from engine.protocol.codes import Item, Stat
from engine.render.canvas import Canvas
from engine.render.painter import wrapped
from engine.render.screen_layer import ScreenLayer
from engine.render.screenshots import read_picture
from engine.ui.screen import Screen, hud_scale
from engine.ui.status_bar import face
from tools.offscreen import offscreen_framebuffer, windowless_context

RED = (1, 0, 0, 1)


class Watcher:
    """Draws frames, and notes the pictures and text in the last."""

    def __init__(self, ctx, rig, monkeypatch):
        self.rig, self.ctx = rig, ctx
        self.screen = Screen(ctx, rig.console, rig.content, rig.client)
        self.drawn = []
        load_settings(rig.console)
        for method in ("picture", "text"):
            monkeypatch.setattr(Canvas, method, self._noting(getattr(Canvas, method)))

    def _noting(self, method):
        def draw(canvas, what, *arguments, **options):
            self.drawn.append(what)
            method(canvas, what, *arguments, **options)

        return draw

    def frame(self, seconds=0.01, size=(640, 480)):
        self.drawn.clear()
        framebuffer = offscreen_framebuffer(self.ctx, size)
        self.screen.draw(self.rig.scene(), framebuffer, seconds)
        return read_picture(framebuffer)

    def type(self, keys):
        for key in keys.split():
            self.screen.key(key, down=True)
            self.screen.type_text({"space": " "}.get(key, key if len(key) == 1 else ""))
            self.screen.key(key, down=False)
        self.rig.client.input.catch_up()
        self.rig.console.run_pending()
        return self.screen.console_panel.line.text


@pytest.fixture(scope="module")
def ctx(opengl):
    with windowless_context() as context:
        yield context


@pytest.fixture
def watcher(ctx, rig, monkeypatch):
    return Watcher(ctx, rig, monkeypatch)


@pytest.mark.parametrize(
    ("width", "height", "wanted", "scale"),
    [(100, 50, 0, 1), (640, 480, 0, 2), (1280, 720, 0, 2), (2560, 1440, 0, 4), (640, 2000, 9, 2)],
)
def test_hud_is_scaled_by_a_whole_number_that_fits(width, height, wanted, scale):
    assert hud_scale(width, height, wanted) == scale


@pytest.mark.slow
def test_fog_and_sky_last_from_the_start_of_one_level_to_the_next(watcher, rig):
    settings = watcher.screen.renderer.settings
    rig.console.run("sky dusk")
    watcher.frame()
    rig.start_level()
    rig.tick(messages.StuffText("fog 0.5\n"))
    watcher.frame()
    assert (settings.fog, settings.sky) == ("0.5", None)


def test_text_wraps_at_spaces_or_else_anywhere():
    assert wrapped("one two three\n\nabcdefghi", 7) == ["one two", "three", "", "abcdefg", "hi"]


def test_face_shows_health_pain_and_power():
    faces = [face(ClientData(health), 9) for health in (250, 80, 79, 20, 19, -5)]
    assert faces == ["face1", "face1", "face2", "face4", "face5", "face5"]
    assert face(ClientData(50), 0.1) == "face_p3"
    assert face(ClientData(50, items=Item.INVISIBILITY | Item.INVULNERABILITY), 0) == "face_inv2"


def test_status_bar_shows_what_is_held(watcher, rig):
    items = Item.SHOTGUN | Item.ROCKET_LAUNCHER | Item.ROCKETS | Item.ARMOUR2 | Item.KEY2
    rig.data = ClientData(23, armour=150, ammo=7, weapon=32, items=items | Item.RUNE4)
    rig.tick()
    watcher.frame()
    assert {
        "inv_shotgun",
        "inv2_srlaunch",
        "sb_rocket",
        "sb_armor2",
        "sb_key2",
        "sb_sigil4",
    } <= set(watcher.drawn)
    digits = [name for name in watcher.drawn if "num_" in name]
    assert sorted(digits) == ["anum_2", "anum_3", "anum_7", "num_0", "num_1", "num_5"]
    rig.data = rig.data._replace(items=items | Item.NAILGUN)
    rig.tick()
    watcher.frame()
    assert "inva1_nailgun" in watcher.drawn


@pytest.mark.parametrize("style", [0, 1])
def test_status_bar_is_redrawn_whenever_it_would_change(watcher, rig, monkeypatch, style):
    rig.console.run(f"hudstyle {style}")
    rig.data = ClientData(90, items=Item.SHOTGUN | Item.SHELLS | Item.ARMOUR1)
    counts = "health", "armour", "ammo", "shells", "nails", "rockets", "cells", "weapon"
    steps = [{name: 1} for name in counts] + [{"items": rig.data.items | Item.NAILGUN}, {}]
    steps += [messages.Damage(0, 5, rig.client.origin), {}, {}, "scr_sbaralpha 0.2", "scr_scale 1"]
    steps += ["+showscores", messages.KilledMonster(), "-showscores", "viewsize 110"]
    for step in steps:
        if isinstance(step, str):
            rig.console.run(step)
        elif isinstance(step, dict):
            rig.data = rig.data._replace(**step)
        else:
            rig.tick(step)
        rig.tick(count=8)
        remembered = watcher.frame()
        with monkeypatch.context() as patch:
            patch.setattr(Canvas, "remembered", lambda _canvas, _name, _state, draw: draw())
            assert (remembered[-100:] == watcher.frame()[-100:]).all(), step


def test_readout_gives_frame_rate_and_speeds_on_request(watcher, rig):
    watcher.frame(0.5)
    assert not {"fps", "speed"} & set(watcher.drawn)
    rig.console.run("scr_showfps 1; scr_showspeed 1")
    rig.state["origin"], rig.state["velocity"] = (0, 0, 60), (300, 400, 108)
    rig.tick()
    for _ in range(2):
        watcher.frame(0.25)
    assert watcher.drawn[-6:] == ["4", "fps", "500", "speed", "100", "up"]


def test_messages_show_and_expire(watcher, rig):
    rig.tick(messages.CentrePrint("You need\nthe key"), messages.Print("You got it\n"))
    watcher.frame()
    assert {"You need", "the key", "You got it"} <= set(watcher.drawn)
    rig.tick(count=200)
    for _ in range(11):
        watcher.frame(0.3, (64, 48))
    watcher.frame()
    assert not {"the key", "You got it"} & set(watcher.drawn)


def test_intermission_shows_totals_in_place_of_the_status_bar(watcher, rig):
    rig.time = 125
    rig.tick(messages.UpdateStat(Stat.TOTAL_MONSTERS, 7), messages.Intermission())
    watcher.frame()
    signs = [name.removeprefix("num_") for name in watcher.drawn if name.startswith("num_")]
    assert " ".join(reversed(signs)) == "0 slash 7 0 slash 0 2 colon 0 5"
    assert "sbar" not in watcher.drawn


def test_finale_is_typed_out(watcher, rig):
    rig.tick(messages.Finale("The end of\nall things"))
    rig.tick(count=85)
    watcher.frame()
    assert watcher.drawn[:3] == ["gfx/finale.lmp", "The end of", "all"]


def test_hud_element_is_anchored_in_hud_pixels(watcher, rig):
    rig.send(
        own.HudBar("fuel", 0.5, (1, 0.5), (-10, 0), RED, (100, 8)),
        own.HudPicture("lost", "no_such_picture"),
        own.HudText("odd", "x", (float("nan"), 0)),
    )
    rig.tick()
    rows, columns = np.nonzero((watcher.frame() == (255, 0, 0)).all(axis=2))
    assert (columns.min(), columns.max(), rows.min(), rows.max()) == (420, 519, 232, 247)


def test_console_edits_completes_runs_and_recalls(watcher, rig):
    assert watcher.type("` s e n s tab 5 5 backspace") == "sensitivity 5"
    assert watcher.type("enter x uparrow home del S end leftarrow 1") == "Sensitivity 15"
    assert rig.console.variables["sensitivity"].value == 5
    watcher.screen.key("ctrl", down=True)
    assert watcher.type("end backspace") == "Sensitivity "


def test_held_backspace_repeats(watcher):
    watcher.type("` a b c d e f")
    watcher.screen.key("backspace", down=True)
    for _ in range(14):  # each counts as at most one repeat's 35 ms, so the twelfth passes 0.4 s
        watcher.frame(0.15, (64, 48))
    assert watcher.type("") == "ab"


def test_console_scrolls_back(watcher, rig):
    rig.console.print("\n".join(f"line {number}" for number in range(100)))
    watcher.type("` pgup pgup mwheeldown")
    watcher.frame(1)
    assert next(text for text in watcher.drawn if text.startswith("line")) == "line 82"


def test_console_takes_the_keys_and_shift_escape_always_reaches_it(watcher, rig):
    rig.console.run("unbindall; bind w +forward")
    watcher.screen.key("w", down=True)
    rig.tick()
    watcher.screen.key("shift", down=True)
    watcher.type("escape")
    assert watcher.screen.wants_pause
    rig.tick()
    assert [move.forward > 0 for move in rig.moves[-2:]] == [True, False]
    watcher.type("escape")
    assert watcher.screen.wants_mouse


def test_console_fills_the_screen_when_there_is_no_level(watcher, rig):
    rig.client.disconnect()
    watcher.frame()
    assert watcher.type("h i") == "hi"


def test_added_layer_gets_keys_text_and_pointer_while_modal(watcher, rig):
    heard = []

    class Menu(ScreenLayer):
        modal = True
        press = type_text = staticmethod(lambda what: heard.append(what) or True)
        point = staticmethod(lambda x, y: heard.append((x, y)))

    watcher.screen.layers.append(Menu())
    watcher.frame()
    watcher.type("7")
    watcher.screen.point(100, 50)
    rig.tick()
    assert heard == ["7", "7", (50, 25)]
    assert rig.moves[-1].impulse == 0


@pytest.mark.slow
def test_keys_control_a_demo(watcher, rig, shared):
    demos = rig.client.demos
    demos.play(str(shared / "librequake" / "demos" / "lqdm7-15.dem"))
    watcher.type("rightarrow uparrow space")
    assert (demos.playback.position, demos.speed.value, demos.paused) == (5, 2, True)
    watcher.frame()
    assert "0:05 / 0:07" in watcher.drawn


def test_corner_hud_leaves_the_middle_clear_and_knows_the_mission_packs(watcher, rig):
    rig.console.run("crosshair 0; hudstyle 2; viewsize 120")
    rig.client.world.pack = "rogue"  # lava nailgun in hand, lava nails, yellow armour, a shield
    items = sum(1 << bit for bit in (0, 2, 12, 26, 24, 29))
    rig.data = ClientData(80, armour=150, ammo=7, shells=31, nails=7, weapon=12, items=items)
    rig.tick()
    bare = watcher.frame(0, (1280, 720))
    rig.console.run("sizedown; sizedown")
    covered = (watcher.frame(0, (1280, 720)) != bare).any(axis=2)
    assert covered[600:, :200].any() and covered[600:, -200:].any()
    assert not covered[:, 240:-240].any()
    shown = {"inv_shotgun", "r_lava", "r_ammolava", "r_ammoplasma", "sb_armor2", "r_shield1", "31"}
    assert shown <= set(watcher.drawn) and "sbar" not in watcher.drawn
