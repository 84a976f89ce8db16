"""What counts as a record, and how records, zones and positions are kept."""

import os
import random
import shutil
import signal

import numpy as np
import pytest

from engine.formats.search_path import SearchPath
from engine.movement.profile import load_profile
from engine.practice.client.ghost import Ghost
from engine.practice.client.viewing import Viewing
from engine.practice.jumps import jumps_in
from engine.practice.listing import list_courses
from engine.practice.race import Phase
from engine.practice.records import find_run, keep_run, records_folder, run_path
from engine.practice.runs import read_run, write_run
from engine.protocol import own
from engine.protocol.events import Sound
from engine.system.errors import BadFileError
from tests.practice.track import Game, track
from tests.stage import build, entity


def record_of(game):
    game.tick()
    return game.all_heard(own.CourseInfo)[-1].best


@pytest.mark.slow
def test_only_a_faster_run_replaces_the_record_and_splits_compare_with_it():
    game = Game(track())
    walked = game.walk()
    game.command("run_restart")
    hopped = game.hop()
    game.command("run_restart")
    game.walk()
    results = game.all_heard(own.RunResult)
    assert [(each.is_record, each.best) for each in results] == [
        (True, 0),
        (True, walked.time),
        (False, hopped.time),
    ]
    splits = game.all_heard(own.RunSplit)
    assert [each.best for each in splits] == [0, walked.splits[0], hopped.splits[0]]
    assert record_of(Game(track())) == hopped.time
    names = game.host.server.world.outbox.sounds.names
    played = [names[each.sound] for each in game.all_heard(Sound)]
    assert [name[9:-4] for name in played if name.startswith("practice/")][-4:] == [
        *("record", "start", "checkpoint", "finish")
    ]


@pytest.mark.slow
def test_a_record_belongs_to_its_map_and_its_profiles_values(home):
    time = Game(track()).walk().time
    assert record_of(Game(track(), physics="vq3")) == 0
    assert record_of(Game(track(entity("item_shells", origin=(0, 0, 8))))) == 0
    (home / "twin.toml").write_text('extends = "qw"\n')
    assert record_of(Game(track(), physics=str(home / "twin.toml"))) == time
    (home / "twin.toml").write_text('extends = "qw"\nsv_friction = 3\n')
    assert record_of(Game(track(), physics=str(home / "twin.toml"))) == 0


@pytest.mark.parametrize(
    ("commands", "undo", "reason"),
    [
        ("god", "god", "cheats"),
        ("give rockets", "", "cheats"),
        ("sv_friction 2", "physics reset", "changed physics"),
        ("physics nq", "physics reset", "changed physics"),
        ("host_timescale 0.5", "host_timescale 1", "slow motion"),
        ("pos_save; pos_load", "", "loaded position"),
    ],
)
def test_an_advantage_in_mid_run_makes_it_practice_even_if_undone(commands, undo, reason):
    game = Game(track())
    game.tick(100, forward=1)
    game.command(commands)
    game.tick(forward=1)
    game.command(undo)
    assert game.walk().practice == reason
    assert record_of(game) == 0 and not list(records_folder().rglob("best*"))
    game.command("restart" if reason == "cheats" else "run_restart")
    assert game.walk().practice == ""


@pytest.mark.slow
def test_a_loaded_game_is_practice():
    game = Game(track())
    game.tick(5)
    game.command("save; load")
    assert game.walk().practice == "loaded game"


def test_speed_that_is_loaded_into_the_start_does_not_make_a_record():
    game = Game(track())
    game.tick(18, forward=1)
    game.tick(forward=1, jump=True)
    game.command("pos_save; run_restart; pos_load")
    assert game.referee.attempt.phase is Phase.READY
    assert game.walk().practice == "loaded position"


def test_a_saved_position_brings_back_velocity_view_and_clock():
    game = Game(track())
    for _ in range(130):
        game.strafe()
    state, angles, clock = (
        game.state.copy(),
        game.host.client.input.angles,
        game.referee.attempt.clock,
    )
    game.command("pos_save ledge")
    game.tick(20, yaw=77)
    game.command("restart; pos_load ledge")
    for name in ("origin", "velocity"):
        assert np.array_equal(game.state[name], state[name])
    assert game.referee.attempt.clock == clock > 0
    game.tick()
    assert game.all_heard(own.ExactAngle)[-1].angles == angles
    assert "no position" in game.command("pos_load other")


