"""The log of attempts and jumps, saved positions, and stages."""

import contextlib
import json
import math
import sqlite3
import threading
from datetime import date, datetime

import pytest

from engine.movement.profile import load_profile
from engine.practice.jumps import Jump
from engine.practice.positions import positions_path
from engine.practice.progress import database
from engine.practice.progress.log import ProgressLog
from engine.system.errors import BadFileError
from tests.practice.track import CHECKPOINT_LINE, FINISH_LINE, Game, track
from tests.stage import box, build, entity

JUMP = Jump(0.0, 0.7, 400.0, 420.0, 300.0, 44.0, 2, 0.5, 0.25, 0, "", 0.0, ())


def logged(home, query):
    with contextlib.closing(sqlite3.connect(home / "progress.sqlite")) as connection:
        return connection.execute(query).fetchall()


def add(count=1, day=1, kind="hop", practice="", profile="qw", log=None, **figures):
    log, physics = log or ProgressLog(), load_profile(profile)
    log.now = lambda: datetime(2030, 1, day, 12)
    for _ in range(count):
        log.add_jump(JUMP._replace(**figures), kind, "map", physics, practice)
    log.close()
    return log


def summary(profile=""):
    return ProgressLog().summary(profile).result()


def jump(game, **keys):
    game.tick(forward=1, jump=True)
    while not game.state["on_ground"]:
        game.tick(**keys)
    game.tick()


def test_every_attempt_is_logged_whether_or_not_it_finishes(home):
    game = Game(track())
    time = game.walk().time
    for ending in ("run_restart", "restart", ""):
        game.command("run_restart")
        game.tick(77, forward=1)
        game.command(ending)
    game.host.close()
    rows = logged(home, "SELECT finished, time FROM attempts ORDER BY at")
    assert rows[0] == (1, time) and [finished for finished, _ in rows[1:]] == [0, 0, 0]
    [course] = summary().courses
    assert (course.tries, course.finishes, course.times) == (4, 1, {date.today(): time})


def test_a_habit_made_on_purpose_is_named_with_its_lesson(home, foreshock):
    game = Game(track())
    game.command("coach 0")
    for _ in range(3):
        game.tick(30, forward=1)
        jump(game, forward=1)
    game.host.close()
    assert logged(home, "SELECT count() FROM jumps") == [(3,)]
    facts = json.loads(foreshock("analyze", "--json").stdout)
    assert facts["habits"][0]["mistake"] == "forward"
    assert (facts["lesson"]["map"], facts["lesson"]["course"]) == ("fs_school", "strafe")


@pytest.mark.slow
def test_analyze_plots_the_days(foreshock, tmp_path):
    assert "nothing has been logged" in foreshock("analyze").stderr
    add(day=1, sync=0.5), add(day=9, sync=0.75, kind="long")
    assert "2030-01-09        75%" in foreshock("analyze", "-o", tmp_path / "days.svg").stdout
    assert "Sync and gain" in (tmp_path / "days.svg").read_text()


def test_scripts_and_demos_are_not_progress(home):
    path = track()
    script = Game(path, ("record", "theirs"), scripted=True)
    script.hop()
    script.host.close()
    viewer = Game(path)
    viewer.command("playdemo theirs")
    viewer.tick(400)
    viewer.host.close()
    assert not list(home.glob("progress*"))


def test_days_profiles_and_practice_are_kept_apart():
    add(3, day=1, sync=0.2, losses=(("late", 90.0),)), add(day=1, sync=0.6)
    add(300, day=2, sync=0.9, losses=(("too_fast", 3.0), ("late", 1.0)))
    add(day=2, sync=0.0, practice="slow motion"), add(day=2, sync=0.0, prespeed=0.0)
    add(day=3, profile="vq3", kind="long", distance=321.0)
    assert (summary().profile, summary().long_jumps[0].distance) == ("vq3", 321)
    qw = summary("qw")
    assert qw.sync == pytest.approx({date(2030, 1, 1): 0.3, date(2030, 1, 2): 0.9})
    assert (qw.habits, qw.long_jumps) == ([("too_fast", 3), ("late", 1)], [])


@pytest.mark.parametrize("physics", ["qw", "nq", "vq3", "cpm", "hl", "cs", "q2"])
def test_a_plain_jump_from_a_run_is_a_long_jump(physics):
    game = Game(track(), physics=physics)
    game.tick(round(1.5 / game.profile.tick), forward=1)
    began = game.state["origin"][0]
    jump(game, crouch=physics == "cs")
    game.host.close()
    [record] = summary().long_jumps
    assert record.distance == pytest.approx(game.state["origin"][0] - began + 32, abs=12)


