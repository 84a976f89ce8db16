from pathlib import Path

import pytest

from engine.api import Playtest
from game import Monster, damage

MOD = Path(__file__).parent.parent


def living(game: Playtest) -> list[Monster]:
    return [monster for monster in game.level.all(Monster) if monster.health > 0]


@pytest.mark.parametrize("map_name", ["fs_room", "fs_hub"])
def test_clearing_a_wave_brings_a_prize_and_the_next_wave(map_name: str) -> None:
    game = Playtest(map_name, game=MOD)
    game.command("god")
    prizes = len(game.all("weapon_supershotgun"))
    game.advance_until(lambda: len(living(game)) == 4)
    assert (game.hud["wave"], game.hud["left"]) == ("Wave 1", 1)
    assert not any(monster.stuck_in() for monster in living(game))

    for monster in living(game):
        damage(monster, 1000, game.player)
    game.advance(1)
    assert len(game.all("weapon_supershotgun")) == prizes + 1
    assert game.hud == {"wave": "Wave 2 in 6"}
    game.advance_until(lambda: living(game), within=7)


def test_setting_makes_waves_larger() -> None:
    game = Playtest(game=MOD)
    game.command("notarget; waves_size 2; wave 1")
    game.advance(6)
    assert len(living(game)) == 8


def test_standing_still_ends_the_game() -> None:
    game = Playtest(game=MOD)
    game.command("wave 5")
    game.advance_until(lambda: game.player.health <= 0, within=60)
    game.advance(1)
    assert game.hud["wave"] == "You fell in wave 5"
