from pathlib import Path

from engine.api import Playtest

MOD = Path(__file__).parent.parent


def buy(game: Playtest, key: int) -> None:
    game.player.origin = game.all("misc_stall")[0].origin - (48, 0, 0)
    game.press("use")
    game.command(f"impulse {key}")
    game.advance(0.1)
    game.player.close_menu()


def test_stall_sells_a_riveter_with_two_fires() -> None:
    game = Playtest(game=MOD)
    buy(game, 1)
    assert (game.player.weapon.title, game.hud["scrap"]) == ("riveter", "2 scrap")
    assert "gfx/rivets.png" in game.hud.values()
    game.press("attack")
    game.advance(0.5)
    game.press("attack2")
    assert game.player.ammo["rivets"] == 44
    buy(game, 3)
    assert game.messages[-1] == "Not enough scrap"


def test_scuttler_bites_and_its_bounty_buys_what_lasts() -> None:
    game = Playtest(game=MOD)
    game.command("give riveter; give rivets 20; impulse 4")
    game.tick()
    buy(game, 5)
    (scuttler,) = game.all("monster_scuttler")
    game.advance_until(lambda: game.player.health < 100)
    game.aim_at(scuttler.centre)
    game.press("attack2")
    assert game.player.scrap == 16
    buy(game, 3)
    game.command("changelevel fs_room")
    assert (game.player.scrap, game.player.weapon.force, game.player.ammo["rivets"]) == (8, 5, 15)
