"""The coach's figures, against what the physics says they must be."""

import math

import numpy as np
import pytest

from engine.movement.profile import load_profile
from engine.practice.coach import Coach
from tests.practice.track import Game
from tests.stage import box, build

TICK = 0.013
# QWiki's "reasonable" speeds at 72 and 77 Hz.
REASONABLE = {
    None: (486.5, 486.7),
    "scout": (567.5, 567.8),
    "medic": (400.1, 400.1),
    "sniper": (374.2, 374.1),
    "demoman": (348.2, 348.0),
    "soldier": (296.0, 295.6),
    "heavy": (282.8, 282.4),
}


def runner(physics="qw", brushes=""):
    """A player who is running east at full speed, with the coach on."""
    game = Game(build(start=(-950, 0, 24), brushes=brushes), physics=physics)
    game.command("coach 1")
    game.tick(round(0.6 / game.profile.tick), forward=1)
    return game


def coach_of(game):
    return game.host.trainer.coach


def fly(game, step):
    """Step until the coach has judged another jump."""
    earlier = coach_of(game).jump
    for _ in range(200):
        step()
        if coach_of(game).jump is not earlier:
            return coach_of(game).jump
    raise AssertionError("no jump was judged")


def strafed(speed, jump):
    """What perfect strafes make of a speed in that jump's time, in `qw`."""
    return math.sqrt(speed**2 + 900 * jump.seconds / TICK)


def side_strafe(game, way, angle, **buttons):
    """Wish at this angle from the velocity with a side key alone; `way` 1 is left."""
    x, y, _ = game.state["velocity"]
    game.tick(yaw=math.degrees(math.atan2(y, x)) + way * (angle - 90), side=-way, **buttons)


@pytest.mark.parametrize("tf_class", REASONABLE)
def test_the_jump_cue_is_the_reasonable_speed(tf_class):
    base = load_profile("tf").with_overrides({"tf_class": tf_class}) if tf_class else None
    for rate, published in zip((72, 77), REASONABLE[tf_class], strict=True):
        profile = (base or load_profile("qw")).with_overrides({"sv_tickrate": rate})
        assert Coach(profile).jump_cue == pytest.approx(published, abs=0.1)


def test_the_cue_comes_when_a_circling_player_passes_it_and_follows_the_physics():
    game = runner()
    said = {}
    for _ in range(80):
        x, y, _ = game.state["velocity"]
        best = math.acos(min((320 - 41.6) / (math.hypot(x, y) * (1 - 4 * TICK)), 1))
        game.tick(yaw=math.degrees(math.atan2(y, x) + best), forward=1)
        said[math.hypot(*game.state["velocity"][:2])] = coach_of(game).says_jump
    assert max(speed for speed in said if not said[speed]) < 486.8
    assert 486.6 < min(speed for speed in said if said[speed]) < 488
    game.command("physics tf; tf_class heavy")
    game.tick(2)
    assert coach_of(game).jump_cue == pytest.approx(282.4, abs=0.1)


def test_a_plain_jump_is_measured():
    game = runner()
    take_off = game.state["origin"].copy()
    jump = fly(game, lambda: game.tick(forward=1, jump=True))
    assert jump.prespeed == pytest.approx(320)
    assert jump.distance == pytest.approx(game.state["origin"][0] - take_off[0] + 32)
    assert jump.distance == pytest.approx(320 * 2 * 270 / 800 + 32, abs=2 * 320 * TICK)
    assert jump.height == pytest.approx(270**2 / 1600 - 270 * TICK / 2, abs=0.1)
    assert (jump.strafes, jump.sync, jump.gain, jump.hop) == (0, 0, 0, "from a run")
    missed = strafed(320, jump) - 320
    assert jump.advice == f"holding forward in the air: {missed:.0f} u/s"


def test_perfect_strafes_read_full_marks():
    game, ways = runner(), iter([1] * 10 + [-1] * 20 + [1] * 100)
    jump = fly(game, lambda: side_strafe(game, next(ways), 90, jump=True))
    assert (jump.strafes, jump.sync, jump.gain) == (3, 1, pytest.approx(1))
    assert jump.landing_speed == pytest.approx(strafed(320, jump))
    assert jump.advice == "nothing was lost"


