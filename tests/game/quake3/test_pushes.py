"""Pads, teleporters and blasts, against the figures of Quake III's rules."""

import math

import pytest

from engine.api import Vec3
from game.quake3.missiles import Grenade
from tests.game.quake3.maps import FLOOR, STANDING, brush, point

AHEAD = (100, -32, 0), (164, 32, 16)


def fired(game, name="it"):
    for each in game.level.named(name):
        each.use(game.player)
    return game.player


def test_a_pad_aims_from_its_middle_and_the_client_is_never_elsewhere(play):
    top = point("target_position", (532, 300, 408), targetname="top")
    game = play(brush("trigger_push", AHEAD, target="top"), top)
    game.hold("forward")
    while game.player.velocity.z < 1:
        game.tick()
        assert game._host.client.prediction.origin == game.player.origin
    assert game.player.velocity == pytest.approx((400, 300, 800))  # 400 up takes one second
    assert 85 <= game.player.origin.x < 88
    assert not game.player.knocked


def test_a_trigger_is_its_brushes_and_not_their_bounds(play):
    sides = ((-200, -200, 0), (-100, 200, 64)), ((100, -200, 0), (200, 200, 64))
    game = play(brush("trigger_hurt", *sides, dmg=10))
    assert game.player.health == 125
    game.player.origin += (90, 0, 0)
    game.advance(0.35)
    assert game.player.health == 125 - 4 * 10


@pytest.mark.parametrize(
    ("keys", "velocity"),
    [
        ({"angle": -1}, (0, 0, 1000)),
        ({"angle": 90, "speed": 300}, (0, 300, 0)),
        ({"target": "top"}, (200, 0, 400)),
    ],
)
def test_target_push(play, keys, velocity):
    top = point("info_notnull", (100, 0, 100), targetname="top")
    game = play(point("target_push", targetname="it", **keys), top)
    assert fired(game).velocity == pytest.approx(velocity, abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "speed", "velocity"),
    [
        (60, 1000, (600, -800, 50)),
        (60 | 1, 50, (150, -200, 50)),
        (60 | 2, 100, (360, -480, 50)),
        (60, 0, (0, 0, 50)),
        (64 | 256, 900, (300, -400, 900)),
        (8 | 2 | 256, 100, (200, -400, 50)),
    ],
)
def test_target_speed(play, flags, speed, velocity):
    game = play(point("target_speed", targetname="it", spawnflags=flags, speed=speed))
    game.player.velocity = Vec3(300, -400, 50)
    assert fired(game).velocity == pytest.approx(velocity)


def test_a_booster_adds_once_for_each_entry(play):
    high = (-500, -500, 500), (500, 500, 900)
    game = play(brush("trigger_push_velocity", high, spawnflags=1 | 2 | 4 | 8, speed=200))
    game.player.origin, game.player.velocity = Vec3(0, 0, 800), Vec3(0, 100, 0)
    game.advance(0.1)
    assert game.player.velocity[:2] == (0, 300)


@pytest.mark.parametrize("classname", ["trigger_teleport", "target_teleporter"])
def test_a_teleporter_sends_the_player_out_at_400(play, classname):
    far = point("misc_teleporter_dest", (1000, 1000, 100), targetname="Far", angle=90)
    if classname == "trigger_teleport":
        game = play(brush(classname, AHEAD, target="far"), far)
    else:
        trigger = brush("trigger_multiple", AHEAD, target="it")
        game = play(trigger, point(classname, targetname="it", target="far"), far)
    game.hold("forward")
    game.advance_until(lambda: game.player.origin.y > 500)
    assert game.player.origin == (1000, 1000, 101)
    assert game.player.velocity == pytest.approx((0, 400, 0), abs=1e-9)
    assert (game.player.view_angles.y, game.player.knocked) == (90, 0.16)


def blast(game, pitch, yaw=0):
    """The push and the loss of health from one shot."""
    player = game.player
    game.look(pitch, yaw)
    game.tick()
    game.press("attack")
    while not player.velocity:
        player.health = 100
        game.tick()
        assert game.level.time < 5
    return player.velocity, 100 - player.health


def armed(play, weapon, *more, **shape):
    return play(*(point(it, (0, 0, 24)) for it in (weapon, *more)), **shape)


def test_a_rocket_at_the_feet_adds_500_and_costs_half_its_damage(play):
    game = armed(play, "weapon_rocketlauncher")
    velocity, lost = blast(game, 89.9)
    assert (*velocity, lost) == pytest.approx((0, 0, 500, 50), abs=11)
    assert velocity.length == pytest.approx(500)
    assert game.player.knocked == 0.2


def test_a_rocket_on_a_wall_pushes_by_its_distance_from_the_box(play):
    # It strikes at 79.875, which is cut to 79, and the grown box reaches 16: 100 x (1 - 63 / 120).
    wall = (80, -256, 0), (96, 256, 256), "stone"
    velocity, lost = blast(armed(play, "weapon_rocketlauncher", world=(FLOOR, wall)), 0)
    assert (velocity.length, lost) == (pytest.approx(5 * 47), 23)
    assert velocity.x < -234


