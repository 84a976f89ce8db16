"""A script that never returns is stopped, and nothing else is."""

import sys

import pytest

from engine.api import Playtest
from engine.scripting import watchdog
from tests.scripting.mods import edit, write

THINKER = """
import time
@entity("thinker")
class Thinker(Entity):
    runs = 0
    def spawn(self):
        self.think_in(0, self.ponder)
    def ponder(self):
        self.runs += 1
        {}
    def use(self, activator):
        self.runs += 1
"""
LOOP_LINE = 10


@pytest.fixture
def start(tmp_path, monkeypatch):
    if sys.gettrace():
        pytest.skip("under a debugger or coverage nothing is stopped")
    monkeypatch.setattr(watchdog, "POLL_SECONDS", 0.02)

    def start(text):
        game = Playtest(game=write(tmp_path, a=text), strict=False)
        game.tick()
        game.command("script_timeout 0.05")
        return game

    return start


@pytest.mark.slow
@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "while True: self.level.trace(ZERO, (0, 0, 9))",
        "while True: self.level.guarded(self.level.all(Thinker)[-1].use, self)",
        "while True: time.sleep(0.01)",
        "any(each for each in iter(int, 1))",
        "while True:\n            try: self.step(0, 0)\n            except Exception: pass",
    ],
)
def test_loop_is_a_script_error_at_its_own_line(start, tmp_path, loop):
    game = start(THINKER.format(loop))
    game.spawn("thinker", (99, 0, 0))
    game.spawn("thinker", (199, 0, 0)).cancel_think()
    game.advance(0.1)
    (error,) = game.errors
    place, _, cause = error.removeprefix(f"{tmp_path / 'a.py'}:").partition(": ")
    assert LOOP_LINE <= int(place) <= LOOP_LINE + loop.count("\n")
    assert cause.startswith("in Thinker.ponder")
    assert cause.endswith("still running after 0.05 seconds")
    assert sys.gettrace() is None


def test_rest_of_its_class_does_not_hang_too_and_a_reload_starts_them_all(start, tmp_path):
    game = start(THINKER.format("while True: pass"))
    thinkers = [game.spawn("thinker", (99, 0, 0)) for _ in range(3)]
    game.advance(0.1)
    assert [each.runs for each in thinkers] == [1, 0, 0]
    edit(tmp_path / "a.py", "while True: ", "")
    game.command("script_timeout 0")
    game.reload()
    game.advance(0.1)
    assert ([each.runs for each in thinkers], game.errors) == ([2, 1, 1], [])


@pytest.mark.slow
@pytest.mark.parametrize(
    "head",
    [
        '@command("go", "")\ndef go(player, words):',
        "@on(Damaged)\ndef hurt(hit):",
        '@entity("player")\nclass Own(Player):\n  def post_think(self):',
        '@entity("player")\nclass Own(Player):\n  def status(self):',
    ],
)
def test_every_kind_of_callback_is_stopped_and_hangs_only_once(start, tmp_path, head):
    game = start("")
    write(tmp_path, a=f"HANGS = []\n{head}\n    assert not HANGS\n    while True: HANGS[:] = [1]")
    game.reload()
    game.command("go")
    for _ in range(3):
        game.spawn("trigger_hurt", (0, 0, 0)).touch(game.player)
        game.tick()
    (error,) = game.errors
    assert "EndlessLoopError" in error


def test_loop_at_the_top_of_a_file_leaves_the_last_good_version(start, tmp_path):
    game = start(THINKER.format("pass"))
    write(tmp_path, a="while True: pass")
    game.reload()
    assert game.errors == [
        f"{tmp_path / 'a.py'}:2: EndlessLoopError: still running after 0.05 seconds"
    ]
    assert game.level.class_named("thinker")


def work(polls):
    """For as long as the watchdog takes to charge twice the limit."""
    polls.clear()
    while len(polls) < 20:
        pass


def under_a_debugger(polls):
    sys.settrace(lambda *_: None)
    work(polls)
    sys.settrace(None)


def compiling(polls):
    exec("work(polls)", {"__name__": "engine.jit", "work": work, "polls": polls})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("timeout", "call"), [(0, work), (0.05, under_a_debugger), (0.05, compiling)]
)
def test_long_call_is_let_be_when_it_has_a_reason(start, monkeypatch, timeout, call):
    game, polls = start(""), []
    dog = game._host.server.library._watchdog
    poll = dog.poll
    monkeypatch.setattr(dog, "poll", lambda worked: polls.append(poll(worked)))
    game.command(f"script_timeout {timeout}")
    game.level.guarded(call, polls)
    assert game.errors == []
