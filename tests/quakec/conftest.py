import pytest

from engine.formats.progs import read_progs
from engine.quakec.bare import BareMachine
from engine.quakec.builtins.table import BUILTINS, Side, bind
from engine.quakec.system import Global
from tests.quakec.workbench import QuakeCGame, compile_mod


@pytest.fixture(scope="session")
def fteqcc(program):
    return program("fteqcc")


@pytest.fixture(scope="session")
def mod(fteqcc, tmp_path_factory):
    """The folder of the test game."""
    return compile_mod(fteqcc, tmp_path_factory.mktemp("mods") / "small", optimise="-O3")


@pytest.fixture
def answer(fteqcc, tmp_path):
    """The string that an expression gives."""

    def run(expression, functions="", side=Side.HUD, table=BUILTINS):
        source = f"{functions}\nvoid() test = {{}}; string() ask = {{ return {expression}; }};"
        progs = read_progs((compile_mod(fteqcc, tmp_path, source) / "progs.dat").read_bytes(), "x")
        machine = BareMachine(progs)
        bind(machine, side, table)
        machine.run(progs.function_numbers()["ask"])
        return machine.storage.string(machine.storage.cells[Global.RETURN])

    return run


@pytest.fixture
def run_quakec(fteqcc, tmp_path):
    """A game in which these statements have run once, with the player as `self`."""

    def run(statements, *commands, functions="", path="fs_room", **options):
        source = f"{functions}\nvoid() test = {{ {statements} }};"
        game = QuakeCGame(compile_mod(fteqcc, tmp_path / "mod", source), path, *commands, **options)
        game.tick()
        return game

    return run
