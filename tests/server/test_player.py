"""The player's entity, eye and prediction, as the profile and the game's bodies shape them."""

import pytest

from engine.api import Entity, Mask, Playtest, Vec3, entity
from tests.practice.track import Game, track
from tests.stage import box, build
from tests.stage import entity as map_entity


@entity("volume")
class Volume(Entity):
    mins, maxs = Vec3(-900, -900, -900), Vec3(900, 900, 900)


@pytest.mark.parametrize(
    ("physics", "half", "heights", "eyes"),
    [
        ("qw", 16, (56, 40), (46, 34)),
        ("vq3", 15, (56, 40), (50, 36)),
        ("cs", 16, (72, 36), (53, 30)),
    ],
)
def test_entity_has_the_profiles_box_and_eye(physics, half, heights, eyes):
    game = Playtest("fs_flat", physics=physics)
    for height, eye in zip(heights, eyes, strict=True):
        game.advance(0.5)
        player = game.player
        assert (player.mins, player.maxs) == ((-half, -half, -24), (half, half, height - 24))
        assert player.eye.z - player.origin.z == pytest.approx(eye - 24)
        game.hold("crouch")


@pytest.mark.parametrize("fields", [{"conveyor_velocity": Vec3(0, 90, 0)}, {"filling": Mask.WATER}])
def test_currents_and_liquids_are_predicted(fields):
    game = Playtest("fs_flat", physics="hl")
    game.spawn(Volume, game.player.origin, **fields)
    game.advance(0.1)
    start, prediction = game.player.origin, game._host.client.prediction
    replays = prediction.replays
    game.hold("crouch", "forward")
    game.advance(1)
    assert prediction.replays == replays
    assert game.player.water_level == 3 or game.player.origin.y - start.y == pytest.approx(
        90, abs=1
    )


def test_use_reaches_the_game():
    game = Playtest()
    game.hold("use")
    game.tick()
    assert game.player.is_using


def test_taller_profile_crouches_where_the_last_one_stood():
    roof = map_entity("func_detail", box((-64, -64, 60), (64, 64, 90)))
    game = Playtest(build(roof, start=(0, 0, 24), name="low"))
    game.advance(0.1)
    game.command("physics hl")
    game.advance(0.1)
    assert game.player.maxs.z == 36 - 24
    game.hold("forward")
    game.advance(1.5)
    assert game.player.origin.length > 100 and game.player.maxs.z == 72 - 24


def test_crouched_player_passes_under_a_zone():
    lintel = map_entity("trigger_run_reset", box((0, -512, 44), (64, 512, 256), "trigger"))
    for crouch, passes in (False, False), (True, True):
        game = Game(track(lintel), physics="hl")
        game.command("setpos -100 0 25; +forward" + "; +crouch" * crouch)
        game.state["ducked"] = crouch
        for _ in range(200):
            game.host.tick()
        assert (game.state["origin"][0] > 64) == passes
