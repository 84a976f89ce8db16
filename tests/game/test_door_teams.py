"""Which doors open as one."""

import random

import pytest

from game.movers import teams


def scattered(count, reach):
    chance = random.Random(count)
    lows = [[chance.randrange(reach) for _ in range(3)] for _ in range(count)]
    return [(*low, *(side + chance.choice((1, 1, 2, 9)) for side in low)) for low in lows]


def walking_the_whole_list(boxes, alone):
    """Quake's way."""
    free = list(range(len(boxes)))
    while free:
        team = [free.pop(0)]
        for number in [] if alone[team[0]] else free.copy():
            one, other = boxes[team[-1]], boxes[number]
            if all(one[i] <= other[i + 3] and other[i] <= one[i + 3] for i in range(3)):
                team.append(number)
                free.remove(number)
        yield team


@pytest.mark.parametrize(("count", "reach"), [(1, 1), (9, 4), (100, 1), (200, 10), (200, 30)])
def test_teams_are_those_of_a_search_through_every_door(count, reach):
    boxes, alone = scattered(count, reach), [number % 7 == 0 for number in range(count)]
    assert list(teams.teams(boxes, alone)) == list(walking_the_whole_list(boxes, alone))


@pytest.mark.parametrize("reach", [1, 500])
def test_door_is_compared_with_few_of_two_thousand_others(monkeypatch, reach):
    comparisons, touch = [], teams._touch
    monkeypatch.setattr(teams, "_touch", lambda *boxes: comparisons.append(0) or touch(*boxes))
    list(teams.teams(scattered(2000, reach), [False] * 2000))
    assert len(comparisons) < 2000 * 50
