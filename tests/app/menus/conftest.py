import pytest

from tests.app.menus.player import Player
from tests.conftest import set_user_folder
from tools.offscreen import windowless_context


@pytest.fixture(scope="module")
def ctx(opengl):
    with windowless_context() as context:
        yield context


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    """Where the browser starts and Quake is looked for."""
    folder = tmp_path / "user"
    folder.mkdir()
    set_user_folder(monkeypatch, folder)
    return folder


@pytest.fixture
def launch(ctx):
    players = []

    def launch(*arguments, **options):
        players.append(Player(ctx, *arguments, **options))
        return players[-1]

    yield launch
    for player in players:
        player.frontend.close()


@pytest.fixture
def player(launch):
    return launch()
