"""Doors, lifts, trains and buttons, against the numbers of Quake's entity definitions."""

import pytest

from engine.api import Item, MoveType, Solid, Vec3
from game import can_be_hurt
from tests.stage import box, entity, every, first, stage


def door(low=(200, -64, 0), high=(216, 64, 128), **keys):
    return entity("func_door", box(low, high), **{"angle": -1, **keys})


def test_door_opens_for_a_player_and_closes_after_three_seconds():
    game = stage(door(sounds=1))
    slab = first(game, "func_door")
    game.player.origin = Vec3(150, 0, 24)
    assert game.advance_until(lambda: slab.origin.z == 120) == pytest.approx(1.2, abs=0.03)
    game.player.origin = Vec3(0, 0, 24)
    assert 2 < game.advance_until(lambda: slab.origin.z < 120) <= 3.03
    game.advance_until(lambda: slab.origin.z == 0, within=1.25)
    assert game.sounds.count("doors/doormv1.wav") == game.sounds.count("doors/drclos4.wav") == 2


def test_closed_door_stops_the_player():
    game = stage(door(targetname="shut", message="Find the lever"))
    game.hold("forward")
    game.advance(1.5)
    assert game.player.origin.x == pytest.approx(200 - 16, abs=0.1)
    assert game.messages == ["Find the lever"]


def test_door_reverses_when_blocked_and_hurts_the_blocker():
    game = stage(door(targetname="gate", wait=1, dmg=7))
    slab = first(game, "func_door")
    slab.use(game.player)
    game.advance(1.5)
    game.player.origin = Vec3(208, 0, 24.5)
    game.advance_until(lambda: game.player.health < 100)
    assert game.player.health == 93
    assert slab.origin.z == pytest.approx(56, abs=2)
    game.advance_until(lambda: slab.origin.z == 120, within=0.8)


def test_door_that_never_returns_crushes():
    game = stage(door(targetname="gate", wait=-1, spawnflags=1, dmg=10))
    game.player.origin = Vec3(208, 0, 24.5)
    first(game, "func_door").use(game.player)
    game.advance_until(lambda: game.player.health <= 0, within=2)
    game.advance_until(lambda: first(game, "func_door").origin.z == 0, within=2)


@pytest.mark.slow
@pytest.mark.parametrize("rate", [30, 77, 125])
def test_door_crushes_72_times_a_second_at_any_tick(rate):
    game = stage(door(targetname="gate", wait=-1, spawnflags=1, dmg=1))
    game.command(f"sv_tickrate {rate}")
    game.player.origin = Vec3(208, 0, 24.5)
    first(game, "func_door").use(game.player)
    game.advance_until(lambda: game.player.health < 100, within=2)
    health = game.player.health
    game.advance(1)
    assert health - game.player.health == pytest.approx(72, abs=1)


@pytest.mark.parametrize(("flags", "moved"), [(0, 120), (4, 0)])
def test_touching_doors_open_together_unless_told_not_to(flags, moved):
    left = door((200, -64, 0), (216, 0, 128), targetname="gate", spawnflags=flags)
    game = stage(left, door((200, 0, 0), (216, 64, 128), spawnflags=flags))
    one, other = game.level.all(game.level.class_named("func_door"))
    one.use(game.player)
    game.advance(1.5)
    assert (one.origin.z, other.origin.z) == (120, moved)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flag", "right", "wrong"), [(8, Item.KEY2, Item.KEY1), (16, Item.KEY1, Item.KEY2)]
)
def test_locked_door_takes_its_own_key_and_stays_open(flag, right, wrong):
    game = stage(door(spawnflags=flag))
    slab = first(game, "func_door")
    game.player.keys = int(wrong)
    game.hold("forward")
    game.advance(1.5)
    assert slab.origin.z == 0
    assert "doors/medtry.wav" in game.sounds
    game.player.keys |= int(right)
    game.advance(10)
    assert (slab.origin.z, game.player.keys) == (120, wrong)


def test_door_with_health_opens_only_when_shot():
    game = stage(door(health=10))
    game.player.origin = Vec3(170, 0, 24)
    game.advance(1)
    assert first(game, "func_door").origin.z == 0
    game.press("attack")
    game.advance(1.3)
    assert first(game, "func_door").origin.z == 120


