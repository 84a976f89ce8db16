"""Each monster's own ways, against Quake's numbers."""

import pytest

from engine.api import Contents, Playtest, Solid, Vec3
from tests.game.monsters.arena import blows_taken, hurt, woken
from tests.stage import box, every, first, stage


def rooted(monster):
    """Stop it walking, so that it attacks from where it is."""
    monster.chase = lambda *_: None
    return monster


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "distance", "least", "most"),
    [("army", 150, 4, 16), ("enforcer", 300, 15, 15), ("wizard", 300, 9, 9),
     ("zombie", 250, 10, 10), ("shambler", 550, 10, 10),
     ("shalrath", 400, 20, 40), ("ogre", 280, 20, 40), ("knight", 50, 1, 9), ("dog", 70, 1, 24),
     ("demon1", 70, 10, 15), ("ogre", 70, 1, 12), ("hell_knight", 50, 1, 9),
     ("shambler", 70, 10, 120)],
)  # fmt: skip
def test_each_hit_does_quakes_damage(kind, distance, least, most):
    game = Playtest()
    rooted(woken(game, kind, (distance, 0, 25)))
    blows = blows_taken(game, 8)
    assert blows
    assert least <= min(blows) <= max(blows) <= most


@pytest.mark.parametrize(("skill", "shots"), [(2, 1), (3, 2)])
def test_soldier_fires_twice_on_nightmare(skill, shots):
    game = Playtest(skill=skill)
    soldier = woken(game, "army", (400, 0, 25))
    game.advance_until(lambda: soldier.animation == "missile")
    game.advance(1.3)
    assert game.sounds.count("soldier/sattck1.wav") == shots


def test_soldier_holds_fire_behind_another():
    game = Playtest()
    rooted(woken(game, "knight", (200, 0, 25)))
    rooted(woken(game, "army", (300, 0, 25)))
    assert blows_taken(game, 4) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "projectile", "count", "speed"),
    [
        ("enforcer", "laser", 2, 600),
        ("wizard", "spittle", 2, 600),
        ("hell_knight", "ember", 6, 300),
    ],
)
def test_volley(kind, projectile, count, speed):
    game = Playtest()
    monster = rooted(woken(game, kind, (900, 0, 25)))
    game.advance_until(lambda: monster.animation == "missile", within=40)
    game.advance(1.05)
    speeds = [shot.velocity.length for shot in every(game, projectile)]
    assert speeds == pytest.approx([speed] * count)


def test_hell_knight_throws_flames_at_what_it_cannot_charge():
    game = Playtest()
    game.player.origin = Vec3(0, 0, 100)
    rooted(woken(game, "hell_knight", (300, 0, 25)))
    assert set(blows_taken(game, 5)) == {9}


def test_hell_knight_charges():
    game = Playtest()
    knight = woken(game, "hell_knight", (1000, 0, 25))
    game.advance_until(lambda: knight.animation == "charge")
    start = knight.origin.x
    game.advance(1.55)
    assert start - knight.origin.x == pytest.approx(299 - 20, abs=25)


def test_knight_swings_at_a_run_from_beyond_80_units():
    game = Playtest()
    knight = woken(game, "knight", (300, 0, 25))
    game.advance_until(lambda: game.player.health < 100)
    assert knight.frame in range(21, 26)


@pytest.mark.parametrize(("kind", "speed", "least"), [("dog", 300, 10), ("demon1", 600, 40)])
def test_leap_hurts_once_and_ends_in_a_run(kind, speed, least):
    game = Playtest()
    leaper = rooted(woken(game, kind, (145, 0, 25)))
    game.advance_until(lambda: leaper.leaping)
    assert leaper.velocity.x == pytest.approx(-speed, rel=0.01)
    (blow,) = blows_taken(game, 0.4)
    assert least <= blow <= least + 10
    game.advance_until(lambda: leaper.on_ground and leaper.animation in ("run", "melee"), within=2)


def test_demon_does_not_flinch_in_the_air():
    game = Playtest()
    demon = woken(game, "demon1", (190, 0, 25))
    game.advance_until(lambda: demon.leaping)
    hurt(game, demon, 200)
    game.tick()
    assert (demon.leaping, "demon/dpain1.wav" in game.sounds) == (True, False)


