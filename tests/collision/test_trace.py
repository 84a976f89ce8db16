import math

import numpy as np
import pytest
from pytest import approx

from engine.collision.trace import BODY, BOX, NO_BODIES, point_contents, trace
from engine.values.contents import Contents, Mask
from tests.movement.worlds import FLOOR, box, world_of

POINT = (0.0, 0.0, 0.0), (0.0, 0.0, 0.0)
PLAYER = (-16.0, -16.0, -24.0), (16.0, 16.0, 32.0)
MARGIN = 1 / 32
WALL = box((400, -500, 0), (416, 500, 500))
POOL = box((-300, -100, 0), (-100, 100, 200), Contents.SLIME)
DOOR = (-8, -64, 0), (8, 64, 128)
WORLD = world_of([FLOOR, WALL, POOL], [box(*DOOR)])


def monster(entity, x):
    return entity, BOX, Mask.BODY, (x, 0, 50), (0, 0, 0), *PLAYER, (0, 0, 0)


def door(entity, x, yaw=0):
    return entity, 1, Mask.SOLID, (x, 0, 0), (0, yaw, 0), *DOOR, (0, 0, 0)


def bodies(*others):
    return np.array(list(others), BODY)


def along_x(size, *others, start=0.0, end=1000.0, y=0.0, mask=Mask.STOPS_SHOTS):
    return trace(WORLD, bodies(*others), (start, y, 50.0), *size, (end, y, 50.0), mask)


@pytest.mark.parametrize(
    ("size", "front"),
    [
        (POINT, 0),
        (PLAYER, 16),
        (((-32.0, -32.0, -24.0), (32.0, 32.0, 64.0)), 32),
        (((0.0, 0.0, 0.0), (32.0, 32.0, 56.0)), 32),  # an item: hull 1, shifted
        (((-8.0, -8.0, -8.0), (8.0, 8.0, 8.0)), 24),  # lined up with the hull at its low corner
    ],
)
def test_box_size_picks_and_shifts_the_hull(size, front):
    hit = along_x(size)
    assert hit.end == approx((400 - front - MARGIN, 0, 50))
    assert (hit.normal, hit.entity) == ((-1, 0, 0), 0)


def test_clear_line_reaches_its_end_exactly():
    hit = along_x(PLAYER, monster(5, 300), end=100.1)
    assert (hit.fraction, hit.end, hit.entity) == (1, (100.1, 0, 50), -1)


def test_nearest_body_wins_in_any_order():
    others = monster(5, 300), door(6, 200), monster(7, 600)
    for order in others, others[::-1]:
        hit = along_x(PLAYER, *order)
        assert (hit.entity, hit.end[0]) == (6, approx(200 - 8 - 16 - MARGIN))


def test_boxes_block_by_both_their_sizes():
    assert along_x(PLAYER, monster(5, 300), y=31.0).end[0] == approx(300 - 32 - MARGIN)
    assert along_x(PLAYER, monster(5, 300), y=33.0).entity == 0
    back = along_x(POINT, monster(5, 100), start=300.0, end=0.0)
    assert (back.end[0], back.normal) == (approx(116 + MARGIN), (1, 0, 0))


def test_turned_door_blocks_where_it_now_is():
    assert along_x(POINT, door(6, 200, yaw=90)).end[0] == approx(200 - 64 - MARGIN)
    assert along_x(POINT, door(6, 200, yaw=90), y=20.0).entity == 0
    hit = along_x(POINT, door(6, 200, yaw=30))
    assert hit.normal == approx((-math.sqrt(3) / 2, -0.5, 0))
    assert hit.end[0] == approx(200 - (8 + MARGIN) * 2 / math.sqrt(3))


def test_starting_in_a_body_is_reported_and_hides_no_wall():
    short = along_x(PLAYER, monster(5, 0), end=100.0)
    assert (short.start_solid, short.all_solid, short.entity) == (True, False, 5)
    assert along_x(PLAYER, monster(5, 0), end=10.0).all_solid
    long = along_x(PLAYER, monster(5, 0))
    assert (long.start_solid, long.entity, long.end[0]) == (True, 0, approx(384 - MARGIN))


def test_trace_of_no_length_names_what_a_box_is_inside():
    others = monster(5, 100), door(6, 200)
    found = [along_x(PLAYER, *others, start=x, end=x).entity for x in (0.0, 90.0, 180.0, 390.0)]
    assert found == [-1, 5, 6, 0]


def test_mask_picks_the_bodies_that_block_and_the_hit_has_their_contents():
    others = monster(5, 100), door(6, 200)
    hits = [along_x(POINT, *others, mask=mask) for mask in (Mask.STOPS_SHOTS, Mask.SOLID)]
    assert [(hit.entity, hit.contents) for hit in hits] == [(5, Mask.BODY), (6, Mask.SOLID)]


def test_liquid_is_noticed_but_does_not_block():
    assert point_contents(WORLD, (-200.0, 0.0, 50.0)) == Contents.SLIME
    dive, dry = along_x(POINT, end=-200.0), along_x(POINT, end=-50.0)
    assert (dive.fraction, dive.in_open, dive.in_liquid) == (1, True, True)
    assert (dry.in_open, dry.in_liquid) == (True, False)


def test_margin_is_exact_a_million_units_out():
    far = 1_000_000.0
    world = world_of([box((far + 100, far - 50, far - 50), (far + 200, far + 50, far + 50))])
    hit = trace(world, NO_BODIES, (far + 0.3, far, far), *PLAYER, (far + 99, far, far), Mask.SOLID)
    assert hit.end[0] == approx(far + 84 - MARGIN, abs=1e-8, rel=0)
