"""A user's modules may have our names: `game` and `tools`."""

import ast
import json
import os
import shutil
import subprocess
import sys
import tomllib

import pytest

import run
from engine.api import Playtest
from engine.system.launcher import FORESHOCK
from game import Player
from tests.conftest import ROOT, link
from tests.scripting.mods import write

NEVER = 'raise SystemExit("the user\'s module was imported")'


@pytest.fixture
def theirs(tmp_path, monkeypatch):
    """The working folder, which is also first on PYTHONPATH."""
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "__init__.py").write_text(NEVER)
    (tmp_path / "tools.py").write_text(NEVER)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (tmp_path, ROOT))))
    return tmp_path


def output_of(*command):
    return subprocess.check_output(command, text=True).strip()


@pytest.mark.slow
def test_command_ignores_the_users_game_and_tools(theirs):
    result = json.loads(output_of(*FORESHOCK, "sim", "--seconds", "0.1", "--json"))
    assert (result["health"], result["unknown_classes"], result["script_errors"]) == (100, [], [])


@pytest.mark.slow
def test_build_finds_its_scripts_from_any_folder(theirs):
    done = subprocess.run([*FORESHOCK, "build", "nothing"], capture_output=True, text=True)
    assert "no recipe is called nothing" in done.stderr and "fs_hub" in done.stderr


@pytest.mark.slow
def test_benchmarks_fresh_process_finds_our_tools(theirs):
    script = """from engine.system.launcher import load_tools; load_tools()
from tools.bench.suite import in_fresh_process; print(in_fresh_process(int))"""
    assert output_of(sys.executable, "-c", script) == "0"


@pytest.mark.slow
def test_script_called_game_can_playtest_a_map_and_keeps_its_own_tools(theirs):
    shutil.copy(ROOT / "mods/starter/maps/yard.map", theirs)
    script = theirs / "scripts" / "game.py"
    script.parent.mkdir()
    script.with_name("tools.py").write_text("NAME = 'mine'")
    script.write_text("""from engine.api import Playtest
health = Playtest("yard.map").player.health
import tools
print(round(health), tools.NAME)""")
    assert output_of(sys.executable, script) == "100 mine"


@pytest.mark.slow
def test_mod_may_have_a_game_and_a_tools_of_its_own(tmp_path):
    rules = """
import tools
from game import Player
from . import game as own
@entity("player")
class Own(Player):
    starting_sum = tools.ONE + own.TWO
"""
    player = Playtest(game=write(tmp_path, rules=rules, tools="ONE = 1", game="TWO = 2")).player
    assert isinstance(player, Player) and player.starting_sum == 3


def test_run_py_leaves_only_engine_and_game_importable(tmp_path, monkeypatch):
    link(tmp_path / "probe", ROOT)
    python = tmp_path / run.PYTHON.relative_to(run.VENV)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    next(tmp_path.glob("**/site-packages")).joinpath("_foreshock.pth").write_text(str(ROOT))
    monkeypatch.setattr(run, "VENV", tmp_path)
    for _ in ("install", "install again"):
        run.expose_only_public_packages()
    names = [path.stem for path in sorted(ROOT.glob("[a-z]*"))]
    script = f"import importlib.util as it; print(*filter(it.find_spec, {names}))"
    assert output_of(python, "-I", "-c", script) == "engine game"


@pytest.mark.slow
def test_nothing_in_the_wheel_needs_what_is_left_out():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    left_out = [ROOT / path[1:] for path in wheel["targets"]["wheel"]["exclude"]]
    assert all(path.exists() for path in left_out)
    names = tuple(f"{'.'.join(it.relative_to(ROOT).with_suffix('').parts)}." for it in left_out)
    needs = {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "tools").rglob("*.py")
        if not any(map(path.is_relative_to, left_out))
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom)
        and any(f"{node.module}.{each.name}.".startswith(names) for each in node.names)
    }
    assert needs == {"tools/commands/build.py"}  # which looks first
