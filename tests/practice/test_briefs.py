"""A course's hint, pass mark and profile."""

from engine.practice.courses import Brief
from engine.protocol import own
from tests.practice.track import Game, track, zone


def told(game):
    game.tick()
    info = game.all_heard(own.CourseInfo)[-1]
    return Brief(info.hint, info.par, info.pass_speed)


def test_a_hint_and_a_pass_mark_hold_only_in_the_profile_that_they_are_for():
    keys = {"hint": "Let go", "par": 9, "pass_speed": 300, "hint_cpm": "Hold on", "par_cpm": 2}
    game = Game(track(world={"_physics": "qw"}, **keys))
    assert told(game) == ("Let go", 9, 300)
    game.command("physics cpm")
    assert told(game) == ("Hold on", 2, 0)
    game.command("physics vq3")
    assert told(game) == ("This course is made for qw, not vq3.", 0, 0)
    assert "par" not in game.command("run_list")
    assert game.walk() and not game.all_heard(own.RunResult)[-1].passed


def test_they_hold_in_any_profile_if_the_map_names_none():
    assert told(Game(track(hint="Left", par=9), physics="vq3")) == ("Left", 9, 0)


def test_going_to_a_course_gives_its_profile_unless_the_user_has_chosen_one():
    lane = {"south": 600, "north": 900, "course": "lane"}
    lesson = zone("start", -1000, -800, physics="cpm", **lane), zone("finish", -600, -500, **lane)
    game = Game(track(*lesson, world={"_physics": "nq"}))
    game.command("run_course lane")
    run = game.walk()
    assert (run.profile_name, run.practice) == ("cpm", "")
    game.command("run_course main")
    assert game.profile.name == "nq"
    game.command("setpos -900 700 25")
    game.tick(2)
    assert game.profile.name == "cpm"
    game.command("physics hl; run_course main; run_course lane")
    assert game.profile.name == "hl"
