"""The eight weapons, against Quake's damage, rates of fire and speeds."""

import pytest

from engine.api import MoveType, Playtest, Solid, Vec3, entity
from game import Ammo, Damageable, Power, radius_damage
from tests.stage import box, every, first, stage


@entity("dummy")
class Dummy(Damageable):
    solid, move_type = Solid.CREATURE, MoveType.NONE
    health, takes_damage, bursts_grenades = 10_000, True, True
    mins, maxs = Vec3(-32, -64, -24), Vec3(32, 64, 64)

    @property
    def lost(self):
        return 10_000 - self.health


def armed(impulse, game=None):
    game = game or Playtest(scripts=[Dummy])
    game.command(f"give all; impulse {impulse}")
    game.advance(0.1)
    return game


@pytest.mark.slow
@pytest.mark.parametrize(
    ("impulse", "distance", "least", "most"),
    [(1, 80, 20, 20), (1, 120, 0, 0), (2, 150, 24, 24), (3, 100, 56, 56), (4, 300, 9, 9),
     (5, 300, 18, 18), (7, 300, 100, 120), (8, 600, 30, 30), (8, 700, 0, 0)],
)  # fmt: skip
def test_one_shot_does_quakes_damage(impulse, distance, least, most):
    game = armed(impulse)
    dummy = game.spawn(Dummy, (distance, 0, 24))
    game.press("attack")
    game.advance(0.5)
    assert least <= dummy.lost <= most


@pytest.mark.slow
@pytest.mark.parametrize("physics", ["qw", "vq3"])
@pytest.mark.parametrize(
    ("impulse", "ammo", "used"),
    [(2, Ammo.SHELLS, 6), (3, Ammo.SHELLS, 10), (4, Ammo.NAILS, 30), (5, Ammo.NAILS, 60),
     (6, Ammo.ROCKETS, 5), (7, Ammo.ROCKETS, 4), (8, Ammo.CELLS, 30)],
)  # fmt: skip
def test_rate_of_fire_is_the_same_at_any_tick_rate(physics, impulse, ammo, used):
    game = armed(impulse, Playtest(physics=physics))
    had = game.player.ammo[ammo]
    game.hold("attack")
    game.advance(2.95)
    assert had - game.player.ammo[ammo] == used


def test_quad_multiplies_damage_by_four():
    game = armed(2)
    dummy = game.spawn(Dummy, (150, 0, 24))
    game.player.give_power(Power.QUAD)
    game.press("attack")
    assert dummy.lost == 96


def test_grenade_bounces_and_goes_off_after_its_fuse():
    game = armed(6)
    game.press("attack")
    grenade = first(game, "grenade")
    assert game.advance_until(lambda: grenade.removed) == pytest.approx(2.5, abs=0.02)
    assert game.sounds.count("weapons/bounce.wav") >= 2
    assert first(game, "explosion").model == "progs/s_explod.spr"
    game.advance(0.7)
    assert not every(game, "explosion")


def test_grenade_bursts_on_a_creature():
    game = armed(6)
    dummy = game.spawn(Dummy, (250, 0, 24))
    game.press("attack")
    game.advance(0.5)
    assert 95 < dummy.lost < 110


def test_blast_weakens_with_distance_and_stops_at_walls():
    game = stage(brushes=box((440, -200, 0), (448, 200, 200)), scripts=[Dummy])
    near, far, hidden = (game.spawn(Dummy, (x, 0, 24)) for x in (600, 700, 400))
    radius_damage(game.spawn("info_notnull", (500, 0, 44)), 120)
    assert (near.lost, far.lost, hidden.lost) == (70, 0, 0)


def test_rocket_jump_reaches_quakes_height():
    # The blast is about 27 units below the middle of the box: (120 - 27/2) / 2 = 53 damage, and
    # 8 u/s for each on top of the jump's 270 make some 690 u/s, which rises about 300 units.
    game = armed(7, Playtest(physics="nq"))
    game.look(90, 0)
    game.hold("jump", "attack")
    game.tick()
    game.release("attack")
    game.advance_until(lambda: game.player.velocity.z < 0)
    assert 250 < game.player.origin.z - 24 < 330
    assert 45 <= game.player.health <= 55


def test_rocket_vanishes_into_the_sky():
    game = armed(7, stage(brushes=box((-512, -512, 512), (512, 512, 1024), "sky1")))
    game.look(-89, 0)
    game.press("attack")
    game.advance_until(lambda: not every(game, "rocket"), within=1.2)
    assert not every(game, "explosion")


def test_lightning_discharges_every_cell_under_water():
    game = armed(8, stage(brushes=box((-512, -512, 0), (512, 512, 100), "*water"), scripts=[Dummy]))
    game.command("give cells 4")
    dummy = game.spawn(Dummy, (100, 0, 4))
    game.press("attack")
    assert game.player.ammo[Ammo.CELLS] == 0
    assert dummy.lost == pytest.approx(35 * 4 - 100 / 2, abs=1)
    assert game.player.health == 100 - (35 * 4 - 4 / 2) // 2


def test_empty_weapon_gives_way_to_the_best_that_is_safe():
    game = armed(8)
    game.command("give cells 1; give nails 1")
    game.hold("attack")
    game.advance(0.15)
    assert game.player.status().weapon_model == "progs/v_shot2.mdl"


def test_weapons_cycle_past_those_without_ammunition():
    game = armed(3)
    game.command("give nails 0")
    held = []
    for impulse in (10, 12, 4, 77):
        game.command(f"impulse {impulse}")
        game.tick()
        held.append(game.player.weapon.impulse)
    assert held == [6, 3, 3, 3]
    assert game.messages == ["No ammunition for the nailgun"]


def test_impulse_nine_gives_everything():
    game = Playtest()
    game.command("impulse 9")
    game.tick()
    assert (len(game.player.weapons), game.player.ammo[Ammo.NAILS]) == (8, 200)
    assert game.player.weapon.classname == "held_rocket_launcher"


@pytest.mark.parametrize(
    ("impulse", "ammo", "lost", "sound"),
    [(3, Ammo.SHELLS, 6 * 4, "weapons/guncock.wav"), (5, Ammo.NAILS, 9, "weapons/rocket1i.wav")],
)
def test_super_weapon_fires_its_last_round_as_the_plain_one(impulse, ammo, lost, sound):
    game = armed(impulse)
    dummy = game.spawn(Dummy, (150, 0, 24))
    game.player.ammo[ammo] = 1
    game.press("attack")
    game.advance(0.5)
    assert (dummy.lost, game.player.ammo[ammo], game.sounds) == (lost, 0, [sound])
