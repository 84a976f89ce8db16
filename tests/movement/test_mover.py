"""Modes, phases, reports, other bodies and the batch."""

import numpy as np
import pytest
from pytest import approx

from engine.collision.trace import BODY, BOX
from engine.movement.batch import move_players
from engine.movement.mover import MOVE, PREPARE, RULES
from engine.movement.state import COMMAND, PLAYER_MAXS, PLAYER_MINS, Mode
from engine.values.contents import Contents, Mask
from tests.movement.worlds import FLOOR, STANDING, Player, box

WALL = box((100, -999, 0), (116, 999, 999))
YARD = [FLOOR, WALL, box((-200, -200, 0), (-50, 200, 90), Contents.WATER)]
KINDS = ["qw", "nq", "vq3"]


def random_commands(*shape):
    random = np.random.default_rng(2)
    commands = np.zeros(shape, COMMAND)
    commands["forward"], commands["jump"] = 127, random.random(shape) < 0.05
    commands["yaw"] = np.cumsum(random.normal(0, 10, shape), axis=-1)
    return commands


@pytest.mark.parametrize("name", KINDS)
def test_noclip_passes_through_walls_and_hangs_in_the_air(name):
    player = Player(name, YARD)
    player.mode = Mode.NOCLIP
    player.run(1, forward=1, pitch=-30)
    player.run(2)
    assert player.origin[0] > 200 and player.origin[2] > 100
    assert not player.velocity.any()


@pytest.mark.parametrize("name", KINDS)
def test_flying_has_no_gravity_but_meets_walls(name):
    player = Player(name, YARD)
    player.mode = Mode.FLY
    player.run(1, forward=1, jump=True)
    player.run(2)
    assert player.origin[0] == approx(84, abs=0.2) and player.origin[2] > 100
    assert not player.velocity.any()


@pytest.mark.parametrize("name", KINDS)
def test_frozen_player_stays_put(name):
    player = Player(name, at=(0, 0, 99))
    player.mode, start = Mode.FROZEN, player.origin
    player.run(0.5, forward=1, jump=True)
    assert (player.origin == start).all()


@pytest.mark.parametrize("name", KINDS)
def test_dead_player_does_not_steer_but_falls_and_stops(name):
    player = Player(name, at=(0, 0, 99))
    player.dead, player.velocity = True, (200, 0, 0)
    reports = player.run(2, side=1, jump=True)
    assert not reports["jumped"].any()
    assert player.on_ground and player.speed == 0
    assert player.origin[0] > 50 and player.origin[1] == 0


def test_gravity_scale_and_command_dt_are_heeded():
    player = Player(at=(0, 0, 999))
    player.gravity_scale = 0.5
    player.tick(dt=0.05)
    assert player.velocity[2] == approx(-20)


@pytest.mark.parametrize("name", KINDS)
def test_phases_called_apart_give_the_same_run(name):
    whole, split = Player(name, YARD), Player(name, YARD)
    for command in random_commands(500):
        keys = {"forward": 1, "yaw": command["yaw"], "jump": command["jump"]}
        report = whole.tick(**keys)
        for phase in PREPARE, RULES, MOVE:
            last = split.tick(phase, **keys)
        assert last == report
    assert split.states == whole.states


@pytest.mark.parametrize("name", KINDS)
def test_game_code_can_supply_the_jump(name):
    ours, theirs = Player(name), Player(name)
    ours.velocity = theirs.velocity = (400, 0, 0)
    ours.tick(jump=True)
    theirs.tick(PREPARE, jump=True)
    theirs.on_ground, theirs.velocity = False, np.add(theirs.velocity, (0, 0, 270))
    theirs.tick(MOVE, jump=True)
    assert (*theirs.origin, *theirs.velocity) == (*ours.origin, *ours.velocity)


@pytest.mark.parametrize("name", KINDS)
def test_landing_is_reported_once_with_its_speed(name):
    reports = Player(name, at=(0, 0, STANDING + 400)).run(2)
    assert reports["fall_speed"][reports["landed"]] == approx([800], abs=35)


def test_report_accounts_for_the_speed():
    player = Player(brushes=YARD, at=(83, 0, STANDING))
    player.velocity = (200, 0, 0)
    report = player.tick(forward=1)
    assert report["wish_direction"] == approx((1, 0, 0))
    steps = "speed_before", "speed_after_friction", "speed_after_acceleration"
    assert [report[step] for step in steps] == approx([200, 189.6, 231.2])
    assert report["velocity"] == approx((0, 0, 0))  # the wall took it all


@pytest.mark.parametrize("name", KINDS)
def test_other_bodies_block_carry_and_are_touched(name):
    player = Player(name)
    monster = np.array(
        [(7, BOX, Mask.BODY, (100, 0, 24), (0, 0, 0), PLAYER_MINS, PLAYER_MAXS, 0)], BODY
    )
    vars(player)["bodies"] = monster
    report = player.run(1, forward=1)[-1]
    assert 7 in report["touch_entities"][: report["touch_count"]]
    assert player.origin[0] == approx(100 - 16 - player.profile.maxs.x, abs=0.2)
    player.origin = (100, 0, 200)
    player.fall()
    assert (player.ground_entity, player.origin[2]) == (7, approx(80, abs=0.4))


@pytest.mark.parametrize("name", KINDS)
def test_player_a_little_inside_the_floor_is_freed(name):
    player = Player(name, at=(0, 0, 23.95))
    player.run(1, forward=1)
    assert player.origin[0] > 200


@pytest.mark.parametrize("name", KINDS)
def test_a_million_units_out_the_run_is_the_same(name):
    def run(far):
        room = [box(np.add(low, far), np.add(high, far)) for low, high in [
            ((-999, -999, -64), (999, 999, 0)), ((100, -999, 0), (116, 999, 999))
        ]]  # fmt: skip
        player = Player(name, room, (far, far, far + 50))
        return player.run(2, forward=1, yaw=30, jump=True)["origin"] - far

    assert run(1_000_000) == approx(run(0), abs=1e-6)


@pytest.mark.parametrize("threads", [1, 3])
def test_batch_equals_one_tick_at_a_time(threads):
    single, commands = Player(brushes=YARD), random_commands(40, 300)
    states = np.repeat(single.states, 40)
    world = single.world, single.bodies, single.profile
    last = move_players(*world, states.copy(), commands, threads=threads)
    every = move_players(*world, states, commands, every_tick=True, threads=threads)
    path = [single.tick(forward=127 / 400, yaw=c["yaw"], jump=c["jump"]) for c in commands[-1]]
    assert states[-1] == single.states[0]
    assert (every["origin"][-1] == [report["origin"] for report in path]).all()
    assert (last["origin"] == every["origin"][:, -1]).all()


def test_batch_refuses_arrays_that_do_not_fit():
    player = Player()
    world, states = (player.world, player.bodies, player.profile), np.repeat(player.states, 4)
    with pytest.raises(ValueError, match="commands"):
        move_players(*world, states, random_commands(3, 5))
    with pytest.raises(ValueError, match="states"):
        move_players(*world, states[::2], random_commands(2))