def test_ogres_grenade_starts_a_fight():
    game = Playtest()
    game.command("god")
    knight = rooted(woken(game, "knight", (0, 40, 25)))
    ogre = rooted(woken(game, "ogre", (280, 0, 25)))
    game.advance_until(lambda: knight.enemy is ogre)
    del knight.chase
    game.advance_until(lambda: ogre.enemy is knight)
    game.advance_until(lambda: game.level.totals.killed == 1, within=20)


def test_wizard_rises_over_its_enemy_and_circles():
    game = Playtest()
    game.command("god")
    wizard = woken(game, "wizard", (800, 0, 25))
    game.advance(7)
    way = wizard.origin - game.player.origin
    assert 30 <= way.z <= 48
    assert 300 < way.length < 550
    assert abs(way.y) > 50


@pytest.mark.parametrize(("skill", "bolts"), [(2, 3), (3, 4)])
def test_shambler_warns_and_then_casts(skill, bolts):
    game = Playtest(skill=skill)
    woken(game, "shambler", (550, 0, 25))
    game.advance_until(lambda: every(game, "shambler_arc"))
    assert blows_taken(game, 0.45) == []
    assert blows_taken(game, 0.5) == [10] * bolts
    assert every(game, "shambler_arc") == []


def test_shambler_casts_no_further_than_600_units():
    game = Playtest()
    rooted(woken(game, "shambler", (620, 0, 25)))
    game.advance(4)
    assert "shambler/sattck1.wav" not in game.sounds


def test_shambler_takes_half_of_a_rocket():
    game = Playtest()
    shambler = game.spawn("monster_shambler", (400, 0, 25))
    game.command("give all; impulse 7")
    game.advance(0.1)
    game.press("attack")
    game.advance(0.5)
    assert 50 <= 600 - shambler.health <= 60


def test_shalraths_bomb_follows_the_player():
    game = Playtest()
    shalrath = woken(game, "shalrath", (700, 0, 25))
    game.advance_until(lambda: every(game, "seeker"))
    shalrath.remove()
    game.player.origin = Vec3(0, 600, 24.1)
    game.advance(2)
    assert first(game, "seeker").velocity.length == pytest.approx(250)
    game.advance_until(lambda: game.player.health < 100, within=3)


def test_only_gibbing_kills_a_zombie():
    game = Playtest()
    zombie = game.spawn("monster_zombie", (900, 0, 25))
    for _ in range(5):
        hurt(game, zombie, 59)
    game.advance(1)
    assert (zombie.health, zombie.solid, game.level.totals.killed) == (60, Solid.NOT, 0)
    seconds = game.advance_until(lambda: zombie.solid == Solid.CREATURE)
    assert seconds == pytest.approx(5.1, abs=0.05)
    hurt(game, zombie, 60)
    assert (zombie.removed, game.level.totals.killed, len(every(game, "gib"))) == (True, 1, 4)


@pytest.mark.parametrize(("amount", "reaction"), [(8, "run"), (9, "flinch"), (25, "fall")])
def test_zombie_reacts_by_the_size_of_the_blow(amount, reaction):
    game = Playtest()
    zombie = game.spawn("monster_zombie", (900, 0, 25))
    hurt(game, zombie, amount)
    assert zombie.animation == reaction


def test_zombie_is_felled_by_a_stream_of_nails():
    game = Playtest()
    zombie = game.spawn("monster_zombie", (900, 0, 25))
    for _ in range(45):
        hurt(game, zombie, 9)
        game.advance(0.1)
    assert zombie.solid == Solid.NOT


def test_zombie_stays_down_while_it_is_stood_on():
    game = Playtest()
    zombie = game.spawn("monster_zombie", (900, 0, 25))
    hurt(game, zombie, 30)
    game.advance(1)
    game.player.origin = zombie.origin
    game.advance(6)
    assert zombie.solid == Solid.NOT
    game.player.origin = Vec3(0, 0, 24.1)
    game.advance_until(lambda: zombie.solid == Solid.CREATURE, within=5)


def test_crucified_zombie_is_scenery():
    game = Playtest()
    zombie = game.spawn("monster_zombie", (60, 0, 100), spawnflags=1)
    zombie.use(game.player)
    hurt(game, zombie, 100)
    assert blows_taken(game, 2) == []
    assert (zombie.origin.z, game.level.totals.monsters) == (100, 0)
    assert zombie.frame in range(192, 198)


