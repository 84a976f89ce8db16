"""The menus' own workings: keys, mouse, and fitting any screen."""

import random

import numpy as np
import pytest

from engine.app.menus.assembly import PAGES
from engine.app.menus.look import menu_scale
from engine.console.key_names import NAMED_KEYS
from tests.practice.test_progress import add


def middle(box):
    return box.x + box.width / 2, box.y + box.height / 2


@pytest.mark.slow
def test_escape_opens_the_menu_and_stops_time_whatever_is_bound(player):
    player.console.run("unbindall")
    player.press("escape")
    player.frame(seconds=0.1)
    assert (player.host.ticks, player.screen.wants_mouse) == (0, False)
    player.choose("Options")
    player.press("escape escape")
    assert player.screen.wants_mouse


@pytest.mark.slow
def test_menu_fills_an_empty_screen_and_gives_way_to_a_level(player):
    player.console.run("disconnect")
    player.press("escape escape")
    assert "New game" in player.table()
    assert "Save" not in player.table()
    player.console.execute("map fs_room")
    player.frame()
    assert not player.menu.pages


def test_selection_skips_headings_goes_round_and_follows_a_letter(player):
    player.choose("Options", "Video")
    assert player.page.selected.label == "Full screen"
    seen = []
    for key in ("uparrow", "f", "f", "f", "home"):
        player.press(key)
        seen.append(player.page.selected.label)
    assert seen == ["Dynamic lights", "Full screen", "Frame cap", "Field of view", "Full screen"]


@pytest.mark.slow
@pytest.mark.parametrize("size", [(640, 480), (1280, 720)])
def test_mouse_opens_a_page_drags_a_slider_and_goes_back(player, size):
    def point(x, y):
        player.screen.point(x * menu_scale(*size), y * menu_scale(*size))

    def click_row(label):
        point(*middle(player.menu.layout.row(list(player.table()).index(label))))
        player.press("mouse1")

    player.press("escape")
    player.frame(size)
    click_row("Options")
    click_row("Sound")
    track = player.menu.layout.track(0)
    point(*middle(track))
    player.screen.key("mouse1", down=True)
    assert player.console.variables["volume"].value == 0.5
    point(track.right + 50, 0)
    player.screen.key("mouse1", down=False)
    point(track.x, track.y + 2)
    assert player.table()["Effects"] == ("100%",)
    point(*middle(player.menu.layout.back))
    player.press("mouse1")
    assert player.page.title == "Options"


def test_click_on_back_binds_nothing(player):
    player.choose("Options", "Keys", "Jump")
    player.frame()
    player.screen.point(*middle(player.menu.layout.back))
    player.press("mouse1")
    assert (player.page.title, player.console.binds["mouse1"]) == ("Keys", "+attack")


def test_pointer_selects_only_once_it_moves(player):
    player.press("escape")
    player.frame()
    x, y = middle(player.menu.layout.row(3))
    seen = []
    for nudge in (0, 0, 1):
        player.screen.point(x + nudge, y)
        seen.append(player.page.index)
    assert seen == [0, 0, 3]


def test_long_page_scrolls_by_wheel_and_keeps_the_selection_in_view(player):
    player.choose("Options", "Keys")
    player.press("mwheeldown mwheeldown")
    assert player.page.top == 6
    for key in ("end", "pgup", "pgup", "home", "uparrow"):
        player.press(key)
        assert 0 <= player.page.index - player.page.top < player.menu.layout.capacity


@pytest.mark.slow
@pytest.mark.parametrize("size", [(320, 200), (640, 480), (1280, 720)])
def test_every_page_fits_the_screen(player, size):
    player.press("escape")
    player.frame(size)
    for command in PAGES:
        player.console.run(command)
        x, y, width, height = (each * menu_scale(*size) for each in player.menu.layout.panel)
        assert 0 <= x < x + width <= size[0]
        assert 0 <= y < y + height <= size[1]


@pytest.mark.slow
def test_logo_has_our_colours_in_another_games_palette(launch, lq1):
    headers = []
    for basedir in (None, lq1):
        player = launch(basedir=basedir)
        player.console.run("disconnect")
        picture = player.frame()
        x, y, width, height = map(int, player.menu.layout.header)
        headers.append(picture[y : y + height, x : x + width])
    assert headers[0].max() > 200
    assert np.array_equal(*headers)


@pytest.mark.slow
def test_random_keys_and_clicks_never_break_the_menus(player):
    dice = random.Random(1)
    player.host.open_map = player.host.server.new_game = lambda _: None  # loading is slow
    keys = [*NAMED_KEYS, *"aeiou.1", *["enter", "mouse1", "downarrow", "rightarrow"] * 12]
    for turn in range(500):
        if turn % 30 == 0 or not player.menu.pages:
            player.console.run(dice.choice(sorted(PAGES.keys() - {"menu_practice"})))
        player.screen.point(dice.uniform(0, 640), dice.uniform(0, 480))
        player.press(dice.choice(keys))
        if turn % 100 == 0:
            player.frame((320, 200))
    player.console.run("menu_main")
    assert "Quit" in player.table()


def test_the_progress_page_plots_the_days_and_leads_to_the_lesson(player):
    add(day=1, sync=0.5, profile="hl"), add(day=3, sync=0.8, profile="hl", losses=(("late", 9.0),))
    player.choose("Practice", "Progress...")
    player.host.practice.progress.summary().result()  # which comes after the page's
    player.frame()
    assert player.table()["Sync"] == ("2", "80%", "80%")
    x, y, width, height = map(int, player.menu.layout.plot)
    line = (player.frame()[y : y + height - 12, x + 80 : x + width] == (255, 191, 76)).sum(2) >= 2
    rows, columns = line.nonzero()
    assert rows[columns.argmin()] > rows[columns.argmax()] + height / 2  # it rises
    player.choose("Take the lesson: Hop timing")
    assert (player.level, player.host.practice.referee.course.name) == ("fs_school", "hop")
    assert player.host.server.physics.profile.name == "hl"
