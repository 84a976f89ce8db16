"""Text from a map never commands the terminal."""

from tests.stage import build, entity


def test_warnings_and_console_lines_hold_no_escape(foreshock):
    path = build(entity("red\x1b[31m"))
    done = foreshock("sim", path, "--seconds", "0.1", "+echo", "bell\x7f")
    assert 'no entity class "red?[31m"' in done.stderr
    assert "bell?" in done.stdout
    assert "\x1b" not in done.stdout + done.stderr
