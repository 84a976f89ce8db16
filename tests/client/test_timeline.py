"""The same hands make the same ticks at any frame rate."""

import math
from collections import deque

import pytest

from engine.protocol.demo import read_blocks
from tests.practice.track import Game
from tests.stage import build

TICK = 0.013
RATES = 30, 60, 144, 1000
DEGREES_PER_COUNT = 3 * 0.022
# In QuakeWorld's air, a side key gains most when the view turns 30 / speed radians a tick.
BEST_TURN = math.degrees(30 / 360) / TICK
SERVER_CLOCK = 4_000_000.0  # where the stamps begin


class Hands:
    """Plays a script of (seconds, key, down) and (seconds, None, degrees to the left)."""

    def __init__(self, commands=""):
        self.game = Game(build(start=(-300, -300, 24)))
        self.host, self.moves = self.game.host, []
        self.input = self.host.client.input
        self.game.command(f"bind a +moveleft; bind d +moveright; bind j +jump; coach 1; {commands}")
        self.game.tick(5)
        self.host.client.prediction.listeners.append(lambda move, *_: self.moves.append(move))

    def play(self, script, seconds, rate, *, stamped=True):
        waiting = deque(sorted(script, key=lambda event: event[0]))
        for frame in range(1, round(seconds * rate) + 1):
            while waiting and waiting[0][0] <= frame / rate:
                time, key, value = waiting.popleft()
                stamp = SERVER_CLOCK + math.floor(time * 1000) / 1000 if stamped else None
                if key:
                    self.input.key(key, value, stamp)
                else:
                    self.input.move_mouse(-value / DEGREES_PER_COUNT, 0, stamp)
            self.host.advance(1 / rate)

    @property
    def yaws(self):
        return [move.angles.y for move in self.moves]

    @property
    def turns(self):
        return [math.remainder(b - a, 360) for a, b in zip(self.yaws, self.yaws[1:], strict=False)]


def sweep(degrees_a_second, seconds, mouse_rate=1000):
    times = ((report + 0.5) / mouse_rate for report in range(round(seconds * mouse_rate)))
    return [(time, None, degrees_a_second(time) / mouse_rate) for time in times]


def running():
    hands = Hands()
    hands.game.tick(40, forward=1)
    return hands


def jump_sampled_at_each_tick(strafe_seconds):
    hands = running()
    for tick in range(1, 61):
        strafe, into = divmod(tick * TICK, strafe_seconds)
        yaw = BEST_TURN * (strafe_seconds - into if strafe % 2 else into)
        hands.game.tick(yaw=yaw, side=1 if strafe % 2 else -1, jump=tick == 1)
    return hands.host.trainer.coach.jump


def jump(rate, strafe_seconds, mouse_rate, *, stamped):
    hands = running()
    script = sweep(lambda time: BEST_TURN * (-1) ** int(time / strafe_seconds), 0.8, mouse_rate)
    script += [(0.0, "j", True), (0.1, "j", False)]
    for strafe in range(math.ceil(0.8 / strafe_seconds)):
        time = strafe * strafe_seconds
        script += [(time, "da"[strafe % 2], False), (time, "ad"[strafe % 2], True)]
    hands.play(script, 0.8, rate, stamped=stamped)
    return hands.host.trainer.coach.jump


@pytest.mark.slow
@pytest.mark.parametrize(("mouse_rate", "stamped"), [(1000, True), (125, True), (1000, False)])
@pytest.mark.parametrize("strafe_seconds", [1.0, 0.175], ids=["sweep", "left and right"])
def test_jump_scores_the_same_at_any_frame_rate(strafe_seconds, mouse_rate, stamped):
    jumps = [jump(rate, strafe_seconds, mouse_rate, stamped=stamped) for rate in RATES]
    exact = jump_sampled_at_each_tick(strafe_seconds)
    for name in ("sync", "gain"):
        figures = [getattr(each, name) for each in jumps]
        assert max(figures) - min(figures) <= 0.03
        assert min(figures) >= getattr(exact, name) - 0.03


