"""The coach against twins: one steers as well as brute force on the mover can, the other errs."""

import functools
import math

import numpy as np
import pytest

from engine.movement.mover import ALL, move_player
from engine.movement.profile_files import own_profiles
from engine.movement.state import COMMAND, MOVE_REPORT
from engine.practice.coach import Coach
from engine.practice.jumps import jumps_in
from engine.practice.losses import MISTAKES
from engine.practice.ticks import TICK, move_of, tick_of
from tests.movement.worlds import FLOOR, Player, box, brush_world_of, ramp
from tools.analysis.subject import ramps_in

PROFILES = sorted(own_profiles())
NARROW = ["qw", "nq", "tf", "hl", "cs", "bhop", "surf"]  # whose limit in the air is 30
WIDE = ["q2", "vq3", "cpm", "q4"]
SIDE, DIAGONAL, FORWARD = (0, -1), (1, -1), (1, 0)  # forward and side, for a strafe to the left


class Pupil:
    """A player on a bare floor, with a coach. It strafes to the left."""

    def __init__(self, physics, heading=0.0, speed=None, brushes=(FLOOR,), **options):
        self.player = player = Player(physics, brushes, make=brush_world_of, **options)
        player.run(0.1)
        speed = (290 if physics == "cs" else 500) if speed is None else speed
        angle = math.radians(heading)
        player.velocity = round(speed * math.cos(angle)), round(speed * math.sin(angle)), 0
        self.coach, self.ticks = Coach(player.profile), []
        self.feathers = False

    def commands(self, keys, angles, **buttons):
        """That wish at these angles from the velocity."""
        commands = np.zeros(len(angles), COMMAND)
        commands["forward"], commands["side"] = np.multiply(keys, self.player.profile.key_move)
        commands["yaw"] = self.player.heading + angles - math.degrees(math.atan2(-keys[1], keys[0]))
        for name, value in buttons.items():
            commands[name] = value
        return commands

    def outcomes(self, commands):
        """The speed that each command would leave, walls apart."""
        player, reports = self.player, np.zeros(len(commands), MOVE_REPORT)
        rules = player.world, player.bodies, player.profile.record
        move_player(*rules, player.states.repeat(len(commands)), commands, reports, ALL)
        speeds = np.hypot(*reports["velocity"].T[:2])
        steered = reports["speed_after_acceleration"]
        speeds = np.where(steered > speeds + 1, steered, speeds)
        if player.profile["sv_snapvelocity"] and not self.feathers:
            # A part of the push may round better than the whole, within some 0.1° that no hand
            # can hold. The coach leaves that out of its costs, as the manual says.
            along = (reports["start_velocity"] * reports["wish_direction"]).sum(axis=1)
            speeds *= along + reports["wish_push"] <= reports["wish_limit"]
        return speeds

    def search(self, keys, **buttons):
        """The most speed that these keys can leave, and the least angle that does it."""
        angles = np.arange(0.01, 120)
        for _ in range(2):
            speeds = self.outcomes(self.commands(keys, angles, **buttons))
            best = angles[speeds.round(6).argmax()]
            angles = np.abs(best + np.linspace(-1, 1, 41))
        return speeds.max(), best

    def aim(self, keys, angle, **buttons):
        player, command = self.player, self.commands(keys, np.array([angle]), **buttons)
        rules = player.world, player.bodies, player.profile.record
        move_player(*rules, player.states, command, player.reports, ALL)
        self.ticks.append(tick_of(move_of(command[0]), player.profile.tick, player.reports[0]))
        self.coach.feed(self.ticks[-1])

    def best(self, choices=(DIAGONAL,), **buttons):
        (_, angle), keys = max((self.search(keys, **buttons), keys) for keys in choices)
        self.aim(keys, angle, **buttons)

    def fly(self, step):
        """Step until on the ground, and give the verdict."""
        while not self.player.on_ground:
            step(self)
        return self.coach.jump

    def hop(self, step=best, take_off=lambda pupil: pupil.best(jump=True)):
        take_off(self)
        return self.fly(step)

    def drop_in(self):
        """Land after the shortest of falls, so that the next jump is a hop."""
        self.player.origin = self.player.origin + np.array([0, 0, 3])
        self.player.on_ground = False
        self.fly(lambda pupil: pupil.aim((0, 0), 0))
        self.player.velocity = self.player.velocity * (1, 1, 0)  # or QuakeWorld's jump is lower
        return self


def edge(pupil):
    """The angle at which the speed along the wish is the limit in the air."""
    profile = pupil.player.profile
    limit = profile["sv_airlimit"] if profile["sv_airlimit"] > 0 else profile["sv_maxspeed"]
    return math.degrees(math.acos(min(limit / pupil.player.speed, 1)))


