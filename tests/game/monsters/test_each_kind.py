"""What every kind of monster must do, against Quake's numbers."""

from typing import NamedTuple

import pytest

from engine.api import Playtest, Solid
from engine.map.content import open_content
from game import Ammo, Animation, damage
from tests.stage import every


class Facts(NamedTuple):
    health: int
    width: int
    gibs_below: int | None
    last_frames: tuple[int, ...]
    drops: tuple[Ammo, int] | None = None


WALKERS = {
    "army": Facts(30, 32, -35, (17, 28), (Ammo.SHELLS, 5)),
    "dog": Facts(25, 64, -35, (16, 25)),
    "enforcer": Facts(80, 32, -35, (54, 65), (Ammo.CELLS, 5)),
    "knight": Facts(75, 32, -40, (85, 96)),
    "hell_knight": Facts(250, 32, -40, (53, 62)),
    "ogre": Facts(200, 64, -80, (125, 135), (Ammo.ROCKETS, 2)),
    "demon1": Facts(300, 64, -80, (53,)),
    "wizard": Facts(80, 32, -40, (53,)),
    "shalrath": Facts(400, 64, -90, (22,)),
    "shambler": Facts(600, 64, -60, (93,)),
}
ALL = [*WALKERS, "zombie", "tarbaby", "fish", "boss", "oldone"]


@pytest.mark.slow
@pytest.mark.parametrize("kind", [*WALKERS, "zombie", "tarbaby"])
def test_it_sees_the_player_and_hurts_them(kind):
    game = Playtest()
    game.spawn(f"monster_{kind}", (300, 0, 25), angle=180)
    game.advance_until(lambda: game.player.health < 100, within=15)


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "facts"), WALKERS.items())
def test_it_dies_of_its_health_and_leaves_a_body(kind, facts):
    game = Playtest()
    monster = game.spawn(f"monster_{kind}", (500, 0, 25))
    game.advance(0.1)
    assert monster.size.x == facts.width
    damage(monster, facts.health - 1, game.player)
    assert (game.level.totals.monsters, game.level.totals.killed) == (1, 0)
    damage(monster, 1 - facts.gibs_below, game.player)
    game.advance(2.5)
    assert game.level.totals.killed == 1
    assert monster.frame in facts.last_frames
    assert (monster.solid, monster.thinking) == (Solid.NOT, False)
    assert monster.origin.z == pytest.approx(24, abs=0.1)
    dropped = [(pack.ammo, pack.amount) for pack in every(game, "backpack")]
    assert dropped == ([facts.drops] if facts.drops else [])


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "facts"), WALKERS.items())
def test_one_point_more_gibs_it(kind, facts):
    game = Playtest()
    monster = game.spawn(f"monster_{kind}", (500, 0, 25))
    damage(monster, facts.health - facts.gibs_below + 1, game.player)
    assert monster.removed
    assert sorted(gib.model[:8] for gib in every(game, "gib")) == ["progs/gi"] * 3 + ["progs/h_"]
    assert (game.level.totals.killed, every(game, "backpack")) == (1, [])


def test_every_frame_is_in_our_model_and_every_action_is_a_method():
    content = open_content()
    level = Playtest().level
    for kind in (level.class_named(f"monster_{name}") for name in ALL):
        entries = [e if isinstance(e, tuple) else (e,) for e in vars(kind).values()]
        animations = [each for entry in entries for each in entry if isinstance(each, Animation)]
        assert animations
        for animation in animations:
            assert max(animation.frames) < len(content.model(kind.model_name).frames), kind
            names = [it for actions in animation.actions for it in actions if isinstance(it, str)]
            assert all(callable(getattr(kind, name)) for name in [*names, animation.motion])
            assert not animation.then or getattr(kind, animation.then)