@pytest.mark.slow
@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("timescale", [0.25, 1, 3])
def test_each_tick_turns_by_its_share_of_real_time(rate, timescale):
    hands = Hands(f"host_timescale {timescale}")
    hands.play(sweep(lambda _: 100, 0.3), 0.3, rate)
    assert hands.turns[1:] == pytest.approx([1.3 / timescale] * len(hands.turns[1:]), abs=0.15)


@pytest.mark.slow
@pytest.mark.parametrize("stamped", [True, False])
def test_key_is_down_in_the_ticks_in_which_it_was_held(stamped):
    hands = Hands()
    script = [*sweep(lambda _: 10, 0.1), (0.030, "a", True), (0.070, "a", False)]
    hands.play(script, 0.1, 10, stamped=stamped)
    assert [bool(move.side) for move in hands.moves] == [0, 0, 1, 1, 1, 0, 0]  # 39 to 65 ms


def test_view_waits_for_no_tick():
    hands = Hands()
    hands.play([(0.0005, None, 40)], 0.001, 1000)
    assert not hands.moves
    assert hands.host.client.scene(0.1, 0.001, 1.6).camera.angles.y == pytest.approx(40)


def test_shot_goes_where_the_crosshair_was_at_the_click():
    hands = Hands("bind k +attack")
    hands.play([(0.010, None, 40), (0.011, "k", True), (0.1, None, 30)], 0.1, 10)
    assert next(move for move in hands.moves if move.attack).angles.y == pytest.approx(40)


def test_teleport_in_mid_frame_keeps_only_the_turn_that_followed_it():
    hands = Hands('bind k "setpos 0 0 24 0 180"')
    hands.play([(0.01, None, 40), (0.04, "k", True), (0.06, None, 5), (0.1, "a", True)], 0.1, 10)
    assert hands.yaws[3] == 180
    assert hands.input.view.y == pytest.approx(185)


@pytest.mark.slow
def test_pause_and_stall_lose_no_turn_and_leave_no_key_down():
    hands = Hands("bind p pause")
    script = [(0.01, "a", True), (0.02, "p", True), (0.15, "a", False), (0.16, "p", True)]
    hands.play(script + sweep(lambda _: 100, 0.3), 0.4, 10)
    assert (hands.moves[-1].side, hands.yaws[-1]) == (0, pytest.approx(30))
    hands.moves.clear()
    hands.play([(1.0, None, 20), (2.0, "j", True), (3.0, "j", False), (5.0, "d", False)], 5, 0.2)
    assert [(move.jump, move.angles.y) for move in hands.moves] == [(True, pytest.approx(50))]


def test_key_that_waits_for_its_tick_is_released_with_the_rest():
    hands = Hands()
    hands.input.key("a", True, SERVER_CLOCK)
    hands.input.release_keys()
    for _ in range(2):
        hands.host.advance(0.05)
    assert not hands.moves[-1].side


@pytest.mark.slow
@pytest.mark.parametrize("jump_of_clock", [-1000, 1000])
def test_stamps_whose_clock_jumps_still_spread(jump_of_clock):
    hands = Hands()
    hands.play(sweep(lambda _: 100, 0.1), 0.1, 30)
    for frame in range(3):
        for report in range(40):
            stamp = SERVER_CLOCK + jump_of_clock + frame * 0.04 + report / 1000
            hands.input.move_mouse(-0.1 / DEGREES_PER_COUNT, 0, stamp)
        hands.host.advance(0.04)
    assert hands.turns[1:] == pytest.approx([1.3] * len(hands.turns[1:]), abs=0.15)


@pytest.mark.slow
def test_demo_holds_each_ticks_own_angles(home):
    hands = Hands("record sweep")
    hands.play(sweep(lambda _: 100, 0.4), 0.4, 25)
    hands.game.command("stop")
    blocks = read_blocks(next(home.rglob("sweep.dem")).read_bytes(), "sweep")
    recorded = dict.fromkeys(filter(None, blocks["angles"][:, 1].tolist()))
    assert list(recorded) == pytest.approx(hands.yaws, abs=1e-4)
