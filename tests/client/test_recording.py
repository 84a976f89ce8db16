"""A demo knows its map, and recording again loses no demo that the user named."""

import pytest

from engine.api import Playtest
from tests.stage import build


def record(game, name, seconds=0.1):
    game.command(f"record {name}")
    game.advance(seconds)
    game.command("stop")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "warnings"), [({"world": {"_sunlight": 99}}, 0), ({"start": (64, 0, 24)}, 1)]
)
def test_demo_warns_once_on_a_different_map_of_its_name(change, warnings, caplog):
    game = Playtest()
    game.command("record tour")
    game.command(f'map "{build()}"')
    game.advance(0.1)
    game.command("stop")
    game = Playtest(basedir=build(**change).parent.parent)
    game.command("playdemo tour; demo_seek 99; demo_seek 0; demo_seek 99")
    assert caplog.messages == ["tour: was recorded on a different map called stage"] * warnings
    assert game.command("viewpos").startswith("viewpos 0 0 24")


@pytest.mark.slow
def test_demo_finds_the_map_that_was_opened_by_path(caplog):
    record(Playtest(build(start=(64, 0, 24))), "tour")
    game = Playtest()
    assert game.command("playdemo tour; demo_seek 99; viewpos").startswith("viewpos 64 0 24")
    assert not caplog.records


@pytest.mark.slow
def test_demo_named_like_a_backup_stays(home):
    game = Playtest()
    record(game, "шеф-previous")
    named = (home / "demos" / "шеф-previous.dem").read_bytes()
    for _ in range(3):
        record(game, "шеф", 0.2)
    assert (home / "demos" / "шеф-previous.dem").read_bytes() == named
    assert len([*(home / "demos").iterdir()]) == 3