@pytest.mark.parametrize(
    ("left", "right", "cause"),
    [
        (80, 90, "turning too slowly on left strafes"),
        (90, 94, "turning too fast on right strafes"),
    ],
)
def test_the_advice_names_the_fault_its_side_and_its_cost(left, right, cause):
    game, ways = runner(), iter([1] * 25 + [-1] * 100)

    def step():
        way = next(ways)
        side_strafe(game, way, left if way > 0 else right, jump=True)

    jump = fly(game, step)
    assert jump.cause == cause
    missed = strafed(320, jump) - jump.landing_speed
    assert jump.loss == pytest.approx(missed, abs=1.5)  # a tick may have another cause
    assert jump.sync == pytest.approx(0.5, abs=0.02)


@pytest.mark.slow
@pytest.mark.parametrize("physics", ["qw", "nq", "vq3"])
def test_a_hop_is_perfect_only_on_the_first_tick(physics):
    game, verdicts = runner(physics), []
    for wait in (0, 0, 2):
        game.tick(wait)
        game.tick(jump=True)
        verdicts.append(fly(game, game.tick).hop)
    assert verdicts == ["from a run", "perfect", "2 ticks late"]


def test_a_late_hop_is_charged_with_its_friction():
    game = runner()
    landed = fly(game, game.strafe).landing_speed
    game.tick(3)
    jump = fly(game, lambda: side_strafe(game, 1, 90, jump=True))
    assert jump.cause == "jumping 3 ticks late"
    assert jump.loss == pytest.approx(strafed(landed, jump) - jump.landing_speed)


def test_holding_jump_is_blamed_where_it_weakens_the_air_move():
    game = runner("vq3")

    def step():
        speed = math.hypot(*game.state["velocity"][:2])
        side_strafe(game, 1, math.degrees(math.acos(226.3 * 0.992 / speed)), jump=True)

    assert fly(game, step).cause == "holding jump in the air"


def test_half_lifes_cut_is_blamed():
    game = runner("hl")
    game.host.server.world.player.row.velocity[0] = 700
    game.tick(forward=1)
    game.tick(forward=1)
    jump = fly(game, lambda: side_strafe(game, 1, 90, jump=True))
    assert jump.cause == "jumping above the hop limit"
    at_the_limit = math.sqrt((320 * 1.7) ** 2 + 900 * jump.seconds / 0.01)
    assert jump.loss == pytest.approx(at_the_limit - jump.landing_speed)


def test_a_wall_is_blamed_and_a_teleport_is_no_jump():
    game = runner(brushes=box((-650, -512, 0), (-600, 512, 512)))
    jump = fly(game, lambda: game.tick(forward=1, jump=True))
    assert jump.cause == "running into something"
    game.tick()
    game.tick(10, jump=True)
    game.command("setpos 500 0 40")
    game.tick(60)
    assert coach_of(game).jump is jump


@pytest.mark.slow
@pytest.mark.parametrize(("physics", "in_air"), [("qw", True), ("qw", False), ("vq3", True)])
def test_the_meter_shows_what_the_mover_does(physics, in_air):
    game = runner(physics)
    game.tick(forward=1, jump=in_air)
    for angle in np.linspace(16, 101, 18):
        side_strafe(game, -1, angle)
        meter, report = coach_of(game).meter, game.host.server.world.player.report[0]
        gained = report["speed_after_acceleration"] - report["speed_before"]
        snapped = math.hypot(*report["velocity"][:2]) - report["speed_before"]
        assert (meter.way, meter.aim) == (-1, pytest.approx(angle))
        assert meter.gains_at(np.array([angle]))[0] == pytest.approx(snapped, abs=1e-6)
        assert (meter.bands.gain_from < angle < meter.bands.loss_from) == (gained > 1e-9)
        # On a right strafe, an angle that is too wide lies to the right.
        assert (coach_of(game).aims[-1] > 0) == (angle > meter.bands.best)
