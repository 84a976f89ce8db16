"""The brush kit, judged by volumes worked out by hand and by the text of the map."""

import itertools
import math
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.values.vec import Vec3
from tools.kit.brushes.brush import Placement, carve, each
from tools.kit.brushes.fittings import double_door, sign
from tools.kit.brushes.land import boulder, cliff
from tools.kit.brushes.level import DOWN, Level, Part
from tools.kit.brushes.looks import Faces, fit, room
from tools.kit.brushes.masonry import arch, arch_outline, band, column, moulding, spandrels
from tools.kit.brushes.recipes import source_of
from tools.kit.brushes.shapes import (
    beam,
    box,
    extrude,
    hull,
    lathe,
    ngon,
    prism,
    ramp,
    rectangle,
    stairs,
    sweep,
)

STONE = "temple_block"
DOORWAY = arch_outline(128, 96, point=0.4)


def volume(brushes):
    return sum(
        face.corners[0].dot(b.cross(c)) / 6
        for brush in each(brushes)
        for face in brush.faces
        for b, c in itertools.pairwise(face.corners[1:])
    )


def inside(brushes, points):
    """For each point, how many of the brushes hold it."""
    count = np.zeros(len(points), int)
    for brush in each(brushes):
        planes = np.array([(*face.plane.normal, -face.plane.distance) for face in brush.faces])
        count += (points @ planes[:, :3].T + planes[:, 3] < 0).all(axis=1)
    return count


def textures_at(level, point):
    """Those of the world's faces that pass through a point."""
    return {
        face.skin.texture
        for brush in level.assemble()[0].brushes
        if brush.contains(point)
        for face in brush.faces
        if abs(face.plane.height(point)) < 0.01
    }


@pytest.mark.parametrize(
    ("brushes", "expected"),
    [
        (box((8, 0, 4), (0, 16, 0), STONE), 8 * 16 * 4),
        (prism(rectangle((0, 0), (64, 64), chamfer=16), 0, 8, STONE), (64**2 - 2 * 16**2) * 8),
        (hull([(0, 0, 0), (6, 0, 0), (0, 6, 0), (0, 0, 6), (1, 1, 1)], STONE), 36),
        (ramp((0, 0, 0), (64, 32, 16), 90, STONE), 64 * 32 * 16 / 2),
        (stairs((0, 0, 0), (96, 32, 48), 180, STONE), (96 + 64 + 32) * 32 * 16),
        (lathe((5, 5), [(16, 0), (16, 8), (0, 32)], STONE, 4), 32**2 * (8 + 24 / 3)),
        (
            sweep(rectangle((-8, 0), (8, 32)), [(0, 0, 0), (64, 0, 0), (64, 96, 0)], STONE),
            512 * 160,
        ),
        (sweep([(-8, 0), (8, 0), (0, 32)], [(0, 0, 0), (64, 0, 40)], STONE), 256 * 64),
        (beam((0, 0, 0), (30, 0, 40), 8, STONE), 8 * 8 * 50),
        (moulding(rectangle((0, 0), (64, 64)), band(8, 0, 16), STONE), (64**2 - 48**2) * 16),
        ([extrude(DOORWAY, 0, 8, STONE), spandrels(DOORWAY, 0, 8, 256, STONE)], 128 * 256 * 8),
        (carve(box((0, 0, 0), (9, 9, 9), STONE), box((3, 3, 3), (6, 6, 99), STONE)), 729 - 54),
    ],
)
def test_shapes_have_their_volume_wherever_they_are_placed(brushes, expected):
    assert volume(brushes) == pytest.approx(expected)
    assert volume(Placement((70, -9, 3), 33, mirror=True)(brushes)) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(4))
def test_brushes_are_closed_and_convex(seed):
    rock = cliff((0, 0), (400, 300), [(96, 0), (64, 128), (32, 256)], STONE, seed)
    stones = arch(DOORWAY, 0, 16, 16 + seed, STONE)
    for brush in each(
        [rock, stones, boulder((0, 0, 0), 64, 48, STONE, seed), column((0, 0), 0, 200, 16 + seed)]
    ):
        areas = [
            a.cross(b)
            for f in brush.faces
            for a, b in itertools.pairwise((*f.corners, f.corners[0]))
        ]
        assert np.abs(np.sum(areas, axis=0)).max() < 5  # the faces of a closed solid cancel out
        assert all(map(brush.contains, brush.corners))
        assert volume(brush) > 0


def test_stairs_climb_the_way_they_face():
    top = stairs((0, 0, 0), (64, 96, 48), 270, STONE)[-1]
    assert np.allclose(top.bounds, [(0, 0, 32), (64, 32, 48)])


@pytest.mark.parametrize(
    "make",
    [
        lambda: box((0, 0, 0), (8, 8, 0), STONE),
        lambda: box((0, 0, 0), (0, 8, 8), STONE),
        lambda: prism([(0, 0), (64, 0), (64, 64), (32, 16), (0, 64)], 0, 8, STONE),
        lambda: source_of(Level("x").solid(box((0, 0, 0), (8, 8, 8), "no_such_texture"))),
        lambda: source_of(Level('a "quoted" title')),
        lambda: sign("caf\N{LATIN SMALL LETTER E WITH ACUTE}"),
    ],
)
def test_mistakes_are_refused(make):
    with pytest.raises(ValueError, match=r"convex|flat|unknown texture|quotation|signs have no"):
        make()


