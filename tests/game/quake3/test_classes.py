"""Which entities a Quake III map gets."""

import logging
import zipfile

import pytest

from engine.api import BatchMover, Entity, Playtest, entity
from game import Player
from game.quake3.doors import Door
from game.quake3.player import Runner
from tests.game.quake3.maps import STANDING, brush, point, write_map
from tests.quakec.workbench import compile_mod

BLOCK = (200, 0, 0), (208, 64, 64)


def test_a_classname_means_that_games_class(play):
    (door,) = play(brush("func_door", BLOCK, spawnflags=1792)).all("func_door")
    assert isinstance(door, Door)
    assert not issubclass(Playtest().level.class_named("func_door"), Door)


def test_missing_classes_cost_one_line(play, caplog):
    with caplog.at_level(logging.WARNING):
        game = play(point("monster_dog"), point("item_flight"), point("light"))
    assert caplog.messages == ["maps/run.bsp: plays without monster_dog item_flight"]
    assert not game.all("monster_dog")


def test_the_physics_is_vq3_unless_chosen(play, tmp_path):
    assert play().command("physics").startswith("physics vq3")
    mover = BatchMover(tmp_path / "run.bsp")
    assert (mover.tick, mover.states(1)["origin"][0, 2]) == (
        0.008,
        pytest.approx(STANDING, abs=0.2),
    )
    assert play(physics="qw").command("physics").startswith("physics qw")


def test_keys_leave_entities_out_and_a_change_of_physics_brings_the_others(play):
    keys = "notcpm", "notvq3", "notfree", "notteam", "notsingle"
    points = [point("target_position", targetname=key, **{key.upper(): 1}) for key in keys]
    points += [point("target_position", targetname=it, gametype=it) for it in ("ctf", "ctf ffa")]
    game, always = play(*points), {"notteam", "notsingle", "ctf ffa"}
    assert {it.targetname for it in game.all("target_position")} == {"notcpm", *always}
    game.command("physics cpm")
    game.advance(0.1)
    assert {it.targetname for it in game.all("target_position")} == {"notvq3", *always}


def test_a_mod_adds_replaces_and_extends(play):
    @entity("func_door", game="quake3")
    class SlowDoor(Door):
        speed = 1.0

    @entity("trap_mine")
    class Mine(Entity):
        pass

    @entity("player")
    class Tough(Player):
        def absorb(self, hit):
            return 0

    game = play(brush("func_door", BLOCK), point("trap_mine"), scripts=[SlowDoor, Mine, Tough])
    assert game.all("func_door")[0].speed == 1
    assert game.all("trap_mine")
    assert isinstance(game.player, Tough)
    assert isinstance(game.player, Runner)


def test_a_game_must_be_one_that_we_know():
    with pytest.raises(TypeError, match="quake, quake3, halflife"):
        entity("func_door", game="doom")


def test_a_save_and_a_reload_carry_on_with_a_rocket_in_flight(play):
    game = play(brush("func_bobbing", BLOCK), point("weapon_rocketlauncher", (0, 0, 24)))
    game.look(20, 90)
    game.press("attack")
    game.command("save flight")
    game.advance(1)
    expected = game.player.origin, game.player.health, game.all("func_bobbing")[0].origin
    game.command("load flight")
    game.reload()
    assert game.all("quake3_rocket")
    game.advance(1)
    assert (game.player.origin, game.player.health, game.all("func_bobbing")[0].origin) == expected


@pytest.mark.slow
@pytest.mark.parametrize("height", range(24, 60, 3))
def test_the_player_comes_to_rest_from_any_start(play, height):
    game = play(start=point("info_player_start", (0, 0, height)))
    game.advance(0.5)
    assert game.player.origin.z == pytest.approx(STANDING, abs=0.26)
    assert game.player.on_ground


@pytest.mark.slow
def test_a_progs_dat_plays_it(tmp_path, program):
    path = write_map(
        tmp_path / "run.bsp",
        brush("trigger_teleport", ((64, -64, 0), (72, 64, 64)), target="far", spawnflags=2048),
        point("misc_teleporter_dest", (0, 2000, 24), targetname="far"),
        brush("trigger_teleport", ((32, -64, 0), (40, 64, 64)), target="nowhere"),
    )
    game = Playtest(path, game=compile_mod(program("fteqcc"), tmp_path / "mod"))
    game.hold("forward")
    game.advance(0.6)
    assert float(game.command("viewpos").split()[2]) == pytest.approx(2000)


@pytest.mark.slow
def test_every_openarena_map_runs_with_all_its_entities_used(openarena):
    with zipfile.ZipFile(openarena / "pak1-maps.pk3") as pack:
        names = [name[5:-4] for name in pack.namelist() if name.endswith(".bsp")]
    game = Playtest(names[0], basedir=openarena)
    for name in names:
        game.command(f"map {name}")
        for each in game.level.all(Entity):
            each.use(game.player)
        game.advance(0.3)
    assert len(names) == 50
    assert not game.errors
