"""Practice belongs to the engine, so a progs.dat has it too."""

import pytest

from engine.practice.jumps import jumps_in
from tests.practice.track import Game, track, zone
from tests.quakec.workbench import compile_mod


@pytest.mark.slow
def test_a_quakec_game_is_timed_coached_and_put_back(program, tmp_path):
    mod = str(compile_mod(program("fteqcc"), tmp_path / "mod"))
    game = Game(track(zone("reset", 900, 1000)), game=mod)
    world = game.host.server.world
    assert (game.host.server.library.kind, world.unknown_classes) == ("quakec", [])
    assert game.walk().time == pytest.approx(4.3, abs=1e-4)
    game.tick(70, forward=1)
    assert game.state["origin"][0] < 0

    game.command("run_restart")
    run = game.hop()
    recorded = jumps_in(run.ticks, run.profile())
    assert run.time < 4 and [jump.hop for jump in recorded[1:]] == ["perfect"] * (len(recorded) - 1)
    assert game.host.trainer.coach.jump.distance == pytest.approx(recorded[-1].distance)
    assert game.replay(run).time == run.time

    game.command("run_restart")
    game.tick(impulse=9)
    assert game.walk().practice == "cheats"
