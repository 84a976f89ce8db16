"""Crouching as a real box, and the floors and bodies that move a player."""

import numpy as np
import pytest
from pytest import approx

from engine.movement.profile import profile_names
from engine.values.contents import Mask
from tests.collision.test_brushes import quake3_world
from tests.formats.quake3.samples import ibsp
from tests.movement.worlds import FLOOR, STANDING, Player, box, brush_world_of, world_of

TUNNEL = [FLOOR, box((100, -999, 48), (300, 999, 200))]


@pytest.mark.parametrize("name", profile_names())
def test_crouched_player_gets_through_a_tunnel_and_cannot_stand_in_it(name):
    player = Player(name, TUNNEL, make=brush_world_of)
    player.run(1, forward=1)
    assert player.origin[0] < 100
    player.run(1.1, forward=1, crouch=True)
    player.run(0.1)
    assert 100 < player.origin[0] < 300 and player.ducked
    player.run(3, forward=1)
    assert player.origin[0] > 316 and not player.ducked


def test_hulls_alone_leave_no_more_headroom_to_a_crouched_player():
    player = Player("hl", TUNNEL)
    player.run(3, forward=1, crouch=True)
    assert player.ducked and player.origin[0] < 100


@pytest.mark.parametrize("make", [world_of, brush_world_of])
@pytest.mark.parametrize("name", ["hl", "cs"])
@pytest.mark.parametrize(("ducks", "height"), [(False, 45), (True, 63)])
def test_duck_jump_lifts_the_feet_by_18(name, make, ducks, height):
    player = Player(name, make=make)
    player.tick(jump=True)
    assert player.run(0.6, crouch=ducks)["origin"][:, 2].max() == approx(
        STANDING + height, abs=0.02
    )


@pytest.mark.parametrize("name", profile_names())
def test_every_profile_climbs_a_ladder_and_jumps_off_it(name):
    wall = box((22, -99, 0), (99, 99, 999))
    player = Player(name, [FLOOR, wall]).meets((14, -20, 0), (16, 20, 999), Mask.LADDER)
    player.origin = (0, 0, 490)  # level with its centre, which the normal is traced to
    player.run(0.06, forward=1)
    assert player.on_ladder and player.velocity == approx((0, 0, 200), abs=1e-6)
    player.tick(jump=True)
    assert player.velocity[0] == approx(-270)


@pytest.mark.parametrize("name", ["qw", "nq", "q2", "vq3", "hl"])
def test_conveyor_carries_a_player_who_keeps_its_speed_on_leaving(name):
    player = Player(name, at=(0, 0, 40)).meets((-999, -99, 0), (999, 99, 8), Mask.BODY, (125, 0, 0))
    player.fall()
    player.velocity, start = 0, player.origin[0]
    player.run(1)
    assert (player.origin[0] - start, player.speed) == approx((125, 0), abs=1.5)
    player.run(0.1, jump=True)
    assert player.speed == approx(125)


def test_pusher_carries_sideways_and_accelerates_upwards():
    player = Player("hl", at=(0, 0, 500)).meets((-999,) * 3, (999,) * 3, 0, (0, 50, 1000))
    player.run(1)
    assert player.origin[1] == approx(50) and player.velocity == approx((0, 0, 1000 - 800))


def test_body_of_water_is_swum_in():
    player = Player("hl").meets((-99, -99, 0), (99, 99, 200), Mask.WATER)
    player.tick()
    assert player.water_level == 3


def test_fall_that_ends_just_above_the_floor_overbounces():
    player = Player("vq3", make=brush_world_of, at=(0, 0, 500))
    player.origin, player.velocity = (0, 0, 24.25 + (500 + 3.2) * 0.008), (0, 0, -500)
    player.run(0.016)
    assert player.velocity == approx((0, 0, 506))


@pytest.mark.parametrize(("floor", "speed"), [("slick", 400), ("stone", 0)])
def test_slick_has_no_friction(floor, speed):
    level = ibsp(world=[((-4000, -4000, -64), (4000, 4000, 0), floor)], patches=())
    player = Player("vq3", make=lambda _: quake3_world(level), at=(0, 0, 24.125))
    player.velocity = (400, 0, 0)
    player.run(1)
    assert player.speed == speed


def test_cpm_levels_off_near_496_on_the_ground():
    player = Player("cpm", sv_snapvelocity=False)
    player.velocity = (400, 0, 0)
    for _ in range(600):
        angle = np.degrees(np.arccos((320 - 15 * 320 * 0.008) / (player.speed * (1 - 6 * 0.008))))
        player.tick(forward=1, yaw=player.heading + angle)
    assert player.speed == approx(496, abs=1)
