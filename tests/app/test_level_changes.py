"""Going between maps, saves and demos: what fails harms nothing, and what ends is over."""

import zipfile

import pytest

from engine.api import Playtest
from engine.client.recording import demo_folder
from engine.formats.bsp_reader import read_bsp
from engine.server import world
from tests.stage import build, entity
from tools.compiler.bsp_writer import write_bsp


def with_entities(text, name="broken"):
    path = build(name=name)
    bsp = read_bsp(path.read_bytes(), name)
    bsp.entity_text = text
    path.write_bytes(write_bsp(bsp))
    return path


def assert_goes_on(game):
    """The level still runs, is still heard, and can still be found by `load` and `restart`."""
    level, origin = game.level, game._host.client.origin
    game.hold("forward")
    game.advance(0.3)
    assert game.level is level
    assert game._host.client.origin.x > origin.x + 16
    assert game.command("save on; load on; restart") == "Saved as on"


@pytest.mark.slow
@pytest.mark.parametrize("text", ["", '{ "classname" "light" }', '{ "classname" "worldspawn"'])
def test_map_with_unusable_entities_leaves_the_game_as_it_was(text):
    game = Playtest(build())
    assert "broken.bsp" in game.command(f'map "{with_entities(text)}"')
    assert_goes_on(game)


def test_map_that_overflows_while_it_spawns_is_left_by_the_client_too(monkeypatch):
    game = Playtest()
    monkeypatch.setattr(world, "MAX_MAP_ENTITIES", 10)
    assert "live entities" in game.command(f'map "{build(entity("info_notnull") * 20)}"')
    game.tick()
    assert game._host.client.world is None


@pytest.mark.slow
def test_failed_load_of_a_namesake_leaves_the_running_map_on_the_search_path():
    namesake = build(name="fs_room")
    game = Playtest(namesake)
    game.command("save old; map fs_flat; map fs_room")
    checksum = game._host.server.world.map.checksum
    build(entity("info_notnull"), name="fs_room")
    assert "has changed" in game.command("load old")
    game.command("restart")
    assert game._host.server.world.map.checksum == checksum


def test_save_is_not_hidden_by_a_namesake_opened_by_path():
    game = Playtest("fs_room")
    game.command(f'give health 42; save ours; map "{build(name="fs_room")}"')
    assert (game.command("load ours"), game.player.health) == ("", 42)


@pytest.mark.slow
def test_save_on_a_later_map_of_a_zip_loads(tmp_path):
    with zipfile.ZipFile(tmp_path / "episode.zip", "w") as archive:
        archive.write(build(name="start"), "maps/start.bsp")
        archive.write(build(entity("info_notnull"), name="second"), "maps/second.bsp")
    game = Playtest(tmp_path / "episode.zip")
    game.command("changelevel second; save later; map fs_room")
    assert (game.command("load later"), game._host.server.world.name) == ("", "second")
    assert game.command("changelevel start") == ""


def record(game, name):
    game.command(f"record {name}")
    game.advance(0.5)
    game.command("stop")


def test_demo_of_a_missing_map_leaves_the_game_as_it_was():
    game = Playtest(path := build(name="gone"))
    record(game, "lost")
    game.command("map fs_room")
    path.unlink()
    assert "maps/gone.bsp" in game.command("playdemo lost")
    assert_goes_on(game)


@pytest.mark.slow
def test_demo_with_no_level_leaves_the_game_as_it_was():
    game = Playtest()
    demo_folder().mkdir(parents=True, exist_ok=True)
    (demo_folder() / "idle.dem").write_bytes(b"-1\n\1" + bytes(15) + b"\1")
    assert "holds no level" in game.command("playdemo idle")
    assert_goes_on(game)


def test_disconnect_ends_a_demo():
    game = Playtest()
    record(game, "walk")
    game.command("playdemo walk; disconnect")
    assert not game._host.client.demos.playing


@pytest.mark.slow
@pytest.mark.parametrize("change", ["restart", "changelevel fs_room", "load here", "map fs_room"])
def test_commands_in_flight_stay_on_the_level_that_they_were_sent_to(change):
    game = Playtest()
    game.command("save here; net_latency 400; +forward")
    game.advance(1)
    game.command(f"-forward; {change}")
    game.advance(1)
    assert game.player.origin[:2] == game._host.client.origin[:2] == (0, 0)


@pytest.mark.parametrize(("command", "ticks"), [("pause", 0), ("step 3", 3)])
def test_no_tick_slips_past_a_pause_from_a_key(command, ticks):
    host = Playtest()._host
    host.console.execute(command)
    host.advance(0.1)
    assert host.ticks == ticks
