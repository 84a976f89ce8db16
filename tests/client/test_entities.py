import numpy as np
import pytest

from engine.protocol import own
from engine.protocol.codes import Effect
from engine.protocol.level import StaticEntity
from engine.protocol.messages import LightStyle
from engine.values.vec import Vec3
from tests.client.rig import ARMOUR, MISSILE, PLAYER, SOLDIER


def shown(rig, fraction=1.0):
    (entity,) = rig.scene(fraction).entities
    return entity


def test_frames_fall_between_two_updates(rig):
    for x, yaw in ((100, 135), (100, 180 - 22.5), (110, -180 + 22.5)):
        rig.entities[5] = {"model": SOLDIER, "origin": (x, 0, 0), "angles": (0, yaw, 0)}
        rig.tick(count=1 if x == 110 else 30)
    assert shown(rig, 0.5)["origin"][0] == pytest.approx(105)
    rig.tick(count=4)
    assert shown(rig)["angles"][1] % 360 == pytest.approx(180, abs=0.01)  # the short way round


def test_monsters_steps_and_frames_are_spread_over_their_think(rig):
    places, blends = [], []
    for tick in range(60):
        step = tick // 10
        rig.entities[5] = {"model": SOLDIER, "origin": (8 * step, 0, 0), "frame": step}
        rig.entities[5]["stepping"] = True
        rig.tick()
        places.append(shown(rig)["origin"][0])
        blends.append(shown(rig)["previous_frame"] + shown(rig)["blend"])
    assert np.diff(places[10:]) == pytest.approx(0.8, abs=0.001)
    assert np.diff(blends[10:]) == pytest.approx(0.1, abs=0.001)


def test_monster_on_a_lift_does_not_lag_behind_it(rig):
    for z in range(20):
        rig.entities[5] = {"model": SOLDIER, "origin": (0, 0, z), "stepping": True}
        rig.tick()
    assert shown(rig)["origin"][2] == pytest.approx(19, abs=0.001)


@pytest.mark.parametrize("change", ["teleport", "absence", "new model"])
def test_no_glide_after(rig, change):
    rig.entities[5] = {"model": MISSILE}
    rig.tick()
    if change == "absence":
        rig.entities.clear()
        rig.tick()
        assert len(rig.scene().entities) == 0
    x = 500 if change == "teleport" else 50
    rig.entities[5] = {"model": ARMOUR if change == "new model" else MISSILE, "origin": (x, 0, 0)}
    rig.tick()
    assert shown(rig, 0.0)["origin"][0] == x
    assert len(rig.scene().particles) == 0


def test_motion_is_not_repeated_in_a_tick_with_no_update(rig):
    for x in (0, 10):
        rig.entities[5] = {"model": SOLDIER, "origin": (x, 0, 0)}
        rig.tick()
    rig.client.receive()
    assert shown(rig, 0.0)["origin"][0] == pytest.approx(10)


def test_pickups_spin_at_100_degrees_a_second(rig):
    rig.entities[5] = {"model": ARMOUR}
    rig.tick()
    before = shown(rig)["angles"][1]
    rig.tick(count=50)
    assert shown(rig)["angles"][1] - before == pytest.approx(50, abs=0.01)


def test_rocket_glows_and_leaves_a_particle_every_three_units(rig):
    for tick in range(31):
        rig.entities[5] = {"model": MISSILE, "origin": (10 * tick, 0, 50)}
        rig.tick()
    scene = rig.scene()
    assert len(scene.particles) == pytest.approx(100, abs=10)
    assert np.abs(scene.particles["origin"][:, 1:] - (0, 50)).max() < 6
    assert scene.lights["origin"].tolist() == [pytest.approx([300, 0, 50])]


def test_muzzle_flash_of_one_tick_lights_a_tenth_of_a_second(rig):
    rig.entities[5] = {"model": SOLDIER, "angles": (0, 90, 0), "effects": Effect.MUZZLE_FLASH}
    rig.tick()
    del rig.entities[5]["effects"]
    rig.tick(count=8)
    assert rig.scene().lights["origin"].tolist() == [pytest.approx([0, 18, 16])]
    rig.tick(count=3)
    assert len(rig.scene().lights) == 0


def test_player_is_seen_only_by_the_chase_camera(rig):
    assert len(rig.scene().entities) == 0
    rig.console.run("chase_active 1")
    assert shown(rig)["model"] == PLAYER


def test_statics_stay_and_models_out_of_range_are_skipped(rig):
    rig.entities[5] = {"model": 9}
    rig.tick(StaticEntity(ARMOUR, Vec3(1, 2, 3)), StaticEntity(200))
    rig.tick()
    assert shown(rig)["origin"].tolist() == [1, 2, 3]
    rig.send(own.LateModel("progs/gib1.mdl"))
    rig.tick()
    assert rig.scene().entities["model"].tolist() == [ARMOUR, 9]


def test_light_style_plays_ten_letters_a_second(rig):
    rig.tick(LightStyle(3, "amz"))
    styles = rig.client.world.styles
    scales = [styles.at(time)[3] * 256 for time in (3.05, 3.15, 3.25, 3.35)]
    assert scales == [0, 264, 550, 0]
