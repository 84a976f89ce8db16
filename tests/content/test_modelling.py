"""The modelling kit: shapes, skins, skeletons and clips."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assets import palette
from assets.models import contact_sheet
from engine.formats.mdl import read_mdl
from engine.formats.mdl_normals import NORMALS
from tools.kit.modelling.clips import REST, Pose, gait, grow, keyed, move, turn
from tools.kit.modelling.material import Material
from tools.kit.modelling.mesh import ROOT
from tools.kit.modelling.model import Model
from tools.kit.modelling.regions import slab
from tools.kit.modelling.shapes import BOX, ball, hoop, limb, loft, plate, rod, spike
from tools.kit.modelling.skeleton import Skeleton
from tools.writers import write_mdl

GREY = Material(palette.GREY, 0.6)
GLOW = Material(palette.FIRE, glows=True)
LEG = ((0, 4, 20), (5, 4, 10), (0, 4, 0))


def volume(mesh):
    return np.linalg.det(mesh.points[mesh.triangles]).sum() / 6


def baked(model):
    return read_mdl(write_mdl(model.bake("x")), "x.mdl")


def faces(mdl, skin=0):
    """Each triangle's centre, and the palette entry there."""
    height, width = mdl.pictures.shape[1:]
    s, t = (mdl.corner_uvs().mean(axis=1) * (width, height)).astype(int).T
    return mdl.positions()[0][mdl.triangles[:, 1:]].mean(axis=1), mdl.pictures[skin][t, s]


def jointed(rig, pose, bone, point):
    return (rig.place(pose)[list(rig.bones).index(bone)] @ (*point, 1))[:3]


@pytest.fixture(scope="module")
def legs():
    rig = Skeleton()
    rig.bone("hips", ROOT, (0, 0, 20))
    rig.limb("foot_l", "hips", *LEG, planted=True)
    return rig


@pytest.mark.parametrize(
    ("mesh", "expected"),
    [
        (rod(GREY, (0, 0, 0), (10, 0, 0), 1, 2, section=BOX), 10 * 2 * 4),
        (rod(GREY, (0, 5, 0), (0, -5, 0), 2, section=4), 10 * 8),
        (loft(GREY, (0, 0, 9, 1), (0, 0, 4, 1), (0, 0, 0, 1)), 9 * 1.5 * math.sqrt(3)),
        (spike(GREY, (1, 2, 3), (-5, 2, 3), 3), 6 * 18 / 3),
        (ball(GREY, (5, 5, 5), (1, 2, 3), sides=4), 4 / 3 * 1 * 2 * 3),
        (hoop(GREY, (0, 0, 0), (0, 0, 1), 5, 1, sides=4), 2 * 5 * 4),
        (plate(GREY, (0, 0, 0), (1, 0, 1), (1, 0, -1), (-1, 0, -1), (-1, 0, 1), thickness=3), 8),
    ],
    ids=["box", "sideways", "downwards", "backwards", "ball", "hoop", "plate"],
)
def test_shapes_are_closed_and_face_outwards_however_they_are_placed(mesh, expected):
    corners = mesh.points.round(4)[mesh.triangles] + 0.0
    edges = Counter((*each[i - 1], *each[i]) for each in corners for i in range(3))
    assert all(edges[edge[3:] + edge[:3]] == count for edge, count in edges.items())
    for placed in (mesh, mesh.turned(10, 20, 30).moved(7, 8, 9), mesh.mirrored()):
        assert volume(placed) == pytest.approx(expected, rel=1e-4)


@pytest.mark.slow
def test_a_baked_model_is_clockwise_with_outward_normals():
    mdl = baked(Model(ball(GREY, (0, 0, 0), 10)))
    points = mdl.positions()[0]
    assert np.linalg.norm(points, axis=1) == pytest.approx(10, abs=0.1)
    assert (np.linalg.det(points[mdl.triangles[:, 1:]]) < 0).all()
    assert ((NORMALS[mdl.poses[0, :, 3]] * points).sum(axis=1) > 9.5).all()


def test_paint_lands_where_it_was_put_on_both_sides_and_on_copies():
    half_lit = ball(GREY.stained(GLOW, slab("z", 0)), (0, 20, 0), 10)
    centres, entries = faces(baked(Model(half_lit.paired())))
    assert ((entries >= 224) == (centres[:, 2] > 0)).all()


def test_light_from_above_and_shadows_are_baked_in():
    floor = rod(GREY, (-30, 0, 0), (30, 0, 0), 5, 1, section=BOX)
    roof = rod(GREY, (-40, 0, 6), (40, 0, 6), 20, 1, section=BOX)

    def tone(mesh, height):
        centres, entries = faces(baked(Model(mesh, density=1)))
        return entries[(np.abs(centres[:, 2] - height) < 0.1)].mean()

    assert tone(floor, 1) > tone(floor, -1) + 3
    assert tone(floor, 1) > tone(floor + roof, 1) + 3


