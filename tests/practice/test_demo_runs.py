"""A demo as a ghost and a lesson. The truth is the run that was made while it was recorded."""

import json
import math

import pytest

from engine.practice.jumps import STAND_IN, jumps_in
from engine.practice.runs import write_run
from tests.client.test_demos import ENDS
from tests.practice.test_ghost import bodies, frame
from tests.practice.test_levels import episode, play  # noqa: F401
from tests.practice.track import Game, track
from tests.stage import build


def recorded(physics, *commands, wobble=2):
    """A game whose demo `hops` has a false start, a walk, and then a faster run."""
    game = Game(track(), *commands, physics=physics)
    game.command("record hops")
    game.tick(100, forward=1)
    game.command("run_restart")
    game.until_finished(lambda: game.tick(forward=0.5))
    game.command("run_restart")
    run = game.until_finished(lambda: game.strafe(error=math.sin(game.host.ticks / 9) * wobble))
    game.tick(2)
    game.command("stop; run_restart")
    return game, run


@pytest.mark.slow
@pytest.mark.parametrize(("physics", "rate"), [("nq", 72), ("nq", 30), ("qw", 77), ("cpm", 125)])
def test_a_demo_gives_the_time_and_the_jumps_of_its_fastest_run(physics, rate):
    game, run = recorded(physics, ("sv_tickrate", str(rate)))
    game.command("run_race hops.dem")
    game.tick()
    ghost = game.host.trainer.ghost.run
    slack = 2 / 300 if physics == "cpm" else 0.001  # its box is a unit thinner on each side
    assert (ghost.time, *ghost.splits) == pytest.approx((run.time, *run.splits), abs=slack)
    true = jumps_in(run.ticks, run.profile())
    found = jumps_in(ghost.ticks, ghost.profile(), sees_keys=False)
    assert len(true) > 3
    for expected, jump in zip(true, found, strict=True):
        assert jump.late == expected.late
        assert jump.distance == pytest.approx(expected.distance, abs=0.5)
        assert jump.height == pytest.approx(expected.height, abs=0.2)
        speeds = expected.prespeed, expected.landing_speed
        assert (jump.prespeed, jump.landing_speed) == pytest.approx(speeds, abs=6)


@pytest.mark.slow
@pytest.mark.parametrize("wobble", [0, 6])
def test_another_engines_demo_is_judged_by_quakes_physics(wobble, home):
    game, run = recorded("nq", wobble=wobble)
    path = home / "demos" / "hops.dem"
    path.write_bytes(
        path.read_bytes()
        .replace(b"//foreshock", b"//elsewhere")
        .replace(b"//physics", b"//comment")
    )
    ghost = game.referee.standings.race("hops.dem")
    found = jumps_in(ghost.ticks, ghost.profile(), sees_keys=False)
    for true, jump in zip(jumps_in(run.ticks, run.profile()), found, strict=True):
        assert jump.gain == pytest.approx(true.gain, abs=0.05)
        assert jump.loss == pytest.approx(sum(loss for _, loss in true.losses), abs=6)
        assert jump.mistake == "steering"


@pytest.mark.slow
@pytest.mark.parametrize("physics", ["qw", "vq3", "bhop"])
def test_our_own_demo_is_judged_by_the_physics_that_it_was_played_in(physics):
    game, run = recorded(physics, ("sv_gravity", "700"), wobble=4)
    ghost = game.referee.standings.race("hops.dem")
    assert (ghost.profile_name, ghost.profile().values) == (physics, run.profile().values)
    found = jumps_in(ghost.ticks, ghost.profile(), sees_keys=False)
    for true, jump in zip(jumps_in(run.ticks, run.profile()), found, strict=True):
        assert "gain" not in jump.unknown and jump.gain == pytest.approx(true.gain, abs=0.05)


def test_a_records_demo_names_its_physics_and_one_that_changes_them_gets_no_gain(home):
    game = Game(track(), physics="cpm")
    game.command("record both")
    game.tick(600)  # so that the record's demo begins in mid-level
    game.walk()
    game.command("physics vq3")
    game.tick(2)
    game.command("stop; physics cpm")
    assert game.referee.standings.race("both.dem").profile_name == STAND_IN
    game = Game(track(), physics="tf")
    game.tick(600)
    game.walk()
    game.host.practice.close()
    (kept,) = (home / "demos").glob("*.tf-*.dem")
    assert game.referee.standings.race(str(kept)).profile_name == "tf"


