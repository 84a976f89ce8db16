from pathlib import Path

import pytest

from engine.api import Playtest


@pytest.fixture
def game() -> Playtest:
    return Playtest(game=Path(__file__).parent.parent)


def test_hook_hauls_the_player_to_the_ceiling_and_holds_them_there(game: Playtest) -> None:
    game.look(-89, 0)
    game.hold("hook")
    game.advance(5)
    assert game.player.origin.z > 950
    game.release("hook")
    game.advance_until(lambda: game.player.origin.z < 30, within=2)
    assert game.all("grapple_hook") == []


def test_letting_go_keeps_the_speed(game: Playtest) -> None:
    game.command("hook_speed 500")
    game.look(-40, 0)
    game.hold("hook")
    game.advance(1.2)
    game.release("hook")
    forwards = game.player.velocity.x
    game.advance(0.3)
    assert game.player.velocity.x == pytest.approx(forwards)
    assert forwards > 320  # running speed


def test_hook_stings_a_monster_and_comes_loose_when_it_dies(game: Playtest) -> None:
    dog = game.spawn("monster_dog", (600, 0, 24))
    dog.health = 5
    game.hold("hook")
    game.advance_until(lambda: dog.health <= 0, within=1)
    game.advance_until(lambda: not game.all("grapple_hook"), within=1)
