from pathlib import Path

from engine.api import Playtest

MOD = Path(__file__).parent.parent


def test_mine_waits_to_be_stepped_on_and_then_explodes() -> None:
    game = Playtest(game=MOD)  # a bare room, with the player in the middle, facing +x
    mine = game.spawn("trap_mine", (100, 0, 24), fuse=0.1)
    game.advance(1)
    assert not mine.removed

    game.hold("forward")
    game.advance_until(lambda: mine.removed)
    assert game.player.health < 100
