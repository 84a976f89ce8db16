"""Triggers, targets, lights and traps."""

import pytest

from engine.api import Entity, Playtest, Vec3
from engine.api import entity as declare
from game import damage
from tests.stage import box, build, entity, every, first, stage

HERE = box((-64, -64, 0), (64, 64, 128))
AHEAD = box((100, -64, 0), (200, 64, 128))


@declare("bell")
class Bell(Entity):
    rung = 0

    def use(self, activator):
        self.rung += 1


def with_bell(*entities, **options):
    game = stage(entity("bell", targetname="bell"), *entities, scripts=[Bell], **options)
    return game, first(game, "bell")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("classname", "keys", "rings"),
    [("trigger_once", {}, 1), ("trigger_multiple", {"wait": 1}, 3),
     ("trigger_multiple", {"wait": -1}, 1),
     ("trigger_multiple", {"spawnflags": 1}, 0), ("trigger_once", {"angle": 180}, 0),
     ("trigger_once", {"angle": 360}, 1), ("trigger_once", {"delay": 3}, 0),
     ("trigger_once", {"delay": 2}, 1),
     ("trigger_onlyregistered", {}, 1)],
)  # fmt: skip
def test_standing_in_a_trigger(classname, keys, rings):
    game, bell = with_bell(entity(classname, HERE, target="bell", **keys))
    game.advance(2.5)
    assert bell.rung == rings


def test_trigger_with_health_fires_when_shot():
    game, bell = with_bell(entity("trigger_multiple", AHEAD, target="bell", health=5))
    game.hold("attack")
    game.advance(0.9)
    assert bell.rung == 2


def test_relay_passes_on_with_message_and_killtarget():
    relay = entity(
        "trigger_relay", targetname="r", target="bell", killtarget="w", message="One\\nTwo"
    )
    game, bell = with_bell(
        entity("trigger_once", HERE, target="r"), relay, entity("func_wall", AHEAD, targetname="w")
    )
    assert (bell.rung, game.messages, every(game, "func_wall")) == (1, ["One\nTwo"], [])


def test_counter_fires_on_its_last_use():
    counter = entity("trigger_counter", targetname="c", target="bell", count=3)
    game, bell = with_bell(entity("trigger_multiple", HERE, target="c", wait=1), counter)
    game.advance(1.5)
    assert (bell.rung, game.messages) == (0, ["2 more to go", "1 more to go"])
    game.advance(3)
    assert bell.rung == 1


def test_secret_counts_once():
    game = stage(entity("trigger_secret", HERE), entity("trigger_secret", AHEAD))
    game.advance(1)
    assert (game.level.totals.found, game.level.totals.secrets) == (1, 2)


def teleporter(**keys):
    gate = entity("trigger_teleport", AHEAD, target="out", **keys)
    return gate, entity(
        "info_teleport_destination", targetname="out", origin=(-500, 300, 0), angle=90
    )


def test_teleporter_turns_and_launches_the_player_and_kills_what_is_there():
    game = stage(*teleporter(), entity("misc_explobox2", origin=(-516, 284, 0)))
    game.command("god")
    crate = first(game, "misc_explobox2")
    crate.blast = 0
    game.hold("forward")
    game.advance_until(lambda: game.player.origin.x < 0, within=1)
    assert game.player.origin == (-500, 300, 27)
    assert game.player.velocity == pytest.approx((0, 300, 0), abs=1e-9)
    assert game.command("viewpos").split()[-1] == "90"
    assert crate.removed


def test_named_teleporter_works_only_when_used():
    game = stage(*teleporter(targetname="gate"))
    game.player.origin = Vec3(150, 0, 24)
    game.advance(0.5)
    assert game.player.origin.x == 150
    first(game, "trigger_teleport").use(game.player)
    game.tick()
    assert game.player.origin.x == -500


def test_wind_gives_ten_times_its_speed():
    game = stage(entity("trigger_push", HERE, angle=-1, speed=50))
    assert game.player.velocity == (0, 0, 500)


def test_hurt_trigger_strikes_once_a_second():
    game = stage(entity("trigger_hurt", HERE, dmg=7))
    game.command("sv_gravity 0; sv_friction 50")
    game.advance(2.5)
    assert game.player.health == 100 - 3 * 7


