"""The clock, the zones and replays, through the real server."""

import math

import numpy as np
import pytest

from engine.collision.trace import NO_BODIES
from engine.collision.world import collision_world
from engine.map.content import open_content
from engine.movement.batch import move_players
from engine.movement.profile import load_profile
from engine.movement.state import COMMAND
from engine.practice.courses import courses_of
from engine.practice.race import Phase, follow, new_races
from engine.practice.replay import run_commands
from engine.practice.runs import read_run, write_run
from engine.protocol import own
from tests.practice.track import (
    CHECKPOINT_LINE,
    FINISH_LINE,
    HALF_PLAYER,
    START_LINE,
    Game,
    commands_of,
    track,
    zone,
)
from tests.stage import box, build, entity

LENGTH = FINISH_LINE - START_LINE - 2 * HALF_PLAYER


@pytest.mark.slow
@pytest.mark.parametrize("physics", ["qw", "nq", "vq3"])
def test_a_walk_takes_its_distance_over_its_speed_whatever_the_tick(physics):
    run = Game(track(), physics=physics).walk()
    width = 30 if physics == "vq3" else 32
    assert run.time == pytest.approx((FINISH_LINE - START_LINE - width) / 320, abs=1e-5)
    assert run.splits == pytest.approx([(CHECKPOINT_LINE - START_LINE - width) / 320], abs=1e-5)
    assert (run.prespeed, run.finish_speed) == pytest.approx((320, 320))


@pytest.mark.slow
@pytest.mark.parametrize("physics", ["qw", "nq", "vq3", "cpm"])
def test_a_stored_run_replays_to_the_same_time_and_tick(physics):
    game = Game(track(prespeed=300), physics=physics)
    run = read_run(write_run(game.hop()), "stored")
    assert run.finish_speed > 400
    level, course = game.host.server.world.map, game.referee.course
    by_mover = run_commands(level, course, run.profile(), commands_of(run), run.author, run.start)
    by_game = Game(track(prespeed=300), physics=physics).replay(run)
    for again in (by_mover, by_game):
        assert (again.time, again.splits) == (run.time, run.splits)
        assert np.array_equal(again.ticks[["x", "y", "z"]], run.ticks[["x", "y", "z"]])


@pytest.mark.slow
def test_a_rocket_jump_replays_through_the_game_and_costs_nothing_on_a_practice_map():
    path = track(entity("weapon_rocketlauncher", origin=(-900, 0, 0)), world={"_practice": 1})
    game = Game(path)
    game.tick(30, impulse=7)
    run = game.until_finished(lambda: game.tick(yaw=180, pitch=70, forward=-1, attack=True))
    status = game.host.server.library.status()
    assert run.ticks["vz"].max() > 270 and (status.health, status.rockets) == (100, 100)
    assert Game(path).replay(run).time == run.time


def test_the_start_slows_a_player_to_its_limit():
    game = Game(track(prespeed=200))
    while game.referee.attempt.phase is not Phase.RUNNING:
        game.tick(forward=1)
    assert math.hypot(*game.state["velocity"]) == pytest.approx(200)
    assert "200" in game.all_heard(own.RunRemark)[0].text


def test_going_back_into_the_start_stops_the_clock():
    game = Game(track())
    game.tick(80, forward=1)
    assert game.referee.attempt.clock > 0.3
    game.tick(90, forward=-1)
    assert (game.referee.attempt.phase, game.referee.attempt.clock) == (Phase.READY, 0)


def test_the_finish_does_not_count_with_a_checkpoint_missed():
    game = Game(track(zone("checkpoint", 200, 264, 600, 700)))
    assert game.until_finished(lambda: game.tick(forward=1), 450) is None
    assert game.all_heard(own.RunRemark) == [own.RunRemark("checkpoint 2 is still to be passed")]


@pytest.mark.slow
def test_a_fall_goes_back_to_the_start_or_to_the_last_checkpoint():
    early = Game(track(zone("reset", -500, -400), angle=90))
    while early.state["origin"][0] < -530:
        early.tick(forward=1)
    early.tick(4, forward=1)
    assert early.state["origin"][0] == pytest.approx((-1000 + START_LINE) / 2, abs=3)
    assert early.all_heard(own.ExactAngle)[-1].angles.y == 90
    assert early.referee.attempt.clock == 0

    late = Game(track(zone("reset", 200, 300)))
    furthest = -math.inf
    while late.state["origin"][0] >= furthest:
        furthest = late.state["origin"][0]
        late.tick(forward=1)
    assert late.state["origin"][:2] == pytest.approx((CHECKPOINT_LINE + 32, 0))
    assert not late.state["velocity"].any()
    assert late.referee.attempt.clock == pytest.approx((200 - START_LINE - 32) / 320, abs=0.013)


def test_a_checkpoint_under_an_arch_is_stood_at_below_it():
    arch = box((CHECKPOINT_LINE - 32, -512, 80), (CHECKPOINT_LINE + 96, 512, 96))
    zones = (
        zone("start", -1000, -900),
        zone("checkpoint", CHECKPOINT_LINE, 0),
        zone("finish", 8, 64),
    )
    course = courses_of(open_content().level(build(*zones, brushes=arch)))["main"]
    assert course.spots[1].origin.z == pytest.approx(24, abs=0.5)


def test_a_teleporter_does_not_cross_the_zones_in_between():
    gate = entity("trigger_teleport", box((-600, -64, 0), (-580, 64, 128), "trigger"), target="far")
    game = Game(
        track(gate, entity("info_teleport_destination", origin=(300, 0, 0), targetname="far"))
    )
    assert game.until_finished(lambda: game.tick(forward=1), 300) is None
    assert game.state["origin"][0] > FINISH_LINE and game.referee.attempt.passed == 0


def test_the_course_in_play_is_the_one_whose_start_was_entered():
    lane = [
        zone("start", -1000, -900, 600, 900, course="Lane 2", title="Two", par=1, hint="a\\nb"),
        zone("finish", -700, -600, 600, 900, course="Lane 2"),
    ]
    game = Game(track(*lane))
    assert list(game.referee.courses) == ["main", "lane_2"]
    game.tick(185, yaw=90, forward=1)
    assert game.all_heard(own.CourseInfo)[-1][:3] == ("lane_2", "Two", "a\nb")
    assert game.walk().course == "lane_2" and game.all_heard(own.RunResult)[-1].passed
    assert game.host.server.world.unknown_classes == []


def test_a_search_gets_the_same_times_for_many_players_at_once():
    thin = [zone("start", -1000, START_LINE), zone("finish", FINISH_LINE, FINISH_LINE + 1)]
    bsp = open_content().level(build(*thin))
    course, profile, world = courses_of(bsp)["main"], load_profile("qw"), collision_world(bsp)
    states = np.repeat(course.start.state(), 3)
    commands = np.zeros((3, 800), COMMAND)
    commands["forward"] = [[320], [100], [0]]
    races = new_races(states["origin"])
    reports = move_players(world, NO_BODIES, profile, states, commands, every_tick=True)
    ticks = 0
    for column in reports.T:
        ticks += races["phase"][0] != Phase.FINISHED
        follow(course.gates, races, column.copy(), profile.tick)
    assert races["phase"].tolist() == [Phase.FINISHED, Phase.RUNNING, Phase.READY]
    assert races["clock"][0] == pytest.approx(LENGTH / 320, abs=1e-6)
    run = run_commands(bsp, course, profile, commands[0], "tas")
    assert (run.time, len(run.ticks)) == (races["clock"][0], ticks)
