"""What a script does to the view and to movement, in play, in a save and in a demo."""

import pytest

from engine.api import Playtest, Vec3
from engine.practice.server.fair_play import FairPlay
from tests.scripting.mods import write


def shown(game):
    """Field of view, tint, and the camera's height and pitch."""
    scene = game._host.client.scene(1.0, 0.01, 4 / 3)
    camera = scene.camera
    return pytest.approx((camera.fov_x, *scene.tint, camera.origin.z, camera.angles.x), abs=0.3)


def film(game):
    camera = game.spawn("info_notnull", (50, 0, 500))
    camera.angles = Vec3(-40.5, 0, 0)
    view = game.level.view
    view.camera(camera)
    view.fov(30)
    view.tint((1, 0, 0), 1)
    view.fog(0.25, (0, 0.5, 1))
    game.tick()
    return camera


OWN, FILMED = (100, 0, 0, 0, 0, 46, 0), (30, 1, 0, 0, 1, 500, 40.5)


@pytest.fixture
def game():
    game = Playtest()
    game.command("fov 100")
    game.advance(0.2)
    return game


def test_view_lasts_through_a_save_and_a_reload_until_the_level_ends(game):
    fogs = []
    game._host.console.command("fog", fogs.append, "")
    film(game)
    assert shown(game) == FILMED
    game.command("save a; restart")
    assert shown(game) == (100, 0, 0, 0, 0, shown(game).expected[5], 0) != FILMED
    game.command("load a")
    game.reload()
    assert shown(game) == FILMED
    assert fogs == [["0.25", "0", "0.5", "1"]] * 2


def test_none_gives_the_player_their_own_view_back(game):
    film(game).remove()
    game.level.view.fov(None)
    game.level.view.tint(None)
    game.tick()
    assert shown(game) == OWN


def test_view_set_while_the_map_spawns_is_seen(tmp_path):
    text = """
    @entity("worldspawn")
    class Narrow(classes.worldspawn):
        def spawn(self): self.level.view.fov(45)
    """
    assert '"45"' in Playtest(game=write(tmp_path, a=text)).command("fov")


def test_demo_keeps_the_view_and_a_scale_that_came_late(game):
    game.command("record a")
    game.advance(0.1)
    camera = film(game)
    camera.set_model("progs/armor.mdl")
    camera.model_scale = 2
    game.advance(4)
    camera.remove()
    game.level.view.fov(None)
    game.level.view.tint(None)
    game.advance(4)
    game.command("stop; playdemo a; demo_seek 3.9")
    assert shown(game) == FILMED
    assert 2 in game._host.client.scene(1.0, 0.01, 1).entities["scale"]
    game.command("demo_seek 0; demo_seek 8")
    assert shown(game) == OWN


def test_friction_is_predicted_saved_and_put_back(game):
    game.level.set_physics(sv_friction=0)
    game.command("save a; restart; load a; net_latency 100")
    game.player.velocity = Vec3(200, 0, 0)
    game.advance(1)
    assert game._host.client.velocity.x == pytest.approx(200)
    assert game._host.client.origin.x > game.player.origin.x  # which only prediction can be
    game.level.set_physics(sv_friction=None)
    assert game.level.physics["sv_friction"] == 4


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda player: player.level.view.fov(30), ""),
        (lambda player: setattr(player, "speed_scale", 2), "changed physics"),
        (lambda player: setattr(player, "gravity", 0.5), "changed physics"),
        (lambda player: setattr(player.level, "gravity", 100), "changed physics"),
        (lambda player: player.level.set_physics(sv_friction=1), "changed physics"),
    ],
)
def test_changed_movement_makes_a_run_practice(game, change, reason):
    fair_play = FairPlay(game._host.server.world, game._host._timescale, is_level=True)
    fair_play._was_loaded = False
    change(game.player)
    game.tick()
    fair_play.watch()
    assert fair_play.reason == reason


@pytest.mark.parametrize(
    ("keys", "field", "its_own", "another"),
    [
        ({"classname": "item_haste"}, "speed_scale", 1.3, 2.0),
        ({"classname": "trigger_gravity", "gravity": "0.5"}, "gravity", 0.5, 0.25),
    ],
)
def test_map_excuses_only_the_change_that_it_makes(game, keys, field, its_own, another):
    world = game._host.server.world
    world.map.entities.append(keys)
    fair_play = FairPlay(world, game._host._timescale, is_jump=True)
    for value, reason in (its_own, ""), (another, "changed physics"):
        setattr(game.player, field, value)
        world.player.catch_up()
        fair_play.watch()
        assert fair_play.reason == reason


def test_putting_back_a_maps_fog_sends_only_its_numbers(game):
    game.level.view.fog(0.5)
    game.level.view._roster.world.map.worldspawn["fog"] = "0.1;fov 20"
    game.level.view.fog(None)
    game.advance(0.1)
    assert '"fov" is "100"' in game.command("fov")
    assert game.level.view._sent["fog"] == "0.1 20.0"