def test_skill_is_chosen_for_the_next_level():
    choice = entity("trigger_setskill", HERE, message="2")
    game = stage(choice, entity("trigger_changelevel", AHEAD, map="fs_room", spawnflags=1))
    assert game.level.skill == 1
    game.hold("forward")
    game.advance_until(lambda: game.level.name == "fs_room", within=1)
    assert game.level.skill == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("skill", "left"), [(0, ["b", "c"]), (1, ["a", "c"]), (2, ["a", "b"]), (3, ["a", "b"])]
)
def test_spawnflags_keep_entities_out_of_a_skill(skill, left):
    flags = {"a": 256, "b": 512, "c": 1024 + 2048}
    game = stage(
        *(entity("info_notnull", targetname=n, spawnflags=f) for n, f in flags.items()), skill=skill
    )
    assert [each.targetname for each in every(game, "info_notnull")] == left


def test_named_light_switches_its_style():
    game = Playtest()
    styles = game._host.server.world.outbox.styles
    lamp = game.spawn("light", (0, 0, 64), targetname="lamp", style=32, spawnflags=1)
    assert styles[32] == "a"
    lamp.use(game.player)
    assert styles[32] == "m"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("classname", "pictures", "loops"),
    [("light", 0, 0), ("light_fluoro", 0, 1), ("light_fluorospark", 0, 1), ("light_globe", 1, 0),
     ("light_torch_small_walltorch", 1, 1), ("light_flame_large_yellow", 1, 1),
     ("light_flame_small_white", 1, 1), ("ambient_drip", 0, 1), ("info_null", 0, 0)],
)  # fmt: skip
def test_scenery_leaves_only_a_picture_and_a_sound(classname, pictures, loops):
    game = Playtest()
    assert game.spawn(classname, (0, 0, 64)).removed
    kinds = [type(each).__name__ for each in game._host.server.world.outbox.scenery]
    assert (kinds.count("StaticEntity"), kinds.count("AmbientSound")) == (pictures, loops)


@pytest.mark.parametrize(("flags", "loss"), [(0, 9), (1, 18), (2, 15)])
def test_shooter_fires_when_used(flags, loss):
    game = Playtest()
    game.spawn("trap_spikeshooter", (200, 0, 30), angle=180, spawnflags=flags).use(game.player)
    game.advance(0.5)
    assert 100 - game.player.health == loss


def test_repeating_shooter_keeps_its_own_time():
    game = Playtest()
    game.spawn("trap_shooter", (50, 0, 30), angle=180, wait=0.5, nextthink=1)
    game.advance(2.4)
    assert 100 - game.player.health == 2 * 9


def test_lava_ball_burns_the_player():
    game = Playtest()
    game.spawn("misc_fireball", (0, 0, 57))
    game.advance_until(lambda: game.player.health < 100, within=30)
    assert game.player.health == 80


def test_explosive_boxes_set_each_other_off():
    game = Playtest()
    one, other = (game.spawn("misc_explobox", (x, -16, 0)) for x in (100, 200))
    damage(one, 20, game.player)
    assert one.removed
    assert other.removed
    assert game.player.health < 20


def test_bubbles_rise_and_burst_at_the_surface():
    game = stage(
        entity("air_bubbles", origin=(300, 0, 8)),
        brushes=box((200, -200, 0), (400, 200, 40), "*water"),
    )
    game.advance_until(lambda: every(game, "bubble"), within=1.5)
    bubble = first(game, "bubble")
    game.advance_until(lambda: bubble.removed, within=3)
    assert bubble.origin.z > 40


def test_world_sets_its_own_gravity_for_that_level_only():
    game = stage(world={"gravity": 100})
    assert game.level.gravity == 100
    game.command("map fs_room")
    assert game.level.gravity == 800


@pytest.mark.slow
@pytest.mark.parametrize("saved", [False, True])
def test_marker_becomes_a_trigger_when_used(saved):
    game, _ = with_bell(entity("info_notnull", HERE, use="trigger_once", target="bell"))
    if saved:
        game.command("save waiting; load waiting")
    marker, bell = first(game, "info_notnull"), first(game, "bell")
    game.advance(0.2)
    assert (bell.rung, marker.model) == (0, "")
    marker.use(game.player)
    game.advance(0.2)
    assert bell.rung == 1


def test_marker_fires_its_target_at_a_set_time():
    game, bell = with_bell(
        entity("info_notnull", think="SUB_UseTargets", nextthink=3, target="bell")
    )
    game.advance_until(lambda: bell.rung)
    assert game.level.time == pytest.approx(3, abs=0.03)


def test_trigger_that_removes_itself_still_fires():
    trigger = entity("trigger_multiple", HERE, targetname="me", killtarget="me", target="bell")
    game, bell = with_bell(trigger)
    game.advance(1)
    assert (bell.rung, every(game, "trigger_multiple")) == (1, [])


