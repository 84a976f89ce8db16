import pytest

from engine.client.input import Input
from engine.console.config import load_settings
from engine.console.console import Console
from engine.formats.search_path import SearchPath


class Hands:
    def __init__(self):
        self.console = Console(SearchPath())
        self.input = Input(self.console)
        load_settings(self.console)

    def tick(self, keys=""):
        """Keys are +down, -up or a whole tap."""
        for key in keys.split():
            if key[0] != "-":
                self.input.key(key.lstrip("+"), down=True)
            if key[0] != "+":
                self.input.key(key.lstrip("-"), down=False)
        self.input.catch_up()
        self.console.run_pending()
        return self.input.take_move(400, 0.01)


@pytest.fixture
def hands():
    return Hands()


def test_default_keys_move_jump_crouch_and_fire(hands):
    move = hands.tick("+w +a +space +c +mouse1")
    assert (move.forward, move.side, move.jump, move.crouch, move.attack) == (400, -400, 1, 1, 1)
    assert hands.tick("+s +d").forward == 0


def test_button_is_held_until_its_last_key_is_up(hands):
    assert [hands.tick(keys).forward for keys in ("+w +uparrow", "-w", "-uparrow")] == [400, 400, 0]


def test_wheel_notch_jumps_for_one_tick(hands):
    assert [hands.tick(keys).jump for keys in ("mwheeldown", "")] == [True, False]


def test_jump_pressed_again_within_a_tick_is_a_new_press(hands):
    ticks = ("+space", "-space +space", "", "-space mwheelup", "", "")
    assert [hands.tick(keys).jump for keys in ticks] == [True, False, True, False, True, False]


def test_speed_key_walks_or_runs(hands):
    assert hands.tick("+w +shift").forward == 200
    hands.console.run("cl_alwaysrun 0")
    assert [hands.tick(keys).forward for keys in ("", "-shift")] == [400, 200]


def test_each_direction_has_its_speed_as_in_quake(hands):
    hands.console.run("cl_forwardspeed 150; cl_backspeed 100; cl_sidespeed 350")
    moves = [hands.tick(keys) for keys in ("+w +a", "-w +s", "+shift")]
    assert [(it.forward, it.side) for it in moves] == [(300, -700), (-200, -700), (-100, -350)]


def test_impulses_of_one_tick_are_all_sent(hands):
    assert [hands.tick(keys).impulse for keys in ("7 e", "", "")] == [7, 10, 0]


def test_impulse_that_finds_no_room_says_so(hands):
    hands.console.run("impulse 1;" * 8 + "impulse 2")
    assert list(hands.console.scrollback) == ["impulse 2 is dropped: 8 wait for their ticks"]


@pytest.mark.parametrize("words", ["", "256", "-1", "x", "9" * 5000])
def test_bad_impulse_is_a_message(hands, words):
    hands.console.run(f"impulse {words}")
    assert "0 to 255" in hands.console.scrollback[-1]


def test_turn_per_count_is_quakes_however_the_counts_are_split(hands):
    hands.console.run("sensitivity 2")
    for _ in range(1000):
        hands.input.move_mouse(1, 0.5)
    assert hands.tick().angles == pytest.approx((22, 360 - 44, 0))


def test_pitch_inverts_and_stops_short_of_straight_up(hands):
    hands.console.run("m_pitch -0.022")
    hands.input.move_mouse(0, 1e6)
    assert hands.input.view.x == hands.tick().angles.x == -89
