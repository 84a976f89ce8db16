"""Defrag's timers, as the engine's courses."""

import math

import numpy as np
import pytest

from engine.map.content import open_content
from engine.movement.state import MOVE_REPORT
from engine.practice.courses import courses_of
from engine.practice.listing import list_courses
from engine.practice.race import Phase, follow, new_races
from tests.game.quake3.maps import COURSE, brush, gate, point, write_map


def referee(game):
    return game._host.practice.referee


def run_east(game):
    before = referee(game).standings.last_run
    game.hold("forward")
    game.advance_until(lambda: referee(game).standings.last_run is not before)
    game.release("forward")
    return referee(game).standings.last_run


@pytest.mark.slow
def test_a_course_is_run_from_its_start_to_a_record(play):
    game = play(*COURSE)
    game.command("run_records 1")
    game._host.practice.count_records()
    run = run_east(game)
    # The clock starts as the box leaves the start, at 108 + 15, and each gate is met 15 early.
    expected = [(x - 15 - 123) / 320 for x in (500, 900, 1300)]
    assert [*run.splits, run.time] == pytest.approx(expected, abs=0.002)
    assert game.messages[-1].endswith("(vq3, record)")
    assert "best" in game.command("run_list")
    (listed,) = (it for it in list_courses(game._host.content.search_path) if it.best)
    assert (listed.course.map, listed.profile, listed.best) == ("run", "vq3", run.time)


@pytest.mark.slow
def test_restarting_goes_to_the_maps_start_and_leaves_weapons_behind(play):
    game = play(*COURSE, point("weapon_rocketlauncher", (1000, 0, 24)))
    first = run_east(game)
    assert game.player.weapon.title == "rocket launcher"
    game.command("run_restart")
    game.advance(0.4)
    assert (game.player.origin[:2], game.player.weapon.title) == ((0, 0), "machine gun")
    second = run_east(game)
    assert (second.splits, second.practice) == (pytest.approx(first.splits), "")


def test_dying_ends_the_run(play):
    game = play(*COURSE)
    game.hold("forward")
    game.advance(1)
    assert referee(game).attempt.phase is Phase.RUNNING
    game.command("kill")
    game.advance(0.05)
    assert referee(game).attempt.phase is Phase.IDLE


def test_a_teleporter_passes_no_gate_on_the_way(play):
    hop = brush("trigger_teleport", ((300, -64, 0), (308, 64, 64)), target="on")
    run = run_east(play(*COURSE, hop, point("target_position", (1000, 0, 24), targetname="on")))
    assert run.splits == ()
    assert run.time < 1.5


def test_a_timer_for_one_physics_counts_only_in_it(play):
    near = gate(400, "end", notvq3=1)
    assert run_east(play(*COURSE, near)).time > 3
    assert run_east(play(*COURSE, near, physics="cpm")).time < 1


def test_a_slanted_finish_is_met_on_its_slant(tmp_path):

    finish = brush("trigger_multiple", ((1000, -500, 0), (2000, 500, 64)), target="end")
    path = write_map(tmp_path / "a.bsp", *COURSE[:3], finish, COURSE[-1])
    level = open_content(None, None).level(path)
    nodes, sides, heads = level.solids.brushes
    west = nodes[heads[2]]["first_side"]
    sides[west] = (-math.sqrt(0.5), math.sqrt(0.5), 0), -1500 * math.sqrt(0.5), 0  # x - y = 1500
    races, reports = new_races(np.array([(123, 0, 24)])), np.zeros(1, MOVE_REPORT)
    reports["origin"], reports["half_width"], reports["top"] = (1123 + 1000, 0, 24), 15, 32
    follow(courses_of(level)["main"].gates, races, reports, 2000.0)
    assert races["clock"][0] == pytest.approx(1500 - 2 * 15 - 123)  # a corner of the box leads


@pytest.mark.slow
def test_the_bot_beats_a_plain_run(play):
    game = play(*COURSE[:8], *COURSE[-2:])
    times = [line.split()[-1] for line in game.command("run_par").splitlines()]
    assert float(times[0].split(":")[-1]) < (1300 - 15 - 123) / 320