def test_toggled_door_waits_at_each_end():
    game = stage(door(targetname="gate", spawnflags=32, speed=400))
    slab, heights = first(game, "func_door"), []
    for _ in range(2):
        slab.use(game.player)
        game.advance(5)
        heights.append(slab.origin.z)
    assert heights == [120, 0]


def test_corpse_and_item_do_not_jam_a_door():
    game = stage(door(targetname="gate", spawnflags=1), entity("item_shells", origin=(192, 0, 2)))
    corpse = game.spawn("info_notnull", (208, -40, 25))
    corpse.set_size((-16, -16, -24), (16, 16, 40))
    corpse.move_type = MoveType.STEP
    first(game, "func_door").use(game.player)
    game.advance(1.3)
    assert first(game, "func_door").origin.z == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "corner"),
    [(0, (0, -16, 0)), (2, (0, 16, 0)), (4, (0, 0, -96))],
    ids=["right", "left", "down"],
)
def test_secret_door_backs_off_then_slides_when_shot(flags, corner):
    wall = entity("func_door_secret", box((-32, 200, 0), (32, 216, 96)), spawnflags=flags)
    game = stage(wall)
    slab = first(game, "func_door_secret")
    game.look(0, 90)
    game.press("attack")
    game.advance_until(lambda: slab.origin == pytest.approx(corner, abs=1e-9), within=2)
    game.advance_until(lambda: slab.origin == pytest.approx(Vec3(64, 0, 0) + corner), within=2.5)
    assert game.advance_until(lambda: not slab.origin, within=11) > 5


@pytest.mark.slow
@pytest.mark.parametrize("physics", ["qw", "nq", "vq3"])
def test_lift_carries_the_player_up_unharmed_and_returns(physics):
    lift = entity("func_plat", box((-64, -64, 192), (64, 64, 208)), height=200)
    game = stage(lift, start=(0, 0, 34), physics=physics)
    platform = first(game, "func_plat")
    game.advance_until(lambda: platform.origin.z == 0, within=200 / 150 + 0.1)
    game.advance(4)
    assert 0 < game.player.origin.z - (208 + 24) <= 1 / 8 + 1 / 4  # the widest gap that is "ground"
    assert game.player.health == 100
    game.player.origin = Vec3(300, 0, 24)
    game.advance_until(lambda: platform.origin.z == -200, within=1 + 200 / 150 + 0.1)


def test_named_lift_waits_at_the_top_until_used():
    game = stage(entity("func_plat", box((100, -64, 0), (228, 64, 108)), targetname="lift"))
    platform = first(game, "func_plat")
    game.advance(4)
    assert platform.origin.z == 0
    platform.use(game.player)
    game.advance(1)
    assert platform.origin.z == -100


def test_train_carries_a_rider_and_an_item_and_stops_for_good():
    game = stage(
        entity(
            "func_train", box((-64, -64, 0), (64, 64, 16)), target="a", speed=200, targetname="t"
        ),
        entity("path_corner", origin=(-64, -64, 0), targetname="a", target="b", wait=0.5),
        entity("path_corner", origin=(336, -64, 0), targetname="b", target="a", wait=-1),
        entity("item_armor1", origin=(40, 44, 20)),
        start=(-30, -30, 41),
    )
    first(game, "func_train").use(game.player)
    game.advance(5)
    assert first(game, "func_train").origin == (400, 0, 0)
    assert game.player.origin.x == pytest.approx(370, abs=0.1)
    assert first(game, "item_armor1").origin.x == pytest.approx(440, abs=0.1)


def test_teleport_train_is_not_solid_and_spins():
    game = stage(
        entity("misc_teleporttrain", origin=(0, 0, 0), target="a"),
        entity("path_corner", origin=(-200, -16, 8), targetname="a", target="b"),
        entity("path_corner", origin=(200, -16, 8), targetname="b", wait=-1),
    )
    game.advance(5)
    ball = first(game, "misc_teleporttrain")
    assert (ball.origin, ball.solid, game.player.origin.x) == ((216, 0, 24), Solid.NOT, 0)
    assert ball.angles.y == pytest.approx(2 * ball.angles.x) != 0


def test_rotating_platform_carries_a_rider_round():
    disc = box((-200, -200, 0), (200, 200, 16)) + box((-8, -8, 0), (8, 8, 16), "origin")
    game = stage(entity("func_rotating", disc, speed=90, targetname="disc"), start=(100, 0, 41))
    game.advance(0.2)
    first(game, "func_rotating").use(game.player)
    game.advance(1)
    assert game.player.origin[:2] == pytest.approx((0, 100), abs=2)


