"""Courses with timer buttons, and KZ's checkpoints."""

import shutil

import pytest

from engine.practice.records import run_paths
from engine.practice.replay import run_commands
from engine.practice.runs import load_run
from engine.protocol import messages, own
from tests.practice.track import Game, commands_of, track
from tests.stage import box, build, entity

STOP_X = 400


def button(target, x):
    return entity(
        "func_button", box((x, 40, 24), (x + 32, 48, 56)), target=target, _use=1, angle=90
    )


def kz_track(start="counter_start", stop="counter_off", **more):
    return build(
        button(start, -16), button(stop, STOP_X), name="kz", world={"_physics": "cs"}, **more
    )


class Runner(Game):
    def use(self, yaw=90):
        self.tick(yaw=yaw, use=True)
        self.tick(yaw=yaw)

    def do(self, command):
        """As a key would, in the tick of the console's own input."""
        self.command(command)
        self.host.tick()

    def run_to(self, x):
        while self.state["origin"][0] < x:
            self.tick(forward=1)

    def finish(self):
        self.run_to(STOP_X)
        self.use()
        return self.referee.standings.last_run

    def said(self):
        return self.all_heard(messages.Print)[-1].text


@pytest.fixture
def game():
    game = Runner(kz_track())
    game.tick(10)
    return game


def test_a_half_life_course_runs_from_its_start_button_to_a_record(shared, tmp_path):
    """The gym's two panels, moved to either side of the start, are the buttons."""
    path = shutil.copy(shared / "reference/halflife/maps/hl_gym.bsp", tmp_path / "kz_gym.bsp")
    path.with_suffix(".ent").write_text(
        entity("worldspawn")
        + entity("info_player_start", origin=(0, 0, 37))
        + entity(
            "func_button", model="*4", origin=(-1010, 64, 0), target="counter_start", spawnflags=1
        )
        + entity(
            "func_button", model="*5", origin=(-760, -96, 0), target="counter_off", spawnflags=1
        )
    )
    game = Runner(path)
    game.tick(10)
    game.tick(yaw=180, use=True)
    game.tick(119, forward=1)
    game.tick(use=True)
    (record,) = map(load_run, run_paths("kz_gym", "main", "best"))
    assert (record.profile_name, record.time) == ("cs", pytest.approx(1.2))
    assert game.said() == "main 1.200 (cs, pro, 0 checkpoints, 0 teleports, record)\n"
    assert game.replay(record).time == record.time


@pytest.mark.parametrize(
    ("start", "stop"), [("gogogo", "clockstop"), ("HLKZ_start", "hlkz_finish")]
)
def test_other_timers_names_make_a_course(start, stop):
    assert list(Runner(kz_track(start, stop)).referee.courses) == ["main"]


def test_only_a_press_that_is_aimed_at_the_button_starts_the_clock(game):
    game.use(yaw=270)
    assert game.finish() is None


def test_pressing_start_again_begins_afresh_and_forgets_the_checkpoints(game):
    game.use()
    game.do("run_checkpoint")
    game.do("run_teleport")
    game.tick(100)
    game.use()
    game.do("run_teleport")
    assert game.all_heard(own.RunRemark)[-1].text == "no checkpoint is set"
    run = game.finish()
    assert (run.checkpoints, run.teleports, run.time < 2.2) == (0, 0, True)


def test_restart_stands_the_player_facing_the_start_button():
    game = Runner(kz_track(brushes=box((-64, 48, 0), (64, 56, 200))))
    game.run_to(300)
    game.command("run_restart")
    game.tick(5)
    assert game.referee.course.start.yaw == 90
    game.use()
    assert game.finish().practice == ""


def test_a_teleport_goes_back_at_rest_while_the_clock_runs(game):
    game.use()
    game.run_to(100)
    game.do("run_checkpoint")
    place = game.state["origin"].copy()
    game.run_to(300)
    clock = game.referee.attempt.clock
    game.do("run_teleport")
    assert (game.state["origin"] == place).all() and not game.state["velocity"].any()
    assert game.referee.attempt.clock == pytest.approx(clock + 0.01)
    assert game.host.trainer.board.kz[:2] == (1, 1)
    run = game.finish()
    assert "nub, 1 checkpoint, 1 teleport, record" in game.said()
    level = game.host.server.world.map
    again = run_commands(
        level, game.referee.course, game.profile, commands_of(run), "tas", run.start
    )
    assert (again.time, again.teleports) == (run.time, 1)


def test_no_checkpoint_is_set_in_the_air_and_stuck_takes_the_one_before(game):
    game.use()
    game.do("run_checkpoint")
    game.run_to(100)
    game.do("run_checkpoint")
    game.tick(5, jump=True)
    game.do("run_checkpoint")
    game.do("run_stuck")
    assert (game.host.trainer.board.kz[:2], game.state["origin"][0]) == ((2, 1), 0)


def test_a_teleport_into_a_tunnel_arrives_ducked():
    game = Runner(kz_track(brushes=box((100, -64, 48), (200, 64, 200))))
    game.tick(250, forward=1, crouch=True)
    game.tick(30, crouch=True)
    while game.state["origin"][0] > 150:
        game.tick(forward=-1, crouch=True)
    game.do("run_checkpoint")
    game.run_to(300)
    assert not game.state["ducked"]
    game.do("run_teleport")
    game.run_to(110)
    game.tick(20, forward=1)
    assert game.state["ducked"] and game.state["velocity"][0] > 10


@pytest.mark.slow
@pytest.mark.parametrize("pauses", [(50, 0), (0, 50)])
def test_pro_and_nub_records_never_replace_each_other(game, pauses):
    times = {}
    for name, pause in zip(("best", "nub"), pauses, strict=True):
        game.command("run_restart")
        game.use()
        game.do("run_checkpoint")
        game.do("run_teleport" if name == "nub" else "wait")
        game.tick(pause)
        times[name] = game.finish().time
    later = Runner(kz_track())
    for name, time in times.items():
        assert [load_run(path).time for path in run_paths("kz", "main", name)] == [time]
        later.command(f"run_watch {name}")
        later.tick()
        assert later.host.trainer.board.kz.teleports == (name == "nub")


def test_other_courses_have_no_checkpoints():
    game = Runner(track())
    assert "KZ courses" in game.command("run_checkpoint")
    game.tick(impulse=201)
    assert game.referee.attempt.checkpoints.made == 0


@pytest.mark.slow
def test_the_bot_presses_both_buttons(game):
    assert 1 < game.referee.standings.race("bot").time < 2.2
