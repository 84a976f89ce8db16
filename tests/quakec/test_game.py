"""The test game, played: what Quake's engine does around a game's own functions."""

import json

import numpy as np
import pytest

from engine.protocol import messages
from engine.protocol.codes import Item, Stat
from engine.protocol.level import StaticEntity
from engine.quakec.system import Field
from engine.values.entity_numbers import PLAYER
from tests.practice.track import Game, track
from tests.quakec.peer import JOINING_FRAMES, said_by_quakespasm
from tests.quakec.workbench import QuakeCGame
from tests.stage import box, build, entity

POOL = box((-1024, -1024, 0), (200, 1024, 120), "*water") + box((200, -1024, 0), (1024, 1024, 128))


def zone(classname, west, east, south=-64, north=64, **keys):
    return entity(classname, box((west, south, 0), (east, north, 128), "trigger"), **keys)


def obstacle_course():
    """Running east meets a secret, a medkit, a door, a teleporter onto a soldier, and an exit."""
    first = build(
        zone("trigger_secret", 100, 110, target="gate", message="Found"),
        entity("item_health", origin=(200, -16, 30)),
        entity(
            "func_door", box((300, -64, 0), (316, 64, 128)), angle=90, targetname="gate", wait=60
        ),
        zone("trigger_teleport", 400, 410, target="far"),
        entity("info_teleport_destination", origin=(0, 600, 27), targetname="far"),
        entity("monster_army", origin=(0, 600, 40), spawnflags=1),
        entity("monster_army", origin=(0, -600, 40), spawnflags=512),
        zone("trigger_changelevel", 300, 310, 500, 700, map="second"),
        entity("info_intermission", origin=(-500, -500, 200), angles=(20, 45, 0)),
        name="first",
    )
    second = build(entity("monster_army", origin=(1000, 0, 24), spawnflags=1), name="second")
    return first, second


def installed(mod, tmp_path, maps):
    """A copy of the mod that has these maps."""
    (tmp_path / "copy" / "maps").mkdir(parents=True)
    (tmp_path / "copy" / "progs.dat").write_bytes((mod / "progs.dat").read_bytes())
    for path in maps:
        (tmp_path / "copy" / "maps" / path.name).write_bytes(path.read_bytes())
    return tmp_path / "copy"


@pytest.mark.slow
def test_play_through_prints_what_it_prints_in_quakespasm(mod, tmp_path, shared, program):
    program("quakespasm"), program("Xvfb", "xvfb")
    maps = obstacle_course()
    scripts = [
        ["+forward", 350, "-forward"],
        ["+attack", 10, "-attack", 90, "+forward", 260, "-forward", "impulse 1", 5, "kill", 100],
        ["impulse 1", 5],
    ]
    scripts[1] += ["+attack", 5, "-attack"]
    game = QuakeCGame(installed(mod, tmp_path, maps), "first")
    for script in scripts:
        level = game.world
        for step in (JOINING_FRAMES, *script):
            if isinstance(step, str):
                game.command(step)
            for _ in range(0 if isinstance(step, str) else step):
                if game.world is level:
                    game.host.tick()
    game.command("disconnect")
    assert game.said == said_by_quakespasm(shared, mod, maps, scripts)
    assert game.said.count("came with '125.0 10.0 2.0'") == 2  # by the exit, then by the restart
    assert game.said.count("died monster_army") == 2


