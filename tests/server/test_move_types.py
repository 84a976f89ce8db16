"""Each move type against the equations of its motion."""

import math

import pytest

from engine.api import Entity, MoveType, Playtest, Solid, Vec3, entity
from tests.stage import box, stage

TICK = 0.013


@entity("ball")
class Ball(Entity):
    solid = Solid.BOX

    def spawn(self):
        self.hits = []

    def touch(self, other):
        self.hits.append((other.classname, self.velocity))


@entity("walker")
class Walker(Ball):
    move_type, solid, yaw_speed, is_monster = MoveType.STEP, Solid.CREATURE, 360, True
    mins, maxs = Vec3(-16, -16, -24), Vec3(16, 16, 32)


def throw(game, kind, velocity, origin=(0, 500, 200), **fields):
    return game.spawn(Ball, origin, move_type=kind, velocity=Vec3(*velocity), **fields)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [MoveType.FLY, MoveType.MISSILE, MoveType.NOCLIP])
def test_flying_keeps_velocity_and_spins(kind):
    game = Playtest()
    ball = throw(game, kind, (100, 0, 50), angular_velocity=Vec3(0, 90, 0))
    game.advance(100 * TICK)
    assert ball.origin == pytest.approx((130, 500, 265))
    assert ball.angles.y == pytest.approx(117)


def test_none_ignores_velocity():
    game = Playtest()
    ball = throw(game, MoveType.NONE, (100, 0, 0))
    game.advance(0.5)
    assert ball.origin == (0, 500, 200)


def test_noclip_passes_through_walls():
    game = Playtest()
    ball = throw(game, MoveType.NOCLIP, (0, 1000, 0))
    game.advance(1)
    assert (ball.origin.y > 1400, ball.hits) == (True, [])


@pytest.mark.slow
@pytest.mark.parametrize("gravity", [1.0, 0.25])
def test_toss_falls_and_stops_dead(gravity):
    game = Playtest()
    ball = throw(game, MoveType.TOSS, (100, 0, 0), gravity=gravity)
    took = game.advance_until(lambda: ball.on_ground)
    assert took == pytest.approx(math.sqrt(2 * 200 / (800 * gravity)), abs=TICK)
    assert (ball.velocity, ball.ground) == ((0, 0, 0), game.level.world)
    ((name, velocity),) = ball.hits
    assert name == "worldspawn"
    assert velocity.z == pytest.approx(-800 * gravity * took)


@pytest.mark.slow
def test_bounce_rises_with_half_the_speed_and_settles():
    game = Playtest()
    ball = throw(game, MoveType.BOUNCE, (0, 0, 0))
    game.advance_until(lambda: ball.hits)
    assert ball.velocity.z == pytest.approx(-ball.hits[0][1].z / 2)
    game.advance_until(lambda: ball.on_ground, within=3)
    assert len(ball.hits) == 4  # at about 566, 283, 141 and 71 u/s; the last rebound is under 60


def test_speed_is_limited_along_each_axis():
    game = Playtest()
    ball = throw(game, MoveType.FLY, (9000, -9000, 0))
    game.tick()
    assert ball.velocity == (2000, -2000, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "hit"), [(MoveType.MISSILE, "walker"), (MoveType.FLY, "worldspawn")]
)
def test_missile_hits_a_monster_that_it_passes_within_fifteen_units(kind, hit):
    game = Playtest()
    game.spawn(Walker, (300, 500 + 16 + 14, 24.1))
    ball = throw(game, kind, (1000, 0, 0), origin=(0, 500, 24))
    game.advance_until(lambda: ball.hits)
    assert ball.hits[0][0] == hit


@pytest.mark.slow
def test_entity_passes_through_its_owner():
    game = Playtest()
    balls = [throw(game, MoveType.FLY, (500, 0, 0), (-100, y, 24)) for y in (-5, 5)]
    balls[0].owner = game.player
    game.advance(0.5)
    assert [[name for name, _ in ball.hits[:1]] for ball in balls] == [[], ["player"]]


@pytest.mark.slow
def test_entering_water_splashes_once():
    game = stage(brushes=box((-200, 300, 0), (200, 700, 100), "*water"))
    ball = throw(game, MoveType.TOSS, (0, 0, 0))
    game.advance(1)
    assert (game.sounds.count("misc/h2ohit1.wav"), ball.water_level) == (1, 1)


def test_monster_falls_slides_down_a_wall_and_lands_audibly():
    game = Playtest()
    walker = game.spawn(Walker, (1000, 0, 300), velocity=Vec3(300, 0, 0))
    game.advance_until(lambda: walker.on_ground, within=1)
    assert walker.origin == pytest.approx((1008, 0, 24), abs=0.1)
    assert "demon/dland2.wav" in game.sounds


@pytest.mark.slow
@pytest.mark.parametrize(("height", "climbs"), [(16, True), (17.9, True), (20, False)])
def test_monster_climbs_a_step_of_up_to_eighteen(height, climbs):
    game = stage(brushes=box((100, 200, 0), (400, 400, height)))
    walker = game.spawn(Walker, (50, 300, 25))
    walker.drop_to_floor()
    for _ in range(20):
        walker.step(0, 10)
    assert walker.origin.z == pytest.approx(24 + height * climbs, abs=0.1)


@pytest.mark.slow
def test_monster_keeps_off_a_ledge():
    game = stage(brushes=box((100, 200, 0), (400, 400, 64)))
    walker = game.spawn(Walker, (300, 300, 89))
    walker.drop_to_floor()
    assert sum(walker.step(0, 10) for _ in range(20)) == 8
    assert walker.has_footing()


def test_monster_finds_its_way_round_a_wall():
    game = stage(brushes=box((200, -100, 0), (216, 100, 200)))
    walker = game.spawn(Walker, (400, 0, 25))
    walker.drop_to_floor()
    for _ in range(400):
        walker.chase(game.player, 12, game.player)
    assert (walker.origin - game.player.origin).length < 70


@pytest.mark.slow
def test_flyer_hovers_above_its_enemy_and_swimmer_stays_wet():
    game = stage(brushes=box((-200, 300, 0), (200, 700, 100), "*water"))
    flyer = game.spawn(Walker, (-500, -500, 300), flies=True)
    swimmer = game.spawn(Walker, (0, 500, 50), swims=True)
    for _ in range(50):
        flyer.step(0, 10, game.player)
        swimmer.step(0, 10)
    assert 30 <= flyer.origin.z - game.player.origin.z <= 40
    assert 180 < swimmer.origin.x <= 200
