import pytest

from engine.api import Playtest
from tests.game.quake3.maps import write_map


@pytest.fixture
def play(tmp_path):
    """Starts a map with these entities, and lets the player land."""

    def start(*entities, physics=None, scripts=(), **shape):
        path = write_map(tmp_path / "run.bsp", *entities, **shape)
        game = Playtest(path, physics=physics, scripts=scripts)
        game.advance(0.4)
        return game

    return start