@pytest.mark.parametrize("help", ["drop", "push", "host_timescale 0.5", "sv_gravity 400"])
def test_a_jump_that_had_help_is_no_record(home, help):
    ledge = entity("func_wall", box((-1000, -64, 0), (-400, 64, 32)))
    game = Game(build(*[ledge] * (help == "drop"), start=(-900, 0, 60)))
    game.command(help * (" " in help))
    game.tick(120, forward=1)
    game.tick(forward=1, jump=True)
    game.host.server.world.player.row.velocity[0] += 100 * (help == "push")
    jump(game)
    game.host.close()
    assert logged(home, "SELECT kind FROM jumps") == [("jump",)]


def test_two_windows_log_at_once():
    def play():
        log = ProgressLog()
        for _ in range(10):
            add(5, log=log)

    windows = [threading.Thread(target=play) for _ in range(2)]
    [it.start() for it in windows], [it.join() for it in windows]
    assert summary().jumps == 100


def test_a_locked_log_keeps_no_frame_waiting_and_loses_nothing(home, monkeypatch):
    add()
    log, threads, connect = ProgressLog(), set(), sqlite3.connect
    with contextlib.closing(connect(home / "progress.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        monkeypatch.setattr(database, "_BUSY_SECONDS", 0.01)
        note = lambda: threads.add(threading.current_thread())  # noqa: E731
        monkeypatch.setattr(sqlite3, "connect", lambda *it, **more: note() or connect(*it, **more))
        add(2, log=log)
    assert threads and threading.current_thread() not in threads
    assert summary().jumps == 3 and not list(home.glob("progress-waiting/*"))


@pytest.mark.parametrize(("place", "byte", "said"), [(63, 2, "newer"), (18, 9, "readonly")])
def test_a_later_or_read_only_log_is_left_as_it_is(home, caplog, place, byte, said):
    """Those bytes are the user's version and the version needed to write."""
    add()
    path = home / "progress.sqlite"
    good = path.read_bytes()
    path.write_bytes(changed := good[:place] + bytes([byte]) + good[place + 1 :])
    add(2)
    assert path.read_bytes() == changed and said in caplog.text
    with pytest.raises(BadFileError, match=said) if said == "newer" else contextlib.nullcontext():
        assert summary().jumps == 1
    path.write_bytes(good)
    assert summary().jumps == 3


def test_a_log_that_cannot_be_written_at_all_is_tried_again(home, caplog):
    blocks = home / "progress.sqlite", home / "progress-waiting"
    blocks[0].mkdir(), blocks[1].touch()
    log = add(2)
    assert "cannot be logged" in caplog.text
    blocks[0].rmdir(), blocks[1].unlink()
    add(log=log)
    assert summary().jumps == 3


@pytest.mark.parametrize("damage", ["a page", "its end", "all"])
def test_a_damaged_log_is_set_aside_and_what_can_be_read_is_kept(home, damage):
    add(2000)
    path, page = home / "progress.sqlite", 4096
    data = bytearray(path.read_bytes())
    start, end = {"a page": (9 * page, 10 * page), "its end": (-page, None), "all": (0, None)}[
        damage
    ]
    data[start:end] = b"?" * page * (damage != "its end")
    path.write_bytes(data)
    add(day=2)
    found = summary()
    assert len(list(home.glob("progress.sqlite.old"))) == 1 and date(2030, 1, 2) in found.sync
    assert found.jumps == 1 if damage == "all" else 1900 < found.jumps < 2001


def test_a_position_lasts_to_the_next_start_with_its_clock():
    path = track()
    game = Game(path)
    game.tick(220, forward=1)
    game.command("pos_save ledge")
    whole = game.walk()
    script = Game(path, scripted=True)
    script.command("pos_save ledge")
    later = Game(path)
    later.command("pos_load ledge")
    rest = later.walk()
    assert (rest.time, *rest.splits) == pytest.approx((whole.time, *whole.splits), abs=1e-9)
    assert rest.practice == "loaded position" and later.command("run_watch last") == ""


def test_positions_of_two_windows_add_up_and_a_damaged_file_is_set_aside():
    path = track()
    one, other = Game(path), Game(path)
    file = positions_path(one.referee.world.map)
    file.parent.mkdir(parents=True)
    file.write_text("{")
    one.command("pos_save a"), other.command("pos_save b")
    assert list(json.loads(file.read_text())["positions"]) == ["a", "b"]
    assert file.with_name(f"{file.name}.old").read_text() == "{"


def test_a_stage_begins_at_its_checkpoint_on_the_records_clock():
    game = Game(track())
    [split] = game.walk().splits
    for command in ("run_stage", "run_restart; run_stage 2"):
        game.command(command)
        assert game.state["origin"][0] == CHECKPOINT_LINE + 32
        assert (game.referee.attempt.clock, math.hypot(*game.state["velocity"])) == (split, 0)
        run = game.walk()
        running = (FINISH_LINE - 16 - CHECKPOINT_LINE - 32) / 320
        assert running < run.time - split < running + 0.2 and run.practice == "one stage"
    game.command("run_stage 1")
    assert game.walk().practice == "" and "from 1 to 2" in game.command("run_stage 3")