def test_shooter_and_button_make_a_gate_that_a_wall_holds_shut():
    game, bell = with_bell(
        entity("trap_spikeshooter", origin=(300, 0, 32), angle=0),
        entity("func_wall", box((340, -32, 0), (356, 32, 64))),
        entity("func_button", box((400, -32, 0), (416, 32, 64)), health=1, target="bell"),
    )
    for rings in (0, 1):
        first(game, "trap_spikeshooter").use(game.player)
        game.advance(1)
        assert bell.rung == rings
        for wall in every(game, "func_wall"):
            wall.remove()


@pytest.mark.parametrize("physics", ["qw", "nq", "vq3"])
def test_thin_trigger_catches_a_player_at_full_wind_speed(physics):
    wind = entity("trigger_push", box((-64, -64, 0), (600, 64, 128)), angle=360)
    wire = entity("trigger_once", box((500, -64, 0), (501, 64, 128)), target="bell")
    game, bell = with_bell(wind, wire, physics=physics)
    game.advance_until(lambda: game.player.origin.x > 600, within=0.4)
    assert bell.rung == 1


@pytest.mark.slow
@pytest.mark.parametrize("physics", ["qw", "nq", "vq3"])
def test_player_who_arrives_a_little_inside_the_floor_can_walk(physics):
    game = stage(
        entity("trigger_teleport", AHEAD, target="low"),
        entity("info_teleport_destination", origin=(0, 500, -12), targetname="low"),
        start=(0, 0, 14),
        physics=physics,
    )
    game.hold("forward")
    game.advance(1.5)
    assert game.player.origin.y == pytest.approx(500, abs=1)
    assert game.player.origin.x > 200


def test_walled_up_monster_does_not_sink_out_of_its_teleporter():
    game = stage(
        entity("monster_knight", origin=(500, 0, 130)),
        entity("monster_knight", origin=(500, 0, 24)),
        entity(
            "trigger_teleport", box((470, -30, 140), (530, 30, 160)), target="a", targetname="b"
        ),
        entity("info_teleport_destination", origin=(-500, 0, 0), targetname="a"),
        brushes=box((400, -100, 100), (600, 100, 300)),
    )
    first(game, "trigger_teleport").use(game.player)
    game.advance(0.1)
    assert sorted(round(each.origin.x) for each in every(game, "monster_knight")) == [-500, 500]


def test_ent_file_beside_a_map_replaces_its_entities():
    path = build(entity("monster_dog", origin=(300, 0, 24)), name="overridden")
    path.with_suffix(".ent").write_text(
        entity("worldspawn")
        + entity("info_player_start", origin=(-200, 0, 24))
        + entity("item_shells", origin=(300, 0, 0))
        + entity("monster_dog", origin=(300, 200, 24), spawnflags=512)
    )
    game = Playtest(path, skill=1)
    assert (game.player.origin.x, game.level.totals.monsters) == (-200, 0)
    assert len(every(game, "item_shells")) == 1
    assert Playtest(path, skill=2).level.totals.monsters == 1


def test_tilted_destination_throws_the_player_upwards():
    game = stage(
        entity("trigger_teleport", AHEAD, target="out"),
        entity(
            "info_teleport_destination", targetname="out", origin=(-500, 0, 0), angles=(-30, 0, 0)
        ),
    )
    game.hold("forward")
    game.advance_until(lambda: game.player.origin.x < 0, within=1)
    assert game.player.velocity == pytest.approx((259.8, 0, 150), abs=0.1)


@pytest.mark.parametrize(("gap", "taken"), [(2, True), (3, False)])
def test_used_teleporter_takes_a_monster_from_two_units_away(gap, taken):
    wizard = entity("monster_wizard", origin=(200 + gap + 16, 0, 64))
    game = stage(*teleporter(targetname="gate"), wizard)
    first(game, "trigger_teleport").use(game.player)
    game.tick()
    assert (first(game, "monster_wizard").origin.x == -500) == taken


@pytest.mark.parametrize(
    ("classname", "speed"), [("trap_spikeshooter", 600), ("trap_shooter", 500)]
)
def test_repeating_shooters_lasers_are_slower(classname, speed):
    game = Playtest()
    game.spawn(classname, (0, 200, 30), spawnflags=2, wait=0.1).use(game.player)
    game.advance(0.15)
    assert every(game, "laser")[-1].velocity.length == pytest.approx(speed)


def test_repeating_shooter_that_waits_for_ever_fires_only_when_used():
    game = Playtest()
    shooter = game.spawn("trap_shooter", (50, 0, 30), angle=180, wait=-1)
    game.advance(0.3)
    shooter.use(game.player)
    game.advance(0.3)
    assert 100 - game.player.health == 9
