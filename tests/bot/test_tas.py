"""`foreshock tas`, with a fixed amount of work."""

import numpy as np
import pytest

from engine.practice.bot.intents import Style, draw_intents
from engine.practice.bot.legs import Track
from engine.practice.bot.pilot import INTENT
from engine.practice.records import find_run
from tests.bot.rig import Venue
from tests.practice.track import Game, track, zone
from tests.stage import box, build, entity
from tools.tas.search import Budget, better_plans


@pytest.mark.slow
def test_it_beats_the_bot_and_its_ghost_replays_in_the_real_game(foreshock):
    result = foreshock("tas", "fs_school", "--course", "strafe", "--sweeps", 2)
    assert result.returncode == 0 and "100%" in result.stderr
    venue = Venue("fs_school", "strafe")
    found = find_run(venue.course, venue.profile, "tas").run
    assert found.author == "tas" and found.time < venue.bot().time - 0.02
    assert f"tas  {found.time:.3f}" in result.stdout
    game = Game("fs_school")
    assert game.command("run_course strafe; run_race tas") == ""
    assert game.replay(found).time == pytest.approx(found.time, abs=1e-9)


@pytest.mark.slow
def test_it_sets_no_record_and_keeps_an_earlier_run_that_is_faster(foreshock, home):
    path = track(prespeed=320)
    foreshock("tas", path, "--sweeps", 1)
    (kept,) = home.rglob("*.run")
    before = kept.read_bytes()
    result = foreshock("tas", path, "--seconds", 1e-6)
    assert "earlier search" in result.stdout
    assert kept.name.startswith("tas.") and kept.read_bytes() == before


@pytest.mark.slow
def test_it_can_be_held_to_so_many_strafes_in_a_hop(foreshock):
    result = foreshock("tas", "fs_school", "--course", "strafe", "--sweeps", 1, "--strafes", 3)
    assert "run_race tas3" in result.stdout
    venue = Venue("fs_school", "strafe")
    ticks = find_run(venue.course, venue.profile, "tas3").run.ticks
    hops = np.split(ticks, np.flatnonzero(ticks["jumped"]))[1:]
    strafes = [1 + np.count_nonzero(np.diff(hop["side"][~hop["on_ground"]])) for hop in hops]
    assert len(hops) > 3 and max(strafes) == 3


@pytest.mark.slow
def test_a_seed_fixes_the_search():
    venue = Venue("fs_longjump", "288")
    course = Track(venue.bsp, venue.course, venue.profile)

    def time_with(seed):
        return next(better_plans(course, None, Budget(0, 1, seed), lambda _: None)).time

    assert time_with(1) == time_with(1) != time_with(2)


def test_threads_do_not_change_the_result():
    venue = Venue(track())
    course = Track(venue.bsp, venue.course, venue.profile)
    landed = course.retrace(np.zeros(1, INTENT))[0]
    one, many = (landed.take(np.zeros(512, int)) for _ in range(2))
    intents = draw_intents(one.states, Style(), venue.profile.tick, np.random.default_rng(0))
    course.fly(one, intents, threads=1)
    course.fly(many, intents, threads=4)
    assert len(np.unique(one.states["origin"], axis=0)) > 100
    assert (one.states["origin"] == many.states["origin"]).all()


@pytest.mark.slow
def test_a_run_that_the_real_game_blocks_is_not_kept(foreshock, home):
    wall = entity("func_wall", box((0, -1024, 0), (32, 1024, 1024)))
    result = foreshock("tas", track(wall), "--sweeps", 1)
    assert result.returncode == 2 and "fail in the real game" in result.stderr
    assert not list(home.rglob("*.run"))


@pytest.mark.slow
def test_a_finish_out_of_reach_is_explained(foreshock):
    zones = zone("start", -1000, -900), zone("finish", 800, 900)
    path = build(*zones, brushes=box((-800, -1024, 0), (-700, 1024, 1024)), start=(-950, 0, 24))
    result = foreshock("tas", path, "--sweeps", 1)
    assert result.returncode == 2 and "no way through main" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fs_room"], "has no course"),
        (["fs_school", "--course", "zigzog"], "zigzag"),
        (["fs_bhop1", "--seconds", "0"], "more than 0"),
        ([], "name a map"),
    ],
)
def test_bad_input_is_one_message(foreshock, arguments, message):
    result = foreshock("tas", *arguments)
    assert result.returncode == 2 and message in result.stderr