def test_each_recolouring_is_a_skin():
    mdl = baked(Model(ball(GREY, (0, 0, 0), 5), recolours=[{}, {palette.GREY: palette.BLOOD}]))
    assert (faces(mdl, 1)[1] == faces(mdl, 0)[1] + 64).all()


@given(st.tuples(*[st.floats(-12, 12)] * 2, st.floats(0, 14)), st.floats(-40, 40))
def test_a_limb_keeps_its_length_and_stays_joined_wherever_it_reaches(legs, shift, pitch):
    pose = Pose(foot_l=move(*shift), hips=turn(pitch))
    hip, knee = (jointed(legs, pose, "upper_foot_l", point) for point in LEG[:2])
    shin, ankle = (jointed(legs, pose, "lower_foot_l", point) for point in LEG[1:])
    assert shin == pytest.approx(knee)
    assert jointed(legs, pose, "foot_l", LEG[2]) == pytest.approx(ankle)
    assert (math.dist(hip, knee), math.dist(knee, ankle)) == pytest.approx([math.hypot(5, 10)] * 2)
    if math.dist(hip, np.add(LEG[2], shift)) < 22:
        assert ankle == pytest.approx(np.add(LEG[2], shift))


def test_a_crouch_bends_both_knees_forwards_and_leaves_the_feet(legs):
    crouch = Pose(hips=move(0, 0, -10))
    for side, y in (("l", 4), ("r", -4)):
        assert jointed(legs, crouch, f"lower_foot_{side}", (5, y, 10)) == pytest.approx((10, y, 5))
        assert jointed(legs, crouch, f"foot_{side}", (0, y, 0)) == pytest.approx((0, y, 0))


def test_a_mirrored_pose_gives_the_mirror_image(legs):
    pose = Pose(hips=turn(10, 20, 30) + move(1, 2, -3), foot_l=move(4, 5, 6) + turn(5, 15, 25))
    leg = limb(GREY, LEG, 2, 2, 2, 2, 2).on("upper_foot_l", "lower_foot_l")
    left = Model(leg, legs, {"a": [pose]}).poses()
    right = Model(leg.mirrored(), legs, {"a": [pose.mirrored()]}).poses()
    assert right == pytest.approx(left * (1, -1, 1))
    assert np.abs(left - leg.points).max() > 5


@pytest.mark.parametrize("ground", [20, 60, 200])
def test_a_planted_foot_stays_put_while_the_body_travels(ground):
    phases = np.arange(200) / 200
    x, _, z = np.array([gait({"foot": 0}, t, ground, 12, 4)["foot"][3:6] for t in phases]).T
    assert np.ptp((x + phases * ground)[z < 1e-9]) < 1e-6
    assert np.abs(x).max() <= 12 + 1e-9
    assert z.min() == 0 and z.max() > 3


def test_keys_land_on_their_frames_counted_from_one():
    clip = keyed({0: REST, 2: Pose(root=move(10)), 4: Pose(root=move(30))})
    assert [pose["root"][3] for pose in clip] == pytest.approx([5, 10, 20, 30])


def test_a_hidden_bone_shows_only_when_grown():
    rig = Skeleton()
    rig.bone("flash", ROOT, (5, 0, 0), hidden=True)
    mesh = ball(GLOW, (8, 0, 0), 3).on("flash")
    hidden, shown = Model(mesh, rig, {"a": [REST, Pose(flash=grow(1))]}).poses()
    assert (hidden == (5, 0, 0)).all()
    assert shown == pytest.approx(mesh.points)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: rod(GREY, (0, 0, 0), (1, 0, 0), 1, section=5), "even number"),
        (lambda: Skeleton().bone("hand", "arm", (0, 0, 0)), "no bone"),
        (lambda: Skeleton().place(Pose(tial=turn(5))), "tial"),
        (lambda: Model(ball(GREY, (0, 0, 0), 1).repeated(80, "yaw")).bake("x"), "2000 vertices"),
        (lambda: Model(ball(GREY, (0, 0, 0), 99)).bake("x"), "480 texels"),
    ],
)
def test_what_could_not_work_is_refused(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_the_contact_sheet_shows_each_model_in_a_tile(opengl, tmp_path):
    from PIL import Image

    arguments = [str(tmp_path / "a.png"), "laser", "bolt", "--columns", "2", "--size", "80", "60"]
    contact_sheet.main(arguments, standalone_mode=False)
    with Image.open(tmp_path / "a.png") as image:
        red, _, blue = np.moveaxis(np.asarray(image, int)[:45], 2, 0)
    assert red.shape == (45, 160)
    assert (red - blue)[:, :80].max() > 80 and (blue - red)[:, 80:].max() > 80
