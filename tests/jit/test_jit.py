"""The kernel cache: in the user's folder, and never stale."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from engine.jit import Floats, kernel, unchecked
from tests.conftest import ROOT

CALLER = """
from engine.callee import factor
from engine.jit import kernel

@kernel
def scaled(number: float) -> float:
    return number * factor()
"""
CALLEE = """
from engine.constant import FACTOR
from engine.jit import routine

@routine
def factor():
    return FACTOR
"""
OUTER = """
from engine.caller import scaled
from engine.jit import kernel

@kernel
def scaled_twice(whole: int) -> float:
    return scaled(scaled(whole))
"""
PROBE = "from engine.caller import scaled; print(scaled(10), len(scaled.stats.cache_hits))"


@kernel
def _element(numbers: Floats, index: int) -> float:
    return numbers[index]


def test_unchecked_kernel_is_given_only_for_arrays_of_its_type():
    numbers = np.array([1.5, 2.5])
    assert unchecked(_element, numbers)(numbers, 1) == 2.5
    with pytest.raises(TypeError, match="_element does not take"):
        unchecked(_element, np.array([1, 2]))


@pytest.fixture
def install(tmp_path):
    """A small copy of the engine with one kernel, whose constant lies two imports away."""
    engine = tmp_path / "install" / "engine"
    engine.mkdir(parents=True)
    (engine / "__init__.py").touch()
    for room in ("jit", "system", "values"):
        shutil.copytree(
            ROOT / "engine" / room, engine / room, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name, text in {"caller": CALLER, "callee": CALLEE, "constant": "FACTOR = 2\n"}.items():
        (engine / f"{name}.py").write_text(text)
    return engine.parent


def probe(install, home, code=PROBE):
    environment = os.environ | {"FORESHOCK_HOME": str(home), "FORESHOCK_CACHE": ""}
    command = [sys.executable, "-B", "-c", code]
    return subprocess.check_output(command, cwd=install, env=environment, text=True).split()


@pytest.mark.slow
def test_cache_is_used_stays_out_of_the_install_and_follows_an_edit(install, tmp_path):
    files = set(install.rglob("*"))
    assert probe(install, tmp_path / "home") == ["20.0", "0"]
    assert probe(install, tmp_path / "home") == ["20.0", "1"]
    (install / "engine" / "constant.py").write_text("FACTOR = 3\n")
    assert probe(install, tmp_path / "home") == ["30.0", "0"]
    assert set(install.rglob("*")) == files


@pytest.mark.slow
def test_kernel_that_another_calls_is_compiled_once_and_found_again(install, tmp_path):
    (install / "engine" / "outer.py").write_text(OUTER)
    home = tmp_path / "home"
    outer = "from engine.outer import *; print(scaled_twice(3), len(scaled_twice.stats.cache_hits))"
    assert probe(install, home, outer) == ["12.0", "0"]
    assert probe(install, home) == ["20.0", "1"]  # for a float, though its caller gave it an int
    assert probe(install, home, outer) == ["12.0", "1"]
    next(home.rglob("scaled.kernel")).unlink()
    assert probe(install, home, outer) == ["12.0", "1"]


@pytest.mark.slow
def test_kernel_is_right_even_where_no_cache_can_be_written(install, tmp_path):
    (tmp_path / "file").touch()
    assert probe(install, tmp_path / "file" / "home") == ["20.0", "0"]
    (install / "engine" / "constant.py").write_text("FACTOR = 3\n")
    assert probe(install, tmp_path / "file" / "home") == ["30.0", "0"]


@pytest.mark.slow
@pytest.mark.parametrize("kept", [0, 0.5])
def test_damaged_cache_file_is_compiled_again_and_replaced(install, tmp_path, kept):
    probe(install, tmp_path / "home")
    (cached,) = (path for path in (tmp_path / "home").rglob("*") if path.is_file())
    os.truncate(cached, int(cached.stat().st_size * kept))
    assert probe(install, tmp_path / "home") == ["20.0", "0"]
    assert probe(install, tmp_path / "home") == ["20.0", "1"]


@pytest.mark.slow
def test_cache_outlives_a_move_of_the_install(install, tmp_path):
    probe(install, tmp_path / "home")
    assert probe(install.rename(tmp_path / "moved"), tmp_path / "home") == ["20.0", "1"]


@pytest.mark.slow
def test_disk_that_fills_up_costs_a_warning_and_no_more(install, tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    pytest.importorskip("resource")
    ran = subprocess.run(
        [sys.executable, "-B", "-c", f"{limit}; {PROBE}"],
        cwd=install,
        env=os.environ | {"FORESHOCK_HOME": str(tmp_path / "home")},
        capture_output=True,
        text=True,
    )
    assert ran.stdout.split() == ["20.0", "0"]
    assert f"{tmp_path / 'home' / 'cache'}: cannot be written" in ran.stderr