def test_tarbaby_keeps_bouncing_and_explodes():
    pen = [box((x, -116, 0), (x + 16, 116, 400)) for x in (-116, 400)]
    pen += [box((-116, y, 0), (416, y + 16, 400)) for y in (-116, 100)]
    game = stage(brushes="".join(pen))
    blob = woken(game, "tarbaby", (300, 0, 25))
    blows = blows_taken(game, 15)
    assert len(blows) > 2
    assert 10 <= min(blows) <= max(blows) <= 20
    blob.origin, blob.velocity = Vec3(100, 0, 28), Vec3()
    hurt(game, blob, 80)
    assert blows_taken(game, 0.2) == [pytest.approx(120 - 100 / 2, abs=1)]
    assert (blob.removed, game.level.totals.killed) == (True, 1)


def test_fish_bites_a_swimmer_and_stays_in_the_water():
    game = stage(brushes=box((-200, -200, 0), (400, 200, 200), "*water"))
    fish = game.spawn("monster_fish", (300, 0, 100), angle=180)
    blows = blows_taken(game, 6)
    assert 1 <= min(blows) <= max(blows) <= 6
    game.player.origin = Vec3(-500, 0, 24.1)
    game.advance(5)
    assert game.level.contents_at(fish.origin) == Contents.WATER
    hurt(game, fish, 500)
    game.advance(2.2)
    assert (fish.frame, fish.solid) == (38, Solid.NOT)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "distance", "attack"),
    [("dog", 145, "missile"), ("demon1", 190, "missile"), ("dog", 95, "melee"),
     ("ogre", 95, "melee"), ("shambler", 95, "melee"), ("knight", 75, "run")],
)  # fmt: skip
def test_beasts_attack_past_a_creature_in_the_way(kind, distance, attack):
    game = Playtest()
    game.spawn("monster_zombie", (36, 0, 25), spawnflags=1)
    monster = rooted(woken(game, kind, (distance, 0, 25)))
    game.advance_until(lambda: monster.animation == "run")
    game.advance(0.25)
    assert monster.animation == attack


@pytest.mark.parametrize(
    ("kind", "projectile", "height"), [("enforcer", "laser", 16), ("hell_knight", "ember", 8)]
)
def test_shot_keeps_the_height_of_its_muzzle_on_level_ground(kind, projectile, height):
    game = Playtest()
    monster = woken(game, kind, (400, 0, 25))
    game.advance_until(lambda: monster.animation == "run")
    monster.play("missile")
    game.advance(0.95)
    assert every(game, projectile)[0].origin.z == pytest.approx(24 + height, abs=0.2)


@pytest.mark.parametrize(("amount", "spits"), [(70, 2), (80, 0)])
def test_only_death_stops_a_wizard_that_has_begun_to_spit(amount, spits):
    game = Playtest()
    wizard = rooted(woken(game, "wizard", (900, 0, 25)))
    game.advance_until(lambda: wizard.animation == "missile")
    hurt(game, wizard, amount)
    wizard.hold_fire(5)
    game.advance(0.9)
    assert len(every(game, "spittle")) == spits


@pytest.mark.parametrize(("amount", "pause"), [(0, 2), (70, 0.4)])
def test_wizard_rests_only_after_an_attack_that_it_finishes(amount, pause):
    game = Playtest()
    wizard = woken(game, "wizard", (100, 0, 25))
    game.advance_until(lambda: wizard.animation == "missile")
    hurt(game, wizard, amount)
    game.advance_until(lambda: wizard.animation != "missile")
    assert pause - 0.1 <= game.advance_until(lambda: wizard.animation == "missile") < pause + 0.4


def test_shambler_cries_at_every_hit_even_on_nightmare():
    game = Playtest(skill=3)
    shambler = game.spawn("monster_shambler", (900, 0, 25))
    for _ in range(3):
        hurt(game, shambler, 1)
        game.advance(0.1)
    assert game.sounds.count("shambler/shurt2.wav") == 3


@pytest.mark.parametrize(("skill", "reaction"), [(2, "flinch"), (3, "fall")])
def test_on_nightmare_a_second_nail_within_five_seconds_fells_a_zombie(skill, reaction):
    game = Playtest(skill=skill)
    zombie = game.spawn("monster_zombie", (900, 0, 25))
    hurt(game, zombie, 9)
    game.advance(3)
    hurt(game, zombie, 9)
    assert zombie.animation == reaction


def test_tarbaby_stirs_for_a_second_before_its_first_leap():
    game = Playtest()
    blob = woken(game, "tarbaby", (100, 0, 25))
    game.advance_until(lambda: blob.animation == "run")
    assert game.advance_until(lambda: blob.leaping) == pytest.approx(0.1 + 1 + 0.4, abs=0.03)
