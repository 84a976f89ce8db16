"""The bot on small maps of the tests' own."""

import math

import numpy as np
import pytest

from engine.api import Playtest
from engine.movement.profile import profile_names
from engine.practice.jumps import jumps_in
from tests.bot.rig import Venue, coached_gain
from tests.practice.track import Game, commands_of, track, zone
from tests.stage import box, build, entity

# Every profile can reach the far wall in a few hops.
PROFILES = ["bhop", "cpm", "cs", "hl", "nq", "q2", "q4", "qw", "surf", "tf", "vq3"]


def test_every_profile_is_covered():
    assert profile_names() == PROFILES


@pytest.mark.slow
@pytest.mark.parametrize("profile", PROFILES)
def test_the_coach_reads_its_gain_as_perfect_and_the_game_agrees_with_its_time(profile):
    venue = Venue(track(prespeed=330), physics=profile)
    planned = venue.bot()
    played = venue.replay(planned)
    assert played.time == pytest.approx(planned.time, abs=1e-9)
    assert min(jump.gain for jump in jumps_in(played.ticks, venue.profile)) >= 0.99


def test_in_quakeworld_every_tick_in_the_air_adds_900_to_the_squared_speed():
    ticks = Venue(track()).bot().ticks
    air = ticks[~ticks["on_ground"] & (ticks["wish_limit"] == 30)]
    assert len(air) > 100
    gained = air["speed_after_acceleration"] ** 2 - air["speed_before"] ** 2
    assert gained == pytest.approx(900)


def test_it_follows_a_users_profile_with_uneven_keys(tmp_path):
    path = tmp_path / "odd.toml"
    uneven = 'extends = "vq3"\nsv_airsidescale = 0.6\nsv_airaccelerate = 2\n'
    path.write_text(uneven + "sv_snapvelocity = false\n")  # or it would aim for a snap zone
    ticks = Venue(track(), physics=str(path)).bot().ticks
    air = ticks[(ticks["context"] == 2) & (ticks["speed_before"] > 330)]
    limit, push = air["wish_limit"], air["wish_push"]
    gained = air["speed_after_acceleration"] ** 2 - air["speed_before"] ** 2
    assert len(air) > 100 and gained == pytest.approx(push * (2 * limit - push))


def test_it_presses_only_whole_keys_and_is_the_same_every_time():
    venue = Venue(track())
    first, second = venue.bot(), venue.bot()
    assert commands_of(first).tobytes() == commands_of(second).tobytes()
    for move in ("forward", "side", "up"):
        assert set(np.abs(commands_of(first)[move])) <= {0, venue.profile.key_move}


@pytest.mark.slow
@pytest.mark.parametrize("gain", [0.5, 0.8])
def test_an_imperfect_bot_takes_the_gain_that_it_is_given(gain):
    venue = Venue(track(prespeed=320))
    run = venue.bot(gain)
    assert coached_gain(run) == pytest.approx(gain, abs=0.02)
    assert run.time > venue.bot().time


@pytest.mark.slow
def test_it_turns_back_for_checkpoints_in_their_order():
    path = build(
        zone("start", -1000, -800, -100, 100),
        zone("checkpoint", 400, 464, 600, 664, order=1),
        zone("checkpoint", -300, -236, -700, -636, order=2),
        zone("finish", 800, 864, -32, 32),
        start=(-900, 0, 24),
    )
    venue = Venue(path)
    assert len(venue.replay(venue.bot()).splits) == 2


@pytest.mark.slow
def test_it_finds_its_way_round_walls_and_up_a_ledge_with_no_waypoints():
    walls = box((-500, -1024, 0), (-468, 700, 1024)) + box((100, -700, 0), (132, 1024, 1024))
    ledge = box((500, -1024, 0), (1024, 1024, 40))
    zones = zone("start", -1000, -800, -100, 100), zone("finish", 800, 900, -100, 100)
    venue = Venue(build(*zones, brushes=walls + ledge, start=(-900, 0, 24)))
    run = venue.replay(venue.bot())
    assert run.ticks["y"].max() > 700 and run.ticks["y"].min() < -700


@pytest.mark.slow
def test_it_takes_the_way_that_waypoints_show():
    detour = [
        entity("info_run_waypoint", origin=(x, 450, 24), order=order)
        for order, x in ((2, 300), (1, -400))
    ]
    ticks = Venue(track(*detour)).bot().ticks
    assert ticks["y"].max() > 250 > np.abs(Venue(track()).bot().ticks["y"]).max()
    assert Playtest(track(*detour)).errors == []


@pytest.mark.slow
def test_it_gives_up_on_a_finish_that_is_walled_off():
    zones = zone("start", -1000, -900), zone("finish", 800, 900)
    wall = box((-800, -1024, 0), (-700, 1024, 1024))
    assert Venue(build(*zones, brushes=wall, start=(-950, 0, 24))).bot() is None


def test_it_can_be_raced_and_watched_on_zones_placed_from_the_console():
    game = Game(build())
    for x, kind in ((-800, "start"), (800, "finish")):
        game.command(f"setpos {x} 0 24")
        game.tick(5)
        game.command(f"zone {kind}")
    assert game.command("run_race bot") == ""
    perfect = game.referee.standings.find("bot")[1]
    assert perfect.author == "bot" and perfect.time < 1500 / 450
    game.command("bot_gain 50; run_watch bot")
    game.tick()
    assert game.host.trainer.viewing
    assert game.referee.standings.find("bot")[1].time > perfect.time


def test_run_par_prints_slower_times_for_less_gain():
    lines = Game(track(prespeed=320)).command("run_par").splitlines()
    assert [line.split()[0] for line in lines] == ["100%", "80%", "50%"]
    times = [float(line.split()[-1]) for line in lines]
    walking = (640 + 768 - 32) / 320
    assert times == sorted(times) and math.isfinite(times[0]) and times[-1] < walking