@pytest.mark.parametrize(
    ("item", "speed", "lost"),
    [("item_armor_body", 500, 17), ("item_enviro", 500, 0), ("item_quad", 1000, 100)],
)
def test_items_change_a_rocket_jump(play, item, speed, lost):
    game = armed(play, "weapon_rocketlauncher", item)
    velocity, hurt = blast(game, 89.9)
    assert (velocity.length, min(hurt, 100)) == (pytest.approx(speed), lost)


def test_plasma_on_a_wall_adds_75(play):
    wall = (16, -256, 0), (32, 256, 256), "stone"
    game = armed(play, "weapon_plasmagun", world=(FLOOR, wall))
    velocity, lost = blast(game, 0)
    assert (velocity.length, lost, game.player.knocked) == (pytest.approx(75), 7, 0.05)


def test_a_missiles_first_move_covers_100_ms(play):
    game = armed(play, "weapon_rocketlauncher")
    game.advance_until(lambda: 0.01 < game.level.time % 0.05 < 0.02)
    game.press("attack")
    (rocket,) = game.all("quake3_rocket")
    assert rocket.place == (14, 0, 24 + 26)
    assert game.advance_until(lambda: rocket.place.x > 14) < 0.05
    assert rocket.place.x == pytest.approx(14 + 90)


def test_a_grenade_is_lobbed_and_goes_off_after_two_and_a_half_seconds(play):
    game = armed(play, "weapon_grenadelauncher")
    game.look(-10, 0)
    game.press("attack")
    (grenade,) = game.all("quake3_grenade")
    aim = Vec3(math.cos(math.radians(10)), 0, math.sin(math.radians(10)) + 0.2).normalized()
    assert grenade.first_velocity == (int(aim.x * 700), 0, int(aim.z * 700))
    assert 2.44 <= game.advance_until(lambda: grenade.removed) <= 2.5


def test_a_grenade_bounces_with_65_percent(play):
    game = play()
    grenade = game.spawn(Grenade, (500, 0, 300), velocity=Vec3(100, 0, -700))
    game.advance_until(lambda: grenade.velocity.z > 0)
    landing = math.sqrt(700**2 + 2 * 800 * 300)
    assert grenade.velocity == pytest.approx((65, 0, 0.65 * landing), rel=0.002)


def test_a_grenade_half_its_radius_away_pushes_half_as_hard(play):
    game = play()
    game.spawn(Grenade, (16 + 75, 0, 1))
    game.advance_until(lambda: game.player.velocity)
    away = Vec3(-91, 0, STANDING + 24 - 1).normalized()
    assert game.player.velocity == pytest.approx(away * 250, abs=1)


@pytest.mark.parametrize(
    ("name", "keys"), [("", {"target": "aim"}), ("_targetplayer", {"spawnflags": 1})]
)
def test_a_shooters_rocket_hits_its_target(play, name, keys):
    aim = point("target_position", (0, 0, 24), targetname="aim")
    game = play(point(f"shooter_rocket{name}", (300, 0, 24), targetname="it", **keys), aim)
    player = fired(game)
    game.advance_until(lambda: player.velocity)
    assert player.health == 125 - 100


@pytest.mark.slow
@pytest.mark.parametrize(
    ("weapon", "items", "shots"),
    [("rocketlauncher", (), 3), ("plasmagun", (), 20), ("plasmagun", ("item_haste",), 27)],
)
def test_shots_in_two_seconds(play, weapon, items, shots):
    game = armed(play, f"weapon_{weapon}", *items)
    kind = game.player.weapon.ammo
    had = game.player.ammo[kind]
    game.hold("attack")
    game.advance(2)
    assert had - game.player.ammo[kind] == shots


def test_haste_runs_at_416(play):
    game = armed(play, "item_haste")
    game.hold("forward")
    game.advance(1)
    assert game.player.velocity.x == pytest.approx(416, abs=1)


def test_a_teleporters_speed_meets_no_friction_for_160_ms(play):
    far = point("target_position", (0, 1000, 23.125), targetname="far")
    game = play(point("target_teleporter", targetname="it", target="far"), far)
    player = fired(game)
    game.advance(0.15)
    assert (player.on_ground, player.velocity.x) == (True, pytest.approx(400, abs=2))
    game.advance(0.1)
    assert player.velocity.x < 300


def test_a_crouching_player_fires_from_12_above_their_origin(play):
    game = armed(play, "weapon_rocketlauncher")
    game.hold("crouch")
    game.advance(0.1)
    game.press("attack")
    assert game.all("quake3_rocket")[0].base == (14, 0, 24 + 12)


def test_a_rocket_jump_rises_as_high_as_its_speed_says(play):
    game = armed(play, "weapon_rocketlauncher")
    game.look(89.9, 0)
    game.hold("attack", "jump")
    game.advance_until(lambda: game.player.velocity.z > 270)
    start, speed = game.player.origin.z, game.player.velocity.z
    game.release("attack")
    game.advance_until(lambda: game.player.velocity.z <= 0)
    assert 650 < speed <= 270 + 500
    # Whole-number velocity takes 6, not 6.4, from each tick of 8 ms.
    assert game.player.origin.z - start == pytest.approx(speed**2 / (2 * 750), rel=0.01)
