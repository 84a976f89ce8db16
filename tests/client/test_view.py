import numpy as np
import pytest

from engine.app.host import Host, Options
from engine.app.startup import start
from engine.client.tint import Tint
from engine.client.view import ViewSettings
from engine.collision.trace import point_contents
from engine.console.console import Console
from engine.protocol.client_data import ClientData
from engine.protocol.codes import Item
from engine.protocol.messages import Damage, Intermission, SetAngle, SetView, StuffText
from engine.values.contents import Contents
from engine.values.vec import Vec3
from tests.client.rig import LAUNCHER, SHOTGUN, SOLDIER, STANDING, Rig


def test_eye_is_22_above_a_player_at_rest(rig):
    camera = rig.scene().camera
    assert (camera.origin, camera.angles) == ((0, 0, STANDING + 22), (0, 0, 0))


def test_mouse_turns_the_view_between_ticks(rig):
    rig.client.input.move_mouse(-100, 0)
    assert rig.scene(0.5).camera.angles.y == pytest.approx(6.6)


def test_wide_screen_sees_more_unless_told_not_to(rig):
    assert rig.scene(aspect=4 / 3).camera.fov_x == pytest.approx(90)
    assert rig.scene(aspect=16 / 9).camera.fov_x == pytest.approx(106.26, abs=0.01)
    rig.console.run("fov_adapt 0; fov 100")
    assert rig.scene(aspect=16 / 9).camera.fov_x == 100


def test_strafing_right_bobs_and_leans_right(rig):
    rig.console.run("+moveright")
    cameras = []
    for _ in range(120):
        rig.tick()
        cameras.append(rig.scene(seconds=0.01).camera)
    bobs = [camera.origin.z - STANDING - 22 for camera in cameras[60:]]
    assert (min(bobs), max(bobs)) == pytest.approx((320 * 0.02 * (0.3 - 0.7), 4), abs=0.05)
    assert cameras[-1].angles.z == 2


def test_hit_from_the_front_right_kicks_and_flashes_then_passes(rig):
    rig.tick(Damage(0, 40, Vec3(30, -40, 24)))
    scene = rig.scene(0.0)
    assert scene.camera.angles == pytest.approx((20 * 0.6 * 0.6, 0, 20 * 0.8 * 0.6), abs=0.01)
    assert scene.tint == pytest.approx((1, 0, 0, 60 / 255))
    rig.tick(count=51)
    assert (rig.scene().camera.angles, rig.scene().tint[3]) == ((0, 0, 0), 0)


def test_pickup_flashes_gold_unless_flashes_are_off(rig):
    rig.tick(StuffText("bf\n"))
    assert rig.scene(0.0).tint == pytest.approx((215 / 255, 186 / 255, 69 / 255, 50 / 255))
    rig.console.run("gl_polyblend 0")
    assert rig.scene(0.0).tint[3] == 0


def test_tints_lie_over_each_other():
    tint = Tint(ViewSettings(console := Console()).kinds_of_tint)
    *colour, cover = tint.at(0, Contents.LAVA, Item.QUAD | Item.SUIT, 1)
    over_black = np.array((255, 80, 0)) * 150 / 255 * (1 - 30 / 255) + (0, 0, 30)
    assert np.array(colour) * cover * 255 == pytest.approx(over_black)
    console.run("gl_cshiftpercent_contents 0; gl_cshiftpercent_powerup 50")
    assert tint.at(0, Contents.LAVA, Item.QUAD, 1) == pytest.approx((0, 0, 1, 15 / 255))


def test_recoil_moves_the_eye_but_not_the_weapon(rig):
    rig.data = ClientData(100, LAUNCHER, punch=Vec3(-2, 0, 0))
    rig.tick()
    scene = rig.scene(seconds=1)
    assert (scene.camera.angles.x, scene.weapon["angles"][0, 0]) == pytest.approx((-2, 0))


@pytest.mark.slow
def test_quakes_weapons_are_raised_two_units_and_ours_are_not(lq1):
    heights = []
    for basedir in (lq1, None):
        host = Host(Options("fs_room", basedir))
        start(host)
        host.tick()
        scene = host.client.scene(1, 0.01, 1)
        heights.append(scene.weapon["origin"][0, 2] - scene.camera.origin.z)
    assert heights == pytest.approx([2, 0], abs=0.001)


def test_weapon_blends_its_frames_but_not_another_weapons(rig):
    for model, frame, ticks, expected in (
        (LAUNCHER, 0, 20, (0, 1)),
        (LAUNCHER, 1, 5, (0, 0.5)),
        (SHOTGUN, 4, 1, (4, 0.1)),
    ):
        rig.data = ClientData(100, model, weapon_frame=frame)
        rig.tick(count=ticks)
        (weapon,) = rig.scene().weapon
        assert (weapon["model"], weapon["frame"]) == (model, frame)
        assert (weapon["previous_frame"], weapon["blend"]) == pytest.approx(expected, abs=0.001)


def test_dead_player_lies_on_the_floor_with_empty_hands(rig):
    rig.data = ClientData(0, LAUNCHER, view_height=-8)
    rig.tick()
    scene = rig.scene(seconds=1)
    assert (scene.camera.origin.z, scene.camera.angles.z) == pytest.approx((STANDING - 8, 80))
    assert len(scene.weapon) == 0


def test_intermission_camera_ignores_the_mouse_and_has_no_height(rig):
    rig.tick(Intermission(), SetAngle(Vec3(22.5, 45, 0)))
    rig.client.input.move_mouse(500, 500)
    camera = rig.scene().camera
    assert camera.origin == rig.origin
    assert camera.angles == pytest.approx((22.5, 45, 0), abs=0.31)


def test_game_can_look_through_another_entity(rig):
    rig.entities[7] = {"model": SOLDIER, "origin": (30, 0, 60)}
    rig.tick(SetView(7))
    rig.tick()
    assert rig.scene(0.5).camera.origin == (30, 0, 82)


def test_chase_camera_is_behind_and_never_near_a_wall(lq1):
    rig = Rig(lq1, "e1m1")
    rig.console.run("chase_active 1")
    rig.state["origin"] = 848, 2127.5, -215.9  # against two walls
    rig.tick()
    distances = []
    for pitch in (-89, -45, 0, 45, 89):
        for yaw in range(0, 360, 15):
            rig.client.input.angles = angles = Vec3(pitch, yaw, 0)
            camera = rig.scene().camera.origin
            forward, right, up = angles.axes()
            corners = [camera + forward * 4 + right * x + up * y for x in (-4, 4) for y in (-3, 3)]
            assert {point_contents(rig.collision, each) for each in corners} == {Contents.EMPTY}
            distances.append((rig.origin + Vec3(0, 0, 22 + 16) - camera).dot(forward))
    assert min(distances) < 30
    assert max(distances) == pytest.approx(100)


def test_viewpos_prints_what_setpos_takes(rig):
    rig.state["origin"] = -1234.5, 0, STANDING
    rig.tick(SetAngle(Vec3(-45, -90, 0)))
    rig.console.run("viewpos")
    assert rig.console.scrollback[-1] == "viewpos -1234.5 0 24.031 -45 270"
