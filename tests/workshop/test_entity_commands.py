import re

import pytest

from engine.api import Entity, Playtest, Solid
from engine.api import entity as named
from tests.stage import box, entity, stage

DOOR = entity("func_door", box((300, -64, 0), (316, 64, 128)), angle=-1, targetname="gate")
TRIGGER = entity("trigger_once", box((100, -64, 0), (132, 64, 128)), target="gate")


@pytest.fixture
def game():
    return stage(DOOR, TRIGGER, entity("monster_dog", origin=(400, 0, 24)))


def test_list_matches_either_name(game):
    assert re.fullmatch(
        r"\d+ func_door \(gate\) at 308 0 64\n1 of \d+ entities", game.command("ent_list gat")
    )
    assert "monster_dog" in game.command("edicts")


def test_crosshair_prefers_what_is_drawn_and_stops_at_walls(game):
    def aimed():
        return game.command("ent_show").split()[1]

    assert aimed() == "func_door"
    game.command("ent_remove")
    assert aimed() == "monster_dog"
    game.command("ent_remove .")
    assert aimed() == "trigger_once"
    game.look(0, 90)
    assert game.command("ent_show") == "no entity is under the crosshair"


def test_show_gives_fields_and_the_pending_think(game):
    shown = game.command("ent_show monster_dog").splitlines()
    assert {"  health 25", "  solid CREATURE", "  enemy none", '  model "progs/dog.mdl"'} < {*shown}
    assert "  think next_frame" in shown
    assert game.command("ent_show gate speed").splitlines()[1:] == ["  speed 100", "  yaw_speed 0"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("field", "text", "value"),
    [
        ("health", "2.5", 2.5),
        ("origin", "1 -2 300", (1, -2, 300)),
        ("solid", "not", Solid.NOT),
        ("ambush", "on", True),
        ("skin", "1", 1),
        ("message", "__import__('os')", "__import__('os')"),
    ],
)
def test_set_reads_the_value_by_the_fields_type(game, field, text, value):
    game.command(f'ent_set monster_dog {field} "{text}"')
    assert getattr(game.all("monster_dog")[0], field) == value


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "ent_set monster_dog health 1+1",
        "ent_set monster_dog health nan",
        "ent_set monster_dog origin 1 2",
        "ent_set monster_dog origin 1 2 1e99",
        "ent_set monster_dog frame 0.5",
        "ent_set monster_dog solid 9",
        "ent_set monster_dog owner 9999",
        "ent_set monster_dog die 1",
        "ent_set monster_dog __class__ 1",
        "ent_set monster_dog _number 1",
        "ent_set player ammo 1",
        "ent_set 0 origin 1 2 3",
        "ent_set monster_dog",
        "ent_remove player",
        "ent_remove nobody",
        "ent_spawn monster_dgo",
        "ent_spawn player",
        "ent_spawn monster_dog angle",
        "ent_spawn monster_dog origin 1e99",
    ],
)
def test_mistake_is_explained_and_changes_nothing(game, line):
    before = game.command("ent_show *")
    assert game.command(line)
    assert game.command("ent_show *") == before


@pytest.mark.slow
@pytest.mark.parametrize("number", [-1, 4, 300, 1_000_000, -1_000_000])
def test_no_number_in_an_engine_field_ends_the_game(number):
    game = stage(DOOR, entity("item_shells", origin=(200, 0, 24)), strict=False)
    fields = "frame skin effects alpha gravity solid move_type water_level health yaw_speed"
    for which in "item_shells", "gate", "player":
        for field in (*fields.split(), "origin", "velocity", "angles", "mins", "maxs"):
            game.command(f"ent_set {which} {field} {number}")
            game.command(f"ent_set {which} {field} {number} {number} {number}")
            game.tick()
    assert game.level.time > 1.8


@pytest.mark.slow
def test_spawn_puts_a_monster_on_open_floor_facing_the_player():
    game = Playtest()
    game.command("setpos 900 0 24 60 0; notarget")
    game.command("ent_spawn monster_shambler targetname big")
    game.advance(0.3)
    (monster,) = game.level.named("big")
    assert (monster.angles.y, monster.on_ground) == (180, True)
    assert monster.stuck_in() is None


@pytest.mark.slow
def test_use_opens_a_door_and_a_change_shows_while_paused(game):
    game.command("pause; ent_use gate; ent_set player health 42")
    assert game._host.client.world.data.health == 42
    assert game.all("func_door")[0].velocity.z == 100


@pytest.mark.slow
def test_step_runs_exactly_one_tick(game):
    host, began = game._host, game.level.time
    game.command("step")
    host.advance(0.2)
    game.command("step 3")
    host.advance(0.2)
    assert game.level.time - began == pytest.approx(4 * host.tick_seconds)
    assert host.client.world.paused
    assert "usage" in game.command("step 0")


@pytest.mark.slow
@pytest.mark.parametrize("line", ["ent_list", "step", "ent_profile", "show_triggers 1"])
def test_each_is_a_cheat(game, line):
    assert not game._host.server.world.cheats
    game.command(line)
    game.tick()
    assert game._host.server.world.cheats


def test_profile_charges_each_class_with_its_own_time(monkeypatch):
    clock = [0]
    monkeypatch.setattr("engine.workshop.stopwatch.time.perf_counter_ns", lambda: clock[0])

    @named("slow")
    class Slow(Entity):
        def spawn(self):
            self.set_size((-8, -8, -8), (8, 8, 8))
            self.solid = Solid.BOX
            self.think_in(0, self.spawn)
            clock[0] += 3000
            self.touch_triggers()

    @named("pad")
    class Pad(Entity):
        solid = Solid.TRIGGER

        def touch(self, other):
            clock[0] += 50_000

    game = Playtest(scripts=[Slow, Pad])
    game.spawn(Pad, (200, 0, 50))
    game.spawn(Slow, (200, 0, 50))
    game.command("ent_profile")
    for _ in range(10):
        game.tick()
    rows = [line.split() for line in game.command("ent_profile").splitlines()]
    assert rows[1:3] == [["50.0", "50.0", "10", "pad.touch"], ["3.0", "3.0", "10", "slow.think"]]
    assert "think" not in vars(game._host.server.library)
