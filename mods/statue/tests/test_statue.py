from pathlib import Path

import pytest

from engine.api import Playtest


@pytest.fixture
def game() -> Playtest:
    game = Playtest(game=Path(__file__).parent.parent)
    game.advance(1)
    return game


def test_statue_stands_still_until_the_player_looks_away(game: Playtest) -> None:
    (statue,) = game.all("monster_statue")
    pose = statue.origin, statue.frame
    game.advance(3)
    assert (statue.origin, statue.frame) == pose

    game.look(0, 180)
    game.advance_until(lambda: game.player.health < 100, within=3)

    game.aim_at(statue.eye)
    game.advance(0.2)
    pose, health = (statue.origin, statue.frame), game.player.health
    game.advance(1)
    assert ((statue.origin, statue.frame), game.player.health) == (pose, health)


@pytest.mark.parametrize(("yaw", "dies"), [(0, False), (180, True)])
def test_grenade_kills_it_only_behind_your_back(game: Playtest, yaw: float, dies: bool) -> None:
    (statue,) = game.all("monster_statue")
    game.press("attack")
    game.look(0, yaw)
    game.advance(1)
    assert (statue.health <= 0) == dies
    assert statue.health < 70