def test_rotating_arm_sweeps_the_player_aside():
    arm = box((-300, -8, 8), (300, 8, 64)) + box((-8, -8, 8), (8, 8, 24), "origin")
    game = stage(entity("func_rotating", arm, speed=30), start=(200, 100, 24))
    game.advance(2)
    assert game.player.origin.yaw > 60
    assert game.player.health == 100


@pytest.mark.parametrize("keys", [{}, {"health": 1}], ids=["touched", "shot"])
def test_button_fires_its_target_lights_up_and_comes_back(keys):
    switch = entity("func_button", box((100, -16, 16), (116, 16, 64)), target="gate", **keys)
    game = stage(switch, door((200, 300, 0), (216, 400, 128), targetname="gate"))
    button = first(game, "func_button")
    game.hold("attack" if keys else "forward")
    game.advance_until(lambda: button.frame == 1, within=1)
    game.release("attack", "forward")
    game.player.origin = Vec3(0, 0, 24)
    assert button.origin.x == 12
    assert game.advance_until(lambda: button.origin.x == 0) == pytest.approx(1.3, abs=0.03)
    assert (first(game, "func_door").origin.z, button.frame) == (120, 0)


def test_switched_shadow_is_cast_while_its_door_is_shut_or_its_wall_stands():
    gate = door((200, 300, 0), (216, 400, 128), targetname="gate", switchshadstyle=33)
    wall = entity("func_wall", box((300, -64, 0), (316, 64, 128)), switchshadstyle=34)
    game = stage(gate, wall)
    styles = game._host.server.world.outbox.styles
    assert (styles[33], styles[34]) == ("a", "a")
    first(game, "func_door").use(game.player)
    first(game, "func_wall").remove()
    game.advance(1)
    assert (styles[33], styles[34]) == ("m", "m")
    game.command("save shadows; load shadows")
    game.advance(6)
    styles = game._host.server.world.outbox.styles
    assert (styles[33], styles[34]) == ("a", "m")


def test_wall_is_solid_and_illusion_is_not():
    slab = box((100, -64, 0), (116, 64, 128)), box((300, -64, 0), (316, 64, 128))
    game = stage(entity("func_illusionary", slab[0]), entity("func_wall", slab[1], angle=45))
    game.hold("forward")
    game.advance(2)
    assert game.player.origin[:2] == pytest.approx((284, 0), abs=0.1)
    first(game, "func_wall").use(game.player)
    assert first(game, "func_wall").frame == 1


@pytest.mark.slow
@pytest.mark.parametrize(("runes", "gates"), [(0, (0, 1)), (2, (1, 1)), (13, (0, 1)), (15, (1, 0))])
def test_gates_follow_the_runes(runes, gates):
    slab = box((100, -64, 0), (116, 64, 128))
    game = stage(entity("func_episodegate", slab, spawnflags=2), entity("func_bossgate", slab))
    game.player.runes = runes
    game.command("changelevel stage")
    kinds = map(game.level.class_named, ("func_episodegate", "func_bossgate"))
    assert tuple(len(game.level.all(kind)) for kind in kinds) == gates


def test_door_takes_along_a_later_one_that_asks_to_be_alone():
    game = stage(door(), door((200, 64, 0), (216, 192, 128), spawnflags=4))
    game.player.origin = Vec3(150, 0, 24)
    game.advance(1.3)
    assert [slab.origin.z for slab in every(game, "func_door")] == [120, 120]


def test_train_leaves_a_first_corner_that_will_stop_it_for_good():
    game = stage(
        entity("func_train", box((0, 0, 0), (64, 64, 8)), target="a", speed=400),
        entity("path_corner", origin=(200, 0, 0), targetname="a", target="b", wait=-1),
        entity("path_corner", origin=(600, 0, 0), targetname="b", target="a"),
    )
    train = first(game, "func_train")
    game.advance_until(lambda: train.origin.x == 600, within=1.2)
    game.advance(3)
    assert train.origin.x == 200


