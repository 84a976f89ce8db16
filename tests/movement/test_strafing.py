"""The published speeds, the tricks and the coach's mathematics, all against the mover."""

import math

import numpy as np
import pytest
from pytest import approx

from engine.movement.profile import profile_names
from engine.movement.state import Context
from engine.movement.strafe_maths import (
    best_angle,
    best_gain,
    full_wish,
    reasonable_speed,
    speed_after,
    strafe_bands,
    ultimate_speed,
)
from tests.movement.worlds import FAR, FLOOR, Player, box

# From QWiki: ultimate at 72 and 77 Hz, then reasonable at 72 and 77 Hz.
PUBLISHED = {
    "none": (494.9, 495.7, 486.5, 486.7),
    "scout": (572.4, 573.0, 567.5, 567.8),
    "medic": (407.0, 407.5, 400.1, 400.1),
    **dict.fromkeys(["sniper", "pyro", "spy", "engineer"], (381.6, 382.0, 374.2, 374.1)),
    "demoman": (356.2, 356.6, 348.2, 348.0),
    **dict.fromkeys(["soldier", "civilian"], (305.3, 305.6, 296.0, 295.6)),
    "heavy": (292.6, 292.9, 282.8, 282.4),
}
HIGH_UP = (0, 0, 100_000)


def turn_best(player, **keys):
    """One tick of wishing at the best angle, to the left."""
    context = Context.GROUND if player.on_ground and not keys.get("jump") else Context.AIR
    speed = player.speed
    if context is Context.GROUND:
        speed *= 1 - player.profile["sv_friction"] * player.profile.tick
    angle = best_angle(speed, *full_wish(player.profile, context))
    return player.tick(forward=1, yaw=player.heading + angle, **keys)


@pytest.mark.parametrize("rate", [72, 77])
@pytest.mark.parametrize("tf_class", PUBLISHED)
def test_turning_on_the_ground_reaches_the_published_speeds(tf_class, rate):
    ultimate, reasonable = PUBLISHED[tf_class][rate == 77 :: 2]
    player = Player("qw" if tf_class == "none" else "tf", tf_class=tf_class, sv_tickrate=rate)
    for _ in range(150):
        turn_best(player)
    assert player.speed == approx(ultimate, abs=0.2)
    assert ultimate_speed(player.profile) == approx(ultimate, abs=0.2)
    assert reasonable_speed(player.profile) == approx(reasonable, abs=0.2)


def test_netquake_reaches_the_published_speed_too():
    player = Player("nq")
    for _ in range(150):
        turn_best(player)
    assert player.speed == approx(494.9, abs=0.2)


@pytest.mark.parametrize(("speed", "air_wins"), [(486.4, False), (487.0, True)])
def test_the_air_gains_more_above_the_reasonable_speed(speed, air_wins):
    running, jumping = Player(sv_tickrate=77), Player(sv_tickrate=77)
    running.velocity = jumping.velocity = (speed, 0, 0)
    turn_best(running)
    turn_best(jumping, jump=True)
    assert (jumping.speed > running.speed) == air_wins


def test_zig_zagging_beats_320_on_the_ground():
    straight, zig_zag = Player(), Player()
    straight.run(3, forward=1)
    for stretch in range(30):
        zig_zag.run(0.1, forward=1, side=(-1) ** stretch)
    assert straight.speed == approx(320)
    assert zig_zag.run(0.1, forward=1, side=1)["speed_after_acceleration"].mean() > 330
    assert zig_zag.origin[0] > straight.origin[0]


def test_running_into_a_wall_at_an_angle_beats_320():
    player = Player(brushes=[FLOOR, box((-FAR, 17, 0), (FAR, 64, 500))])
    player.run(3, forward=1, yaw=40)
    assert player.velocity == approx((player.speed, 0, 0))
    assert player.speed > 370


@pytest.mark.parametrize("profile", ["qw", "nq", "vq3", "cpm"])
def test_circle_jump_beats_a_straight_one(profile):
    def distance(circling):
        player = Player(profile)
        player.run(1, forward=1)
        for _ in range(30 * circling):
            turn_best(player)
        start = player.origin
        player.tick(jump=True)
        player.fall()
        return math.dist(start[:2], player.origin[:2])

    assert distance(circling=True) > 1.15 * distance(circling=False)


@pytest.mark.parametrize(("profile", "kept"), [("qw", 1), ("hl", 1), ("nq", 1 - 4 / 72)])
def test_perfect_hop_pays_friction_only_in_nq(profile, kept):
    player = Player(profile, at=(0, 0, 60))
    player.velocity = (500, 0, 0)
    player.fall()
    report = player.tick(jump=True)
    assert (report["jumped"], report["ground_ticks"]) == (True, 0)
    assert player.speed == approx(500 * kept)


def test_late_hop_pays_for_each_tick_and_says_so():
    player = Player(at=(0, 0, 60))
    player.velocity = (500, 0, 0)
    player.fall()
    player.tick()
    player.tick()
    assert player.tick(jump=True)["ground_ticks"] == 2
    assert player.speed == approx(500 * (1 - 4 * 0.013) ** 2)


@pytest.mark.parametrize("profile", ["vq3", "q2"])
@pytest.mark.parametrize("button", ["jump", "crouch"])
def test_held_button_costs_acceleration_only_with_the_flawed_air_move(profile, button):
    for flawed, share in (True, math.sqrt(0.5)), (False, 1):
        player = Player(profile, at=HIGH_UP, sv_flawedairmove=flawed, sv_snapvelocity=False)
        push = player.tick(forward=1, **{button: True})["wish_push"]
        assert push == approx(player.profile["sv_maxspeed"] * player.profile.tick * share)


@pytest.mark.parametrize("profile", profile_names())
def test_best_air_strafe_gains_what_the_maths_says(profile):
    player = Player(profile, at=HIGH_UP, sv_snapvelocity=False)
    player.velocity = (400, 0, 0)
    report = turn_best(player)
    wish = report["wish_limit"], report["wish_push"]
    assert wish == approx(full_wish(player.profile, Context.AIR))
    assert report["speed_after_acceleration"] - 400 == approx(best_gain(400, *wish))
    assert player.speed > 401


def test_bands_are_the_published_angles():
    assert strafe_bands(500, 30, 41.6) == approx(np.degrees(np.arccos([30 / 500, 0, -41.6 / 1000])))
    assert strafe_bands(500, 30, 2600).loss_from == approx(math.degrees(math.acos(-30 / 500)))
    assert best_angle(495.7 * (1 - 4 / 77), 320, 3200 / 77) == approx(53.7, abs=0.1)


@pytest.mark.parametrize("wish", [(30, 41.6), (30, 2600), (320, 2.56), (320, 41.6), (0, 0)])
@pytest.mark.parametrize("speed", [0, 10, 300, 450, 900])
@pytest.mark.parametrize("friction", [0, 0.052])
def test_bands_agree_with_trying_every_angle(wish, speed, friction):
    angles, slowed = np.linspace(0, 180, 721), speed * (1 - friction)
    speeds = np.array([speed_after(slowed, *wish, angle) for angle in angles])
    gaining = angles[speeds > speed + 1e-9]
    bands = strafe_bands(slowed, *wish, to_beat=speed)
    assert slowed + best_gain(slowed, *wish) >= speeds.max() - 1e-9
    if len(gaining):
        assert (bands.gain_from, bands.loss_from) == approx((gaining[0], gaining[-1]), abs=0.26)
    else:
        assert bands.loss_from - bands.gain_from < 0.26
