"""Racing a ghost, and watching a run."""

import pytest

from engine.practice.records import demonstration_name
from engine.practice.runs import write_run
from engine.protocol import own
from tests.practice.track import HALF_PLAYER, START_LINE, Game, track

LINE = START_LINE + HALF_PLAYER


@pytest.fixture
def game():
    """With a walk as its record, back at the start."""
    game = Game(track())
    game.walk()
    game.command("run_restart")
    return game


def frame(game, seconds=0.0, fraction=1.0):
    return game.host.client.scene(fraction, seconds, 4 / 3)


def bodies(game, scene):
    model = game.host.client.world.index_of_model("progs/player.mdl")
    return scene.entities[scene.entities["model"] == model]


def test_the_record_races_as_a_see_through_ghost_with_a_trail_and_a_gap(game):
    game.tick(250, forward=160 / game.profile.key_move)
    board = game.host.trainer.board
    clock, scene = board.clock.seconds, frame(game)
    (ghost,) = bodies(game, scene)
    assert ghost["origin"][0] == pytest.approx(LINE + 320 * clock, abs=0.01)
    assert 0 < ghost["alpha"] < 1
    assert scene.lines["end"][:, 0].max() == pytest.approx(ghost["origin"][0], abs=10)
    assert board.gap == pytest.approx(clock / 2, abs=0.001)
    (earlier,) = bodies(game, frame(game, fraction=0.5))
    assert ghost["origin"][0] - earlier["origin"][0] == pytest.approx(320 * 0.013 / 2)
    game.command("run_race none")
    game.tick()
    assert not len(bodies(game, frame(game))) and not len(frame(game).lines)


def test_a_ghost_in_the_players_face_is_not_drawn(game):
    game.tick(150, forward=1)
    assert not len(bodies(game, frame(game)))


def test_a_watched_run_plays_pauses_seeks_and_changes_speed(game):
    game.command("run_watch")
    game.tick()
    game.command("watch_seek 1")
    assert frame(game).camera.origin == pytest.approx((LINE + 320, 0, 24 + 22), abs=0.05)
    assert not len(frame(game).weapon) and not len(bodies(game, frame(game)))
    game.command("watch_speed 0.5")
    assert frame(game, 1.0).camera.origin.x == pytest.approx(LINE + 480)
    game.command("watch_pause")
    assert frame(game, 1.0).camera.origin.x == pytest.approx(LINE + 480)
    trainer = game.host.trainer
    assert trainer.coach.tick.forward > 0 and trainer.coach.tick.speed == pytest.approx(320)
    assert (trainer.board.clock.seconds, trainer.board.splits) == (1.5, [])
    game.command("watch_chase 1; watch_seek 3")
    scene = frame(game)
    assert scene.camera.origin.x < LINE + 960 - 100 and len(trainer.board.splits) == 1
    assert pytest.approx(bodies(game, scene)["origin"][:, 0].max()) == LINE + 960
    game.command("watch_stop")
    assert frame(game).camera.origin.x < LINE


def test_seeking_shows_the_same_jump_as_playing_up_to_there(game):
    game.hop()
    game.command("run_watch last")
    game.tick()
    viewing = game.host.trainer.viewing
    while viewing.position < 2:
        frame(game, 0.02)
    played, position = viewing.coach.jump, viewing.position
    game.command(f"watch_seek 99; watch_seek {position}")
    assert viewing.coach.jump == played and played.gain > 0.99


def test_runs_are_raced_by_name_or_by_path(game):
    path = game.command("run_save Slow One")
    for name in ("slow_one", f'"{path}"'):
        game.command(f"run_race {name}")
        game.tick()
        assert game.host.trainer.ghost.run.time == pytest.approx(4.3)
    assert "slow_one" in game.command("run_list")
    assert "no run called tas" in game.command("run_race tas")
    assert "no such file" in game.command("run_watch nowhere.run")
    assert "usage" in game.command("run_save best")


@pytest.mark.slow
def test_a_maps_demonstration_races_until_there_is_a_record(home):
    maker = Game(track(), ("run_records", "0"))
    run = maker.hop()
    path = home / "mod" / demonstration_name(maker.referee.course)
    path.parent.mkdir(parents=True)
    path.write_bytes(write_run(run))
    game = Game(track(), game=str(home / "mod"))
    game.walk()
    assert [ghost.name for ghost in game.all_heard(own.GhostRun)] == ["demo", "best"]
