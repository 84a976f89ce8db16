"""Half-Life's entities. The figures are those of Valve's SDK."""

import pytest

from engine.api import Contents, Playtest, Solid
from tests.stage import box, entity, first, prism

AHEAD = box((48, -16, 32), (56, 16, 64))
AROUND = box((-64, -64, 0), (64, 64, 128), "trigger")
FAR_WALL = box((500, -64, 0), (516, 64, 128))
GATE = entity("func_wall_toggle", FAR_WALL, targetname="gate")
AT_ONCE = entity("trigger_once", AROUND, target="go")
DOWN = (90, 0, 0)


def is_there(game):
    return first(game, "func_wall_toggle").solid == Solid.BRUSH


def use(game, seconds=0.1):
    game.press("use")
    game.advance(seconds)


@pytest.mark.parametrize("name", ["hl_gym", "hl_start", "hl_lqdm7"])
def test_a_real_map_lacks_only_its_items(shared, name):
    game = Playtest(shared / "reference/halflife/maps" / f"{name}.bsp")
    game.advance(1)
    assert game.player.on_ground and game.player.stuck_in() is None
    missing = game._host.server.world.unknown_classes
    assert [it for it in missing if not it.startswith(("item_", "ammo_", "weapon_"))] == []


def test_a_demo_of_a_real_map_ends_where_the_player_did(shared):
    game = Playtest(shared / "reference/halflife/maps/hl_gym.bsp")
    game.command("record gym")
    game.hold("forward")
    game.advance(0.5)
    game.release("forward")
    game.advance(1)
    end = game.player.origin
    game.command("stop; playdemo gym; demo_seek 99")
    assert [*map(float, game.command("viewpos").split()[1:3])] == pytest.approx(end[:2], abs=1)


def test_the_gyms_ladder_is_climbed_at_200(shared):
    game = Playtest(shared / "reference/halflife/maps/hl_gym.bsp")
    game.command("setpos 600 480 25")
    game.look(0, 0)
    game.hold("forward")
    game.advance_until(lambda: game.player.origin.z > 100)
    assert game.player.velocity.z == pytest.approx(200)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("face", "yaw", "works"), [(60, 0, True), (68, 0, False), (48, 40, True), (48, 50, False)]
)
def test_use_reaches_64_units_and_45_degrees(play, face, yaw, works):
    plate = box((face, -16, 32), (face + 8, 16, 64))
    game = play(entity("func_button", plate, target="gate", spawnflags=1), GATE)
    game.look(0, yaw)
    use(game)
    assert is_there(game) != works


def test_a_button_ignores_a_touch_and_a_key_that_stays_down(play):
    game = play(entity("func_button", AHEAD, target="gate", wait=0.2), GATE)
    game.hold("forward")
    game.advance(0.5)
    assert is_there(game)
    game.hold("use")
    for _ in range(6):
        game.advance(0.25)
        assert not is_there(game)


def test_a_bhop_block_sinks_into_its_teleporter_and_comes_back(play):
    game = play(
        entity(
            "func_door", box((100, -32, 0), (164, 32, 16)), angles=DOWN, speed=25, lip=4, wait=1
        ),
        entity("trigger_teleport", box((100, -32, 0), (164, 32, 12), "trigger"), target="back"),
        entity("info_target", origin=(-300, 0, 40), angles=(0, 90, 0), targetname="back"),
    )
    (block,) = game.all("func_door")
    game.command("setpos 132 0 41")
    assert 0.16 < game.advance_until(lambda: game.player.origin.x < 0) < 0.3
    assert game.player.origin == pytest.approx((-300, 0, 40 + 1 + 24))
    assert (game.player.velocity, game.player.view_angles.y) == ((0, 0, 0), 90)
    game.advance(0.5)
    assert block.origin.z == pytest.approx(-12)
    game.advance(1.5)
    assert block.origin.z == 0


def test_a_trigger_has_the_shape_of_its_brush(play):
    wedge = prism([(-100, 200), (200, -100), (200, 200)], 0, 64, "trigger")
    game = play(entity("trigger_multiple", wedge, target="gate", wait=9), GATE)
    assert is_there(game)
    game.command("setpos 100 100 25")
    game.advance(0.1)
    assert not is_there(game)


def test_a_use_only_toggle_door_waits_at_each_end(play):
    game = play(
        entity("func_door", AHEAD, angles=(0, 90, 0), spawnflags=256 + 32, wait=0.1, lip=24)
    )
    door = first(game, "func_door")
    game.hold("forward")
    game.advance(0.4)
    game.release("forward")
    assert door.origin.y == 0
    for y in (8, 0):
        use(game, 1)
        assert door.origin.y == y


@pytest.mark.parametrize(("x", "facing", "swing"), [(-40, 0, -90), (48, 180, 90)])
def test_a_rotating_door_swings_away_from_the_player(play, x, facing, swing):
    leaf = box((0, 300, 0), (8, 400, 100)) + box((-4, 292, 0), (12, 308, 16), "origin")
    game = play(entity("func_door_rotating", leaf, distance=90, speed=180, wait=-1))
    game.command(f"setpos {x} 370 25")
    game.look(0, facing)
    game.hold("forward")
    game.advance(1.2)
    assert first(game, "func_door_rotating").angles == (0, swing, 0)


@pytest.mark.parametrize("classname", ["func_water", "func_illusionary"])
def test_a_brush_with_a_skin_is_swum_in(play, classname):
    game = play(entity(classname, box((-64, -64, 0), (64, 64, 128)), skin=-3))
    assert (game.player.water_level, game.player.water_type) == (3, Contents.WATER)


