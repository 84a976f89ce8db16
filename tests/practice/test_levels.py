"""The course `level`, and episodes."""

import json
import shutil

import pytest

from engine.practice.records import run_paths
from engine.practice.runs import MAGIC
from engine.protocol import own
from tests.practice.track import Game, track
from tests.quakec.workbench import compile_mod
from tests.stage import box, build, entity
from tools.simulation import Plan, simulate

SECRET = entity("trigger_secret", box((-64, 64, 0), (64, 192, 64), "trigger"))


def corridor(name, onward, *more, length=200, **keys):
    way_out = box((length, -512, 0), (length + 64, 512, 256), "trigger")
    return build(entity("trigger_changelevel", way_out, map=onward, **keys), *more, name=name)


@pytest.fixture
def episode():
    """Starts a game on the first of a mod's three levels."""
    corridor("three", "fs_hub", length=150)
    corridor("two", "three", length=100)
    mod = corridor("one", "two", SECRET).parents[1]
    return lambda *commands, game=mod: Game("one", *commands, game=str(game))


def until(game, condition, **keys):
    assert any(game.tick(**keys) or condition() for _ in range(500))


def to_the_exit(game):
    """Gives the time that the intermission shows."""
    until(game, lambda: game.host.client.world.intermission, forward=1)
    return game.host.client.world.finished_at


def go_on(game):
    world = game.host.server.world
    until(game, lambda: game.host.server.world is not world, jump=True, attack=True)


def play(game, levels):
    times = []
    for _ in range(levels):
        times.append(to_the_exit(game))
        go_on(game)
    return times


def results(game, course="level"):
    return [it for it in game.host.practice.results if it.course == course]


def listed(game):
    rows = (line.split() for line in game.command("run_list").splitlines() if line[0] == " ")
    return {name: float(time) for name, time, *_ in rows}


def test_an_episode_is_the_sum_of_its_intermissions(episode):
    game = episode()
    shown = play(game, 3)
    [whole] = results(game, "episode")
    assert [it.time for it in results(game)] == pytest.approx(shown, abs=0.00051)
    assert whole.time == pytest.approx(sum(it.time for it in results(game)), abs=1e-9)
    assert [name for name, _ in whole.levels] == ["one", "two", "three"]
    assert (whole.practice, whole.splits[-1]) == ("", whole.time)
    # Quake's clock is at 1.2 as the player enters; 184 units take a little over 184 / 320.
    assert 1.2 + 184 / 320 < shown[0] < 1.4 + 184 / 320


@pytest.mark.slow
def test_an_episode_has_a_record_splits_and_a_sum_of_bests(episode):
    def slowly_through(slow):
        game, times = episode(), []
        for level in range(3):
            game.tick(40 * (level == slow) + 20 * (level == slow == 1))
            times += play(game, 1)
        return times

    first, second = slowly_through(0), slowly_through(1)
    bests, game = sum(map(min, first, second)), episode()
    line = game.command("run_list").splitlines()[-1].split()
    assert sum(first) < sum(second) and line[0] == "to_three"
    assert (float(line[1]), float(line[-1])) == pytest.approx((sum(first), bests), abs=0.0016)
    [time] = play(game, 1)
    board = game.host.trainer.board
    assert (board.course.episode, board.course.sum_of_bests) == pytest.approx(
        (time, bests), abs=0.0016
    )
    assert board.splits == [pytest.approx((1, time, first[0]), abs=0.00051)]
    play(game, 1), to_the_exit(game)
    assert game.host.trainer.board.splits[-1].best == pytest.approx(sum(first), abs=0.0016)


def intermissions_in(game, name):
    """The times that a demo shows, and whether the player moves in it."""
    game.command(f"playdemo {name}")
    shown, places = {}, set()
    while not game.host.client.demos.playback.finished:
        game.tick()
        world = game.host.client.world
        places.add(game.host.client.origin)
        shown |= {world.map.stem: world.finished_at} if world.intermission else {}
    assert len(places) > 20
    return list(shown.values())


@pytest.mark.slow
def test_the_demo_of_a_record_is_kept_and_that_of_a_slower_run_is_not(episode, home):
    game = episode()
    times = play(game, 3)
    game.command("map one")
    game.tick(30)
    to_the_exit(game)
    game.host.close()
    names = sorted(path.name for path in (home / "demos").iterdir())
    expected = "one-episode-to_three", "one-level-best", "three-level-best", "two-level-best"
    assert tuple(name.partition(".")[0] for name in names) == expected
    assert intermissions_in(episode(), names[0]) == times
    assert intermissions_in(episode(), names[1]) == times[:1]


