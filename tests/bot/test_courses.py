"""Our practice maps, in the real game: who gets through them, and who does not."""

import dataclasses
import itertools

import numpy as np
import pytest

from engine.api import Playtest
from engine.practice.bot.intents import Style
from engine.practice.bot.legs import Track
from engine.practice.bot.planner import WaveSearch, bot_plan
from engine.practice.race import Kind, Phase
from engine.practice.records import find_demonstration
from engine.protocol.own import Move
from engine.values.vec import Vec3
from tests.bot.rig import Venue, coached_gain

PROFILES = {
    "fs_school": "qw",
    "fs_styles": "nq",
    "fs_longjump": "qw",
    "fs_bhop1": "bhop",
    "fs_bhop2": "bhop",
    "fs_bhop3": "qw",
    "fs_strafe": "vq3",
    "fs_surf": "surf",
}
LESSONS = ["hop", "strafe", "zigzag", "wall", "circle", "ramp", "rocket"]
GAPS = ["240", "264", "288", "304", "320", "336"]
# The gain of the player whom each is meant for.
MEANT_FOR = {"fs_bhop1": 0.5, "fs_bhop2": 0.65, "fs_bhop3": 0.8, "fs_strafe": 0.65, "fs_surf": 0.2}


def forward(venue, jumps=lambda: False):
    """A player who never strafes, but does face along the route."""
    points = Track(venue.bsp, venue.course, venue.profile).route.points
    while True:
        origin = venue.state["origin"]
        place = int(np.linalg.norm(points - origin, axis=1).argmin())
        yaw = Vec3(*points[min(place + 4, len(points) - 1)] - origin).yaw
        yield Move(0, Vec3(0.0, yaw, 0.0), venue.profile.key_move, jump=bool(jumps()))


@pytest.mark.slow
@pytest.mark.parametrize("name", PROFILES)
def test_a_map_picks_its_profile_opens_cleanly_and_has_a_way_back(name, caplog):
    game = Playtest(name)
    game.advance(0.3)
    assert PROFILES[name] in game.command("physics").split()[0:3]
    assert game.player.on_ground and game.level.world.practice
    assert not caplog.records
    game.look(0, 180)
    game.hold("forward")
    game.advance_until(lambda: game.level.name == "fs_hub", within=3)


def test_the_tests_know_every_course():
    for name, courses in (("fs_school", LESSONS), ("fs_longjump", GAPS)):
        assert list(Venue(name, courses[0]).host.practice.referee.courses) == courses


@pytest.mark.slow
@pytest.mark.parametrize("name", MEANT_FOR)
def test_the_bot_finishes_with_perfect_gain(name):
    venue = Venue(name)
    run = venue.replay(venue.bot())
    assert venue.passes(run)
    assert name == "fs_surf" or coached_gain(run) >= 0.99  # a surfer makes no jumps


@pytest.mark.slow
@pytest.mark.parametrize(("name", "gain"), MEANT_FOR.items())
def test_the_player_it_is_meant_for_passes(name, gain):
    venue = Venue(name)
    assert venue.passes(venue.bot(gain))


@pytest.mark.slow
def test_a_beginner_does_not_finish_the_hard_course():
    venue = Venue("fs_bhop3")
    track = Track(venue.bsp, venue.course, venue.profile)
    assert WaveSearch(track, Style(0.4, brakes=True), 240, np.random.default_rng(0)).sweep() is None


@pytest.mark.slow
@pytest.mark.parametrize(("name", "gain"), MEANT_FOR.items())
def test_after_a_fall_each_stage_can_be_run_from_rest(name, gain):
    venue = Venue(name)
    for passed, spot in enumerate(venue.course.spots[1:], 1):
        assert bot_plan(Stage(venue, passed, spot), Style(gain)), passed


class Stage(Track):
    """A course that begins at rest at a checkpoint, and ends at the next."""

    def __init__(self, venue, passed, spot):
        super().__init__(venue.bsp, venue.course, venue.profile)
        gates = venue.course.gates[venue.course.gates["stage"] <= passed].copy()
        gates["kind"][gates["stage"] == passed] = Kind.FINISH
        self.course = dataclasses.replace(venue.course, gates=gates)
        self.passed, self.spot = passed, spot

    def at_start(self):
        field = super().at_start()
        field.states[:], field.races["origin"] = self.spot.state(), self.spot.origin
        field.races["phase"], field.races["passed"] = Phase.RUNNING, self.passed
        field.pilots["place"] = self.route.gates[self.passed - 1]
        return field


