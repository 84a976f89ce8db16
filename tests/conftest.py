"""Fixtures for what a machine may lack, and a private home for every test."""

import contextlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
WINDOWS = sys.platform == "win32"
# Kernels take long to compile, so all tests share one cache, and no test touches the user's.
KERNEL_HOME = ROOT / ".pytest_cache" / "home"
os.environ["FORESHOCK_HOME"] = str(KERNEL_HOME)
os.environ.pop("FORESHOCK_CACHE", None)
os.environ["PYTHONPATH"] = str(ROOT)  # for subprocesses: `tools` and `tests` are not installed

posix_only = pytest.mark.skipif(WINDOWS, reason="what it tests does not exist on Windows")
windows_only = pytest.mark.skipif(not WINDOWS, reason="what it tests exists only on Windows")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run the slow tests too, as CI does")


def pytest_configure(config):
    """Whoever names a file or a marker gets all that they named."""
    named = config.args_source is not config.ArgsSource.TESTPATHS or config.option.markexpr
    if not (named or config.getoption("slow")):
        config.option.markexpr = "not slow"


def lacking(what):
    """Skip the test and say what to install. In CI nothing may be missing, so fail."""
    if os.environ.get("CI"):
        pytest.fail(f"needs {what}")
    pytest.skip(f"needs {what}")


def link(path, target):
    """Make a symbolic link, or skip the test: Windows lets few users make one."""
    with contextlib.suppress(*[OSError] * WINDOWS):
        path.symlink_to(target, target_is_directory=(path.parent / target).is_dir())
    if not path.is_symlink():
        pytest.skip("needs symbolic links (Developer Mode on Windows)")


def set_user_folder(monkeypatch, folder):
    """What `~` stands for."""
    monkeypatch.setenv("USERPROFILE" if WINDOWS else "HOME", str(folder))


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty FORESHOCK_HOME, but for the shared kernel cache."""
    folder = tmp_path_factory.mktemp("home")
    (KERNEL_HOME / "cache").mkdir(parents=True, exist_ok=True)
    if WINDOWS:
        monkeypatch.setenv("FORESHOCK_CACHE", str(KERNEL_HOME / "cache"))
    else:
        (folder / "cache").symlink_to(KERNEL_HOME / "cache", target_is_directory=True)
    monkeypatch.setenv("FORESHOCK_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "reference").is_dir():
        lacking("the reference data in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def lq1(shared):
    """LibreQuake's game folder."""
    return shared / "librequake" / "lq1"


@pytest.fixture(scope="session")
def openarena():
    """OpenArena's game folder."""
    folder = Path("/usr/share/games/openarena/baseoa")
    if not all((folder / name).is_file() for name in ("pak1-maps.pk3", "pak4-textures.pk3")):
        lacking("OpenArena (apt install openarena-081-maps openarena-081-textures)")
    return folder


@pytest.fixture(scope="session")
def program():
    """Find a program by name, or skip and name its Debian package."""

    def find(name, package=None):
        path = shutil.which(name) or shutil.which(name, path="/usr/games")
        return path or lacking(f"{name} (apt install {package or name})")

    return find


@pytest.fixture(scope="session")
def opengl():
    """Skips unless an OpenGL 3.3 context can be made without a display."""
    probe = "from tools.offscreen import windowless_context\nwith windowless_context(): pass"
    if subprocess.run([sys.executable, "-c", probe], capture_output=True).returncode:
        lacking("OpenGL 3.3 with no window (apt install libegl1 libgl1 libgl1-mesa-dri)")


@pytest.fixture
def display(program):
    """The name of a private X display."""
    command = [program("Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    command += ["-screen", "0", "1280x720x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture
def foreshock(capsys):
    """Run the command line in this process; returns its status, stdout and stderr."""
    from tools.cli import main

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return subprocess.CompletedProcess(arguments, stopped.value.code, out, err)

    return run