@pytest.mark.slow
def test_level_is_played_to_its_intermission_and_the_next(mod, tmp_path):
    game = QuakeCGame(installed(mod, tmp_path, obstacle_course()), "first")
    medkit = game.all("item_health")[0]
    assert game.world.store.rows[medkit].model_index
    game.command("+forward")
    while not game.view.intermission:
        game.run(1 / 72)
        assert game.host.clock < 10
    game.run(0.1)
    assert not game.world.store.rows[medkit].model_index
    assert game.view.stats == dict.fromkeys(Stat, 1)  # counted once each
    assert game.all_heard(messages.CentrePrint) == [("Found",)]
    assert (game.host.client.origin, game.view.forced_angles) == ((-500, -500, 200), (20, 45, 0))
    assert game.view.data.items == Item.ROCKET_LAUNCHER | Item.RUNE2
    game.run(0.6)
    assert (game.world.name, game.view.data.health, game.errors) == ("second", 125, [])
    game.command("map first")
    assert game.said[-1] == "came with '100.0 10.0 0.0'"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("brushes", "start"), [("", (-900, 0, 24)), (POOL, (-100, 0, 100))], ids=["hops", "water jump"]
)
def test_player_moves_as_under_the_nq_profiles_own_rules(mod, brushes, start):
    """The profile is checked against id's code, and prediction runs it."""
    path = build(brushes=brushes, start=start)
    ours, theirs = Game(path, physics="nq"), QuakeCGame(mod, path)
    assert theirs.profile.name == "nq"
    ours.world = ours.host.server.world
    ours.world.player.row.origin[:] = theirs.origin
    water_jumps = 0
    for tick in range(250):
        for game in (ours, theirs):
            game.tick(forward=1, yaw=tick / 20, jump=tick % 9 > 2 and (not brushes or tick < 100))
        water_jumps += theirs.state["water_jumping"]
        assert theirs.state["origin"] == pytest.approx(ours.state["origin"], abs=0.01), tick
    assert bool(water_jumps) == bool(brushes)
    assert theirs.origin.x > start[0] + 350


def test_state_set_from_outside_reaches_the_games_fields(mod):
    """As `sim --input` and the practice commands set it."""
    game = QuakeCGame(mod)
    game.tick(20)
    game.state["jump_held"] = True
    game.tick(jump=True)
    assert game.state["on_ground"]
    game.state["jump_held"] = False
    game.tick(jump=True)
    assert not game.state["on_ground"]


def test_prediction_is_seldom_corrected(mod):
    game = QuakeCGame(mod, build(start=(-900, 0, 24)), ("net_latency", "100"))
    game.tick(30)
    predicted, served = [], []
    for tick in range(200):
        game.tick(forward=1, jump=tick % 60 < 20)
        predicted.append(game.host.client.origin)
        served.append(game.origin)
    lag = round(0.05 * 72)
    assert np.array(predicted[:-lag]) == pytest.approx(np.array(served[lag:]), abs=0.01)


def test_teleporter_turns_the_view_and_bars_backing_into_it(mod):
    there = entity("info_teleport_destination", origin=(0, 600, 27), targetname="far", angle=90)
    game = QuakeCGame(mod, build(zone("trigger_teleport", -50, 50, target="far"), there))
    game.command("+back")
    game.run(0.6)
    assert (game.host.client.input.angles.y, game.origin[:2]) == (90, (0, 600))
    game.run(0.4)
    assert game.origin.y < 590


def test_blocked_door_hears_who_blocks_it(mod):
    door = entity("func_door", box((100, -64, 0), (400, 64, 128)), angle=180, wait=0.1)
    game = QuakeCGame(mod, build(door, brushes=box((-100, -64, 0), (-50, 64, 128))))
    game.tick(200, forward=1)
    assert "door blocked by player" in game.said


@pytest.mark.slow
def test_monster_hunts_the_player_unless_notarget(mod):
    path = build(entity("monster_army", origin=(600, 300, 40), spawnflags=2))
    for commands, hunted in (("", True), ("notarget", False)):
        game = QuakeCGame(mod, path)
        game.command(commands)
        game.run(10)
        (soldier,) = game.all("monster_army")
        assert ((game.edicts.middle(soldier) - game.origin).length < 80) == hunted


def test_shot_kicks_the_view_and_flashes_for_one_tick(mod):
    game = QuakeCGame(mod)
    game.tick(attack=True)
    assert (game.view.data.punch.x, game.view.data.ammo) == (-2, 9)
    assert game.edicts.number(PLAYER, Field.EFFECTS) == 0
    game.tick(9)  # 10 degrees a second
    assert game.edicts.vector(PLAYER, Field.PUNCHANGLE).x == pytest.approx(-2 + 9 * 10 / 72)
    assert game.world.outbox.models.names[game.view.data.weapon_model] == "progs/v_rock2.mdl"