def against_the_key(pupil):
    """The view drifts to the right, on a strafe to the left."""
    pupil.aim(SIDE, edge(pupil) - 1 - pupil.coach.time * 10)


def before_snapping(pupil):
    """The best angle of the textbook."""
    pupil.aim(DIAGONAL, math.degrees(math.acos((320 - 2.56) / pupil.player.speed)))


def side_key_turn(pupil):
    """CPM's, at the textbook's angle: its snap zones are too narrow to aim for."""
    pupil.aim(SIDE, math.degrees(math.acos((30 - 16.8) / pupil.player.speed)))


def duck_while_rising(pupil):
    """To land ducked would make the jump longer."""
    pupil.best(crouch=pupil.player.velocity[2] > 0)


def walk(pupil):
    pupil.best([(0.2, -0.2)])


# What is done on every tick in the air, and the profiles in which it is that mistake.
IN_THE_AIR = {
    "no_key": (lambda pupil: pupil.aim((0, 0), 0), PROFILES),
    "forward": (lambda pupil: pupil.aim(DIAGONAL, 45), NARROW),
    "back": (lambda pupil: pupil.aim((-1, -1), 135 if edge(pupil) < 80 else 121), PROFILES),
    "no_strafe": (lambda pupil: pupil.aim(FORWARD, 0.01), WIDE),
    "no_forward": (lambda pupil: pupil.aim(SIDE, 95), ["q2", "vq3", "q4"]),
    "too_slow": (lambda pupil: pupil.aim(DIAGONAL, edge(pupil) - 1), PROFILES),
    "too_fast": (lambda pupil: pupil.aim(DIAGONAL, min(edge(pupil) + 28, 93)), PROFILES),
    "against_key": (against_the_key, [name for name in PROFILES if name != "cpm"]),
    "snap": (before_snapping, ["vq3", "cpm"]),
    "jump_held": (lambda pupil: pupil.best(jump=True), ["vq3", "cpm", "q4"]),
    "crouch_held": (duck_while_rising, ["vq3", "cpm", "q4", "hl", "cs"]),
    "walking": (walk, ["qw", "nq", "tf", "hl", "cs", *WIDE]),
}


@functools.cache
def twin(physics, speed=None, heading=0.0):
    """The hop without a fault."""
    return Pupil(physics, heading, speed).drop_in().hop()


def assert_blamed(jump, mistake, faultless):
    assert jump.mistake == mistake
    really_lost = faultless.landing_speed - jump.landing_speed
    assert dict(jump.losses)[mistake] == pytest.approx(really_lost, rel=0.1)


@pytest.mark.parametrize("physics", PROFILES)
def test_the_best_technique_gets_full_marks_and_no_complaint(physics):
    keys = [(forward, side) for forward in (1, 0) for side in (0, -1) if forward or side]
    for heading in (0, 40, 70) if physics in ("vq3", "cpm") else (10,):
        pupil = Pupil(physics, heading).drop_in()
        pupil.feathers = heading > 0
        jump = pupil.hop(lambda it: it.best(keys), lambda it: it.best(keys, jump=True))
        assert jump.gain >= 0.99 and (jump.hop, jump.advice) == ("perfect", "nothing was lost")


@pytest.mark.parametrize(
    ("mistake", "physics"), [(name, each) for name in IN_THE_AIR for each in IN_THE_AIR[name][1]]
)
def test_a_mistake_in_the_air_is_named_with_its_cost(mistake, physics):
    jump = Pupil(physics).drop_in().hop(IN_THE_AIR[mistake][0])
    assert_blamed(jump, mistake, twin(physics))
    assert jump.cause.startswith(MISTAKES[mistake]) and jump.gain < 0.95


@pytest.mark.parametrize("physics", ["q2", "vq3", "q4"])
@pytest.mark.parametrize("speed", [400, 1000, 1500])
def test_a_side_key_alone_lacks_forward_at_any_speed(physics, speed):
    jump = Pupil(physics, 40, speed).drop_in().hop(IN_THE_AIR["no_forward"][0])
    assert_blamed(jump, "no_forward", twin(physics, speed, 40))


@pytest.mark.parametrize(
    ("mistake", "speed", "heading"), [("walking", 650, 17), ("jump_held", 1100, 80)]
)
def test_missing_a_sliver_of_a_snap_zone_is_no_second_mistake(mistake, speed, heading):
    jump = Pupil("vq3", heading, speed).drop_in().hop(IN_THE_AIR[mistake][0])
    assert_blamed(jump, mistake, twin("vq3", speed, heading))


