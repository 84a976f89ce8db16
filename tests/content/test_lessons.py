"""The lessons outside `qw`: those of fs_styles, and fs_school's in other profiles."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from engine.formats.search_path import SearchPath
from engine.movement.profile import load_profile
from engine.practice.lessons import lesson_for
from engine.practice.listing import list_courses
from engine.practice.race import Kind
from engine.practice.runs import read_run
from engine.protocol import own
from maps.school.drills import air_strafing, circle_jump, hop_timing
from maps.school.pupil import Pupil, passing_run, plain_running
from maps.school.style_drills import DRILLS
from tests.practice.track import Game
from tools.analysis.subject import Subject

PROFILES = {
    "power": "nq",
    "strafe": "vq3",
    "turn": "cpm",
    "double": "cpm",
    "duck": "cs",
    "surf": "surf",
}


@pytest.fixture
def game():
    return Game("fs_styles", scripted=True)


def demonstration(game, lesson):
    game.command(f"run_course {lesson}")
    return game.referee.standings.find("demo")[1]


@pytest.mark.slow
def test_each_gives_its_profile_and_its_demonstration_passes_where_running_does_not(game):
    for lesson, profile in PROFILES.items():
        shown = demonstration(game, lesson)
        assert game.profile.name == profile and shown.has_rules_of(game.profile)
        assert game.replay(shown).time == pytest.approx(shown.time, abs=1e-6)
        game.tick()
        assert game.all_heard(own.RunResult)[-1].passed
        assert not passing_run(game.host, lesson, plain_running)


def test_each_demonstration_uses_its_technique(game):
    power, strafe, turn, double, duck, surf = (demonstration(game, it).ticks for it in PROFILES)

    def in_air(ticks):
        return ticks[~ticks["on_ground"] & ~ticks["jumped"] & (ticks["x"] > -600)]

    assert power["forward"][power["jumped"]].all() and not in_air(power)["forward"].any()
    assert in_air(strafe)["forward"].all() and in_air(strafe)["side"].all()
    keys = {(bool(tick["forward"]), bool(tick["side"])) for tick in in_air(turn)}
    assert keys == {(True, False), (False, True)}
    assert np.count_nonzero(double["vz"][double["jumped"]] > 350) == 2
    assert duck["crouch"].any() and not duck["crouch"][duck["jumped"]].any()
    assert len(in_air(surf)) * 0.015 > 3 and not surf["jumped"].any()


def complaints(run):
    subject = Subject.of("", run)
    return [it.advice for it in (*subject.jumps, *subject.ramps) if it.mistake]


def test_the_coach_finds_no_fault_in_any_demonstration():
    files = SearchPath()
    names = [*files.names("runs/fs_school", ".run"), *files.names("runs/fs_styles", ".run")]
    runs = {name: read_run(files.find(name).read(), name) for name in names}
    assert len(runs) == 13 and not {name for name, run in runs.items() if complaints(run)}
    elsewhere = replace(runs["runs/fs_school/hop.run"], course="own")
    assert complaints(elsewhere)[0].startswith("holding forward in the air")


@pytest.mark.slow
def test_a_lesson_excuses_what_it_teaches_on_the_screen_and_in_the_log_but_not_a_late_hop():
    game = Game("fs_school", physics="nq")
    game.command("run_course hop")
    moves = hop_timing(Pupil(game.host))
    assert game.until_finished(lambda: game.host.tick(next(moves)))
    trainer, log = game.host.trainer, game.host.practice.progress
    assert trainer.coach.jump.mistake and not trainer.coach.jump.excusing(trainer.excused).advice
    summary = log.summary().result()
    assert summary.jumps and not summary.habits
    late = trainer.coach.jump._replace(losses=(*trainer.coach.jump.losses, ("late", 9.0)))
    assert late.excusing(trainer.excused).advice == "jumping late: 9 u/s"
    assert not complaints(passing_run(game.host, "strafe", air_strafing))


@pytest.mark.slow
def test_all_but_the_technique_itself_does_not_pass(game):
    def without(lesson, **keys):
        return lambda me: (move._replace(**keys) for move in DRILLS[lesson](me))

    def single_jumps(me):
        for tick in itertools.count():
            yield me.keys()._replace(jump=tick % 60 == 0)

    for lesson, drill in (
        ("power", circle_jump),
        ("turn", without("turn", forward=127)),
        ("double", single_jumps),
        ("duck", without("duck", crouch=False)),
    ):
        assert not passing_run(game.host, lesson, drill), lesson


@pytest.mark.slow
def test_a_portal_leads_to_the_next_lesson_where_a_run_counts(game):
    for lesson, following in itertools.pairwise([*PROFILES, "power"]):
        game.command(f"run_course {lesson}")
        (finish,) = game.referee.course.gates[game.referee.course.gates["kind"] == Kind.FINISH]
        x, y, _ = (finish["low"] + finish["high"]) / 2
        game.state["origin"] = x - 32, y, finish["low"][2] + 58
        game.host.server.world.player.adopt_state()
        game.tick(round(2 / game.profile.tick), forward=1)
        assert (game.referee.course.name, game.profile.name) == (following, PROFILES[following])
        assert not game.all_heard(own.RunClock)[-1].practice


@pytest.mark.slow
def test_the_bot_ducks_up_the_ledges(game):
    game.command("run_course duck")
    run = game.referee.standings.find("bot")[1]
    assert game.replay(run).time == pytest.approx(run.time, abs=1e-6)
    assert run.ticks["side"].any()  # so it is not the demonstration


def test_the_school_teaches_a_quake_3_player_to_hold_forward():
    courses = Game("fs_school").referee.courses
    ours, theirs = (courses["strafe"].brief(profile) for profile in ("qw", "vq3"))
    assert "let go of forward" in ours.hint and "holding forward" in theirs.hint
    assert 0 < theirs.par < ours.par
    assert courses["ramp"].brief("vq3").passes(1, 999) is None


@pytest.mark.parametrize(
    ("mistake", "profile", "place"),
    [
        ("too_slow", "qw", "fs_school/strafe"),
        ("too_slow", "vq3", "fs_styles/strafe"),
        ("late", "qw", "fs_school/hop"),
        ("no_tap", "nq", "fs_styles/power"),
        ("collision", "cpm", "fs_styles/turn"),
        ("ramp_entry", "surf", "fs_styles/surf"),
    ],
)
def test_a_mistake_has_a_lesson_that_is_in_the_menu(mistake, profile, place):
    lesson = lesson_for(mistake, load_profile(profile))
    listed = {
        (it.course.map, it.course.name, it.course.title): it for it in list_courses(SearchPath())
    }
    assert f"{lesson.map}/{lesson.course}" == place and listed[lesson].profile == profile