places = st.tuples(*[st.integers(-6, 6).map(lambda n: 16 * n)] * 3)
volumes = st.sampled_from(
    [
        box((0, 0, 0), (96, 64, 48), STONE),
        box((0, 0, 0), (64, 64, 64), room(STONE, STONE, "sky_dusk")),
        prism(ngon((0, 0), 56), 0, 64, "deep_block"),
        extrude(arch_outline(64, 32), 0, 128, "works_panel"),
    ]
)
airs = st.lists(
    st.builds(
        lambda v, at, yaw: v.placed(Placement(at, yaw)),
        volumes,
        places,
        st.sampled_from([0, 90, 30]),
    ),
    min_size=1,
    max_size=4,
)


@pytest.mark.slow
@given(airs)
@settings(max_examples=25)
def test_all_round_the_air_is_wall_and_none_of_the_air_is(air):
    walls = Level("x").air(air).assemble()[0].brushes
    chance = np.random.default_rng(1)
    points = np.concatenate([chance.uniform(*volume.bounds, (800, 3)) for volume in air])
    points = points[inside(air, points) > 0]
    nearby = points + chance.uniform(-15, 15, points.shape)
    assert (inside(walls, nearby) == (inside(air, nearby) == 0)).all()
    for wall in walls:
        assert len({face.skin.texture.startswith("sky") for face in wall.faces}) == 1


def test_each_room_shows_its_own_textures_on_shared_walls_and_floors():
    level = Level("x").air(
        box((0, 0, 0), (128, 128, 128), room("temple_brick", "temple_floor", "sky_dusk")),
        box((136, 0, 0), (256, 128, 128), room("deep_brick", "deep_floor", "deep_block")),
        box((120, 48, 0), (144, 80, 64), room("works_panel", "works_tread", "works_plain")),
    )
    level.paint(box((-8, -8, 32), (8, 200, 64), "skip"), Faces(x="temple_frieze"))
    expected = {
        (128, 20, 50): "temple_brick",
        (136, 20, 50): "deep_brick",
        (132, 48, 30): "works_panel",
        (132, 60, 64): "works_plain",
        (124, 60, 0): "works_tread",
        (110, 60, 0): "temple_floor",
        (150, 60, 0): "deep_floor",
        (60, 60, 128): "sky_dusk",
        (0, 60, 50): "temple_frieze",
        (0, 60, 70): "temple_brick",
    }
    assert {point: textures_at(level, point) for point in expected} == {
        point: {texture} for point, texture in expected.items()
    }


@pytest.mark.parametrize("yaw", [0, 90, 217])
def test_a_fitted_texture_stays_on_its_face_when_the_part_is_placed(yaw):
    leaf = Part().solid(box((0, 10, 0), (8, 42, 96), Faces(STONE, x=fit("temple_door"))))
    text = source_of(Level("x").add(Part().add(leaf, at=(5, 0, 0)), at=(100, 200, 300), yaw=yaw))
    cos, sin = math.cos(math.radians(yaw)), math.sin(math.radians(yaw))
    top_left, bottom_right = (
        (100 + 13 * cos - y * sin, 200 + 13 * sin + y * cos, 300 + z)
        for y, z in ((10, 96), (42, 0))
    )
    fronts = 0
    for tail in re.findall(r"temple_door (.*)", text):
        numbers = np.array(re.sub(r"[][]", "", tail).split(), float)
        axes, scale = numbers[:8].reshape(2, 4), numbers[9:]
        first, last = (
            axes[:, :3] @ point / scale + axes[:, 3] for point in (top_left, bottom_right)
        )
        assert np.abs(last - first) == pytest.approx([64, 128], abs=0.01)
        assert (first + 1) % [64, 128] == pytest.approx([1, 1], abs=0.01)
        fronts += (last > first).all()
    assert fronts == 1


def test_the_most_particular_skin_goes_on_each_face():
    def textures(look):
        faces = box((0, 0, 0), (8, 8, 8), look).faces
        return {face.plane.normal: face.skin.texture for face in faces}

    ways = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 0, -1)]
    assert [textures(Faces("s", x="x", top="t"))[way] for way in ways] == list("xxsts")
    assert [textures(Faces("s", x="x", front="f"))[way] for way in ways] == list("fxsss")


def test_clearing_cuts_a_doorway_through_detail():
    part = Part().detail(box((0, 0, 0), (8, 100, 10), STONE))
    assert volume(part.clear(box((-9, 20, 0), (9, 50, 64), STONE)).details) == pytest.approx(5600)


def test_entities_turn_with_their_part():
    part = double_door().entity("func_door", box((0, 0, 0), (8, 8, 8), STONE), angle=DOWN)
    part.light((10, 0, 0), 200, mangle=(0, -45, 0))
    left, right, hatch, light = Part().add(part, at=(0, 0, 5), yaw=90).entities
    assert [door.keys["angle"] for door in (left, right, hatch)] == [180, 0, DOWN]
    assert (light.keys["origin"], light.keys["mangle"]) == ((0, 10, 5), (90, -45, 0))


@pytest.mark.parametrize("mirror", [False, True])
def test_placements_compose_and_undo(mirror):
    first, second = Placement((1, 2, 3), 40, mirror), Placement((-7, 5, 0), 100, True)
    point = Vec3(3, 4, 5)
    assert second.after(first).point(point) == pytest.approx(second.point(first.point(point)))
    assert first.undone().point(first.point(point)) == pytest.approx(point)
