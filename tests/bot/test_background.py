"""In a window the bot plans while the game goes on."""

import threading

import pytest

from engine.practice.bot import planner, route
from engine.protocol import own
from tests.practice.track import Game, commands_of, track
from tests.stage import build


def in_background(path):
    game = Game(path)
    game.host.practice.plan_in_background()
    return game


def bot_threads():
    return [each for each in threading.enumerate() if each.name == "bot"]


def let_it_plan(game):
    """What the console prints meanwhile."""
    before = len(game.host.console.scrollback)
    while True:
        for thread in bot_threads():
            thread.join()
        game.host.practice.poll()
        game.tick()
        if game.host.practice._store.bot.progress is None:
            return list(game.host.console.scrollback)[before:]


@pytest.fixture
def go_ahead(monkeypatch):
    """No plan begins until this is set."""
    event, run_bot = threading.Event(), planner.run_bot
    monkeypatch.setattr(planner, "run_bot", lambda *task: event.wait() and run_bot(*task))
    yield event
    event.set()


@pytest.mark.slow
def test_the_player_moves_while_it_plans_and_its_run_is_the_same(go_ahead):
    game = in_background(track())
    assert "planning" in game.command("run_race bot; run_watch")
    game.host.practice.poll()
    game.tick(30, forward=1)
    trainer = game.host.trainer
    assert game.state["origin"][0] > -900 and not trainer.ghost and not trainer.viewing
    assert game.all_heard(own.RunRemark)[-1].text == "the bot is planning: 0%"
    go_ahead.set()
    assert let_it_plan(game) == []
    waited_for = Game(track()).referee.standings.find("bot")[1]
    for ghost in trainer.ghost, trainer.viewing.ghost:
        assert commands_of(ghost.run).tobytes() == commands_of(waited_for).tobytes()


def test_a_later_command_still_overrules_one_that_waits():
    game = in_background(track())
    game.command("run_race bot; run_race none")
    let_it_plan(game)
    assert game.referee.standings.rival == "none" and not game.host.trainer.ghost


@pytest.mark.slow
def test_run_par_prints_what_it_does_with_no_window():
    game = in_background(track())
    game.command("run_par")
    assert let_it_plan(game) == Game(track()).command("run_par").splitlines()


def test_its_ghost_comes_back_by_itself_after_a_change_of_physics():
    game = in_background(track())
    game.command("run_race bot")
    let_it_plan(game)
    game.command("physics vq3")
    game.tick(2)
    assert not game.host.trainer.ghost
    let_it_plan(game)
    assert game.host.trainer.ghost.run.profile_name == "vq3"


def test_another_map_drops_the_plan_and_what_waited_for_it(go_ahead):
    game = in_background(track())
    game.command("run_watch bot")
    game.host.open_map(str(build()))
    go_ahead.set()
    assert let_it_plan(game) == [] and not game.host.trainer.viewing


def test_a_refusal_reaches_the_console(monkeypatch):
    monkeypatch.setattr(route, "LONGEST_ROUTE", 100.0)
    game = in_background(track())
    game.command("run_race bot")
    assert let_it_plan(game) == ["the bot follows no route longer than 100 units"]


def test_listing_runs_plans_nothing():
    game = in_background(track())
    game.walk()
    game.command("run_save bot; physics vq3")
    game.tick()
    assert "planning" not in game.command("run_list")
