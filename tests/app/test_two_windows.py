"""A real window, while another process uses the same home."""

import pytest

from engine.app.host import Host, Options
from engine.console.config import load_settings, save_settings
from engine.practice.records import records_folder
from tests.desktop import running_game
from tests.practice.track import track


@pytest.mark.slow
def test_window_sets_a_record_and_leaves_the_others_settings(display, program, opengl, home):
    keys = "+bind", "f8", "fov 111; +forward", "+bind", "f9", "quit"
    light_work = "+host_maxfps", 20, "+r_scale", 4
    with running_game(display, program("xdotool"), track(), *light_work, *keys) as game:
        other = Host(Options()).console
        load_settings(other)
        other.run("sensitivity 7; bind k kill")
        save_settings(other)
        game.xdotool("keydown", "F8")
        assert "record" in game.await_line("main")
        game.xdotool("keyup", "F8", "key", "F9")
        assert game.process.wait(60) == 0
    written = (home / "config.cfg").read_text().splitlines()
    assert {'seta fov "111"', 'seta sensitivity "7"', 'bind k "kill"'} < set(written)
    assert len(list(records_folder().rglob("best.*"))) == 1
