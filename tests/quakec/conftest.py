import pytest

from tests.quakec.workbench import QuakeCGame, compile_mod


@pytest.fixture(scope="session")
def fteqcc(program):
    return program("fteqcc")


@pytest.fixture(scope="session")
def mod(fteqcc, tmp_path_factory):
    """The folder of the test game."""
    return compile_mod(fteqcc, tmp_path_factory.mktemp("mods") / "small", optimise="-O3")


@pytest.fixture
def run_quakec(fteqcc, tmp_path):
    """A game in which these statements have run once, with the player as `self`."""

    def run(statements, *commands, functions="", path="fs_room", **options):
        source = f"{functions}\nvoid() test = {{ {statements} }};"
        game = QuakeCGame(compile_mod(fteqcc, tmp_path / "mod", source), path, *commands, **options)
        game.tick()
        return game

    return run