@pytest.mark.slow
@pytest.mark.parametrize("name", ["fs_bhop1", "fs_bhop2", "fs_bhop3", "fs_strafe"])
def test_forward_and_jump_alone_do_not_finish_even_with_perfect_hops(name):
    venue = Venue(name)
    for jumps in (lambda: True, lambda: venue.state["on_ground"]):
        assert venue.play(forward(venue, jumps), seconds=8) is None
        assert venue.host.practice.referee.attempt.passed <= 1


@pytest.mark.slow
@pytest.mark.parametrize("name", [*MEANT_FOR, "fs_longjump"])
def test_a_fall_puts_the_player_back_at_once(name):
    venue = Venue(name, "240" if name == "fs_longjump" else "main")
    yaw, heights = (0.0 if name == "fs_longjump" else 90.0), []

    def off_the_side():
        while True:
            yield Move(0, Vec3(0.0, yaw, 0.0), venue.profile.key_move)
            heights.append(float(venue.state["origin"][2]))

    venue.play(off_the_side(), seconds=2.5)
    falling = np.array(heights) < venue.course.start.origin.z - 1
    falls = [len(list(ticks)) for down, ticks in itertools.groupby(falling) if down]
    assert falls and not falling[falling.argmax() + falls[0]]
    assert falls[0] * venue.profile.tick < (1.5 if name == "fs_surf" else 0.7)


@pytest.mark.slow
@pytest.mark.parametrize("gap", GAPS)
def test_each_lane_has_the_gap_that_it_names_and_the_bot_clears_it(gap):
    venue = Venue("fs_longjump", gap)
    run = venue.replay(venue.bot())
    assert venue.passes(run)
    standing = run.ticks["x"][run.ticks["on_ground"]]
    assert not ((standing > 16) & (standing < int(gap) - 16)).any()


@pytest.mark.slow
@pytest.mark.parametrize(("gap", "clears"), [("240", True), ("264", False)])
def test_a_plain_running_jump_clears_only_the_first_lane(gap, clears):
    venue = Venue("fs_longjump", gap)
    at_the_edge = forward(venue, lambda: 11 < venue.state["origin"][0] < 20)
    assert venue.passes(venue.play(at_the_edge, seconds=3)) is clears


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_has_a_hint_and_a_demonstration_that_passes_it(lesson):
    venue = Venue("fs_school", lesson)
    shown = find_demonstration(venue.course, venue.host.content.search_path)
    assert venue.course.brief(venue.profile.name).hint
    assert shown.is_on(venue.course) and shown.has_rules_of(venue.profile)
    played = venue.replay(shown)
    assert venue.passes(played) and played.time == pytest.approx(shown.time, abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS)
def test_holding_forward_and_jump_passes_no_lesson(lesson):
    venue = Venue("fs_school", lesson)
    for jumps in (lambda: False, lambda: True):
        assert not venue.passes(venue.play(forward(venue, jumps), seconds=5.5))


@pytest.mark.slow
@pytest.mark.parametrize("lesson", [name for name in LESSONS if name not in ("hop", "ramp")])
def test_nor_do_perfect_hops_pass_the_lessons_that_are_not_about_timing(lesson):
    venue = Venue("fs_school", lesson)
    hops = forward(venue, lambda: venue.state["on_ground"] and venue.state["origin"][0] > -660)
    assert not venue.passes(venue.play(hops, seconds=5.5))


@pytest.mark.slow
@pytest.mark.parametrize(("late", "passes"), [(1, True), (3, False)])
def test_the_hop_lesson_forgives_one_late_tick_a_hop_but_not_three(late, passes):
    venue = Venue("fs_school", "hop")

    def jumps():
        state = venue.state
        return state["on_ground"] and state["origin"][2] < 0 and state["ground_ticks"] >= late

    assert venue.passes(venue.play(forward(venue, jumps), seconds=6)) is passes


@pytest.mark.slow
@pytest.mark.parametrize(("lesson", "following"), list(itertools.pairwise([*LESSONS, "hop"])))
def test_the_portal_at_the_end_of_a_lesson_leads_to_the_next(lesson, following):
    venue = Venue("fs_school", lesson)
    finish = venue.course.gates[venue.course.gates["kind"] == Kind.FINISH][0]
    x, y, _ = (finish["low"] + finish["high"]) / 2
    venue.host.console.run(f"setpos {x - 32} {y} {finish['low'][2] + 58}")
    for _ in range(120):
        venue.host.tick(Move(0, Vec3(), venue.profile.key_move))
    assert venue.host.practice.referee.course.name == following