def test_damage_is_reported_once_with_where_it_came_from(mod):
    game = QuakeCGame(mod, build(start=(990, 0, 24)))
    game.tick(20, attack=True)
    (damage,) = game.all_heard(messages.Damage)
    assert damage.blood == 100 - game.view.data.health - 1 and damage.source.x > 1020
    game.command("god")
    game.tick(80, attack=True)
    assert len(game.all_heard(messages.Damage)) == 1


def test_corpse_is_tossed_and_lies_where_it_lands(mod):
    game = QuakeCGame(mod)
    game.tick(40, forward=1)
    game.command("kill")
    assert game.command("kill") == "you are dead already"
    began, heights = game.origin.x, []
    for _ in range(60):
        game.tick(forward=1)
        heights.append(game.origin.z)
    assert max(heights) == pytest.approx(24 + 200**2 / 1600, abs=2)
    assert game.origin.x - began == pytest.approx(320 * 0.5, abs=8)  # with no slide at the end
    assert game.host.client.origin == pytest.approx(game.origin, abs=0.01)


def test_give_writes_into_the_fields(mod):
    game = QuakeCGame(mod)
    game.command("give 8; give 1; give c 50; give h 250; give armour 120; give keys")
    game.tick()
    data = game.view.data
    assert (data.cells, data.health, data.armour) == (50, 250, 120)
    weapons = Item.ROCKET_LAUNCHER | Item.LIGHTNING | Item.AXE
    assert data.items == weapons | Item.ARMOUR2 | Item.KEY1 | Item.KEY2
    assert game.command("give h -1").startswith("usage") and game.world.cheats == 6
    assert game.command("disconnect; give keys").endswith("give needs a level")


def test_entities_of_other_skills_and_of_deathmatch_are_left_out(mod):
    flags = (256, 512, 1024, 2048, 256 | 512 | 1024)
    path = build(*(entity("item_health", origin=(f, 500, 9), spawnflags=f) for f in flags))
    for setting, left_out in ((("skill", "0"), {256, 1792}), (("deathmatch", "1"), {2048})):
        game = QuakeCGame(mod, path, setting)
        kept = {game.edicts.number(each, 89) for each in game.all("item_health")}
        assert kept == set(flags) - left_out


def test_map_with_only_a_deathmatch_start_plays(mod):
    game = QuakeCGame(mod, build(entity("info_player_deathmatch", origin=(5, 6, 30)), start=None))
    assert game.origin == (5, 6, 31)


def test_static_entity_leaves_no_entity_behind(mod):
    game = QuakeCGame(mod, build(entity("light_torch_small_walltorch", origin=(8, 9, 64))))
    (torch,) = game.all_heard(StaticEntity)
    assert (game.view.model_names[torch.model], torch.origin) == ("progs/flame.mdl", (8, 9, 64))
    assert game.all("light_torch_small_walltorch") == []


def test_run_is_timed_and_its_jumps_reach_the_coach(mod):
    game = QuakeCGame(mod, track())
    jumps = []
    game.host.client.prediction.listeners.append(lambda _, __, it: jumps.append(bool(it["jumped"])))
    run = game.hop()
    assert run and not run.practice and game.world.unknown_classes == []
    assert run.time < (640 + 768) / 320  # quicker than running
    assert sum(jumps) >= 3


def test_real_map_runs_and_names_the_classes_that_the_game_lacks(mod, lq1, foreshock):
    done = foreshock("sim", "e1m1", "--basedir", lq1, "--game", mod, "--seconds", 3, "--json")
    result = json.loads(done.stdout)
    assert (result["game_library"], result["script_errors"]) == ("quakec", [])
    assert result["monsters"] > 0 and "light_fluoro" in result["unknown_classes"]
