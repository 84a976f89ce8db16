"""Where the time went, on paths whose answer is known by construction."""

import itertools
import math
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from engine.movement.profile import load_profile
from engine.practice.demo_runs import UNFINISHED
from engine.practice.ticks import TICK
from engine.practice.trajectory import Trajectory
from tools.analysis.route import Comparison
from tools.analysis.subject import Subject
from tools.analysis.tables import route_table

DT = 0.01


def runner(*legs):
    """From (0, 0), each leg is a place and the seconds that it takes; 0 is a teleport."""
    places = [np.zeros((1, 2))]
    for x, y, seconds in legs:
        places.append(np.linspace(places[-1][-1], (x, y), max(round(seconds / DT), 1) + 1)[1:])
    ticks = np.zeros(sum(map(len, places)), TICK)
    ticks["dt"], (ticks["x"], ticks["y"]) = DT, np.concatenate(places).T
    return Subject("", load_profile("qw"), Trajectory(ticks, DT))


def costly(route):
    assert sum(each.lost for each in route.stretches) == pytest.approx(route.gaps[-1])
    return [each for each in route.stretches if abs(each.lost) > 0.05]


def test_a_slow_part_is_found_and_the_rest_costs_nothing():
    steady = runner((4000, 0, 10))
    route = Comparison(steady, runner((1600, 0, 4), (2000, 0, 2), (4000, 0, 5)))
    (slow,) = costly(route)
    assert (slow.place[0], slow.lost) == (pytest.approx(1600, abs=5), pytest.approx(1, abs=0.02))
    assert "averaged 200 u/s against 400" in "\n".join(route_table(route))


def test_on_laps_of_one_circuit_the_loss_is_in_its_own_lap():
    lap = [(1000, 0, 2), (1000, 1000, 2), (0, 1000, 2), (0, 0, 2)]
    stumbling = [lap[0], (1000, 0, 1.5), *lap[1:]]
    (wait,) = costly(Comparison(runner(*lap * 3), runner(*lap, *stumbling, *lap)))
    assert wait.began[0] <= 10 <= wait.began[0] + wait.seconds[0]
    assert wait.lost == pytest.approx(1.5, abs=0.03)


def test_a_loop_that_only_one_makes_is_another_route_and_the_loss_is_there():
    loop = [(2000, 800, 2), (2400, 800, 1), (2400, 0, 2), (2000, 0, 1)]
    runs = runner((4000, 0, 10)), runner((2000, 0, 5), *loop, (4000, 0, 5))
    for first, second in itertools.permutations(runs):
        route = Comparison(first, second)
        lost = sum(each.lost for each in route.stretches if not each.same_route)
        assert abs(lost) > 4
        assert all(abs(each.place[0] - 2000) < 700 for each in costly(route))
        assert route.gaps[-1] == pytest.approx(math.copysign(6, lost))


def test_a_teleporter_is_no_distance():
    first = runner((1000, 0, 2), (9000, 9000, 0), (9000, 10_000, 2))
    route = Comparison(first, runner((1000, 0, 2), (9000, 9000, 0), (9000, 10_000, 3)))
    assert route.covered[:, -1] == pytest.approx([2000, 2000])
    assert all(each.same_route for each in route.stretches)
    assert min(each.began[0] for each in costly(route)) == pytest.approx(2, abs=0.03)


def test_a_wait_is_named_as_one():
    route = Comparison(
        runner((4000, 0, 10)), runner((1000, 0, 2.5), (1000, 0, 1.5), (4000, 0, 7.5))
    )
    assert "stood still 1.50 s longer" in "\n".join(route_table(route))


def test_a_demo_that_ends_early_is_compared_as_far_as_it_went():
    whole, part = runner((4000, 0, 10)), runner((2000, 0, 6))
    part = replace(part, run=SimpleNamespace(time=6.0, practice=UNFINISHED))
    for route, lost in (Comparison(whole, part), 1), (Comparison(part, whole), -1):
        assert route.gaps[-1] == pytest.approx(lost, abs=0.02)
        assert all(each.same_route for each in route.stretches)


def test_runners_who_never_move_compare():
    (only,) = Comparison(runner((0, 0, 1)), runner((0, 0, 3))).stretches
    assert only.lost == pytest.approx(2)
