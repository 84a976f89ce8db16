"""Where an install cannot work, the user is told why."""

import ast
import shutil
import subprocess
import sys

import pytest

import run
import tools.cli
from tests.conftest import ROOT


@pytest.mark.parametrize(
    ("platform", "version", "is_64_bit", "cause"),
    [
        ("win32", (3, 12), False, "32-bit"),
        ("linux-x86_64", (3, 12), False, "32-bit"),
        ("macosx-x86_64", (3, 12), True, "Intel Macs"),
        ("win-arm64", (3, 13), True, "x64 Python"),
        ("linux-aarch64", (3, 11), True, "g++"),
        ("win-amd64", (3, 99), True, "or older"),
    ],
)
def test_a_python_with_no_libraries_is_named_as_the_cause(platform, version, is_64_bit, cause):
    assert cause in run.obstacle(platform, version, is_64_bit=is_64_bit)


@pytest.mark.parametrize("platform", ["win-amd64", "macosx-arm64", "linux-x86_64"])
def test_a_usual_python_is_not_blamed(platform):
    assert run.obstacle(platform, (3, 12), is_64_bit=True) is None


def test_a_failed_install_gives_the_cause_and_not_the_network(tmp_path, monkeypatch):
    def pip_fails(command, **_):
        return subprocess.CompletedProcess(command, "pip" in command)

    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(subprocess, "run", pip_fails)
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    with pytest.raises(SystemExit, match="32-bit") as stopped:
        run.main([])
    assert "network" not in stopped.value.code


def test_run_py_alone_asks_for_the_rest(tmp_path):
    command = [sys.executable, shutil.copy(ROOT / "run.py", tmp_path), "doctor"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and "Unpack the whole zip" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["run.py"]


def test_an_old_python_can_read_run_py():
    assert ast.parse((ROOT / "run.py").read_bytes(), feature_version=(3, 7))


def test_windows_without_visual_cpp_is_told_what_to_install(foreshock, monkeypatch):
    def fail(*_, **__):
        raise OSError("could not load")

    monkeypatch.setattr(tools.cli, "foreshock", fail)
    with pytest.raises(OSError):  # with the runtime there, it is some other fault
        foreshock("doctor")
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr("ctypes.WinDLL", fail, raising=False)
    done = foreshock("doctor")
    assert done.returncode == 1 and "vc_redist.x64.exe" in done.stderr