@pytest.mark.slow
def test_the_demo_of_a_course_begins_shortly_before_its_run(home):
    game = Game(track())
    game.tick(800)
    time = game.walk().time
    game.tick(300)
    for _ in range(10_000):
        if not any(home.glob("demos/*.dem")):
            game.host.advance(0.0)
    [path] = (home / "demos").iterdir()
    game.command(f"run_race {path.name}")
    assert game.host.trainer.ghost.run.time == pytest.approx(time, abs=0.01)
    game.command(f"playdemo {path.name}")
    assert time + 3 < game.host.client.demos.playback.duration < time + 11


def test_sim_lists_a_level_that_has_no_intermission_and_keeps_no_record():
    path = corridor("straight", "fs_hub", spawnflags=1)
    game = Game(path, ("+forward",), scripted=True)
    [run] = simulate(game.host.options, Plan(seconds=1.5))["runs"]
    assert json.loads(json.dumps(run))["course"] == "level" and 1.7 < run["time"] < 2
    assert not run_paths("straight", "level", "best")


def test_skills_mods_and_categories_have_records_of_their_own(episode, tmp_path):
    game = episode(("skill", "0"))
    quick = to_the_exit(game)
    game.command("run_restart")
    game.tick(30, yaw=90, forward=1)
    thorough = to_the_exit(game)
    expected = {"best": quick, "100%": thorough, "last": thorough}
    assert listed(game) == pytest.approx(expected, abs=0.00051)
    assert listed(episode(("skill", "3"))) == {}
    other = shutil.copytree(game.host.content.search_path.mod_folder, tmp_path / "other")
    assert listed(episode(("skill", "0"), game=other)) == {}


def test_a_record_that_names_no_skill_stands_on_normal_and_is_still_listed_on_others():
    path = track()
    time = Game(path).walk().time
    for file in run_paths("track"):
        data = file.read_bytes()
        assert data.startswith(MAGIC) and b'"division"' in data
        file.write_bytes(data.replace(b'"division"', b'"whatever"'))
    assert listed(Game(path))["best"] == round(time, 3)
    hard = listed(Game(path, ("skill", "2")))
    assert "best" not in hard and any(name.startswith("best@") for name in hard)


def test_restarting_resets_the_level_and_the_clock(episode):
    game = episode()
    first = to_the_exit(game)
    game.command("run_restart; god")
    game.tick(30, yaw=90, forward=1)
    assert game.host.server.world.totals.found == 1
    game.command("run_restart")
    assert game.host.server.world.totals.found == 0
    assert to_the_exit(game) == first and results(game)[-1].practice == ""


@pytest.mark.parametrize(
    ("in_first", "in_second", "reasons"),
    [
        ("give rockets 50", "", ["cheats", "cheats", "cheats", "cheats"]),
        ("", "restart", ["", "", "", "restarted"]),
        ("", "save here; load here", ["", "loaded game", "loaded game", "loaded game"]),
        ("save here; load here", "", ["", "", "", ""]),  # as an autosave is: nothing was played
        ("pos_save; pos_load", "restart", ["loaded position"] * 3 + ["restarted"]),
    ],
)
def test_an_advantage_marks_all_that_follows_from_it(episode, in_first, in_second, reasons):
    game = episode()
    for commands in (in_first, in_second, ""):
        game.command(commands)
        play(game, 1)
    assert [it.practice for it in game.host.practice.results] == reasons


def test_changelevel_makes_no_episode_and_no_record(episode):
    game = episode()
    game.command("changelevel two")
    play(game, 2)
    assert [(it.course, it.practice) for it in game.host.practice.results] == [
        ("level", "changelevel")
    ] * 2


def test_the_episode_can_be_begun_again(episode):
    game = episode()
    play(game, 1)
    game.command("god; run_course episode")
    play(game, 3)
    [whole] = results(game, "episode")
    assert (len(whole.levels), whole.practice) == (3, "")


def test_the_screen_stays_a_games_until_a_ghost_is_asked_for(episode):
    to_the_exit(episode())
    game = episode()
    game.tick(5)
    trainer = game.host.trainer
    assert not (trainer.is_on or trainer.is_timed or trainer.is_practising or trainer.ghost)
    game.command("run_race best; run_restart")
    game.tick(40, forward=1)
    assert trainer.is_timed and not trainer.is_on
    assert trainer.board.gap == pytest.approx(0, abs=0.002)
    assert game.all_heard(own.RunClock)[-1].seconds == pytest.approx(1.2 + 40 / 77, abs=0.01)


@pytest.mark.slow
def test_a_quakec_game_is_timed_by_its_intermissions(episode, program, tmp_path):
    mod = compile_mod(program("fteqcc"), tmp_path / "progs")
    shutil.copytree(episode().host.content.search_path.mod_folder / "maps", mod / "maps")
    game = episode(game=mod)
    shown = play(game, 2)
    assert [it.time for it in results(game)] == pytest.approx(shown, abs=0.00051)
    last = to_the_exit(game)
    [whole] = results(game, "episode")
    assert (whole.time, whole.practice) == (pytest.approx(sum(shown) + last, abs=0.0016), "")
