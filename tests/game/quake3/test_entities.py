"""Movers, items, Defrag's targets, and dying."""

import math

import pytest

from engine.api import Vec3
from game import Ammo, Power
from tests.game.quake3.maps import brush, gate, point

LEFT, RIGHT = ((300, 0, 0), (308, 64, 128)), ((300, -64, 0), (308, 0, 128))
UNDER = (-64, -64, 0), (64, 64, 8)
ON_TOP = point("info_player_start", (0, 0, 32))


def test_a_team_of_doors_opens_for_a_runner_and_closes_behind(play):
    halves = [brush("func_door", it, angle=yaw, team="a") for it, yaw in ((LEFT, 90), (RIGHT, 270))]
    game = play(*halves)
    doors = game.all("func_door")
    game.hold("forward")
    game.advance_until(lambda: game.player.origin.x > 400, within=1.5)
    assert [door.origin.y for door in doors] == pytest.approx([58, -58])  # 64 + 2 - the lip of 8
    game.advance(2.5)
    assert [door.origin.y for door in doors] == [0, 0]


def test_a_shot_button_opens_a_named_door(play):
    button = brush("func_button", ((100, -16, 32), (108, 16, 64)), health=1, target="d")
    game = play(button, brush("func_door", LEFT, targetname="d", angle=-1, lip=0))
    game.press("attack")
    game.advance(0.7)
    assert game.all("func_door")[0].origin.z == 130


def test_a_lift_rises_and_waits_for_its_rider(play):
    game = play(brush("func_plat", ((-64, -64, 100), (64, 64, 108)), height=100), start=ON_TOP)
    game.advance(3)
    assert game.player.origin.z == pytest.approx(108 + 24, abs=0.3)
    game.player.origin += (200, 0, 0)
    game.advance(1.6)
    assert game.all("func_plat")[0].origin.z == -100


def test_a_train_takes_each_corners_speed(play):
    first = point("path_corner", (0, 0, 200), targetname="a", target="b", speed=400)
    second = point("path_corner", (400, 0, 200), targetname="b", target="a")
    game = play(brush("func_train", UNDER, target="a"), first, second)
    (train,) = game.all("func_train")
    assert train.velocity == pytest.approx((400, 0, 0))
    game.advance(1)
    assert train.velocity == pytest.approx((-100, 0, 0))


def test_bobbing_pendulum_and_wheel_follow_the_clock(play):
    rod = (-4, -4, -99), (4, 4, 0)
    game = play(
        brush("func_bobbing", LEFT, speed=2, height=10, spawnflags=1),
        brush("func_pendulum", rod, origin="0 500 300"),
        brush("func_rotating", rod, origin="0 900 300", targetname="on anyway"),
    )
    time = game.level.time
    assert game.all("func_bobbing")[0].origin.x == pytest.approx(10 * math.sin(math.pi * time))
    swing = 30 * math.sin(math.sqrt(800 / 300) * time)
    assert game.all("func_pendulum")[0].angles.z == pytest.approx(swing)
    assert game.all("func_rotating")[0].angles.y == pytest.approx(100 * (time - 1))


def test_the_start_gives_items_and_init_takes_them(play):
    game = play(
        point("target_give", targetname="kit", target="gun"),
        point("weapon_rocketlauncher", (0, 900, 24), targetname="gun", count=200),
        point("item_quad", (0, 900, 24), targetname="gun"),
        gate(100, "init"),
        point("target_init", targetname="init", spawnflags=32, target="say"),
        point("target_delay", targetname="say", target="text", wait=0.2),
        point("target_print", targetname="text", message="^1Gone"),
        start=point("info_player_start", (0, 0, 24), target="kit"),
    )
    player = game.player
    assert (player.weapon.title, player.ammo[Ammo.ROCKETS]) == ("rocket launcher", 200)
    assert Power.QUAD in player.powers
    game.hold("forward")
    game.advance(0.8)
    assert ([it.title for it in player.weapons], player.powers) == (["axe"], {})
    assert game.messages == ["Gone"]


def test_a_weapon_comes_back_after_five_seconds_with_one_more_shot(play):
    game = play(point("weapon_rocketlauncher", (30, 0, 100)))
    game.advance(4.4)
    assert game.player.ammo[Ammo.ROCKETS] == 10
    game.advance(0.8)
    assert game.player.ammo[Ammo.ROCKETS] == 11


def test_a_timer_fires_again_and_again_until_it_is_used(play):
    game = play(
        point("trigger_always", target="clock"),
        point("func_timer", targetname="clock", target="text", wait=0.25, random=0),
        point("target_print", targetname="text", message="tick"),
    )
    game.advance(0.6)
    game.all("func_timer")[0].use(game.player)
    game.advance(0.6)
    assert game.messages == ["tick"] * 4


@pytest.mark.slow
@pytest.mark.parametrize("end", ["hurt", "target_kill", "void", "kill"])
def test_any_death_puts_the_player_back_at_once_with_nothing_kept(play, end):
    game = play(
        point("item_armor_body", (300, 0, 24), wait=-1),
        brush("trigger_hurt", ((900, -64, 0), (1000, 64, 64)), dmg=9999),
        gate(1500, "kill"),
        point("target_kill", targetname="kill"),
    )
    player = game.player
    player.origin += (300, 0, 0)
    game.tick()
    assert player.armour > 0
    places = {"hurt": (950, 0, 25), "target_kill": (1500, 0, 25), "void": (5000, 0, -400)}
    if end == "kill":
        game.command("kill")
    else:
        player.origin = Vec3(*places[end])
    game.advance(0.03)
    assert (player.origin[:2], player.health, player.armour) == ((0, 0), 125, 0)
    assert game.all("item_armor_body")[0].model