@pytest.mark.parametrize(("speed", "heading"), [(650, 0), (1000, 0)])
def test_an_aim_that_ends_as_fast_as_the_best_zones_has_full_marks(speed, heading):
    jump = Pupil("vq3", heading, speed).drop_in().hop(before_snapping)
    assert jump.landing_speed >= twin("vq3", speed, heading).landing_speed
    assert jump.gain >= 0.99 and jump.advice == "nothing was lost"


def test_slips_that_are_each_too_small_to_mention_are_not_called_nothing():
    slips = iter([((0, 0), 0), (SIDE, 80)] + [(SIDE, 90)] * 400)
    pupil = Pupil("qw", sv_gravity=250)  # a long flight, in which one tick is under 1%
    jump = pupil.hop(lambda it: it.aim(*next(slips)))
    assert 0.98 < jump.gain < 0.99 and jump.mistake in ("no_key", "too_slow")


@pytest.mark.parametrize("physics", ["qw", "vq3"])
def test_the_cost_is_right_from_a_standstill(physics):
    jump = Pupil(physics, speed=0).drop_in().hop(IN_THE_AIR["no_key"][0])
    assert_blamed(jump, "no_key", twin(physics, speed=0))


@pytest.mark.parametrize("physics", PROFILES)
def test_a_late_hop_is_named_with_its_cost(physics):
    pupil = Pupil(physics).drop_in()
    for _ in range(4):
        pupil.aim((0, 0), 0)
    jump = pupil.hop()
    assert_blamed(jump, "late", twin(physics))
    assert jump.cause == "jumping 4 ticks late"


@pytest.mark.parametrize("physics", PROFILES)
def test_a_wall_is_named_with_its_cost(physics):
    wall = box((140, -2000, 0), (200, 2000, 500))
    pupil = Pupil(physics, 45 if physics in WIDE else 0, brushes=(FLOOR, wall))
    pupil.player.origin = pupil.player.origin + np.array([100, 0, 0])
    faultless = Pupil(physics, pupil.player.heading).hop()
    assert_blamed(pupil.hop(), "collision", faultless)


@pytest.mark.parametrize(("physics", "limit"), [("hl", 320 * 1.7), ("cs", 250 * 1.2)])
def test_a_hop_above_the_limit_costs_what_one_just_under_it_keeps(physics, limit):
    jump = Pupil(physics, speed=limit + 30).drop_in().hop()
    assert_blamed(jump, "hop_limit", twin(physics, speed=limit - 1))


def test_waiting_to_fall_under_the_hop_limit_is_no_mistake():
    pupil = Pupil("hl", speed=555).drop_in()
    pupil.aim((0, 0), 0)
    jump = pupil.hop()
    assert (jump.hop, jump.mistake) == ("1 tick late", "")
    assert jump.landing_speed > twin("hl", speed=555).landing_speed


@pytest.mark.parametrize(
    ("mistake", "keys", "angle"), [("no_tap", SIDE, 90), ("tap_aim", DIAGONAL, 45)]
)
def test_quakes_hop_wants_a_tap_of_forward(mistake, keys, angle):
    jump = Pupil("nq").drop_in().hop(take_off=lambda pupil: pupil.aim(keys, angle, jump=True))
    assert_blamed(jump, mistake, twin("nq"))
    assert jump.sync == 1 and jump.gain < 0.8


def test_a_chain_of_power_bunnies_reads_better_than_plain_hops():
    def chain(take_off):
        pupil = Pupil("nq", speed=320).drop_in()
        return [pupil.hop(lambda it: it.aim(SIDE, 90), take_off) for _ in range(13)]

    plain = chain(lambda it: it.aim(SIDE, 90, jump=True))
    power = chain(lambda it: it.best(jump=True))
    assert power[-1].landing_speed > plain[-1].landing_speed + 50
    assert {it.mistake for it in plain} == {"no_tap"} and max(it.gain for it in plain) < 0.9
    assert {it.mistake for it in power} == {""} and min(it.gain for it in power) >= 0.99


def test_weak_keys_are_found_in_a_profile_of_ones_own():
    def hop(keys):
        return Pupil("q4", sv_airsidescale=0.5).hop(lambda pupil: pupil.best([keys]))

    assert_blamed(hop(SIDE), "weak_keys", hop(FORWARD))


def test_two_mistakes_share_the_loss():
    def step(pupil):
        pupil.best() if pupil.player.velocity[2] < 0 else pupil.aim((0, 0), 0)

    pupil = Pupil("qw").drop_in()
    pupil.aim((0, 0), 0)
    jump, alone = pupil.hop(step), Pupil("qw").drop_in().hop(step)
    assert [name for name, _ in jump.losses] == ["late", "no_key"]
    assert jump.loss == pytest.approx(alone.landing_speed - jump.landing_speed, rel=0.1)


