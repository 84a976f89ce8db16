import os
import subprocess
import sys

import pytest

from tests.conftest import posix_only


def doctor(**environment):
    environment = {
        name: value for name, value in os.environ.items() if name != "DISPLAY"
    } | environment
    command = [sys.executable, "-m", "tools", "doctor"]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.mark.slow
def test_doctor_reports_every_part(display, opengl):
    done = doctor(DISPLAY=display)
    subjects = {line.split()[0] for line in done.stdout.splitlines()}
    assert done.returncode == 0
    assert subjects >= {"OpenGL", "Mouse", "Sound", "Maps", "Quake", "Settings", "Saves", "Cache"}
    assert "XInput2" in done.stdout


@posix_only
@pytest.mark.slow
def test_doctor_says_what_to_do_without_a_display_or_a_home(tmp_path):
    (tmp_path / "file").touch()
    done = doctor(FORESHOCK_HOME=str(tmp_path / "file" / "home"))
    assert done.returncode == 1
    assert "start from a desktop" in done.stdout
    assert "set FORESHOCK_HOME" in done.stdout
    assert "Traceback" not in done.stderr
