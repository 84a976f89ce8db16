"""The player: hazards, death, and going from level to level."""

import pytest

from engine.api import Item, Playtest, Vec3
from game import Ammo, Power, damage
from tests.stage import box, build, entity, every, stage


def pool(liquid, depth):
    return stage(brushes=box((-512, -512, 0), (512, 512, depth), liquid))


def test_drowning_starts_after_twelve_seconds_and_grows():
    game = pool("*water", 200)
    assert game.advance_until(lambda: game.player.health < 100, 13) == pytest.approx(11.9, abs=0.1)
    game.advance(2.5)
    assert game.player.health == 100 - 4 - 6 - 8
    game.hold("jump")
    game.advance_until(lambda: "player/gasp2.wav" in game.sounds, within=4)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("liquid", "suit", "loss"),
    [
        ("*slime", False, 4 + 4),
        ("*slime", True, 0),
        ("*lava", False, 10 + 50),
        ("*lava", True, 10 + 10),
        ("*water", False, 0),
    ],
)
def test_one_second_ankle_deep_burns_once_more_for_stepping_in(liquid, suit, loss):
    game = stage(brushes=box((200, -512, 0), (512, 512, 8), liquid))
    if suit:
        game.player.give_power(Power.SUIT)
    game.player.origin = Vec3(300, 0, 24.1)
    game.advance(0.98)
    assert 100 - game.player.health == loss


@pytest.mark.slow
@pytest.mark.parametrize("physics", ["qw", "nq"])
@pytest.mark.parametrize(
    ("height", "loss", "sounds"),
    [(40, 0, []), (200, 0, ["player/land.wav"]), (300, 5, ["player/land2.wav"])],
)
def test_landing_above_650_hurts(physics, height, loss, sounds):
    game = Playtest(physics=physics)
    game.player.origin = Vec3(0, 0, 24 + height)
    game.advance(1.2)
    assert 100 - game.player.health == loss
    assert [name for name in game.sounds if "land" in name] == sounds


def test_knockback_is_eight_for_each_point_away_from_the_source():
    game = Playtest()
    damage(game.player, 20, game.spawn("info_notnull", game.player.origin - (50, 0, 0)))
    assert game.player.velocity == pytest.approx((160, 0, 0))


def test_dead_player_does_not_steer_and_restarts_on_a_fresh_press():
    game = Playtest()
    level = game.level
    game.hold("attack", "forward")
    damage(game.player, 110, level.world)
    game.advance(2)
    assert game.level is level
    assert (game.player.origin.x, game.player.status().weapon_model) == (0, "")
    game.release("attack")
    game.tick()
    game.press("attack")
    assert game.level is not level
    assert game.player.health == 100


@pytest.mark.parametrize(("amount", "gibs"), [(140, 0), (141, 3)])
def test_death_below_minus_forty_gibs(amount, gibs):
    game = Playtest()
    damage(game.player, amount, game.level.world)
    assert len(every(game, "gib")) == gibs


def test_god_takes_no_damage():
    game = Playtest()
    assert game.command("god") == "god on"
    damage(game.player, 500, game.level.world)
    assert game.player.health == 100


@pytest.mark.slow
@pytest.mark.parametrize(("health", "arrives_with"), [(10, 50), (70, 70), (180, 100)])
def test_what_carries_over(health, arrives_with):
    game = Playtest()
    game.command(
        f"give all; give shells 3; give armour 120; give health {health}; give quad; impulse 7"
    )
    game.tick()
    game.command("changelevel fs_room")
    status = game.player.status()
    assert (status.health, status.armour, status.shells, status.nails) == (
        arrives_with,
        120,
        25,
        200,
    )
    assert status.weapon == Item.ROCKET_LAUNCHER
    assert status.items & Item.LIGHTNING
    assert not status.items & (Item.KEY1 | Item.KEY2 | Item.QUAD)
    game.player.ammo[Ammo.NAILS] = 0
    game.command("restart")
    assert game.player.ammo[Ammo.NAILS] == 200


def test_map_starts_a_new_game():
    game = Playtest()
    game.command("give all; map fs_room")
    assert [weapon.impulse for weapon in game.player.weapons] == [1, 2]


@pytest.mark.parametrize("classname", ["info_player_deathmatch", "info_player_coop"])
def test_other_starts_stand_in_for_a_missing_one(classname):
    game = stage(entity(classname, origin=(300, 200, 24), angle=90), start=None)
    assert game.command("viewpos").split()[1:] == ["300", "200", "24.031", "0", "90"]


def test_exit_shows_the_totals_then_its_story_then_the_next_map():
    exit_ = entity(
        "trigger_changelevel", box((64, -64, 0), (128, 64, 128)), map="fs_room", _story="The\\nend"
    )
    game = stage(exit_, entity("info_intermission", origin=(500, 500, 500), mangle=(20, 225, 0)))
    game.hold("forward", "attack")
    game.advance_until(lambda: game.player.origin == (500, 500, 500), within=1)
    assert game.advance_until(lambda: game.messages == ["The\nend"]) == pytest.approx(2, abs=0.05)
    assert game.player.origin == (500, 500, 500)
    game.advance_until(lambda: game.level.name == "fs_room", within=2.1)


def test_exit_to_a_missing_map_says_so_and_leads_home(caplog):
    game = stage(entity("trigger_changelevel", box((-64, -64, 0), (64, 64, 128)), map="e9m9"))
    game.hold("attack")
    game.advance_until(lambda: game.level.name == "fs_hub", within=3)
    assert "e9m9: no such map" in caplog.text


@pytest.mark.parametrize("what", ["everything", "nosuch", "shovel", "adze"])
def test_give_explains_itself(what):
    assert "usage: give" in Playtest().command(f"give {what}")


def test_monster_in_the_players_place_dies_as_they_enter():
    game = stage(entity("monster_ogre", origin=(10, 0, 25)))
    assert (game.level.totals.killed, game.player.health) == (1, 100)


@pytest.mark.parametrize(("runes", "nails"), [(0, 50), (1, 0)])
def test_quakes_start_map_disarms_only_a_player_with_a_rune(runes, nails):
    game = Playtest(build(name="start"))
    game.command("give nails 50")
    game.player.runes = runes
    game.level.change_level("start")
    game.advance(0.1)
    assert game.player.status().nails == nails


def test_exit_that_names_no_map_leads_home():
    game = stage(entity("trigger_changelevel", box((-50, -50, 0), (50, 50, 50)), spawnflags=1))
    game.advance_until(lambda: game.level.name == "fs_hub", within=1)


@pytest.mark.slow
@pytest.mark.parametrize("physics", ["qw", "nq", "vq3", "cpm", "q4"])
def test_player_starts_at_rest_on_the_floor(physics):
    game = Playtest(physics=physics)
    game.advance(0.2)
    for _ in range(50):
        game.tick()
        assert game.player.on_ground


def test_totals_are_seen_from_the_start_of_a_map_with_no_camera():
    game = stage(
        entity("trigger_changelevel", box((100, -64, 0), (200, 64, 128))), start=(8, 0, 30)
    )
    game.hold("forward")
    game.advance_until(lambda: game.player.resting, within=1)
    assert game.player.origin == (8, 0, 30)


def test_impulse_eleven_gives_the_next_rune_and_255_quad_damage():
    game = Playtest()
    for impulse in (11, 11, 255):
        game.command(f"impulse {impulse}")
        game.tick()
    assert (game.player.runes, list(game.player.powers)) == (0b11, [Power.QUAD])
