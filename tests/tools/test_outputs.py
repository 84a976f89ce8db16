"""No command's output replaces one of its inputs."""

import os
import shutil

import pytest

from engine.system.paths import OWN_MAPS
from tests.compiler.sources import room
from tests.conftest import link
from tools.writers import write_pak


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "mod"
    (folder / "maps").mkdir(parents=True)
    monkeypatch.chdir(folder)
    shutil.copy(OWN_MAPS / "fs_room.bsp", "maps/x.bsp")
    (folder / "y.map").write_text(room())
    (folder / "a.csv").write_text("forward\n400\n")
    (folder / "a.cfg").write_text("fov 100\n")
    (folder / "a.toml").write_text("sv_gravity = 100\n")
    (folder / "a.pak").write_bytes(write_pak({"a.pak": b"inner"}))
    os.link("maps/x.bsp", "twin.png")
    return folder


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "sim y.map -o y.map",
        "sim y.map -o maps/../y.map --world-only",
        "sim x --game . -o maps/x.bsp",
        "sim fs_room --input a.csv -o a.csv",
        "sim fs_room --physics a.toml -o a.toml",
        "sim fs_room --game . -o a.cfg +exec a.cfg",
        "shot maps/x.bsp -o twin.png",
        "compile y.map -o link.bsp",
        "compile maps/x.bsp",
        "analyze a.csv -o link.png",
        "pak extract a.pak -o . --force",
        "pak create a.csv . --force",
    ],
)
def test_an_input_is_refused_as_the_output(foreshock, folder, line):
    if "link" in line:
        link(folder / "link.bsp", "y.map")
        link(folder / "link.png", "a.csv")
    before = {path: path.read_bytes() for path in folder.rglob("*.*")}
    result = foreshock(*line.split())
    assert result.returncode == 2 and "is an input" in result.stderr
    assert {path: path.read_bytes() for path in folder.rglob("*.*")} == before


def test_an_earlier_output_is_replaced(foreshock, folder):
    assert foreshock("sim", "fs_room", "--seconds", 0.1, "-o", "a.csv").returncode == 0
    assert "out_x" in (folder / "a.csv").read_text()