def test_removed_lift_makes_no_sound():
    game = stage(entity("func_plat", box((200, -64, 0), (328, 64, 128))))
    first(game, "func_plat").remove()
    game.player.origin = Vec3(264, 0, 24.1)
    game.advance(0.2)
    assert "plats/medplat1.wav" not in game.sounds


def test_secret_door_takes_an_angle_of_minus_one_as_a_heading():
    game = stage(entity("func_door_secret", box((200, 0, 0), (264, 16, 128)), angle=-1))
    slab = first(game, "func_door_secret")
    slab.use(game.player)
    game.advance(3)
    assert slab.origin == pytest.approx((64, -16, 0), abs=2.5)


@pytest.mark.slow
@pytest.mark.parametrize("latency", [0, 100])
@pytest.mark.parametrize("physics", ["qw", "nq", "vq3"])
def test_rider_is_seen_to_stand_still_on_a_fast_lift(physics, latency):
    lift = entity("func_plat", box((-64, -64, 584), (64, 64, 600)), height=590, speed=320)
    game = stage(lift, start=(0, 0, 34), physics=physics)
    game.command(f"net_latency {latency}")
    platform, host = first(game, "func_plat"), game._host
    game.advance(0.4)
    eye_heights = []
    for frame in range(180):
        if frame == 90:
            platform.lower()
        scene = host.client.scene(host.advance(1 / 60), 1 / 60, 1.6)
        (drawn,) = scene.entities[scene.entities["model"] == platform._row.model_index]
        eye_heights.append(scene.camera.origin.z - drawn["origin"][2] - 600)
    assert platform.origin.z < -400
    eye = 26 if physics == "vq3" else 22
    assert eye_heights == pytest.approx([24 + eye] * 180, abs=0.5)


@pytest.mark.slow
@pytest.mark.parametrize("physics", ["qw", "nq", "vq3"])
def test_button_in_the_floor_is_pressed_by_walking_over_it(physics):
    plate = entity("func_button", box((100, -32, 0), (164, 32, 8)), angle=-2, wait=-1)
    game = stage(plate, physics=physics)
    game.hold("forward")
    game.advance(1)
    assert first(game, "func_button").frame == 1


def test_door_that_is_removed_on_its_way_falls_silent_for_good():
    left = door((200, -64, 0), (216, 0, 128), targetname="gate", spawnflags=32)
    right = door((200, 0, 0), (216, 64, 128), targetname="doomed", sounds=1)
    game = stage(left, right)
    one, other = every(game, "func_door")
    one.use(game.player)
    game.advance(0.5)
    other.remove()
    one.use(game.player)
    game.advance(2)
    assert game.sounds == ["doors/doormv1.wav", "misc/null.wav"]


def test_item_stays_in_the_air_when_its_wall_is_removed():
    """This is how mappers make an item float."""
    stand = entity("func_wall", box((200, -32, 0), (264, 32, 100)), targetname="stand")
    game = stage(stand, entity("item_armor1", origin=(232, 0, 120)))
    game.spawn("trigger_relay", (0, 0, 0), killtarget="stand").use(game.player)
    game.advance(1)
    assert every(game, "func_wall") == []
    assert first(game, "item_armor1").origin.z == pytest.approx(100, abs=0.1)


def test_door_that_is_thinner_than_its_lip_moves_backwards():
    game = stage(door((200, -64, 0), (204, 64, 128), angle=0, speed=0, targetname="gate"))
    first(game, "func_door").use(game.player)
    game.advance(0.2)
    assert first(game, "func_door").origin == (4 - 8, 0, 0)


@pytest.mark.slow
@pytest.mark.parametrize(("flags", "opens"), [(0, False), (8, False), (16, True), (8 + 16, True)])
def test_named_secret_door_is_shot_open_only_with_flag_16(flags, opens):
    wall = box((200, -32, 0), (216, 32, 96))
    game = stage(entity("func_door_secret", wall, targetname="panel", spawnflags=flags))
    game.press("attack")
    game.advance(0.2)
    assert bool(first(game, "func_door_secret").origin) == opens


def test_secret_door_bleeds_only_while_it_is_shut():
    game = stage(entity("func_door_secret", box((200, -8, 0), (216, 8, 96)), wait=0.1, speed=200))
    slab = first(game, "func_door_secret")
    game.press("attack")
    assert not can_be_hurt(slab)
    game.advance_until(lambda: can_be_hurt(slab), within=3)
    assert not slab.origin