def test_restart_brings_the_dead_back_to_the_start():
    game = Game(track())
    game.tick(100, forward=1)
    game.host.server.library.level.player.health = 0
    game.command("run_restart")
    game.tick(2)
    assert game.referee.attempt.phase is Phase.READY and not game.state["dead"]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_kill_during_the_write_leaves_the_old_record():
    game = Game(track())
    old = game.walk()
    game.command("run_records 0; run_restart")
    new, course = game.hop(), game.referee.course
    if (child := os.fork()) == 0:
        os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)
        keep_run(new, course, game.profile, "best")
        os._exit(0)
    assert os.waitpid(child, 0)[1] == signal.SIGKILL
    assert record_of(Game(track())) == old.time
    assert game.command("run_list").split().count("best") == 1
    assert len(list(records_folder().rglob(".*"))) == 1
    keep_run(new, course, game.profile, "last")
    assert not list(records_folder().rglob(".*"))


def test_a_folder_that_cannot_be_written_gives_a_message_and_keeps_the_record_for_now(caplog):
    records_folder().write_text("in the way")
    game = Game(track())
    time = game.walk().time
    assert "cannot be written" in caplog.text
    assert record_of(game) == time


@pytest.mark.slow
def test_a_damaged_run_is_refused_or_can_be_used():
    data, dice, opened = write_run(Game(track()).hop()), random.Random(4), 0
    header = range(12, data.index(b"}}") + 2)
    for _ in range(250):
        damaged = bytearray(data)
        damaged[dice.choice(header)] = dice.choice(b'0123456789-e."')
        try:
            run = read_run(bytes(damaged[: dice.choice([None, None, None, len(data) // 2])]), "x")
        except BadFileError:
            continue
        opened += 1
        jumps_in(run.ticks, run.profile())
        Viewing(Ghost("x", run)).advance(0.5)
    assert 0 < opened < 250
    with pytest.raises(BadFileError, match="newer Foreshock"):
        read_run(data[:6] + b"\xff" + data[7:], "x")


def test_corner_that_was_marked_on_another_level_is_forgotten():
    game = Game(build())
    game.command("zone corner; restart")
    game.tick(20)
    game.command("zone start 64")
    (zone,) = game.host.practice.referee.placed
    assert (zone.high.x - zone.low.x, zone.arrival[:2]) == (64, (0, 0))


def test_zones_from_the_console_make_a_course_that_is_there_next_time():
    path = build()
    game = Game(path)
    assert "no course" in game.command("run_par") and not game.host.trainer.is_on
    game.tick(5)
    game.command("zone start 64; zone par 9; setpos 400 -100 24; zone corner")
    game.command("setpos 500 100 24; zone finish; setpos 200 0 24; zone checkpoint; zone undo")
    again = Game(path)
    run = again.walk()
    assert run.time == pytest.approx((400 - 32 - 48) / 320, abs=0.001) and run.splits == ()
    assert again.all_heard(own.RunResult)[-1].passed and again.host.trainer.is_on
    again.command("ghost_trail 0")
    assert len(again.host.client.scene(1, 0.01, 1).lines) == 24
    again.command("zone finish")
    assert record_of(again) == 0
    for wrong in ("zone", "zone start wide", "zone par -1", "zone course b; zone par 1"):
        assert any(word in again.command(wrong) for word in ("usage", "a number", "no start"))


@pytest.mark.slow
def test_a_course_of_ones_own_may_run_through_another():
    game = Game(track())
    game.command("setpos 200 0 24; zone start; setpos 400 0 24; zone finish; restart")
    assert game.walk().course == "main"
    game.command("run_course own")
    assert game.walk().course == "own"


@pytest.mark.slow
def test_a_menu_lists_courses_with_their_best_times(home):
    mod = home / "mod"
    (mod / "maps").mkdir(parents=True)
    shutil.copy(track(par=4, world={"_physics": "vq3"}), mod / "maps")

    def listed():
        return next(it for it in list_courses(SearchPath(None, mod)) if it.course.map == "track")

    assert listed()[2:] == ("vq3", None, False, None)
    time = Game("track", game=str(mod)).hop().time
    assert listed()[2:] == ("vq3", time, True, None)


def test_a_record_from_before_a_setting_existed_still_counts():
    game = Game(track(), ("run_records", "0"))
    run, course = game.walk(), game.referee.course
    fewer = {name: value for name, value in run.profile_values.items() if name != "sv_autohop"}
    assert len(fewer) < len(run.profile_values)
    path = run_path(course, game.profile, "best").with_name("best.qw-0123456789.run")
    path.parent.mkdir(parents=True)
    path.write_bytes(write_run(type(run)(**vars(run) | {"profile_values": fewer})))
    assert find_run(course, load_profile("qw"), "best").run.time == run.time