def test_a_push_carries_the_player_who_leaves_it_with_its_speed(play):
    game = play(entity("trigger_push", AROUND, speed=600, angles=(0, 90, 0)))
    game.advance_until(lambda: game.player.origin.y > 95, within=0.3)
    assert 480 < game.player.velocity.y <= 600


def test_an_upward_push_is_an_acceleration(play):
    shaft = box((-64, -64, 0), (64, 64, 900), "trigger")
    game = play(entity("trigger_push", shaft, speed=1800, angles=(-90, 0, 0)))
    game.press("jump")
    before = game.player.velocity.z
    game.advance(0.2)
    assert game.player.velocity.z - before == pytest.approx((1800 - 800) * 0.2, abs=1)


def test_a_conveyor_carries_who_stands_on_it(play):
    game = play(entity("func_conveyor", box((100, -64, 0), (900, 64, 8)), speed=150))
    game.command("setpos 200 0 33")
    game.advance(0.2)
    before = game.player.origin.x
    game.advance(1)
    assert game.player.origin.x - before == pytest.approx(150, abs=1)


@pytest.mark.parametrize(("dmg", "health"), [(20, 20), (-20, 80)])
def test_hurt_deals_half_its_damage_twice_a_second_or_heals(play, dmg, health):
    game = play(entity("trigger_hurt", box((200, -64, 0), (400, 64, 64), "trigger"), dmg=dmg))
    game.player.health = 50
    game.command("setpos 300 0 25")
    game.advance(1.2)
    assert game.player.health == health


def test_gravity_lasts_until_the_run_starts_again_and_a_fall_does_no_harm(play):
    game = play(entity("trigger_gravity", AROUND, gravity=0.5))
    game.command("setpos 300 0 900")
    game.advance(1)
    assert game.player.velocity.z == pytest.approx(-400, abs=5)
    game.advance(2)
    assert game.player.health == 100
    game.player.restart_run()
    assert game.player.gravity == 1


def test_a_manager_fires_each_key_after_its_delay(play):
    game = play(AT_ONCE, entity("multi_manager", targetname="go", gate=0.5, **{"gate#1": 1}), GATE)
    assert game.advance_until(lambda: not is_there(game)) == pytest.approx(0.4, abs=0.03)
    assert game.advance_until(lambda: is_there(game)) == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize(("state", "there"), [(0, False), (1, True), (2, False)])
def test_a_relay_turns_its_targets_off_or_on_or_over(play, state, there):
    relay = entity("trigger_relay", targetname="go", target="gate", triggerstate=state)
    assert is_there(play(entity("trigger_auto", target="go"), relay, GATE)) == there


def test_a_master_opens_a_teleporter_only_while_its_button_is_in(play):
    game = play(
        entity("func_button", AHEAD, target="lock", wait=1, spawnflags=1),
        entity("multisource", targetname="lock"),
        entity("trigger_teleport", AROUND, target="out", master="lock"),
        entity("info_teleport_destination", origin=(-300, 0, 0), targetname="out"),
    )
    assert game.player.origin.x == 0
    use(game, 1.5)
    assert game.player.origin.x == -300
    game.command("setpos 0 0 25")
    game.advance(0.1)
    assert game.player.origin.x == 0


def test_a_global_state_is_a_master_and_a_counter_counts_to_its_limit(play):
    game = play(
        entity("func_button", AHEAD, target="go", wait=0.05, spawnflags=1),
        entity("game_counter", targetname="go", target="set", health=2),
        entity("env_global", targetname="set", globalstate="open", triggermode=1),
        entity("multisource", targetname="lock", globalstate="open"),
        entity("trigger_once", AROUND, target="text", master="lock"),
        entity("game_text", targetname="text", message="Well done"),
    )
    for shown in ([], ["Well done"]):
        use(game, 0.2)
        assert game.messages == shown


def test_a_train_takes_its_middle_to_each_corner_and_waits_to_be_used(play):
    game = play(
        entity("func_train", FAR_WALL, target="a", speed=400),
        entity("path_corner", origin=(300, 300, 100), targetname="a", target="b"),
        entity("path_corner", origin=(500, 300, 100), targetname="b", target="a", spawnflags=1),
    )
    train = first(game, "func_train")
    game.advance(1)
    assert train.centre == (500, 300, 100)
    train.use(game.player)
    game.advance(0.25)
    assert train.centre == pytest.approx((400, 300, 100))


def test_a_breakable_is_shot_away_and_fires_its_targets(play):
    game = play(entity("func_breakable", AHEAD, health=10, target="gate"), GATE)
    game.press("attack")
    assert not (game.all("func_breakable") or is_there(game))


def test_a_save_carries_on_with_a_swinging_door_and_a_pending_signal(play):
    leaf = box((0, 300, 0), (8, 400, 100)) + box((-4, 292, 0), (12, 308, 16), "origin")
    game = play(
        entity("func_door_rotating", leaf, distance=90, targetname="go"),
        entity("multi_manager", targetname="go", gate=0.5, lock=0.5),
        entity("multisource", targetname="lock"),
        AT_ONCE,
        GATE,
    )
    game.command("save swing; load swing")
    assert is_there(game)
    game.advance(1)
    assert first(game, "func_door_rotating").angles.y in (90, -90)
    assert first(game, "multisource").is_open and not is_there(game)
