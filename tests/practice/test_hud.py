"""The coach on the screen."""

import numpy as np
import pytest

from engine.practice.hud.overlay import PARTS
from engine.render.screenshots import read_picture
from engine.ui.screen import Screen
from tests.practice.track import Game, track
from tests.stage import build
from tools.offscreen import offscreen_framebuffer, windowless_context


class Seat:
    """A game with a screen."""

    def __init__(self, ctx, path):
        self.ctx, self.game = ctx, Game(path)
        host = self.game.host
        self.screen = Screen(ctx, host.console, host.content, host.client, host.trainer)
        self.game.command("scr_showfps 0; con_notifytime 0")

    def picture(self, commands="", size=(640, 480)):
        """Of the overlay alone, so that no time goes on drawing the room."""
        self.game.command(commands)
        self.game.host.client.scene(1.0, 0.0, 4 / 3)
        framebuffer = offscreen_framebuffer(self.ctx, size)
        self.screen.console_panel.draw = lambda *_: None
        self.screen.draw(None, framebuffer, 0.0)
        return read_picture(framebuffer).astype(int)

    def covered(self, variable, size=(640, 480)):
        """The pixels that a variable switches."""
        off = self.picture(f"{variable} 0", size)
        return (self.picture(f"{variable} 1", size) != off).any(axis=2)


@pytest.fixture
def ctx(opengl):
    with windowless_context() as ctx:
        yield ctx


@pytest.mark.slow
@pytest.mark.parametrize("size", [(640, 480), (1280, 720), (1920, 1080)])
def test_every_part_has_its_switch_and_its_own_place(ctx, size):
    seat = Seat(ctx, track(hint="Hold a side key and turn the same way. " * 3, par=3))
    game = seat.game
    game.tick(5)
    game.tick(25, jump=True)
    parts = {"climb": seat.covered("coach_climb", size)}
    game.tick(60)
    game.tick(12, forward=1)
    parts |= {name: seat.covered(f"coach_{name}", size) for name in PARTS if name != "climb"}
    assert [name for name, pixels in parts.items() if not pixels.any()] == []
    bare = seat.picture("coach 0", size).any(axis=2)
    assert (sum(pixels.astype(int) for pixels in parts.values()) + bare).max() == 1


@pytest.mark.slow
def test_the_coach_is_on_for_courses_and_off_elsewhere_until_asked(ctx):
    seat = Seat(ctx, build())
    seat.game.tick(20, forward=1)
    assert not seat.covered("coach_speed").any()
    seat.game.command("coach")
    seat.game.tick(forward=1)
    assert seat.covered("coach_speed").any()
    assert Game(build(world={"_practice": 1})).host.trainer.is_on
    assert not Game(track(), ("coach_default", "off")).host.trainer.is_on


def test_speed_is_green_while_it_rises_and_red_while_it_falls(ctx):
    seat = Seat(ctx, track())
    tints = []
    for keys in (1, 0):
        seat.game.tick(9, forward=keys)
        red, green = seat.picture()[seat.covered("coach_speed")].sum(axis=0)[:2]
        tints.append(np.sign(green - red))
    assert tints == [1, -1]


@pytest.mark.parametrize("size", [(640, 480), (1920, 1080)])
@pytest.mark.parametrize("watch", ["run_watch", "coach 1; playdemo walk"])
def test_the_consoles_lines_keep_clear_of_a_progress_bar(ctx, size, watch):
    seat = Seat(ctx, track())
    seat.game.command("record walk")
    seat.game.walk()
    seat.game.command("; ".join(["stop", watch, *(f"coach_{name} 0" for name in PARTS)]))
    seat.game.tick()
    seat.screen._notices.forget_lines = lambda: None  # with no scene, the console counts as open
    bar = seat.picture(size=size)
    words = seat.picture("con_notifytime 9" + f"; echo {'M' * 200}" * 4, size) != bar
    assert words.any() and bar[: size[1] // 3].any() and not bar[words].any()


def test_keys_and_the_mouse_work_a_watched_run_while_the_game_waits(ctx):
    seat = Seat(ctx, track())
    seat.game.walk()
    seat.game.command("bind escape echo; bind x run_watch; run_watch")
    seat.game.tick()
    screen, trainer = seat.screen, seat.game.host.trainer
    viewing = trainer.viewing
    assert screen.wants_pause
    for key in ("end", "leftarrow", "uparrow", "space", "v"):
        screen.key(key, down=True)
    assert viewing.position == pytest.approx(3.3)
    assert viewing.paused and trainer.watch_speed.value == 2 and trainer.watch_chase.value
    tick = viewing.coach.tick
    screen.key("mwheelup", down=True)
    assert viewing.coach.tick.x - tick.x == pytest.approx(320 * 0.013)
    seat.picture()
    screen.point(320, 110)
    screen.key("mouse1", down=True)
    assert viewing.position == pytest.approx((viewing.first + viewing.last) / 2)
    screen.key("escape", down=True)
    assert trainer.viewing is None and not screen.wants_pause
    for is_watching in (True, False):
        screen.key("x", down=True)
        screen.key("x", down=False)
        seat.game.tick()
        assert (trainer.viewing is not None) == is_watching


def test_coach_takes_only_the_words_of_a_switch():
    game = Game(track())
    for word, is_on in (("no", False), ("on", True), ("0.0", False)):
        game.command(f"coach {word}")
        assert game.host.trainer.is_on is is_on
    assert "coach takes 0 or 1" in game.command("coach nosuch")
    assert not game.host.trainer.is_on