@pytest.mark.parametrize(
    "step",
    [
        lambda pupil: pupil.best([SIDE]),
        side_key_turn,
        lambda pupil: pupil.aim(FORWARD, 6),
        lambda pupil: pupil.aim(FORWARD, 20),
    ],
)
def test_cpms_turns_are_no_mistake(step):
    pupil = Pupil("cpm")
    pupil.feathers = True
    jump = pupil.hop(step)
    assert jump.gain >= 0.99 and jump.advice == "nothing was lost"
    assert pupil.coach.ramp is None
    strafer = Pupil("cpm")
    strafer.hop()
    assert pupil.player.heading > strafer.player.heading  # which is what they are for


def test_a_bad_turn_with_a_side_key_is_judged_against_a_good_one():
    good = Pupil("cpm").hop(side_key_turn)
    assert_blamed(Pupil("cpm").hop(lambda pupil: pupil.aim(SIDE, 80)), "too_slow", good)


def test_with_no_keys_to_see_only_the_shortfall_is_told():
    pupil = Pupil("qw").drop_in()
    pupil.hop(IN_THE_AIR["too_fast"][0])
    ticks = np.array(pupil.ticks, TICK)
    ticks["forward"] = ticks["side"] = ticks["wish_limit"] = ticks["wish_push"] = 0
    (jump,) = jumps_in(ticks, pupil.player.profile, sees_keys=False)
    assert_blamed(jump, "steering", twin("qw"))


@pytest.mark.parametrize("heading", [0, 25, 50, 200])
@pytest.mark.parametrize("way", [1, -1])
def test_the_meter_shows_the_snap_zones_that_the_mover_has(heading, way):
    pupil = Pupil("vq3", heading)
    pupil.feathers, keys = True, (1, -way)
    pupil.aim((0, 0), 0, jump=True)
    before = pupil.player.states.copy()
    pupil.aim(keys, way * 60)
    meter, pupil.player.states[:] = pupil.coach.meter, before
    zones = meter.zones()
    zones = zones[zones > meter.bands.gain_from + 1]
    # Just inside both ends of a zone the mover gains the same, and just what the meter says.
    starts, ends = (
        pupil.outcomes(pupil.commands(keys, way * angles)) - pupil.player.speed
        for angles in (zones[:-1] + 0.02, zones[1:] - 0.02)
    )
    assert len(set(starts)) == len(starts) >= 3 and starts == pytest.approx(ends)
    assert meter.gains_at((zones[:-1] + zones[1:]) / 2) == pytest.approx(starts)


STEEP = ramp((100, -9000, -3000), (1850, 9000, 500))  # rises 2 in 1, and is 1,600 east at z = 0
LEDGE = box((1400, -100, -64), (1500, 60, 0))


@pytest.mark.parametrize("physics", PROFILES)
def test_a_ride_on_a_ramp_is_measured(physics):
    """It jumps north-east off a ledge, holds the key into the ramp, and then lets go."""
    pupil = Pupil(physics, 60, 290, (STEEP, LEDGE), at=(1490, 0, 24.2))
    pupil.aim((0, 0), 0, jump=True)
    player, pull = pupil.player, 800 * pupil.player.profile.tick
    while not player.reports["touch_count"][0] or len(pupil.ticks) < 3:
        falling = player.velocity - (0, 0, pull)
        pupil.aim((0, 0), 0)
    entry_z, into = player.origin[2], falling @ STEEP[0][0][0]
    for _ in range(30):
        pupil.aim(DIAGONAL, -edge(pupil) - 1)
    idle = 0
    while idle < 10 or pupil.ticks[-1].vx == pupil.ticks[-2].vx:  # it ends on a touch
        pupil.aim((0, 0), 0)
        idle += 1
    ride, speed = pupil.coach.ramp, np.linalg.norm(falling)
    assert ride.mistake == "ramp_entry" and pupil.coach.verdict is ride
    assert ride.entry_speed == pytest.approx(speed, rel=0.03)
    assert ride.entry_loss == pytest.approx(speed - math.sqrt(speed**2 - into**2), rel=0.1)
    assert ride.sync == pytest.approx(30 / (30 + idle), abs=0.03)
    assert ride.height == pytest.approx(player.origin[2] - entry_z, abs=3)
    assert ramps_in(np.array(pupil.ticks, TICK), player.profile) == [pytest.approx(ride)]
    assert [name for name, _ in pupil.coach.jump.losses] == ["no_key"]  # the ramp is no wall


def test_an_entry_along_the_ramp_is_smooth():
    pupil = Pupil("surf", brushes=(STEEP,), at=(1400, 0, 0))
    pupil.player.run(1.5)  # it slides down the face
    pupil.player.origin = pupil.player.origin + np.array([0, 0, 1])
    for _ in range(30):
        pupil.aim((0, 0), 0)
    assert pupil.coach.ramp.advice == "a smooth entry"
