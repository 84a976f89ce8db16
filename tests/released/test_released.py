"""The figures are the game's, from when each file was written. See README.md."""

import json
import shutil
from pathlib import Path

import pytest

from engine.api import Playtest
from engine.app.host import Host, Options
from engine.console.config import load_settings, save_settings
from engine.formats.bsp_reader import read_bsp
from engine.practice.jumps import jumps_in
from engine.practice.placed import read_zones
from engine.practice.runs import load_run
from engine.practice.zones import Kind
from engine.server.saves.files import list_saves
from tests.stage import every, first

HERE = Path(__file__).parent


def test_save_goes_on_from_the_middle_of_its_fight(home):
    (home / "saves").mkdir()
    shutil.copy(HERE / "version1.sav", home / "saves" / "kept.sav")
    assert [each.description for each in list_saves()] == ["The Kept Fight, 0/4 kills"]
    game = Playtest(basedir=HERE)
    assert game.command("load kept") == ""
    assert game.player.health == 852
    assert game.player.origin == pytest.approx((-188.851, 314.737, 24.031), abs=0.001)
    assert [ogre.enemy for ogre in every(game, "monster_ogre")] == [game.player] * 2
    door, (rocket,) = first(game, "func_door"), every(game, "rocket")
    assert (door.origin.z, door.velocity.z) == pytest.approx((68.12, 40))
    game.advance(8)
    assert rocket not in every(game, "rocket")
    assert door.origin.z != pytest.approx(68.12)
    assert game.player.health < 852


def test_gold_text_of_the_map_stays_gold(home, tmp_path):
    shut = "\xd3\xe8\xf5\xf4"
    shutil.copytree(HERE / "maps", tmp_path / "maps")
    text = read_bsp((HERE / "maps" / "fight.bsp").read_bytes(), "").entity_text
    text = text.replace('"func_door"', f'"func_door" "message" "{shut}"')
    (tmp_path / "maps" / "fight.ent").write_bytes(text.encode("latin-1"))
    saved = json.loads((HERE / "version1.sav").read_text())
    for entity in saved["world"]["library"]["entities"]:
        if entity["class"] == "func_door":
            entity["fields"]["message"] = shut
    (home / "saves").mkdir()
    (home / "saves" / "kept.sav").write_text(json.dumps(saved))
    game = Playtest(basedir=tmp_path)
    assert game.command("load kept") == ""
    assert first(game, "func_door").message == "\ue0d3\ue0e8\ue0f5\ue0f4"


def test_demo_plays_to_its_end(caplog):
    client = Host(Options(basedir=HERE)).client
    client.demos.play("version1")
    client.demos.seek(99)
    assert client.origin == pytest.approx((-71.62, 174.20, 24.03), abs=0.07)
    assert client.world.data.rockets == 98
    assert not caplog.records


def test_config_applies_and_loses_nothing_when_it_is_written_again(home):
    shutil.copy(HERE / "version1.cfg", home / "config.cfg")
    console = Host(Options()).console
    load_settings(console)
    values = [console.variables[name].value for name in ("fov", "sensitivity", "m_pitch")]
    assert values == [105, 2.25, -0.022]
    binds = [console.binds.get(key) for key in ("mouse2", "semicolon", "c", "w")]
    assert binds == ["+zoom", "echo a; echo b", None, "+forward"]
    assert console.aliases["+zoom"] == "fov 40"
    save_settings(console)
    assert 'grapple_speed "900"' in (home / "config.cfg").read_text()


def test_record_ghost_and_zones_open():
    ghost, record = load_run(HERE / "ghost.run"), load_run(HERE / "record.run")
    assert (ghost.author, ghost.profile().name, ghost.profile().tick) == ("player", "vq3", 0.008)
    assert len(jumps_in(ghost.ticks, ghost.profile())) > 2
    assert record.time == pytest.approx(1376 / 320) and record.profile_name == "qw"
    zones = read_zones(HERE / "zones.json")
    assert [zone.kind for zone in zones] == [Kind.START, Kind.FINISH]
