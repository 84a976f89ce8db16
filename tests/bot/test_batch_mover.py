"""The batch mover as a script sees it."""

import numpy as np
import pytest

from engine.api import BatchMover, Playtest, UserError


@pytest.fixture
def mover():
    return BatchMover("fs_room")


def test_each_player_runs_its_own_way_at_the_profiles_speed(mover):
    states, commands = mover.states(4), mover.commands(4, ticks=77)
    commands["forward"], commands["yaw"] = mover.key_move, [[0], [90], [180], [270]]
    mover.move(states, commands)
    expected = [(320, 0, 0), (0, 320, 0), (-320, 0, 0), (0, -320, 0)]
    assert states["velocity"] == pytest.approx(np.array(expected), abs=1e-6)
    assert states["on_ground"].all()


def test_it_ends_where_the_real_game_does(mover):
    game = Playtest()
    game.look(0, 30)
    game.hold("forward", "moveleft")
    game.advance(1)
    states, commands = mover.states(1), mover.commands(1, round(1 / mover.tick))
    commands["forward"], commands["side"], commands["yaw"] = mover.key_move, -mover.key_move, 30
    mover.move(states, commands)
    assert states["origin"][0] == pytest.approx(game.player.origin)


def test_a_trace_shows_every_tick_of_a_jump(mover):
    commands = mover.commands(1, ticks=77)
    commands["jump"][0, 10] = True
    (steps,) = mover.trace(mover.states(1), commands)
    assert steps.dtype.names == ("origin", "velocity", "on_ground", "jumped")
    assert np.flatnonzero(steps["jumped"]).tolist() == [10]
    assert np.ptp(steps["origin"][:, 2]) == pytest.approx(270**2 / 1600, abs=2)


def test_the_profile_is_the_maps_unless_one_is_named():
    assert BatchMover("fs_strafe").tick == pytest.approx(0.008)
    assert BatchMover("fs_strafe", physics="hl").tick == pytest.approx(0.01)
    with pytest.raises(UserError, match="vq3"):
        BatchMover("fs_room", physics="vq4")


def test_a_slice_is_moved_in_place_and_shared_commands_may_be_broadcast(mover):
    states, row = mover.states(4), mover.commands(1, 20)
    row["forward"] = mover.key_move
    mover.move(states[::2], np.broadcast_to(row, (2, 20)))
    assert (states["origin"][:, 0] > 0).tolist() == [True, False, True, False]


@pytest.mark.parametrize(("count", "ticks"), [(0, 5), (3, 0)])
def test_nothing_to_do_is_no_error(mover, count, ticks):
    states = mover.states(count)
    assert mover.trace(states, mover.commands(count, ticks)).shape == (count, ticks)
    assert (states["origin"] == mover.states(count)["origin"]).all()


@pytest.mark.parametrize(
    ("of", "field", "value"),
    [
        ("states", "origin", np.nan),
        ("states", "velocity", 1e300),
        ("states", "mode", 99),
        ("commands", "yaw", np.inf),
        ("commands", "dt", -0.01),
        ("commands", "dt", 5),
    ],
)
def test_a_value_that_the_mover_cannot_take_is_named_and_nothing_moves(mover, of, field, value):
    arrays = {"states": mover.states(2), "commands": mover.commands(2)}
    arrays[of][field][1] = value
    with pytest.raises(ValueError, match=field):
        mover.move(**arrays)
    assert arrays["states"][0] == mover.states(1)[0]


def test_arrays_of_the_wrong_kind_or_length_are_refused(mover):
    with pytest.raises(TypeError, match="states"):
        mover.move(np.zeros((2, 3)), mover.commands(2))
    with pytest.raises(TypeError, match="commands"):
        mover.move(mover.states(2), mover.commands(2)[:, 0])
    with pytest.raises(ValueError, match="rows"):
        mover.move(mover.states(2), mover.commands(3))


def test_players_start_on_the_floor_even_where_a_drop_would_bounce():
    mover = BatchMover("fs_room", physics="vq3")
    assert mover.trace(mover.states(1), mover.commands(1, 100))["on_ground"].all()
