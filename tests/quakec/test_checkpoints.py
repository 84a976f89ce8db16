"""A game's own `save` and `load`, spelt as Copper, Alkaline and progs_dump spell them."""

import json
import subprocess
import sys

import pytest

from tests.quakec.workbench import QuakeCGame, compile_mod
from tests.saves import save_names

SOURCE = r"""
void() obey = {
    local entity player = nextent(world);
    self.nextthink = time + 0.01;
    if (cvar("temp1") == 1) {
        stuffcmd(player, "echo Autosaving...; wait; save ");
        stuffcmd(player, "auto");
        stuffcmd(player, "\n");
    }
    if (cvar("temp1") == 2) localcmd("wait; load auto\n");
    if (cvar("temp1") == 3) localcmd("save ../../config.cfg\n");
    cvar_set("temp1", "0");
};
void() test = { self = spawn(); self.think = obey; obey(); };
"""
SAVE, LOAD, STRAY = 1, 2, 3


@pytest.fixture(scope="module")
def mod(program, tmp_path_factory):
    return compile_mod(program("fteqcc"), tmp_path_factory.mktemp("copper"), SOURCE)


def obey(game, order, health=100):
    """The player's health afterwards."""
    game.command(f"give health {health}; temp1 {order}")
    game.run(0.1)
    return game.host.server.library.player_health()


@pytest.mark.slow
def test_checkpoint_is_saved_and_loaded_by_the_game_or_the_player(mod, caplog):
    game = QuakeCGame(mod)
    obey(game, SAVE, health=55)
    assert obey(game, LOAD, health=9) == 55
    game = QuakeCGame(mod)
    game.command("load auto")
    assert game.host.server.library.player_health() == 55
    assert not [each for each in caplog.messages if "arrived" not in each]


@pytest.mark.slow
def test_checkpoint_never_replaces_a_save_that_the_player_named(mod):
    game = QuakeCGame(mod)
    game.command("give health 77; save auto")
    for health in (10, 20, 30):
        obey(game, SAVE, health)
    assert save_names() == ["auto", "auto-2", "auto-2-previous"]
    assert obey(game, LOAD) == 30
    game.command("load auto")
    assert game.host.server.library.player_health() == 77


def test_checkpoint_stays_in_the_folder_of_its_game(mod, home):
    obey(QuakeCGame(mod), STRAY)
    (path,) = home.glob("saves/**/*.sav")
    assert (path.name, path.parent.name[:6]) == ("config.cfg.sav", "copper")


def test_failure_is_one_warning_and_the_game_goes_on(mod, caplog):
    game = QuakeCGame(mod)
    assert [obey(game, LOAD, health=9) for _ in range(2)] == [9, 9]
    assert caplog.text.count("the game's load has failed") == 1


@pytest.mark.slow
def test_checkpoint_is_there_for_another_process(mod):
    obey(QuakeCGame(mod), SAVE, health=55)
    arguments = ["sim", "--game", mod, "--json", "--seconds", "0.1", "+load", "auto"]
    done = subprocess.run([sys.executable, "-m", "tools", *arguments], capture_output=True)
    assert json.loads(done.stdout)["health"] == 55
