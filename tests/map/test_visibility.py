import numpy as np
import pytest

from engine.formats.bsp_reader import read_bsp
from engine.formats.visibility import add_row
from engine.map.quake import visibility_of
from engine.map.visibility import box_is_visible
from engine.values.vec import Vec3
from tests.formats import samples
from tests.formats.samples import BOX, leaf, model
from tools.compiler.bsp_writer import compress_row


def visibility(**changes):
    return visibility_of(read_bsp(samples.bsp(**changes), "sample.bsp"))


def members(leafs):
    return np.flatnonzero(leafs).tolist()


def test_points_are_found_in_their_leaves():
    points = [(5, 0, 5), (-5, 0, 5), (5, 0, -5), (0.0, 0.0, 5.0)]
    assert list(map(visibility().leaf_at, points)) == [1, 2, 0, 2]


def test_a_leaf_sees_its_row_and_a_wall_sees_everything():
    assert [members(visibility().seen_from(number)) for number in (1, 2, 0)] == [
        [1],
        [1, 2],
        [0, 1, 2],
    ]


def test_without_visibility_data_everything_is_seen():
    assert members(visibility(visibility=b"").seen_from(1)) == [1, 2]


def test_an_eye_near_a_border_sees_what_both_sides_see():
    def seen_near(*point):
        world, eye, reach = visibility(), Vec3(*point), Vec3(8, 8, 8)
        return members(world.seen_from(*world.leafs_in_box(eye - reach, eye + reach)))

    assert seen_near(50, 0, 4) == [1]
    assert seen_near(4, 0, 50) == [1, 2]
    assert seen_near(50, 0, -50) == [0, 1, 2]


@pytest.mark.parametrize(
    ("row", "seen"),
    [
        (b"\xff\xff\xff", list(range(1, 11))),  # more bits than leaves
        (b"\0\xff\xff", []),  # a run of zeros that passes the end of the row
        (b"\x02", [2]),  # the lump ends first
        (b"\x01\0", [1]),  # and before a run's length
        (b"\0\0\0\1\x02", [10]),
    ],
)
def test_a_row_that_runs_past_its_end_is_clamped(row, seen):
    leafs = np.zeros(11, bool)
    add_row(np.frombuffer(row, np.uint8), 0, leafs)  # as Python, so indices are checked
    assert members(leafs) == seen


def test_long_runs_of_zeros_are_split():
    assert compress_row(b"\x07" + bytes(300) + b"\x01") == b"\x07\0\xff\0\x2d\x01"


def test_a_box_across_hundreds_of_leaves_is_seen_from_the_last():
    count = 600  # slices, one unit thick, along x
    data = samples.bsp(
        planes=[(1, 0, 0, n + 1, 0) for n in range(count)],
        nodes=[(n, n + 1 if n < count - 1 else -1, -2 - n, *BOX, 0, 0) for n in range(count)],
        leafs=[leaf(-2)] + [leaf()] * count,
        models=[model(vis_leafs=count)],
    )
    bsp = read_bsp(data, "slices.bsp")
    slices = visibility_of(bsp)
    assert sorted(slices.leafs_in_box((0.5, 0, 0), (900, 1, 1))) == list(range(1, count + 1))
    tree = slices.tree._replace(
        planes=bsp.planes.view(np.recarray), nodes=bsp.nodes.view(np.recarray)
    )
    for viewer in (1, count):
        tree.visible[count:] = np.arange(count + 1)[::-1] == viewer
        assert box_is_visible(tree, (0.5, 0, 0), (900, 1, 1))
        assert not box_is_visible(tree, (10.5, 0, 0), (500, 1, 1))


def test_a_box_in_a_real_map_touches_the_leaves_of_the_points_in_it(lq1):
    world = visibility_of(read_bsp((lq1 / "maps/lqdm3.bsp").read_bytes(), "lqdm3"))
    random, found = np.random.default_rng(1), 0
    for corner in random.uniform(-600, 400, (20, 3)):
        touched = world.leafs_in_box(tuple(corner), tuple(corner + 200))
        inside = {world.leaf_at(tuple(corner + step)) for step in random.uniform(0, 200, (50, 3))}
        assert inside - {0} <= set(touched)
        found += len(inside - {0})
    assert found > 20
