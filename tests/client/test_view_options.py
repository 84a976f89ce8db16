import math

import pytest

from engine.console.queue import Source
from engine.protocol.codes import Bolt, Item
from engine.protocol.events import Beam
from engine.values.vec import Vec3
from tests.client.rig import SHOTGUN, SOLDIER, Rig


def test_zoom_narrows_the_view_at_its_speed_and_slows_the_mouse(rig):
    rig.console.run("zoom_fov 30; zoom_speed 4; +zoom")
    fovs = [rig.scene(seconds=0.125).camera.fov_x for _ in range(3)]
    assert fovs == pytest.approx([60, 30, 30])
    rig.client.input.move_mouse(-100, 0)
    assert rig.client.input.view.y == pytest.approx(100 * 3 * 0.022 * math.tan(math.radians(15)))
    rig.console.run("zoom_speed 0; togglezoom")
    assert rig.scene().camera.fov_x == pytest.approx(90)


def test_config_may_have_a_zoom_of_its_own(rig):
    rig.console.run('alias +zoom "fov 40"; +zoom', Source(file="autoexec.cfg"))
    assert rig.scene(seconds=1).camera.fov_x == pytest.approx(40)


@pytest.mark.parametrize(("off", "snaps"), [("r_lerpmove", "origin"), ("r_lerpmodels", "blend")])
def test_steps_and_frames_can_snap(rig, off, snaps):
    rig.console.run(f"{off} 0")
    for step in range(3):
        rig.entities[5] = {
            "model": SOLDIER,
            "origin": (step, 0, 0),
            "frame": step,
            "stepping": True,
        }
        rig.tick(count=10 if step < 2 else 5)
    (shown,) = rig.scene().entities
    seen = {"origin": shown["origin"][0] - 1, "blend": shown["blend"]}
    assert seen == pytest.approx({"origin": 0.5, "blend": 0.5, snaps: 1}, abs=0.01)


def test_weapon_can_be_moved_and_tints_weakened(rig):
    rig.data = rig.data._replace(weapon_model=SHOTGUN, items=Item.QUAD)
    rig.tick()
    before = rig.scene()
    rig.console.run("cl_gun_x 1; cl_gun_y 2; cl_gun_z 3; gl_cshiftpercent 50")
    after = rig.scene()
    assert (after.weapon["origin"] - before.weapon["origin"])[0] == pytest.approx((3, -1, 2))
    assert after.tint[3] == pytest.approx(15 / 255)


def test_centerview_levels_the_view(rig):
    rig.client.input.move_mouse(0, 100)
    rig.console.execute("centerview")
    rig.tick()
    assert rig.client.input.view.x == 0


def test_beam_leaves_our_weapon_on_the_right(flat):
    rig = Rig(None, flat)
    rig.data = rig.data._replace(weapon_model=SHOTGUN)
    rig.tick(Beam(Bolt.LIGHTNING_GUN, 1, rig.origin, Vec3(600, 0, 24)))
    sides = rig.scene().entities["origin"][:, 1]
    assert sides[0] < -8 < -1 < sides[-1]