def test_the_coach_follows_a_playing_demo_without_keys_or_a_meter():
    game, run = recorded("nq")
    game.command("coach 1; playdemo hops; demo_seek 99")
    frame(game)
    coach = game.host.trainer.coach
    assert coach.jump.distance == pytest.approx(
        jumps_in(run.ticks, run.profile())[-1].distance, abs=1
    )
    assert not coach.sees_keys and coach.meter is None
    assert "sync" in coach.jump.unknown and "gain" not in coach.jump.unknown
    game.command("demo_seek 1")
    frame(game)
    assert game.host.trainer.coach.tick.speed == pytest.approx(320, abs=2)
    assert game.host.trainer.coach.jump is None


def test_the_coach_stays_on_through_a_demos_levels(episode):  # noqa: F811
    game = episode()
    game.command("record all")
    play(game, 1)
    game.tick(40, forward=0.5)
    game.command("stop; coach 1; playdemo all; demo_seek 99")
    frame(game)
    assert game.host.client.world.map.stem == "two"
    assert game.host.trainer.coach.tick.speed == pytest.approx(game.profile.key_move / 2, abs=3)


def test_a_demo_compares_with_a_run_on_the_level_that_they_share(foreshock, tmp_path):
    game = Game("fs_flat")
    game.command("record both; map fs_school; run_course strafe")
    game.tick()
    run = game.replay(game.referee.standings.find("demo")[1])
    game.tick(2)
    game.command("stop")
    (tmp_path / "a.run").write_bytes(write_run(run))
    facts = json.loads(foreshock("analyze", tmp_path / "a.run", "both.dem", "--json").stdout)
    assert facts["runs"][1]["time"] == pytest.approx(run.time, abs=0.001)
    assert all(abs(each["lost"]) < 0.02 for each in facts["comparison"]["stretches"])
    assert facts["runs"][1]["physics"] == "qw"
    _, *hops = facts["runs"][1]["jumps"]  # the first is slowed to the start's limit
    assert hops and all(it["sync"] is None and it["gain"] > 0.95 for it in hops)


@pytest.mark.slow
@pytest.mark.parametrize("name", ENDS)
def test_quakespasms_demos_are_raced_watched_and_analysed(name, foreshock, shared, lq1):
    path, level = shared / "librequake" / "demos" / f"{name}.dem", name.split("-")[0]
    game = Game(level, basedir=lq1)
    game.command(f'run_race "{path}"')
    game.tick(400)
    assert len(bodies(game, frame(game))) == 1
    assert game.host.trainer.ghost.other_rules == "nq rules"
    game.command("run_watch")
    game.tick()
    game.command("watch_seek 99")
    assert frame(game).camera.origin - (0, 0, 22) == pytest.approx(ENDS[name], abs=1)
    (facts,) = json.loads(foreshock("analyze", path, "--json").stdout)["runs"]
    assert facts["map"] == level and 300 < facts["top_speed"] < 500


def test_a_demo_of_another_map_is_refused_and_the_ghost_stays(shared):
    game = Game(track())
    game.walk()
    path = shared / "librequake" / "demos" / "e1m1-666.dem"
    assert "e1m1-666.dem: was recorded on e1m1, not on track" in game.command(f'run_race "{path}"')
    game.tick()
    assert game.host.trainer.ghost.name == "best"


def test_an_episodes_demo_gives_each_levels_intermission_time_and_races_on(episode, foreshock):  # noqa: F811
    game = episode()
    game.command("record all")
    game.tick(30, forward=1)
    game.command("restart")
    shown = play(game, 2)
    game.command("stop; map one; run_race all.dem")
    for time in shown:
        game.tick()
        assert game.host.trainer.ghost.run.time == pytest.approx(time, abs=1e-6)
        play(game, 1)
    runs = json.loads(foreshock("analyze", "all.dem", "--json").stdout)["runs"]
    assert [run["time"] for run in runs if run["finished"]] == pytest.approx(shown, abs=1e-6)


def test_a_demo_that_is_cut_off_in_mid_run_starts_with_the_clock(home):
    game = Game(track())
    game.command("record part")
    game.tick(50)
    game.tick(200, forward=1)
    clock = game.referee.attempt.clock
    game.command("stop")
    path = home / "demos" / "part.dem"
    path.write_bytes(path.read_bytes()[:-3])
    run = game.referee.standings.race("part.dem")
    assert (run.time, run.practice) == (pytest.approx(clock, abs=0.001), "not finished")


def test_another_engines_demo_of_another_version_of_the_map_warns(shared, caplog):
    game = Game(build(name="e1m1"))
    game.referee.standings.race(str(shared / "librequake" / "demos" / "e1m1-666.dem"))
    assert caplog.messages[-1].endswith("was recorded on a different map called e1m1")
